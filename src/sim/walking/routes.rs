//! What a walker asks of a route, and what it does with the answer.

use crate::content::Cell;
use crate::sim::thinking::budget::RouteBudget;
use crate::sim::{Slot, World};
use arrayvec::ArrayVec;

/// Only this many steps of a route are kept. The rest is planned again when they have been walked.
pub const MAX_STEPS: usize = 32;

/// The cells that a walker will enter, in order.
pub type Steps = ArrayVec<Cell, MAX_STEPS>;

/// A request for a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    /// Where the walker stands.
    pub from: Cell,
    /// Its goal.
    pub to: Cell,
    /// How many cells the search may go from the start, along each axis.
    pub range: i16,
}

impl Trip {
    /// Short, so that the search for a goal that cannot be reached ends soon.
    pub(crate) const MOB_RANGE: i16 = 32;
    /// Shorter still: hundreds of a wave can ask at once, and the flow field brings them near.
    pub(crate) const WAVE_RANGE: i16 = 12;
    pub(crate) const ANYWHERE: i16 = i16::MAX;

    pub(crate) fn most_per_tick(entities: usize) -> usize {
        // The player's route is not a part of the budget.
        RouteBudget::new(entities).routes_left + 1
    }
}

/// Describes a whole route, even if only its first steps were kept.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plan {
    /// The goal; if that cannot be reached, the nearest cell to it that can.
    pub end: Cell,
    /// The steps along a row or a column.
    pub straight_steps: u32,
    /// The other steps.
    pub diagonal_steps: u32,
}

impl Plan {
    /// How many steps the whole route has.
    pub fn length(&self) -> usize {
        (self.straight_steps + self.diagonal_steps) as usize
    }
}

impl World {
    /// A route has been found for a walker's trip.
    pub(crate) fn accept_plan(&mut self, slot: Slot, trip: Trip, plan: Plan) {
        if self.is_hopeless_chase(slot, trip, plan) {
            self.halt(slot);
            self.as_thinker(slot, |mob| mob.give_up_on_target());
        } else {
            self.mobs.mind[slot].goal = Some(plan.end);
            self.needs_step.push(slot);
        }
    }
}
