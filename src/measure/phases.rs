//! The parts of a frame, and what each cost. They are timed from outside: no variant times itself.

use super::allocations::{self, Allocated};
use super::{Counters, clock};
use std::ops::{AddAssign, Index};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Technique {
    Search,
    Hover,
    Sound,
    Paths,
    Packets,
}

impl Technique {
    pub const ALL: [Self; 5] = [Self::Search, Self::Hover, Self::Sound, Self::Paths, Self::Packets];

    pub fn phase(self) -> Phase {
        Phase::ALL[self as usize]
    }

    pub fn key(self) -> &'static str {
        self.phase().key()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    Draw,
    Panels,
}

impl Phase {
    pub const ALL: [Self; 9] = [
        Self::Search,
        Self::Hover,
        Self::Sound,
        Self::Paths,
        Self::Packets,
        Self::Decide,
        Self::Walk,
        Self::Draw,
        Self::Panels,
    ];
    /// Those that need no window.
    pub const TICK: &[Self] = Self::ALL.split_at(Self::Draw as usize).0;

    pub fn key(self) -> &'static str {
        ["search", "hover", "sound", "paths", "packets", "decide", "walk", "draw", "panels"]
            [self as usize]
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
    costs: [Cost; Phase::ALL.len()],
}

/// Times phases that follow each other, with one reading of the clock between each two.
pub struct Stopwatch(f64, Allocated);

impl Stopwatch {
    #[inline]
    pub fn start() -> Self {
        Self(clock::now(), allocations::so_far())
    }

    /// Charges all since the last lap to `phase`.
    #[inline]
    pub fn lap(&mut self, phase: Phase, sample: &mut Sample) {
        let Self(then, before) = std::mem::replace(self, Self::start());
        let Allocated { count, bytes, .. } = self.1 - before;
        sample.costs[phase as usize] +=
            Cost { ms: (self.0 - then) * 1000.0, allocations: count, bytes };
    }
}

impl Sample {
    /// The cost of all the phases that need no window.
    pub fn tick_cost(&self) -> Cost {
        let mut total = Cost::default();
        Phase::TICK.iter().for_each(|&phase| total += self[phase]);
        total
    }
}

impl Index<Phase> for Sample {
    type Output = Cost;
    fn index(&self, phase: Phase) -> &Cost {
        &self.costs[phase as usize]
    }
}

impl AddAssign<&Sample> for Sample {
    fn add_assign(&mut self, later: &Self) {
        self.ticks += later.ticks;
        self.counters += &later.counters;
        self.costs.iter_mut().zip(later.costs).for_each(|(cost, more)| *cost += more);
    }
}
