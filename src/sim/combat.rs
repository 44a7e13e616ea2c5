//! Blows, wounds and death.

use super::{Event, Id, Packet, Slot, State, Status, World};
use crate::content::{Cue, Tick, ticks};

/// How long the dead are still drawn.
pub const DYING: Tick = ticks(0.5);
/// After a blow the player is safe for this long, so that a crowd is a danger and not a guillotine.
const GRACE: Tick = ticks(0.4);
const PLAYER_RETURNS: Tick = ticks(2.5);
/// A blow from the player on a mob that has not noticed them counts this many times.
const AMBUSH: f32 = 4.0;
/// A wounded mob cannot be ambushed for this long, or hiding between blows would make each one.
const ON_GUARD: Tick = ticks(5.0);
const BOUNTY_HEALTH: f32 = 3.0;

impl World {
    pub fn full_health(&self, slot: Slot) -> f32 {
        self.species(slot).health * if self.bounty(slot).is_some() { BOUNTY_HEALTH } else { 1.0 }
    }

    /// The ticks before it may attack again.
    pub fn until_ready(&self, slot: Slot) -> Tick {
        let ready =
            self.mobs.mind[slot].attacked_at.map_or(0, |tick| tick + self.species(slot).cooldown);
        ready.saturating_sub(self.tick)
    }

    pub(super) fn order_attack(&mut self, slot: Slot, target: Slot, damage: f32) {
        let damage = damage * (1.0 + 0.25 * self.random.signed());
        let (mob, target) = (self.mobs.id[slot], self.mobs.id[target]);
        Packet::<&str>::Attack { mob, target, damage }.write(&mut self.orders);
    }

    pub(super) fn attack(&mut self, slot: Slot, victim: Slot, damage: f32) {
        let attacker = self.mobs.id[slot];
        if attacker == Id::PLAYER {
            let mind = &mut self.mobs.mind[victim];
            let unawares = mind.target != Some(slot)
                && mind.hurt_at.is_none_or(|tick| self.tick >= tick + ON_GUARD)
                && self.mobs.sees[victim] != Some(slot)
                && mind.state != State::Fleeing;
            mind.ambushed |= unawares && mind.hurt_at.is_none();
            self.set_stealth(slot, false);
            self.hurt(victim, if unawares { damage * AMBUSH } else { damage }, true, unawares);
        } else {
            let (species, from, to) =
                (self.mobs.species[slot], self.mobs.position[slot], self.mobs.position[victim]);
            self.mobs.mind[slot].attacked_at = Some(self.tick);
            self.events.push(Event::Attacked { attacker, species, from, to });
            self.hurt(victim, damage, false, false);
        }
        let free =
            self.mobs.watchful[victim] || (attacker == Id::PLAYER && self.mobs.is_alive(victim));
        if free && self.mobs.id[victim] != Id::PLAYER && self.species(victim).damage > 0.0 {
            self.engage(victim, slot);
        }
    }

    /// Only the player can hurt a bounty, so that none is lost to a passing battle.
    pub(super) fn hurt(&mut self, slot: Slot, damage: f32, by_player: bool, ambush: bool) {
        let victim = self.mobs.id[slot];
        let in_grace = self.mobs.mind[slot].hurt_at.is_some_and(|tick| self.tick < tick + GRACE);
        if (victim == Id::PLAYER && in_grace) || (!by_player && self.bounty(slot).is_some()) {
            return;
        }
        let mind = &mut self.mobs.mind[slot];
        (mind.health, mind.hurt_at) = (mind.health - damage, Some(self.tick));
        self.events.push(Event::Hurt {
            victim,
            at: self.mobs.position[slot],
            damage,
            by_player,
            ambush,
        });
        if mind.health <= 0.0 {
            self.quest.kills += u32::from(by_player);
            self.kill(slot);
        }
    }

    pub(super) fn kill(&mut self, slot: Slot) {
        if !self.mobs.is_alive(slot) {
            return;
        }
        let at = self.mobs.position[slot];
        self.halt(slot);
        self.set_status(slot, Status::Dead);
        let (id, mind) = (self.mobs.id[slot], &mut self.mobs.mind[slot]);
        if mind.talks_until > self.tick {
            self.bubbles.retain(|bubble| bubble.speaker != id);
        }
        (mind.health, mind.hurt_at, mind.talks_until) = (0.0, Some(self.tick), 0);
        self.events.push(Event::Died { species: self.mobs.species[slot], at });
        let absence = if id == Id::PLAYER {
            self.quest.deaths += 1;
            self.events.push(Event::Cue(Cue::Fall, at));
            PLAYER_RETURNS
        } else if let Some(bounty) = self.bounty(slot) {
            self.claim(slot, bounty);
            DYING
        } else {
            self.nests[self.mobs.mind[slot].nest as usize].spawner.respawn
        };
        self.turn_to(slot, State::Dead, absence);
    }
}
