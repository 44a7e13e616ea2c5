//! What a paths variant must provide, and the table in which the game keeps its routes.

use crate::content::{Cell, Map};
use crate::sim::{Plan, RouteStore, Slot, Steps, Trip, remove_slots};
use crate::threads::Threads;

/// The player's search first covers only this many cells to each side.
pub(super) const USUAL_PLAYER_RANGE: i16 = 256;

/// Finds routes. Use [`astar`](super::astar), so that all variants choose the same one of two routes
/// that are equally short.
pub trait Paths {
    /// How one walker's route is stored. The game keeps one for each walker.
    type Route: Route;

    /// Replaces `route` with the first [`MAX_STEPS`](crate::MAX_STEPS) steps of the shortest one.
    fn plan(&mut self, map: &Map, trip: Trip, route: &mut Self::Route) -> Plan;
}

/// The steps that one walker still has to take. By default there are none.
pub trait Route: Clone + Default {
    /// Takes the next step off the route.
    fn take_step(&mut self) -> Option<Cell>;

    /// Takes over a route in progress, after a switch or a seek. It has at most
    /// [`MAX_STEPS`](crate::MAX_STEPS) steps.
    fn set(&mut self, steps: &[Cell]);
}

#[derive(Default)]
pub struct RouteTable<P: Paths> {
    paths: P,
    pub(super) routes: Vec<P::Route>,
}

impl<P: Paths + Default + 'static> RouteStore for RouteTable<P> {
    fn fit(&mut self, removed: &[Slot], walkers: usize) {
        remove_slots(&mut self.routes, removed);
        self.routes.resize_with(walkers, P::Route::default);
    }

    fn plan(&mut self, map: &Map, trips: &[(Slot, Trip)], plans: &mut Vec<Plan>, _: &Threads) {
        for &(walker, trip) in trips {
            plans.push(plan_in_little_memory(&mut self.paths, map, trip, &mut self.routes[walker]));
        }
    }

    fn next(&mut self, walkers: &[Slot], steps: &mut [Option<Cell>], _: &Threads) {
        for (&walker, step) in walkers.iter().zip(steps) {
            *step = self.routes[walker].take_step();
        }
    }

    fn remaining(&self, walker: Slot) -> Steps {
        steps_of(&self.routes[walker])
    }

    fn set(&mut self, walker: Slot, steps: &[Cell]) {
        self.routes[walker].set(steps);
    }
}

pub(super) fn steps_of(route: &impl Route) -> Steps {
    let mut route = route.clone();
    let mut steps = Steps::new();
    while !steps.is_full()
        && let Some(step) = route.take_step()
    {
        steps.push(step);
    }
    steps
}

/// The player's search may cover the whole map, and a variant may keep memory for each cell of it.
/// So on a large map, smaller ranges are tried first, and the memory of a wide search is not kept.
pub(super) fn plan_in_little_memory<P: Paths + Default>(
    paths: &mut P,
    map: &Map,
    trip: Trip,
    route: &mut P::Route,
) -> Plan {
    let longest_side = map.width.max(map.height);
    if trip.range <= USUAL_PLAYER_RANGE || longest_side <= 2 * USUAL_PLAYER_RANGE {
        return paths.plan(map, trip, route);
    }
    let mut range = USUAL_PLAYER_RANGE;
    let mut plan = paths.plan(map, Trip { range, ..trip }, route);
    while range < longest_side && !is_certain(plan, trip, range, map) {
        range *= 4;
        plan = P::default().plan(map, Trip { range, ..trip }, route);
    }
    plan
}

/// A* looks at no cell that costs more than its route, and a step costs at least 1. So if the route
/// costs less than a range, a search without that limit would have found the same.
fn is_certain(plan: Plan, trip: Trip, range: i16, map: &Map) -> bool {
    let diagonals = f64::from(plan.diagonal_steps) * map.diagonal_cost;
    let cost = f64::from(plan.straight_steps) + diagonals;
    // One less, because A* rounds the cost of a diagonal step.
    plan.end == trip.to && cost < f64::from(range - 1)
}
