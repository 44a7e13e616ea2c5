//! What a mob decides to do.

pub mod behaviour;
pub mod budget;
pub mod chat;
pub mod decide;
pub mod thinker;
