//! The player: an entity like the others, whose decisions come from commands.

use super::{Event, Id, Packet, Slot, Status, World};
use crate::content::{Cell, Cue, Facing, Level, Point, Tick, ticks};

/// How long after the last wound healing starts, and the share of full health that a tick heals.
const HEALING: (Tick, f32) = (ticks(3.0), 1.0 / 600.0);
/// The share of full speed in stealth.
const SNEAKING_PACE: f32 = 0.6;

#[derive(Clone, Debug, Default)]
pub struct Hero {
    /// Where the player returns after dying.
    pub start: Option<Cell>,
    pub heading: (i8, i8),
    pub prey: Option<Id>,
    pub striking: bool,
    pub sneaking: bool,
    pub watching: bool,
    /// Ticks of walking in stealth, less what has been won back in the open.
    pub stealth_spent: Tick,
    /// A portal takes whoever steps onto it, not whoever stands on it.
    pub(super) last_cell: Cell,
}

impl Hero {
    pub(super) fn arrive(&mut self, at: Cell) {
        (self.last_cell, self.prey, self.stealth_spent) = (at, None, 0);
    }
}

impl World {
    pub(super) fn send_player(&mut self, player: Slot, goal: Cell) {
        self.hero.prey = None;
        self.halt(player);
        if self.mobs.is_alive(player) {
            let from = self.mobs.position[player].cell();
            self.mobs.mind[player].goal = Some(self.map.nearest_reachable(from, goal));
        }
    }

    pub(super) fn steer(&mut self, heading: (i8, i8)) {
        if let Some(player) = self.mobs.player().filter(|_| heading != self.hero.heading) {
            self.halt(player);
            self.hero.prey = None;
        }
        self.hero.heading = heading;
    }

    pub(super) fn set_stealth(&mut self, player: Slot, on: bool) {
        if std::mem::replace(&mut self.hero.sneaking, on) != on {
            self.events.push(Event::Cue(
                if on { Cue::Hide } else { Cue::Reveal },
                self.mobs.position[player],
            ));
            self.refresh_player_status();
        }
    }

    pub(super) fn set_watching(&mut self, on: bool) {
        self.hero.watching = on;
        self.refresh_player_status();
    }

    pub(super) fn refresh_player_status(&mut self) {
        if let Some(player) = self.mobs.player().filter(|&player| self.mobs.is_alive(player)) {
            let hidden = self.hero.sneaking || self.hero.watching;
            self.set_status(player, if hidden { Status::Hidden } else { Status::Exposed });
        }
    }

    /// An entity's speed as it is now, in cells a tick.
    pub(super) fn pace(&self, slot: Slot) -> f32 {
        let sneaking = self.hero.sneaking && self.mobs.player() == Some(slot);
        self.species(slot).speed * if sneaking { SNEAKING_PACE } else { 1.0 }
    }

    /// Whether the player's blows land on this mob.
    pub fn is_foe(&self, slot: Slot) -> bool {
        let faction = self.level.species(Level::PLAYER_SPECIES).faction;
        self.mobs.id[slot] != Id::PLAYER
            && self.mobs.is_alive(slot)
            && (self.stances.hostile(faction, self.mobs.faction[slot])
                || self.bounty(slot).is_some())
    }

    pub(super) fn decide_for_player(&mut self) {
        let striking = std::mem::take(&mut self.hero.striking);
        let Some(player) = self.mobs.player() else { return };
        if !self.mobs.is_alive(player) {
            return self.return_from_death(player);
        }
        self.recover(player);
        let prey =
            self.hero.prey.and_then(|id| self.mobs.find(id)).filter(|&prey| self.is_foe(prey));
        self.hero.prey = prey.map(|prey| self.mobs.id[prey]);
        match (prey, self.mobs.mind[player].goal) {
            (Some(prey), _) => self.pursue(player, prey),
            _ if self.mobs.is_walking(player) => {}
            _ if self.hero.heading != (0, 0) => self.follow_heading(player),
            (_, Some(goal)) => self.order_move(player, goal),
            _ => {}
        }
        if striking {
            self.strike(player, None);
        }
    }

    fn return_from_death(&mut self, player: Slot) {
        let start = self.hero.start.filter(|_| self.mobs.wake[player] <= self.tick);
        if let Some(cell) = start.and_then(|start| self.map.open_near(start, |_| true)) {
            let at = cell.centre();
            self.hero.arrive(cell);
            self.hero.sneaking = false;
            Packet::<&str>::Revive { mob: Id::PLAYER, at, facing: Facing::South }
                .write(&mut self.orders);
            self.events.push(Event::Cue(Cue::Revive, at));
        }
    }

    fn recover(&mut self, player: Slot) {
        let (full, walking) = (self.full_health(player), self.mobs.is_walking(player));
        let mind = &mut self.mobs.mind[player];
        if mind.hurt_at.is_some_and(|tick| self.tick > tick + HEALING.0) {
            mind.health = (mind.health + full * HEALING.1).min(full);
        }
        if !self.hero.sneaking {
            self.hero.stealth_spent = self.hero.stealth_spent.saturating_sub(1);
        } else if let Some(limit) = self.level.stealth_limit.filter(|_| walking) {
            self.hero.stealth_spent = (self.hero.stealth_spent + 1).min(limit);
            self.set_stealth(player, self.hero.stealth_spent < limit);
        }
    }

    /// Steps the way that the keys point, sliding along a wall that blocks a diagonal.
    fn follow_heading(&mut self, player: Slot) {
        let (dx, dy) = (i16::from(self.hero.heading.0), i16::from(self.hero.heading.1));
        let here = self.mobs.position[player].cell();
        let steps = [here.step(dx, dy), here.step(dx, 0), here.step(0, dy)];
        if let Some(next) =
            steps.into_iter().find(|&next| next != here && self.map.can_step(here, next))
        {
            self.stride_to(player, next);
        }
        self.mobs.facing[player] = Facing::towards(Point::new(dx.into(), dy.into()));
    }

    fn pursue(&mut self, player: Slot, prey: Slot) {
        let (here, there) = (self.mobs.position[player], self.mobs.position[prey]);
        if here.within(self.species(player).reach * 0.9, there) {
            self.order_stop(player, None);
            self.strike(player, Some(prey));
        } else if !self.mobs.is_walking(player) || self.tick.is_multiple_of(15) {
            let goal = self.map.nearest_reachable(here.cell(), there.cell());
            self.hero.prey = self.hero.prey.filter(|_| goal == there.cell());
            self.order_move(player, goal);
        }
    }

    /// One swing, towards `prey` or else the nearest foe. It hits every foe in that half circle.
    fn strike(&mut self, player: Slot, prey: Option<Slot>) {
        if self.until_ready(player) > 0 {
            return;
        }
        let (here, species) = (self.mobs.position[player], self.species(player));
        let (reach, damage) = (species.reach, species.damage);
        let in_reach = |world: &Self, slot: Slot| {
            world.mobs.position[slot].within(reach, here) && world.is_foe(slot)
        };
        let aim = prey.or_else(|| self.mobs.nearest(here, |slot| in_reach(self, slot)));
        let ahead =
            aim.map_or(self.mobs.facing[player].vector(), |aim| self.mobs.position[aim] - here);
        for slot in self.mobs.slots() {
            let Point { x, y } = self.mobs.position[slot] - here;
            if in_reach(self, slot) && x * ahead.x + y * ahead.y >= 0.0 {
                self.order_attack(player, slot, damage);
            }
        }
        self.mobs.facing[player] = Facing::towards(ahead);
        self.mobs.mind[player].attacked_at = Some(self.tick);
        let species = Level::PLAYER_SPECIES;
        self.events.push(Event::Attacked {
            attacker: Id::PLAYER,
            species,
            from: here,
            to: here + ahead,
        });
    }

    pub(super) fn check_portals(&mut self) {
        let Some(player) = self.mobs.player() else { return };
        let cell = self.mobs.position[player].cell();
        if std::mem::replace(&mut self.hero.last_cell, cell) != cell
            && let Some(portal) = self.level.portals.iter().find(|portal| portal.at == cell)
        {
            self.leaving = self.setup.pack.level(&portal.to).ok();
        }
    }
}
