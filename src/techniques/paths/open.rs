//! The open set of A*: the cells that have been reached but not yet left, cheapest first.

use crate::content::Cell;
use std::{cmp::Reverse, collections::BinaryHeap};

/// An entry packs (estimated total, estimated rest, cell) into one number, so that ties always
/// break the same way.
type Entry = Reverse<u128>;

#[derive(Default)]
pub struct Open {
    heap: BinaryHeap<Entry>,
    /// The total of the entry that was taken last.
    level: u64,
    /// Entries above that level. Most searches end without them, so they are not sorted until due.
    detours: Vec<Entry>,
}

impl Open {
    pub fn with_capacity(entries: usize) -> Self {
        let (heap, detours) = (BinaryHeap::with_capacity(entries), Vec::with_capacity(entries));
        Self { heap, level: 0, detours }
    }

    pub fn clear(&mut self) {
        self.heap.clear();
        self.detours.clear();
    }

    #[inline(always)]
    pub fn push(&mut self, total: u64, rest: u64, cell: Cell) {
        let place = u128::from(cell.y as u16) << 16 | u128::from(cell.x as u16);
        let entry = Reverse(u128::from(total) << 72 | u128::from(rest) << 32 | place);
        if total > self.level { self.detours.push(entry) } else { self.heap.push(entry) }
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, u64, Cell)> {
        if self.heap.peek().is_none_or(|&entry| unpack(entry).0 > self.level) {
            self.heap.extend(self.detours.drain(..));
        }
        self.heap.pop().map(unpack).inspect(|&(total, ..)| self.level = total)
    }
}

#[inline]
fn unpack(Reverse(entry): Entry) -> (u64, u64, Cell) {
    let cell = Cell::new(entry as i16, (entry >> 16) as i16);
    ((entry >> 72) as u64, (entry >> 32) as u64 & ((1 << 40) - 1), cell)
}
