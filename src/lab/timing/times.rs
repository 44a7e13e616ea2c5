//! All that a race has measured of one mode.
//!
//! A tick does the same work in each pass, so its shortest time is the one that other programs
//! disturbed least. A spike that is left belongs to the game.

use crate::content::Tick;
use crate::measure::statistics::{Ratio, Summary};
use crate::measure::{Counter, Phase, Sample, clock};
use crate::sandbox::Sandbox;
use crate::sim::Digest;
use crate::techniques::mode::Mode;
use serde::Serialize;

/// One tick in this many counts as a spike.
const TICKS_PER_SPIKE: usize = 100;

/// Picks the time to compare from a sample, such as that of one phase.
pub type Ms<'a> = &'a dyn Fn(&Sample) -> f64;

#[derive(Clone)]
pub struct Times {
    pub mode: Mode,
    /// It differs from `mode` if the search passed its memory budget and was replaced.
    pub ended_as: Mode,
    pub passes: Vec<Pass>,
    /// Each timed tick, from the pass in which it was fastest.
    pub fastest: Vec<Sample>,
    pub first_tick: Tick,
    /// At each tick where a mode of the race ended its pass, up to this one's own end.
    pub digests: Vec<(Tick, Digest)>,
    pub most_mobs: usize,
    /// At the end of a pass.
    pub last_mobs: usize,
    pub notices: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Pass {
    pub total: Sample,
    /// Of each tick, without hover.
    ticks_ms: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TimedTick {
    pub tick: Tick,
    pub ms: f64,
    /// The phase that cost most.
    pub phase: Phase,
}

impl Times {
    pub(super) fn new(mode: Mode) -> Self {
        Self {
            mode,
            ended_as: mode,
            passes: Vec::new(),
            fastest: Vec::new(),
            first_tick: 0,
            digests: Vec::new(),
            most_mobs: 0,
            last_mobs: 0,
            notices: Vec::new(),
        }
    }

    pub(super) fn begin_pass(&mut self, first_tick: Tick) {
        self.first_tick = first_tick;
        self.passes.push(Pass::default());
    }

    /// `game` has just played the tick.
    pub(super) fn add(&mut self, sample: Sample, game: &Sandbox) {
        self.most_mobs = self.most_mobs.max(game.world.mob_count());
        // A game's first tick builds its indexes and masks. That is loading, and not play.
        let is_loading = game.now() == 1;
        self.add_sample(if is_loading { Sample::default() } else { sample });
    }

    fn add_sample(&mut self, sample: Sample) {
        let Some(pass) = self.passes.last_mut() else { return };
        match self.fastest.get_mut(pass.ticks_ms.len()) {
            Some(fastest) if fastest.tick_cost().ms <= sample.tick_cost().ms => {}
            Some(fastest) => *fastest = sample,
            None => self.fastest.push(sample),
        }
        pass.total += &sample;
        pass.ticks_ms.push(sample.ms_without_hover() as f32);
    }

    pub(super) fn note_ending(&mut self, game: &Sandbox) {
        self.ended_as = game.mode();
        self.last_mobs = game.world.mob_count();
        self.notices = game.notices.iter().map(ToString::to_string).collect();
        self.notices.dedup();
    }

    /// How many ticks of the game were timed.
    pub fn tick_count(&self) -> Tick {
        self.fastest.len() as Tick
    }

    /// The sum of all passes.
    pub fn total(&self) -> Sample {
        let mut total = Sample::default();
        for pass in &self.passes {
            total += &pass.total;
        }
        total
    }

    /// The mean for a tick, in each pass.
    pub fn ms_in_each_pass(&self, ms: Ms) -> Vec<f64> {
        let mean = |total: &Sample| ms(total).max(clock::step_ms()) / f64::from(total.ticks.max(1));
        self.passes.iter().map(|pass| mean(&pass.total)).collect()
    }

    /// The mean for a tick, in the median pass.
    pub fn ms(&self, ms: Ms) -> f64 {
        Summary::of(self.ms_in_each_pass(ms)).median
    }

    /// This mode's time divided by the other's.
    pub fn ratio(&self, other: &Self, ms: Ms) -> Ratio {
        Ratio::of_totals(&self.ms_in_each_pass(ms), &other.ms_in_each_pass(ms))
    }

    /// Of one figure, over the fastest play of each tick.
    pub fn summary(&self, figure: Ms) -> Summary {
        Summary::of(self.fastest.iter().filter(|sample| sample.ticks > 0).map(figure))
    }

    /// The slowest ticks, and at least one. The slowest of all comes first.
    pub fn spikes(&self) -> Vec<TimedTick> {
        let mut spikes = Vec::new();
        for (tick, sample) in (self.first_tick..).zip(&self.fastest) {
            // Hover belongs to the frame. Without a GPU, most of its cost is missing here.
            let ms = |phase: Phase| if phase == Phase::Hover { 0.0 } else { sample[phase].ms };
            spikes.push(TimedTick::new(tick, ms));
        }
        spikes.sort_by(|a, b| b.ms.total_cmp(&a.ms));
        spikes.truncate(spikes.len().div_ceil(TICKS_PER_SPIKE));
        spikes
    }

    /// The first of those ticks, with the time of its median play.
    pub fn worst(&self) -> TimedTick {
        let worst = self.spikes()[0];
        TimedTick { ms: self.ms_of(worst.tick), ..worst }
    }

    /// One of the timed ticks, in its median play, without hover.
    pub fn ms_of(&self, tick: Tick) -> f64 {
        let index = (tick - self.first_tick) as usize;
        Summary::of(self.passes.iter().map(|pass| pass.ticks_ms[index].into())).median
    }

    /// The mean of the slowest ticks, in each pass.
    pub fn spike_ms_in_each_pass(&self) -> Vec<f64> {
        let spikes = self.spikes();
        let mut means = Vec::new();
        for pass in &self.passes {
            let ms =
                |spike: &TimedTick| pass.ticks_ms[(spike.tick - self.first_tick) as usize].into();
            means.push(Summary::of(spikes.iter().map(ms)).mean.max(clock::step_ms()));
        }
        means
    }

    /// The sum of the slowest ticks.
    pub fn total_of_spikes(&self) -> Sample {
        let mut total = Sample::default();
        for spike in self.spikes() {
            total += &self.fastest[(spike.tick - self.first_tick) as usize];
        }
        total
    }

    /// The phase that takes most of the slowest ticks.
    pub fn spike_phase(&self) -> Phase {
        let spikes = self.spikes();
        costliest_phase(|phase| {
            spikes.iter().filter(|spike| spike.phase == phase).map(|spike| spike.ms).sum()
        })
    }

    /// Whether a pixel was read from the GPU. That is counted, but cannot be timed.
    pub fn reads_back(&self) -> bool {
        self.total().counters[Counter::Readbacks] > 0
    }

    pub fn plays_same_game_as(&self, other: &Self) -> bool {
        self.digests.iter().zip(&other.digests).all(|(own, other)| own == other)
    }
}

pub fn per_tick(total: u64, sample: &Sample) -> f64 {
    total as f64 / f64::from(sample.ticks.max(1))
}

/// The mean for one tick. For a counter that is a level, such as a pool's size, its last value.
pub fn counter_value(counter: Counter, sample: &Sample) -> f64 {
    let value = sample.counters[counter];
    if counter.is_level() { value as f64 } else { per_tick(value, sample) }
}

impl TimedTick {
    pub fn new(tick: Tick, ms: impl Fn(Phase) -> f64) -> Self {
        let total = Phase::TICK.iter().map(|&phase| ms(phase)).sum();
        Self { tick, ms: total, phase: costliest_phase(ms) }
    }
}

/// Of the phases of a tick.
pub fn costliest_phase(cost: impl Fn(Phase) -> f64) -> Phase {
    let mut costliest = Phase::TICK[0];
    for &phase in Phase::TICK {
        if cost(phase) > cost(costliest) {
            costliest = phase;
        }
    }
    costliest
}

#[cfg(test)]
impl Times {
    /// From tick 500 on. Each tick of each pass has the time of one phase.
    pub fn made_up(mode: Mode, passes: &[Vec<(Phase, f64)>]) -> Self {
        let mut times = Self::new(mode);
        for pass in passes {
            times.begin_pass(500);
            for &(phase, ms) in pass {
                times.add_sample(Sample::of_one_tick(phase, ms));
            }
        }
        times
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Phase::{Sound, Walk};

    #[test]
    fn a_spike_in_every_pass_counts_and_a_longer_stall_in_one_pass_does_not() {
        let passes = [
            [90.0, 1.0, 31.0],
            [1.0, 80.0, 30.0],
            [1.0, 1.0, 31.0],
            [1.0, 1.0, 31.0],
            [1.0, 1.0, 31.0],
        ];
        let passes = passes.map(|[a, b, c]| vec![(Walk, a), (Walk, b), (Sound, c)]);
        let times = Times::made_up(Mode::NAIVE, &passes);
        assert_eq!(times.spikes(), [TimedTick { tick: 502, ms: 30.0, phase: Sound }]);
        assert_eq!(times.spike_ms_in_each_pass(), [31.0, 30.0, 31.0, 31.0, 31.0]);
        assert_eq!(times.spike_phase(), Sound);
        assert_eq!(times.ms(&Sample::ms_without_hover), 11.0);
    }
}
