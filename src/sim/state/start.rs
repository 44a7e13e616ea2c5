//! How a game starts, and how each map of it starts.

use super::digest;
use crate::content::{Cell, Facing, Level};
use crate::sim::commands::walls::Ring;
use crate::sim::player::control::PlayerState;
use crate::sim::player::quest::Quest;
use crate::sim::spawning::scaling;
use crate::sim::spawning::spawner::NO_SPAWNER;
use crate::sim::waves::flow::FlowField;
use crate::sim::{Event, Id, Mobs, Random, World};
use enum_map::EnumMap;
use std::sync::Arc;

impl World {
    /// Starts the game from its first map.
    pub(crate) fn restart(&mut self) {
        let level = self.setup.level.clone();
        self.random = Random(self.setup.seed);
        self.scope = self.setup.scope;
        self.spawner_distance = None;
        self.scale = match self.setup.mobs {
            Some(mobs) => scaling::scale_for(mobs, &level),
            None => 1.0,
        };
        self.quest = Quest::new(&self.setup.pack, &level, self.tick);
        self.player = PlayerState::default();
        // Set first, so that the player does not seem to come through a portal from another level.
        self.level = level.clone();
        self.enter_level(level);
    }

    /// Starts a map with all its mobs.
    pub(crate) fn enter_level(&mut self, level: Arc<Level>) {
        let previous_level = std::mem::replace(&mut self.level, level);
        // A run of waves is a game of its own. Nothing carries into it, or out of it.
        if self.level.has_waves() || previous_level.has_waves() {
            self.quest = Quest::new(&self.setup.pack, &self.level, self.tick);
            self.player.sneaking = false;
            self.player.power_ready_at = EnumMap::default();
        }
        self.stances = self.level.stances.clone();
        self.reset_map();
        let arrival = self.cell_beside_portal_to(&previous_level).or(self.player.start);
        self.add_player(arrival);
        self.fill_spawners();
        self.events.push(Event::Entered);
    }

    /// A player who comes from another level arrives beside the portal that leads back to it.
    fn cell_beside_portal_to(&self, previous_level: &Level) -> Option<Cell> {
        let has_player = self.level.start.is_some();
        if !has_player || previous_level.key == self.level.key {
            return None;
        }
        let portal = self.level.portals.iter().find(|portal| portal.to == previous_level.key)?;
        self.cell_beside_portal(portal.at)
    }

    /// Empties the world, and builds the level's map and spawners again.
    pub(crate) fn reset_map(&mut self) {
        self.mobs = Mobs::default();
        self.edited_at = None;
        self.lure = None;
        self.ring = Ring::default();
        self.flow_field = FlowField::default();
        self.far_flow_field = Arc::default();
        self.regions = Arc::default();
        self.next_level = None;
        self.walls_hash = digest::hash_walls(&self.level.map);
        self.bubbles.clear();
        self.spawned_species.clear();
        self.has_spawned = vec![false; self.level.species.len()];
        self.clear_tick_output();
        self.changes.reset = true;
        self.build_map_and_spawners();
    }

    /// `at` is `None` on a level that has no player.
    pub(crate) fn add_player(&mut self, at: Option<Cell>) {
        let Some(at) = at else { return };
        self.add_entity(Id::PLAYER, Level::PLAYER_SPECIES, NO_SPAWNER, at.centre(), Facing::South);
        self.player.arrive(at);
        self.refresh_player_status();
    }
}
