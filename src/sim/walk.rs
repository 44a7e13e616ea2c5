//! The stage that moves every walker along its step.

use super::blocks::{BLOCK, Marks, SharedList, Slots, list_marked};
use super::mobs::Motion;
use super::{Mobs, Nearby, World};
use crate::content::Point;
use crate::threads::Threads;
use fearless_simd::{Level, dispatch};

impl World {
    pub fn walk(&mut self, threads: &Threads) {
        let is_spaced = self.level.spacing > 0.0;
        if is_spaced {
            self.mobs.previous_position.copy_from_slice(&self.mobs.position);
            self.keep_mobs_apart();
        }
        self.advance_walkers(threads, is_spaced);
        self.check_portals();
    }

    fn advance_walkers(&mut self, threads: &Threads, is_spaced: bool) {
        let left_bucket = SharedList::new(&mut self.changes.left_bucket);
        let arrived = SharedList::new(&mut self.arrived);
        let Mobs { motion, ticks_left, position, previous_position, mind, .. } = &mut self.mobs;
        let positions = position.chunks_mut(BLOCK).zip(previous_position.chunks_mut(BLOCK));
        let motions = motion.chunks(BLOCK).zip(ticks_left.chunks_mut(BLOCK));
        let vectors = Level::new();

        let jobs = positions.zip(motions).enumerate();
        threads.for_each(jobs, |(index, ((positions, previous), (motions, ticks_left)))| {
            let mut has_arrived: Marks = [0; _];
            let mut has_left_bucket: Marks = [0; _];
            dispatch!(vectors, _simd => advance(motions, ticks_left, positions, previous, is_spaced, &mut has_arrived, &mut has_left_bucket));
            let mut slots = Slots::new();
            list_marked(&has_left_bucket, index * BLOCK, &mut slots);
            left_bucket.extend(&slots);
            slots.clear();
            list_marked(&has_arrived, index * BLOCK, &mut slots);
            slots.retain(|&mut slot| mind[slot].goal.is_some());
            arrived.extend(&slots);
        });
    }
}

/// Plays one tick of each step in a block.
///
/// It calculates a new position even for those who stand, and then chooses. Without an `if` around
/// the work, the compiler can use vectors.
#[inline(always)]
fn advance(
    motions: &[Motion],
    all_ticks_left: &mut [f32],
    positions: &mut [Point],
    previous: &mut [Point],
    is_spaced: bool,
    has_arrived: &mut Marks,
    has_left_bucket: &mut Marks,
) {
    let count =
        motions.len().min(all_ticks_left.len()).min(positions.len()).min(previous.len()).min(BLOCK);
    for index in 0..count {
        let Motion { to, velocity } = motions[index];
        let is_walking = all_ticks_left[index] > 0.0;
        let ticks_left = all_ticks_left[index] - f32::from(u8::from(is_walking));
        let goes_on = ticks_left > 0.0;

        let before = positions[index];
        let walked = to - velocity * if goes_on { ticks_left } else { 0.0 };
        let x = if is_walking { walked.x } else { before.x };
        let y = if is_walking { walked.y } else { before.y };
        let after = Point::new(x, y);

        let start_x = if is_spaced { previous[index].x } else { before.x };
        let start_y = if is_spaced { previous[index].y } else { before.y };
        let start = Point::new(start_x, start_y);
        previous[index] = start;
        all_ticks_left[index] = ticks_left;
        positions[index] = after;
        has_arrived[index] = u8::from(is_walking & !goes_on);
        has_left_bucket[index] = u8::from(Nearby::are_in_different_buckets(start, after));
    }
}
