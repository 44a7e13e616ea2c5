//! Reads and writes the mobs' arrays as vectors, with one lane for each mob.
//!
//! `first` is the index of the first of those mobs. Lanes past the end of an array are read as
//! zero, and are not written.

use crate::content::Point;
use crate::sim::state::mobs::Motion;
use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Select, Simd, SimdBase};

/// No processor has more lanes in a vector.
pub const WIDEST: usize = 16;

#[derive(Clone, Copy)]
pub struct Points<S: Simd> {
    pub x: S::f32s,
    pub y: S::f32s,
}

impl<S: Simd> Points<S> {
    #[inline(always)]
    pub fn load(simd: S, points: &[Point], first: usize) -> Self {
        let numbers: &[f32] = cast_slice(points);
        let front = load(simd, numbers, 2 * first);
        let back = load(simd, numbers, 2 * first + S::f32s::LEN);
        let (x, y) = front.deinterleave(back);
        Self { x, y }
    }

    #[inline(always)]
    pub fn store(self, points: &mut [Point], first: usize) {
        let numbers: &mut [f32] = cast_slice_mut(points);
        let (front, back) = self.x.interleave(self.y);
        store::<S>(front, numbers, 2 * first);
        store::<S>(back, numbers, 2 * first + S::f32s::LEN);
    }

    /// Takes each lane from `self` where `mask` is true, and else from `other`.
    #[inline(always)]
    pub fn where_true(self, mask: S::mask32s, other: Self) -> Self {
        Self { x: mask.select(self.x, other.x), y: mask.select(self.y, other.y) }
    }
}

/// Their `to` and their `velocity`.
#[inline(always)]
pub fn load_motions<S: Simd>(simd: S, motions: &[Motion], first: usize) -> (Points<S>, Points<S>) {
    let points: &[Point] = cast_slice(motions);
    let front = Points::load(simd, points, 2 * first);
    let back = Points::load(simd, points, 2 * first + S::f32s::LEN);
    let (to_x, velocity_x) = front.x.deinterleave(back.x);
    let (to_y, velocity_y) = front.y.deinterleave(back.y);
    (Points { x: to_x, y: to_y }, Points { x: velocity_x, y: velocity_y })
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, numbers: &[f32], first: usize) -> S::f32s {
    match numbers.get(first..first + S::f32s::LEN) {
        Some(lanes) => S::f32s::from_slice(simd, lanes),
        None => S::f32s::from_slice(simd, &read_end(numbers, first)[..S::f32s::LEN]),
    }
}

#[inline(always)]
pub fn store<S: Simd>(vector: S::f32s, numbers: &mut [f32], first: usize) {
    match numbers.get_mut(first..first + S::f32s::LEN) {
        Some(lanes) => vector.store_slice(lanes),
        None => write_end(vector.as_slice(), numbers, first),
    }
}

#[cold]
fn read_end(numbers: &[f32], first: usize) -> [f32; WIDEST] {
    let end = numbers.get(first..).unwrap_or_default();
    let mut lanes = [0.0; WIDEST];
    lanes[..end.len()].copy_from_slice(end);
    lanes
}

#[cold]
fn write_end(lanes: &[f32], numbers: &mut [f32], first: usize) {
    let end = numbers.get_mut(first..).unwrap_or_default();
    end.copy_from_slice(&lanes[..end.len()]);
}
