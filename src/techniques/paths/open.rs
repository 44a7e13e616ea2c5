//! The open set of A*: the cells that have been reached but not yet expanded, cheapest first.

use crate::content::Cell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Copy)]
pub struct OpenCell {
    /// The cost from the start to this cell, plus `rest`.
    pub total: u64,
    /// The estimated cost from this cell to the goal.
    pub rest: u64,
    pub cell: Cell,
}

/// An [`OpenCell`] as one number: from the highest bits down, `total`, `rest`, `y` and `x`. One
/// comparison then orders two cells, and ties always break the same way. It is reversed because
/// a `BinaryHeap` gives its greatest entry first.
type PackedCell = Reverse<u128>;

const USUAL_MOST_CELLS: usize = 4096;
const Y_SHIFT: u32 = 16;
const REST_SHIFT: u32 = 32;
const TOTAL_SHIFT: u32 = 72;
const REST_MASK: u64 = (1 << (TOTAL_SHIFT - REST_SHIFT)) - 1;

/// The cells that a search has reached, but not yet gone on from.
#[derive(Default)]
pub struct OpenSet {
    heap: BinaryHeap<PackedCell>,
    /// The total of the cell that was taken last.
    last_total: u64,
    /// Cells with a higher total than that. Most searches end without them, so they go into the
    /// heap only when they are needed.
    detours: Vec<PackedCell>,
}

impl OpenSet {
    /// Empties it, and keeps its memory.
    pub fn clear(&mut self) {
        self.heap.clear();
        self.detours.clear();
        // One that is cleared will be used often. With this room, it seldom has to grow later.
        self.heap.reserve(USUAL_MOST_CELLS);
        self.detours.reserve(USUAL_MOST_CELLS);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, open: OpenCell) {
        let packed = pack(open);
        if open.total > self.last_total {
            self.detours.push(packed);
        } else {
            self.heap.push(packed);
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<OpenCell> {
        let needs_detours = self.heap.peek().is_none_or(|&top| unpack(top).total > self.last_total);
        if needs_detours {
            self.heap.extend(self.detours.drain(..));
        }
        let cheapest = unpack(self.heap.pop()?);
        self.last_total = cheapest.total;
        Some(cheapest)
    }
}

#[inline(always)]
fn pack(open: OpenCell) -> PackedCell {
    let total = u128::from(open.total) << TOTAL_SHIFT;
    let rest = u128::from(open.rest) << REST_SHIFT;
    let y = u128::from(open.cell.y as u16) << Y_SHIFT;
    let x = u128::from(open.cell.x as u16);
    Reverse(total | rest | y | x)
}

#[inline]
fn unpack(Reverse(bits): PackedCell) -> OpenCell {
    OpenCell {
        total: (bits >> TOTAL_SHIFT) as u64,
        rest: (bits >> REST_SHIFT) as u64 & REST_MASK,
        cell: Cell::new(bits as i16, (bits >> Y_SHIFT) as i16),
    }
}
