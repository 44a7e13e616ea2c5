//! The player: an entity like the others, whose decisions come from commands.

use crate::content::{Cell, Cue, Facing, Level, Point, Power, Tick, ticks};
use crate::sim::state::mobs::LastTime;
use crate::sim::{Event, Id, Packet, Slot, Status, World};
use enum_map::EnumMap;

/// How long after the last hit healing starts.
const HEALING_DELAY: Tick = ticks(3.0);
/// The fraction of full health that one tick heals.
const HEALING_RATE: f32 = 1.0 / 600.0;
/// The fraction of full speed in stealth.
const SNEAKING_SPEED: f32 = 0.6;
/// Against waves, a hit slows the player to this fraction of full speed, for `STAGGER_TIME`.
/// Otherwise they could run through any crowd.
const STAGGERED_SPEED: f32 = 0.55;
const STAGGER_TIME: Tick = ticks(0.4);
/// Against waves, a tick of stealth takes this many ticks to come back.
const STEALTH_RECOVERY_IN_WAVES: Tick = 5;
/// The player walks to this fraction of their reach, so that a moving target is still hit.
const APPROACH_TO: f32 = 0.9;
/// How often the route to a target is planned again.
const REPLAN_INTERVAL: Tick = 15;
const NO_HEADING: (i8, i8) = (0, 0);

/// What the player has and a mob does not. Position, health and the rest are in the mobs' arrays.
#[derive(Clone, Debug, Default)]
pub struct PlayerState {
    /// Where the player returns after dying.
    pub start: Option<Cell>,
    /// The direction of the movement keys, along x and y.
    pub heading: (i8, i8),
    /// The mob that the player follows and attacks until it is dead.
    pub attack_target: Option<Id>,
    /// The player swings once in this tick.
    pub striking: bool,
    pub sneaking: bool,
    /// The player is a spectator, whom no mob sees.
    pub watching: bool,
    /// Rises in each tick of walking in stealth, and falls in each tick out of stealth.
    pub stealth_spent: Tick,
    /// When each power can be used again.
    pub(crate) power_ready_at: EnumMap<Power, Tick>,
    /// A portal works when the player steps onto it, not while they stand on it.
    last_cell: Cell,
}

impl PlayerState {
    pub(crate) fn arrive(&mut self, at: Cell) {
        self.last_cell = at;
        self.attack_target = None;
        self.stealth_spent = 0;
    }
}

impl World {
    pub(crate) fn set_player_goal(&mut self, player: Slot, goal: Cell) {
        self.player.attack_target = None;
        self.halt(player);
        if self.mobs.is_alive(player) {
            let from = self.mobs.position[player].cell();
            self.mobs.mind[player].goal = Some(self.map.nearest_reachable(from, goal));
        }
    }

    pub(crate) fn steer(&mut self, heading: (i8, i8)) {
        if heading == self.player.heading {
            return;
        }
        self.player.heading = heading;
        if let Some(player) = self.mobs.player() {
            self.halt(player);
            self.player.attack_target = None;
        }
    }

    pub(crate) fn set_stealth(&mut self, player: Slot, sneaking: bool) {
        if sneaking == self.player.sneaking {
            return;
        }
        self.player.sneaking = sneaking;
        let cue = if sneaking { Cue::Hide } else { Cue::Reveal };
        self.events.push(Event::Cue(cue, self.mobs.position[player]));
        self.refresh_player_status();
    }

    pub(crate) fn set_watching(&mut self, watching: bool) {
        self.player.watching = watching;
        self.refresh_player_status();
    }

    pub(crate) fn refresh_player_status(&mut self) {
        let Some(player) = self.mobs.player() else { return };
        if self.mobs.is_alive(player) {
            let is_hidden = self.player.sneaking || self.player.watching;
            let status = if is_hidden { Status::Hidden } else { Status::Exposed };
            self.set_status(player, status);
        }
    }

    /// In cells per tick.
    pub(crate) fn current_speed(&self, slot: Slot) -> f32 {
        let speed = self.species(slot).speed;
        if !self.mobs.is_player(slot) {
            speed
        } else if self.player.sneaking {
            speed * SNEAKING_SPEED
        } else if self.level.has_waves() && self.was_hurt_within(slot, STAGGER_TIME) {
            speed * STAGGERED_SPEED
        } else {
            speed
        }
    }

    /// Whether the player's attacks can hit this mob.
    pub fn is_player_enemy(&self, slot: Slot) -> bool {
        if self.mobs.is_player(slot) || !self.mobs.is_alive(slot) {
            return false;
        }
        let player_faction = self.level.species(Level::PLAYER_SPECIES).faction;
        self.stances.hostile(player_faction, self.mobs.faction[slot]) || self.bounty(slot).is_some()
    }

    pub(crate) fn decide_for_player(&mut self) {
        let is_striking = std::mem::take(&mut self.player.striking);
        let Some(player) = self.mobs.player() else { return };
        if !self.mobs.is_alive(player) {
            self.respawn_player(player);
            return;
        }
        self.heal_player(player);
        self.update_stealth(player);
        if let Some(target) = self.find_player_target() {
            self.pursue(player, target);
        } else {
            self.player.attack_target = None;
            self.walk_player(player);
        }
        if is_striking || self.strikes_unasked(player) {
            self.strike(player, None);
        }
    }

    /// Against waves the player swings at whoever comes near. Nobody could press a key that often.
    fn strikes_unasked(&self, player: Slot) -> bool {
        self.level.has_waves()
            && self.mobs.status[player] == Status::Exposed
            && self.player_cooldown_left(player) == 0
            && self.nearest_enemy_in_reach(player).is_some()
    }

    fn player_cooldown_left(&self, player: Slot) -> Tick {
        self.mobs.mind[player].cooldown_left(self.species(player), self.tick)
    }

    fn respawn_player(&mut self, player: Slot) {
        if self.tick < self.mobs.wake_at[player] || self.quest.lost.is_some() {
            return;
        }
        let Some(start) = self.player.start else { return };
        let Some(cell) = self.way_out(start) else { return };
        self.player.arrive(cell);
        self.player.sneaking = false;

        let at = cell.centre();
        self.order(Packet::Revive { mob: Id::PLAYER, at, facing: Facing::South });
        self.events.push(Event::Cue(Cue::Revive, at));
    }

    fn heal_player(&mut self, player: Slot) {
        let full_health = self.full_health(player);
        let mind = &mut self.mobs.mind[player];
        if let Some(hurt_at) = mind.hurt_at.tick()
            && self.tick > hurt_at + HEALING_DELAY
        {
            mind.health = (mind.health + full_health * HEALING_RATE).min(full_health);
        }
    }

    /// Walking in stealth uses it up. Standing still is free, except against waves, which could
    /// otherwise be waited out.
    fn update_stealth(&mut self, player: Slot) {
        if !self.player.sneaking {
            if !self.level.has_waves() || self.tick.is_multiple_of(STEALTH_RECOVERY_IN_WAVES) {
                self.player.stealth_spent = self.player.stealth_spent.saturating_sub(1);
            }
            return;
        }
        let Some(limit) = self.stealth_limit() else { return };
        if self.mobs.is_walking(player) || self.level.has_waves() {
            self.player.stealth_spent = (self.player.stealth_spent + 1).min(limit);
            if self.player.stealth_spent == limit {
                self.set_stealth(player, false);
            }
        }
    }

    /// The mob that the player was told to attack, while it can still be attacked.
    fn find_player_target(&self) -> Option<Slot> {
        let target = self.mobs.find(self.player.attack_target?)?;
        self.is_player_enemy(target).then_some(target)
    }

    fn walk_player(&mut self, player: Slot) {
        if self.mobs.is_walking(player) {
            return;
        }
        if self.player.heading != NO_HEADING {
            self.follow_heading(player);
        } else if let Some(goal) = self.mobs.mind[player].goal {
            self.as_thinker(player, |player| player.order_move(goal));
        }
    }

    /// Steps the way that the keys point. If a wall blocks a diagonal step, slides along the wall.
    fn follow_heading(&mut self, player: Slot) {
        let (dx, dy) = self.player.heading;
        let dx = i16::from(dx);
        let dy = i16::from(dy);
        let here = self.mobs.position[player].cell();
        for next in [here.step(dx, dy), here.step(dx, 0), here.step(0, dy)] {
            if next != here && self.map.can_step(here, next) {
                self.start_step(player, next.centre() + self.mobs.mind[player].offset);
                break;
            }
        }
        self.mobs.facing[player] = Facing::towards(Point::new(dx.into(), dy.into()));
    }

    fn pursue(&mut self, player: Slot, target: Slot) {
        let here = self.mobs.position[player];
        let there = self.mobs.position[target];
        if here.within(self.player_reach(player) * APPROACH_TO, there)
            && self.has_clear_shot(here, there)
        {
            self.as_thinker(player, |player| player.order_stop(None));
            self.strike(player, Some(target));
        } else if !self.mobs.is_walking(player) || self.tick.is_multiple_of(REPLAN_INTERVAL) {
            let goal = self.map.nearest_reachable(here.cell(), there.cell());
            let is_reachable = goal == there.cell();
            if !is_reachable {
                self.player.attack_target = None;
            }
            self.as_thinker(player, |player| player.order_move(goal));
        }
    }

    /// One swing, which hits every enemy in the half circle in front of the player.
    fn strike(&mut self, player: Slot, target: Option<Slot>) {
        if self.player_cooldown_left(player) > 0 {
            return;
        }
        let here = self.mobs.position[player];
        let reach = self.player_reach(player);
        let ahead = self.strike_direction(player, target);
        for slot in self.mobs.slots() {
            if self.is_enemy_in_reach(slot, here, reach) {
                let offset = self.mobs.position[slot] - here;
                let is_in_front = offset.dot(ahead) >= 0.0;
                if is_in_front {
                    self.as_thinker(player, |player| player.order_attack(slot));
                }
            }
        }

        self.mobs.facing[player] = Facing::towards(ahead);
        self.mobs.mind[player].attacked_at = LastTime::at(self.tick);
        self.events.push(Event::Attacked {
            attacker: Id::PLAYER,
            species: Level::PLAYER_SPECIES,
            from: here,
            to: here + ahead,
        });
    }

    /// Towards `target`, or else the nearest enemy in reach, or else the way the player faces.
    fn strike_direction(&self, player: Slot, target: Option<Slot>) -> Point {
        let here = self.mobs.position[player];
        if let Some(target) = target {
            return self.mobs.position[target] - here;
        }
        match self.nearest_enemy_in_reach(player) {
            Some(nearest) => self.mobs.position[nearest] - here,
            None => self.mobs.facing[player].vector(),
        }
    }

    fn nearest_enemy_in_reach(&self, player: Slot) -> Option<Slot> {
        let here = self.mobs.position[player];
        let reach = self.player_reach(player);
        self.mobs.nearest(here, |slot| self.is_enemy_in_reach(slot, here, reach))
    }

    fn is_enemy_in_reach(&self, slot: Slot, player_at: Point, reach: f32) -> bool {
        let there = self.mobs.position[slot];
        there.within(reach, player_at)
            && self.is_player_enemy(slot)
            && self.has_clear_shot(player_at, there)
    }

    pub(crate) fn check_portals(&mut self) {
        let Some(player) = self.mobs.player() else { return };
        let cell = self.mobs.position[player].cell();
        if cell == self.player.last_cell {
            return;
        }
        self.player.last_cell = cell;
        if let Some(portal) = self.level.portals.iter().find(|portal| portal.at == cell) {
            self.next_level = self.setup.pack.level(&portal.to).ok();
        }
    }
}
