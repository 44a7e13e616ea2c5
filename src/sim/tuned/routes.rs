//! Asks the running paths variant for all of a tick's routes and steps at once.

use super::part::Part;
use super::prefetch::{AHEAD, prefetch, prefetch_tiles_around};
use crate::content::{Cell, Facing, Map, Point, SpeciesId, Tick};
use crate::measure::{Counter, Counters};
use crate::sim::state::mobs::{Mind, Motion};
use crate::sim::walking::steps::{Ground, Walker};
use crate::sim::{Mobs, Plan, Slot, Steps, Trip, World};
use crate::threads::Threads;
use std::mem::take;

/// How many walkers start their steps in one job.
const STEPS_PER_JOB: usize = 512;

/// The routes of all walkers. Each call is for many of them, so that threads can share it.
pub trait RouteStore: std::any::Any {
    /// Follows the world's arrays: drops the slots `removed`, and then holds `walkers` routes.
    fn fit(&mut self, removed: &[Slot], walkers: usize);
    /// Replaces the route of each of these walkers, and adds its plan to `plans`.
    fn plan(&mut self, map: &Map, trips: &[(Slot, Trip)], plans: &mut Vec<Plan>, threads: &Threads);
    /// Takes the next step off each route, into `steps`. The walkers are in rising order.
    fn next(&mut self, walkers: &[Slot], steps: &mut [Option<Cell>], threads: &Threads);
    /// The steps that a walker has not taken yet.
    fn remaining(&self, walker: Slot) -> Steps;
    /// Takes over a route in progress: it is game state, and must not be planned again.
    fn set(&mut self, walker: Slot, steps: &[Cell]);
}

/// The same part of each array that a step changes, and the whole of those that it reads.
struct Walkers<'a> {
    position: &'a [Point],
    species: &'a [SpeciesId],
    motion: Part<'a, Motion>,
    ticks_left: Part<'a, f32>,
    facing: Part<'a, Facing>,
    mind: Part<'a, Mind>,
    wake_at: Part<'a, Tick>,
}

impl World {
    /// Finds the routes that this tick's orders asked for.
    pub fn plan_routes(
        &mut self,
        routes: &mut dyn RouteStore,
        threads: &Threads,
        counters: &mut Counters,
    ) {
        routes.fit(&self.changes.removed, self.mobs.len());
        // The lists are moved out for a moment, because accepting a plan needs the whole world.
        let mut trips = take(&mut self.trips);
        let mut plans = take(&mut self.plans);
        trips.retain(|&(slot, _)| self.mobs.is_alive(slot));
        counters[Counter::Searches] += trips.len() as u64;
        routes.plan(&self.map, &trips, &mut plans, threads);
        for (index, (&(slot, trip), &plan)) in trips.iter().zip(&plans).enumerate() {
            if let Some(&(later, _)) = trips.get(index + 2 * AHEAD) {
                prefetch(&self.mobs.mind, later);
            }
            self.accept_plan(slot, trip, plan);
        }
        trips.clear();
        plans.clear();
        self.trips = trips;
        self.plans = plans;

        self.needs_step.sort_unstable();
        self.follow_routes(routes, threads);
    }

    /// Gives the next step to those who have a new route, or have finished a step.
    pub fn follow_routes(&mut self, routes: &mut dyn RouteStore, threads: &Threads) {
        let ground = Ground { level: &self.level, map: &self.map, moment: self.moment() };
        let Self { needs_step, next_cells, mobs, .. } = self;
        next_cells.resize(needs_step.len(), None);
        routes.next(needs_step, next_cells, threads);

        // They are in order of slot, so each job has a part of the arrays to itself.
        let mut rest = Walkers::all(mobs);
        let parts = needs_step.chunks(STEPS_PER_JOB).map(|slots| (slots, rest.take_for(slots)));
        let jobs = parts.zip(next_cells.chunks(STEPS_PER_JOB));
        threads.for_each(jobs, |((slots, mut walkers), next_cells)| {
            for (index, (&slot, &next)) in slots.iter().zip(next_cells).enumerate() {
                if let Some(&later) = slots.get(index + AHEAD) {
                    walkers.prefetch(later, next_cells[index + AHEAD], ground.map);
                }
                walkers.one(slot, &ground).take_step(next);
            }
        });
        needs_step.clear();
        next_cells.clear();
    }
}

impl<'a> Walkers<'a> {
    fn all(mobs: &'a mut Mobs) -> Self {
        Self {
            position: &mobs.position,
            species: &mobs.species,
            motion: Part::whole(&mut mobs.motion),
            ticks_left: Part::whole(&mut mobs.ticks_left),
            facing: Part::whole(&mut mobs.facing),
            mind: Part::whole(&mut mobs.mind),
            wake_at: Part::whole(&mut mobs.wake_at),
        }
    }

    fn take_for(&mut self, slots: &[Slot]) -> Self {
        Self {
            position: self.position,
            species: self.species,
            motion: self.motion.take_for(slots),
            ticks_left: self.ticks_left.take_for(slots),
            facing: self.facing.take_for(slots),
            mind: self.mind.take_for(slots),
            wake_at: self.wake_at.take_for(slots),
        }
    }

    #[inline]
    fn one<'b>(&'b mut self, slot: Slot, ground: &'b Ground) -> Walker<'b> {
        Walker {
            slot,
            position: self.position[slot.index()],
            species: self.species[slot.index()],
            motion: &mut self.motion[slot],
            ticks_left: &mut self.ticks_left[slot],
            facing: &mut self.facing[slot],
            mind: &mut self.mind[slot],
            wake_at: &mut self.wake_at[slot],
            ground,
        }
    }

    /// Asks for the memory that [`Walker::take_step`] will need.
    #[inline]
    fn prefetch(&self, slot: Slot, next: Option<Cell>, map: &Map) {
        prefetch(self.position, slot);
        prefetch(self.species, slot);
        self.motion.prefetch(slot);
        self.ticks_left.prefetch(slot);
        self.facing.prefetch(slot);
        self.mind.prefetch(slot);
        match next {
            Some(cell) => prefetch_tiles_around(map, cell, 1),
            None => self.wake_at.prefetch(slot),
        }
    }
}
