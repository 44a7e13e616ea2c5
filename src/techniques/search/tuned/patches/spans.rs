//! Finds the entries of one patch that lie in each mob's box. In one row of cells they are side by
//! side in memory, and are called a span.
//!
//! All mobs take their first row, then those that have one take their second, and so on. The
//! processor would often guess an `if` wrong here. So `compress` drops the mobs that are done and
//! the spans that are empty: it moves the chosen lanes of a vector to its front.

use super::aim::Aims;
use super::grid::{Entries, PatchGrid};
use crate::content::Area;
use crate::sim::Slot;
use crate::sim::tuned::vectors::{WIDEST, count_true, indexes, load, store, width};
use crate::techniques::search::tuned::BATCH_SIZE;
use fearless_simd::{Select, Simd, SimdBase, SimdMask};
use std::iter::Sum;
use std::ops::Range;

/// A whole vector is written at the end of a list, even if few of its lanes were chosen.
type List = [i32; BATCH_SIZE + WIDEST];

pub struct Spans {
    /// The cells that each mob looks into next.
    cells: RangeList,
    /// For each of those mobs, the first of its cells in its last row.
    last_rows: List,
    /// The entries in the row that was taken last.
    entries: RangeList,
    pub effort: Effort,
    /// Those of the first mob. The game itself does not record them.
    pub visits: Option<Visits>,
}

/// A range for each of some mobs of a batch.
#[repr(C, align(64))]
struct RangeList {
    lookers: List,
    starts: List,
    ends: List,
    length: usize,
}

#[derive(Default)]
pub struct Effort {
    /// Of entries in the grids.
    pub checks: u64,
    /// Of entries on lists. Unlike the others, they say nothing about how good the cut is.
    pub list_checks: u64,
    /// How many rows of cells were looked into.
    pub rows: u64,
    /// The entries that were visited for another reason than to look.
    pub upkeep: u64,
}

/// What one mob has looked at, for the overlay.
#[derive(Default)]
pub struct Visits {
    pub cells: Vec<Area>,
    pub checked: Vec<Slot>,
}

impl Spans {
    pub fn new() -> Self {
        let empty = || RangeList { lookers: [0; _], starts: [0; _], ends: [0; _], length: 0 };
        Self {
            cells: empty(),
            last_rows: [0; _],
            entries: empty(),
            effort: Effort::default(),
            visits: None,
        }
    }

    /// Finds the mobs whose box touches `target`, and the cells that it covers there.
    #[inline(always)]
    pub fn begin<S: Simd>(&mut self, simd: S, aims: &Aims, lookers: usize, target: &PatchGrid) {
        let PatchGrid { bounds, cells, .. } = *target;
        let mut length = 0;
        for first in (0..lookers.min(BATCH_SIZE)).step_by(width::<S>()) {
            let left: S::f32s = load(simd, &aims.left, first);
            let top: S::f32s = load(simd, &aims.top, first);
            let right: S::f32s = load(simd, &aims.right, first);
            let bottom: S::f32s = load(simd, &aims.bottom, first);
            let touches = left.simd_le(bounds.high.x)
                & top.simd_le(bounds.high.y)
                & right.simd_ge(bounds.low.x)
                & bottom.simd_ge(bounds.low.y);
            if touches.all_false() {
                continue;
            }
            let first_row = cells.row_start(simd, top);
            let start = first_row + cells.column(simd, left);
            let end = first_row + cells.column(simd, right) + 1;
            let last_row = cells.row_start(simd, bottom) + cells.column(simd, left);
            store(indexes(simd, first).compress(touches), &mut self.cells.lookers, length);
            store(start.compress(touches), &mut self.cells.starts, length);
            store(end.compress(touches), &mut self.cells.ends, length);
            store(last_row.compress(touches), &mut self.last_rows, length);
            length += count_true::<S>(touches);
        }
        self.cells.length = length;
    }

    #[inline(always)]
    pub fn has_rows(&self) -> bool {
        self.cells.length > 0
    }

    /// Takes each mob's next row. Then [`Self::iter`] has its spans.
    #[inline(always)]
    pub fn next_row<S: Simd>(&mut self, simd: S, target: &PatchGrid, entries: Entries) {
        let length = self.cells.length.min(BATCH_SIZE);
        for index in 0..length {
            let cells = self.cells.range(index);
            self.entries.starts[index] = entries.starts[cells.start] as i32;
            self.entries.ends[index] = entries.starts[cells.end] as i32;
        }
        if let Some(visits) = &mut self.visits {
            visits.add(target, self.cells.range(0), entries);
        }
        self.effort.rows += length as u64;
        self.drop_empty_spans(simd, length);
        self.step_down(simd, length, target.cells.columns as i32);
    }

    /// Each span, with the index of its mob.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        // `min` and `%` change nothing. They tell the compiler that no index needs a test.
        let list = &self.entries;
        let indexes = 0..list.length.min(BATCH_SIZE);
        indexes.map(|index| (list.lookers[index] as usize % BATCH_SIZE, list.range(index)))
    }

    #[inline(always)]
    fn drop_empty_spans<S: Simd>(&mut self, simd: S, length: usize) {
        let mut checks = S::i32s::splat(simd, 0);
        let mut kept = 0;
        for first in (0..length).step_by(width::<S>()) {
            let lookers: S::i32s = load(simd, &self.cells.lookers, first);
            let starts: S::i32s = load(simd, &self.entries.starts, first);
            let ends: S::i32s = load(simd, &self.entries.ends, first);
            let has_entries = starts.simd_lt(ends) & indexes(simd, first).simd_lt(length as i32);
            checks = has_entries.select(checks + ends - starts, checks);
            store(lookers.compress(has_entries), &mut self.entries.lookers, kept);
            store(starts.compress(has_entries), &mut self.entries.starts, kept);
            store(ends.compress(has_entries), &mut self.entries.ends, kept);
            kept += count_true::<S>(has_entries);
        }
        self.entries.length = kept;
        self.effort.checks += checks.reduce_sum() as u64;
    }

    /// Moves each mob one row down, and drops those that were in their last row.
    #[inline(always)]
    fn step_down<S: Simd>(&mut self, simd: S, length: usize, columns: i32) {
        let mut kept = 0;
        for first in (0..length).step_by(width::<S>()) {
            let lookers: S::i32s = load(simd, &self.cells.lookers, first);
            let starts: S::i32s = load(simd, &self.cells.starts, first);
            let ends: S::i32s = load(simd, &self.cells.ends, first);
            let last_rows: S::i32s = load(simd, &self.last_rows, first);
            let goes_on = starts.simd_lt(last_rows) & indexes(simd, first).simd_lt(length as i32);
            store(lookers.compress(goes_on), &mut self.cells.lookers, kept);
            store((starts + columns).compress(goes_on), &mut self.cells.starts, kept);
            store((ends + columns).compress(goes_on), &mut self.cells.ends, kept);
            store(last_rows.compress(goes_on), &mut self.last_rows, kept);
            kept += count_true::<S>(goes_on);
        }
        self.cells.length = kept;
    }
}

impl RangeList {
    #[inline(always)]
    fn range(&self, index: usize) -> Range<usize> {
        self.starts[index] as u32 as usize..self.ends[index] as u32 as usize
    }
}

impl Visits {
    #[cold]
    fn add(&mut self, grid: &PatchGrid, cells: Range<usize>, entries: Entries) {
        let span = entries.starts[cells.start] as usize..entries.starts[cells.end] as usize;
        self.checked.extend(entries.slots[span].iter().map(|&slot| Slot::new(slot as usize)));
        self.cells.extend(cells.map(|cell| grid.cells.area_of(cell as u32)));
    }
}

impl Sum for Effort {
    fn sum<I: Iterator<Item = Self>>(efforts: I) -> Self {
        let mut total = Self::default();
        for effort in efforts {
            total.checks += effort.checks;
            total.list_checks += effort.list_checks;
            total.rows += effort.rows;
            total.upkeep += effort.upkeep;
        }
        total
    }
}
