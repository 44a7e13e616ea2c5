//! Most trips cross open ground. There the answer of A* is known without a search.
//!
//! Of the cells with the lowest total, A* takes the one that is nearest to the goal. So it steps
//! diagonally until it is in line with the goal, and then straight on. It looks at nothing else,
//! unless one of those steps is blocked.

use crate::content::{Cell, Map};
use crate::sim::{MAX_STEPS, Plan, Steps, Trip};
use std::ops::RangeInclusive;

/// With a cheaper diagonal step, a zigzag is as short as a straight line. With a dearer one, two
/// straight steps are shorter.
const DIAGONAL_COSTS: RangeInclusive<f64> = 1.001..=2.0;

/// What A* would find, or `None` if only a search can tell.
pub fn plan(map: &Map, trip: Trip) -> Option<(Plan, Steps)> {
    let across = trip.from.x.abs_diff(trip.to.x);
    let down = trip.from.y.abs_diff(trip.to.y);
    let most_steps = MAX_STEPS.min(trip.range as usize);
    if usize::from(across.max(down)) > most_steps || !DIAGONAL_COSTS.contains(&map.diagonal_cost) {
        return None;
    }
    let mut route = Steps::new();
    let mut here = trip.from;
    while here != trip.to {
        let dx = (trip.to.x - here.x).signum();
        let dy = (trip.to.y - here.y).signum();
        let next = Cell::new(here.x + dx, here.y + dy);
        if !map.can_step(here, next) {
            return None;
        }
        route.push(next);
        here = next;
    }
    let straight_steps = across.abs_diff(down).into();
    let diagonal_steps = across.min(down).into();
    Some((Plan { end: trip.to, straight_steps, diagonal_steps }, route))
}
