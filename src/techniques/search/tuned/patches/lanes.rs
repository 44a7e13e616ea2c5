//! Checks eight entries of a grid at once.

use super::grid::{Entries, LANES};
use super::lookers::Lookers;
use super::ranks;
use super::spans::Spans;
use crate::sim::{Scene, Slot};
use crate::techniques::search::tuned::eyes::notice;
use fearless_simd::{Simd, SimdBase, SimdMask, f32x8, mask32x8, u32x8};

/// What one mob found out about eight entries.
struct Eight<S: Simd> {
    slots: u32x8<S>,
    distances: f32x8<S>,
    is_noticed: mask32x8<S>,
}

/// Checks the spans of a patch that holds only enemies.
#[inline(always)]
pub fn check_enemies<S: Simd>(simd: S, lookers: &mut Lookers, spans: &Spans, entries: Entries) {
    for (looker, span) in spans.iter() {
        let mut first = span.start;
        // The test is at the end, because most spans need exactly one pass. Lanes past the end of
        // the span do no harm: they hold other members of this patch, and the same rule applies.
        loop {
            let eight = check_eight(simd, lookers, looker, entries, first);
            let found = ranks::of_eight(eight.distances, eight.slots, eight.is_noticed);
            lookers.ranks.offer_four(looker, found);
            first += LANES;
            if first >= span.end {
                break;
            }
        }
    }
}

/// Where sides are mixed, the stances are looked up one lane at a time.
#[inline(always)]
pub fn check_anyone<S: Simd>(
    simd: S,
    lookers: &mut Lookers,
    spans: &Spans,
    entries: Entries,
    scene: Scene,
) {
    for (looker, span) in spans.iter() {
        let slot = Slot::new(lookers.slots[looker] as usize);
        for first in span.step_by(LANES) {
            let eight = check_eight(simd, lookers, looker, entries, first);
            let is_in_reach = eight.distances.simd_le(lookers.reach[looker]);
            let mut lanes = (eight.is_noticed & is_in_reach).to_bitmask();
            while lanes != 0 {
                let lane = lanes.trailing_zeros() as usize % LANES;
                if scene.are_enemies(slot, Slot::new(eight.slots[lane] as usize)) {
                    lookers.ranks.offer(looker, eight.distances[lane], eight.slots[lane]);
                }
                lanes &= lanes - 1; // Clears the lowest bit that is set.
            }
        }
    }
}

#[inline(always)]
fn check_eight<S: Simd>(
    simd: S,
    lookers: &Lookers,
    looker: usize,
    entries: Entries,
    first: usize,
) -> Eight<S> {
    let [x, y] = lookers.positions[looker];
    let end = first + LANES;
    let dx = f32x8::from_slice(simd, &entries.x[first..end]) - x;
    let dy = f32x8::from_slice(simd, &entries.y[first..end]) - y;
    let slots = u32x8::from_slice(simd, &entries.slots[first..end]);

    let facing = [
        f32x8::splat(simd, lookers.facing_x[looker]),
        f32x8::splat(simd, lookers.facing_y[looker]),
    ];
    let aggro = f32x8::splat(simd, lookers.aggro[looker]);
    let cone = f32x8::splat(simd, lookers.cone[looker]);
    let (distances, is_noticed) = notice([dx, dy], facing, aggro, cone);
    let is_someone_else = slots.simd_ne(lookers.slots[looker]);
    Eight { slots, distances, is_noticed: is_noticed & is_someone_else }
}
