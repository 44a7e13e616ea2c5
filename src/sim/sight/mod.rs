//! Whom a mob sees.

pub mod gaze;
