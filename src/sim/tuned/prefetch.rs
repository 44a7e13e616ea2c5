//! Asks for memory before it is needed.
//!
//! In a large world, a mob that does something is far in memory from the one before it. Waiting for
//! its fields takes longer than the work. So each loop asks for those of a later mob, and they
//! arrive in the processor's cache in the meantime. This is only a hint: any index is safe.

use crate::content::{Cell, Map};
use crate::sim::Slot;
use prefetch_index::prefetch_index;
use std::ops::Range;

/// A loop asks for the mob that comes this many later.
pub const AHEAD: usize = 8;
const CACHE_LINE_BYTES: usize = 64;

#[inline(always)]
pub fn prefetch<T>(array: &[T], slot: Slot) {
    prefetch_item(array, slot.index());
}

#[inline(always)]
pub fn prefetch_item<T>(array: &[T], index: usize) {
    prefetch_index(array, index);
    // A large item often lies in two lines of the cache. The next item begins in the second.
    if size_of::<T>() > CACHE_LINE_BYTES / 2 {
        prefetch_index(array, index.wrapping_add(1));
    }
}

#[inline(always)]
pub fn prefetch_range<T>(array: &[T], range: Range<usize>) {
    for index in range.step_by(CACHE_LINE_BYTES / size_of::<T>()) {
        prefetch_index(array, index);
    }
}

/// The tiles beside `cell`, in its own row and in `rows` rows above and below it.
#[inline(always)]
pub fn prefetch_tiles_around(map: &Map, cell: Cell, rows: i16) {
    for row in -rows..=rows {
        let y = isize::from(cell.y) + isize::from(row);
        let index = y * isize::from(map.width) + isize::from(cell.x);
        prefetch_index(&map.tiles, index as usize);
    }
}
