//! A run of waves: the timetable, and how a wave marches to the player.

pub mod flow;
pub mod march;
pub mod timetable;
