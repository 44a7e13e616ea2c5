//! Keeps a patch's lists complete when someone has jumped. The jumper is added to the lists of the
//! enemies around it, and they are added to its own. Entries at its old place stay, and do no harm.
//!
//! Jumps are rare, so this uses no grid. It compares a jumper with each batch of members whose box
//! is near.

use super::Shared;
use super::lists::{PatchLists, TooLong};
use crate::content::Point;
use crate::sim::tuned::vectors::{load_points, width};
use crate::techniques::search::tuned::BATCH_SIZE;
use crate::techniques::search::tuned::bounds::Bounds;
use crate::techniques::search::tuned::patches::cut::may_be_enemies;
use fearless_simd::{Simd, SimdBase, SimdMask};
use std::ops::Range;

/// Returns how many bodies it has compared.
#[inline(always)]
pub fn add_jumpers<S: Simd>(simd: S, mut lists: PatchLists, shared: Shared) -> u64 {
    let mut compared = 0;
    if add_all(simd, &mut lists, shared, &mut compared).is_err() {
        lists.give_up();
    }
    compared
}

#[inline(always)]
fn add_all<S: Simd>(
    simd: S,
    lists: &mut PatchLists,
    shared: Shared,
    compared: &mut u64,
) -> Result<(), TooLong> {
    let Shared { scene, cut, bodies, limits, .. } = shared;
    let own = lists.patch;
    for near in bodies.patches_near(own, limits) {
        if !may_be_enemies(cut.patches[own].leader, cut.patches[near].leader, scene) {
            continue;
        }
        if bodies.patches[own].has_more_jumpers || bodies.patches[near].has_more_jumpers {
            return Err(TooLong);
        }
        for &jumper in &bodies.patches[own].jumpers {
            *compared += for_each_near(simd, jumper as usize, near, shared, |other| {
                offer(lists, jumper as usize, other, shared)
            })?;
        }
        for &jumper in &bodies.patches[near].jumpers {
            *compared += for_each_near(simd, jumper as usize, own, shared, |looker| {
                offer(lists, looker, jumper as usize, shared)
            })?;
        }
    }
    Ok(())
}

/// Calls `found` with the place of each member of `patch` that is near the jumper. Returns how many
/// it has compared.
#[inline(always)]
fn for_each_near<S: Simd>(
    simd: S,
    jumper: usize,
    patch: usize,
    shared: Shared,
    mut found: impl FnMut(usize) -> Result<(), TooLong>,
) -> Result<u64, TooLong> {
    let Shared { cut, bodies, limits, .. } = shared;
    let here = bodies.position(jumper);
    let reach = Bounds::square(here, limits.longest_range);
    let places = &cut.patches[patch].members;
    let mut compared = 0;
    for (batch, bounds) in bodies.batch_boxes(patch).iter().enumerate() {
        if !bounds.touches(reach) {
            continue;
        }
        let start = places.start + batch * BATCH_SIZE;
        let end = places.end.min(start + BATCH_SIZE);
        compared += (end - start) as u64;
        scan(simd, start..end, here, shared, &mut found)?;
    }
    Ok(compared)
}

/// Calls `found` with each of `places` that is near `here`.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    places: Range<usize>,
    here: Point,
    shared: Shared,
    found: &mut impl FnMut(usize) -> Result<(), TooLong>,
) -> Result<(), TooLong> {
    let range = shared.limits.longest_range;
    for first in places.clone().step_by(width::<S>()) {
        let (x, y) = load_points(simd, &shared.bodies.positions, first);
        let dx = x - here.x;
        let dy = y - here.y;
        let mut lanes = (dx * dx + dy * dy).simd_le(range * range).to_bitmask();
        while lanes != 0 {
            let place = first + lanes.trailing_zeros() as usize;
            if place < places.end {
                found(place)?;
            }
            lanes &= lanes - 1; // Clears the lowest bit that is set.
        }
    }
    Ok(())
}

/// Puts the body at `other` on the list of the one at `looker`, if it belongs there.
fn offer(
    lists: &mut PatchLists,
    looker: usize,
    other: usize,
    shared: Shared,
) -> Result<(), TooLong> {
    let Shared { scene, cut, bodies, limits, .. } = shared;
    let slot = cut.slot_at(looker);
    let range = limits.range(scene.eyes(slot));
    if other != looker
        && scene.looks(slot)
        && scene.are_enemies(slot, cut.slot_at(other))
        && bodies.position(other).within(range, bodies.position(looker))
    {
        let member = looker - cut.patches[lists.patch].members.start;
        lists.add(member, other as u32)?;
    }
    Ok(())
}
