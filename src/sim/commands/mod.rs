//! What the user can do to the world, and the sandbox tools.

pub mod command;
pub mod tools;
pub mod walls;

/// Why a command cannot be carried out, in words for the user.
pub type Refusal = &'static str;
