//! What would this many mobs cost? Measured on small crowds and extrapolated, so that it holds for
//! any machine, level and variant, and is known before the window could freeze.

use crate::content::limits;
use crate::measure::{Phase, clock};
use crate::sandbox::Sandbox;
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Settings};

/// Crowds are doubled until one takes this long to set up and play, in milliseconds.
const LONGEST_TRIAL: f64 = 35.0;
/// A little above what the game holds for a mob, its share of a growing map included.
const BYTES_A_MOB: f64 = 900.0;

#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// The two largest crowds tried.
    trials: [Trial; 2],
    /// The map grows with the crowd, so density does not.
    grows: bool,
}

#[derive(Clone, Copy, Debug)]
struct Trial {
    mobs: f64,
    search_ms: f64,
    rest_ms: f64,
}

impl Forecast {
    pub fn measure(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        let trial = |mobs: u32| {
            let mut sandbox =
                Sandbox::headless(&Setup { mobs: Some(mobs), ..setup.clone() }, mode, settings);
            sandbox.step(&[]);
            // The quickest tick is the one least disturbed by whatever else the machine did.
            let samples = [(); 3].map(|()| sandbox.step(&[]));
            let least = |phases: &[Phase]| {
                samples
                    .iter()
                    .map(|s| phases.iter().map(|&p| s[p].ms).sum())
                    .fold(f64::MAX, f64::min)
            };
            Trial {
                mobs: mobs.into(),
                search_ms: least(&[Phase::Search]),
                rest_ms: least(&[Phase::Paths, Phase::Packets, Phase::Decide, Phase::Walk]),
            }
        };
        let mut trials = [trial(1000); 2];
        for mobs in (1..=6).map(|doublings| 1000 << doublings) {
            let start = clock::now();
            trials = [trials[1], trial(mobs)];
            if clock::ms_since(start) > LONGEST_TRIAL {
                break;
            }
        }
        Self { trials, grows: setup.level.source.grow }
    }

    pub fn tick_ms(&self, mobs: u32) -> f64 {
        let [small, large] = self.trials;
        let factor = f64::from(mobs) / large.mobs;
        // How much the search slowed when the crowd doubled: 2 is linear and 4 is quadratic.
        let growth = (large.search_ms / small.search_ms.max(1e-6)).clamp(2.0, 4.0);
        let quadratic_share = 2.0 - 4.0 / growth;
        let search = match self.grows {
            // Here a search is one or the other; a little more than linear is only the cache.
            true if growth > 3.0 => factor * factor,
            true => factor.powf(1.1),
            false => factor * (1.0 - quadratic_share + quadratic_share * factor),
        };
        large.search_ms * search + large.rest_ms * factor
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
