//! A mob's state machine: what it does when it wakes. Its fights are in `combat/fight.rs`.

use super::budget::{MustWait, RouteBudget};
use super::thinker::Thinker;
use crate::content::{Cell, Role, Tick, ticks};
use crate::sim::spawning::placing::random_cell_near;
use crate::sim::{Nearby, Packet, Slot, State};
use std::ops::Range;

/// How far a mob roams in one walk, in cells.
const ROAM_DISTANCE: f32 = 7.0;
/// How far a mob runs from an enemy, in cells.
const FLEE_DISTANCE: f32 = 7.0;
/// Fleeing mobs spread over this radius, so that they do not all run to one cell.
const FLEE_SPREAD: f32 = 2.0;
/// A walker wakes when it arrives. This timer is for one that never arrives.
const WALK_TIMEOUT: Tick = ticks(20.0);
const IDLE_PAUSE: Range<Tick> = ticks(1.0)..ticks(4.0);
const PAUSE_AFTER_WALK: Range<Tick> = ticks(0.5)..ticks(4.0);
/// An idle mob says something once in this many times that it wakes.
const CHAT_ODDS: u32 = 14;
/// Removing mobs takes a pass over all the arrays, so the dead of a wave leave together, this often.
const CLEAN_UP_INTERVAL: Tick = ticks(1.0);

/// A mob has decided what to do, or must try again in the next tick.
pub(crate) type Decision = Result<(), MustWait>;

/// What a mob has decided, but cannot do while others think.
#[derive(Clone, Copy)]
pub(crate) enum Chore {
    March,
    LeaveForGood,
}

impl Thinker<'_> {
    pub fn think(
        &mut self,
        nearby: &Nearby,
        budget: &mut RouteBudget,
    ) -> Result<Option<Chore>, MustWait> {
        let state = self.mind.state;
        let can_react = state != State::Leaving && state != State::Dead;
        if can_react && let Some(enemy) = self.noticed_enemy(nearby) {
            if self.can_fight() {
                self.start_chase(enemy);
                self.fight(nearby, budget)?;
                return Ok(None);
            }
            if self.can_move() {
                self.flee(enemy, budget)?;
                return Ok(None);
            }
        }

        match state {
            State::Idle | State::Marching if self.world.marches(self.slot) => {
                return Ok(Some(Chore::March));
            }
            State::Idle | State::Marching => self.idle(budget)?,
            State::Roaming | State::Lured | State::Fleeing | State::GoingHome => {
                self.continue_walk(budget)?;
            }
            State::Chasing | State::Attacking => self.fight(nearby, budget)?,
            State::Stunned => self.set_state(State::Idle, 0),
            State::Dead => return Ok(self.respawn()),
            State::Leaving => {}
        }
        Ok(None)
    }

    /// Whether an enemy can interrupt what a mob is doing.
    pub fn is_watchful(&self) -> bool {
        *self.wakes_on_sight || (self.is_distracted() && self.mind.state.is_calm())
    }

    /// The enemy that a mob sees, unless the mob is too busy to react.
    fn noticed_enemy(&self, nearby: &Nearby) -> Option<Slot> {
        if self.is_watchful() { self.enemy_in_view(nearby) } else { None }
    }

    fn idle(&mut self, budget: &mut RouteBudget) -> Decision {
        let pause = self.random.within(IDLE_PAUSE);
        self.set_state(State::Idle, pause);
        if self.can_move() {
            let goal = self.pick_roam_goal();
            self.start_walk(State::Roaming, goal, budget)?;
        }
        if self.random.one_in(CHAT_ODDS) {
            self.chat();
        }
        Ok(())
    }

    fn chat(&mut self) {
        let is_talking = self.mind.talks_until > self.world.tick;
        if is_talking {
            return;
        }
        let lines = &self.species().says;
        if let Some(text) = self.random.pick(lines) {
            self.order(Packet::Say { mob: self.world.mobs.id[self.slot], text });
        }
    }

    /// A cell in the area of the mob's spawner. In a wide area, a cell near the mob's own home.
    fn pick_roam_goal(&mut self) -> Cell {
        let spawner = *self.world.spawner_of(self.slot);
        if spawner.radius <= ROAM_DISTANCE {
            return random_cell_near(&self.world.map, self.random, spawner.at, spawner.radius);
        }
        let home = self.mind.home;
        let goal = random_cell_near(&self.world.map, self.random, home, ROAM_DISTANCE);
        let is_in_area = goal.centre().within(spawner.radius, spawner.at.centre());
        if is_in_area { goal } else { home }
    }

    fn flee(&mut self, enemy: Slot, budget: &mut RouteBudget) -> Decision {
        let goal = if self.is_within_leash() {
            let here = self.position();
            let away = (here - self.world.mobs.position[enemy]).unit();
            let safe_place = self.world.map.clamp((here + away * FLEE_DISTANCE).cell());
            random_cell_near(&self.world.map, self.random, safe_place, FLEE_SPREAD)
        } else {
            self.mind.home
        };
        self.start_walk(State::Fleeing, goal, budget)
    }

    pub fn start_walk(&mut self, state: State, goal: Cell, budget: &mut RouteBudget) -> Decision {
        budget.spend_one()?;
        self.order_move(goal);
        self.set_state(state, WALK_TIMEOUT);
        Ok(())
    }

    /// A route can end before its goal: a new wall blocks it, or it is longer than `MAX_STEPS`.
    fn continue_walk(&mut self, budget: &mut RouteBudget) -> Decision {
        if let Some(goal) = self.mind.goal {
            return self.start_walk(self.mind.state, goal, budget);
        }
        self.rest_after_walk();
        Ok(())
    }

    fn rest_after_walk(&mut self) {
        let state = self.mind.state;
        if state == State::GoingHome {
            self.mind.health = self.world.full_health(self.slot);
        }
        let mut pause = self.random.within(PAUSE_AFTER_WALK);
        if state == State::Lured
            && let Some(lure) = self.world.lure
        {
            pause += lure.until - self.world.tick;
        }
        self.set_state(State::Idle, pause);
    }

    /// A dead mob comes back at its spawner, unless it is a bounty or its wave is over.
    fn respawn(&mut self) -> Option<Chore> {
        let world = self.world;
        let spawner = world.spawner_of(self.slot);
        match spawner.role {
            Role::Bounty(_) => return Some(Chore::LeaveForGood),
            Role::Wave(wave) if !world.is_wave_on(wave as usize) => {
                match world.tick.next_multiple_of(CLEAN_UP_INTERVAL) - world.tick {
                    0 => return Some(Chore::LeaveForGood),
                    wait => self.set_state(State::Dead, wait),
                }
            }
            _ => {
                let (at, facing) = world.pick_spawn_point(spawner, self.random);
                self.order(Packet::Revive { mob: world.mobs.id[self.slot], at, facing });
            }
        }
        None
    }
}
