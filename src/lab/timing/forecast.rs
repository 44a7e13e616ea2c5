//! Predicts what a number of mobs would cost. It times small crowds and extrapolates, so it holds
//! for any machine, level and variant, and has its answer before a large crowd freezes the window.

use super::curve::CostCurve;
use crate::content::{Level, limits, ticks};
use crate::measure::{Counter, Phase, Sample, clock, statistics::Summary};
use crate::sandbox::Sandbox;
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::{Technique, search};

/// Crowds are doubled until one takes this long to set up and play.
const LONGEST_TRIAL_MS: f64 = 25.0;
const FIRST_CROWD: u32 = 1000;
const MOST_DOUBLINGS: u32 = 5;
const TIMED_TICKS: usize = 3;
/// Fewer ticks than this do not show what a game costs once it has settled.
const FEWEST_SETTLING_TICKS: usize = 30;
/// A little more than the game holds for a mob, including its share of a growing map.
const BYTES_PER_MOB: f64 = 900.0;
/// The power of the search is kept between almost linear and quadratic.
const LOWEST_POWER: f64 = 1.05;
const HIGHEST_POWER: f64 = 2.0;
/// How far noise may raise a power that is read from times.
const POWER_NOISE: f64 = 0.5;
/// A time that is this far above what the smaller crowd predicts was probably interrupted.
const INTERRUPTED_FACTOR: f64 = 1.25;
/// Divisors are at least this, so that nothing is divided by zero.
const ALMOST_ZERO: f64 = 1e-6;

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    curve: CostCurve,
    handover: Option<Handover>,
}

/// From this many mobs on, the tracker passes its memory budget and another search takes over.
#[derive(Clone, Copy, Debug)]
struct Handover {
    mobs: u32,
    curve: CostCurve,
}

/// What the small crowds of one mode have shown.
struct Growth {
    /// Its steep part is the search.
    curve: CostCurve,
    /// The crowd at which the tracker's lists pass its budget, if the game allows one so large.
    crowd_over_budget: Option<u32>,
}

/// What one tick costs with one crowd.
#[derive(Clone, Copy, Debug)]
struct CrowdCost {
    mobs: f64,
    /// The search's checks and upkeep.
    work: f64,
    /// The entries in the tracker's lists. Other searches have none.
    entries: f64,
    search_ms: f64,
    other_ms: f64,
}

impl Forecast {
    pub fn measure(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        let Growth { curve, crowd_over_budget } = Growth::measure(setup, mode, settings);
        let fallback = mode.with(Technique::Search, search::FALLBACK);
        let handover = crowd_over_budget
            .map(|mobs| Handover { mobs, curve: Growth::measure(setup, fallback, settings).curve });
        Self { curve, handover }
    }

    pub fn tick_ms(&self, mobs: u32) -> f64 {
        self.curve_at(mobs).tick_ms(mobs)
    }

    /// The search's part of [`Self::tick_ms`].
    pub fn search_ms(&self, mobs: u32) -> f64 {
        self.curve_at(mobs).steep_ms(mobs)
    }

    /// The most mobs whose tick would take no longer than this, as would that of any smaller crowd.
    pub fn most_within(&self, ms: f64) -> u32 {
        let most = self.curve.most_within(ms);
        match self.handover {
            Some(Handover { mobs, curve }) if most >= mobs => curve.most_within(ms).max(mobs - 1),
            _ => most,
        }
    }

    pub fn megabytes(mobs: u32) -> f64 {
        f64::from(mobs) * BYTES_PER_MOB / f64::from(1 << 20)
    }

    /// The most mobs that this much memory holds.
    pub fn most_in(megabytes: f64) -> u32 {
        (megabytes / Self::megabytes(1)) as u32
    }

    fn curve_at(&self, mobs: u32) -> &CostCurve {
        match &self.handover {
            Some(handover) if mobs >= handover.mobs => &handover.curve,
            _ => &self.curve,
        }
    }
}

impl Growth {
    fn measure(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        let sandbox_with =
            |mobs| Sandbox::headless(&Setup { mobs: Some(mobs), ..setup.clone() }, mode, settings);
        let first_mobs = first_crowd(&setup.level);
        let mut first_sandbox = sandbox_with(first_mobs);
        let first = CrowdCost::measure(&mut first_sandbox);
        let opening_ms = first.search_ms + first.other_ms;
        // A game that has run for a while costs this many times as much as its first ticks.
        let settling = (settled_ms(first_sandbox) / opening_ms.max(ALMOST_ZERO)).clamp(1.0, 2.0);

        let mut small = first;
        let mut large = first;
        for doublings in 1..=MOST_DOUBLINGS {
            let start = clock::now();
            small = large;
            large = CrowdCost::measure(&mut sandbox_with(first_mobs << doublings));
            if clock::ms_since(start) > LONGEST_TRIAL_MS {
                break;
            }
        }
        Self::from_doubling(small, large, settling)
    }

    /// An error in the power grows with every later doubling. So the power is read from counters,
    /// which a busy machine does not disturb. Times only matter if some work was not counted.
    fn from_doubling(small: CrowdCost, large: CrowdCost, settling: f64) -> Self {
        let power_of = |small: f64, large: f64| (large / small.max(ALMOST_ZERO)).log2();
        let counted = power_of(small.work, large.work);
        let timed = power_of(small.search_ms, large.search_ms) - POWER_NOISE;
        let power = counted.max(timed).clamp(LOWEST_POWER, HIGHEST_POWER);
        // The longer tick is more likely to have been interrupted.
        let search_ms = large.search_ms.min(small.search_ms * power.exp2() * INTERRUPTED_FACTOR);
        let curve = CostCurve {
            mobs: large.mobs,
            steep_ms: search_ms * settling,
            power,
            linear_ms: large.other_ms * settling,
        };

        let entries_power = power_of(small.entries, large.entries).clamp(1.0, HIGHEST_POWER);
        let room = search::MOST_ENTRIES as f64 / large.entries.max(ALMOST_ZERO);
        let mobs = large.mobs * room.powf(entries_power.recip());
        let crowd_over_budget = (mobs <= f64::from(limits::MOBS)).then_some(mobs.ceil() as u32);
        Self { curve, crowd_over_budget }
    }
}

/// A level that grows has its usual density only when the mobs fill whole copies of its map.
fn first_crowd(level: &Level) -> u32 {
    if !level.source.grow {
        return FIRST_CROWD;
    }
    let mobs_per_copy: u32 = level.spawners.iter().map(|spawner| spawner.count).sum();
    match FIRST_CROWD.checked_next_multiple_of(mobs_per_copy) {
        Some(mobs) if mobs < 2 * FIRST_CROWD => mobs,
        _ => FIRST_CROWD,
    }
}

/// The first ticks are cheap: few mobs walk, and none has left its margin in the tracker. Only the
/// smallest crowd is quick enough to play past them. The answer is 0 if even that one is too slow.
fn settled_ms(mut sandbox: Sandbox) -> f64 {
    let start = clock::now();
    let mut times = Vec::new();
    while sandbox.now() < ticks(2.0) && clock::ms_since(start) < LONGEST_TRIAL_MS {
        times.push(sandbox.step(&[]).tick_cost().ms);
    }
    if times.len() < FEWEST_SETTLING_TICKS {
        return 0.0;
    }
    let second_half = times.split_off(times.len() / 2);
    Summary::of(second_half).median
}

impl CrowdCost {
    fn measure(sandbox: &mut Sandbox) -> Self {
        // The first tick builds the indexes.
        let first = sandbox.step(&[]).counters;
        // Each neighbour enters one list. Those on the second list are the ones that are checked.
        let tracked = first[Counter::Enters];
        let entries = (tracked + first[Counter::Checks].min(tracked)) as f64;
        let mobs = sandbox.world.setup.mobs.unwrap_or(FIRST_CROWD).into();
        let mut least =
            Self { mobs, work: f64::MAX, entries, search_ms: f64::MAX, other_ms: f64::MAX };
        // The quickest tick is the one that other programs disturbed least.
        for _ in 0..TIMED_TICKS {
            let tick = sandbox.step(&[]);
            let work = tick.counters[Counter::Checks] + tick.counters[Counter::Upkeep];
            least.work = least.work.min(work as f64);
            least.search_ms = least.search_ms.min(tick[Phase::Search].ms);
            least.other_ms = least.other_ms.min(other_ms(&tick));
        }
        least
    }
}

/// The time of the phases whose cost grows in step with the crowd.
fn other_ms(tick: &Sample) -> f64 {
    // The search has its own estimate. Hover and sound depend only on what is near.
    let left_out = [Phase::Search, Phase::Hover, Phase::Sound];
    let phases = Phase::TICK.iter().filter(|phase| !left_out.contains(phase));
    phases.map(|&phase| tick[phase].ms).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::scene::{game, level};

    /// The forecast for 20,000 mobs, from the work and the search's time at 1,000 and 2,000.
    fn forecast(work: [f64; 2], ms: [f64; 2]) -> f64 {
        let small = CrowdCost {
            mobs: 1000.0,
            work: work[0],
            entries: 0.0,
            search_ms: ms[0],
            other_ms: 0.0,
        };
        let large = CrowdCost {
            mobs: 2000.0,
            work: work[1],
            entries: 0.0,
            search_ms: ms[1],
            other_ms: 0.0,
        };
        Growth::from_doubling(small, large, 1.0).curve.tick_ms(20_000).round()
    }

    #[test]
    fn a_quadratic_search_is_foreseen_whether_or_not_a_trial_was_interrupted() {
        assert_eq!(forecast([1e6, 4e6], [1.0, 4.0]), 400.0);
        assert_eq!(forecast([1e6, 4e6], [3.0, 4.0]), 400.0);
        assert_eq!(forecast([1e6, 4e6], [1.0, 16.0]), 500.0);
    }

    #[test]
    fn the_trackers_handover_is_foreseen_within_a_fifth() {
        let forecast = |mode| Forecast::measure(&level("meadow", None), mode, Settings::default());
        let hands_over = |mobs| {
            let mut game = game(&level("meadow", Some(mobs)), Mode::OPTIMIZED);
            game.step(&[]);
            game.mode() != Mode::OPTIMIZED
        };
        let optimized = forecast(Mode::OPTIMIZED);
        let Handover { mobs, curve: fallback } = optimized.handover.unwrap();
        assert_eq!([mobs * 4 / 5, mobs * 6 / 5].map(hands_over), [false, true], "{mobs}");
        assert_eq!(optimized.tick_ms(mobs), fallback.tick_ms(mobs));
        assert_eq!(optimized.tick_ms(mobs - 1), optimized.curve.tick_ms(mobs - 1));
        assert!(forecast(Mode::NAIVE).handover.is_none());
        assert!(forecast(Mode::TUNED).handover.is_none());
    }

    #[test]
    fn a_linear_search_stays_linear_through_noise_and_uncounted_work_still_shows() {
        assert_eq!(forecast([1e4, 2e4], [1.0, 2.0]), 22.0);
        assert_eq!(forecast([1e4, 2e4], [0.7, 2.0]), 20.0);
        assert_eq!(forecast([1e4, 2e4], [0.5, 2.0]), 56.0);
    }
}
