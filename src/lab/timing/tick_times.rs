//! The time of each tick of a game that is played several times.
//!
//! A tick does the same work each time, so its shortest time is the one that other programs
//! disturbed least. A spike that is left belongs to the game.

use crate::content::Tick;
use crate::measure::{Phase, statistics::Summary};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Default)]
pub(crate) struct TickTimes {
    shortest: BTreeMap<Tick, TimedTick>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimedTick {
    pub tick: Tick,
    pub ms: f64,
    /// The phase that cost most.
    pub phase: Phase,
}

impl TimedTick {
    pub(crate) fn new(tick: Tick, ms: impl Fn(Phase) -> f64) -> Self {
        let total = Phase::TICK.iter().map(|&phase| ms(phase)).sum();
        Self { tick, ms: total, phase: costliest_phase(ms) }
    }
}

/// Of the phases of a tick.
pub(crate) fn costliest_phase(cost: impl Fn(Phase) -> f64) -> Phase {
    let mut costliest = Phase::TICK[0];
    for &phase in Phase::TICK {
        if cost(phase) > cost(costliest) {
            costliest = phase;
        }
    }
    costliest
}

impl TickTimes {
    pub fn add(&mut self, timed: TimedTick) {
        let shortest = self.shortest.entry(timed.tick).or_insert(timed);
        if timed.ms < shortest.ms {
            *shortest = timed;
        }
    }

    /// How many different ticks were timed.
    pub fn count(&self) -> Tick {
        self.shortest.len() as Tick
    }

    pub fn summary(&self) -> Summary {
        Summary::of(self.shortest.values().map(|timed| timed.ms))
    }

    pub fn worst(&self) -> Option<TimedTick> {
        self.shortest.values().copied().max_by(|a, b| a.ms.total_cmp(&b.ms))
    }

    /// The phase that most often leads in the slowest 1% of the ticks.
    pub fn spike_phase(&self) -> Phase {
        let p99 = self.summary().p99;
        costliest_phase(|phase| {
            let spikes = self.shortest.values().filter(|timed| timed.ms >= p99);
            spikes.filter(|timed| timed.phase == phase).count() as f64
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spike_in_every_pass_is_the_worst_tick_and_a_longer_stall_in_one_pass_is_not() {
        let mut times = TickTimes::default();
        for pass in [[90.0, 1.0, 31.0], [1.0, 80.0, 30.0]] {
            for (tick, ms) in (500..).zip(pass) {
                let busy = if tick == 502 { Phase::Sound } else { Phase::Walk };
                times.add(TimedTick::new(tick, |phase| if phase == busy { ms } else { 0.5 }));
            }
        }
        assert_eq!(times.count(), 3);
        assert_eq!(times.worst(), Some(TimedTick { tick: 502, ms: 33.0, phase: Phase::Sound }));
        assert_eq!(times.spike_phase(), Phase::Sound);
    }
}
