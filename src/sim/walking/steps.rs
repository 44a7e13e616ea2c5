//! How a walker starts a step, how it moves along it, and how its route ends.

use crate::content::{Cell, Facing, Level, Map, Point, SpeciesId, Tick};
use crate::sim::old_rules::OldRule;
use crate::sim::state::mobs::{Mind, Motion};
use crate::sim::{Slot, State, World};

/// Keeps the duration of a step finite for an entity whose speed is 0.
const MAX_STEP_TICKS: f32 = 1e6;

/// One entity, with all that its steps change. They never touch another entity.
pub(crate) struct Walker<'a> {
    pub slot: Slot,
    pub position: Point,
    pub species: SpeciesId,
    pub motion: &'a mut Motion,
    pub ticks_left: &'a mut f32,
    pub facing: &'a mut Facing,
    pub mind: &'a mut Mind,
    pub wake_at: &'a mut Tick,
    pub ground: &'a Ground<'a>,
}

/// What all walkers read.
pub(crate) struct Ground<'a> {
    pub level: &'a Level,
    pub map: &'a Map,
    pub moment: Moment,
}

#[derive(Clone, Copy)]
pub(crate) struct Moment {
    tick: Tick,
    player: Option<Slot>,
    player_speed: f32,
    takes_far_steps: bool,
}

/// Plays one tick of an entity's step. Returns whether the step has ended in it.
pub(crate) fn advance(position: &mut Point, ticks_left: &mut f32, motion: Motion) -> bool {
    if *ticks_left <= 0.0 {
        return false;
    }
    *ticks_left -= 1.0;
    *position = motion.to - motion.velocity * ticks_left.max(0.0);
    *ticks_left <= 0.0
}

impl Walker<'_> {
    /// `next` is the cell that has just been taken off the walker's route.
    pub fn take_step(&mut self, next: Option<Cell>) {
        let here = self.position.cell();
        if let Some(next) = next
            && self.ground.map.can_step(here, next)
            && (here.touches(next) || self.ground.moment.takes_far_steps)
        {
            self.start_step(next.centre() + self.mind.offset);
        } else {
            self.end_route(here);
        }
    }

    fn start_step(&mut self, to: Point) {
        let way = to - self.position;

        // The length is measured as the path search measures it, with the map's diagonal cost.
        let long_side = way.x.abs().max(way.y.abs());
        let short_side = way.x.abs().min(way.y.abs());
        let length = long_side + short_side * (self.ground.map.diagonal_cost as f32 - 1.0);
        let duration = (length / self.speed()).clamp(1.0, MAX_STEP_TICKS);

        // Zero or negative: the part of a tick that the last step did not use.
        let carried_over = self.ticks_left.min(0.0);
        // It must stay above zero, or the entity would not count as walking.
        *self.ticks_left = (duration + carried_over).max(f32::EPSILON);
        *self.motion = Motion { to, velocity: way * (1.0 / duration) };
        *self.facing = Facing::towards(way);
    }

    /// The route has no more steps, a new wall blocks it, or the walker has left it.
    fn end_route(&mut self, here: Cell) {
        *self.ticks_left = 0.0;
        let can_be_pushed = self.ground.level.spacing > 0.0 && !self.is_player();
        // A goal that is not reached stays set, so that a route to it is planned again. Others may
        // stand on it, so for a mob that can be pushed, the next cell is near enough.
        let is_reached = |goal: Cell| goal == here || (can_be_pushed && goal.touches(here));
        if self.mind.goal.is_some_and(is_reached) {
            self.mind.goal = None;
        }
        // A chaser keeps its own timer. Otherwise one that cannot reach its target would ask for a
        // route in every tick.
        if self.mind.state != State::Chasing {
            *self.wake_at = self.ground.moment.tick + 1;
        }
    }

    fn is_player(&self) -> bool {
        self.ground.moment.player == Some(self.slot)
    }

    fn speed(&self) -> f32 {
        let Ground { level, moment, .. } = self.ground;
        if self.is_player() { moment.player_speed } else { level.species(self.species).speed }
    }
}

impl World {
    pub(crate) fn moment(&self) -> Moment {
        let player = self.mobs.player();
        Moment {
            tick: self.tick,
            player,
            player_speed: player.map_or(0.0, |player| self.current_speed(player)),
            takes_far_steps: self.keeps(OldRule::FarSteps) && self.level.spacing == 0.0,
        }
    }

    /// Starts a step that is no part of a route.
    pub(crate) fn start_step(&mut self, slot: Slot, to: Point) {
        let ground = Ground { level: &self.level, map: &self.map, moment: self.moment() };
        let mobs = &mut self.mobs;
        let mut walker = Walker {
            slot,
            position: mobs.position[slot],
            species: mobs.species[slot],
            motion: &mut mobs.motion[slot],
            ticks_left: &mut mobs.ticks_left[slot],
            facing: &mut mobs.facing[slot],
            mind: &mut mobs.mind[slot],
            wake_at: &mut mobs.wake_at[slot],
            ground: &ground,
        };
        walker.start_step(to);
    }

    /// Stops an entity where it is, and clears its goal.
    pub(crate) fn halt(&mut self, slot: Slot) {
        self.mobs.motion[slot] = Motion::default();
        self.mobs.ticks_left[slot] = 0.0;
        self.mobs.mind[slot].goal = None;
    }
}
