//! The stage that moves every walker along its step.

use super::blocks::{BLOCK, Marks, SharedList, Slots, list_marked};
use super::mobs::Motion;
use super::{Mobs, Nearby, World};
use crate::content::Point;
use crate::threads::Threads;
use fearless_simd::{Level, dispatch};

/// The arrays of one block of mobs.
struct Block<'a> {
    motions: &'a [Motion],
    ticks_left: &'a mut [f32],
    positions: &'a mut [Point],
    previous_positions: &'a mut [Point],
}

/// What has happened to the mobs of one block.
struct Outcome {
    has_ended_step: Marks,
    has_left_bucket: Marks,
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
        let blocks = steps.zip(places).map(|((motions, ticks_left), (positions, previous))| {
            Block { motions, ticks_left, positions, previous_positions: previous }
        });

        threads.for_each(blocks.enumerate(), |(index, block)| {
            let mut leavers = Slots::new();
            let mut finishers = Slots::new();
            dispatch!(Level::new(), simd => {
                let outcome = block.advance(saves_positions);
                list_marked(simd, &outcome.has_left_bucket, index * BLOCK, &mut leavers);
                list_marked(simd, &outcome.has_ended_step, index * BLOCK, &mut finishers);
            });
            left_bucket.insert(&leavers);
            finishers.retain(|&mut slot| mind[slot].goal.is_some());
            needs_step.insert(&finishers);
        });
    }
}

impl Block<'_> {
    /// Plays one tick of each step.
    ///
    /// It calculates a new position even for those who stand, and then chooses. With no `if` around
    /// the work, the compiler can use vectors.
    #[inline(always)]
    fn advance(self, saves_positions: bool) -> Outcome {
        let mut outcome = Outcome { has_ended_step: [0; _], has_left_bucket: [0; _] };
        // When it knows that the arrays are equally long, the compiler tests no index.
        let count = self.motions.len().min(BLOCK);
        let all_ticks_left = &mut self.ticks_left[..count];
        let positions = &mut self.positions[..count];
        let previous_positions = &mut self.previous_positions[..count];

        for index in 0..count {
            let is_walking = all_ticks_left[index] > 0.0;
            let ticks_left = all_ticks_left[index] - if is_walking { 1.0 } else { 0.0 };
            let goes_on = ticks_left > 0.0;
            let Motion { to, velocity } = self.motions[index];
            let walked = to - velocity * if goes_on { ticks_left } else { 0.0 };
            let previous = choose(saves_positions, positions[index], previous_positions[index]);
            let position = choose(is_walking, walked, positions[index]);

            all_ticks_left[index] = ticks_left;
            previous_positions[index] = previous;
            positions[index] = position;
            outcome.has_ended_step[index] = u8::from(is_walking & !goes_on);
            outcome.has_left_bucket[index] = u8::from(Nearby::leaves_bucket(previous, position));
        }
        outcome
    }
}

/// A vector can choose between two numbers, but not between two whole points.
#[inline(always)]
fn choose(takes_first: bool, first: Point, second: Point) -> Point {
    let x = if takes_first { first.x } else { second.x };
    let y = if takes_first { first.y } else { second.y };
    Point::new(x, y)
}
