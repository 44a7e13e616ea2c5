//! Spawners in a running world: how many mobs each should have, and the orders that make it so.

use super::spawner_list::ActiveSpawner;
use crate::content::{Facing, Point, Role, Spawner};
use crate::sim::old_rules::OldRule;
use crate::sim::{Id, Packet, Slot, State, World};

/// A large crowd arrives over several ticks, so that the window does not freeze. A wave needs
/// no such limit, because its timetable spreads it.
const MAX_SPAWNS_PER_TICK: u32 = 2048;
/// The spawner index of the player, who comes from no spawner.
pub(crate) const NO_SPAWNER: u32 = u32::MAX;

impl World {
    /// The second stage of a tick.
    pub fn run_spawners(&mut self) {
        if self.level.has_waves() {
            self.run_waves();
        }
        let is_settled = self.spawners.is_settled && self.spawner_distance.is_none();
        let spawned = if is_settled { 0 } else { self.settle_spawners() };
        self.reserve_for(self.mobs.len() + spawned as usize);
    }

    /// Returns how many mobs it has ordered to appear.
    fn settle_spawners(&mut self) -> u32 {
        let mut spawned = 0;
        let mut has_surplus = false;
        let mut is_settled = true;
        for position in 0..self.spawners.in_use().len() {
            let index = self.spawners.in_use()[position] as usize;
            let due = self.mobs_due_at(index);
            let ActiveSpawner { ref config, present, .. } = self.spawners[index];
            is_settled &= present == due && self.max_player_distance(config).is_none();
            if present < due {
                let mut count = due - present;
                if !matches!(config.role, Role::Wave(_)) || self.keeps(OldRule::WavesFillSlowly) {
                    count = count.min(MAX_SPAWNS_PER_TICK.saturating_sub(spawned));
                }
                self.order_spawns(index, count);
                spawned += count;
            } else if present > due {
                has_surplus = true;
            }
        }
        if has_surplus {
            self.despawn_surplus();
        }
        self.spawners.is_settled = is_settled;
        spawned
    }

    fn order_spawns(&mut self, index: usize, count: u32) {
        for _ in 0..count {
            let (at, facing) = self.next_spawn_point(index);
            let species = self.level.species(self.spawners[index].config.species).key.as_str();
            Packet::Spawn { spawner: index as u32, at, facing, species }.write(&mut self.orders);
        }
        self.spawners.edit()[index].present += count;
    }

    fn next_spawn_point(&mut self, index: usize) -> (Point, Facing) {
        let mut random = self.random.clone();
        let point = self.pick_spawn_point(&self.spawners[index].config, &mut random);
        self.random = random;
        point
    }

    /// Fills every spawner at once, so that a map has its mobs from its first tick.
    pub(crate) fn fill_spawners(&mut self) {
        self.reserve_for(self.mobs.len() + self.mobs_due() as usize);
        for index in 0..self.spawners.len() {
            let species = self.spawners[index].config.species;
            let count = self.mobs_due_at(index);
            for _ in 0..count {
                let (at, facing) = self.next_spawn_point(index);
                let id = self.new_id();
                self.add_entity(id, species, index as u32, at, facing);
            }
            self.spawners.edit()[index].present = count;
        }
    }

    pub(crate) fn new_id(&mut self) -> Id {
        let id = Id(self.next_id);
        self.next_id += 1;
        id
    }

    pub(crate) fn spawner_index(&self, slot: Slot) -> usize {
        self.mobs.spawner[slot] as usize
    }

    /// The spawner that a mob came from. The player has none, and must not be asked about.
    pub(crate) fn spawner_of(&self, slot: Slot) -> &Spawner {
        &self.spawners[self.spawner_index(slot)].config
    }

    /// How many mobs there will be once all spawners have caught up.
    pub fn mobs_due(&self) -> u32 {
        self.spawners.in_use().iter().map(|&index| self.mobs_due_at(index as usize)).sum()
    }

    /// How many mobs one spawner should have now.
    #[inline]
    fn mobs_due_at(&self, index: usize) -> u32 {
        let active = &self.spawners[index];
        if self.is_player_too_far(&active.config) { 0 } else { active.wanted }
    }

    #[inline]
    fn max_player_distance(&self, config: &Spawner) -> Option<f32> {
        self.spawner_distance.or(config.max_player_distance)
    }

    #[inline]
    fn is_player_too_far(&self, config: &Spawner) -> bool {
        let Some(player) = self.mobs.player() else { return false };
        let Some(limit) = self.max_player_distance(config) else { return false };
        let is_bounty = matches!(config.role, Role::Bounty(_));
        !is_bounty && !self.mobs.position[player].within(limit, config.at.centre())
    }

    /// The newest mobs go first.
    fn despawn_surplus(&mut self) {
        for slot in self.mobs.slots().rev() {
            let index = self.spawner_index(slot);
            if let Some(active) = self.spawners.get(index)
                && active.present > self.mobs_due_at(index)
            {
                self.despawn(slot);
            }
        }
    }

    /// Despawns a mob so that its spawner does not replace it.
    pub(crate) fn remove_for_good(&mut self, slot: Slot) {
        let index = self.spawner_index(slot);
        let active = &mut self.spawners.edit()[index];
        active.wanted = active.wanted.saturating_sub(1);
        self.despawn(slot);
        self.spawners.retire_if_spent(index);
    }

    fn despawn(&mut self, slot: Slot) {
        if self.mobs.mind[slot].state == State::Leaving {
            return;
        }
        self.mobs.mind[slot].state = State::Leaving;
        let index = self.spawner_index(slot);
        self.spawners.edit()[index].present -= 1;
        self.order(Packet::Vanish { mob: self.mobs.id[slot] });
    }
}
