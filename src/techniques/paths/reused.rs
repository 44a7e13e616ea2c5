//! All searches use the same memory. Each walker has a fixed buffer, read through an index.
//!
//! To use it in another game, you need a limit on the steps that a walker keeps, and only one search
//! at a time on each thread.
//!
//! It pays little if routes are rare, or without a garbage collector. And each walker has a whole
//! buffer, even while it stands still.

use throng::astar::{self, OpenSet, SearchBounds, Visit, VisitedCells};
use throng::{Cell, MAX_STEPS, Map, Paths, Plan, Route, Trip};

#[derive(Default)]
pub struct ReusedPaths {
    open: OpenSet,
    visited: Scratch,
}

#[derive(Clone, Default)]
pub struct RouteBuffer {
    /// The next step to take.
    pub(super) index: u8,
    /// The number of steps. Those after it are left over from an older, longer route.
    pub(super) total: u8,
    pub(super) steps: [Cell; MAX_STEPS],
}

impl Paths for ReusedPaths {
    type Route = RouteBuffer;

    fn plan(&mut self, map: &Map, trip: Trip, route: &mut RouteBuffer) -> Plan {
        self.open.clear();
        self.visited.start_search(SearchBounds::of(map, trip));
        let plan = astar::search(map, trip, &mut self.open, &mut self.visited);

        let total = plan.length().min(MAX_STEPS);
        route.index = 0;
        route.total = total as u8;
        // The cells come last first. Skip those that do not fit, and fill the buffer backwards.
        let cells = astar::route_backwards(trip, plan, &self.visited).skip(plan.length() - total);
        for (step, cell) in route.steps[..total].iter_mut().rev().zip(cells) {
            *step = cell;
        }
        plan
    }
}

impl Route for RouteBuffer {
    fn take_step(&mut self) -> Option<Cell> {
        if self.index == self.total {
            return None;
        }
        let step = self.steps[usize::from(self.index)];
        self.index += 1;
        Some(step)
    }

    fn set(&mut self, steps: &[Cell]) {
        self.steps[..steps.len()].copy_from_slice(steps);
        self.index = 0;
        self.total = steps.len() as u8;
    }
}

/// The visited cells in one flat array, which is not wiped between searches. Each entry holds the
/// number of the search that wrote it, and the entries of earlier searches are ignored.
#[derive(Default)]
struct Scratch {
    entries: Vec<Entry>,
    search_number: u64,
    /// The array holds only this part of the map. So the searches of all mobs use the same few
    /// kilobytes, which stay in the processor's cache.
    bounds: SearchBounds,
}

#[derive(Clone, Default)]
struct Entry {
    search_number: u64,
    visit: Visit,
}

impl Scratch {
    fn start_search(&mut self, bounds: SearchBounds) {
        self.search_number += 1;
        self.bounds = bounds;
        if self.entries.len() < bounds.cell_count() {
            self.entries.resize(bounds.cell_count(), Entry::default());
        }
    }
}

impl VisitedCells for Scratch {
    fn get(&self, cell: Cell) -> Option<Visit> {
        let entry = &self.entries[self.bounds.index_of(cell)];
        if entry.search_number == self.search_number { Some(entry.visit) } else { None }
    }

    fn set(&mut self, cell: Cell, visit: Visit) {
        let index = self.bounds.index_of(cell);
        self.entries[index] = Entry { search_number: self.search_number, visit };
    }
}
