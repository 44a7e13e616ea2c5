//! Tools for a pass over all the mobs, one block at a time.
//!
//! A block stays in the processor's cache while it is worked on, and is one job for a thread.

use super::Slot;
use arrayvec::ArrayVec;
use std::sync::Mutex;

/// How many mobs a block has.
pub const BLOCK: usize = 4096;

/// A byte for each mob of a block: 1 if it is marked, and else 0.
///
/// A loop that adds to a list takes one mob at a time. One that only sets marks can use vectors.
pub struct Marks(pub [u8; BLOCK]);

impl Marks {
    pub fn new() -> Self {
        Self([0; _])
    }

    /// The marked mobs, in a block that begins with the slot `first`.
    #[inline(always)]
    pub fn slots(&self, first: usize) -> ArrayVec<Slot, BLOCK> {
        let mut slots = ArrayVec::new();
        // Few are marked, so eight marks are tested at once.
        for (word, &eight) in self.0.as_chunks::<8>().0.iter().enumerate() {
            let mut bits = u64::from_le_bytes(eight);
            while bits != 0 {
                let byte = bits.trailing_zeros() / u8::BITS;
                slots.push(Slot::new(first + 8 * word + byte as usize));
                bits &= bits - 1; // Clears the lowest bit that is set.
            }
        }
        slots
    }
}

/// A list that several threads add to. Their blocks end up in no fixed order.
pub struct SharedList<'a>(Mutex<&'a mut Vec<Slot>>);

impl<'a> SharedList<'a> {
    pub fn new(list: &'a mut Vec<Slot>) -> Self {
        Self(Mutex::new(list))
    }

    pub fn extend(&self, slots: &[Slot]) {
        if let Ok(mut list) = self.0.lock() {
            list.extend_from_slice(slots);
        }
    }
}
