//! Times the path variants and the `pathfinding` crate, on the trips that mobs take in play.

use crate::games::{SETTLING_TICKS, settled_game};
use crate::table::{figure, print_header, print_row, time_and_allocations};
use crate::targets::Targets;
use crate::timing::{MICROS_PER_SECOND, ROUNDS, seconds};
use crate::trips::next_trips;
use std::hint::black_box;
use throng::internals::{ActiveVariants, Mode, Settings, Threads, allocations};
use throng::{Cell, Map, Plan, Slot, Trip};

const MOBS: u32 = 1000;
const TRIPS: usize = 1000;
/// A round is short, so there are more of them than elsewhere.
const PATH_ROUNDS: usize = 4 * ROUNDS;
/// Costs are whole numbers. This one is large, so that a diagonal step's cost is precise.
const STRAIGHT_COST: u32 = 1 << 16;
const STEPS: [(i16, i16); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

pub fn run(targets: &mut Targets) {
    let columns = ["level", "mean steps", "`pathfinding`", "naive", "reused", "packed"];
    print_header("One path search: mean µs (allocations)", &columns);
    for level in ["field", "crypt"] {
        run_level(level, targets);
    }
}

fn run_level(level: &str, targets: &mut Targets) {
    let game = settled_game(level, MOBS, SETTLING_TICKS);
    let map = &*game.world.map;
    let walker = game.world.mobs.slots().next().unwrap();
    let mut naive = planner(Mode::NAIVE, map, walker);
    let mut reused = planner(Mode::OPTIMIZED, map, walker);
    let mut packed = planner(Mode::TUNED, map, walker);

    // All must agree before they are timed. The crate has no answer for a goal that cannot
    // be reached, so those trips are left out.
    let mut trips = Vec::new();
    let mut total_steps = 0;
    for trip in next_trips(&game, TRIPS) {
        let plan = reused(trip);
        assert_eq!(plan, naive(trip));
        assert_eq!(plan, packed(trip));
        let arrives = plan.end == trip.to;
        let cost = plan.straight_steps * STRAIGHT_COST + plan.diagonal_steps * diagonal_cost(map);
        let library_cost = library_route(map, trip).map(|(_, cost)| cost);
        assert_eq!(arrives.then_some(cost), library_cost, "{trip:?}");
        if arrives {
            trips.push(trip);
            total_steps += plan.straight_steps + plan.diagonal_steps;
        }
    }

    let mut by_library = SearchCost::new();
    let mut by_naive = SearchCost::new();
    let mut by_reused = SearchCost::new();
    let mut by_packed = SearchCost::new();
    for _ in 0..PATH_ROUNDS {
        by_library.measure_round(&trips, |trip| library_route(map, trip));
        by_naive.measure_round(&trips, &mut naive);
        by_reused.measure_round(&trips, &mut reused);
        by_packed.measure_round(&trips, &mut packed);
    }

    let mean_steps = f64::from(total_steps) / trips.len() as f64;
    print_row(
        level,
        [
            figure(mean_steps),
            by_library.text(),
            by_naive.text(),
            by_reused.text(),
            by_packed.text(),
        ],
    );
    let speed_up = by_library.micros / by_reused.micros;
    targets.at_least(&format!("{level}: `pathfinding` ÷ reused"), 3.0, speed_up);
}

/// The paths variant of `mode`, ready for one walker.
fn planner(mode: Mode, map: &Map, walker: Slot) -> impl FnMut(Trip) -> Plan {
    let mut paths = ActiveVariants::new(mode, Settings::default()).paths;
    paths.fit(&[], 1);
    let mut plans = Vec::new();
    move |trip| {
        plans.clear();
        paths.plan(map, &[(walker, trip)], &mut plans, &Threads::ONE);
        plans[0]
    }
}

/// The mean cost of one search.
struct SearchCost {
    /// In the fastest round so far.
    micros: f64,
    allocations: f64,
}

impl SearchCost {
    fn new() -> Self {
        Self { micros: f64::MAX, allocations: 0.0 }
    }

    fn measure_round<T>(&mut self, trips: &[Trip], mut search: impl FnMut(Trip) -> T) {
        let before = allocations::so_far();
        let time = seconds(|| {
            for &trip in trips {
                black_box(search(trip));
            }
        });
        let allocated = allocations::so_far() - before;
        let searches = trips.len() as f64;
        self.micros = self.micros.min(time * MICROS_PER_SECOND / searches);
        self.allocations = allocated.count as f64 / searches;
    }

    fn text(&self) -> String {
        time_and_allocations(self.micros, self.allocations)
    }
}

fn diagonal_cost(map: &Map) -> u32 {
    (map.diagonal_cost * f64::from(STRAIGHT_COST)).round() as u32
}

/// The route and its cost by the `pathfinding` crate, with the game's own rules and estimate.
///
/// The successors are an iterator and not a `Vec`, so every allocation is the crate's own.
fn library_route(map: &Map, trip: Trip) -> Option<(Vec<Cell>, u32)> {
    let Trip { from, to, range } = trip;
    let diagonal_cost = diagonal_cost(map);
    let successors = |&cell: &Cell| {
        STEPS.into_iter().filter_map(move |(dx, dy)| {
            let next = cell.step(dx, dy);
            let from_start = next.x.abs_diff(from.x).max(next.y.abs_diff(from.y));
            let is_allowed = u32::from(from_start) <= range as u32 && map.can_step(cell, next);
            let cost = if dx == 0 || dy == 0 { STRAIGHT_COST } else { diagonal_cost };
            is_allowed.then_some((next, cost))
        })
    };
    let estimate = |cell: &Cell| {
        let across = u32::from(cell.x.abs_diff(to.x));
        let down = u32::from(cell.y.abs_diff(to.y));
        across.abs_diff(down) * STRAIGHT_COST + across.min(down) * diagonal_cost
    };
    pathfinding::prelude::astar(&from, successors, estimate, |&cell| cell == to)
}
