//! Times one mode on one crowd, after a warm-up. Slow ticks make both parts shorter.

use crate::content::Tick;
use crate::lab::Replay;
use crate::measure::{Sample, clock, statistics::Summary};
use crate::sandbox::Sandbox;

/// Enough for a median.
const FEWEST_TICKS: usize = 3;

/// A part of a trial ends after `ticks` or after `ms`, whichever comes first.
#[derive(Clone, Copy)]
pub struct TrialLength {
    pub ticks: Tick,
    pub ms: f64,
}

impl TrialLength {
    fn is_reached_by(self, played: &Sample) -> bool {
        played.ticks >= self.ticks || played.tick_cost().ms >= self.ms
    }
}

pub struct Trial {
    pub sandbox: Sandbox,
    /// The sum of the timed ticks.
    total: Sample,
    warm_up: TrialLength,
    timed: TrialLength,
    /// The sum of the ticks since the last mob has spawned, until the timed ones begin.
    warmed_up: Sample,
    /// The timed ticks.
    samples: Vec<Sample>,
}

impl Trial {
    pub fn new(sandbox: Sandbox, warm_up: TrialLength, timed: TrialLength) -> Self {
        Self {
            sandbox,
            total: Sample::default(),
            warm_up,
            timed,
            warmed_up: Sample::default(),
            samples: Vec::new(),
        }
    }

    /// Plays one tick, and says whether that was the last.
    pub fn step(&mut self, replay: &Replay) -> bool {
        let is_timed = !self.samples.is_empty() || self.is_warmed_up();
        let sample = self.sandbox.step(replay.at(self.sandbox.now()));
        if is_timed {
            self.total += &sample;
            self.samples.push(sample);
        } else if self.have_all_spawned() {
            self.warmed_up += &sample;
        }
        self.is_finished()
    }

    /// Plays without inputs for about `budget_ms`, and says whether it has ended.
    pub fn advance(&mut self, budget_ms: f64) -> bool {
        let start = clock::now();
        while !self.step(&Replay::default()) {
            if clock::ms_since(start) >= budget_ms {
                return false;
            }
        }
        true
    }

    pub fn tick_ms(&self) -> Summary {
        self.summary(|sample| sample.tick_cost().ms)
    }

    /// Of one figure, over the timed ticks.
    pub fn summary(&self, figure: impl Fn(&Sample) -> f64) -> Summary {
        Summary::of(self.samples.iter().map(figure))
    }

    fn have_all_spawned(&self) -> bool {
        let world = &self.sandbox.world;
        world.mob_count() >= world.mobs_due() as usize
    }

    /// The first tick builds the indexes, so it is never timed.
    pub fn is_warmed_up(&self) -> bool {
        self.warmed_up.ticks > 0 && self.warm_up.is_reached_by(&self.warmed_up)
    }

    fn is_finished(&self) -> bool {
        self.timed.is_reached_by(&self.total) && self.samples.len() >= FEWEST_TICKS
    }
}
