//! Finds the mobs that are awake, a block at a time.

use super::blocks::{BLOCK, Marks, SharedList, Slots, list_marked};
use crate::content::Tick;
use crate::sim::thinking::decide::is_awake;
use crate::sim::{Mobs, World};
use crate::threads::Threads;
use fearless_simd::{Level, dispatch};

impl World {
    /// Fills `awake`, in order of slot.
    pub(crate) fn find_awake_mobs(&mut self, threads: &Threads) {
        let now = self.tick;
        let mobs = &self.mobs;
        let awake = SharedList::new(&mut self.awake);
        threads.for_each((0..mobs.len()).step_by(BLOCK), |first| {
            let mut marks: Marks = [0; _];
            dispatch!(Level::new(), _simd => mark_awake(mobs, first, now, &mut marks));
            let mut slots = Slots::new();
            list_marked(&marks, first, &mut slots);
            awake.insert(&slots);
        });

        // The player has the first slot, and has decided already.
        if self.awake.first().is_some_and(|&slot| self.mobs.is_player(slot)) {
            self.awake.remove(0);
        }
    }
}

/// Marks the awake mobs of the block that begins with the slot `first`.
#[inline(always)]
fn mark_awake(mobs: &Mobs, first: usize, now: Tick, marks: &mut Marks) {
    let block = first..mobs.len().min(first + BLOCK);
    let timers = mobs.wake_at[block.clone()].iter();
    let columns = timers.zip(&mobs.wakes_on_sight[block.clone()]).zip(&mobs.sees[block]);
    for (mark, ((&wake_at, &wakes_on_sight), &sees)) in marks.iter_mut().zip(columns) {
        // The rule has no branch, so the compiler can use vectors for this loop.
        *mark = u8::from(is_awake(now, wake_at, wakes_on_sight, sees));
    }
}
