//! A copy of where everyone stands, in the order of the patches. So neighbours on the map are also
//! near each other in memory. An index into this copy, or into [`Cut::members`], is called a *place*.

use super::limits::Limits;
use crate::content::Point;
use crate::sim::tuned::vectors::WIDEST;
use crate::sim::{Mobs, reserve_total};
use crate::techniques::search::tuned::BATCH_SIZE;
use crate::techniques::search::tuned::bounds::Bounds;
use crate::techniques::search::tuned::patches::Patches;
use crate::techniques::search::tuned::patches::boxes::PatchBoxes;
use crate::techniques::search::tuned::patches::cut::Cut;
use crate::threads::take_front;
use arrayvec::ArrayVec;
use fearless_simd::dispatch;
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
    pub positions: Vec<[f32; 2]>,
    /// The facing and the species in one number, so that a pair needs only one load for both.
    pub eyes: Vec<u32>,
    /// How far each one is ahead of the speed limit.
    leads: Vec<f32>,
    /// The box around each batch of a patch's members.
    batch_boxes: Vec<Bounds>,
    pub patches: Vec<PatchBodies>,
    patch_boxes: PatchBoxes,
}

pub struct PatchBodies {
    /// Its part of [`Bodies::batch_boxes`].
    batches: Range<usize>,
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
        self.eyes.resize(places, 0);
        for (eyes, &slot) in self.eyes.iter_mut().zip(&cut.members) {
            *eyes = u32::from(mobs.species[slot as usize].0) << FACING_BITS;
        }

        let most_patches = cut.most_patches(entities);
        self.batch_boxes.resize(entities / BATCH_SIZE + most_patches, Bounds::EMPTY);
        self.patch_boxes.reserve(most_patches);
        self.patches.clear();
        reserve_total(&mut self.patches, most_patches);
        let mut batches = 0..0;
        for patch in &cut.patches {
            batches = batches.end..batches.end + patch.members.len().div_ceil(BATCH_SIZE);
            self.patches.push(PatchBodies {
                batches: batches.clone(),
                bounds: Bounds::EMPTY,
                jumpers: ArrayVec::new(),
                has_more_jumpers: false,
            });
        }
    }

    #[inline(always)]
    pub fn position(&self, place: usize) -> Point {
        let [x, y] = self.positions[place];
        Point::new(x, y)
    }

    pub fn batch_boxes(&self, patch: usize) -> &[Bounds] {
        &self.batch_boxes[self.patches[patch].batches.clone()]
    }

    /// The patches that can hold someone for this patch's lists, itself included.
    pub fn patches_near(&self, patch: usize, limits: Limits) -> impl Iterator<Item = usize> {
        self.patch_boxes.touching(self.patches[patch].bounds.grown(limits.longest_range))
    }

    pub fn update(&mut self, search: &Patches, mobs: &Mobs, limits: Limits) {
        let Patches { cut, vectors, threads, .. } = search;
        let Self { positions, eyes, leads, batch_boxes, patches, patch_boxes } = self;
        let mut rest = Run { first: 0, slots: &cut.members, positions, eyes, leads };
        let mut batch_boxes = &mut batch_boxes[..];
        let jobs = patches.iter_mut().zip(&cut.patches).map(|(bodies, patch)| {
            let boxes = take_front(&mut batch_boxes, bodies.batches.len());
            (rest.take_front(patch.members.len()), boxes, bodies)
        });
        threads.for_each(jobs, |(run, boxes, bodies)| {
            dispatch!(*vectors, _simd => run.update(bodies, boxes, mobs, limits));
        });
        patch_boxes.fill(patches.iter().map(|patch| patch.bounds));
    }
}

/// The part of the bodies' arrays that belongs to a run of places.
pub struct Run<'a> {
    /// The place with which the arrays begin.
    pub first: usize,
    pub slots: &'a [u32],
    pub positions: &'a mut [[f32; 2]],
    pub eyes: &'a mut [u32],
    pub leads: &'a mut [f32],
}
