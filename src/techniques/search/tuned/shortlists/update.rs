//! Brings the bodies up to date. The copy from the tick before tells how far each one has moved,
//! and so who has jumped.

use super::bodies::{FACING_MASK, NOWHERE, PatchBodies, Run};
use super::limits::Limits;
use crate::content::{Facing, Point};
use crate::sim::{Mobs, Status};
use crate::techniques::search::tuned::bounds::Bounds;
use crate::techniques::search::tuned::{BATCH_SIZE, Each};
use crate::threads::take_front;

/// What the world says about a batch of mobs.
struct News {
    positions: Each<Point>,
    statuses: Each<Status>,
    facings: Each<Facing>,
}

impl Run<'_> {
    pub fn take_front(&mut self, length: usize) -> Self {
        let (slots, later_slots) = self.slots.split_at(length);
        let first = self.first;
        self.slots = later_slots;
        self.first += length;
        Self {
            first,
            slots,
            positions: take_front(&mut self.positions, length),
            eyes: take_front(&mut self.eyes, length),
            leads: take_front(&mut self.leads, length),
        }
    }

    /// This run holds the members of `patch`.
    #[inline(always)]
    pub fn update(
        mut self,
        patch: &mut PatchBodies,
        batch_boxes: &mut [Bounds],
        mobs: &Mobs,
        limits: Limits,
    ) {
        patch.bounds = Bounds::EMPTY;
        patch.jumpers.clear();
        patch.has_more_jumpers = false;

        let mut news = News {
            positions: [Point::default(); _],
            statuses: [Status::Dead; _],
            facings: [Facing::default(); _],
        };
        let mut has_jumped: Each<bool> = [false; _];
        for bounds in batch_boxes {
            let count = self.slots.len().min(BATCH_SIZE);
            let mut batch = self.take_front(count);
            news.fetch(batch.slots, mobs);
            *bounds = Bounds::around(news.positions[..count].iter().copied());
            patch.bounds = patch.bounds.joined(*bounds);
            if batch.apply(&news, limits, &mut has_jumped) {
                note_jumpers(patch, batch.first, &has_jumped[..count]);
            }
        }
    }

    /// Returns whether anyone has jumped.
    #[inline(always)]
    fn apply(&mut self, news: &News, limits: Limits, has_jumped: &mut Each<bool>) -> bool {
        // When it knows that the arrays are equally long, the compiler tests no index.
        let count = self.slots.len().min(BATCH_SIZE);
        let positions = &mut self.positions[..count];
        let eyes = &mut self.eyes[..count];
        let leads = &mut self.leads[..count];

        let mut has_anyone_jumped = false;
        for index in 0..count {
            let [old_x, old_y] = positions[index];
            let position = news.positions[index];
            let step = position.distance_squared(Point::new(old_x, old_y)).sqrt();
            let lead = leads[index] + step - limits.speed;
            // This is also false for one that was nowhere.
            let keeps_limit = lead <= limits.most_lead;
            let is_exposed = news.statuses[index] == Status::Exposed;

            leads[index] = if keeps_limit & (lead > 0.0) { lead } else { 0.0 };
            positions[index] = if is_exposed { [position.x, position.y] } else { NOWHERE };
            eyes[index] = (eyes[index] & !FACING_MASK) | news.facings[index] as u32;
            has_jumped[index] = is_exposed & !keeps_limit;
            has_anyone_jumped |= has_jumped[index];
        }
        has_anyone_jumped
    }
}

impl News {
    /// Only copies. The calculations have a loop of their own, which can use vectors.
    #[inline(always)]
    fn fetch(&mut self, slots: &[u32], mobs: &Mobs) {
        let positions = &mobs.position[..];
        let statuses = &mobs.status[..positions.len()];
        let facings = &mobs.facing[..positions.len()];
        for (index, &slot) in slots.iter().enumerate().take(BATCH_SIZE) {
            self.positions[index] = positions[slot as usize];
            self.statuses[index] = statuses[slot as usize];
            self.facings[index] = facings[slot as usize];
        }
    }
}

fn note_jumpers(patch: &mut PatchBodies, first_place: usize, has_jumped: &[bool]) {
    for (index, &has_jumped) in has_jumped.iter().enumerate() {
        if has_jumped && patch.jumpers.try_push((first_place + index) as u32).is_err() {
            patch.has_more_jumpers = true;
        }
    }
}
