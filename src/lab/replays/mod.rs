//! Choosing a world, and recording, reading and bundling a game on it.

pub mod bundle;
pub mod expectation;
pub mod recorder;
pub mod replay;
pub mod world_choice;
