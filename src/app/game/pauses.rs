//! What a garbage collector's pauses cost, and the crowd at which they freeze the game.

use crate::content::{TICKS_PER_SECOND, Tick, ticks};
use crate::lab::two_figures;
use crate::measure::{Counter, Phase, Sample, clock, statistics::Summary};
use crate::sandbox::Sandbox;
use crate::sim::Setup;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};

/// Anyone can see a pause of this length.
const FREEZE_MS: f64 = 42.0;
/// Between two pauses, the game must still run smoothly.
const USUAL_TICK_MS: f64 = 8.0;
/// A large crowd does not fit in the processor's cache, so each mob costs about this much more.
const CACHE_FACTOR: f64 = 2.0;
/// With more, setting the scene up would itself be a wait.
const MOST_MOBS: f64 = 100_000.0;
const TRIAL_MOBS: u32 = 5000;
/// Until then the heap is still filling with live objects.
const HEAP_FILLED: Tick = ticks(1.0);
const TRIAL_END: Tick = ticks(5.0);

/// A figure is NaN if the collector has not run often enough for it.
#[derive(Clone, Copy, Debug)]
pub struct Pauses {
    pub longest_ms: f64,
    /// From the end of one collection to the end of the next, in game time.
    pub seconds_apart: f64,
    /// All of the collector's work in one second of the game.
    pub ms_a_second: f64,
}

impl Pauses {
    /// Of ticks, or of frames, in their order. The rates count only whole collections, so it does
    /// not matter where the samples begin and end.
    pub fn of<'a>(samples: impl IntoIterator<Item = &'a Sample>) -> Self {
        let mut longest_ms = f64::NAN;
        let mut since_first: Option<Sample> = None;
        let mut whole = Sample::default();
        for sample in samples {
            longest_ms = longest_ms.max(sample[Phase::Collect].ms);
            if let Some(total) = &mut since_first {
                *total += sample;
            }
            if sample.counters[Counter::Collections] > 0 {
                whole = *since_first.get_or_insert_default();
            }
        }
        let seconds = f64::from(whole.ticks) / f64::from(TICKS_PER_SECOND);
        Self {
            longest_ms,
            seconds_apart: seconds / whole.counters[Counter::Collections] as f64,
            ms_a_second: whole[Phase::Collect].ms / seconds,
        }
    }
}

/// The number of mobs at which the collector of `mode` visibly freezes the game on this machine. It
/// times a small crowd, because a pause grows with the mobs.
pub fn freezing_crowd(setup: &Setup, mode: Mode, settings: Settings) -> u32 {
    let setup = Setup { mobs: Some(TRIAL_MOBS), ..setup.clone() };
    let mut sandbox = Sandbox::headless(&setup, mode, settings);
    let mut ticks_ms = Vec::new();
    let mut pauses_ms = Vec::new();
    while sandbox.now() < TRIAL_END {
        let sample = sandbox.step(&[]);
        ticks_ms.push(sample.tick_cost().ms);
        if sandbox.now() > HEAP_FILLED && sample.counters[Counter::Collections] > 0 {
            pauses_ms.push(sample[Phase::Collect].ms);
        }
    }
    // The shortest pause is the one that other programs disturbed least.
    let pause_ms = pauses_ms.into_iter().reduce(f64::min).unwrap_or(0.0).max(clock::step_ms());
    let growth = (FREEZE_MS / pause_ms).min(USUAL_TICK_MS / Summary::of(ticks_ms).median);
    two_figures((f64::from(TRIAL_MOBS) * growth / CACHE_FACTOR).min(MOST_MOBS))
}

/// `mode` with the paths and packets of `preset`. Those two decide whether there is garbage.
pub fn with_memory_of(preset: Mode, mode: Mode) -> Mode {
    let mode = mode.with(Technique::Paths, preset.variant(Technique::Paths));
    mode.with(Technique::Packets, preset.variant(Technique::Packets))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rates_leave_out_a_collection_that_is_cut_off() {
        let mut samples = vec![Sample::of_one_tick(Phase::Collect, 0.0); 300];
        for (tick, ms) in [(10, 50.0), (130, 30.0), (250, 34.0)] {
            samples[tick] = Sample::of_one_tick(Phase::Collect, ms);
            samples[tick].counters[Counter::Collections] = 1;
        }
        let Pauses { longest_ms, seconds_apart, ms_a_second } = Pauses::of(&samples);
        assert_eq!([longest_ms, seconds_apart, ms_a_second], [50.0, 2.0, 16.0]);
        assert!(Pauses::of(&samples[..100]).seconds_apart.is_nan());
    }
}
