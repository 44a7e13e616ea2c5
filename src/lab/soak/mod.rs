//! Hours of random play, to show that nothing leaks.

pub mod random_play;
pub mod test;
