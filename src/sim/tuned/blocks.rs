//! Tools for a pass over all the mobs, one block at a time.
//!
//! A block stays in the processor's cache while it is worked on, and is one job for a thread.

use crate::sim::Slot;
use arrayvec::ArrayVec;
use fearless_simd::{Level, SimdBase, SimdMask, dispatch, u8x64};
use std::sync::Mutex;

/// How many mobs a block has.
pub const BLOCK: usize = 4096;

/// A byte for each mob of a block: 1 if it is marked, and else 0.
///
/// A loop that adds to a list takes one mob at a time. One that only sets marks can use vectors.
pub type Marks = [u8; BLOCK];

/// Some mobs of one block.
pub type Slots = ArrayVec<Slot, BLOCK>;

/// Adds the marked mobs to `slots`. Their block begins with the slot `first`.
pub fn list_marked(marks: &Marks, first: usize, slots: &mut Slots) {
    dispatch!(Level::new(), simd => {
        // Few are marked, so 64 are tested at once.
        for (group, marks) in marks.as_chunks::<64>().0.iter().enumerate() {
            let bits = u8x64::from_slice(simd, marks).simd_eq(1).to_bitmask();
            list_bits(bits, first + 64 * group, slots);
        }
    });
}

/// Adds a slot for each bit that is set. The lowest bit stands for the slot `first`.
#[inline(always)]
pub fn list_bits(mut bits: u64, first: usize, slots: &mut Slots) {
    while bits != 0 {
        slots.push(Slot::new(first + bits.trailing_zeros() as usize));
        bits &= bits - 1; // Clears the lowest bit that is set.
    }
}

/// A list that several threads add to. It stays in order of slot, whichever block is done first.
pub struct SharedList<'a>(Mutex<&'a mut Vec<Slot>>);

impl<'a> SharedList<'a> {
    pub fn new(list: &'a mut Vec<Slot>) -> Self {
        Self(Mutex::new(list))
    }

    /// `slots` are from one block, in rising order.
    pub fn insert(&self, slots: &[Slot]) {
        let Some(first) = slots.first() else { return };
        let Ok(mut list) = self.0.lock() else { return };
        let higher = list.iter().rev().take_while(|&slot| slot > first).count();
        let place = list.len() - higher;
        list.extend_from_slice(slots);
        list[place..].rotate_left(higher);
    }
}
