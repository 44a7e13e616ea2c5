//! The stage that decides: which mobs think in this tick, and in what order.
//!
//! A mob sleeps until its timer or an enemy wakes it, and then thinks once. `think.rs` runs that,
//! and what a mob thinks is in `behaviour.rs`.

use super::blocks::{BLOCK, Marks, SharedList, Slots, list_marked};
use crate::content::Tick;
use crate::sim::thinking::budget::RouteBudget;
use crate::sim::{Mobs, Nearby, Slot, World};
use crate::threads::Threads;
use fearless_simd::{Level, dispatch};

impl World {
    /// The third stage of a tick. `nearby` is as the last tick left it.
    pub fn decide(&mut self, nearby: &Nearby, threads: &Threads) {
        self.decide_for_player();
        if self.level.has_waves() {
            self.update_flow_field();
        }
        self.find_awake_mobs(threads);
        self.let_awake_mobs_think(nearby, threads);
    }

    fn find_awake_mobs(&mut self, threads: &Threads) {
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

    fn let_awake_mobs_think(&mut self, nearby: &Nearby, threads: &Threads) {
        // The list is moved out for a moment, because thinking needs the whole world.
        let mut awake = std::mem::take(&mut self.awake);
        // Those who had to wait for a route go first. Otherwise the last slots might never get one.
        let served = awake.partition_point(|slot| slot.index() < self.first_waiting as usize);
        let (served_last_tick, waiting) = awake.split_at(served);

        let mut budget = RouteBudget::new(self.mobs.len());
        let waits_again = self.let_think(waiting, &mut budget, nearby, threads);
        let waits_now = self.let_think(served_last_tick, &mut budget, nearby, threads);
        let first_waiting: Option<Slot> = waits_again.or(waits_now);
        self.first_waiting = first_waiting.map_or(0, |slot| slot.index() as u32);
        awake.clear();
        self.awake = awake;
    }
}

/// Marks the awake mobs of the block that begins with the slot `first`.
#[inline(always)]
fn mark_awake(mobs: &Mobs, first: usize, now: Tick, marks: &mut Marks) {
    let block = first..mobs.len().min(first + BLOCK);
    let timers = mobs.wake_at[block.clone()].iter();
    let columns = timers.zip(&mobs.wakes_on_sight[block.clone()]).zip(&mobs.sees[block]);
    for (mark, ((&wake_at, &wakes_on_sight), sees)) in marks.iter_mut().zip(columns) {
        // Unlike `||` and `&&`, `|` and `&` do not branch, so this loop can use vectors.
        *mark = u8::from((wake_at <= now) | (wakes_on_sight & sees.is_some()));
    }
}
