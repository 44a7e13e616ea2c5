//! Checks the pairs of one patch, a batch at a time, in three short loops. The first copies what
//! each pair needs, the second applies the rule to a vector of pairs at once, and the third keeps
//! the nearest enemy of each mob.

use super::Shared;
use super::bodies::{Bodies, FACING_BITS, FACING_MASK, NOWHERE};
use super::lists::{MOST_MEMBERS, PatchLists};
use crate::content::Species;
use crate::sim::Slot;
use crate::sim::tuned::prefetch::prefetch_range;
use crate::sim::tuned::vectors::{WIDEST, count_true, indexes, load, load_points, store, width};
use crate::techniques::search::tuned::eyes::{eyes_of, facing_vectors, notice};
use crate::techniques::search::tuned::patches::cut::MOST_IN_REGION;
use crate::techniques::search::tuned::{BATCH_SIZE, Each};
use fearless_simd::{Simd, SimdBase};
use std::ops::Range;

/// A rank is the bits of a squared distance, followed by those of a slot. So the lowest rank is the
/// nearest enemy and, among equally near ones, the lowest slot. This one loses against them all.
const NOBODY: u64 = u64::MAX;
/// A patch's enemies are mostly in its own region. So while it is checked, it asks for the memory
/// of the next region, a little in each batch.
const PLACES_AHEAD: usize = MOST_IN_REGION;

/// One thread's working memory.
pub struct Checker {
    /// For each pair of the batch, from the looker to the enemy.
    offsets: Each<[f32; 2]>,
    /// Those of the looker.
    eyes: Each<u32>,
    /// The pairs in which the looker sees the enemy, and their squared distances. A whole vector
    /// is written at the end of them.
    seen: [i32; BATCH_SIZE + WIDEST],
    distances: [f32; BATCH_SIZE + WIDEST],
    /// For each member of the patch, the lowest so far.
    ranks: Vec<u64>,
}

impl Default for Checker {
    fn default() -> Self {
        Self {
            offsets: [NOWHERE; _],
            eyes: [0; _],
            seen: [0; _],
            distances: [0.0; _],
            ranks: Vec::with_capacity(MOST_MEMBERS),
        }
    }
}

impl Checker {
    /// Writes whom each member of the patch sees into `answers`.
    #[inline(always)]
    pub fn look<S: Simd>(
        &mut self,
        simd: S,
        lists: &PatchLists,
        shared: Shared,
        answers: &mut [Option<Slot>],
    ) {
        self.ranks.clear();
        self.ranks.resize(answers.len(), NOBODY);
        let (lookers, enemies) = lists.pairs();
        let places = &shared.cut.patches[lists.patch].members;
        let batches = lookers.len().div_ceil(BATCH_SIZE).max(1);
        let places_per_batch = places.len().div_ceil(batches).min(BATCH_SIZE);
        let mut later = places.start + PLACES_AHEAD;
        for (lookers, enemies) in lookers.chunks(BATCH_SIZE).zip(enemies.chunks(BATCH_SIZE)) {
            prefetch_bodies(later..later + places_per_batch, shared);
            later += places_per_batch;
            self.fetch(places.clone(), lookers, enemies, shared.bodies);
            let seen = self.find_seen(simd, lookers.len(), shared.scene.species);
            self.keep_nearest(seen, lookers, enemies, &shared.cut.members);
        }
        for (answer, &rank) in answers.iter_mut().zip(&self.ranks) {
            *answer = Slot::checked(rank as u32);
        }
    }

    #[inline(always)]
    fn fetch(&mut self, places: Range<usize>, lookers: &[u16], enemies: &[u32], bodies: &Bodies) {
        let positions = &bodies.positions[..];
        let own_positions = &positions[places.clone()];
        let own_eyes = &bodies.eyes[places];
        let copies = self.offsets.iter_mut().zip(&mut self.eyes);
        for ((&looker, &enemy), (offset, eyes)) in lookers.iter().zip(enemies).zip(copies) {
            let [x, y] = own_positions[usize::from(looker)];
            let [enemy_x, enemy_y] = positions[enemy as usize];
            *offset = [enemy_x - x, enemy_y - y];
            *eyes = own_eyes[usize::from(looker)];
        }
        // The last vector has lanes past the last pair.
        self.offsets[lookers.len()..lookers.len().next_multiple_of(WIDEST)].fill(NOWHERE);
    }

    /// Returns in how many pairs the looker sees the enemy.
    #[inline(always)]
    fn find_seen<S: Simd>(&mut self, simd: S, pairs: usize, all_species: &[Species]) -> usize {
        let mut count = 0;
        for first in (0..pairs.min(BATCH_SIZE)).step_by(width::<S>()) {
            let eyes: S::u32s = load(simd, &self.eyes, first);
            let (facing_x, facing_y) = facing_vectors(simd, eyes & FACING_MASK);
            let [view, aggro, cone] = eyes_of(simd, eyes >> FACING_BITS, all_species);

            let (dx, dy) = load_points(simd, &self.offsets, first);
            let (distance, is_noticed) =
                notice([dx, dy], [facing_x, facing_y], aggro * aggro, cone);
            let is_seen = distance.simd_le(view * view) & is_noticed;

            store(indexes(simd, first).compress(is_seen), &mut self.seen, count);
            store(distance.compress(is_seen), &mut self.distances, count);
            count += count_true::<S>(is_seen);
        }
        count
    }

    #[inline(always)]
    fn keep_nearest(&mut self, seen: usize, lookers: &[u16], enemies: &[u32], slots: &[u32]) {
        let ranks = &mut self.ranks[..];
        for (&pair, distance) in self.seen[..seen].iter().zip(&self.distances) {
            let slot = slots[enemies[pair as usize] as usize];
            let rank = u64::from(distance.to_bits()) << u32::BITS | u64::from(slot);
            let best = &mut ranks[usize::from(lookers[pair as usize])];
            *best = rank.min(*best);
        }
    }
}

/// The pairs read the bodies in no order, so the processor cannot foresee which come next.
#[inline(always)]
fn prefetch_bodies(places: Range<usize>, shared: Shared) {
    prefetch_range(&shared.bodies.positions, places.clone());
    prefetch_range(&shared.bodies.eyes, places.clone());
    prefetch_range(&shared.cut.members, places);
}
