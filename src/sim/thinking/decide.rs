//! The stage that decides: which mobs think in this tick, and in what order.
//!
//! A mob sleeps until its timer or an enemy wakes it, and then thinks once. What it thinks is in
//! `behaviour.rs`.

use super::behaviour::Chore;
use super::budget::{MustWait, RouteBudget};
use super::thinker::Thinker;
use crate::content::Tick;
use crate::sim::old_rules::OldRule;
use crate::sim::state::mobs::Mind;
use crate::sim::{Event, Nearby, Random, Slot, World};
use crate::threads::Threads;

/// What some mobs have decided, one after the other.
#[derive(Clone)]
pub(crate) struct Thoughts {
    pub orders: Vec<u8>,
    pub events: Vec<Event>,
    pub chores: Vec<(Slot, Chore)>,
    /// The first of them that had to wait for a route.
    pub first_waiting: Option<Slot>,
    /// These two start as copies of the world's.
    pub budget: RouteBudget,
    pub random: Random,
}

/// The fields of one mob that its thinking changes.
pub(crate) struct Head<'a> {
    pub mind: &'a mut Mind,
    pub wake_at: &'a mut Tick,
    pub wakes_on_sight: &'a mut bool,
}

pub(crate) fn is_awake(now: Tick, wake_at: Tick, wakes_on_sight: bool, sees: Option<Slot>) -> bool {
    let is_due = wake_at <= now;
    let is_alarmed = wakes_on_sight & sees.is_some();
    is_due | is_alarmed
}

impl World {
    /// The third stage of a tick. `nearby` is as the last tick left it.
    pub fn decide(&mut self, nearby: &Nearby, threads: &Threads) {
        self.decide_for_player();
        if self.level.has_waves() {
            self.update_flow_field();
        }
        self.find_awake_mobs(threads);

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

    /// One awake mob thinks.
    pub(crate) fn think(&self, slot: Slot, head: Head, thoughts: &mut Thoughts, nearby: &Nearby) {
        let Head { mind, wake_at, wakes_on_sight } = head;
        let Thoughts { orders, events, chores, first_waiting, budget, random } = thoughts;
        // These depend only on the seed, the tick and the mob, and not on who has thought before.
        let mut own_random = Random::for_mob(self.setup.seed, self.tick, self.mobs.id[slot]);
        let random = if self.keeps(OldRule::SharedRandom) { random } else { &mut own_random };

        let mut thinker =
            Thinker { world: self, slot, mind, wake_at, wakes_on_sight, random, orders, events };
        match thinker.think(nearby, budget) {
            Ok(None) => {}
            Ok(Some(chore)) => chores.push((slot, chore)),
            Err(MustWait) => {
                *thinker.wake_at = self.tick + 1;
                first_waiting.get_or_insert(slot);
            }
        }
    }

    /// Makes the thoughts a part of the world, and leaves them empty.
    pub(crate) fn take_over(&mut self, thoughts: &mut Thoughts) {
        self.orders.append(&mut thoughts.orders);
        self.events.append(&mut thoughts.events);
        self.random = thoughts.random.clone();
        for (slot, chore) in thoughts.chores.drain(..) {
            match chore {
                Chore::March => self.march(slot),
                Chore::LeaveForGood => self.remove_for_good(slot),
            }
        }
    }
}
