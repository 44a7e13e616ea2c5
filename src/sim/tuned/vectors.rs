//! Small tools for the loops that work on a whole vector of mobs at once, with one lane for each.
//!
//! `first` is the index of the first of those mobs. The array must have a whole vector from there.

use crate::sim::state::mobs::Motion;
use bytemuck::cast_slice;
use fearless_simd::{Select, Simd, SimdBase, SimdMask};

/// No processor has more lanes in a vector.
pub const WIDEST: usize = 16;

/// The lanes in one of this processor's vectors: 4, 8 or 16.
#[inline(always)]
pub fn width<S: Simd>() -> usize {
    S::f32s::LEN
}

#[inline(always)]
pub fn count_true<S: Simd>(mask: S::mask32s) -> usize {
    mask.to_bitmask().count_ones() as usize
}

#[inline(always)]
pub fn load<S: Simd, V: SimdBase<S>>(simd: S, values: &[V::Element], first: usize) -> V {
    V::from_slice(simd, &values[first..first + width::<S>()])
}

/// One vector of x, and one of y.
#[inline(always)]
pub fn load_points<S: Simd>(simd: S, points: &[[f32; 2]], first: usize) -> (S::f32s, S::f32s) {
    let numbers = points[first..first + width::<S>()].as_flattened();
    let front: S::f32s = load(simd, numbers, 0);
    front.deinterleave(load::<S, S::f32s>(simd, numbers, width::<S>()))
}

#[inline(always)]
pub fn store<S: Simd, V: SimdBase<S>>(vector: V, values: &mut [V::Element], first: usize) {
    vector.store_slice(&mut values[first..first + width::<S>()]);
}

/// In a browser, `min` must handle NaN, and takes about eight instructions. A comparison and a
/// choice become one instruction there.
#[inline(always)]
pub fn lower<S: Simd, V: SimdBase<S>>(a: V, b: V) -> V {
    if cfg!(target_arch = "wasm32") { a.simd_lt(b).select(a, b) } else { a.min(b) }
}

#[inline(always)]
pub fn higher<S: Simd, V: SimdBase<S>>(a: V, b: V) -> V {
    if cfg!(target_arch = "wasm32") { b.simd_lt(a).select(a, b) } else { a.max(b) }
}

/// `first`, `first + 1`, and so on.
#[inline(always)]
pub fn indexes<S: Simd>(simd: S, first: usize) -> S::i32s {
    S::i32s::from_fn(simd, |lane| lane as i32) + first as i32
}

#[inline(always)]
pub fn store_points<S: Simd>(x: S::f32s, y: S::f32s, points: &mut [[f32; 2]], first: usize) {
    let numbers = points[first..first + width::<S>()].as_flattened_mut();
    let (front, back) = x.interleave(y);
    store(front, numbers, 0);
    store(back, numbers, width::<S>());
}

/// The x and the y of `to`, and then those of `velocity`.
#[inline(always)]
pub fn load_motions<S: Simd>(simd: S, motions: &[Motion], first: usize) -> [S::f32s; 4] {
    let points: &[[f32; 2]] = cast_slice(&motions[first..first + width::<S>()]);
    let (front_x, front_y) = load_points(simd, points, 0);
    let (back_x, back_y) = load_points(simd, points, width::<S>());
    let (to_x, velocity_x) = front_x.deinterleave(back_x);
    let (to_y, velocity_y) = front_y.deinterleave(back_y);
    [to_x, to_y, velocity_x, velocity_y]
}
