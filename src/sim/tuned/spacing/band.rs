//! A few rows of squares, sorted from left to right into buckets.

use super::lanes::{Columns, find_pushes};
use super::rows::{Entry, Rows, add_up, square_number};
use crate::content::Point;
use crate::sim::tuned::vectors::{WIDEST, width};
use crate::sim::walking::spacing::{PUSHERS_PER_SQUARE, squares_per_cell};
use crate::sim::{Slot, World, reserve_total};
use fearless_simd::{Level, Simd, dispatch};
use std::ops::Range;

#[derive(Default)]
pub struct Band {
    /// The column of squares of each mob, before the sort.
    columns: Vec<u16>,
    buckets: Buckets,
    all: Columns,
    /// Where each bucket begins in `all`.
    starts: Vec<u32>,
    /// Those of `all` that push, if some do not.
    pushers: Columns,
    pusher_starts: Vec<u32>,
    /// How many mobs each square of one bucket has had so far.
    square_counts: Vec<u8>,
    near: Vec<u32>,
    shifts: Vec<(Slot, Point)>,
}

/// A bucket is one or more columns of squares, so that a band has about as many buckets as mobs.
#[derive(Clone, Copy, Default)]
struct Buckets {
    scale: f32,
    first_column: u16,
    /// A bucket has 2 to the power of this many columns.
    width_bits: u32,
    count: usize,
}

impl Buckets {
    /// From 1 on. The buckets on both ends stay empty, so that each mob has a bucket on each side.
    #[inline(always)]
    fn of_column(self, column: u16) -> usize {
        (usize::from(column - self.first_column) >> self.width_bits) + 1
    }

    #[inline(always)]
    fn at(self, x: f32) -> usize {
        self.of_column(square_number(x, self.scale))
    }
}

impl Band {
    pub fn make_room(&mut self, mobs: usize) {
        if self.near.len() >= mobs + WIDEST {
            return;
        }
        let room = 2 * mobs + 1024;
        self.near.resize(room, 0);
        self.all.resize(room);
        self.pushers.resize(room);
        reserve_total(&mut self.columns, room);
        reserve_total(&mut self.starts, room);
        reserve_total(&mut self.pusher_starts, room);
        reserve_total(&mut self.square_counts, 1 << 16);
        reserve_total(&mut self.shifts, room);
    }

    /// For the mobs in `own_rows`.
    pub fn find_shifts(
        &mut self,
        rows: &Rows,
        own_rows: Range<usize>,
        world: &World,
        vectors: Level,
    ) -> &[(Slot, Point)] {
        self.shifts.clear();
        if rows.count_around(&own_rows) > 1 {
            dispatch!(vectors, simd => self.fill_shifts(simd, rows, own_rows, world));
        }
        &self.shifts
    }

    #[inline(always)]
    fn fill_shifts<S: Simd>(
        &mut self,
        simd: S,
        rows: &Rows,
        own_rows: Range<usize>,
        world: &World,
    ) {
        let scale = squares_per_cell(world.level.spacing);
        self.choose_buckets(rows.around(&own_rows), scale);
        let is_crowded = self.sort(rows.around(&own_rows));
        if is_crowded {
            self.choose_pushers(&own_rows);
        }
        let (pushers, starts) = if is_crowded {
            (&self.pushers, &self.pusher_starts)
        } else {
            (&self.all, &self.starts)
        };

        let count = self.columns.len();
        let own_heights = own_rows.start as f32 / scale..own_rows.end as f32 / scale;
        for first in (0..count).step_by(width::<S>()) {
            let last = count.min(first + width::<S>()) - 1;
            let [left, right] = [first, last].map(|index| self.buckets.at(self.all.x[index]));
            let stretch = starts[left - 1] as usize..starts[right + 2] as usize;
            find_pushes(
                simd,
                (&self.all, first),
                (pushers, stretch),
                &own_heights,
                world,
                &mut self.near,
                &mut self.shifts,
            );
        }
    }

    #[inline(always)]
    fn choose_buckets<'a>(&mut self, shares: impl Iterator<Item = &'a [Entry]>, scale: f32) {
        self.columns.clear();
        for entries in shares {
            self.columns.extend(entries.iter().map(|entry| square_number(entry.position.x, scale)));
        }
        let first_column = self.columns.iter().fold(u16::MAX, |first, &column| first.min(column));
        let last_column = self.columns.iter().fold(0, |last, &column| column.max(last));
        let span = usize::from(last_column - first_column);
        let width_bits = (span / self.columns.len() + 1).next_power_of_two().ilog2();
        self.buckets = Buckets { scale, first_column, width_bits, count: (span >> width_bits) + 3 };
    }

    /// A counting sort. Returns whether a bucket has more mobs than may push in one square.
    #[inline(always)]
    fn sort<'a>(&mut self, shares: impl Iterator<Item = &'a [Entry]>) -> bool {
        let buckets = self.buckets;
        self.starts.clear();
        self.starts.resize(buckets.count + 2, 0);
        let starts = &mut self.starts[..];
        for &column in &self.columns {
            starts[buckets.of_column(column) + 2] += 1;
        }
        let most = starts.iter().fold(0, |most, &count| count.max(most));
        add_up(starts);

        let mut columns = &self.columns[..];
        let mut all = self.all.slices();
        for entries in shares {
            for (entry, &column) in entries.iter().zip(columns) {
                let next = &mut starts[buckets.of_column(column) + 1];
                all.set(*next as usize, entry.position, entry.slot.index() as u32);
                *next += 1;
            }
            columns = &columns[entries.len()..];
        }
        // The lanes after the last mob belong to no band.
        self.all.y[self.columns.len()..][..WIDEST].fill(-9.0);
        most as usize > PUSHERS_PER_SQUARE
    }

    /// It restates `World::is_pusher`. The sorts have kept the mobs of a square in order of slot.
    #[inline(always)]
    fn choose_pushers(&mut self, own_rows: &Range<usize>) {
        let Buckets { scale, first_column, width_bits, count } = self.buckets;
        let top = own_rows.start.saturating_sub(1);
        let height = own_rows.len() + 2;
        let mut pushers = self.pushers.slices();
        let mut kept = 0;
        self.pusher_starts.clear();
        for bucket in self.starts[..=count].windows(2) {
            self.pusher_starts.push(kept as u32);
            let members = bucket[0] as usize..bucket[1] as usize;
            let is_crowded = members.len() > PUSHERS_PER_SQUARE;
            if is_crowded {
                self.square_counts.clear();
                self.square_counts.resize(height << width_bits, 0);
            }
            for index in members {
                let position = Point::new(self.all.x[index], self.all.y[index]);
                pushers.set(kept, position, self.all.slots[index]);
                let mut pushes = true;
                if is_crowded {
                    let column = usize::from(square_number(position.x, scale) - first_column);
                    let row = usize::from(square_number(position.y, scale)) - top;
                    let earlier =
                        &mut self.square_counts[(column % (1 << width_bits)) * height + row];
                    pushes = usize::from(*earlier) < PUSHERS_PER_SQUARE;
                    *earlier += u8::from(pushes);
                }
                kept += usize::from(pushes);
            }
        }
        self.pusher_starts.push(kept as u32);
    }
}
