//! What the user can do to the world, and the sandbox tools.

pub mod command;
pub mod tools;
pub mod walls;
