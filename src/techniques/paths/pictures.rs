//! What the paths variants draw for the overlay.

use super::astar::{self, OpenSet};
use super::reused::ReusedPaths;
use super::table::RouteTable;
use crate::content::{Cell, Map};
use crate::sim::{RouteStore, Trip};
use crate::techniques::sketch::{Fact, Meaning, Sketch, Subject};
use std::any::Any;
use std::collections::HashMap;

pub fn explain(routes: &dyn RouteStore, subject: Subject, sketch: &mut dyn Sketch) {
    let Some(walker) = subject.mob else { return };
    if let Some(reused) = (routes as &dyn Any).downcast_ref::<RouteTable<ReusedPaths>>() {
        let route = &reused.routes[walker];
        sketch.fact(Fact::RouteIndex, route.index.into());
        sketch.fact(Fact::RouteTotal, route.total.into());
        for (place, &cell) in (0..).zip(&route.steps) {
            let meaning = if place < route.index {
                Meaning::Walked
            } else if place < route.total {
                Meaning::Ahead
            } else {
                Meaning::Stale
            };
            sketch.cell(cell, meaning);
        }
    // A walk that was stopped leaves its route behind, but nobody will walk it.
    } else if subject.world.mobs.mind[walker].goal.is_some() {
        for cell in routes.remaining(walker) {
            sketch.cell(cell, Meaning::Ahead);
        }
    }
}

/// The cells that A* reaches on this trip. The game does not keep them, so this plans it again.
#[expect(clippy::disallowed_methods, reason = "the cells are sorted")]
pub fn searched_cells(map: &Map, trip: Trip) -> Vec<Cell> {
    let mut visited = HashMap::new();
    astar::search(map, trip, &mut OpenSet::default(), &mut visited);
    let mut cells: Vec<Cell> = visited.into_keys().collect();
    cells.sort_unstable();
    cells
}
