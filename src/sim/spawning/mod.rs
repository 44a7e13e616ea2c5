//! How many mobs there are, and where they appear.

pub mod placing;
pub mod scaling;
pub mod spawner;
pub mod spawner_list;
