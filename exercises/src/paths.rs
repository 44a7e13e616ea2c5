//! Paths: find the same routes without asking for memory.
//!
//! The search, A*, is given. The code below hands it a new open set and a new table of visited cells
//! each time, and puts each route into a new list. Each of those allocates.
//!
//! Use the same memory again for every search, and give each walker a buffer that it keeps. Walk a
//! route by moving an index, and not by removing its first cell.
//!
//! - `astar::search` needs an empty `OpenSet`, and an empty table. `clear` keeps their memory.
//! - The table can be a `HashMap<Cell, astar::Visit>`, or a faster type of your own with the trait
//!   `astar::VisitedCells`. `astar::SearchBounds` numbers the cells that one search can touch.
//! - `astar::route_backwards` gives the `plan.length()` cells of the route, last first.
//! - A walker keeps only the first `MAX_STEPS` (32) of them. The game has one `Route` for each walker.
//! - `set` hands over a route in progress, when the player switches to your variant.

use std::collections::HashMap;
use throng::astar::{self, OpenSet};
use throng::{Cell, MAX_STEPS, Map, Paths, Plan, Route, Trip};

#[derive(Default)]
pub struct ReusedPaths {}

#[derive(Clone, Default)]
pub struct CellList {
    cells: Vec<Cell>,
}

impl Paths for ReusedPaths {
    type Route = CellList;

    fn plan(&mut self, map: &Map, trip: Trip, route: &mut CellList) -> Plan {
        let mut open = OpenSet::default();
        let mut visited = HashMap::new();
        let plan = astar::search(map, trip, &mut open, &mut visited);

        let mut cells: Vec<Cell> = astar::route_backwards(trip, plan, &visited).collect();
        cells.reverse();
        cells.truncate(MAX_STEPS);
        route.cells = cells;
        plan
    }
}

impl Route for CellList {
    fn take_step(&mut self) -> Option<Cell> {
        if self.cells.is_empty() {
            return None;
        }
        Some(self.cells.remove(0))
    }

    fn set(&mut self, steps: &[Cell]) {
        self.cells = steps.to_vec();
    }
}
