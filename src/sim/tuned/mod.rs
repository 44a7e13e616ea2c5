//! The tuned path: how a stage gets through a million mobs. You need not read it to change a rule.
//!
//! These files choose which mobs to visit, and in what order. They use blocks, vectors, prefetching
//! and threads, and call the plain rule for each mob. Where a vector routine must restate a rule, it
//! says so, and a test holds it against the plain one. Every mode runs them, so no technique gains
//! from them.

mod blocks;
pub mod part;
pub mod prefetch;
pub mod routes;
pub mod scout;
pub mod spacing;
mod think;
pub mod vectors;
mod wake;
mod walk;

/// Most stages do less for a mob than the search does, so a thread needs more of them to pay.
pub const MOBS_PER_THREAD: usize = 40_000;
