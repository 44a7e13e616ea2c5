//! How the mobs of a wave come at the player: step by step, down the flow field.

use super::{Slot, State, Status, World};
use crate::content::{Tick, ticks};

/// A mob that has arrived, or finds no way, waits this long before it tries again.
const PAUSE: Tick = ticks(0.5);

impl World {
    /// The horde heads for the lure, or else for where the player was last seen.
    pub(super) fn update_flow_field(&mut self) {
        let Some(player) = self.mobs.player() else { return };
        let here = self.mobs.position[player].cell();
        let goal = match self.lure {
            Some(lure) => lure.at,
            None if self.mobs.status[player] == Status::Exposed => here,
            None => self.flow_field.goal.unwrap_or(here),
        };
        self.flow_field.lead_to(goal, &self.map, self.walls_hash);
    }

    pub(super) fn marches(&self, slot: Slot) -> bool {
        self.wave_of(slot).is_some() && self.can_move(slot)
    }

    /// Starts one step, and sleeps until it ends.
    pub(super) fn march(&mut self, slot: Slot) {
        let from = self.mobs.position[slot];
        let offset = self.mobs.mind[slot].offset;
        let mut sleep = PAUSE;
        if let Some(to) = self.flow_field.next_step(from, offset, &self.map) {
            self.mobs.mind[slot].goal = None;
            self.start_step_to(slot, to);
            sleep = self.mobs.ticks_left[slot].ceil() as Tick;
        }
        self.set_state(slot, State::Marching, sleep);
    }
}
