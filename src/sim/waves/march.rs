//! How the mobs of a wave come at the player: step by step, down the flow field.

use crate::content::{Point, Tick, ticks};
use crate::sim::old_rules::OldRule;
use crate::sim::{Slot, State, Status, World};
use std::sync::Arc;

/// The flow field is searched again whenever the player moves, so it covers only this many cells to
/// each side of them.
const NEAR: i16 = 160;
/// A mob that has arrived, or finds no way, waits this long before it tries again.
const PAUSE: Tick = ticks(0.5);

impl World {
    /// The horde heads for the lure, or else for where the player was last seen.
    pub(crate) fn update_flow_field(&mut self) {
        let Some(player) = self.mobs.player() else { return };
        let here = self.mobs.position[player].cell();
        let goal = match self.lure {
            Some(lure) => lure.at,
            None if self.mobs.status[player] == Status::Exposed => here,
            None => self.flow_field.goal.unwrap_or(here),
        };
        if self.flow_field.goal_for(self.walls_hash) != Some(goal) {
            self.flow_field.lead_to(goal, NEAR, &self.map, self.walls_hash);
        }
    }

    /// The far field only has to bring a mob into the near one. So its goal may be an old one.
    fn update_far_flow_field(&mut self) {
        let old_goal = self.far_flow_field.goal_for(self.walls_hash);
        let is_good = old_goal.is_some_and(|goal| self.flow_field.reaches(goal));
        if !is_good && let Some(goal) = self.flow_field.goal {
            Arc::make_mut(&mut self.far_flow_field).lead_to(
                goal,
                i16::MAX,
                &self.map,
                self.walls_hash,
            );
        }
    }

    /// By the field that knows a way. If neither does, the near one leads straight on.
    fn next_marching_step(&mut self, from: Point, offset: Point) -> Option<Point> {
        if !self.flow_field.reaches(from.cell()) && !self.keeps(OldRule::FarWavesWalkStraight) {
            self.update_far_flow_field();
            if self.far_flow_field.reaches(from.cell()) {
                return self.far_flow_field.next_step(from, offset, &self.map);
            }
        }
        self.flow_field.next_step(from, offset, &self.map)
    }

    pub(crate) fn marches(&self, slot: Slot) -> bool {
        self.wave_of(slot).is_some() && self.can_move(slot)
    }

    /// Starts one step, and sleeps until it ends.
    pub(crate) fn march(&mut self, slot: Slot) {
        let from = self.mobs.position[slot];
        let offset = self.mobs.mind[slot].offset;
        let mut sleep = PAUSE;
        if let Some(to) = self.next_marching_step(from, offset) {
            self.mobs.mind[slot].goal = None;
            self.start_step(slot, to);
            sleep = self.mobs.ticks_left[slot].ceil() as Tick;
        }
        self.set_state(slot, State::Marching, sleep);
    }
}
