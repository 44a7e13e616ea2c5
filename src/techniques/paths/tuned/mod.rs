//! Paths for a million walkers. Read `reused.rs` first; this adds three ideas to it:
//!
//! - A route is packed into 16 bytes, where a buffer of cells takes 130 (`route`).
//! - A trip across open ground needs no search (`straight`).
//! - One walker does not depend on another, so threads share a tick's trips and steps.

mod route;
mod straight;

use super::reused::{ReusedPaths, RouteBuffer};
use super::table::{Paths, plan_in_little_memory};
use crate::content::{Cell, Map};
use crate::sim::tuned::part::Part;
use crate::sim::tuned::prefetch::{AHEAD, prefetch, prefetch_tiles_around};
use crate::sim::{Plan, RouteStore, Slot, Steps, Trip, remove_slots, reserve_total};
use crate::threads::Threads;
use route::PackedRoute;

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
    planners: Vec<ReusedPaths>,
    /// The routes of this tick's trips.
    found: Vec<PackedRoute>,
}

impl RouteStore for PackedPaths {
    fn fit(&mut self, removed: &[Slot], walkers: usize) {
        remove_slots(&mut self.routes, removed);
        self.routes.resize(walkers, PackedRoute::default());
        reserve_total(&mut self.found, Trip::most_per_tick(walkers));
    }

    fn plan(
        &mut self,
        map: &Map,
        trips: &[(Slot, Trip)],
        plans: &mut Vec<Plan>,
        threads: &Threads,
    ) {
        while self.planners.len() < threads.working() {
            self.planners.push(planner_with_room(map));
        }
        plans.resize(trips.len(), Plan::default());
        self.found.resize(trips.len(), PackedRoute::default());

        let answers = plans.chunks_mut(TRIPS_PER_JOB).zip(self.found.chunks_mut(TRIPS_PER_JOB));
        let jobs = trips.chunks(TRIPS_PER_JOB).zip(answers);
        threads.sum_over(jobs, &mut self.planners, |(trips, (plans, routes)), planner| {
            for (index, &(_, trip)) in trips.iter().enumerate() {
                if let Some(&(_, later)) = trips.get(index + TRIPS_AHEAD) {
                    prefetch_tiles(map, later);
                }
                (plans[index], routes[index]) = plan_one(map, trip, planner);
            }
            0
        });

        for (index, (&(walker, _), &route)) in trips.iter().zip(&self.found).enumerate() {
            if let Some(&(later, _)) = trips.get(index + 2 * AHEAD) {
                prefetch(&self.routes, later);
            }
            self.routes[walker] = route;
        }
    }

    fn next(&mut self, walkers: &[Slot], steps: &mut [Option<Cell>], threads: &Threads) {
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

    fn remaining(&self, walker: Slot) -> Steps {
        self.routes[walker].unpack()
    }

    fn set(&mut self, walker: Slot, steps: &[Cell]) {
        self.routes[walker] = PackedRoute::of(steps);
    }
}

/// A trip of no length makes it allocate now, and not in whichever tick first gives it work.
fn planner_with_room(map: &Map) -> ReusedPaths {
    let middle = Cell::new(map.width / 2, map.height / 2);
    let trip = Trip { from: middle, to: middle, range: Trip::MOB_RANGE };
    let mut planner = ReusedPaths::default();
    planner.plan(map, trip, &mut RouteBuffer::default());
    planner
}

fn plan_one(map: &Map, trip: Trip, planner: &mut ReusedPaths) -> (Plan, PackedRoute) {
    if let Some((plan, steps)) = straight::plan(map, trip) {
        return (plan, PackedRoute::of(&steps));
    }
    let mut route = RouteBuffer::default();
    let plan = plan_in_little_memory(planner, map, trip, &mut route);
    (plan, PackedRoute::of(&route.steps[..route.total.into()]))
}

/// Asks for the rows of the map between the start and the goal.
fn prefetch_tiles(map: &Map, Trip { from, to, .. }: Trip) {
    let middle = Cell::new(from.x.midpoint(to.x), from.y.midpoint(to.y));
    let rows = (from.y.abs_diff(to.y) / 2 + 1).min(MOST_PREFETCH_ROWS);
    prefetch_tiles_around(map, middle, rows as i16);
}
