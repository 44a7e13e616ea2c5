//! A few rows of squares, sorted from left to right into buckets.

use super::layout::{Layout, MOST_BUCKETS};
use super::rows::{Rows, square_number};
use crate::content::Point;
use crate::sim::tuned::vectors::WIDEST;
use crate::sim::walking::spacing::{PUSHERS_PER_SQUARE, squares_per_cell};
use crate::sim::{World, reserve_total};
use fearless_simd::Simd;
use std::ops::Range;

#[derive(Default)]
pub struct SortedBand {
    /// Its own mobs, and those in the row on each side.
    pub all: Sorted,
    /// Its own mobs are between these heights.
    pub own_heights: Range<f32>,
    /// Those that push, if there is a pile where some do not.
    pushers: Sorted,
    has_pile: bool,
    /// The most mobs that it has ever had.
    pub most_mobs: usize,
    layout: Layout,
    /// The slot of each mob before the sort, and its bucket.
    found: Vec<u32>,
    keys: Vec<u16>,
    /// The places in `all` of those that do not push, in rising order.
    surplus: Vec<u32>,
    /// How many mobs each square of one bucket has had so far.
    square_counts: Vec<u8>,
}

/// Mobs, bucket by bucket, with an array for each field. The arrays are longer than needed.
#[derive(Default)]
pub struct Sorted {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub slots: Vec<u32>,
    /// Where each bucket begins.
    starts: Vec<u32>,
}

impl SortedBand {
    fn room(&self) -> usize {
        self.all.x.len().saturating_sub(WIDEST)
    }

    pub fn make_room(&mut self, mobs: usize) {
        if self.room() >= mobs {
            return;
        }
        let room = 2 * mobs + 1024;
        for sorted in [&mut self.all, &mut self.pushers] {
            sorted.x.resize(room, 0.0);
            sorted.y.resize(room, 0.0);
            sorted.slots.resize(room, 0);
            reserve_total(&mut sorted.starts, MOST_BUCKETS + 2);
        }
        reserve_total(&mut self.found, room);
        reserve_total(&mut self.keys, room);
        reserve_total(&mut self.surplus, room);
        reserve_total(&mut self.square_counts, 1 << 16);
    }

    #[inline(always)]
    pub fn fill<S: Simd>(&mut self, simd: S, rows: &Rows, own_rows: Range<u16>, world: &World) {
        let scale = squares_per_cell(world.level.spacing);
        self.own_heights = f32::from(own_rows.start) / scale..f32::from(own_rows.end) / scale;
        let all_rows = own_rows.start.saturating_sub(1)..own_rows.end + 1;
        rows.list(simd, all_rows.clone(), &mut self.found);
        if self.found.is_empty() {
            return;
        }
        self.most_mobs = self.most_mobs.max(self.count());
        self.make_room(self.count());
        self.find_buckets(&world.mobs.position, scale, all_rows.clone());
        self.sort(&world.mobs.position);
        self.find_surplus(all_rows);
        self.has_pile = !self.surplus.is_empty();
        if self.has_pile {
            self.copy_pushers();
        }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.found.len()
    }

    #[inline(always)]
    pub fn pushers(&self) -> &Sorted {
        if self.has_pile { &self.pushers } else { &self.all }
    }

    /// The pushers that can touch a mob from `first` to `last` in `all`.
    #[inline(always)]
    pub fn stretches(&self, first: usize, last: usize) -> [Range<usize>; 3] {
        let point = |place: usize| [self.all.x[place], self.all.y[place]];
        let starts = &self.pushers().starts;
        let places =
            |buckets: Range<usize>| starts[buckets.start] as usize..starts[buckets.end] as usize;
        let [left, middle, right] = self.layout.around(point(first), point(last));
        [places(left), places(middle), places(right)]
    }

    #[inline(always)]
    fn find_buckets(&mut self, positions: &[Point], scale: f32, rows: Range<u16>) {
        // Fetching goes first, so that the compiler can use vectors for the rest.
        for (x, &slot) in self.all.x.iter_mut().zip(&self.found) {
            *x = positions[slot as usize].x;
        }
        self.keys.clear();
        self.keys.extend(self.all.x[..self.found.len()].iter().map(|&x| square_number(x, scale)));
        let first_column = self.keys.iter().fold(u16::MAX, |first, &column| first.min(column));
        let last_column = self.keys.iter().fold(0, |last, &column| column.max(last));
        let layout = Layout::new(scale, [first_column, last_column], rows, self.count());
        for key in &mut self.keys {
            *key = layout.top_bucket(*key);
        }
        if layout.is_dense() {
            for (key, &slot) in self.keys.iter_mut().zip(&self.found) {
                *key += layout.buckets_down(positions[slot as usize].y);
            }
        }
        self.layout = layout;
    }

    /// A counting sort.
    #[inline(always)]
    fn sort(&mut self, positions: &[Point]) {
        let Sorted { x, y, slots, starts } = &mut self.all;
        starts.clear();
        starts.resize(self.layout.buckets + 2, 0);
        let starts = &mut starts[..];
        for &bucket in &self.keys {
            starts[usize::from(bucket) + 2] += 1;
        }
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }

        // The lanes after the last mob belong to no band.
        let count = self.found.len();
        y[count..][..WIDEST].fill(-9.0);
        // With one length, the compiler tests an index once.
        let (x, y, slots) = (&mut x[..count], &mut y[..count], &mut slots[..count]);
        for (&slot, &bucket) in self.found.iter().zip(&self.keys) {
            // This moves on to the end of the bucket, which is the start of the next.
            let next = &mut starts[usize::from(bucket) + 1];
            let place = *next as usize;
            *next += 1;
            let position = positions[slot as usize];
            x[place] = position.x;
            y[place] = position.y;
            slots[place] = slot;
        }
    }

    /// It restates `World::is_pusher`. The sort has kept the mobs of a square in order of slot.
    #[inline(always)]
    fn find_surplus(&mut self, rows: Range<u16>) {
        let Layout { scale, first_column, width_bits, buckets, .. } = self.layout;
        self.surplus.clear();
        for &[start, end] in self.all.starts[..=buckets].array_windows() {
            if (end - start) as usize <= PUSHERS_PER_SQUARE {
                continue;
            }
            self.square_counts.clear();
            self.square_counts.resize(rows.len() << width_bits, 0);
            for place in start..end {
                let (x, y) = (self.all.x[place as usize], self.all.y[place as usize]);
                let column =
                    usize::from(square_number(x, scale) - first_column) % (1 << width_bits);
                let row = usize::from(square_number(y, scale) - rows.start);
                let earlier = &mut self.square_counts[column * rows.len() + row];
                if usize::from(*earlier) < PUSHERS_PER_SQUARE {
                    *earlier += 1;
                } else {
                    self.surplus.push(place);
                }
            }
        }
    }

    /// Copies all that lies between the places of the surplus.
    fn copy_pushers(&mut self) {
        let Self { all, pushers, surplus, .. } = self;
        let mut from = 0;
        let ends = surplus.iter().map(|&place| place as usize).chain([self.found.len()]);
        for (left_out, end) in ends.enumerate() {
            let to = from - left_out..end - left_out;
            pushers.x[to.clone()].copy_from_slice(&all.x[from..end]);
            pushers.y[to.clone()].copy_from_slice(&all.y[from..end]);
            pushers.slots[to].copy_from_slice(&all.slots[from..end]);
            from = end + 1;
        }
        let mut left_out = 0;
        pushers.starts.clear();
        for &start in &all.starts {
            while surplus.get(left_out).is_some_and(|&place| place < start) {
                left_out += 1;
            }
            pushers.starts.push(start - left_out as u32);
        }
    }
}
