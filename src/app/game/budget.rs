//! What one frame's work costs under a mode: measured if that mode has run here, else estimated.

use super::{Game, Reading, Shares};
use crate::measure::clock;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;

/// One tick and one hover. Drawing is left out, because no mode changes it.
#[derive(Clone, Copy)]
pub struct Budget {
    pub mode: Mode,
    pub shares: Shares,
    pub origin: Origin,
    /// The smallest change that the measurement can show.
    pub step_ms: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    Running,
    Earlier { seconds_ago: f64 },
    Estimated,
}

impl Game {
    /// Nothing until there is a figure for this map and this mob count.
    pub fn budget(&self, mode: Mode) -> Option<Budget> {
        if let Some(reading) = self.meter.latest(mode) {
            let origin = if mode == self.sandbox.mode() {
                Origin::Running
            } else {
                Origin::Earlier { seconds_ago: self.meter.history.now() - reading.at }
            };
            return Some(Budget {
                mode,
                shares: shares(reading),
                origin,
                step_ms: reading.step_ms(),
            });
        }
        let estimate = self.estimator.result(mode, &self.sandbox.world)?;
        let running = self.meter.latest(self.sandbox.mode()).map(shares).unwrap_or_default();
        let shares = estimate.completed_by(&running);
        Some(Budget { mode, shares, origin: Origin::Estimated, step_ms: clock::step_ms() / 20.0 })
    }

    /// Works a little on an estimate for the mode that Tab would switch to, if it needs one.
    pub fn estimate_other_mode(&mut self) {
        let mode = self.flipped_mode();
        let is_steady = self.meter.now.as_ref().is_some_and(|now| self.meter.is_current(now));
        if is_steady && self.budget(mode).is_none() {
            self.estimator.advance(mode, &self.sandbox, &mut self.guard);
        }
    }
}

fn shares(reading: &Reading) -> Shares {
    Shares::of(|phase| reading.phase(phase).ms)
}

impl Budget {
    /// The technique whose time fell most from `self` to `other`.
    pub fn largest_saving(&self, other: &Self) -> Option<Technique> {
        let saving = |it: Technique| self.shares.techniques[it] - other.shares.techniques[it];
        let switched = self.mode.differences(other.mode).filter(|&it| saving(it) > 0.0);
        switched.max_by(|&a, &b| saving(a).total_cmp(&saving(b)))
    }
}
