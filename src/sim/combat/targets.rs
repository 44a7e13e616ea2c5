//! Whom a mob fights. Usually that is the enemy that it sees. But the search knows nothing of walls,
//! so a mob that has found its enemy walled in looks around for one that it can get at.

use crate::content::{Area, Map, Point, Tick, ticks};
use crate::sim::old_rules::OldRule;
use crate::sim::thinking::thinker::Thinker;
use crate::sim::{Gaze, Nearby, Plan, Slot, State, Status, Trip, World};

/// How long a mob remembers that what it sees may be out of its reach.
const DOUBT_TIME: Tick = ticks(8.0);
const PAUSE_AFTER_GIVING_UP: Tick = ticks(0.5);

impl Thinker<'_> {
    /// The enemy that a mob sees and will fight.
    pub fn enemy_in_view(&self, nearby: &Nearby) -> Option<Slot> {
        let seen = self.world.mobs.sees[self.slot].filter(|&enemy| self.may_attack(enemy))?;
        if !self.is_doubtful() || self.can_get_at(seen) {
            return Some(seen);
        }
        self.nearest_enemy_in_the_open(nearby)
    }

    pub fn may_attack(&self, other: Slot) -> bool {
        if self.world.mobs.status[other] != Status::Exposed {
            return false;
        }
        let is_player = self.world.mobs.is_player(other);
        if is_player && self.world.is_charmed(self.slot) {
            return false;
        }
        if self.world.scene().are_enemies(self.slot, other) {
            return true;
        }
        // A bounty that the player has hurt fights back, even if its faction is neutral.
        is_player && self.world.bounty(self.slot).is_some() && self.mind.hurt_at.tick().is_some()
    }

    /// Such a mob may ignore what it sees, so that must not wake it in every tick.
    pub fn is_distracted(&self) -> bool {
        self.is_doubtful() || self.world.is_charmed(self.slot)
    }

    pub fn give_up_on_target(&mut self) {
        self.mind.doubts_until = self.world.tick + DOUBT_TIME;
        self.set_state(State::Idle, PAUSE_AFTER_GIVING_UP);
    }

    fn is_doubtful(&self) -> bool {
        self.world.tick < self.mind.doubts_until
    }

    /// Whether a mob can hit another from where it is, or walk straight to it.
    fn can_get_at(&self, other: Slot) -> bool {
        let here = self.position();
        let there = self.world.mobs.position[other];
        self.world.can_hit(self.slot, here, there)
            || (self.can_move()
                && Map::is_line_clear(here, there, |cell| self.world.map.is_open(cell)))
    }

    /// Whom it would see, if it could see only those that it can get at.
    fn nearest_enemy_in_the_open(&self, nearby: &Nearby) -> Option<Slot> {
        let scene = self.world.scene();
        let mut gaze = Gaze::new(&scene, self.slot);
        for other in nearby.around(Area::around(self.position(), self.species().eyes.view_distance))
        {
            gaze.keep_if(other, || {
                other != self.slot && self.may_attack(other) && self.can_get_at(other)
            });
        }
        gaze.best
    }
}

impl World {
    /// Whether a blow, a missile or a shockwave can pass between two points.
    pub fn has_clear_shot(&self, from: Point, to: Point) -> bool {
        let is_cover = |tile: u8| self.level.legend[usize::from(tile)].is_cover();
        let lets_through = |cell| !self.map.tile(cell).is_some_and(is_cover);
        self.keeps(OldRule::BlowsPassWalls) || Map::is_line_clear(from, to, lets_through)
    }

    /// Whether a chaser's route ends where it still cannot attack.
    pub(crate) fn is_hopeless_chase(&self, slot: Slot, trip: Trip, plan: Plan) -> bool {
        if plan.end == trip.to || self.keeps(OldRule::BlowsPassWalls) {
            return false;
        }
        let is_beyond_range = (trip.to.x - trip.from.x).abs() > trip.range
            || (trip.to.y - trip.from.y).abs() > trip.range;
        self.mobs.mind[slot].state == State::Chasing
            && !is_beyond_range
            && !self.can_hit(slot, plan.end.centre(), trip.to.centre())
    }

    fn can_hit(&self, slot: Slot, from: Point, to: Point) -> bool {
        from.within(self.species(slot).reach, to) && self.has_clear_shot(from, to)
    }
}
