//! The parts of a frame, and what each cost. They are timed from outside: no variant times itself.

use super::allocations::{self, Allocated};
use super::{Counters, clock};
use enum_map::{Enum, EnumMap};
use std::ops::{AddAssign, Index};
use strum::{EnumIter, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Phase {
    Search,
    Hover,
    Sound,
    /// Planning routes, and fetching each next step.
    Paths,
    /// Decoding orders, and carrying them out.
    Packets,
    /// Commands, spawners and decisions.
    Decide,
    /// Moving everyone, and keeping the coarse index.
    Walk,
    /// The garbage collector, in a mode that has one.
    Collect,
    Draw,
    Panels,
}

impl Phase {
    /// The phases that need no window.
    pub const TICK: &[Self] = &[
        Self::Search,
        Self::Hover,
        Self::Sound,
        Self::Paths,
        Self::Packets,
        Self::Decide,
        Self::Walk,
        Self::Collect,
    ];

    /// Its name in JSON and in CSV.
    pub fn key(self) -> &'static str {
        self.into()
    }
}

impl serde::Serialize for Phase {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.key())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cost {
    pub ms: f64,
    pub allocations: u64,
    pub bytes: u64,
}

impl AddAssign for Cost {
    fn add_assign(&mut self, more: Self) {
        self.ms += more.ms;
        self.allocations += more.allocations;
        self.bytes += more.bytes;
    }
}

/// Everything measured over a tick, a frame or a whole run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    pub ticks: u32,
    pub counters: Counters,
    costs: EnumMap<Phase, Cost>,
}

/// Times phases that follow each other, with one reading of the clock between each two.
pub struct Stopwatch {
    /// The clock at the start of this lap.
    seconds: f64,
    /// All that had been allocated by then.
    allocated: Allocated,
}

impl Stopwatch {
    #[inline]
    pub fn start() -> Self {
        Self { seconds: clock::now(), allocated: allocations::so_far() }
    }

    /// Charges the time and the allocations since the last lap to `phase`, and starts a new lap.
    #[inline]
    pub fn lap(&mut self, phase: Phase, sample: &mut Sample) {
        let now = Self::start();
        let ms = (now.seconds - self.seconds) * 1000.0;
        let allocated = now.allocated - self.allocated;
        sample.costs[phase] += Cost { ms, allocations: allocated.count, bytes: allocated.bytes };
        *self = now;
    }
}

impl Sample {
    /// The cost of all the phases that need no window.
    pub fn tick_cost(&self) -> Cost {
        let mut total = Cost::default();
        for &phase in Phase::TICK {
            total += self[phase];
        }
        total
    }

    /// The time of a tick alone. Hover belongs to the frame.
    pub fn ms_without_hover(&self) -> f64 {
        self.tick_cost().ms - self[Phase::Hover].ms
    }
}

#[cfg(test)]
impl Sample {
    pub fn of_one_tick(phase: Phase, ms: f64) -> Self {
        let mut sample = Self { ticks: 1, ..Self::default() };
        sample.costs[phase].ms = ms;
        sample
    }
}

impl Index<Phase> for Sample {
    type Output = Cost;
    fn index(&self, phase: Phase) -> &Cost {
        &self.costs[phase]
    }
}

impl AddAssign<&Sample> for Sample {
    fn add_assign(&mut self, later: &Self) {
        self.ticks += later.ticks;
        self.counters += &later.counters;
        for (phase, cost) in &mut self.costs {
            *cost += later[phase];
        }
    }
}
