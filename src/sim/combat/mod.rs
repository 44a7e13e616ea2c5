//! Whom a mob fights, how it fights, and what a blow does.

pub mod blows;
pub mod fight;
pub mod targets;
