//! Timing modes against each other, and what follows from the times.

pub mod comparison;
pub mod duel;
pub mod duel_record;
pub mod forecast;
pub mod limit;
pub mod tick_times;
pub mod trial;
