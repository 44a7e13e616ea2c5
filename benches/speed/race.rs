//! Times modes with the game's own timer, and checks that they play the same game.

use crate::timing::{MICROS_PER_MS, ROUNDS};
use throng::internals::{Entrant, Mode, Phase, Race, RaceRules, Sandbox, Script, Summary, Times};

const TIMED_TICKS: u32 = 200;
/// A slow mode plays fewer ticks, so that a pass stays within this time.
const PASS_SECONDS: f64 = 0.6;

/// Plays each mode from `start`, and returns their times in the order of `modes`.
pub fn race(start: &Sandbox, modes: &[Mode]) -> Vec<Times> {
    race_with_passes_of(PASS_SECONDS, start, modes)
}

pub fn race_with_passes_of(pass_seconds: f64, start: &Sandbox, modes: &[Mode]) -> Vec<Times> {
    let entrants: Vec<Entrant> =
        modes.iter().map(|&mode| Entrant { mode, settings: start.settings() }).collect();
    let rules = RaceRules {
        seconds: pass_seconds * (ROUNDS * modes.len()) as f64,
        fewest_passes: ROUNDS,
        most_ticks: TIMED_TICKS,
        // In a long turn a mode has the processor's cache to itself, as it has in a real game.
        turn_ms: pass_seconds * 1000.0,
    };
    let mut race = Race::steady(start.snapshot(), &entrants, Script::Play, rules);
    let all: Vec<Times> = race.finish(drop).into_iter().cloned().collect();
    for times in &all {
        assert!(times.plays_same_game_as(&all[0]), "{} played another game", times.mode);
        // A search that passes its memory budget is replaced, and its times would then be wrong.
        assert_eq!(times.ended_as, times.mode, "{:?}", times.notices);
    }
    all
}

/// Each tick counts with the pass in which it was fastest.
pub fn phase_micros(times: &Times, phase: Phase) -> f64 {
    times.summary(&|sample| sample[phase].ms * MICROS_PER_MS).mean
}

pub fn tick_micros(times: &Times) -> Summary {
    times.summary(&|sample| sample.tick_cost().ms * MICROS_PER_MS)
}
