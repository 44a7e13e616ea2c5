//! Cuts an array of the mobs into parts, so that each thread can write to its own.

use super::prefetch::prefetch_item;
use crate::sim::Slot;
use crate::threads::take_front;
use std::ops::{Index, IndexMut};

/// The items of some slots that follow each other. It is indexed by slot, as the whole array is.
pub struct Part<'a, T> {
    first: usize,
    items: &'a mut [T],
}

impl<'a, T> Part<'a, T> {
    #[inline]
    pub fn whole(items: &'a mut [T]) -> Self {
        Self { first: 0, items }
    }

    /// Splits off a part that holds `slots`, which are in rising order. The later slots stay.
    pub fn take_for(&mut self, slots: &[Slot]) -> Self {
        let first = self.first;
        let length = slots.last().map_or(0, |last| last.index() + 1 - first);
        self.first += length;
        Self { first, items: take_front(&mut self.items, length) }
    }

    #[inline(always)]
    pub fn prefetch(&self, slot: Slot) {
        prefetch_item(self.items, slot.index() - self.first);
    }
}

impl<T> Index<Slot> for Part<'_, T> {
    type Output = T;

    #[inline]
    fn index(&self, slot: Slot) -> &T {
        &self.items[slot.index() - self.first]
    }
}

impl<T> IndexMut<Slot> for Part<'_, T> {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut T {
        &mut self.items[slot.index() - self.first]
    }
}
