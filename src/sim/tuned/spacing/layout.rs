//! Which squares of a band share a bucket.
//!
//! Where mobs are sparse, a bucket is one or more whole columns, so that there are about as many
//! buckets as mobs. In a dense crowd each square is a bucket, column by column.

use super::rows::square_number;
use std::ops::Range;

pub const MOST_BUCKETS: usize = u16::MAX as usize;
/// A band is dense if it has no more squares than this for each mob.
const SQUARES_PER_MOB: usize = 12;

#[derive(Clone, Copy, Default)]
pub struct Layout {
    pub scale: f32,
    pub first_column: u16,
    first_row: u16,
    /// A bucket has 2 to the power of this many columns.
    pub width_bits: u32,
    /// From a bucket to the one at its right.
    stride: u16,
    pub buckets: usize,
}

impl Layout {
    /// The buckets at both ends stay empty, so that each mob has buckets on all sides.
    pub fn new(
        scale: f32,
        [first_column, last_column]: [u16; 2],
        rows: Range<u16>,
        mobs: usize,
    ) -> Self {
        let span = usize::from(last_column - first_column);
        let mut layout = Self { scale, first_column, first_row: rows.start, ..Self::default() };
        let squares = (span + 3) * rows.len() + 2;
        if squares <= MOST_BUCKETS.min(SQUARES_PER_MOB * mobs) {
            layout.stride = rows.len() as u16;
            layout.buckets = squares;
        } else {
            layout.width_bits = (span / mobs + 1).next_power_of_two().ilog2();
            layout.stride = 1;
            layout.buckets = (span >> layout.width_bits) + 3;
        }
        layout
    }

    #[inline(always)]
    pub fn is_dense(self) -> bool {
        self.stride > 1
    }

    /// The first bucket of this column.
    #[inline(always)]
    pub fn top_bucket(self, column: u16) -> u16 {
        (((column - self.first_column) >> self.width_bits) + 1) * self.stride
    }

    /// How many buckets further this height is, in a dense band.
    #[inline(always)]
    pub fn buckets_down(self, y: f32) -> u16 {
        square_number(y, self.scale) - self.first_row + 1
    }

    /// The buckets that touch any from that of `first` to that of `last`. None is in two ranges.
    #[inline(always)]
    pub fn around(self, first: [f32; 2], last: [f32; 2]) -> [Range<usize>; 3] {
        let top = |x: f32| usize::from(self.top_bucket(square_number(x, self.scale)));
        if !self.is_dense() {
            return [top(first[0]) - 1..top(last[0]) + 2, 0..0, 0..0];
        }
        let start = top(first[0]) + usize::from(self.buckets_down(first[1])) - 1;
        let end = top(last[0]) + usize::from(self.buckets_down(last[1])) + 2;
        let stride = usize::from(self.stride);
        [
            start - stride..end - stride,
            start.max(end - stride)..end,
            (start + stride).max(end)..end + stride,
        ]
    }
}
