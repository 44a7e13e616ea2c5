//! Finds the box in which each mob of a batch can notice someone, for a whole vector of mobs at once.
//!
//! A mob sees little behind it, so this box is about half of the square around its reach.

use super::lookers::Lookers;
use crate::content::{Eyes, Point};
use crate::sim::tuned::vectors::{higher, load, load_points, lower, store, width};
use crate::techniques::search::tuned::bounds::Bounds;
use crate::techniques::search::tuned::{BATCH_SIZE, Each};
use fearless_simd::{Select, Simd, SimdBase, SimdFloat};

/// More than the test of the cone can be off by, as a part of the squared distance.
const CONE_ROUNDING: f32 = 1e-5;

#[repr(align(64))]
pub struct Aims {
    pub left: Each<f32>,
    pub top: Each<f32>,
    pub right: Each<f32>,
    pub bottom: Each<f32>,
}

impl Aims {
    pub fn new() -> Self {
        Self { left: [0.0; _], top: [0.0; _], right: [0.0; _], bottom: [0.0; _] }
    }

    /// Gives one mob a box that was found in another way.
    #[inline(always)]
    pub fn set(&mut self, index: usize, bounds: Bounds) {
        self.left[index] = bounds.low.x;
        self.top[index] = bounds.low.y;
        self.right[index] = bounds.high.x;
        self.bottom[index] = bounds.high.y;
    }

    /// Finds every box, and returns the box around them all.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, lookers: &Lookers) -> Bounds {
        let count = lookers.count.min(BATCH_SIZE);
        let zero = S::f32s::splat(simd, 0.0);
        let one = S::f32s::splat(simd, 1.0);
        let far = S::f32s::splat(simd, f32::MAX);
        let mut all_left = far;
        let mut all_top = far;
        let mut all_right = -far;
        let mut all_bottom = -far;

        for first in (0..count).step_by(width::<S>()) {
            let reach: S::f32s = load(simd, &lookers.reach, first);
            let cone: S::f32s = load(simd, &lookers.cone, first);
            let around = lower(load(simd, &lookers.aggro, first), reach);
            // `cone` is the square of the angle's cosine, so this is the square of its sine.
            let sine = lower(one - cone + CONE_ROUNDING, one);
            let ahead = reach.sqrt() + Eyes::ROUNDING;
            let beside = higher(reach * sine, around).sqrt() + Eyes::ROUNDING;
            let behind = cone.simd_lt(zero).select(reach, around).sqrt() + Eyes::ROUNDING;
            // One that does not look gets a box that is inside out, and so touches nothing.
            let looks = reach.simd_ge(zero);

            let (x, y) = load_points(simd, &lookers.positions, first);
            let facing_x: S::f32s = load(simd, &lookers.facing_x, first);
            let facing_y: S::f32s = load(simd, &lookers.facing_y, first);
            let extents = [ahead, beside, behind];
            let left = looks.select(x - extent::<S>(-facing_x, extents), far);
            let top = looks.select(y - extent::<S>(-facing_y, extents), far);
            let right = looks.select(x + extent::<S>(facing_x, extents), -far);
            let bottom = looks.select(y + extent::<S>(facing_y, extents), -far);
            store(left, &mut self.left, first);
            store(top, &mut self.top, first);
            store(right, &mut self.right, first);
            store(bottom, &mut self.bottom, first);

            all_left = lower(all_left, left);
            all_top = lower(all_top, top);
            all_right = higher(all_right, right);
            all_bottom = higher(all_bottom, bottom);
        }
        Bounds {
            low: Point::new(all_left.reduce_min(), all_top.reduce_min()),
            high: Point::new(all_right.reduce_max(), all_bottom.reduce_max()),
        }
    }
}

/// How far a box goes in one direction. `facing` is 1 for a mob that faces that way, and -1 for
/// one that faces away.
#[inline(always)]
fn extent<S: Simd>(facing: S::f32s, [ahead, beside, behind]: [S::f32s; 3]) -> S::f32s {
    facing.simd_gt(0.0).select(ahead, facing.simd_lt(0.0).select(behind, beside))
}
