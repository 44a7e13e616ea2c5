//! Timing modes against each other, and what follows from the times.

pub mod comparison;
mod comparison_table;
pub mod curve;
pub mod forecast;
pub mod lane;
pub mod limit;
pub mod race;
pub mod script;
pub mod times;
pub mod trial;
