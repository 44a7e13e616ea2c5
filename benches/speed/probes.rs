//! Times the measuring itself: one tick's probes, as a share of the cheapest tick that there is.

use crate::games::{SETTLING_TICKS, settled_game};
use crate::race::{race, tick_micros};
use crate::targets::Targets;
use crate::timing::{MICROS_PER_SECOND, ROUNDS, fastest_seconds};
use std::hint::black_box;
use throng::internals::{IntoEnumIterator, Mode, Phase, Sample, Sandbox, Stopwatch};

/// One tick's probes are too fast for the clock, so many are timed together.
const REPEATS: usize = 1000;
/// A round is short, so there are more of them than elsewhere.
const PROBE_ROUNDS: usize = 10 * ROUNDS;

pub fn run(targets: &mut Targets) {
    let mut game = settled_game("field", 1000, SETTLING_TICKS);
    let tick_micros = tick_micros(&race(&game, &[Mode::TUNED])[0]).mean;
    let seconds = fastest_seconds(PROBE_ROUNDS, || {
        for _ in 0..REPEATS {
            run_probes_of_one_tick(&mut game);
        }
    });
    let probe_micros = seconds * MICROS_PER_SECOND / REPEATS as f64;
    let percent = 100.0 * probe_micros / tick_micros;
    targets.at_most("field 1,000: probes, % of a `tuned` tick", 2.0, percent);
}

fn run_probes_of_one_tick(game: &mut Sandbox) {
    let mut stopwatch = Stopwatch::start();
    let mut sample = Sample::default();
    for phase in Phase::iter() {
        stopwatch.lap(phase, &mut sample);
    }
    black_box((sample, game.take_sample()));
}
