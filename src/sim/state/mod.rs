//! The world as plain data: its mobs, how it starts, and how it is hashed, copied and saved.

pub mod digest;
pub mod event;
pub mod keyframe;
pub mod mobs;
pub mod nearby;
pub mod random;
pub mod save;
pub mod start;
pub mod world;
