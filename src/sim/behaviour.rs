//! The stage that decides. A mob sleeps until its timer or an enemy wakes it, then thinks once.

use super::{Event, Mobs, Packet, Slot, State, Status, World};
use crate::content::{Cell, Facing, Point, Role, Tick, ticks};

/// How far beyond its spawner's radius a mob follows an enemy.
const LEASH: f32 = 12.0;
/// How long it chases without landing a blow.
const PATIENCE: Tick = ticks(6.0);
/// The longest single stroll, and the flight from an enemy, in cells.
const STROLL: f32 = 7.0;
/// A walker wakes when it arrives; this is for one that never does.
const LONG_WALK: Tick = ticks(20.0);

/// The mob wants a route, and this tick's budget of them is spent.
struct MustWait;
type Decision = Result<(), MustWait>;

impl World {
    /// The third stage of a tick.
    pub fn decide(&mut self) {
        self.decide_for_player();
        let (mut awake, now) = (std::mem::take(&mut self.awake), self.tick);
        let Mobs { wake, watchful, sees, .. } = &self.mobs;
        let alarmed = watchful.iter().zip(sees).map(|(watchful, sees)| watchful & sees.is_some());
        Mobs::pick(&mut awake, wake.iter().zip(alarmed).map(|(&at, alarm)| (at <= now) | alarm));
        awake.retain(|&slot| self.mobs.player() != Some(slot));
        // Starting with whoever had to wait keeps the end of the arrays from starving.
        let served = awake.partition_point(|slot| slot.index() < self.first_in_line as usize);
        awake.rotate_left(served);
        Mobs::read_ahead(&awake, |&slot| {
            let (mobs, mind) = (&self.mobs, &self.mobs.mind[slot]);
            let radius = self.nests[mind.nest as usize].spawner.radius;
            (mind.state, mind.target, mobs.stride[slot].left, mobs.id[slot], radius)
        });

        let (mut routes, mut waiting) = (Self::route_budget(self.mobs.len()), None);
        for slot in awake.drain(..) {
            if self.think(slot, &mut routes).is_err() {
                self.mobs.wake[slot] = now + 1;
                waiting = waiting.or(Some(slot));
            }
        }
        self.first_in_line = waiting.map_or(0, |slot| slot.index() as u32);
        self.awake = awake;
    }

    /// How many routes may be planned in one tick.
    pub(super) fn route_budget(entities: usize) -> usize {
        32 + entities / 50
    }

    fn think(&mut self, slot: Slot, routes: &mut usize) -> Decision {
        let enemy = self.mobs.sees[slot]
            .filter(|&enemy| self.mobs.watchful[slot] && self.may_attack(slot, enemy));
        match (self.mobs.mind[slot].state, enemy) {
            (State::Leaving, _) => {}
            (State::Dead, _) => self.respawn(slot),
            (_, Some(enemy)) if self.species(slot).damage > 0.0 => {
                self.engage(slot, enemy);
                self.fight(slot, routes)?;
            }
            (_, Some(enemy)) if self.species(slot).speed > 0.0 => self.flee(slot, enemy, routes)?,
            (State::Chasing | State::Attacking, _) => self.fight(slot, routes)?,
            (State::Idle, _) => self.pass_time(slot, routes)?,
            (State::Stunned, _) => self.turn_to(slot, State::Idle, 0),
            (State::Roaming | State::Lured | State::Fleeing | State::GoingHome, _) => {
                self.travel(slot, routes)?
            }
        }
        Ok(())
    }

    /// Changes state, and sleeps for `sleep` ticks.
    pub(super) fn turn_to(&mut self, slot: Slot, state: State, sleep: Tick) {
        let species = self.species(slot);
        let reacts = species.speed > 0.0 || species.damage > 0.0;
        self.mobs.watchful[slot] =
            reacts && matches!(state, State::Idle | State::Roaming | State::Lured);
        self.mobs.wake[slot] = self.tick.saturating_add(sleep);
        let mind = &mut self.mobs.mind[slot];
        if mind.state != State::Leaving {
            mind.state = state;
        }
        mind.target = mind.target.filter(|_| state.is_fighting());
    }

    fn pass_time(&mut self, slot: Slot, routes: &mut usize) -> Decision {
        let pause = self.random.within(ticks(1.0)..ticks(4.0));
        self.turn_to(slot, State::Idle, pause);
        if self.species(slot).speed > 0.0 {
            let goal = self.stroll(slot);
            self.set_out(slot, State::Roaming, goal, routes)?;
        }
        let lines = &self.level.species(self.mobs.species[slot]).says;
        if self.random.one_in(14)
            && self.mobs.mind[slot].talks_until <= self.tick
            && let Some(text) = self.random.pick(lines)
        {
            Packet::Say { mob: self.mobs.id[slot], text }.write(&mut self.orders);
        }
        Ok(())
    }

    /// Somewhere round its spawner; in a wide one, somewhere round its own birthplace.
    fn stroll(&mut self, slot: Slot) -> Cell {
        let mind = &self.mobs.mind[slot];
        let spawner = self.nests[mind.nest as usize].spawner;
        if spawner.radius <= STROLL {
            return self.spot_near(spawner.at, spawner.radius);
        }
        let home = mind.home;
        let near_home = self.spot_near(home, STROLL);
        if near_home.centre().within(spawner.radius, spawner.at.centre()) {
            near_home
        } else {
            home
        }
    }

    /// Takes up a walk that a wall or the 32-step limit cut short, or rests at its end.
    fn travel(&mut self, slot: Slot, routes: &mut usize) -> Decision {
        let mind = &self.mobs.mind[slot];
        let (state, goal) = (mind.state, mind.goal);
        if let Some(goal) = goal {
            return self.set_out(slot, state, goal, routes);
        }
        if state == State::GoingHome {
            self.mobs.mind[slot].health = self.full_health(slot);
        }
        let feast =
            self.lure.filter(|_| state == State::Lured).map_or(0, |(_, until)| until - self.tick);
        let pause = self.random.within(ticks(0.5)..ticks(4.0));
        self.turn_to(slot, State::Idle, feast + pause);
        Ok(())
    }

    fn set_out(&mut self, slot: Slot, state: State, goal: Cell, routes: &mut usize) -> Decision {
        *routes = routes.checked_sub(1).ok_or(MustWait)?;
        self.order_move(slot, goal);
        self.turn_to(slot, state, LONG_WALK);
        Ok(())
    }

    pub(super) fn order_move(&mut self, slot: Slot, to: Cell) {
        let (mob, from) = (self.mobs.id[slot], self.mobs.position[slot].cell());
        Packet::<&str>::Move { mob, from, to, start: self.tick }.write(&mut self.orders);
    }

    pub(super) fn order_stop(&mut self, slot: Slot, looking_at: Option<Point>) {
        let facing = looking_at.map(|point| Facing::towards(point - self.mobs.position[slot]));
        if self.mobs.is_walking(slot)
            || facing.is_some_and(|facing| facing != self.mobs.facing[slot])
        {
            Packet::<&str>::Stop { mob: self.mobs.id[slot], facing }.write(&mut self.orders);
        }
    }

    fn flee(&mut self, slot: Slot, enemy: Slot, routes: &mut usize) -> Decision {
        let here = self.mobs.position[slot];
        let away = here + (here - self.mobs.position[enemy]).unit() * STROLL;
        let goal = if self.is_leashed(slot) {
            self.spot_near(self.map.clamp(away.cell()), 2.0)
        } else {
            self.mobs.mind[slot].home
        };
        self.set_out(slot, State::Fleeing, goal, routes)
    }

    pub(super) fn engage(&mut self, slot: Slot, enemy: Slot) {
        self.turn_to(slot, State::Chasing, 0);
        self.mobs.mind[slot].patience = self.tick + PATIENCE;
        self.aim(slot, enemy);
    }

    fn aim(&mut self, slot: Slot, enemy: Slot) {
        if self.mobs.mind[slot].target.replace(enemy) != Some(enemy)
            && self.mobs.player() == Some(enemy)
        {
            self.events.push(Event::Alerted(self.mobs.id[slot]));
        }
    }

    fn fight(&mut self, slot: Slot, routes: &mut usize) -> Decision {
        let mut known = self.mobs.sees[slot].into_iter().chain(self.mobs.mind[slot].target);
        let Some(enemy) = known.find(|&enemy| self.may_attack(slot, enemy)) else {
            // A winner looks about for the next enemy before it wanders back.
            self.order_stop(slot, None);
            self.turn_to(slot, State::Idle, ticks(0.7));
            return Ok(());
        };
        self.aim(slot, enemy);
        let (species, there) = (self.species(slot), self.mobs.position[enemy]);
        let gap = self.mobs.position[slot].distance_squared(there).sqrt() - species.reach;
        if gap <= 0.0 {
            self.swing(slot, enemy);
        } else if species.speed == 0.0 {
            self.turn_to(slot, State::Idle, ticks(0.5));
            self.mobs.watchful[slot] = false;
        } else if self.tick > self.mobs.mind[slot].patience || !self.is_leashed(slot) {
            self.set_out(slot, State::GoingHome, self.mobs.mind[slot].home, routes)?;
        } else {
            // It looks again when the two could have met, and plans again if the route is stale.
            let sleep = ((gap / species.speed / 2.0) as Tick).clamp(8, 40);
            let goal = self.mobs.mind[slot].goal.filter(|_| self.mobs.is_walking(slot));
            if !goal.is_some_and(|goal| goal.centre().within(1.0 + gap / 2.0, there)) {
                self.set_out(slot, State::Chasing, there.cell(), routes)?;
            }
            self.turn_to(slot, State::Chasing, sleep);
        }
        Ok(())
    }

    fn swing(&mut self, slot: Slot, enemy: Slot) {
        self.order_stop(slot, Some(self.mobs.position[enemy]));
        let mut sleep = self.until_ready(slot);
        if sleep == 0 {
            let damage = self.species(slot).damage;
            self.order_attack(slot, enemy, damage);
            self.mobs.mind[slot].patience = self.tick + PATIENCE;
            // A little longer at random, so that a battle does not fall into step.
            sleep = self.species(slot).cooldown + self.random.within(0..12);
        }
        self.turn_to(slot, State::Attacking, sleep);
    }

    fn is_leashed(&self, slot: Slot) -> bool {
        let spawner = &self.nests[self.mobs.mind[slot].nest as usize].spawner;
        self.mobs.position[slot].within(spawner.radius + LEASH, spawner.at.centre())
    }

    /// A bounty that the player has hurt fights back, whatever its faction thinks.
    pub(super) fn may_attack(&self, slot: Slot, other: Slot) -> bool {
        let grudge = || {
            self.mobs.player() == Some(other)
                && self.bounty(slot).is_some()
                && self.mobs.mind[slot].hurt_at.is_some()
        };
        self.mobs.status[other] == Status::Exposed
            && (self.stances.hostile(self.mobs.faction[slot], self.mobs.faction[other]) || grudge())
    }

    fn respawn(&mut self, slot: Slot) {
        let nest = self.mobs.mind[slot].nest as usize;
        if let Role::Bounty(_) = self.nests[nest].spawner.role {
            self.nests[nest].wanted = 0;
            self.dismiss(slot);
        } else {
            let (at, facing) = self.birthplace(nest);
            Packet::<&str>::Revive { mob: self.mobs.id[slot], at, facing }.write(&mut self.orders);
        }
    }
}
