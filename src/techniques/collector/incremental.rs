//! Begins when the heap has grown by half. From then on, each new object pays for a little of the
//! walk, so a collection is spread over many ticks.
//!
//! The game changes objects between two of those steps. So the collector must be told of each such
//! change, and look at that object again.

use gc_arena::metrics::Pacing;

pub const PACING: Pacing = Pacing::DEFAULT;
