//! What a whole vector of mobs notices. It restates [`Eyes::notice`](crate::content::Eyes::notice),
//! with the same calculations in the same order, so that the results are rounded the same way. The
//! tests hold both tuned searches against the plain rule.

use crate::content::{Facing, Species};
use fearless_simd::{Select, Simd, SimdBase, SimdFloat, SimdMask};

/// The square of the distance to (`dx`, `dy`), and whether it is near enough or inside the cone.
/// `aggro` is squared too.
#[inline(always)]
pub fn notice<S: Simd, V: SimdFloat<S, Element = f32>>(
    [dx, dy]: [V; 2],
    [facing_x, facing_y]: [V; 2],
    aggro: V,
    cone: V,
) -> (V, V::Mask) {
    let distance = dx * dx + dy * dy;
    let ahead = dx * facing_x + dy * facing_y;
    let is_close = distance.simd_le(aggro);
    let is_in_cone = (ahead * ahead.abs()).simd_gt(distance * cone);
    (distance, is_close | is_in_cone)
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
