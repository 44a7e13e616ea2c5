//! The only place that reads the clock.
//!
//! In a browser `Instant::now()` panics, so there the time comes from the page.

use std::sync::LazyLock;

/// A browser rounds its clock: some to a tenth of a millisecond, and others to a whole one.
pub const IS_COARSE: bool = cfg!(target_arch = "wasm32");

/// The clock's smallest step. A time that reads 0 may really have been this long, so dividing by
/// less would invent a speed-up.
pub fn step_ms() -> f64 {
    static STEP_MS: LazyLock<f64> = LazyLock::new(|| smallest_step(now) * 1000.0);
    if IS_COARSE { *STEP_MS } else { 0.0 }
}

/// Waits for the clock to move, a few times. Another program may delay one of them.
fn smallest_step(mut read: impl FnMut() -> f64) -> f64 {
    let mut smallest = f64::INFINITY;
    for _ in 0..4 {
        let before = read();
        let mut after = read();
        while after <= before {
            after = read();
        }
        smallest = smallest.min(after - before);
    }
    smallest
}

/// Seconds since some fixed moment.
#[cfg(not(target_arch = "wasm32"))]
#[inline]
pub fn now() -> f64 {
    use std::time::Instant;
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64()
}

#[cfg(target_arch = "wasm32")]
pub fn now() -> f64 {
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        /// `performance.now()`, from `web/throng.js`.
        safe fn throng_milliseconds() -> f64;
    }
    throng_milliseconds() / 1000.0
}

/// Milliseconds since `start`, a reading of [`now`].
pub fn ms_since(start: f64) -> f64 {
    (now() - start) * 1000.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_step_of_a_rounded_clock_is_found_despite_a_stall() {
        for step in [0.125, 1.0] {
            let mut readings = 0.0_f64;
            let read = || {
                readings += if readings == 3.0 { 500.0 } else { 1.0 };
                (readings / 64.0 / step).floor() * step
            };
            assert_eq!(smallest_step(read), step);
        }
    }
}
