//! Keeps a patch's lists complete when someone has jumped. The jumper is added to the lists of the
//! enemies around it, and they are added to its own. Entries at its old place stay, and do no harm.
//!
//! Jumps are rare, so this uses no grid. It compares a jumper with all the members of a patch.

use super::Shared;
use super::bodies::PatchBodies;
use super::lists::{PatchLists, TooLong};
use crate::techniques::search::bounds::Bounds;
use crate::techniques::search::patches::cut::may_be_enemies;
use crate::techniques::search::patches::vectors::{load_points, width};
use fearless_simd::{Simd, SimdBase, SimdMask};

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
    let Shared { scene, bodies, limits, .. } = shared;
    let own = &bodies.patches[lists.patch];
    for near in bodies.patches_near(lists.patch, limits) {
        let near = &bodies.patches[near];
        if !may_be_enemies(own.leader, near.leader, scene) {
            continue;
        }
        if own.has_more_jumpers || near.has_more_jumpers {
            return Err(TooLong);
        }
        for &jumper in &own.jumpers {
            *compared += for_each_near(simd, jumper as usize, near, shared, |other| {
                offer(lists, jumper as usize, other, shared)
            })?;
        }
        for &jumper in &near.jumpers {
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
    patch: &PatchBodies,
    shared: Shared,
    mut found: impl FnMut(usize) -> Result<(), TooLong>,
) -> Result<u64, TooLong> {
    let here = shared.bodies.position(jumper);
    let range = shared.limits.longest_range;
    if !patch.bounds.touches(Bounds::square(here, range)) {
        return Ok(0);
    }
    for first in patch.places.clone().step_by(width::<S>()) {
        let (x, y) = load_points(simd, &shared.bodies.positions, first);
        let dx = x - here.x;
        let dy = y - here.y;
        let mut lanes = (dx * dx + dy * dy).simd_le(range * range).to_bitmask();
        while lanes != 0 {
            let place = first + lanes.trailing_zeros() as usize;
            if place < patch.places.end {
                found(place)?;
            }
            lanes &= lanes - 1; // Clears the lowest bit that is set.
        }
    }
    Ok(patch.places.len() as u64)
}

/// Puts the body at `other` on the list of the one at `looker`, if it belongs there.
fn offer(
    lists: &mut PatchLists,
    looker: usize,
    other: usize,
    shared: Shared,
) -> Result<(), TooLong> {
    let Shared { scene, bodies, limits, .. } = shared;
    let slot = bodies.slot(looker);
    let range = scene.eyes(slot).view_distance + limits.margin;
    if other != looker
        && scene.looks(slot)
        && scene.are_enemies(slot, bodies.slot(other))
        && bodies.position(other).within(range, bodies.position(looker))
    {
        let member = looker - bodies.patches[lists.patch].places.start;
        lists.add(member, other as u32)?;
    }
    Ok(())
}
