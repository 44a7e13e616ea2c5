use super::{assert_cheap, assert_wasteful, assert_wrong, makes};
use crate::astar::{self, OpenSet, Visit};
use crate::techniques::paths::install;
use crate::{Cell, MAX_STEPS, Map, Paths, Plan, Route, Trip};
use std::collections::HashMap;

#[derive(Default)]
pub struct ClearedTables {
    open: OpenSet,
    visited: HashMap<Cell, Visit>,
}

#[derive(Clone, Default)]
pub struct Steps {
    cells: Vec<Cell>,
    next: usize,
}

impl Paths for ClearedTables {
    type Route = Steps;

    fn plan(&mut self, map: &Map, trip: Trip, route: &mut Steps) -> Plan {
        self.open.clear();
        if makes("makes a new table") {
            self.visited = HashMap::new();
        } else if !makes("keeps the visited cells") {
            self.visited.clear();
        }
        let plan = astar::search(map, trip, &mut self.open, &mut self.visited);

        if makes("makes a new list") {
            route.cells = Vec::new();
        } else if !makes("keeps the old steps") {
            route.cells.clear();
        }
        let too_far =
            if makes("keeps the far steps") { 0 } else { plan.length().saturating_sub(MAX_STEPS) };
        route.cells.extend(
            astar::route_backwards(trip, plan, &self.visited).skip(too_far).take(MAX_STEPS),
        );
        if !makes("does not turn the route") {
            route.cells.reverse();
        }
        if !makes("keeps the old index") {
            route.next = 0;
        }
        plan
    }
}

impl Route for Steps {
    fn take_step(&mut self) -> Option<Cell> {
        let step = *self.cells.get(self.next)?;
        self.next += 1;
        Some(step)
    }

    fn set(&mut self, steps: &[Cell]) {
        if !makes("ignores a route in progress") {
            *self = Self { cells: steps.to_vec(), next: 0 };
        }
    }
}

#[test]
fn a_hash_map_and_lists_that_are_cleared_reach_the_marks() {
    assert_cheap("paths", install::<ClearedTables>);
}

#[test]
fn each_mistake_is_caught_and_explained() {
    assert_wrong(
        "paths",
        install::<ClearedTables>,
        &[
            ("keeps the visited cells", "earlier search"),
            ("keeps the old steps", "left over from an older route"),
            ("keeps the far steps", "keep the first 32 steps"),
            ("does not turn the route", "It is backwards"),
            ("keeps the old index", "index left over"),
            ("ignores a route in progress", "routes in progress"),
        ],
    );
}

#[test]
fn each_waste_misses_its_mark() {
    assert_wasteful(
        "paths",
        install::<ClearedTables>,
        &[("makes a new table", "allocations"), ("makes a new list", "allocations")],
    );
}
