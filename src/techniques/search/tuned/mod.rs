//! The searches for a million mobs. They use vectors, prefetching and threads, and read the world's
//! arrays directly. No lesson needs their code.

mod bounds;
mod eyes;
pub mod patches;
pub mod shortlists;

/// Few enough mobs that a batch stays in the fastest cache.
const BATCH_SIZE: usize = 256;

/// One value for each mob of a batch.
type Each<T> = [T; BATCH_SIZE];
