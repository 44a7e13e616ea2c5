//! A lesson's ladder: how many mobs each idea keeps at 60 ticks a second. One step adds one rung.

use crate::app::game::numbers::count;
use crate::lab::{Limit, ModeLimit};
use std::collections::BTreeMap;

/// How much of a frame goes to measuring.
const SLICE_MS: f64 = 80.0;

/// Both lists are by the index of the step.
#[derive(Default)]
pub struct Ladder {
    pub(super) rungs: BTreeMap<usize, ModeLimit>,
    pub(super) to_measure: BTreeMap<usize, Limit>,
}

impl Ladder {
    pub fn rung(&self, step: usize) -> Option<ModeLimit> {
        self.rungs.get(&step).copied()
    }

    /// The nearest measured rung of an earlier step.
    pub fn below(&self, step: usize) -> Option<ModeLimit> {
        self.rungs.range(..step).next_back().map(|(_, limit)| *limit)
    }

    pub fn is_measuring(&self) -> bool {
        !self.to_measure.is_empty()
    }

    /// From 0 to 1, if this step's rung is being measured or waits for that.
    pub fn progress(&self, step: usize) -> Option<f32> {
        self.to_measure.get(&step).map(Limit::progress)
    }

    /// Works on the lowest missing rung for one frame.
    pub(super) fn advance(&mut self) {
        let Some(mut entry) = self.to_measure.first_entry() else { return };
        entry.get_mut().advance(SLICE_MS);
        if let Some(limits) = entry.get().result() {
            // A rung's level can be scaled, so its one mode has a limit.
            self.rungs.insert(entry.remove_entry().0, limits.each[0]);
        }
    }

    /// The crowd of this step's rung. Until that is measured, the crowd of the one below.
    pub(super) fn crowd(&self, step: usize) -> Option<u32> {
        self.rungs.range(..=step).next_back().map(|(_, limit)| limit.mobs)
    }
}

/// How many times as many mobs. It is not known if either test stopped before its limit.
pub fn gain(limit: ModeLimit, below: ModeLimit) -> Option<f64> {
    let is_known = !limit.more_than && !below.more_than;
    is_known.then(|| f64::from(limit.mobs) / f64::from(below.mobs))
}

/// Such as `4,100` or `over 1,000,000`.
pub fn limit_in_words(limit: ModeLimit) -> String {
    let mobs = count(limit.mobs);
    if limit.more_than { format!("over {mobs}") } else { mobs }
}
