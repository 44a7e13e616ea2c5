//! A* on the tile grid: eight ways, never cutting a corner, in whole numbers.

use crate::content::{Cell, Map};
use crate::sim::{Plan, Trip};
use std::{cmp::Reverse, collections::BinaryHeap};

/// The cost of a straight step.
const STRAIGHT: u64 = 1 << 16;

/// The four straight steps, then the diagonals; diagonal `i` lies between straights `i` and `i + 1`.
const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The open set, cheapest first. An entry packs (estimated total, estimated rest, cell) into one
/// number, so that ties always break the same way.
pub type Open = BinaryHeap<Reverse<u128>>;

/// What the search knows of a cell that it has reached.
#[derive(Clone, Copy)]
pub struct Note {
    pub cost: u64,
    /// The index of the step that led here.
    pub step: u8,
}

/// Where a search keeps its notes.
pub trait Notes {
    fn get(&self, cell: Cell) -> Option<Note>;
    fn set(&mut self, cell: Cell, note: Note);
}

/// Returns the goal, or the nearest cell to it that can be reached.
pub fn search(map: &Map, trip: Trip, open: &mut Open, notes: &mut impl Notes) -> Cell {
    let diagonal = (map.diagonal_cost * STRAIGHT as f64).round() as u64;
    let estimate = |cell: Cell| {
        let (dx, dy) =
            (u64::from(cell.x.abs_diff(trip.to.x)), u64::from(cell.y.abs_diff(trip.to.y)));
        dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * diagonal.min(2 * STRAIGHT)
    };
    let allowed = |cell: Cell| {
        map.is_open(cell)
            && cell.x.abs_diff(trip.from.x).max(cell.y.abs_diff(trip.from.y)) <= trip.range as u16
    };
    let mut nearest = (estimate(trip.from), trip.from);
    notes.set(trip.from, Note { cost: 0, step: 0 });
    open.push(pack(nearest.0, nearest.0, trip.from));

    while let Some((total, rest, cell)) = open.pop().map(unpack) {
        let cost = total - rest;
        if notes.get(cell).is_some_and(|note| note.cost < cost) {
            continue; // A cheaper way here was found after this entry was pushed.
        } else if rest == 0 {
            return cell;
        } else if rest < nearest.0 {
            nearest = (rest, cell);
        }
        let free = STEPS.map(|(dx, dy)| allowed(cell.step(dx, dy)));
        for (step, (dx, dy)) in STEPS.into_iter().enumerate() {
            let (possible, cost) = match step {
                0..4 => (free[step], cost + STRAIGHT),
                _ => (free[step] && free[step - 4] && free[(step - 3) % 4], cost + diagonal),
            };
            let next = cell.step(dx, dy);
            if possible && notes.get(next).is_none_or(|note| cost < note.cost) {
                notes.set(next, Note { cost, step: step as u8 });
                open.push(pack(cost + estimate(next), estimate(next), next));
            }
        }
    }
    nearest.1
}

/// The cells of the route to `end`, last first and without the start.
pub fn backwards(end: Cell, trip: Trip, notes: &impl Notes) -> impl Iterator<Item = Cell> {
    let previous = |cell: &Cell| {
        let (dx, dy) = STEPS[usize::from(notes.get(*cell)?.step)];
        Some(cell.step(-dx, -dy))
    };
    std::iter::successors(Some(end), previous).take_while(move |&cell| cell != trip.from)
}

pub fn summary(end: Cell, trip: Trip, notes: &impl Notes) -> Plan {
    let mut plan = Plan { end, straight_steps: 0, diagonal_steps: 0 };
    for note in backwards(end, trip, notes).filter_map(|cell| notes.get(cell)) {
        *if note.step < 4 { &mut plan.straight_steps } else { &mut plan.diagonal_steps } += 1;
    }
    plan
}

fn pack(total: u64, rest: u64, cell: Cell) -> Reverse<u128> {
    Reverse(
        u128::from(total) << 72
            | u128::from(rest) << 32
            | u128::from(cell.y as u16) << 16
            | u128::from(cell.x as u16),
    )
}

fn unpack(Reverse(entry): Reverse<u128>) -> (u64, u64, Cell) {
    (
        (entry >> 72) as u64,
        (entry >> 32) as u64 & ((1 << 40) - 1),
        Cell::new(entry as i16, (entry >> 16) as i16),
    )
}
