//! Small tools for the loops that work on a whole vector of mobs at once.

use crate::content::{Facing, Species};
use fearless_simd::{Select, Simd, SimdBase, SimdMask};

pub use crate::sim::WIDEST;

/// Few enough mobs that a batch stays in the fastest cache.
pub const BATCH_SIZE: usize = 256;

/// One value for each mob of a batch.
pub type Each<T> = [T; BATCH_SIZE];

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

/// The x and the y of [`Facing::vector`] for each facing.
#[inline(always)]
pub fn facing_vectors<S: Simd>(simd: S, facings: S::u32s) -> (S::f32s, S::f32s) {
    let mut x = S::f32s::splat(simd, 0.0);
    let mut y = S::f32s::splat(simd, 0.0);
    for facing in Facing::ALL {
        let is_this_one = facings.simd_eq(facing as u32);
        x = is_this_one.select(S::f32s::splat(simd, facing.vector().x), x);
        y = is_this_one.select(S::f32s::splat(simd, facing.vector().y), y);
    }
    (x, y)
}

/// The view distance, `auto_aggro` and `cone` of each species.
#[inline(always)]
pub fn eyes_of<S: Simd>(simd: S, species: S::u32s, all_species: &[Species]) -> [S::f32s; 3] {
    let eyes = |lane: usize| &all_species[species[lane] as usize].eyes;
    // Neighbours in a patch are usually of one species, and then one lookup does for all.
    if species.simd_eq(species[0]).all_true() {
        let eyes = eyes(0);
        return [
            S::f32s::splat(simd, eyes.view_distance),
            S::f32s::splat(simd, eyes.auto_aggro),
            S::f32s::splat(simd, eyes.cone),
        ];
    }
    [
        S::f32s::from_fn(simd, |lane| eyes(lane).view_distance),
        S::f32s::from_fn(simd, |lane| eyes(lane).auto_aggro),
        S::f32s::from_fn(simd, |lane| eyes(lane).cone),
    ]
}
