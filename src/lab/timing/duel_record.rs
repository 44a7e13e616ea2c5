//! All that a duel has measured. A [`Comparison`](crate::lab::Comparison) is made from it.

use super::tick_times::TickTimes;
use crate::content::Tick;
use crate::measure::{Cost, Sample, clock, statistics::Ratio};
use crate::sandbox::Sandbox;
use crate::sim::Digest;
use crate::techniques::mode::Mode;
use std::ops::Range;

/// In each array of two, A comes first and B second.
#[derive(Default)]
pub(crate) struct DuelRecord {
    /// If there is one, every round holds all of these ticks.
    pub stretch: Option<Range<Tick>>,
    pub rounds: Vec<[Sample; 2]>,
    pub tick_times: [TickTimes; 2],
    /// The largest crowd that was timed.
    pub most_mobs: usize,
    /// How the first pair of forks ended, or the first pair whose two sides differed.
    pub ending: Option<DuelEnding>,
    pub notices: Vec<String>,
}

#[derive(Clone, Copy)]
pub(crate) struct DuelEnding {
    pub tick: Tick,
    pub digests: [Digest; 2],
    pub modes: [Mode; 2],
}

impl DuelRecord {
    /// What a tick cost each side in each round, in milliseconds.
    pub fn times(&self, cost: &dyn Fn(&Sample) -> Cost) -> [Vec<f64>; 2] {
        let ms_per_tick =
            |round: &Sample| cost(round).ms.max(clock::STEP_MS) / f64::from(round.ticks);
        let a = self.rounds.iter().map(|[a, _]| ms_per_tick(a)).collect();
        let b = self.rounds.iter().map(|[_, b]| ms_per_tick(b)).collect();
        [a, b]
    }

    pub fn ratio(&self, cost: &dyn Fn(&Sample) -> Cost) -> Ratio {
        let [a, b] = self.times(cost);
        if self.stretch.is_some() { Ratio::of_totals(&a, &b) } else { Ratio::paired(&a, &b) }
    }

    /// The sum of all rounds, for each side.
    pub fn totals(&self) -> [Sample; 2] {
        let mut totals = [Sample::default(); 2];
        for [a, b] in &self.rounds {
            totals[0] += a;
            totals[1] += b;
        }
        totals
    }

    /// How many different ticks of the game are in the rounds.
    pub fn covered_ticks(&self) -> Tick {
        // The last ticks may belong to a round that was never finished.
        self.tick_times[0].count().min(self.totals()[0].ticks)
    }

    pub fn add_ending(&mut self, sides: [Sandbox; 2]) {
        let ending = DuelEnding {
            tick: sides[0].now(),
            digests: sides.each_ref().map(|side| side.world.digest()),
            modes: sides.each_ref().map(Sandbox::mode),
        };
        if self.ending.is_none_or(|earlier| earlier.same_game() && !ending.same_game()) {
            self.ending = Some(ending);
        }
        for notice in sides.into_iter().flat_map(|side| side.notices) {
            let notice = notice.to_string();
            if !self.notices.contains(&notice) {
                self.notices.push(notice);
            }
        }
    }
}

impl DuelEnding {
    pub fn same_game(self) -> bool {
        self.digests[0] == self.digests[1]
    }
}
