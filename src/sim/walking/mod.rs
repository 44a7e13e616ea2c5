//! Routes, steps, and keeping apart.

pub mod routes;
pub mod spacing;
pub mod steps;
