//! Sorts the living by their row of squares. Each thread sorts a share of the slots on its own.

use crate::content::Point;
use crate::sim::walking::spacing::squares_per_cell;
use crate::sim::{Mobs, Slot, Status, World};
use crate::threads::Threads;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct Entry {
    pub position: Point,
    pub slot: Slot,
}

#[derive(Default)]
pub struct Rows {
    count: usize,
    /// In order of slot.
    shares: Vec<Share>,
}

#[derive(Default)]
struct Share {
    /// Row by row, and within a row in order of slot. The dead come after the last row.
    entries: Vec<Entry>,
    /// Where each row begins in `entries`.
    starts: Vec<u32>,
    /// The row of each slot.
    rows: Vec<u16>,
}

impl Rows {
    /// Also saves the positions, because they are read here anyway.
    pub fn sort(&mut self, world: &mut World, threads: &Threads) {
        let scale = squares_per_cell(world.level.spacing);
        let count = world.map.height as usize * scale as usize;
        self.count = count;
        let length = world.mobs.len().div_ceil(threads.working());
        self.shares.resize_with(world.mobs.len().div_ceil(length), Share::default);

        let Mobs { position, previous_position, status, .. } = &mut world.mobs;
        let slots = position
            .chunks(length)
            .zip(previous_position.chunks_mut(length))
            .zip(status.chunks(length));
        let jobs = self.shares.iter_mut().zip(slots).enumerate();
        threads.for_each(jobs, |(index, (share, ((positions, previous), statuses)))| {
            previous.copy_from_slice(positions);
            share.find_rows(positions, statuses, scale, count);
            share.sort(index * length, positions, count);
        });
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// The mobs in these rows, and in the row on each side. Those of one square are in order of slot.
    pub fn around(&self, rows: &Range<usize>) -> impl Iterator<Item = &[Entry]> + Clone {
        let first = rows.start.saturating_sub(1);
        let end = self.count.min(rows.end + 1);
        self.shares.iter().map(move |share| {
            &share.entries[share.starts[first] as usize..share.starts[end] as usize]
        })
    }

    pub fn count_around(&self, rows: &Range<usize>) -> usize {
        self.around(rows).map(<[Entry]>::len).sum()
    }
}

impl Share {
    fn find_rows(&mut self, positions: &[Point], statuses: &[Status], scale: f32, count: usize) {
        let row_of = |(position, &status): (&Point, &Status)| {
            let row = square_number(position.y, scale).min(count as u16 - 1);
            if status == Status::Dead { count as u16 } else { row }
        };
        self.rows.clear();
        self.rows.extend(positions.iter().zip(statuses).map(row_of));
    }

    /// A counting sort.
    fn sort(&mut self, first_slot: usize, positions: &[Point], count: usize) {
        self.starts.clear();
        self.starts.resize(count + 3, 0);
        let starts = &mut self.starts[..];
        for &row in &self.rows {
            starts[usize::from(row) + 2] += 1;
        }
        add_up(starts);

        self.entries
            .resize(positions.len(), Entry { position: Point::default(), slot: Slot::new(0) });
        let entries = &mut self.entries[..];
        for (index, (&position, &row)) in positions.iter().zip(&self.rows).enumerate() {
            // This moves on to the end of the row, which is the start of the next.
            let next = &mut starts[usize::from(row) + 1];
            entries[*next as usize] = Entry { position, slot: Slot::new(first_slot + index) };
            *next += 1;
        }
    }
}

/// The same as `(coordinate * scale) as u16` on the map, in a form that the compiler can do for a
/// whole vector. Adding 2²³ rounds to the nearest whole number, and leaves that in the lowest bits.
#[inline(always)]
pub fn square_number(coordinate: f32, scale: f32) -> u16 {
    const ROUNDER: f32 = (1 << 23) as f32;
    let exact = coordinate * scale;
    let nearest = exact + ROUNDER;
    (nearest.to_bits() as u16).wrapping_sub(u16::from(nearest - ROUNDER > exact))
}

/// Turns counts into running totals.
pub fn add_up(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}
