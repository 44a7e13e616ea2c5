//! How a mob decides in a fight: attack, chase, or give up. Whom it fights is in `targets.rs`,
//! and what a hit does is in `blows.rs`.

use crate::content::{Point, Tick, ticks};
use crate::sim::thinking::behaviour::Decision;
use crate::sim::thinking::budget::RouteBudget;
use crate::sim::thinking::thinker::Thinker;
use crate::sim::{Event, Nearby, Slot, State};
use std::ops::Range;

/// How far beyond its spawner's radius a mob follows an enemy, in cells.
const LEASH_LENGTH: f32 = 12.0;
/// A mob gives up after it has chased for this long without a hit.
const CHASE_TIMEOUT: Tick = ticks(6.0);
/// A winner looks around for the next enemy before it walks back.
const PAUSE_AFTER_FIGHT: Tick = ticks(0.7);
/// A mob that cannot move waits this long before it looks for an enemy in reach again.
const OUT_OF_REACH_PAUSE: Tick = ticks(0.5);
const MIN_CHASE_SLEEP: Tick = 8;
const MAX_CHASE_SLEEP: Tick = 40;
/// Added to each cooldown, so that the mobs in a battle do not all attack in the same tick.
const COOLDOWN_JITTER: Range<Tick> = 0..12;

impl Thinker<'_> {
    pub fn start_chase(&mut self, enemy: Slot) {
        self.set_state(State::Chasing, 0);
        self.mind.gives_up_at = self.world.tick + CHASE_TIMEOUT;
        self.set_target(enemy);
    }

    /// A calm mob fights back against anyone. A busy mob turns only against the player.
    pub fn fights_back(&self, attacker: Slot) -> bool {
        let mobs = &self.world.mobs;
        let survived_player = mobs.is_player(attacker) && mobs.is_alive(self.slot);
        (self.is_watchful() || survived_player) && !mobs.is_player(self.slot) && self.can_fight()
    }

    pub fn fight(&mut self, nearby: &Nearby, budget: &mut RouteBudget) -> Decision {
        let Some(enemy) = self.choose_enemy(nearby) else {
            self.order_stop(None);
            self.set_state(State::Idle, PAUSE_AFTER_FIGHT);
            return Ok(());
        };
        self.set_target(enemy);

        let enemy_at = self.world.mobs.position[enemy];
        let distance = self.position().distance_squared(enemy_at).sqrt();
        let gap = distance - self.species().reach;
        if gap <= 0.0 && self.world.has_clear_shot(self.position(), enemy_at) {
            self.attack_when_ready(enemy);
        } else if gap <= 0.0 && !self.can_move() {
            self.give_up_on_target();
        } else if !self.can_move() {
            self.set_state(State::Idle, OUT_OF_REACH_PAUSE);
            // It still sees the enemy, which would wake it in every tick.
            *self.wakes_on_sight = false;
        } else if self.should_give_up() {
            let home = self.mind.home;
            self.start_walk(State::GoingHome, home, budget)?;
        } else {
            self.chase(enemy_at, gap.max(0.0), budget)?;
        }
        Ok(())
    }

    /// The enemy that the mob sees now, or else the one that it was already fighting.
    fn choose_enemy(&self, nearby: &Nearby) -> Option<Slot> {
        let old_target = || self.mind.target.filter(|&target| self.may_attack(target));
        self.enemy_in_view(nearby).or_else(old_target)
    }

    fn set_target(&mut self, enemy: Slot) {
        let is_new_target = self.mind.target != Some(enemy);
        self.mind.target = Some(enemy);
        if is_new_target && self.world.mobs.player() == Some(enemy) {
            self.events.push(Event::Alerted(self.world.mobs.id[self.slot]));
        }
    }

    fn attack_when_ready(&mut self, enemy: Slot) {
        self.order_stop(Some(self.world.mobs.position[enemy]));
        let mut sleep = self.mind.cooldown_left(self.species(), self.world.tick);
        if sleep == 0 {
            self.order_attack(enemy);
            self.mind.gives_up_at = self.world.tick + CHASE_TIMEOUT;
            sleep = self.species().cooldown + self.random.within(COOLDOWN_JITTER);
        }
        self.set_state(State::Attacking, sleep);
    }

    /// `gap` is how much nearer the mob must come before it can attack.
    fn chase(&mut self, enemy_at: Point, gap: f32, budget: &mut RouteBudget) -> Decision {
        // Routes are costly, and one that ends roughly at a distant enemy is good enough.
        let tolerance = 1.0 + gap / 2.0;
        if !self.is_walking_to(enemy_at, tolerance) {
            self.start_walk(State::Chasing, enemy_at.cell(), budget)?;
        }
        // If the enemy runs towards the mob, the two meet halfway.
        let ticks_to_meet = (gap / self.species().speed / 2.0) as Tick;
        let sleep = ticks_to_meet.clamp(MIN_CHASE_SLEEP, MAX_CHASE_SLEEP);
        self.set_state(State::Chasing, sleep);
        Ok(())
    }

    fn is_walking_to(&self, point: Point, tolerance: f32) -> bool {
        let Some(goal) = self.mind.goal else { return false };
        self.world.mobs.is_walking(self.slot) && goal.centre().within(tolerance, point)
    }

    fn should_give_up(&self) -> bool {
        let is_tired = self.world.tick > self.mind.gives_up_at;
        (is_tired || !self.is_within_leash()) && !self.world.marches(self.slot)
    }

    /// Whether a mob is still near enough to its spawner.
    pub fn is_within_leash(&self) -> bool {
        let spawner = self.world.spawner_of(self.slot);
        self.position().within(spawner.radius + LEASH_LENGTH, spawner.at.centre())
    }
}
