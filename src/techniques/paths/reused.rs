//! One scratch space for all searches, and a fixed buffer for each walker, read through an index.

use super::{astar, open::Open, scratch::Scratch};
use crate::content::{Cell, Map};
use crate::sim::{MAX_STEPS, Mobs, Paths, Plan, Slot, Trip};

#[derive(Default)]
pub struct Reused {
    pub routes: Vec<Route>,
    open: Open,
    notes: Scratch,
}

#[derive(Clone, Copy, Default)]
pub struct Route {
    pub index: u8,
    /// What lies beyond this is the tail of an older, longer route.
    pub total: u8,
    pub steps: [Cell; MAX_STEPS],
}

impl Paths for Reused {
    fn plan(&mut self, walker: Slot, map: &Map, trip: Trip) -> Plan {
        self.open.clear();
        self.notes.clear(map, trip);
        let end = astar::search(map, trip, &mut self.open, &mut self.notes);

        let plan = astar::summary(end, trip, &self.notes);
        let length = (plan.straight_steps + plan.diagonal_steps) as usize;
        let route = &mut self.routes[walker];
        (route.index, route.total) = (0, length.min(MAX_STEPS) as u8);
        let kept = astar::backwards(end, trip, &self.notes).skip(length - usize::from(route.total));
        for (step, cell) in route.steps[..route.total.into()].iter_mut().rev().zip(kept) {
            *step = cell;
        }
        plan
    }

    fn next(&mut self, walker: Slot) -> Option<Cell> {
        let next = *self.remaining(walker).first()?;
        self.routes[walker].index += 1;
        Some(next)
    }

    fn remaining(&self, walker: Slot) -> &[Cell] {
        let route = &self.routes[walker];
        &route.steps[route.index.into()..route.total.into()]
    }

    fn adopt(&mut self, walker: Slot, steps: &[Cell]) {
        let route = &mut self.routes[walker];
        route.steps[..steps.len()].copy_from_slice(steps);
        (route.index, route.total) = (0, steps.len() as u8);
    }

    fn fit(&mut self, removed: &[Slot], walkers: usize, map: &Map) {
        Mobs::close_up(&mut self.routes, removed);
        self.routes.resize(walkers, Route::default());
        self.notes.make_room(map, &mut self.open);
    }
}

impl Reused {
    /// The cells that the last search reached.
    pub fn searched(&self) -> impl Iterator<Item = Cell> {
        self.notes.reached()
    }
}
