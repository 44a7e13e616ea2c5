//! The stage that moves every walker along its step, a vector of them at a time.

use super::MOBS_PER_THREAD;
use super::blocks::{BLOCK, SharedList, Slots, list_bits};
use super::prefetch::{AHEAD, prefetch};
use super::vectors::{load, load_motions, load_points, store, store_points, width};
use crate::content::Point;
use crate::sim::state::mobs::Motion;
use crate::sim::state::nearby::BUCKET_SIDE;
use crate::sim::walking::steps::advance;
use crate::sim::{Mobs, Nearby, Slot, World};
use crate::threads::Threads;
use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::{Level, Select, Simd, SimdBase, SimdFloat, SimdMask, dispatch};

/// The arrays of one block of mobs.
struct Block<'a> {
    /// The slot with which the arrays begin.
    first: usize,
    motions: &'a [Motion],
    ticks_left: &'a mut [f32],
    positions: &'a mut [Point],
    previous_positions: &'a mut [Point],
}

/// What has happened to the mobs of one block.
struct Outcome {
    ended_step: Slots,
    left_bucket: Slots,
}

impl World {
    /// `threads` are all that the mode allows.
    pub fn walk(&mut self, threads: Threads) {
        // Without pushes, the old positions are saved on the way. That is one pass less over memory.
        let has_pushes = self.level.spacing > 0.0;
        if has_pushes {
            self.keep_mobs_apart(threads);
        }
        let threads = &threads.for_mobs(self.mobs.len(), MOBS_PER_THREAD);
        self.advance_walkers(!has_pushes, threads);
        self.check_portals();
    }

    fn advance_walkers(&mut self, saves_positions: bool, threads: &Threads) {
        let left_bucket = SharedList::new(&mut self.changes.left_bucket);
        let needs_step = SharedList::new(&mut self.needs_step);
        let Mobs { motion, ticks_left, position, previous_position, mind, .. } = &mut self.mobs;
        let steps = motion.chunks(BLOCK).zip(ticks_left.chunks_mut(BLOCK));
        let places = position.chunks_mut(BLOCK).zip(previous_position.chunks_mut(BLOCK));
        let jobs = (0..).step_by(BLOCK).zip(steps.zip(places));

        threads.for_each(jobs, |(first, ((motions, ticks_left), (positions, previous)))| {
            let block =
                Block { first, motions, ticks_left, positions, previous_positions: previous };
            let mut outcome = Outcome { ended_step: Slots::new(), left_bucket: Slots::new() };
            dispatch!(Level::new(), simd => block.advance(simd, saves_positions, &mut outcome));

            left_bucket.insert(&outcome.left_bucket);
            outcome.ended_step.retain(|&mut slot| mind[slot].goal.is_some());
            needs_step.insert(&outcome.ended_step);
        });
    }
}

impl Block<'_> {
    #[inline(always)]
    fn advance<S: Simd>(mut self, simd: S, saves_positions: bool, outcome: &mut Outcome) {
        let in_vectors = self.motions.len() / width::<S>() * width::<S>();
        for index in (0..in_vectors).step_by(width::<S>()) {
            self.advance_vector(simd, index, saves_positions, outcome);
        }
        for index in in_vectors..self.motions.len() {
            self.advance_one(index, saves_positions, outcome);
        }
    }

    fn advance_one(&mut self, index: usize, saves_positions: bool, outcome: &mut Outcome) {
        let slot = Slot::new(self.first + index);
        if saves_positions {
            self.previous_positions[index] = self.positions[index];
        }
        if advance(&mut self.positions[index], &mut self.ticks_left[index], self.motions[index]) {
            outcome.ended_step.push(slot);
        }
        if Nearby::leaves_bucket(self.previous_positions[index], self.positions[index]) {
            outcome.left_bucket.push(slot);
        }
    }

    /// It restates [`Self::advance_one`], and a test holds it against that. A vector has no `if`, so
    /// this calculates a new position even for those who stand, and then chooses.
    #[inline(always)]
    fn advance_vector<S: Simd>(
        &mut self,
        simd: S,
        index: usize,
        saves_positions: bool,
        outcome: &mut Outcome,
    ) {
        let ticks_before: S::f32s = load(simd, self.ticks_left, index);
        let is_walking = ticks_before.simd_gt(0.0);
        let ticks_left = is_walking.select(ticks_before - 1.0, ticks_before);
        let goes_on = ticks_left.simd_gt(0.0);
        store(ticks_left, self.ticks_left, index);

        let (old_x, old_y) = load_points(simd, cast_slice(self.positions), index);
        let [to_x, to_y, velocity_x, velocity_y] = load_motions(simd, self.motions, index);
        let time = goes_on.select(ticks_left, S::f32s::splat(simd, 0.0));
        let x = is_walking.select(to_x - velocity_x * time, old_x);
        let y = is_walking.select(to_y - velocity_y * time, old_y);
        store_points::<S>(x, y, cast_slice_mut(self.positions), index);

        let (previous_x, previous_y) = if saves_positions {
            store_points::<S>(old_x, old_y, cast_slice_mut(self.previous_positions), index);
            (old_x, old_y)
        } else {
            load_points(simd, cast_slice(self.previous_positions), index)
        };

        let ends_step = is_walking & !goes_on;
        let stays = is_same_bucket::<S>(previous_x, x) & is_same_bucket::<S>(previous_y, y);
        list_bits(ends_step.to_bitmask(), self.first + index, &mut outcome.ended_step);
        list_bits((!stays).to_bitmask(), self.first + index, &mut outcome.left_bucket);
    }
}

#[inline(always)]
fn is_same_bucket<S: Simd>(from: S::f32s, to: S::f32s) -> S::mask32s {
    let buckets_a_cell = 1.0 / BUCKET_SIDE as f32;
    (from * buckets_a_cell).floor().simd_eq((to * buckets_a_cell).floor())
}

impl Nearby {
    pub(crate) fn move_each(&mut self, slots: &[Slot], positions: &[Point]) {
        for (index, &slot) in slots.iter().enumerate() {
            if let Some(&later) = slots.get(index + AHEAD) {
                prefetch(&self.links, later);
                prefetch(&self.bucket, later);
                prefetch(positions, later);
            }
            self.move_to(slot, positions[slot.index()]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::scene::{every_kind_of_vector, for_any};
    use proptest::{collection::vec, prop_oneof, sample::select};

    #[test]
    fn a_vector_of_walkers_moves_as_the_plain_rule_moves_each() {
        let ticks = prop_oneof![select(vec![-0.5, 0.0, f32::EPSILON, 1.0, 2.0]), 0.0..9.0_f32];
        let walker = ([10.0..30.0_f32, 10.0..30.0], [-1.0..1.0_f32, -1.0..1.0], ticks);
        for_any(100, vec(walker, 0..70), |walkers| {
            let mut motions = Vec::new();
            for &([x, y], [dx, dy], _) in &walkers {
                motions.push(Motion { to: Point::new(x, y), velocity: Point::new(dx, dy) });
            }
            let play = |vectors: Option<Level>| {
                let mut ticks_left: Vec<f32> = walkers.iter().map(|walker| walker.2).collect();
                let mut positions: Vec<Point> =
                    motions.iter().map(|motion| motion.to - motion.velocity * 3.0).collect();
                let mut previous = vec![Point::default(); walkers.len()];
                let mut outcome = Outcome { ended_step: Slots::new(), left_bucket: Slots::new() };
                let mut block = Block {
                    first: 5,
                    motions: &motions,
                    ticks_left: &mut ticks_left,
                    positions: &mut positions,
                    previous_positions: &mut previous,
                };
                match vectors {
                    Some(level) => {
                        dispatch!(level, simd => block.advance(simd, true, &mut outcome))
                    }
                    None => {
                        (0..walkers.len()).for_each(|i| block.advance_one(i, true, &mut outcome))
                    }
                }
                (ticks_left, positions, previous, outcome.ended_step, outcome.left_bucket)
            };
            for vectors in every_kind_of_vector() {
                assert_eq!(play(Some(vectors)), play(None), "{vectors:?}");
            }
        });
    }
}
