//! A copy of where everyone stands, in the order of the patches. So neighbours on the map are also
//! near each other in memory. An index into this copy is called a *place*.

use super::limits::Limits;
use super::update::Run;
use crate::content::{FactionId, Point};
use crate::sim::{Mobs, Slot, reserve_total};
use crate::techniques::search::bounds::Bounds;
use crate::techniques::search::patches::boxes::PatchBoxes;
use crate::techniques::search::patches::cut::Cut;
use crate::techniques::search::patches::vectors::WIDEST;
use crate::threads::Threads;
use arrayvec::ArrayVec;
use fearless_simd::{Level, dispatch};
use std::ops::Range;

/// Where the dead and the hidden stand. Every comparison with NaN is false, so they neither see nor
/// are seen. That is right for the hidden too, because only the player hides.
pub const NOWHERE: [f32; 2] = [f32::NAN; 2];
/// With more jumpers in a patch than this, it is quicker to do without lists.
const MOST_JUMPERS: usize = 32;
/// An entry of [`Bodies::eyes`] has the facing in its lowest bits, and the species above them.
pub const FACING_BITS: u32 = 8;
pub const FACING_MASK: u32 = (1 << FACING_BITS) - 1;

#[derive(Default)]
pub struct Bodies {
    pub slots: Vec<u32>,
    pub positions: Vec<[f32; 2]>,
    /// The facing and the species in one number, so that a pair needs only one load for both.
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

impl Bodies {
    pub fn start_over(&mut self, cut: &Cut, mobs: &Mobs) {
        let entities = mobs.len();
        // A vector that begins at the last member reads past it.
        let places = entities + WIDEST;
        self.positions.resize(places, NOWHERE);
        self.leads.resize(places, 0.0);
        self.slots.resize(places, 0);
        self.eyes.resize(places, 0);
        for (place, &slot) in cut.members.iter().enumerate() {
            self.slots[place] = slot;
            self.eyes[place] = u32::from(mobs.species[slot as usize].0) << FACING_BITS;
        }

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

    /// The patches that can hold someone for this patch's lists, itself included.
    pub fn patches_near(&self, patch: usize, limits: Limits) -> impl Iterator<Item = usize> {
        self.boxes.touching(self.patches[patch].bounds.grown(limits.longest_range))
    }

    pub fn update(&mut self, mobs: &Mobs, limits: Limits, vectors: Level, threads: &Threads) {
        let Self { slots, positions, eyes, leads, patches, boxes } = self;
        let mut rest = Run { first: 0, slots, positions, eyes, leads };
        let jobs = patches.iter_mut().map(|patch| (rest.take_front(patch.places.len()), patch));
        threads.for_each(jobs, |(run, patch)| {
            dispatch!(vectors, _simd => run.update(patch, mobs, limits));
        });
        boxes.fill(patches.iter().map(|patch| patch.bounds));
    }
}
