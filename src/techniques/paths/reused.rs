//! All searches use the same memory. Each walker has a fixed buffer, read through an index.

use super::open::OpenSet;
use super::scratch::Scratch;
use super::{PathsVariant, astar};
use crate::content::{Cell, Map};
use crate::sim::{MAX_STEPS, Mobs, Paths, Plan, Route, Slot, Trip};
use crate::techniques::sketch::{Fact, Meaning, Sketch, Subject};

#[derive(Default)]
pub struct ReusedPaths {
    routes: Vec<RouteBuffer>,
    open: OpenSet,
    visited: Scratch,
}

#[derive(Clone, Copy, Default)]
struct RouteBuffer {
    /// The next step to take.
    index: u8,
    /// The number of steps. Those after it are left over from an older, longer route.
    total: u8,
    steps: [Cell; MAX_STEPS],
}

impl RouteBuffer {
    fn ahead(&self) -> &[Cell] {
        &self.steps[usize::from(self.index)..usize::from(self.total)]
    }
}

impl Paths for ReusedPaths {
    fn plan(&mut self, walker: Slot, map: &Map, trip: Trip) -> Plan {
        self.open.clear();
        self.visited.start_search(map, trip);
        let end = astar::search(map, trip, &mut self.open, &mut self.visited);

        let plan = astar::summary(end, trip, &self.visited);
        let length = (plan.straight_steps + plan.diagonal_steps) as usize;
        let total = length.min(MAX_STEPS);
        let route = &mut self.routes[walker];
        route.index = 0;
        route.total = total as u8;

        // The cells come last first. Skip those that do not fit, and fill the buffer backwards.
        let cells = astar::route_backwards(end, trip, &self.visited).skip(length - total);
        for (step, cell) in route.steps[..total].iter_mut().rev().zip(cells) {
            *step = cell;
        }
        plan
    }

    fn next(&mut self, walker: Slot) -> Option<Cell> {
        let route = &mut self.routes[walker];
        let next = *route.ahead().first()?;
        route.index += 1;
        Some(next)
    }

    fn remaining(&self, walker: Slot) -> Route {
        self.routes[walker].ahead().iter().copied().collect()
    }

    fn has_steps(&self, walker: Slot) -> bool {
        !self.routes[walker].ahead().is_empty()
    }

    fn set_route(&mut self, walker: Slot, steps: &[Cell]) {
        let route = &mut self.routes[walker];
        route.steps[..steps.len()].copy_from_slice(steps);
        route.index = 0;
        route.total = steps.len() as u8;
    }

    fn fit(&mut self, removed: &[Slot], walkers: usize, map: &Map) {
        Mobs::remove_slots(&mut self.routes, removed);
        self.routes.resize(walkers, RouteBuffer::default());
        // The player's search may cover the whole map.
        self.visited.make_room(map.tiles.len(), &mut self.open);
    }
}

impl ReusedPaths {
    /// The cells that the last search reached.
    pub(super) fn searched(&self) -> impl Iterator<Item = Cell> {
        self.visited.reached()
    }
}

impl PathsVariant for ReusedPaths {
    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let Some(walker) = subject.mob else { return };
        let route = &self.routes[walker];
        sketch.fact(Fact::RouteIndex, route.index.into());
        sketch.fact(Fact::RouteTotal, route.total.into());
        for (place, &cell) in route.steps.iter().enumerate() {
            let meaning = if place < usize::from(route.index) {
                Meaning::Walked
            } else if place < usize::from(route.total) {
                Meaning::Ahead
            } else {
                Meaning::Stale
            };
            sketch.cell(cell, meaning);
        }
    }
}
