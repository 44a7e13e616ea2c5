//! A mob that is deciding something. It can read the world, but it changes only its own mind and
//! what it adds to the orders and events. That is why many mobs can think at once.

use crate::content::{Point, Species, Tick};
use crate::sim::state::mobs::Mind;
use crate::sim::{Event, Mobs, Part, Random, Slot, State, World};
use std::mem::take;

pub(crate) struct Thinker<'a> {
    /// Without its minds: see [`Minds`].
    pub world: &'a World,
    pub slot: Slot,
    pub mind: &'a mut Mind,
    pub wake_at: &'a mut Tick,
    pub wakes_on_sight: &'a mut bool,
    pub random: &'a mut Random,
    pub orders: &'a mut Vec<u8>,
    pub events: &'a mut Vec<Event>,
}

/// The arrays that thinking changes. They are taken out of the world while mobs think, so that the
/// rest of it can be shared.
pub(crate) struct Minds {
    minds: Vec<Mind>,
    wake_at: Vec<Tick>,
    wakes_on_sight: Vec<bool>,
}

/// The same [`Part`] of each of those arrays.
pub(crate) struct MindPart<'a> {
    pub minds: Part<'a, Mind>,
    pub wake_at: Part<'a, Tick>,
    pub wakes_on_sight: Part<'a, bool>,
}

impl Minds {
    #[inline]
    pub fn take_from(mobs: &mut Mobs) -> Self {
        Self {
            minds: take(&mut mobs.mind),
            wake_at: take(&mut mobs.wake_at),
            wakes_on_sight: take(&mut mobs.wakes_on_sight),
        }
    }

    #[inline]
    pub fn give_back(self, mobs: &mut Mobs) {
        mobs.mind = self.minds;
        mobs.wake_at = self.wake_at;
        mobs.wakes_on_sight = self.wakes_on_sight;
    }

    #[inline]
    pub fn whole(&mut self) -> MindPart<'_> {
        MindPart {
            minds: Part::whole(&mut self.minds),
            wake_at: Part::whole(&mut self.wake_at),
            wakes_on_sight: Part::whole(&mut self.wakes_on_sight),
        }
    }
}

impl MindPart<'_> {
    pub fn take_for(&mut self, slots: &[Slot]) -> Self {
        Self {
            minds: self.minds.take_for(slots),
            wake_at: self.wake_at.take_for(slots),
            wakes_on_sight: self.wakes_on_sight.take_for(slots),
        }
    }

    #[inline]
    pub fn thinker<'a>(
        &'a mut self,
        slot: Slot,
        world: &'a World,
        random: &'a mut Random,
        orders: &'a mut Vec<u8>,
        events: &'a mut Vec<Event>,
    ) -> Thinker<'a> {
        let mind = &mut self.minds[slot];
        let wake_at = &mut self.wake_at[slot];
        let wakes_on_sight = &mut self.wakes_on_sight[slot];
        Thinker { world, slot, mind, wake_at, wakes_on_sight, random, orders, events }
    }
}

impl World {
    /// Lets one entity decide something outside its turn to think, such as when it is hit.
    pub(crate) fn as_thinker<T>(
        &mut self,
        slot: Slot,
        decide: impl FnOnce(&mut Thinker) -> T,
    ) -> T {
        let mut minds = Minds::take_from(&mut self.mobs);
        let mut random = self.random.clone();
        let mut orders = take(&mut self.orders);
        let mut events = take(&mut self.events);
        let result =
            decide(&mut minds.whole().thinker(slot, self, &mut random, &mut orders, &mut events));
        minds.give_back(&mut self.mobs);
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
