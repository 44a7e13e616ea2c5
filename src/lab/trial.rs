//! One mode on one crowd: warmed up, then timed. Slow ticks cut both parts short.

use super::Replay;
use crate::content::Tick;
use crate::measure::{Sample, statistics::Summary};
use crate::sandbox::Sandbox;

/// Enough for a median.
const FEWEST_TICKS: usize = 3;

/// So many ticks, or fewer if they take longer than this.
#[derive(Clone, Copy)]
pub struct Stint {
    pub ticks: Tick,
    pub ms: f64,
}

pub struct Trial {
    pub sandbox: Sandbox,
    /// The sum of the timed ticks.
    pub total: Sample,
    warm_up: Stint,
    timed: Stint,
    warm_up_ms: f64,
    times: Vec<f64>,
}

impl Trial {
    pub fn new(sandbox: Sandbox, warm_up: Stint, timed: Stint) -> Self {
        let times = Vec::new();
        Self { sandbox, total: Sample::default(), warm_up, timed, warm_up_ms: 0.0, times }
    }

    /// Plays one tick, and says whether that was the last.
    pub fn step(&mut self, replay: &Replay) -> bool {
        let (now, world) = (self.sandbox.now(), &self.sandbox.world);
        // The first tick builds the indexes, and a crowd that is still arriving is not the crowd.
        let arrived = now > 0 && (world.mob_count() >= world.mobs_due() as usize);
        let warm = now >= self.warm_up.ticks || self.warm_up_ms >= self.warm_up.ms;
        let counts = !self.times.is_empty() || (arrived && warm);
        let sample = self.sandbox.step(replay.at(now));
        if counts {
            self.total += &sample;
            self.times.push(sample.tick_cost().ms);
        } else {
            self.warm_up_ms += sample.tick_cost().ms;
        }
        self.times.len() >= FEWEST_TICKS
            && (self.total.ticks >= self.timed.ticks || self.total.tick_cost().ms >= self.timed.ms)
    }

    pub fn tick_ms(&self) -> Summary {
        Summary::of(self.times.iter().copied())
    }
}
