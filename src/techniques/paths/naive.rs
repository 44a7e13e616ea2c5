//! Each search allocates a new open set and a new table of visited cells. Each route is a new
//! list, and each step removes the first cell of that list.

use std::collections::HashMap;
use throng::astar::{self, OpenSet};
use throng::{Cell, MAX_STEPS, Map, Paths, Plan, Route, Trip};

#[derive(Default)]
pub struct NaivePaths;

#[derive(Clone, Default)]
pub struct CellList {
    pub(super) cells: Vec<Cell>,
}

impl Paths for NaivePaths {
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
