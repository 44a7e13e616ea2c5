//! The stage that decides: which mobs think in this tick, and in what order.
//!
//! A mob sleeps until its timer or an enemy wakes it, and then thinks once. What it thinks is in
//! `behaviour.rs`. Mobs think on one thread and in order, because they share the budget of routes,
//! and in version 1 also the random numbers.

use super::behaviour::Decision;
use super::blocks::{BLOCK, Marks, SharedList};
use super::prefetch::{AHEAD, prefetch, prefetch_mind, prefetch_tiles_around};
use super::{Nearby, Random, Slot, World};
use crate::threads::Threads;
use prefetch_index::prefetch_index;

const MIN_ROUTES_PER_TICK: usize = 32;
/// A tick may plan one more route for every this many entities.
const ENTITIES_PER_EXTRA_ROUTE: usize = 50;

/// How many more routes may be asked for in this tick. Without a limit, a crowd that wakes all at
/// once would make one very slow tick.
pub(super) struct RouteBudget {
    pub routes_left: usize,
}

/// A mob needs a route, but this tick's budget is spent.
pub(super) struct MustWait;

impl RouteBudget {
    pub fn new(entities: usize) -> Self {
        Self { routes_left: MIN_ROUTES_PER_TICK + entities / ENTITIES_PER_EXTRA_ROUTE }
    }

    pub fn spend_one(&mut self) -> Result<(), MustWait> {
        if self.routes_left == 0 {
            return Err(MustWait);
        }
        self.routes_left -= 1;
        Ok(())
    }
}

impl World {
    /// The third stage of a tick. `nearby` is as the last tick left it.
    pub fn decide(&mut self, nearby: &Nearby, threads: &Threads) {
        self.decide_for_player();
        if self.level.has_waves() {
            self.update_flow_field();
        }
        self.find_awake_mobs(threads);
        self.put_waiting_mobs_first();
        self.let_awake_mobs_think(nearby);
    }

    fn find_awake_mobs(&mut self, threads: &Threads) {
        let now = self.tick;
        let mobs = &self.mobs;
        let awake = SharedList::new(&mut self.awake);
        threads.for_each((0..mobs.len()).step_by(BLOCK), |first| {
            let block = first..mobs.len().min(first + BLOCK);
            let timers = mobs.wake_at[block.clone()].iter();
            let columns = timers.zip(&mobs.wakes_on_sight[block.clone()]).zip(&mobs.sees[block]);
            let mut marks = Marks::new();
            for (mark, ((&wake_at, &wakes_on_sight), sees)) in marks.0.iter_mut().zip(columns) {
                // Unlike `||` and `&&`, `|` and `&` do not branch, so this loop can use vectors.
                *mark = u8::from((wake_at <= now) | (wakes_on_sight & sees.is_some()));
            }
            awake.extend(&marks.slots(first));
        });
        self.awake.sort_unstable();

        if let Some(player) = self.mobs.player() {
            self.awake.retain(|&slot| slot != player);
        }
    }

    /// If every tick started from slot 0, the last slots might never get a route.
    fn put_waiting_mobs_first(&mut self) {
        let first_waiting = self.first_waiting as usize;
        let served_last_tick = self.awake.partition_point(|slot| slot.index() < first_waiting);
        self.awake.rotate_left(served_last_tick);
    }

    /// Only a mob's own fields tell which enemy, spawner and cell it will look at. So those are
    /// asked for in a second step, when the fields have arrived.
    #[inline]
    fn prefetch_for_thinking(&self, later_slots: &[Slot]) {
        let mobs = &self.mobs;
        if let Some(&slot) = later_slots.get(2 * AHEAD) {
            prefetch_mind(&mobs.mind, slot.index());
            prefetch(&mobs.position, slot);
            prefetch(&mobs.ticks_left, slot);
            prefetch(&mobs.facing, slot);
            prefetch(&mobs.species, slot);
            prefetch(&mobs.faction, slot);
            prefetch(&mobs.id, slot);
            prefetch(&mobs.sees, slot);
            prefetch(&mobs.wake_at, slot);
            prefetch(&mobs.wakes_on_sight, slot);
        }
        if let Some(&slot) = later_slots.get(AHEAD) {
            let mind = &mobs.mind[slot];
            let enemy = mobs.sees[slot].or(mind.target).unwrap_or(slot);
            prefetch(&mobs.position, enemy);
            prefetch(&mobs.status, enemy);
            prefetch(&mobs.faction, enemy);
            prefetch(&mobs.id, enemy);
            prefetch_index(&self.spawners, mind.spawner as usize);
            prefetch_tiles_around(&self.map, mobs.position[slot].cell(), 1);
        }
    }

    fn let_awake_mobs_think(&mut self, nearby: &Nearby) {
        let mut budget = RouteBudget::new(self.mobs.len());
        let mut first_waiting: Option<Slot> = None;
        // By index, because `think` needs the whole world, and this list is a part of it.
        for index in 0..self.awake.len() {
            self.prefetch_for_thinking(&self.awake[index..]);
            let slot = self.awake[index];
            if let Err(MustWait) = self.think_with_random(slot, nearby, &mut budget) {
                self.mobs.wake_at[slot] = self.tick + 1;
                if first_waiting.is_none() {
                    first_waiting = Some(slot);
                }
            }
        }
        self.awake.clear();
        self.first_waiting = first_waiting.map_or(0, |slot| slot.index() as u32);
    }

    /// A mob's own generator depends only on the seed, the tick and the mob. So it gives the same
    /// numbers whoever has thought before.
    fn think_with_random(
        &mut self,
        slot: Slot,
        nearby: &Nearby,
        budget: &mut RouteBudget,
    ) -> Decision {
        if !self.level.rules.mobs_have_own_random {
            return self.think(slot, nearby, budget);
        }
        let own = Random::for_mob(self.setup.seed, self.tick, self.mobs.id[slot]);
        let shared = std::mem::replace(&mut self.random, own);
        let decision = self.think(slot, nearby, budget);
        self.random = shared;
        decision
    }
}
