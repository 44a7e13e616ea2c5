//! A* on the tile grid: eight ways, never cutting a corner, in whole numbers.

use super::open::Open;
use crate::content::{Cell, Map};
use crate::sim::{Plan, Trip};

/// The cost of a straight step.
const STRAIGHT: u64 = 1 << 16;

/// The four straight steps, then the diagonals; diagonal `i` lies between straights `i` and `i + 1`.
const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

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
    let (low, high) = window(map, trip);
    let allowed = |cell: Cell| {
        (low.x..=high.x).contains(&cell.x)
            && (low.y..=high.y).contains(&cell.y)
            && map.is_open(cell)
    };
    let mut nearest = (estimate(trip.from), trip.from);
    notes.set(trip.from, Note { cost: 0, step: 0 });
    open.push(nearest.0, nearest.0, trip.from);

    while let Some((total, rest, cell)) = open.pop() {
        let cost = total - rest;
        if notes.get(cell).is_some_and(|note| note.cost < cost) {
            continue; // A cheaper way here was found after this entry was pushed.
        } else if rest == 0 {
            return cell;
        } else if rest < nearest.0 {
            nearest = (rest, cell);
        }
        let mut free = [false; 8];
        for (step, &(dx, dy)) in STEPS.iter().enumerate() {
            let (clear, cost) = match step {
                0..4 => (true, cost + STRAIGHT),
                _ => (free[step - 4] && free[(step - 3) % 4], cost + diagonal),
            };
            let next = Cell::new(cell.x + dx, cell.y + dy);
            free[step] = clear && allowed(next);
            if free[step] && notes.get(next).is_none_or(|note| cost < note.cost) {
                notes.set(next, Note { cost, step: step as u8 });
                open.push(cost + estimate(next), estimate(next), next);
            }
        }
    }
    nearest.1
}

/// The corners of the part of the map that a search may touch.
#[inline]
pub fn window(map: &Map, Trip { from, range, .. }: Trip) -> (Cell, Cell) {
    (map.clamp(from.step(-range, -range)), map.clamp(from.step(range, range)))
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
