//! Routes, under every paths variant.

use super::scene::*;
use crate::content::{Cell, Map};
use crate::measure::Counter;
use crate::sandbox::{Devices, Input, Sandbox};
use crate::sim::{Command::*, MAX_STEPS, Plan, RouteStore, Slot, Trip};
use crate::techniques::ActiveVariants;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use crate::threads::Threads;
use proptest::{bool::weighted, collection::vec};

fn under_each_paths(rows: &[&str], test: impl Fn(&mut Sandbox)) {
    let setup = drawn(rows, "");
    for mode in variants(Technique::Paths) {
        println!("under {mode}");
        test(&mut game(&setup, mode));
    }
}

/// Plays until the player has stopped, and returns the cells entered, each checked to be free.
fn follow(game: &mut Sandbox) -> Vec<(i16, i16)> {
    let mut cells = vec![game.cell_of(0)];
    for _ in 0..5000 {
        game.run(1);
        let (x, y) = game.cell_of(0);
        assert!(game.world.map.is_open(Cell::new(x, y)), "({x}, {y}) is a wall");
        cells.push((x, y));
        if game.world.mobs.mind[game.slot(0)].goal.is_none() {
            cells.dedup();
            return cells.split_off(1);
        }
    }
    panic!("the player never stops");
}

fn walk(game: &mut Sandbox, x: i16, y: i16) -> Vec<(i16, i16)> {
    game.with(Walk(x, y));
    follow(game)
}

fn planner(mode: Mode) -> Box<dyn RouteStore> {
    let mut paths = ActiveVariants::new(mode, Settings::default()).paths;
    paths.fit(&[], 1);
    paths
}

#[test]
fn trips_of_31_32_33_and_200_steps_end_on_their_goals() {
    let out = "@".to_owned() + &".".repeat(99);
    let wall = "#".repeat(99) + ".";
    let back = ".".repeat(100);
    for (goal, steps) in [((31, 0), 31), ((32, 0), 32), ((33, 0), 33), ((0, 2), 200)] {
        under_each_paths(&[&out, &wall, &back], |game| {
            let cells = walk(game, goal.0, goal.1);
            assert_eq!((cells.len(), cells.last()), (steps, Some(&goal)));
        });
    }
}

#[test]
fn a_short_walk_right_after_a_long_one_never_takes_the_old_tail() {
    under_each_paths(&[&("@".to_owned() + &".".repeat(60))], |game| {
        game.with(Walk(60, 0));
        assert_eq!(walk(game, 2, 0), [(1, 0), (2, 0)]);
        game.run(120);
        assert_eq!(game.cell_of(0), (2, 0));
    });
}

#[test]
fn a_click_on_a_wall_or_outside_the_map_leads_to_the_nearest_cell_that_can_be_reached() {
    let rows = ["@......", "....###", "....###", "....#.#", "....###"];
    for ((x, y), end) in [
        ((4, 2), (3, 2)),
        ((6, 2), (6, 0)),
        ((5, 3), (3, 3)),
        ((-9, 3), (0, 3)),
        ((500, -500), (6, 0)),
        ((i16::MIN, i16::MAX), (0, 4)),
    ] {
        under_each_paths(&rows, |game| assert_eq!(walk(game, x, y).last(), Some(&end)));
    }
}

#[test]
fn a_route_never_cuts_a_corner() {
    under_each_paths(&["@#", ".."], |game| assert_eq!(walk(game, 1, 1), [(0, 1), (1, 1)]));
}

#[test]
fn a_diagonal_step_takes_five_thirds_of_the_time_of_a_straight_one() {
    let time = |x: i16, y: i16| {
        let setup = text(&format!("Level(map: {}, player: (0, 0))", open_map(31, 31)));
        let mut game = game(&setup, Mode::OPTIMIZED);
        walk(&mut game, x, y);
        game.now() as f32
    };
    assert!((time(30, 30) / time(30, 0) - 1.0 / 0.6).abs() < 0.01);
}

#[test]
fn a_wall_built_across_a_route_is_walked_around() {
    under_each_paths(&["@.........", ".........."], |game| {
        game.with(Walk(9, 0));
        game.run(10);
        game.with(Wall(6, 0, true));
        let cells = follow(game);
        assert!(cells.contains(&(6, 1)) && cells.last() == Some(&(9, 0)), "{cells:?}");
    });
}

#[test]
fn a_switch_or_a_fork_hands_a_route_over_and_plans_nothing() {
    for next in variants(Technique::Paths) {
        under_each_paths(&["@...#.....", "..#...#..."], |game| {
            game.with(Walk(9, 1));
            game.run(20);
            let route = game.route(game.slot(0)).to_vec();
            assert!(!route.is_empty());
            let mut fork = game.fork(next, Devices::headless());
            game.adjust(&Input::Mode(next));
            for game in [game, &mut fork] {
                assert_eq!(game.route(game.slot(0)).to_vec(), route);
                assert_eq!(game.run(200).counters[Counter::Searches], 0);
                assert_eq!(game.cell_of(0), (9, 1));
            }
        });
    }
}

#[test]
fn a_mobs_search_stays_within_32_cells_of_its_start() {
    let map = text(&format!("Level(map: {})", open_map(100, 3))).level.map.clone();
    for mode in variants(Technique::Paths) {
        let trip = Trip { from: Cell::new(1, 1), to: Cell::new(90, 1), range: Trip::MOB_RANGE };
        assert_eq!(plan_and_walk(&mut *planner(mode), &map, trip).0.end, Cell::new(33, 1));
    }
}

#[test]
fn the_search_for_a_goal_out_of_range_ends_at_the_edge_of_the_range_and_floods_nothing() {
    let map = text(&format!("Level(map: {})", open_map(200, 100))).level.map.clone();
    let trip = Trip { from: Cell::new(40, 40), to: Cell::new(190, 50), range: Trip::MOB_RANGE };
    let searched = crate::techniques::paths::searched_cells(&map, trip).len();
    assert!((32..150).contains(&searched), "{searched}");
}

#[test]
fn when_all_want_a_route_at_once_some_wait_and_none_starves() {
    let setup = text(&format!(
        r#"Level(map: {}, species: {{"m": ()}}, spawners: [(species: "m", at: (2, 2), count: 300)])"#,
        open_map(16, 5)
    ));
    for mode in variants(Technique::Paths) {
        let mut game = game(&setup, mode);
        let first = game.with(Lure(14, 2)).counters[Counter::Searches];
        assert!((1..100).contains(&first), "{first}");
        game.run(20);
        assert!(game.world.mobs.slots().all(|slot| game.world.mobs.is_walking(slot)));
    }
}

/// The cost of the shortest route in thousandths of a step, by another crate's Dijkstra.
fn shortest(map: &Map, from: Cell, to: Cell) -> Option<u32> {
    let onwards = |&cell: &Cell| {
        let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)));
        let free = move |&(dx, dy): &(i16, i16)| {
            [cell.step(dx, dy), cell.step(dx, 0), cell.step(0, dy)].iter().all(|&c| map.is_open(c))
        };
        let diagonal = (map.diagonal_cost * 1000.0).round() as u32;
        let cost = move |(dx, dy)| (cell.step(dx, dy), if dx * dy == 0 { 1000 } else { diagonal });
        steps.filter(free).map(cost)
    };
    pathfinding::prelude::dijkstra(&from, onwards, |&cell| cell == to).map(|(_, cost)| cost)
}

/// The plan for a trip, and every step that the variant then hands out.
fn plan_and_walk(paths: &mut dyn RouteStore, map: &Map, trip: Trip) -> (Plan, Vec<Cell>) {
    let walker = Slot::new(0);
    let mut plans = Vec::new();
    paths.plan(map, &[(walker, trip)], &mut plans, &Threads::ONE);
    let mut steps = Vec::new();
    loop {
        let mut next = [None];
        paths.next(&[walker], &mut next, &Threads::ONE);
        let [Some(step)] = next else { return (plans[0], steps) };
        steps.push(step);
    }
}

/// Between open ground and a maze, with diagonal steps from the cheapest to the dearest.
#[test]
fn every_variant_picks_the_same_of_two_equally_short_routes() {
    let blank = drawn(&["."], "").level.map.clone();
    let cell = (-2..42_i16, -2..42_i16);
    let maps = (vec(weighted(0.02), 40 * 40), vec((0..40_i16, 0..40_i16, cell, 1..40_i16), 40));
    for_any(6, maps, |(walls, trips)| {
        for diagonal_cost in [1.0, 1.001, 1.0 / 0.6, 2.0, 2.001, 10.0] {
            let tiles = walls.iter().map(|&wall| if wall { Map::WALL } else { Map::GROUND });
            let tiles = tiles.collect();
            let map = Map { width: 40, height: 40, diagonal_cost, tiles, ..(*blank).clone() };
            for &(x, y, to, range) in &trips {
                let trip = Trip { from: Cell::new(x, y), to: Cell::new(to.0, to.1), range };
                assert_same_route_in_each_variant(&map, trip);
            }
        }
    });
}

fn assert_same_route_in_each_variant(map: &Map, trip: Trip) {
    let route_in = |mode| plan_and_walk(&mut *planner(mode), map, trip);
    let expected = route_in(Mode::NAIVE);
    for mode in variants(Technique::Paths) {
        assert_eq!(route_in(mode), expected, "{mode}, {trip:?}");
    }
}

#[test]
fn on_a_wide_map_the_player_finds_near_goals_far_goals_and_long_detours() {
    let wall = "#".repeat(699) + ".";
    let map = drawn(&[&".".repeat(700), &wall, &".".repeat(700)], "").level.map.clone();
    for (x, y) in [(100, 0), (255, 0), (257, 0), (690, 0), (0, 2), (5, 1)] {
        let trip = Trip { from: Cell::new(0, 0), to: Cell::new(x, y), range: Trip::ANYWHERE };
        assert_same_route_in_each_variant(&map, trip);
    }
}

#[test]
fn on_any_map_every_variant_takes_the_same_shortest_route() {
    let blank = drawn(&["."], "").level.map.clone();
    let cell = (0..40_i16, 0..24_i16);
    let maps = (vec(weighted(0.25), 40 * 24), 1000..=2000_u32, vec((cell.clone(), cell), 12));
    for_any(40, maps, |(walls, diagonal, trips)| {
        let tiles = walls.iter().map(|&wall| if wall { Map::WALL } else { Map::GROUND }).collect();
        let diagonal_cost = f64::from(diagonal) / 1000.0;
        let map = Map { width: 40, height: 24, diagonal_cost, tiles, ..(*blank).clone() };
        let modes = variants(Technique::Paths);
        let mut planners: Vec<_> = modes.into_iter().map(planner).collect();
        let trips = trips.into_iter().map(|(a, b)| (Cell::new(a.0, a.1), Cell::new(b.0, b.1)));
        for (from, to) in trips.filter(|&(from, _)| map.is_open(from)) {
            let trip = Trip { from, to, range: Trip::ANYWHERE };
            let mut routes = Vec::new();
            for paths in &mut planners {
                routes.push(plan_and_walk(paths.as_mut(), &map, trip));
            }
            assert!(routes.iter().all(|route| *route == routes[0]), "{routes:?}");
            let (plan, steps) = &routes[0];
            let cost = plan.straight_steps * 1000 + plan.diagonal_steps * diagonal;
            assert_eq!((plan.end == to).then_some(cost), shortest(&map, from, to));
            let length = (plan.straight_steps + plan.diagonal_steps) as usize;
            assert_eq!(steps.len(), length.min(MAX_STEPS));
            let before = std::iter::once(&from).chain(steps);
            assert!(before.zip(steps).all(|(&here, &next)| map.can_step(here, next)));
        }
    });
}
