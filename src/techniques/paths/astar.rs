//! A* on the tile grid. It steps in eight directions, never cuts a corner, and uses only whole
//! numbers, so every machine finds the same route.

pub use super::open::OpenSet;

use super::open::OpenCell;
use crate::content::{Cell, Map};
use crate::sim::{Plan, Trip};
use std::collections::HashMap;

/// It is large so that the cost of a diagonal step loses little when it is rounded.
const STRAIGHT_COST: u64 = 1 << 16;

#[derive(Clone, Copy)]
struct StepOffset {
    dx: i16,
    dy: i16,
}

/// The straight directions come first. Diagonal number `i` lies between the straight directions
/// `i` and `i + 1`.
const DIRECTIONS: [StepOffset; 8] = [
    StepOffset { dx: 1, dy: 0 },
    StepOffset { dx: 0, dy: 1 },
    StepOffset { dx: -1, dy: 0 },
    StepOffset { dx: 0, dy: -1 },
    StepOffset { dx: 1, dy: 1 },
    StepOffset { dx: -1, dy: 1 },
    StepOffset { dx: -1, dy: -1 },
    StepOffset { dx: 1, dy: -1 },
];
const STRAIGHT_DIRECTIONS: usize = 4;

/// The cheapest way to a cell that the search has found so far.
#[derive(Clone, Copy, Default)]
pub struct Visit(u64);

impl Visit {
    /// `direction` is the step that led here, as an index into `DIRECTIONS`.
    fn new(cost: u64, direction: usize) -> Self {
        Self(cost * DIRECTIONS.len() as u64 + direction as u64)
    }

    fn cost(self) -> u64 {
        self.0 / DIRECTIONS.len() as u64
    }

    fn direction(self) -> usize {
        (self.0 % DIRECTIONS.len() as u64) as usize
    }
}

/// Where a search stores the cells that it has reached. A `HashMap<Cell, Visit>` will do.
pub trait VisitedCells {
    /// What this search has set for the cell, if anything.
    fn get(&self, cell: Cell) -> Option<Visit>;
    /// The cell is inside the [`SearchBounds`].
    fn set(&mut self, cell: Cell, visit: Visit);
}

impl VisitedCells for HashMap<Cell, Visit> {
    fn get(&self, cell: Cell) -> Option<Visit> {
        HashMap::get(self, &cell).copied()
    }

    fn set(&mut self, cell: Cell, visit: Visit) {
        self.insert(cell, visit);
    }
}

/// The rectangle of the map that a search may touch.
#[derive(Clone, Copy, Default)]
pub struct SearchBounds {
    /// Both corners are included.
    low: Cell,
    high: Cell,
}

impl SearchBounds {
    /// For the search of this trip.
    pub fn of(map: &Map, trip: Trip) -> Self {
        let low = map.clamp(trip.from.step(-trip.range, -trip.range));
        let high = map.clamp(trip.from.step(trip.range, trip.range));
        Self { low, high }
    }

    /// How many cells it has.
    pub fn cell_count(self) -> usize {
        self.index_of(self.high) + 1
    }

    /// A different number for each of its cells, from 0.
    pub fn index_of(self, cell: Cell) -> usize {
        let width = (self.high.x - self.low.x + 1) as usize;
        (cell.y - self.low.y) as usize * width + (cell.x - self.low.x) as usize
    }

    fn clamp(self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(self.low.x, self.high.x), cell.y.clamp(self.low.y, self.high.y))
    }

    fn contains(self, cell: Cell) -> bool {
        (self.low.x..=self.high.x).contains(&cell.x) && (self.low.y..=self.high.y).contains(&cell.y)
    }
}

/// Finds the shortest route. `open` and `visited` must be empty. Read its cells with
/// [`route_backwards`].
pub fn search(map: &Map, trip: Trip, open: &mut OpenSet, visited: &mut impl VisitedCells) -> Plan {
    let end = find_end(map, trip, open, visited);
    let mut plan = Plan { end, straight_steps: 0, diagonal_steps: 0 };
    for cell in route_backwards(trip, plan, visited) {
        let Some(visit) = visited.get(cell) else { continue };
        if visit.direction() < STRAIGHT_DIRECTIONS {
            plan.straight_steps += 1;
        } else {
            plan.diagonal_steps += 1;
        }
    }
    plan
}

/// Returns the goal, or the nearest cell to it that can be reached.
fn find_end(map: &Map, trip: Trip, open: &mut OpenSet, visited: &mut impl VisitedCells) -> Cell {
    let astar = AStar {
        map,
        goal: trip.to,
        bounds: SearchBounds::of(map, trip),
        diagonal_cost: (map.diagonal_cost * STRAIGHT_COST as f64).round() as u64,
    };
    let rest = astar.estimate_rest(trip.from);
    let start = OpenCell { total: rest, rest, cell: trip.from };
    visited.set(start.cell, Visit::new(0, 0));
    open.push(start);

    let least_rest = astar.least_rest();
    let mut nearest = start;
    while let Some(current) = open.pop() {
        let cost = current.total - current.rest;
        if visited.get(current.cell).is_some_and(|visit| visit.cost() < cost) {
            continue; // A cheaper way here was found after this entry was pushed.
        }
        if current.rest <= least_rest {
            return current.cell;
        }
        if current.rest < nearest.rest {
            nearest = current;
        }
        astar.visit_neighbours(current.cell, cost, open, visited);
    }
    nearest.cell
}

/// What stays the same during one search.
struct AStar<'a> {
    map: &'a Map,
    goal: Cell,
    bounds: SearchBounds,
    diagonal_cost: u64,
}

impl AStar<'_> {
    /// The cost from `cell` to the goal if there were no walls.
    fn estimate_rest(&self, cell: Cell) -> u64 {
        let dx = u64::from(cell.x.abs_diff(self.goal.x));
        let dy = u64::from(cell.y.abs_diff(self.goal.y));
        // Two straight steps can replace a diagonal one, and the estimate must never be too high.
        let diagonal_cost = self.diagonal_cost.min(2 * STRAIGHT_COST);
        dx.abs_diff(dy) * STRAIGHT_COST + dx.min(dy) * diagonal_cost
    }

    /// No open cell within the bounds is nearer to the goal than this. Without it, the search for a
    /// goal that is out of bounds, or a wall, would visit every cell.
    fn least_rest(&self) -> u64 {
        let best = self.bounds.clamp(self.goal);
        if self.map.is_open(best) {
            return self.estimate_rest(best);
        }
        let neighbours = DIRECTIONS.iter().map(|offset| best.step(offset.dx, offset.dy));
        let within_bounds = neighbours.filter(|&cell| self.bounds.contains(cell));
        within_bounds.map(|cell| self.estimate_rest(cell)).min().unwrap_or(0)
    }

    /// Opens each neighbour to which `cell` is the cheapest way so far.
    fn visit_neighbours(
        &self,
        cell: Cell,
        cost_here: u64,
        open: &mut OpenSet,
        visited: &mut impl VisitedCells,
    ) {
        let mut can_step = [false; DIRECTIONS.len()];
        for (direction, offset) in DIRECTIONS.iter().enumerate() {
            let is_diagonal = direction >= STRAIGHT_DIRECTIONS;
            if is_diagonal && cuts_corner(direction, &can_step) {
                continue;
            }
            let next = Cell::new(cell.x + offset.dx, cell.y + offset.dy);
            if !self.bounds.contains(next) || !self.map.is_open_inside(next) {
                continue;
            }
            can_step[direction] = true;

            let step_cost = if is_diagonal { self.diagonal_cost } else { STRAIGHT_COST };
            let cost = cost_here + step_cost;
            if visited.get(next).is_none_or(|visit| cost < visit.cost()) {
                visited.set(next, Visit::new(cost, direction));
                let rest = self.estimate_rest(next);
                open.push(OpenCell { total: cost + rest, rest, cell: next });
            }
        }
    }
}

/// A diagonal step is allowed only if the straight steps on both sides of it are.
fn cuts_corner(diagonal: usize, can_step: &[bool; DIRECTIONS.len()]) -> bool {
    let one_side = diagonal - STRAIGHT_DIRECTIONS;
    let other_side = (one_side + 1) % STRAIGHT_DIRECTIONS;
    !can_step[one_side] || !can_step[other_side]
}

/// The cells of the route that [`search`] has found, last first and without the start.
pub fn route_backwards(
    trip: Trip,
    plan: Plan,
    visited: &impl VisitedCells,
) -> impl Iterator<Item = Cell> {
    let previous = |cell: &Cell| {
        let offset = DIRECTIONS[visited.get(*cell)?.direction()];
        Some(cell.step(-offset.dx, -offset.dy))
    };
    std::iter::successors(Some(plan.end), previous).take_while(move |&cell| cell != trip.from)
}
