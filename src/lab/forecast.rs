//! What would this many mobs cost? Measured on small crowds and extrapolated, so that it holds for
//! any machine, level and variant, and is known before the window could freeze.

use crate::content::{Level, limits, ticks};
use crate::measure::{Counter, Phase, Sample, clock, statistics::Summary};
use crate::sandbox::Sandbox;
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Settings};

/// Crowds are doubled until one takes this long to set up and play, in milliseconds.
const LONGEST_TRIAL: f64 = 25.0;
const FIRST_CROWD: u32 = 1000;
/// A little above what the game holds for a mob, its share of a growing map included.
const BYTES_A_MOB: f64 = 900.0;

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The largest crowd tried.
    trial: Trial,
    /// The search costs the crowd to this power.
    power: f64,
    /// A game in full swing costs this many times its first ticks.
    settling: f64,
}

#[derive(Clone, Copy, Debug)]
struct Trial {
    mobs: f64,
    /// The search's checks and upkeep.
    work: f64,
    search_ms: f64,
    rest_ms: f64,
}

impl Forecast {
    pub fn measure(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        let first = first_crowd(&setup.level);
        let crowd =
            |mobs| Sandbox::headless(&Setup { mobs: Some(mobs), ..setup.clone() }, mode, settings);
        let mut smallest = crowd(first);
        let mut trials = [Trial::play(&mut smallest); 2];
        let opening_ms = trials[0].search_ms + trials[0].rest_ms;
        let settling = (settled_ms(smallest) / opening_ms.max(1e-6)).clamp(1.0, 2.0);
        for mobs in (1..=5).map(|doublings| first << doublings) {
            let start = clock::now();
            trials = [trials[1], Trial::play(&mut crowd(mobs))];
            if clock::ms_since(start) > LONGEST_TRIAL {
                break;
            }
        }
        Self { settling, ..Self::from_doubling(trials) }
    }

    /// An error in the power is multiplied by every later doubling, so it is read from the counters,
    /// which no busy machine disturbs. Times overrule them only for work that was not counted.
    fn from_doubling([small, mut large]: [Trial; 2]) -> Self {
        let power_of = |small: f64, large: f64| (large / small.max(1e-6)).log2();
        let timed = power_of(small.search_ms, large.search_ms) - 0.5;
        let power = power_of(small.work, large.work).max(timed).clamp(1.05, 2.0);
        // A longer tick is the likelier to have been interrupted.
        large.search_ms = large.search_ms.min(small.search_ms * power.exp2() * 1.25);
        Self { trial: large, power, settling: 1.0 }
    }

    pub fn tick_ms(&self, mobs: u32) -> f64 {
        let factor = f64::from(mobs) / self.trial.mobs;
        (self.trial.search_ms * factor.powf(self.power) + self.trial.rest_ms * factor)
            * self.settling
    }

    /// The most mobs whose tick would take no longer than this.
    pub fn most_within(&self, ms: f64) -> u32 {
        let (mut fits, mut too_many) = (0, limits::MOBS + 1);
        while too_many - fits > 1 {
            let middle = fits.midpoint(too_many);
            *if self.tick_ms(middle) <= ms { &mut fits } else { &mut too_many } = middle;
        }
        fits
    }

    pub fn megabytes(mobs: u32) -> f64 {
        f64::from(mobs) * BYTES_A_MOB / f64::from(1 << 20)
    }

    /// The most mobs that this much memory holds.
    pub fn most_in(megabytes: f64) -> u32 {
        (megabytes / Self::megabytes(1)) as u32
    }
}

/// A level that grows keeps its density only from one whole copy of its map to the next.
fn first_crowd(level: &Level) -> u32 {
    let copy: u32 = level.spawners.iter().map(|spawner| spawner.count).sum();
    let whole_copies = FIRST_CROWD.checked_next_multiple_of(copy).filter(|_| level.source.grow);
    whole_copies.filter(|&mobs| mobs < 2 * FIRST_CROWD).unwrap_or(FIRST_CROWD)
}

/// At first few mobs walk, and none has left its margin in the tracker. Only the smallest crowd is
/// cheap enough to play past that.
fn settled_ms(mut sandbox: Sandbox) -> f64 {
    let (start, mut times) = (clock::now(), Vec::new());
    while sandbox.now() < ticks(2.0) && clock::ms_since(start) < LONGEST_TRIAL {
        times.push(sandbox.step(&[]).tick_cost().ms);
    }
    // A crowd too slow to get anywhere says nothing.
    if times.len() < 30 { 0.0 } else { Summary::of(times.split_off(times.len() / 2)).median }
}

impl Trial {
    fn play(sandbox: &mut Sandbox) -> Self {
        sandbox.step(&[]);
        // The quickest tick is the one least disturbed by whatever else the machine did.
        let samples = [(); 3].map(|()| sandbox.step(&[]));
        let least = |of: &dyn Fn(&Sample) -> f64| samples.iter().map(of).fold(f64::MAX, f64::min);
        let rest = [Phase::Paths, Phase::Packets, Phase::Decide, Phase::Walk];
        Self {
            mobs: sandbox.world.setup.mobs.unwrap_or(FIRST_CROWD).into(),
            work: least(&|tick| {
                (tick.counters[Counter::Checks] + tick.counters[Counter::Upkeep]) as f64
            }),
            search_ms: least(&|tick| tick[Phase::Search].ms),
            rest_ms: least(&|tick| rest.iter().map(|&phase| tick[phase].ms).sum()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The forecast for 20,000 mobs, from the work and the search's time at 1,000 and 2,000.
    fn forecast(work: [f64; 2], ms: [f64; 2]) -> f64 {
        let trial =
            |i: usize| Trial { mobs: [1e3, 2e3][i], work: work[i], search_ms: ms[i], rest_ms: 0.0 };
        Forecast::from_doubling([0, 1].map(trial)).tick_ms(20_000).round()
    }

    #[test]
    fn a_quadratic_search_is_foreseen_whether_or_not_a_trial_was_interrupted() {
        assert_eq!(forecast([1e6, 4e6], [1.0, 4.0]), 400.0);
        assert_eq!(forecast([1e6, 4e6], [3.0, 4.0]), 400.0);
        assert_eq!(forecast([1e6, 4e6], [1.0, 16.0]), 500.0);
    }

    #[test]
    fn a_linear_search_stays_linear_through_noise_and_uncounted_work_still_shows() {
        assert_eq!(forecast([1e4, 2e4], [1.0, 2.0]), 22.0);
        assert_eq!(forecast([1e4, 2e4], [0.7, 2.0]), 20.0);
        assert_eq!(forecast([1e4, 2e4], [0.5, 2.0]), 56.0);
    }
}
