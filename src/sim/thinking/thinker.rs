//! A mob that is deciding something. It can read the world, but it changes only its own mind and
//! what it adds to the orders and events. That is why many mobs can think at once.

use crate::content::{Point, Species, Tick};
use crate::sim::state::mobs::Mind;
use crate::sim::{Event, Random, Slot, State, World};
use std::mem::take;

pub(crate) struct Thinker<'a> {
    /// A thinker must not read the minds in it, or their timers: other thinkers have those.
    pub world: &'a World,
    pub slot: Slot,
    pub mind: &'a mut Mind,
    pub wake_at: &'a mut Tick,
    pub wakes_on_sight: &'a mut bool,
    pub random: &'a mut Random,
    pub orders: &'a mut Vec<u8>,
    pub events: &'a mut Vec<Event>,
}

impl World {
    /// Lets one entity decide something outside its turn to think, such as when it is hit.
    pub(crate) fn as_thinker<T>(
        &mut self,
        slot: Slot,
        decide: impl FnOnce(&mut Thinker) -> T,
    ) -> T {
        let mut mind = self.mobs.mind[slot];
        let mut wake_at = self.mobs.wake_at[slot];
        let mut wakes_on_sight = self.mobs.wakes_on_sight[slot];
        let mut random = self.random.clone();
        let mut orders = take(&mut self.orders);
        let mut events = take(&mut self.events);
        let result = decide(&mut Thinker {
            world: self,
            slot,
            mind: &mut mind,
            wake_at: &mut wake_at,
            wakes_on_sight: &mut wakes_on_sight,
            random: &mut random,
            orders: &mut orders,
            events: &mut events,
        });
        self.mobs.mind[slot] = mind;
        self.mobs.wake_at[slot] = wake_at;
        self.mobs.wakes_on_sight[slot] = wakes_on_sight;
        self.random = random;
        self.orders = orders;
        self.events = events;
        result
    }

    pub(crate) fn set_state(&mut self, slot: Slot, state: State, sleep: Tick) {
        self.as_thinker(slot, |mob| mob.set_state(state, sleep));
    }

    pub(crate) fn can_move(&self, slot: Slot) -> bool {
        self.species(slot).speed > 0.0
    }

    pub(crate) fn can_fight(&self, slot: Slot) -> bool {
        self.damage(slot) > 0.0
    }
}

impl<'a> Thinker<'a> {
    /// Changes its state, and lets it sleep for `sleep` ticks.
    pub fn set_state(&mut self, state: State, sleep: Tick) {
        let can_react = self.can_move() || self.can_fight();
        *self.wakes_on_sight = can_react && state.is_calm() && !self.is_distracted();
        *self.wake_at = self.world.tick.saturating_add(sleep);
        if self.mind.state != State::Leaving {
            self.mind.state = state;
        }
        if !state.is_fighting() {
            self.mind.target = None;
        }
    }

    #[inline]
    pub fn position(&self) -> Point {
        self.world.mobs.position[self.slot]
    }

    #[inline]
    pub fn species(&self) -> &'a Species {
        self.world.species(self.slot)
    }

    pub fn can_move(&self) -> bool {
        self.world.can_move(self.slot)
    }

    pub fn can_fight(&self) -> bool {
        self.world.can_fight(self.slot)
    }
}
