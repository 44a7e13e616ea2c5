//! A copy of where everyone stands, in the order of the patches. So neighbours on the map are also
//! near each other in memory. An index into this copy is called a *place*.
//!
//! The copy of the tick before tells how far each one has moved, and so who has jumped.

use super::limits::Limits;
use crate::content::{Facing, FactionId, Point};
use crate::sim::{Mobs, Slot, Status, prefetch_all, reserve_total};
use crate::techniques::search::patches::bounds::{Bounds, PatchBoxes};
use crate::techniques::search::patches::cut::Cut;
use crate::techniques::search::patches::vectors::{BATCH_SIZE, Each, WIDEST};
use crate::threads::{Threads, take_front};
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// Where the dead and the hidden stand. Every comparison with NaN is false, so they neither see nor
/// are seen. That is right for the hidden too, because only the player hides.
pub const NOWHERE: [f32; 2] = [f32::NAN; 2];
/// With more jumpers in a patch than this, it is quicker to do without lists.
const MOST_JUMPERS: usize = 32;

/// After the last member, the arrays have a vector's worth of places that hold nobody.
#[derive(Default)]
pub struct Bodies {
    pub slots: Vec<u32>,
    pub positions: Vec<[f32; 2]>,
    pub eyes: Vec<u32>,
    /// How far each one is ahead of the speed limit.
    leads: Vec<f32>,
    pub patches: Vec<PatchBodies>,
    pub boxes: PatchBoxes,
}

pub struct PatchBodies {
    pub places: Range<usize>,
    pub leader: Option<FactionId>,
    pub bounds: Bounds,
    /// The places of this tick's jumpers.
    pub jumpers: ArrayVec<u32, MOST_JUMPERS>,
    pub has_more_jumpers: bool,
}

/// A run of places, to be written.
struct Run<'a> {
    first: usize,
    slots: &'a [u32],
    positions: &'a mut [[f32; 2]],
    eyes: &'a mut [u32],
    leads: &'a mut [f32],
}

impl Bodies {
    pub fn start_over(&mut self, cut: &Cut, mobs: &Mobs) {
        let entities = mobs.len();
        let places = entities + WIDEST;
        self.slots.clear();
        self.slots.reserve(places);
        self.slots.extend(&cut.members);
        self.slots.resize(places, u32::MAX);
        self.positions.resize(places, NOWHERE);
        self.positions[cut.members.len()..].fill(NOWHERE);
        self.eyes.resize(places, 0);
        for (eyes, &slot) in self.eyes.iter_mut().zip(&cut.members) {
            *eyes = u32::from(mobs.species[slot as usize].0) << 8;
        }
        self.leads.resize(places, 0.0);

        let most_patches = Cut::usual_most_patches(entities);
        self.boxes.reserve(most_patches);
        self.patches.clear();
        reserve_total(&mut self.patches, most_patches);
        self.patches.extend(cut.patches.iter().map(|patch| PatchBodies {
            places: patch.members.clone(),
            leader: patch.leader,
            bounds: Bounds::EMPTY,
            jumpers: ArrayVec::new(),
            has_more_jumpers: false,
        }));
    }

    pub fn slot(&self, place: usize) -> Slot {
        Slot::new(self.slots[place] as usize)
    }

    #[inline(always)]
    pub fn position(&self, place: usize) -> Point {
        let [x, y] = self.positions[place];
        Point::new(x, y)
    }

    /// The patches that can hold someone for this patch's lists. It is one of them.
    pub fn patches_near(&self, patch: usize, limits: Limits) -> impl Iterator<Item = usize> {
        self.boxes.touching(self.patches[patch].bounds.grown(limits.longest_range))
    }

    /// Pairs read the bodies in no order, so the processor cannot foresee which it needs. A patch's
    /// enemies are mostly in the patches beside it, and the ones before it were read just now.
    pub fn prefetch_from(&self, patch: usize) {
        const PATCHES: usize = 3;
        let last = (patch + PATCHES).min(self.patches.len()) - 1;
        let places = self.patches[patch].places.start..self.patches[last].places.end;
        prefetch_all(&self.positions[places.clone()]);
        prefetch_all(&self.slots[places]);
        prefetch_all(&self.eyes[self.patches[patch].places.clone()]);
    }

    pub fn update(&mut self, mobs: &Mobs, limits: Limits, vectors: Level, threads: &Threads) {
        let Self { slots, positions, eyes, leads, patches, boxes } = self;
        let mut rest = Run { first: 0, slots, positions, eyes, leads };
        let jobs = patches.iter_mut().map(|patch| (rest.take_front(patch.places.len()), patch));
        threads.for_each(jobs, |(run, patch)| {
            dispatch!(vectors, _simd => patch.update(run, mobs, limits));
        });
        boxes.fill(patches.iter().map(|patch| patch.bounds));
    }
}

impl PatchBodies {
    #[inline(always)]
    fn update(&mut self, mut rest: Run, mobs: &Mobs, limits: Limits) {
        self.bounds = Bounds::EMPTY;
        self.jumpers.clear();
        self.has_more_jumpers = false;

        let mut positions: Each<Point> = [Point::default(); _];
        let mut statuses: Each<Status> = [Status::Dead; _];
        let mut facings: Each<Facing> = [Facing::South; _];
        let mut has_jumped: Each<bool> = [false; _];
        while !rest.slots.is_empty() {
            let count = rest.slots.len().min(BATCH_SIZE);
            let mut batch = rest.take_front(count);
            for &slot in rest.slots.iter().take(BATCH_SIZE).step_by(2) {
                prefetch_index::prefetch_index(&mobs.position, slot as usize);
            }
            batch.fetch(mobs, &mut positions, &mut statuses, &mut facings);
            for (eyes, &facing) in batch.eyes.iter_mut().zip(&facings) {
                *eyes = *eyes & !0xff | facing as u32;
            }
            self.bounds = self.bounds.joined(Bounds::around(positions[..count].iter().copied()));
            if batch.move_to(&positions, &statuses, limits, &mut has_jumped) {
                self.note_jumpers(batch.first, &has_jumped[..count]);
            }
        }
    }

    fn note_jumpers(&mut self, first: usize, has_jumped: &[bool]) {
        for (index, &has_jumped) in has_jumped.iter().enumerate() {
            if has_jumped && self.jumpers.try_push((first + index) as u32).is_err() {
                self.has_more_jumpers = true;
            }
        }
    }
}

impl Run<'_> {
    fn take_front(&mut self, length: usize) -> Self {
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

    /// Only copies. The calculations have a loop of their own, which can use vectors.
    #[inline(always)]
    fn fetch(
        &mut self,
        mobs: &Mobs,
        positions: &mut Each<Point>,
        statuses: &mut Each<Status>,
        facings: &mut Each<Facing>,
    ) {
        // When it knows that the arrays are equally long, the compiler tests an index once.
        let all_positions = &mobs.position[..];
        let all_statuses = &mobs.status[..all_positions.len()];
        let all_facings = &mobs.facing[..all_positions.len()];
        let copies = positions.iter_mut().zip(statuses).zip(facings);
        for (&slot, ((position, status), facing)) in self.slots.iter().zip(copies) {
            *position = all_positions[slot as usize];
            *status = all_statuses[slot as usize];
            *facing = all_facings[slot as usize];
        }
    }

    /// Returns whether anyone has jumped.
    #[inline(always)]
    fn move_to(
        &mut self,
        positions: &Each<Point>,
        statuses: &Each<Status>,
        limits: Limits,
        has_jumped: &mut Each<bool>,
    ) -> bool {
        let count = self.positions.len().min(self.leads.len()).min(BATCH_SIZE);
        let mut has_anyone_jumped = false;
        for index in 0..count {
            let [old_x, old_y] = self.positions[index];
            let position = positions[index];
            let step = position.distance_squared(Point::new(old_x, old_y)).sqrt();
            let lead = self.leads[index] + step - limits.speed;
            // This is also false for one that was nowhere.
            let keeps_limit = lead <= limits.most_lead;
            let is_exposed = statuses[index] == Status::Exposed;

            self.leads[index] = if keeps_limit & (lead > 0.0) { lead } else { 0.0 };
            self.positions[index] = if is_exposed { [position.x, position.y] } else { NOWHERE };
            has_jumped[index] = is_exposed & !keeps_limit;
            has_anyone_jumped |= has_jumped[index];
        }
        has_anyone_jumped
    }
}
