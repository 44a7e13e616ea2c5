//! The row of squares in which each mob stands.
//!
//! Nothing is sorted here. A band finds its mobs by testing the rows of 32 slots at once. Mobs with
//! near slots often stand near each other too, so it can skip most blocks of slots.

use crate::sim::walking::spacing::squares_per_cell;
use crate::sim::{Mobs, Status, World};
use crate::threads::Threads;
use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, u16x32};
use std::ops::Range;

const BLOCK: usize = 1024;
/// The row of the dead, and of the slots that fill up the last block. One more is 0.
const NOWHERE: u16 = u16::MAX;

#[derive(Default)]
pub struct Rows {
    /// One for each slot.
    rows: Vec<[u16; BLOCK]>,
    /// The rows that each block's mobs cover.
    covered: Vec<Range<u16>>,
}

impl Rows {
    /// Also saves the positions, because they are read here anyway.
    pub fn find(&mut self, world: &mut World, vectors: Level, threads: &Threads) {
        let scale = squares_per_cell(world.level.spacing);
        let blocks = world.mobs.len().div_ceil(BLOCK);
        self.rows.resize(blocks, [NOWHERE; BLOCK]);
        self.covered.resize(blocks, 0..0);

        let Mobs { position, previous_position, status, .. } = &mut world.mobs;
        let mobs = position
            .chunks(BLOCK)
            .zip(previous_position.chunks_mut(BLOCK))
            .zip(status.chunks(BLOCK));
        let jobs = mobs.zip(self.rows.iter_mut().zip(&mut self.covered));
        threads.for_each(jobs, |(((positions, previous), statuses), (rows, covered))| {
            previous.copy_from_slice(positions);
            dispatch!(vectors, _simd => {
                for ((position, &status), row) in positions.iter().zip(statuses).zip(&mut *rows) {
                    let own_row = square_number(position.y, scale);
                    *row = if status == Status::Dead { NOWHERE } else { own_row };
                }
                rows[positions.len()..].fill(NOWHERE);
                let start = rows.iter().fold(NOWHERE, |start, &row| start.min(row));
                let end = rows.iter().fold(0, |end, &row| row.wrapping_add(1).max(end));
                *covered = start..end;
            });
        });
    }

    /// The rows from the first mob's to the last one's.
    pub fn covered(&self) -> Range<u16> {
        let start = self.covered.iter().map(|covered| covered.start).min();
        let end = self.covered.iter().map(|covered| covered.end).max();
        start.unwrap_or(0)..end.unwrap_or(0)
    }

    /// Replaces `slots` with those of the mobs in these rows, in rising order.
    #[inline(always)]
    pub fn list<S: Simd>(&self, simd: S, wanted: Range<u16>, slots: &mut Vec<u32>) {
        slots.clear();
        for (block, covered) in self.covered.iter().enumerate() {
            if covered.end <= wanted.start || covered.start >= wanted.end {
                continue;
            }
            for (group, rows) in self.rows[block].as_chunks::<64>().0.iter().enumerate() {
                let low = are_within(simd, &rows[..32], &wanted);
                let high = are_within(simd, &rows[32..], &wanted);
                let first = (block * BLOCK + group * 64) as u32;
                let mut bits = low | (high << 32);
                slots.extend((0..bits.count_ones()).map(|_| {
                    let slot = first + bits.trailing_zeros();
                    bits &= bits - 1; // Clears the lowest bit that is set.
                    slot
                }));
            }
        }
    }
}

/// A bit for each of 32 rows.
#[inline(always)]
fn are_within<S: Simd>(simd: S, rows: &[u16], wanted: &Range<u16>) -> u64 {
    // A row before the first becomes a very large number.
    let offsets = u16x32::from_slice(simd, rows) - wanted.start;
    offsets.simd_lt(wanted.end - wanted.start).to_bitmask()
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
