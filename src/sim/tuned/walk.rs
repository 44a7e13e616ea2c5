//! The stage that moves every walker along its step.

use super::blocks::{BLOCK, SharedList, Slots, list_bits};
use super::vectors::{Points, load, load_motions, store};
use crate::content::Point;
use crate::sim::state::mobs::Motion;
use crate::sim::{Mobs, Nearby, World};
use crate::threads::Threads;
use fearless_simd::{Level, Select, Simd, SimdBase, SimdMask, dispatch};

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
    pub fn walk(&mut self, threads: &Threads) {
        // Without pushes, the old positions are saved on the way. That is one pass less over memory.
        let has_pushes = self.level.spacing > 0.0;
        if has_pushes {
            self.mobs.previous_position.copy_from_slice(&self.mobs.position);
            self.keep_mobs_apart();
        }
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
    /// Plays one tick of each step, for a vector of mobs at a time. A vector has no `if`, so this
    /// calculates a new position even for those who stand, and then chooses.
    #[inline(always)]
    fn advance<S: Simd>(self, simd: S, saves_positions: bool, outcome: &mut Outcome) {
        let zero = S::f32s::splat(simd, 0.0);
        for index in (0..self.motions.len()).step_by(S::f32s::LEN) {
            let ticks_before = load(simd, self.ticks_left, index);
            let is_walking = ticks_before.simd_gt(0.0);
            let ticks_left = is_walking.select(ticks_before - 1.0, ticks_before);
            let goes_on = ticks_left.simd_gt(0.0);
            store::<S>(ticks_left, self.ticks_left, index);

            let before = Points::load(simd, self.positions, index);
            let (to, velocity) = load_motions(simd, self.motions, index);
            let time = goes_on.select(ticks_left, zero);
            let walked = Points { x: to.x - velocity.x * time, y: to.y - velocity.y * time };
            let position = walked.where_true(is_walking, before);
            position.store(self.positions, index);

            let previous = if saves_positions {
                before.store(self.previous_positions, index);
                before
            } else {
                Points::load(simd, self.previous_positions, index)
            };

            let ends_step = is_walking & !goes_on;
            let leaves_bucket = Nearby::leaves_bucket(previous, position);
            list_bits(ends_step.to_bitmask(), self.first + index, &mut outcome.ended_step);
            list_bits(leaves_bucket.to_bitmask(), self.first + index, &mut outcome.left_bucket);
        }
    }
}
