//! Paths for a million walkers. Read `reused` first; this adds three ideas to it:
//!
//! - A route is packed into 16 bytes, where a buffer of cells takes 130 (`route`).
//! - A trip across open ground needs no search (`straight`).
//! - One walker does not depend on another, so threads share a tick's trips (`planner`) and steps.

mod planner;
mod route;
mod straight;

use super::PathsVariant;
use crate::content::{Cell, Map};
use crate::sim::{
    AHEAD, Mobs, Part, Paths, Plan, Route, Slot, Trip, prefetch, prefetch_tiles_around,
};
use crate::techniques::sketch::{Meaning, Sketch, Subject};
use crate::threads::Threads;
use planner::Planner;
use route::PackedRoute;

/// The player's search may cover the whole map, but room is kept only for this range. On a larger
/// map, the first trip that needs more allocates it.
const USUAL_PLAYER_RANGE: i16 = 256;
const TRIPS_PER_JOB: usize = 128;
const STEPS_PER_JOB: usize = 1024;
/// The map is prefetched for the trip that comes this many later.
const TRIPS_AHEAD: usize = 3;
/// On each side of a trip's middle.
const MOST_PREFETCH_ROWS: u16 = 8;

#[derive(Default)]
pub struct PackedPaths {
    routes: Vec<PackedRoute>,
    /// One for each thread.
    planners: Vec<Planner>,
    /// For the trips that were not prepared, such as the player's.
    own_planner: Planner,
    /// This tick's trips, the last one first.
    prepared: Vec<Prepared>,
}

struct Prepared {
    walker: Slot,
    trip: Trip,
    answer: Option<(Plan, PackedRoute)>,
}

impl Paths for PackedPaths {
    fn prepare(&mut self, map: &Map, trips: &[(Slot, Trip)], threads: &Threads) {
        self.planners.resize_with(threads.working(), Planner::default);
        for planner in &mut self.planners {
            planner.make_room(map, Trip::MOB_RANGE);
        }
        self.prepared.clear();
        self.prepared.reserve(Trip::most_per_tick(self.routes.len()));
        for &(walker, trip) in trips.iter().rev() {
            self.prepared.push(Prepared { walker, trip, answer: None });
        }

        let jobs = self.prepared.chunks_mut(TRIPS_PER_JOB);
        threads.sum_over(jobs, &mut self.planners, |job, planner| {
            for index in 0..job.len() {
                if let Some(later) = job.get(index + TRIPS_AHEAD) {
                    prefetch_tiles(map, later.trip);
                }
                let Prepared { trip, answer, .. } = &mut job[index];
                if trip.range <= Trip::MOB_RANGE {
                    *answer = Some(planner.plan(map, *trip));
                }
            }
            0
        });
    }

    fn plan(&mut self, walker: Slot, map: &Map, trip: Trip) -> Plan {
        if let Some(later) = self.prepared.iter().nth_back(AHEAD) {
            prefetch(&self.routes, later.walker);
        }
        let prepared = self.prepared.pop().filter(|prepared| prepared.trip == trip);
        let answer = prepared.and_then(|prepared| prepared.answer);
        let (plan, route) = answer.unwrap_or_else(|| self.plan_alone(map, trip));
        self.routes[walker] = route;
        plan
    }

    fn next(&mut self, walker: Slot) -> Option<Cell> {
        self.routes[walker].pop()
    }

    fn next_of_each(&mut self, walkers: &[Slot], steps: &mut [Option<Cell>], threads: &Threads) {
        let mut rest = Part::whole(&mut self.routes);
        let parts = walkers.chunks(STEPS_PER_JOB).map(|walkers| (walkers, rest.take_for(walkers)));
        let jobs = parts.zip(steps.chunks_mut(STEPS_PER_JOB));
        threads.for_each(jobs, |((walkers, mut routes), steps)| {
            for (index, &walker) in walkers.iter().enumerate() {
                if let Some(&later) = walkers.get(index + 4 * AHEAD) {
                    routes.prefetch(later);
                }
                steps[index] = routes[walker].pop();
            }
        });
    }

    fn remaining(&self, walker: Slot) -> Route {
        self.routes[walker].unpack()
    }

    fn has_steps(&self, walker: Slot) -> bool {
        !self.routes[walker].is_empty()
    }

    fn set_route(&mut self, walker: Slot, steps: &[Cell]) {
        self.routes[walker] = PackedRoute::of(steps);
    }

    fn fit(&mut self, removed: &[Slot], walkers: usize, map: &Map) {
        Mobs::remove_slots(&mut self.routes, removed);
        self.routes.resize(walkers, PackedRoute::default());
        self.own_planner.make_room(map, USUAL_PLAYER_RANGE);
    }
}

impl PackedPaths {
    /// A* looks at no cell that costs more than its route, and a step costs at least 1. So if the
    /// route costs less than a range, a search without that limit would have found the same.
    fn plan_alone(&mut self, map: &Map, trip: Trip) -> (Plan, PackedRoute) {
        let is_large_map = map.width.max(map.height) > 2 * USUAL_PLAYER_RANGE;
        if is_large_map && trip.range > USUAL_PLAYER_RANGE {
            let short_trip = Trip { range: USUAL_PLAYER_RANGE, ..trip };
            let (plan, route) = self.own_planner.plan(map, short_trip);
            let diagonals = f64::from(plan.diagonal_steps) * map.diagonal_cost;
            let cost = f64::from(plan.straight_steps) + diagonals;
            // One less, because A* rounds the cost of a diagonal step.
            if plan.end == trip.to && cost < f64::from(USUAL_PLAYER_RANGE - 1) {
                return (plan, route);
            }
        }
        self.own_planner.plan(map, trip)
    }
}

/// Asks for the rows of the map between the start and the goal.
fn prefetch_tiles(map: &Map, Trip { from, to, .. }: Trip) {
    let middle = Cell::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
    let rows = (from.y.abs_diff(to.y) / 2 + 1).min(MOST_PREFETCH_ROWS);
    prefetch_tiles_around(map, middle, rows as i16);
}

impl PathsVariant for PackedPaths {
    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let Some(walker) = subject.mob else { return };
        // A walk that was stopped leaves its route behind, but nobody will walk it.
        if subject.world.mobs.mind[walker].goal.is_none() {
            return;
        }
        for cell in self.remaining(walker) {
            sketch.cell(cell, Meaning::Ahead);
        }
    }
}
