//! Times work other than ticks. Everything is timed several times, and the fastest time counts.

use std::time::Instant;

pub const ROUNDS: usize = 5;
pub const MICROS_PER_MS: f64 = 1000.0;
pub const MICROS_PER_SECOND: f64 = 1e6;

/// The seconds that `work` takes.
pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// The seconds that `work` takes in the fastest of several rounds.
pub fn fastest_seconds(rounds: usize, mut work: impl FnMut()) -> f64 {
    let mut fastest = f64::MAX;
    for _ in 0..rounds {
        fastest = fastest.min(seconds(&mut work));
    }
    fastest
}
