//! Finds how many mobs a mode runs with no stutter at all: even its slowest tick fits into a frame.
//!
//! That needs a race. It plays each tick several times, so another program cannot fake a spike.

use crate::lab::{Entrant, ModeLimit, Race, RaceRules, Script, TICK_MS, two_figures};
use crate::sandbox::Sandbox;
use crate::sim::Setup;

const FIRST_CROWD: u32 = 4000;
/// A race of more would take minutes.
const LARGEST_CROWD: u32 = 400_000;
/// A crowd is at most this many times the one before, so that a wrong guess is not a long wait.
const LARGEST_GROWTH: f64 = 6.0;
/// A slowest tick within this factor of a frame ends the search.
const CLOSE_FACTOR: f64 = 1.6;
const MOST_RACES: u32 = 5;

pub struct SmoothLimit {
    setup: Setup,
    entrant: Entrant,
    seconds: f64,
    largest: u32,
    /// The crowd that runs, or runs next.
    mobs: u32,
    race: Option<Race>,
    races_run: u32,
}

impl SmoothLimit {
    /// Each race takes about `seconds`, and none has more than `most` mobs.
    pub fn new(setup: Setup, entrant: Entrant, seconds: f64, most: Option<u32>) -> Self {
        let largest = most.unwrap_or(LARGEST_CROWD).clamp(1, LARGEST_CROWD);
        let mobs = FIRST_CROWD.min(largest);
        Self { setup, entrant, seconds, largest, mobs, race: None, races_run: 0 }
    }

    /// From 0 to 1. Most searches take three races.
    pub fn progress(&self) -> f32 {
        let races = self.races_run as f32 + self.race.as_ref().map_or(0.0, Race::progress);
        (races / 3.0).min(0.99)
    }

    /// Works for about `budget_ms`, and returns the limit once it is found.
    pub fn advance(&mut self, budget_ms: f64) -> Option<ModeLimit> {
        let Entrant { mode, settings } = self.entrant;
        let race = self.race.get_or_insert_with(|| {
            let setup = Setup { mobs: Some(self.mobs), ..self.setup.clone() };
            let origin = Sandbox::headless(&setup, mode, settings).snapshot();
            Race::steady(origin, &[self.entrant], Script::Play, RaceRules::lasting(self.seconds))
        });
        race.advance(budget_ms);
        let worst_ms = race.times()?[0].spikes()[0].ms;
        self.race = None;
        self.choose_next_crowd(worst_ms)
    }

    /// The slowest tick grows about in step with the mobs.
    fn choose_next_crowd(&mut self, worst_ms: f64) -> Option<ModeLimit> {
        self.races_run += 1;
        let growth = (TICK_MS / worst_ms).min(LARGEST_GROWTH);
        let more_than = self.mobs == self.largest && growth >= 1.0;
        let is_close = (1.0 / CLOSE_FACTOR..=CLOSE_FACTOR).contains(&growth);
        self.mobs = two_figures(f64::from(self.mobs) * growth).min(self.largest);
        let mobs = if more_than { self.largest } else { self.mobs };
        let limit = ModeLimit { mode: self.entrant.mode, mobs, more_than, fell_back_to: None };
        (more_than || is_close || self.races_run == MOST_RACES).then_some(limit)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::techniques::mode::{Mode, Settings};
    use crate::tests::scene::level;

    /// The limit of a mode whose slowest tick takes a microsecond for each mob.
    fn limit_up_to(most: Option<u32>) -> (u32, bool) {
        let entrant = Entrant { mode: Mode::MANAGED, settings: Settings::default() };
        let mut finder = SmoothLimit::new(level("field", None), entrant, 0.0, most);
        loop {
            if let Some(limit) = finder.choose_next_crowd(f64::from(finder.mobs) / 1000.0) {
                return (limit.mobs, limit.more_than);
            }
        }
    }

    #[test]
    fn the_limit_is_where_the_slowest_tick_fills_a_frame() {
        assert_eq!(limit_up_to(None), (17_000, false));
        assert_eq!(limit_up_to(Some(5555)), (5555, true));
    }
}
