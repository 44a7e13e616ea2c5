//! Routes are planned and kept by a [`Paths`] variant, and followed here step by step.

use crate::content::{Cell, Map};
use crate::measure::{Counter, Counters};
use crate::sim::thinking::budget::RouteBudget;
use crate::sim::tuned::prefetch::{AHEAD, prefetch};
use crate::sim::{Slot, World};
use crate::threads::Threads;
use arrayvec::ArrayVec;
use std::mem::take;

/// Only this many steps of a route are kept. The rest is planned again when they have been walked.
pub const MAX_STEPS: usize = 32;
/// How many walkers start their steps in one job.
const STEPS_PER_JOB: usize = 512;

/// The cells that a walker will enter, in order.
pub type Route = ArrayVec<Cell, MAX_STEPS>;

/// Finds routes, and keeps the route of each walker.
pub trait Paths {
    /// Tells which trips [`Self::plan`] will get next, in order. A variant may work ahead on them.
    fn prepare(&mut self, _map: &Map, _trips: &[(Slot, Trip)], _threads: &Threads) {}
    /// Replaces a walker's route with the first steps of the shortest one for `trip`.
    fn plan(&mut self, walker: Slot, map: &Map, trip: Trip) -> Plan;
    /// Takes the next step off a walker's route.
    fn next(&mut self, walker: Slot) -> Option<Cell>;
    /// Takes the next step off each route, into `steps`. The walkers are in rising order.
    fn next_of_each(&mut self, walkers: &[Slot], steps: &mut [Option<Cell>], _threads: &Threads) {
        for (&walker, step) in walkers.iter().zip(steps) {
            *step = self.next(walker);
        }
    }
    /// The steps that a walker has not taken yet.
    fn remaining(&self, walker: Slot) -> Route;
    fn has_steps(&self, walker: Slot) -> bool {
        !self.remaining(walker).is_empty()
    }
    /// Takes over a route in progress: it is game state, and must not be planned again.
    fn set_route(&mut self, walker: Slot, steps: &[Cell]);
    /// Follows the world's arrays: drops the slots `removed`, then holds `walkers` routes.
    fn fit(&mut self, removed: &[Slot], walkers: usize, map: &Map);
}

/// A request for a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trip {
    pub from: Cell,
    pub to: Cell,
    /// How many cells the search may go from the start, along each axis.
    pub range: i16,
}

impl Trip {
    /// Short, so that the search for a goal that cannot be reached ends soon.
    pub const MOB_RANGE: i16 = 32;
    /// Shorter still: hundreds of a wave can ask at once, and the flow field brings them near.
    pub const WAVE_RANGE: i16 = 12;
    pub const ANYWHERE: i16 = i16::MAX;

    pub fn most_per_tick(entities: usize) -> usize {
        // The player's route is not a part of the budget.
        RouteBudget::new(entities).routes_left + 1
    }
}

/// Describes a whole route, even if only its first steps were kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// The goal; if that cannot be reached, the nearest cell to it that can.
    pub end: Cell,
    pub straight_steps: u32,
    pub diagonal_steps: u32,
}

impl World {
    /// Finds the routes that this tick's orders asked for, at most one for each walker.
    pub fn plan_routes(
        &mut self,
        paths: &mut dyn Paths,
        threads: &Threads,
        counters: &mut Counters,
    ) {
        paths.fit(&self.changes.removed, self.mobs.len(), &self.map);
        // The list is moved out for a moment, because planning a route needs the whole world.
        let mut trips = take(&mut self.trips);
        trips.retain(|&(slot, _)| self.mobs.is_alive(slot));
        counters[Counter::Searches] += trips.len() as u64;
        paths.prepare(&self.map, &trips, threads);
        for (index, &(slot, trip)) in trips.iter().enumerate() {
            if let Some(&(later, _)) = trips.get(index + 2 * AHEAD) {
                prefetch(&self.mobs.mind, later);
            }
            self.plan_route(slot, trip, paths);
        }
        trips.clear();
        self.trips = trips;

        self.needs_step.sort_unstable();
        self.follow_routes(paths, threads);
    }

    fn plan_route(&mut self, slot: Slot, trip: Trip, paths: &mut dyn Paths) {
        let plan = paths.plan(slot, &self.map, trip);
        if self.is_hopeless_chase(slot, trip, plan) {
            self.halt(slot);
            self.as_thinker(slot, |mob| mob.give_up_on_target());
        } else {
            self.mobs.mind[slot].goal = Some(plan.end);
            self.needs_step.push(slot);
        }
    }

    /// Gives the next step to those who have a new route, or have finished a step.
    pub fn follow_routes(&mut self, paths: &mut dyn Paths, threads: &Threads) {
        let mut needs_step = take(&mut self.needs_step);
        let mut next_cells = take(&mut self.next_cells);
        next_cells.resize(needs_step.len(), None);
        paths.next_of_each(&needs_step, &mut next_cells, threads);

        // They are in order of slot, so each job has a part of the arrays to itself.
        let mut rest = self.walkers();
        let parts = needs_step.chunks(STEPS_PER_JOB).map(|slots| (slots, rest.take_for(slots)));
        let jobs = parts.zip(next_cells.chunks(STEPS_PER_JOB));
        threads.for_each(jobs, |((slots, mut walkers), next_cells)| {
            for (index, (&slot, &next)) in slots.iter().zip(next_cells).enumerate() {
                if let Some(&later) = slots.get(index + AHEAD) {
                    walkers.prefetch(later, next_cells[index + AHEAD]);
                }
                walkers.take_step(slot, next);
            }
        });

        needs_step.clear();
        next_cells.clear();
        self.needs_step = needs_step;
        self.next_cells = next_cells;
    }
}
