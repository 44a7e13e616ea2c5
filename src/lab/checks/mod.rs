//! Proof that the modes play the same game, and that nothing leaks.

pub mod random_play;
pub mod soak;
pub mod verify;
