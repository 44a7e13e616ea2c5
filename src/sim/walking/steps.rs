//! How a walker starts a step, and how its route ends.

use crate::content::{Cell, Facing, Level, Map, Point, SpeciesId, Tick};
use crate::sim::old_rules::OldRule;
use crate::sim::state::mobs::{Mind, Motion};
use crate::sim::tuned::prefetch::{prefetch, prefetch_tiles_around};
use crate::sim::{Mobs, Part, Slot, State, World};

/// Keeps the duration of a step finite for an entity whose speed is 0.
const MAX_STEP_TICKS: f32 = 1e6;

/// Some slots, with all that their steps read and write. One walker's step never touches another
/// walker, so each thread can have its own.
pub(crate) struct Walkers<'a> {
    motion: Part<'a, Motion>,
    ticks_left: Part<'a, f32>,
    facing: Part<'a, Facing>,
    mind: Part<'a, Mind>,
    wake_at: Part<'a, Tick>,
    shared: Shared<'a>,
}

/// What is only read.
#[derive(Clone, Copy)]
struct Shared<'a> {
    position: &'a [Point],
    species: &'a [SpeciesId],
    level: &'a Level,
    map: &'a Map,
    tick: Tick,
    player: Option<Slot>,
    player_speed: f32,
    takes_far_steps: bool,
}

impl World {
    /// All slots.
    #[inline]
    pub(crate) fn walkers(&mut self) -> Walkers<'_> {
        let player = self.mobs.player();
        let player_speed = player.map_or(0.0, |player| self.current_speed(player));
        let takes_far_steps = self.keeps(OldRule::FarSteps) && self.level.spacing == 0.0;
        let Mobs { motion, ticks_left, facing, mind, wake_at, position, species, .. } =
            &mut self.mobs;
        let Self { level, map, tick, .. } = self;
        let shared = Shared {
            position,
            species,
            level,
            map,
            tick: *tick,
            player,
            player_speed,
            takes_far_steps,
        };
        Walkers {
            motion: Part::whole(motion),
            ticks_left: Part::whole(ticks_left),
            facing: Part::whole(facing),
            mind: Part::whole(mind),
            wake_at: Part::whole(wake_at),
            shared,
        }
    }

    pub(crate) fn start_step(&mut self, slot: Slot, cell: Cell) {
        self.walkers().start_step(slot, cell);
    }

    pub(crate) fn start_step_to(&mut self, slot: Slot, to: Point) {
        self.walkers().start_step_to(slot, to);
    }

    /// Stops an entity where it is, and clears its goal.
    pub(crate) fn halt(&mut self, slot: Slot) {
        self.mobs.motion[slot] = Motion::default();
        self.mobs.ticks_left[slot] = 0.0;
        self.mobs.mind[slot].goal = None;
    }
}

impl Walkers<'_> {
    pub fn take_for(&mut self, slots: &[Slot]) -> Self {
        Self {
            motion: self.motion.take_for(slots),
            ticks_left: self.ticks_left.take_for(slots),
            facing: self.facing.take_for(slots),
            mind: self.mind.take_for(slots),
            wake_at: self.wake_at.take_for(slots),
            shared: self.shared,
        }
    }

    /// Asks for the memory that [`Self::take_step`] will need.
    #[inline]
    pub fn prefetch(&self, slot: Slot, next: Option<Cell>) {
        prefetch(self.shared.position, slot);
        prefetch(self.shared.species, slot);
        self.motion.prefetch(slot);
        self.ticks_left.prefetch(slot);
        self.facing.prefetch(slot);
        self.mind.prefetch(slot);
        match next {
            Some(cell) => prefetch_tiles_around(self.shared.map, cell, 1),
            None => self.wake_at.prefetch(slot),
        }
    }

    /// `next` is the cell that has just been taken off the walker's route.
    #[inline]
    pub fn take_step(&mut self, slot: Slot, next: Option<Cell>) {
        let here = self.shared.position[slot.index()].cell();
        if let Some(next) = next
            && self.shared.map.can_step(here, next)
            && (here.touches(next) || self.shared.takes_far_steps)
        {
            self.start_step(slot, next);
        } else {
            self.end_route(slot, here);
        }
    }

    /// The route has no more steps, a new wall blocks it, or the walker has left it.
    fn end_route(&mut self, slot: Slot, here: Cell) {
        self.ticks_left[slot] = 0.0;
        let can_be_pushed = self.shared.level.spacing > 0.0 && self.shared.player != Some(slot);
        let mind = &mut self.mind[slot];
        // A goal that is not reached stays set, so that a route to it is planned again. Others may
        // stand on it, so for a mob that can be pushed, the next cell is near enough.
        if mind.goal.is_some_and(|goal| goal == here || (can_be_pushed && goal.touches(here))) {
            mind.goal = None;
        }
        // A chaser keeps its own timer. Otherwise one that cannot reach its target would ask for a
        // route in every tick.
        if mind.state != State::Chasing {
            self.wake_at[slot] = self.shared.tick + 1;
        }
    }

    #[inline]
    fn start_step(&mut self, slot: Slot, cell: Cell) {
        self.start_step_to(slot, cell.centre() + self.mind[slot].offset);
    }

    #[inline]
    fn start_step_to(&mut self, slot: Slot, to: Point) {
        let way = to - self.shared.position[slot.index()];

        // The length is measured as the path search measures it, with the map's diagonal cost.
        let long_side = way.x.abs().max(way.y.abs());
        let short_side = way.x.abs().min(way.y.abs());
        let length = long_side + short_side * (self.shared.map.diagonal_cost as f32 - 1.0);
        let duration = (length / self.speed(slot)).clamp(1.0, MAX_STEP_TICKS);

        // Zero or negative: the part of a tick that the last step did not use.
        let carried_over = self.ticks_left[slot].min(0.0);
        // It must stay above zero, or the entity would not count as walking.
        self.ticks_left[slot] = (duration + carried_over).max(f32::EPSILON);
        let velocity = way * (1.0 / duration);
        self.motion[slot] = Motion { to, velocity };
        self.facing[slot] = Facing::towards(way);
    }

    #[inline]
    fn speed(&self, slot: Slot) -> f32 {
        let Shared { level, species, player, player_speed, .. } = self.shared;
        if player == Some(slot) { player_speed } else { level.species(species[slot.index()]).speed }
    }
}
