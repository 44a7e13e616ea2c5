//! A copy of the world that is quick to make and small to keep.

use crate::sim::old_rules::OldSpacing;
use crate::sim::thinking::chat::Bubble;
use crate::sim::tuned::spacing::Spacing;
use crate::sim::{Changes, Mobs, World};

impl World {
    /// The mobs are copied into `memory`. What the last tick left for its later stages and for
    /// drawing is left out, so the copy must play a tick before it is shown.
    pub fn keyframe(&self, mut memory: Mobs) -> Self {
        memory.copy_from(&self.mobs);
        memory.previous_position = Vec::new();
        Self {
            setup: self.setup.clone(),
            level: self.level.clone(),
            map: self.map.clone(),
            mobs: memory,
            spawners: self.spawners.clone(),
            player: self.player.clone(),
            quest: self.quest.clone(),
            bubbles: self.bubbles.clone(),
            ring: self.ring.clone(),
            flow_field: self.flow_field.clone(),
            far_flow_field: self.far_flow_field.clone(),
            regions: self.regions.clone(),
            next_level: self.next_level.clone(),
            stances: self.stances.clone(),
            spawned_species: self.spawned_species.clone(),
            has_spawned: self.has_spawned.clone(),
            random: self.random.clone(),
            orders: Vec::new(),
            events: Vec::new(),
            changes: Changes::default(),
            awake: Vec::new(),
            thoughts: Vec::new(),
            trips: Vec::new(),
            plans: Vec::new(),
            needs_step: Vec::new(),
            next_cells: Vec::new(),
            spacing: Spacing::default(),
            old_spacing: OldSpacing::default(),
            ..*self
        }
    }

    /// The memory that a keyframe's large lists take. Copies share the map, so it is left out.
    pub fn keyframe_bytes(&self) -> usize {
        self.mobs.bytes()
            + self.spawners.bytes()
            + self.flow_field.bytes()
            + size_of::<Bubble>() * self.bubbles.len()
            + self.level.factions.len().pow(2)
    }
}
