//! The player: moving and striking, powers, and the goal of the game.

pub mod control;
pub mod powers;
pub mod quest;
