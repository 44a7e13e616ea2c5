//! Makes a patch's lists again. The members look into the grids around them in batches, as in
//! `patches`. But they look in every direction, and keep all the enemies that they find.

use super::Shared;
use super::lists::{PatchLists, TooLong};
use crate::content::Point;
use crate::sim::Slot;
use crate::sim::tuned::vectors::WIDEST;
use crate::techniques::search::tuned::bounds::Bounds;
use crate::techniques::search::tuned::patches::aim::Aims;
use crate::techniques::search::tuned::patches::batch::Outlook;
use crate::techniques::search::tuned::patches::cut::may_be_enemies;
use crate::techniques::search::tuned::patches::grid::LANES;
use crate::techniques::search::tuned::patches::grid::{Entries, PatchGrid};
use crate::techniques::search::tuned::patches::spans::{Effort, Spans};
use crate::techniques::search::tuned::{BATCH_SIZE, Each};
use fearless_simd::{Simd, SimdBase, SimdMask, f32x8, u32x8};
use std::ops::Range;

/// The batch of members whose lists are being made.
struct Renewal {
    first_member: usize,
    count: usize,
    positions: Each<Point>,
    /// How far each one's list reaches.
    ranges: Each<f32>,
    aims: Aims,
    spans: Spans,
}

#[inline(always)]
pub fn renew<S: Simd>(simd: S, lists: &mut PatchLists, shared: Shared, outlook: Outlook) -> Effort {
    let mut renewal = Renewal {
        first_member: 0,
        count: 0,
        positions: [Point::default(); _],
        ranges: [0.0; _],
        aims: Aims::new(),
        spans: Spans::new(),
    };
    if renewal.fill_all(simd, lists, shared, outlook).is_err() {
        lists.give_up();
    }
    let Effort { checks, rows, .. } = renewal.spans.effort;
    Effort { rows, upkeep: checks, ..Effort::default() }
}

impl Renewal {
    #[inline(always)]
    fn fill_all<S: Simd>(
        &mut self,
        simd: S,
        lists: &mut PatchLists,
        shared: Shared,
        outlook: Outlook,
    ) -> Result<(), TooLong> {
        lists.begin_renewal()?;
        for members in outlook.members.chunks(BATCH_SIZE) {
            let bounds = self.aim(members, shared);
            for target in outlook.grids.touching(bounds) {
                if may_be_enemies(outlook.own.leader, target.leader, shared.scene) {
                    self.add_from(simd, target, lists, outlook)?;
                }
            }
            self.first_member += members.len();
        }
        // The grids hold slots. They also hold the mob itself and, in a mixed patch, its friends.
        lists.change_pairs(|member, other| {
            let slot = Slot::new(outlook.members[member] as usize);
            let other = Slot::new(other as usize);
            (
                outlook.cut.places[other.index()],
                (other != slot) & shared.scene.are_enemies(slot, other),
            )
        });
        Ok(())
    }

    /// Returns the box around all that the members' lists can reach.
    #[inline(always)]
    fn aim(&mut self, members: &[u32], shared: Shared) -> Bounds {
        let Shared { scene, limits, .. } = shared;
        self.count = members.len();
        for (index, &slot) in members.iter().enumerate() {
            let slot = Slot::new(slot as usize);
            let position = scene.position(slot);
            let range = limits.range(scene.eyes(slot));
            self.positions[index] = position;
            self.ranges[index] = range;
            let around = Bounds::square(position, range);
            self.aims.set(index, if scene.looks(slot) { around } else { Bounds::EMPTY });
        }
        // The last vector has lanes past the last member.
        for index in self.count..self.count.next_multiple_of(WIDEST) {
            self.aims.set(index, Bounds::EMPTY);
        }
        Bounds::around(self.positions[..self.count].iter().copied()).grown(limits.longest_range)
    }

    #[inline(always)]
    fn add_from<S: Simd>(
        &mut self,
        simd: S,
        target: &PatchGrid,
        lists: &mut PatchLists,
        outlook: Outlook,
    ) -> Result<(), TooLong> {
        // Those who were left out of a pile could be the nearest in a later tick.
        if target.is_thinned {
            return Err(TooLong);
        }
        let entries = outlook.grids.entries(target);
        self.spans.begin(simd, &self.aims, self.count, target);
        while self.spans.has_rows() {
            self.spans.next_row(simd, target, entries);
            for (looker, span) in self.spans.iter() {
                for first in span.clone().step_by(LANES) {
                    let (slots, count) = self.keep_near(simd, looker, entries, first..span.end);
                    lists.add_some(self.first_member + looker, slots, count)?;
                }
            }
        }
        Ok(())
    }

    /// Of the first eight entries of `span`, moves those in the looker's range to the front.
    /// Returns their slots, and how many they are.
    #[inline(always)]
    fn keep_near<S: Simd>(
        &self,
        simd: S,
        looker: usize,
        entries: Entries,
        span: Range<usize>,
    ) -> ([u32; LANES], usize) {
        let here = self.positions[looker];
        let range = self.ranges[looker];
        let eight = span.start..span.start + LANES;
        let dx = f32x8::from_slice(simd, &entries.x[eight.clone()]) - here.x;
        let dy = f32x8::from_slice(simd, &entries.y[eight.clone()]) - here.y;
        let slots = u32x8::from_slice(simd, &entries.slots[eight]);

        let lanes = u32x8::from_fn(simd, |lane| lane as u32);
        let is_in_span = lanes.simd_lt((span.end - span.start) as u32);
        let is_near = is_in_span & (dx * dx + dy * dy).simd_le(range * range);
        (slots.compress(is_near).into(), is_near.to_bitmask().count_ones() as usize)
    }
}
