//! The stage that acts: it carries out the orders, knowing nothing but their bytes.

use super::world::Bubble;
use super::{Event, Id, Packet, Packets, Reader, Slot, State, Status, Trip, World};
use crate::content::{Facing, Point, Tick, ticks};
use crate::measure::{Counter, Counters};
use arrayvec::ArrayString;

const BUBBLE_TIME: Tick = ticks(3.0);

impl World {
    pub fn act(&mut self, packets: &mut dyn Packets, counters: &mut Counters) {
        let orders = std::mem::take(&mut self.orders);
        let mut reader = Reader(&orders);
        // A packet has no length of its own, so nothing after a malformed one can be read.
        while !reader.0.is_empty()
            && let Ok(packet) = packets.decode(&mut reader)
        {
            counters[Counter::Decoded] += 1;
            self.carry_out(packet);
        }
        counters[Counter::PacketBytes] += orders.len() as u64;
        self.orders = orders;
        if !self.changes.removed.is_empty() {
            self.remove_vanished();
        }
    }

    /// An order lapses, as `None`, if its mob has died since it was written.
    fn carry_out(&mut self, packet: &Packet) -> Option<()> {
        match *packet {
            Packet::Move { mob, from, to, start } => {
                let slot = self.living(mob).filter(|_| start == self.tick)?;
                let range = if mob == Id::PLAYER { Trip::ANYWHERE } else { Trip::MOB_RANGE };
                self.trips.push((slot, Trip { from, to, range }));
            }
            Packet::Stop { mob, facing } => {
                let slot = self.living(mob)?;
                self.halt(slot);
                self.mobs.facing[slot] = facing?;
            }
            Packet::Attack { mob, target, damage } => {
                self.attack(self.living(mob)?, self.living(target)?, damage)
            }
            Packet::Say { mob, ref text } => self.say(self.living(mob)?, text),
            Packet::Spawn { nest, at, facing, ref species } => {
                let (id, species) = (self.new_id(), self.level.species_named(species)?);
                self.add(id, species, nest, at, facing);
                self.events.push(Event::Popped(at));
            }
            Packet::Revive { mob, at, facing } => self.revive(self.mobs.find(mob)?, at, facing),
            Packet::Vanish { mob } => {
                let slot = self.mobs.find(mob)?;
                self.changes.removed.push(slot);
                self.events.push(Event::Popped(self.mobs.position[slot]));
            }
        }
        Some(())
    }

    fn living(&self, id: Id) -> Option<Slot> {
        self.mobs.find(id).filter(|&slot| self.mobs.is_alive(slot))
    }

    pub(super) fn most_bubbles(entities: usize) -> usize {
        16 + entities / 32
    }

    fn say(&mut self, slot: Slot, text: &str) {
        let room = self.bubbles.len() < Self::most_bubbles(self.mobs.len());
        if let (true, Ok(text)) = (room, ArrayString::from(text)) {
            let until = self.tick + BUBBLE_TIME;
            self.mobs.mind[slot].talks_until = until;
            self.bubbles.push_back(Bubble { speaker: self.mobs.id[slot], until, text });
            self.events.push(Event::Said {
                species: self.mobs.species[slot],
                at: self.mobs.position[slot],
            });
        }
    }

    fn revive(&mut self, slot: Slot, at: Point, facing: Facing) {
        self.place(slot, at);
        self.set_status(slot, Status::Exposed);
        self.mobs.facing[slot] = facing;
        let health = self.full_health(slot);
        let mind = &mut self.mobs.mind[slot];
        (mind.health, mind.home, mind.hurt_at) = (health, at.cell(), None);
        self.turn_to(slot, State::Idle, ticks(1.0));
        self.refresh_player_status();
    }

    /// Closes up the arrays, and renumbers every slot that is held anywhere.
    fn remove_vanished(&mut self) {
        self.changes.removed.sort_unstable();
        let removed = &self.changes.removed;
        self.mobs.remove(removed);
        for mind in &mut self.mobs.mind {
            mind.target = mind.target.and_then(|target| target.after_removing(removed));
        }
        let renumber =
            |slot: &mut Slot| slot.after_removing(removed).map(|new| *slot = new).is_some();
        self.changes.moved.retain_mut(renumber);
        self.changes.status.retain_mut(renumber);
        self.trips.retain_mut(|(slot, _)| renumber(slot));
    }
}
