//! What every tick cost, by phase.

use crate::content::Tick;
use crate::lab::timing::times::costliest_phase;
use crate::measure::{Counter, Phase, Sample};
use enum_map::EnumMap;
use std::ops::Range;

/// Each block of this many ticks knows its worst, so that an hour can be drawn in every frame.
const BLOCK: Tick = 64;

/// Milliseconds. They are `f32`, because a long game has many.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct TickCost {
    pub phases: EnumMap<Phase, f32>,
    pub total: f32,
    /// What the costliest phase worked through: see [`work_counter`].
    pub work: u32,
}

#[derive(Default)]
pub struct TickCosts {
    ticks: Vec<TickCost>,
    worst_of_block: Vec<Tick>,
}

impl TickCost {
    pub fn of(sample: &Sample) -> Self {
        let phases = EnumMap::from_fn(|phase| sample[phase].ms as f32);
        let mut cost = Self { phases, total: phases.values().sum(), work: 0 };
        if let Some(counter) = work_counter(cost.costliest_phase()) {
            cost.work = sample.counters[counter].try_into().unwrap_or(u32::MAX);
        }
        cost
    }

    pub fn costliest_phase(&self) -> Phase {
        costliest_phase(|phase| self.phases[phase].into())
    }
}

/// The counter that best explains this phase's time.
pub fn work_counter(phase: Phase) -> Option<Counter> {
    match phase {
        Phase::Search => Some(Counter::Checks),
        Phase::Hover => Some(Counter::Readbacks),
        Phase::Sound => Some(Counter::Created),
        Phase::Paths => Some(Counter::Searches),
        Phase::Packets => Some(Counter::Decoded),
        Phase::Collect => Some(Counter::LiveObjects),
        _ => None,
    }
}

impl TickCosts {
    pub fn length(&self) -> Tick {
        self.ticks.len() as Tick
    }

    pub fn get(&self, tick: Tick) -> Option<&TickCost> {
        self.ticks.get(tick as usize)
    }

    /// The slowest of those of `ticks` that have been played.
    pub fn worst(&self, ticks: Range<Tick>) -> Option<Tick> {
        let end = ticks.end.min(self.length());
        let total = |tick: Tick| self.ticks[tick as usize].total;
        let mut worst = None;
        let mut tick = ticks.start;
        while tick < end {
            let mut candidate = tick;
            let block = self.worst_of_block.get((tick / BLOCK) as usize);
            match block {
                Some(&its_worst) if tick.is_multiple_of(BLOCK) && tick + BLOCK <= end => {
                    candidate = its_worst;
                    tick += BLOCK;
                }
                _ => tick += 1,
            }
            if worst.is_none_or(|worst| total(candidate) > total(worst)) {
                worst = Some(candidate);
            }
        }
        worst
    }

    pub(super) fn push(&mut self, cost: TickCost) {
        self.ticks.push(cost);
        let length = self.length();
        if length.is_multiple_of(BLOCK)
            && let Some(worst) = self.worst(length - BLOCK..length)
        {
            self.worst_of_block.push(worst);
        }
    }

    pub(super) fn cut(&mut self, now: Tick) {
        self.ticks.truncate(now as usize);
        self.worst_of_block.truncate((now / BLOCK) as usize);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Random;

    #[test]
    fn the_worst_tick_of_any_stretch_is_that_of_a_plain_loop() {
        let mut random = Random(1);
        let mut costs = TickCosts::default();
        for length in [500, 300] {
            costs.cut(100);
            while costs.length() < length {
                costs.push(TickCost {
                    total: random.within(0..1 << 24) as f32,
                    ..TickCost::default()
                });
            }
            for _ in 0..200 {
                let ticks = random.within(0..length)..random.within(0..length);
                let expected =
                    ticks.clone().max_by_key(|&tick| costs.get(tick).unwrap().total as u32);
                assert_eq!(costs.worst(ticks), expected);
            }
        }
    }
}
