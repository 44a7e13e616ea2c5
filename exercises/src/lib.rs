//! The six exercises. Run `scripts/learn`, and edit the file that it names.

#![forbid(unsafe_code)]

pub mod buckets;
pub mod hover;
pub mod packets;
pub mod paths;
pub mod sound;
pub mod tracker;
