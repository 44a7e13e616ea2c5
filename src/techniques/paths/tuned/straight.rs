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
    // Towards a goal that is out of range, it walks as far as the range allows.
    let within_range = |from: i16, to: i16| {
        to.clamp(from.saturating_sub(trip.range), from.saturating_add(trip.range))
    };
    let end = Cell::new(within_range(trip.from.x, trip.to.x), within_range(trip.from.y, trip.to.y));
    let across = trip.from.x.abs_diff(end.x);
    let down = trip.from.y.abs_diff(end.y);
    if usize::from(across.max(down)) > MAX_STEPS || !DIAGONAL_COSTS.contains(&map.diagonal_cost) {
        return None;
    }
    let mut route = Steps::new();
    let mut here = trip.from;
    while here != end {
        let dx = (end.x - here.x).signum();
        let dy = (end.y - here.y).signum();
        let next = Cell::new(here.x + dx, here.y + dy);
        if !map.can_step(here, next) {
            return None;
        }
        route.push(next);
        here = next;
    }
    let straight_steps = across.abs_diff(down).into();
    let diagonal_steps = across.min(down).into();
    Some((Plan { end, straight_steps, diagonal_steps }, route))
}
