//! Makes a patch's lists again. The members look into the grids around them in batches, as in
//! `patches`. But they look in every direction, and keep all the enemies that they find.

use super::Shared;
use super::lists::{PatchLists, TooLong};
use crate::content::Point;
use crate::sim::Slot;
use crate::techniques::search::patches::aim::Aims;
use crate::techniques::search::patches::batch::Outlook;
use crate::techniques::search::patches::bounds::Bounds;
use crate::techniques::search::patches::cut::may_be_enemies;
use crate::techniques::search::patches::grids::PatchGrid;
use crate::techniques::search::patches::lanes::LANES;
use crate::techniques::search::patches::spans::{Effort, Spans};
use crate::techniques::search::patches::vectors::{BATCH_SIZE, Each};
use fearless_simd::{Simd, SimdBase, SimdMask, f32x8};

/// Some members of the patch that is being renewed.
struct Batch {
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
    let mut batch = Batch {
        first_member: 0,
        count: 0,
        positions: [Point::default(); _],
        ranges: [0.0; _],
        aims: Aims::new(),
        spans: Spans::new(),
    };
    lists.begin_renewal();
    if batch.fill_all(simd, lists, shared, outlook).is_err() {
        lists.give_up();
    }
    let Effort { checks, rows, .. } = batch.spans.effort;
    Effort { checks: 0, rows, upkeep: checks }
}

impl Batch {
    #[inline(always)]
    fn fill_all<S: Simd>(
        &mut self,
        simd: S,
        lists: &mut PatchLists,
        shared: Shared,
        outlook: Outlook,
    ) -> Result<(), TooLong> {
        for members in outlook.members.chunks(BATCH_SIZE) {
            let bounds = self.aim(members, lists, shared);
            for target in outlook.grids.touching(bounds) {
                if may_be_enemies(outlook.own.leader, target.leader, shared.scene) {
                    self.add_from(simd, target, lists, shared, outlook)?;
                }
            }
            self.first_member += members.len();
        }
        Ok(())
    }

    /// Returns the box around all that the members' lists can reach.
    #[inline(always)]
    fn aim(&mut self, members: &[u32], lists: &mut PatchLists, shared: Shared) -> Bounds {
        let Shared { scene, limits, .. } = shared;
        self.count = members.len();
        self.aims.set(members.iter().enumerate().map(|(index, &slot)| {
            let slot = Slot::new(slot as usize);
            let eyes = scene.eyes(slot);
            let position = scene.position(slot);
            self.positions[index] = position;
            self.ranges[index] = eyes.view_distance + limits.margin;
            // The dead need their eyes too, because they may come back before the next renewal.
            if scene.mobs.player() != Some(slot) {
                lists.set_eyes(self.first_member + index, eyes);
            }
            if scene.looks(slot) {
                Bounds { low: position, high: position }.grown(self.ranges[index])
            } else {
                Bounds::EMPTY
            }
        }))
    }

    #[inline(always)]
    fn add_from<S: Simd>(
        &mut self,
        simd: S,
        target: &PatchGrid,
        lists: &mut PatchLists,
        shared: Shared,
        outlook: Outlook,
    ) -> Result<(), TooLong> {
        let entries = outlook.grids.entries(target);
        let nobody = shared.bodies.nobody();
        self.spans.begin(simd, &self.aims, self.count, target);
        while self.spans.has_rows() {
            self.spans.next_row(simd, target, entries);
            for (looker, span) in self.spans.iter() {
                let member = self.first_member + looker;
                let slot = Slot::new(outlook.members[member] as usize);
                let here = self.positions[looker];
                let range = self.ranges[looker];
                for first in span.step_by(LANES) {
                    let dx = f32x8::from_slice(simd, &entries.x[first..first + LANES]) - here.x;
                    let dy = f32x8::from_slice(simd, &entries.y[first..first + LANES]) - here.y;
                    let mut lanes = (dx * dx + dy * dy).simd_le(range * range).to_bitmask();
                    while lanes != 0 {
                        let lane = lanes.trailing_zeros() as usize;
                        let other = Slot::new(entries.slots[first + lane] as usize);
                        if other != slot && shared.scene.are_enemies(slot, other) {
                            lists.add(member, outlook.places[other.index()], nobody)?;
                        }
                        lanes &= lanes - 1; // Clears the lowest bit that is set.
                    }
                }
            }
        }
        Ok(())
    }
}
