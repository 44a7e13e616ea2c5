//! Random numbers, from the SplitMix64 generator. Its constants are part of that algorithm.
//!
//! It is written out here because a crate may change its sequence, which would break every replay.

use crate::content::{Point, Tick};
use crate::sim::Id;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Random(pub u64);

impl Random {
    pub fn for_mob(seed: u64, tick: Tick, mob: Id) -> Self {
        let key = (u64::from(tick) << 32) | u64::from(mob.0);
        Self(Self::scramble(seed) ^ Self::scramble(key))
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Self::scramble(self.0)
    }

    /// A number that looks unrelated to `bits`, and is different for each.
    pub fn scramble(bits: u64) -> u64 {
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    pub fn within(&mut self, range: Range<u32>) -> u32 {
        // 32 random bits are read as a fraction from 0 to 1. That avoids a slow division.
        let fraction = self.next() >> 32;
        let length = u64::from(range.end - range.start);
        let offset = (fraction * length) >> 32;
        range.start + offset as u32
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.within(0..times) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        let index = self.within(0..items.len() as u32);
        items.get(index as usize)
    }

    /// From -1 to 1.
    pub fn signed(&mut self) -> f32 {
        // An `f32` holds every whole number up to this exactly.
        const STEPS: u32 = 1 << 24;
        let from_0_to_2 = self.within(0..STEPS) as f32 / (STEPS / 2) as f32;
        from_0_to_2 - 1.0
    }

    /// Tries points in a square until one is in the circle. Trigonometry would need no loop, but
    /// its results differ between machines.
    pub fn in_disc(&mut self, radius: f32) -> Point {
        loop {
            let point = Point::new(self.signed(), self.signed());
            if point.within(1.0, Point::default()) {
                return point * radius;
            }
        }
    }
}
