//! Lets mobs think, on several threads if it can, with the same result as one after the other.
//!
//! The mobs are cut into jobs. Each job writes its own orders and events, and those are joined in
//! order. Jobs run at the same time only if none can affect another: there are enough routes for
//! all their mobs, and each mob has its own random numbers.

use super::part::Part;
use super::prefetch::{AHEAD, prefetch, prefetch_item, prefetch_tiles_around};
use crate::content::{Tick, limits};
use crate::sim::old_rules::OldRule;
use crate::sim::state::mobs::Mind;
use crate::sim::thinking::budget::RouteBudget;
use crate::sim::thinking::decide::{Head, Thoughts};
use crate::sim::{Nearby, Random, Slot, World, reserve_total};
use crate::threads::Threads;
use std::mem::take;

const MOBS_PER_JOB: usize = 512;

/// The same part of each array that thinking changes.
struct Heads<'a> {
    minds: Part<'a, Mind>,
    wake_at: Part<'a, Tick>,
    wakes_on_sight: Part<'a, bool>,
}

impl Heads<'_> {
    fn take_for(&mut self, slots: &[Slot]) -> Self {
        Self {
            minds: self.minds.take_for(slots),
            wake_at: self.wake_at.take_for(slots),
            wakes_on_sight: self.wakes_on_sight.take_for(slots),
        }
    }

    #[inline]
    fn of(&mut self, slot: Slot) -> Head<'_> {
        Head {
            mind: &mut self.minds[slot],
            wake_at: &mut self.wake_at[slot],
            wakes_on_sight: &mut self.wakes_on_sight[slot],
        }
    }
}

impl World {
    /// `slots` are in rising order. Returns the first of them that had to wait for a route.
    pub(crate) fn let_think(
        &mut self,
        mut slots: &[Slot],
        budget: &mut RouteBudget,
        nearby: &Nearby,
        threads: &Threads,
    ) -> Option<Slot> {
        let mut all_thoughts = take(&mut self.thoughts);
        let mut first_waiting: Option<Slot> = None;
        while !slots.is_empty() {
            let count = slots.len().min(self.most_jobs_at_once(*budget) * MOBS_PER_JOB);
            let (now, later) = slots.split_at(count);
            let thoughts = &mut all_thoughts[..count.div_ceil(MOBS_PER_JOB)];
            self.run_jobs(now, thoughts, *budget, nearby, threads);

            let routes_before = budget.routes_left;
            for thoughts in thoughts {
                budget.routes_left -= routes_before - thoughts.budget.routes_left;
                first_waiting = first_waiting.or(thoughts.first_waiting.take());
                self.take_over(thoughts);
            }
            slots = later;
        }
        self.thoughts = all_thoughts;
        first_waiting
    }

    pub(crate) fn reserve_thoughts(&mut self, entities: usize) {
        /// More than the orders of one mob usually take. Only a line of chat is longer.
        const ORDER_BYTES: usize = 32;
        const SPARE_ORDER_BYTES: usize = 16 * limits::TEXT_BYTES;

        let budget = RouteBudget::new(entities);
        let jobs = self.most_jobs_at_once(budget).max(self.thoughts.len());
        self.thoughts.resize_with(jobs, || Thoughts {
            orders: Vec::new(),
            events: Vec::new(),
            chores: Vec::new(),
            first_waiting: None,
            budget,
            random: Random(0),
        });
        let mobs = entities.min(MOBS_PER_JOB);
        for thoughts in &mut self.thoughts {
            reserve_total(&mut thoughts.orders, mobs * ORDER_BYTES + SPARE_ORDER_BYTES);
            reserve_total(&mut thoughts.events, mobs);
            reserve_total(&mut thoughts.chores, mobs);
        }
    }

    /// A mob asks for at most one route.
    fn most_jobs_at_once(&self, budget: RouteBudget) -> usize {
        if self.keeps(OldRule::SharedRandom) {
            return 1;
        }
        (budget.routes_left / MOBS_PER_JOB).max(1)
    }

    fn run_jobs(
        &mut self,
        slots: &[Slot],
        thoughts: &mut [Thoughts],
        budget: RouteBudget,
        nearby: &Nearby,
        threads: &Threads,
    ) {
        // These are taken out of the world, so that all jobs can share the rest of it.
        let mut minds = take(&mut self.mobs.mind);
        let mut wake_at = take(&mut self.mobs.wake_at);
        let mut wakes_on_sight = take(&mut self.mobs.wakes_on_sight);
        let mut rest = Heads {
            minds: Part::whole(&mut minds),
            wake_at: Part::whole(&mut wake_at),
            wakes_on_sight: Part::whole(&mut wakes_on_sight),
        };
        let parts = slots.chunks(MOBS_PER_JOB).map(|slots| (slots, rest.take_for(slots)));
        threads.for_each(parts.zip(thoughts), |((slots, mut heads), thoughts)| {
            thoughts.budget = budget;
            thoughts.random = self.random.clone();
            for (index, &slot) in slots.iter().enumerate() {
                self.prefetch_for_thinking(&slots[index..], &heads);
                self.think(slot, heads.of(slot), thoughts, nearby);
            }
        });
        self.mobs.mind = minds;
        self.mobs.wake_at = wake_at;
        self.mobs.wakes_on_sight = wakes_on_sight;
    }

    /// Only a mob's own fields tell which enemy, spawner and cell it will look at. So those are
    /// asked for in a second step, when the fields have arrived.
    #[inline]
    fn prefetch_for_thinking(&self, later_slots: &[Slot], part: &Heads) {
        let mobs = &self.mobs;
        if let Some(&slot) = later_slots.get(2 * AHEAD) {
            part.minds.prefetch(slot);
            part.wake_at.prefetch(slot);
            part.wakes_on_sight.prefetch(slot);
            prefetch(&mobs.position, slot);
            prefetch(&mobs.ticks_left, slot);
            prefetch(&mobs.facing, slot);
            prefetch(&mobs.species, slot);
            prefetch(&mobs.faction, slot);
            prefetch(&mobs.spawner, slot);
            prefetch(&mobs.id, slot);
            prefetch(&mobs.sees, slot);
        }
        if let Some(&slot) = later_slots.get(AHEAD) {
            let enemy = mobs.sees[slot].unwrap_or(slot);
            prefetch(&mobs.position, enemy);
            prefetch(&mobs.status, enemy);
            prefetch(&mobs.faction, enemy);
            prefetch(&mobs.id, enemy);
            prefetch_item(&self.spawners, self.spawner_index(slot));
            prefetch_tiles_around(&self.map, mobs.position[slot].cell(), 1);
        }
    }
}
