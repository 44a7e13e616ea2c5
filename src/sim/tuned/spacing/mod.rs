//! Finds the pushes of `walking/spacing.rs` for a large crowd. Nothing is kept from tick to tick.
//!
//! 1. `rows` notes the row of squares in which each mob stands.
//! 2. `band` takes the mobs of a few rows, and sorts them into the buckets of a `layout`. A band fits in the
//!    processor's cache, and is one job for a thread.
//! 3. `lanes` holds a vector of its mobs against each pusher in the same stretch of the band.

mod band;
mod lanes;
mod layout;
mod rows;

use super::prefetch::{AHEAD, prefetch};
use crate::content::Point;
use crate::sim::old_rules::OldRule;
use crate::sim::walking::spacing::PushSum;
use crate::sim::{Slot, World, reserve_total};
use crate::threads::Threads;
use band::SortedBand;
use fearless_simd::{Level, dispatch};
use lanes::Contacts;
use rows::Rows;
use std::sync::Mutex;

/// Up to here the plain rule is faster.
const MOST_FOR_PLAIN_RULE: usize = 24;
const MOBS_PER_THREAD: usize = 5000;
/// A band also sorts the row above it and the one below, so a tall one wastes less. But the threads
/// need enough bands to share.
const FEWEST_ROWS: u16 = 12;
const MOST_ROWS: u16 = 32;
const WANTED_BANDS: u16 = 12;

/// Working memory.
#[derive(Default)]
pub struct Spacing {
    rows: Rows,
    /// One for each thread.
    scratch: Vec<(SortedBand, Contacts)>,
    /// Those of the last tick, in any order.
    shifts: Vec<(Slot, Point)>,
}

/// A copy of the world needs none of it.
impl Clone for Spacing {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl World {
    /// Also saves the positions from before the pushes.
    pub fn keep_mobs_apart(&mut self, threads: Threads) {
        let threads = threads.for_mobs(self.mobs.len(), MOBS_PER_THREAD);
        if self.keeps(OldRule::SpacingInTurn) {
            self.mobs.previous_position.copy_from_slice(&self.mobs.position);
            return self.keep_mobs_apart_in_turn();
        }
        let mut spacing = std::mem::take(&mut self.spacing);
        reserve_total(&mut spacing.shifts, self.mobs.len());
        if self.mobs.len() <= MOST_FOR_PLAIN_RULE {
            self.mobs.previous_position.copy_from_slice(&self.mobs.position);
            self.find_shifts_plainly(&mut spacing.shifts);
        } else {
            spacing.find_shifts(self, Level::new(), &threads);
        }
        for (index, &(mob, shift)) in spacing.shifts.iter().enumerate() {
            if let Some(&(later, _)) = spacing.shifts.get(index + 2 * AHEAD) {
                prefetch(&self.mobs.position, later);
                prefetch(&self.mobs.motion, later);
            }
            self.shift(mob, shift);
        }
        self.spacing = spacing;
    }

    fn find_shifts_plainly(&self, shifts: &mut Vec<(Slot, Point)>) {
        shifts.clear();
        for mob in self.mobs.slots() {
            let sum = self.pushes_on(mob);
            if sum != PushSum::default() {
                shifts.push((mob, self.shift_by(mob, sum)));
            }
        }
    }
}

impl Spacing {
    fn find_shifts(&mut self, world: &mut World, vectors: Level, threads: &Threads) {
        let Self { rows, scratch, shifts } = self;
        shifts.clear();
        rows.find(world, vectors, threads);
        let height = (rows.covered().len() as u16 / WANTED_BANDS).clamp(FEWEST_ROWS, MOST_ROWS);
        scratch.resize_with(threads.working(), Default::default);

        let shifts = Mutex::new(shifts);
        let tops = rows.covered().step_by(height.into());
        threads.sum_over(tops, scratch, |top, (band, contacts)| {
            dispatch!(vectors, simd => {
                band.fill(simd, rows, top..top + height, world);
                contacts.find_shifts(simd, band, world);
            });
            if let Ok(mut shifts) = shifts.lock() {
                shifts.append(&mut contacts.shifts);
            }
            0
        });

        // In the next tick, another thread may get the largest band.
        let most_mobs = scratch.iter().map(|(band, _)| band.most_mobs).max().unwrap_or(0);
        for (band, contacts) in scratch {
            band.make_room(most_mobs);
            contacts.make_room(most_mobs);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Status;
    use crate::sim::state::mobs::Motion;
    use crate::tests::scene::{every_kind_of_vector, for_any, text};
    use proptest::{collection::vec, prop_oneof, sample::select};
    use std::num::NonZeroUsize;

    /// It has a player, a wall, and some mobs that cannot be pushed.
    fn world(spacing: f32, width: usize, mobs: usize) -> World {
        let mut map = vec![".".repeat(width); 30];
        map[3].replace_range(3..4, "#");
        World::new(&text(&format!(
            r#"Level(map: {map:?}, player: (0, 0), spacing: {spacing}, species: {{"m": (), "post": (speed: 0)}},
                spawners: [(species: "post", at: (1, 1), count: 5), (species: "m", at: (1, 1), count: {mobs})])"#
        )))
    }

    #[test]
    fn the_tuned_path_finds_the_shifts_of_the_plain_rule() {
        // Piles, the borders of squares and of bands, a crowd, and a few far away.
        let along = |far: f32| {
            prop_oneof![select(vec![0.0, 2.5, 2.75, 3.0, 12.0, 11.9]), 2.0..4.5_f32, 0.0..far]
        };
        let mob = |width| ([along(width), along(30.0)], [-0.1..0.1_f32, -0.1..0.1], 0..8);
        // In the narrow world, most bands are dense.
        let mobs = prop_oneof![vec(mob(700.0), 6..400), vec(mob(8.0), 6..400)];
        let spacing = select(vec![0.01, 0.25, 0.3, 0.5, 0.7, 1.0]);
        let mut pool = Threads::new(NonZeroUsize::new(16));
        pool.is_eager = true;
        for_any(60, (spacing, mobs), |(spacing, mobs)| {
            let mut world = world(spacing, 700, mobs.len() - 6);
            for (slot, &([x, y], [dx, dy], kind)) in world.mobs.slots().zip(&mobs) {
                let (position, velocity) = (Point::new(x, y), Point::new(dx, dy));
                world.mobs.position[slot] = position;
                world.mobs.motion[slot] = Motion { to: position + velocity * 5.0, velocity };
                world.mobs.ticks_left[slot] = if kind < 4 { 5.0 } else { 0.0 };
                world.mobs.status[slot] = if kind == 7 { Status::Dead } else { Status::Exposed };
            }
            let mut expected = Vec::new();
            world.find_shifts_plainly(&mut expected);

            let mut tuned = Spacing::default();
            for vectors in every_kind_of_vector() {
                for threads in [1, 2, 16] {
                    tuned.find_shifts(&mut world, vectors, &pool.at_most(threads).for_mobs(99, 1));
                    tuned.shifts.sort_by_key(|&(mob, _)| mob);
                    assert_eq!(tuned.shifts, expected, "{vectors:?}, {threads} threads");
                }
            }
        });
    }
}
