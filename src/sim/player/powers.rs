//! Buying upgrades, and using the powers that they give.

use crate::content::{Cue, Power, Rank, Tick};
use crate::sim::combat::blows::DamageSource;
use crate::sim::commands::Refusal;
use crate::sim::commands::tools::{Blast, Lure};
use crate::sim::{Event, Slot, World};

impl World {
    /// The highest rank of an upgrade that the player has.
    pub fn rank(&self, power: Power) -> Option<&Rank> {
        let ranks = &self.level.upgrades[power].ranks;
        let owned = ranks.len().min(self.quest.ranks[power] as usize);
        ranks[..owned].last()
    }

    /// The rank that is for sale.
    pub fn next_rank(&self, power: Power) -> Option<&Rank> {
        self.level.upgrades[power].ranks.get(self.quest.ranks[power] as usize)
    }

    /// The price of an upgrade's next rank, if the player can buy it now.
    pub fn check_buy(&self, power: Power) -> Result<u32, Refusal> {
        self.require_living_player()?;
        let rank = self.next_rank(power).ok_or("that upgrade is not for sale")?;
        if self.wave().is_some_and(|wave| !wave.is_break) {
            return Err("upgrades are sold between waves");
        }
        if rank.cost > self.quest.points() {
            return Err("the player has too few points for that upgrade");
        }
        Ok(rank.cost)
    }

    pub(crate) fn buy(&mut self, power: Power) -> Result<(), Refusal> {
        self.quest.spent += self.check_buy(power)?;
        self.quest.ranks[power] += 1;
        let at = self.mobs.position[self.require_living_player()?];
        self.events.push(Event::Cue(Cue::Revive, at));
        Ok(())
    }

    /// The ticks before a power can be used again.
    pub fn power_ready_in(&self, power: Power) -> Tick {
        self.player.power_ready_at[power].saturating_sub(self.tick)
    }

    /// The rank of a power, if the player can use it now.
    pub fn check_use(&self, power: Power) -> Result<Rank, Refusal> {
        self.require_living_player()?;
        let rank = self.rank(power).ok_or("the player has not bought that power")?;
        if !power.is_active() {
            return Err("that power works by itself");
        }
        if self.power_ready_in(power) > 0 {
            return Err("that power is not ready");
        }
        Ok(*rank)
    }

    /// Every power works where the player stands, so none needs aiming.
    pub(crate) fn use_power(&mut self, power: Power) -> Result<(), Refusal> {
        let Rank { radius, damage, duration, cooldown, .. } = self.check_use(power)?;
        let player = self.require_living_player()?;
        let here = self.mobs.position[player];
        let until = self.tick + duration;
        match power {
            Power::Shockwave => {
                self.set_stealth(player, false);
                let source = DamageSource::Player;
                self.shockwave(here, Blast { radius, damage, stun: duration, source });
            }
            Power::Lure => self.drop_lure(Lure { at: here.cell(), until, radius, charms: true }),
            Power::Walls => self.raise_ring(here.cell(), radius, until),
            Power::Reach | Power::Stealth => {}
        }
        self.player.power_ready_at[power] = self.tick + cooldown;
        Ok(())
    }

    /// How far the player's swing reaches.
    pub fn player_reach(&self, player: Slot) -> f32 {
        let upgraded = self.rank(Power::Reach).map_or(0.0, |rank| rank.radius);
        self.species(player).reach.max(upgraded)
    }

    pub(crate) fn player_damage(&self, player: Slot) -> f32 {
        let upgraded = self.rank(Power::Reach).map_or(0.0, |rank| rank.damage);
        self.species(player).damage.max(upgraded)
    }

    /// How long the player can sneak. `None` is for ever.
    pub fn stealth_limit(&self) -> Option<Tick> {
        let extra = self.rank(Power::Stealth).map_or(0, |rank| rank.duration);
        Some(self.level.stealth_limit? + extra)
    }

    fn require_living_player(&self) -> Result<Slot, Refusal> {
        let player = self.require_player()?;
        if self.mobs.is_alive(player) { Ok(player) } else { Err("the player is dead") }
    }
}
