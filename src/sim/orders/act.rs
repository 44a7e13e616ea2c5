//! The stage that acts: it carries out the orders, and knows nothing but their bytes.

use crate::content::{Cell, Facing, Point, Tick, ticks};
use crate::measure::{Counter, Counters};
use crate::sim::state::mobs::LastTime;
use crate::sim::tuned::scout::Scout;
use crate::sim::{Event, Id, Packet, Packets, Reader, Slot, State, Status, Trip, World};

const PAUSE_AFTER_REVIVAL: Tick = ticks(1.0);

impl World {
    /// The fourth stage of a tick.
    pub fn act(&mut self, packets: &mut dyn Packets, counters: &mut Counters) {
        // The orders are moved out for a moment, because carrying one out needs the whole world.
        let orders = std::mem::take(&mut self.orders);
        let mut reader = Reader(&orders);
        let mut scout = Scout::new(&orders, &self.mobs);
        while !reader.0.is_empty() {
            scout.go_on(&self.mobs);
            // A packet does not state its length, so nothing after a malformed one can be read.
            let Ok(packet) = packets.decode(&mut reader) else { break };
            counters[Counter::Decoded] += 1;
            self.carry_out(packet);
        }
        counters[Counter::PacketBytes] += orders.len() as u64;
        self.orders = orders;

        if !self.changes.removed.is_empty() {
            self.remove_vanished();
        }
    }

    /// An order is ignored if its mob has died since the order was written.
    fn carry_out(&mut self, packet: &Packet) {
        match *packet {
            Packet::Move { mob, from, to, start } => self.request_route(mob, from, to, start),
            Packet::Stop { mob, facing } => self.stop(mob, facing),
            Packet::Attack { mob, target, damage } => {
                let Some(attacker) = self.find_living(mob) else { return };
                let Some(victim) = self.find_living(target) else { return };
                self.attack(attacker, victim, damage);
            }
            Packet::Say { mob, ref text } => self.say(mob, text),
            Packet::Spawn { spawner, at, facing, ref species } => {
                self.spawn(species, spawner, at, facing)
            }
            Packet::Revive { mob, at, facing } => self.revive(mob, at, facing),
            Packet::Vanish { mob } => self.vanish(mob),
        }
    }

    fn find_living(&self, id: Id) -> Option<Slot> {
        self.mobs.find(id).filter(|&slot| self.mobs.is_alive(slot))
    }

    fn request_route(&mut self, mob: Id, from: Cell, to: Cell, start: Tick) {
        let Some(slot) = self.find_living(mob) else { return };
        if start != self.tick {
            return;
        }
        let range = if mob == Id::PLAYER {
            Trip::ANYWHERE
        } else if self.marches(slot) {
            Trip::WAVE_RANGE
        } else {
            Trip::MOB_RANGE
        };
        self.trips.push((slot, Trip { from, to, range }));
    }

    fn stop(&mut self, mob: Id, facing: Option<Facing>) {
        let Some(slot) = self.find_living(mob) else { return };
        self.halt(slot);
        if let Some(facing) = facing {
            self.mobs.facing[slot] = facing;
        }
    }

    fn say(&mut self, mob: Id, text: &str) {
        let Some(slot) = self.find_living(mob) else { return };
        self.start_talking(slot, text);
    }

    fn spawn(&mut self, species_key: &str, spawner_index: u32, at: Point, facing: Facing) {
        let id = self.new_id();
        let Some(species) = self.level.species_named(species_key) else { return };
        self.add_entity(id, species, spawner_index, at, facing);
        self.events.push(Event::SpawnedOrDespawned(at));
    }

    fn revive(&mut self, mob: Id, at: Point, facing: Facing) {
        let Some(slot) = self.mobs.find(mob) else { return };
        self.teleport(slot, at);
        self.set_status(slot, Status::Exposed);
        self.mobs.facing[slot] = facing;

        let full_health = self.full_health(slot);
        let mind = &mut self.mobs.mind[slot];
        mind.health = full_health;
        mind.home = at.cell();
        mind.hurt_at = LastTime::NEVER;

        self.set_state(slot, State::Idle, PAUSE_AFTER_REVIVAL);
        self.refresh_player_status();
    }

    /// Only marks the mob. Removing all marked mobs together takes one pass over the arrays.
    fn vanish(&mut self, mob: Id) {
        let Some(slot) = self.mobs.find(mob) else { return };
        self.changes.removed.push(slot);
        self.events.push(Event::SpawnedOrDespawned(self.mobs.position[slot]));
    }

    /// Removes the marked mobs from the arrays, and renumbers every slot that is stored anywhere.
    fn remove_vanished(&mut self) {
        self.changes.removed.sort_unstable();
        let removed = &self.changes.removed;
        self.mobs.remove(removed);
        for mind in &mut self.mobs.mind {
            if let Some(target) = mind.target {
                mind.target = target.after_removing(removed);
            }
        }
        self.changes.left_bucket.retain_mut(|slot| slot.renumber(removed));
        self.changes.status.retain_mut(|slot| slot.renumber(removed));
        self.trips.retain_mut(|(slot, _)| slot.renumber(removed));
    }
}
