//! The tuned path.

pub mod blocks;
pub mod decide;
pub mod part;
pub mod prefetch;
pub mod think;
pub mod vectors;
pub mod walk;
