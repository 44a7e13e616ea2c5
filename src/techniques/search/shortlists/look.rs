//! The rule of [`crate::Gaze::consider`] for eight mobs at once, each with the next entry of its
//! list. It does the same calculations in the same order, so the results are rounded the same way.

use super::bodies::Bodies;
use super::lists::{Group, PatchLists};
use crate::content::Facing;
use crate::sim::Slot;
use crate::techniques::search::patches::lanes::LANES;
use fearless_simd::{Select, Simd, SimdBase, SimdMask, f32x8, u32x8};

/// Eight points or directions.
struct Points<S: Simd> {
    x: f32x8<S>,
    y: f32x8<S>,
}

/// Writes whom each member of the patch sees into `answers`.
#[inline(always)]
pub fn look<S: Simd>(simd: S, lists: &PatchLists, bodies: &Bodies, answers: &mut [Option<Slot>]) {
    let mut first = bodies.patches[lists.patch].places.start;
    for (group, answers) in lists.groups.iter().zip(answers.chunks_mut(LANES)) {
        let nearest = nearest_places(simd, group, first, lists, bodies);
        for (answer, &place) in answers.iter_mut().zip(nearest.as_slice()) {
            *answer = Slot::checked(bodies.slots[place as usize]);
        }
        first += LANES;
    }
}

/// `first` is the place of the group's first mob.
#[inline(always)]
fn nearest_places<S: Simd>(
    simd: S,
    group: &Group,
    first: usize,
    lists: &PatchLists,
    bodies: &Bodies,
) -> u32x8<S> {
    let positions = &bodies.positions[..];
    let here = load_points(simd, &positions[first..first + LANES]);
    let facing = load_facings(simd, &bodies.facings[first..first + LANES]);
    let aggro = f32x8::load_array(simd, group.aggro);
    let cone = f32x8::load_array(simd, group.cone);
    let mut limit = f32x8::load_array(simd, group.view);
    let mut nearest = u32x8::splat(simd, bodies.nobody());

    for row in lists.rows_of(group) {
        let mut points = [[0.0; 2]; LANES];
        for (point, &place) in points.iter_mut().zip(&row.places) {
            *point = positions[place as usize];
        }
        let there = load_points(simd, &points);
        let dx = there.x - here.x;
        let dy = there.y - here.y;
        let distance = dx * dx + dy * dy;
        let ahead = dx * facing.x + dy * facing.y;
        let is_noticed = distance.simd_le(aggro) | (ahead * ahead.abs()).simd_gt(distance * cone);

        let places = u32x8::load_array(simd, row.places);
        let mut is_better = is_noticed & distance.simd_lt(limit);
        let is_tie = is_noticed & distance.simd_eq(limit);
        if is_tie.any_true() {
            std::hint::cold_path();
            is_better |= is_tie & slots_at(places, bodies).simd_lt(slots_at(nearest, bodies));
        }
        limit = is_better.select(distance, limit);
        nearest = is_better.select(places, nearest);
    }
    nearest
}

#[inline(always)]
fn load_points<S: Simd>(simd: S, points: &[[f32; 2]]) -> Points<S> {
    let (front, back) = points.as_flattened().split_at(LANES);
    let (x, y) = f32x8::from_slice(simd, front).deinterleave(f32x8::from_slice(simd, back));
    Points { x, y }
}

#[inline(always)]
fn load_facings<S: Simd>(simd: S, facings: &[Facing]) -> Points<S> {
    let facings = u32x8::from_fn(simd, |lane| facings[lane] as u32);
    let mut x = f32x8::splat(simd, 0.0);
    let mut y = f32x8::splat(simd, 0.0);
    for facing in Facing::ALL {
        let is_this_one = facings.simd_eq(facing as u32);
        x = is_this_one.select(f32x8::splat(simd, facing.vector().x), x);
        y = is_this_one.select(f32x8::splat(simd, facing.vector().y), y);
    }
    Points { x, y }
}

#[inline(always)]
fn slots_at<S: Simd>(places: u32x8<S>, bodies: &Bodies) -> u32x8<S> {
    u32x8::from_fn(places.simd, |lane| bodies.slots[places[lane] as usize])
}
