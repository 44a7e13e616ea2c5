//! What a hit does: damage, ambushes and death.

use crate::content::{Cue, Tick, ticks};
use crate::sim::old_rules::OldRule;
use crate::sim::state::mobs::LastTime;
use crate::sim::{Event, Slot, State, Status, World};

/// How long the dead are still drawn.
pub const DYING_TIME: Tick = ticks(0.5);
/// After a hit the player cannot be hurt for this long. Otherwise a crowd would kill in one tick.
const INVULNERABLE_TIME: Tick = ticks(0.4);
const PLAYER_RESPAWN_TIME: Tick = ticks(2.5);
/// The player's hit on a mob that has not noticed them does this many times the damage.
const AMBUSH_MULTIPLIER: f32 = 4.0;
/// The least share of its full health that a bounty loses in an ambush.
const BOUNTY_AMBUSH_SHARE: f32 = 0.4;
/// A hurt mob cannot be ambushed for this long. Otherwise a player who hides between hits would
/// make every hit an ambush.
const ON_GUARD_TIME: Tick = ticks(5.0);
const BOUNTY_HEALTH_MULTIPLIER: f32 = 3.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum DamageSource {
    Player,
    PlayerAmbush,
    /// A mob, or the shockwave tool.
    Other,
}

impl World {
    pub fn full_health(&self, slot: Slot) -> f32 {
        let health = self.species(slot).health;
        match self.bounty_of(slot) {
            Some(bounty) => bounty.health.unwrap_or(health * BOUNTY_HEALTH_MULTIPLIER),
            None => health,
        }
    }

    /// What an entity's hit does, on average.
    pub(crate) fn damage(&self, slot: Slot) -> f32 {
        if self.mobs.is_player(slot) {
            return self.player_damage(slot);
        }
        self.bounty_of(slot).and_then(|bounty| bounty.damage).unwrap_or(self.species(slot).damage)
    }

    pub(crate) fn attack(&mut self, attacker: Slot, victim: Slot, damage: f32) {
        if self.mobs.is_player(attacker) {
            self.attack_by_player(attacker, victim, damage);
        } else {
            self.attack_by_mob(attacker, victim, damage);
        }
        self.as_thinker(victim, |victim| {
            if victim.fights_back(attacker) {
                victim.start_chase(attacker);
            }
        });
    }

    fn attack_by_player(&mut self, player: Slot, victim: Slot, damage: f32) {
        self.set_stealth(player, false);
        if !self.is_unaware_of(victim, player) {
            self.hurt(victim, damage, DamageSource::Player);
            return;
        }
        let mind = &mut self.mobs.mind[victim];
        let is_first_hit = mind.hurt_at.tick().is_none();
        if is_first_hit {
            mind.ambushed = true;
        }
        let mut damage = damage * AMBUSH_MULTIPLIER;
        if self.bounty(victim).is_some() && !self.keeps(OldRule::PlainAmbush) {
            damage = damage.max(self.full_health(victim) * BOUNTY_AMBUSH_SHARE);
        }
        self.hurt(victim, damage, DamageSource::PlayerAmbush);
    }

    fn attack_by_mob(&mut self, attacker: Slot, victim: Slot, damage: f32) {
        self.mobs.mind[attacker].attacked_at = LastTime::at(self.tick);
        self.events.push(Event::Attacked {
            attacker: self.mobs.id[attacker],
            species: self.mobs.species[attacker],
            from: self.mobs.position[attacker],
            to: self.mobs.position[victim],
        });
        self.hurt(victim, damage, DamageSource::Other);
    }

    fn is_unaware_of(&self, slot: Slot, player: Slot) -> bool {
        let mind = &self.mobs.mind[slot];
        mind.target != Some(player)
            && self.mobs.sees[slot] != Some(player)
            && mind.state != State::Fleeing
            && !self.was_hurt_within(slot, ON_GUARD_TIME)
    }

    pub(crate) fn was_hurt_within(&self, slot: Slot, time: Tick) -> bool {
        self.mobs.mind[slot].hurt_at.tick().is_some_and(|hurt_at| self.tick < hurt_at + time)
    }

    pub(crate) fn hurt(&mut self, slot: Slot, damage: f32, source: DamageSource) {
        let by_player = source != DamageSource::Other;
        if self.mobs.is_player(slot) && self.is_invulnerable(slot) {
            return;
        }
        // Only the player can hurt a bounty, so that none is lost in a battle between mobs.
        if !by_player && self.bounty(slot).is_some() {
            return;
        }

        let mind = &mut self.mobs.mind[slot];
        mind.health -= damage;
        mind.hurt_at = LastTime::at(self.tick);
        self.events.push(Event::Hurt {
            victim: self.mobs.id[slot],
            at: self.mobs.position[slot],
            damage,
            by_player,
            ambush: source == DamageSource::PlayerAmbush,
        });

        if mind.health <= 0.0 {
            if by_player {
                self.quest.kills += 1;
            }
            self.kill(slot);
        }
    }

    fn is_invulnerable(&self, player: Slot) -> bool {
        let has_won_run = self.level.has_waves() && self.quest.won.is_some();
        has_won_run || self.was_hurt_within(player, INVULNERABLE_TIME)
    }

    pub(crate) fn kill(&mut self, slot: Slot) {
        if !self.mobs.is_alive(slot) {
            return;
        }
        self.halt(slot);
        self.stop_talking(slot);
        self.set_status(slot, Status::Dead);
        let mind = &mut self.mobs.mind[slot];
        mind.health = 0.0;
        mind.hurt_at = LastTime::at(self.tick);

        let at = self.mobs.position[slot];
        self.events.push(Event::Died { species: self.mobs.species[slot], at });
        if self.mobs.is_player(slot) {
            self.count_death();
            self.events.push(Event::Cue(Cue::Fall, at));
            self.set_state(slot, State::Dead, PLAYER_RESPAWN_TIME);
        } else if let Some(bounty) = self.bounty(slot) {
            self.claim_bounty(slot, bounty);
            self.set_state(slot, State::Dead, DYING_TIME);
        } else {
            let respawn_time = self.spawner_of(slot).respawn;
            self.set_state(slot, State::Dead, respawn_time);
        }
    }
}
