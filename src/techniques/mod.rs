//! The five techniques. Each has one trait, and one file for each variant; [`mode`] picks.
//!
//! A variant changes what the game costs, never the game.

pub mod hover;
pub mod mode;
pub mod packets;
pub mod paths;
pub mod search;
pub mod sound;
