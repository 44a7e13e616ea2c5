//! Walls, crowds, digging and points. What old recordings do instead is in `old_rules.rs`.

use super::scene::*;
use crate::content::{Cell, Map, Point, ticks};
use crate::measure::Counter;
use crate::sandbox::Sandbox;
use crate::sim::{Command::*, World};
use crate::techniques::mode::Mode;

fn case_game(file: &str) -> Sandbox {
    game(&level(case(file).to_str().unwrap(), None), Mode::OPTIMIZED)
}

fn scene(rows: &[&str], fields: &str) -> Sandbox {
    game(&drawn(rows, fields), Mode::OPTIMIZED)
}

#[test]
fn no_arrow_passes_a_wall_whatever_the_version_of_the_level() {
    let written = std::fs::read_to_string(case("archer-behind-wall.ron")).unwrap();
    for version in ["", "version: 1,", "version: 2,", "version: 3,"] {
        let setup = text(&written.replace("Level(", &format!("Level({version}")));
        let mut game = game(&setup, Mode::OPTIMIZED);
        game.run(600);
        assert_eq!(game.health_of(0), 100.0, "{version}");
    }
}

#[test]
fn a_level_of_version_1_has_no_spacing_also_after_it_is_saved() {
    for (version, spacing) in [("", 0.5), ("version: 1", 0.0), ("version: 2", 0.5)] {
        let game = scene(&["@."], version);
        assert_eq!(game.world.level.spacing, spacing);
        assert_eq!(text(&game.world.to_level().to_ron()).level.spacing, spacing);
    }
}

#[test]
fn an_archer_shoots_over_water_and_what_floats_on_it_but_not_through_a_tree() {
    for (tile, is_hurt) in [("water", true), ("lily", true), ("oak", false), ("fence", false)] {
        let level = format!(
            r#"Level(map: ["...~...", "...~...", "...~..."], legend: {{'~': "{tile}"}},
               player: (1, 1), spawners: [(species: "goblin_archer", at: (5, 1), facing: West)])"#
        );
        let mut game = game(&text(&level), Mode::OPTIMIZED);
        game.run(300);
        assert_eq!(game.health_of(0) < 100.0, is_hurt, "{tile}");
    }
}

#[test]
fn no_blow_or_shockwave_passes_a_wall_or_the_corner_between_two() {
    let fields = r#"hostile: [("player", "a")], species: {"a": (speed: 0, reach: 3, auto_aggro: 5),
        "player": (reach: 3, damage: 5, health: 100)}"#;
    for rows in [["@#a", ".#."], ["@#.", "#a."]] {
        let mut game = scene(&rows, fields);
        game.step(&[Strike.into(), Shockwave(0, 0).into()]);
        game.with(Attack(1));
        game.run(300);
        assert_eq!((game.health_of(0), game.health_of(1)), (100.0, 10.0), "{rows:?}");

        game.step(&[Wall(1, 0, false).into(), Wall(0, 1, false).into(), Strike.into()]);
        assert!(game.health_of(1) < 10.0, "{rows:?}");
    }
}

#[test]
fn a_line_is_blocked_by_every_cell_that_it_crosses_and_by_no_distant_one() {
    let point = || (0.0..9.0_f32, 0.0..9.0_f32);
    for_any(300, (point(), point(), 0..9_i16, 0..9_i16), |((ax, ay), (bx, by), x, y)| {
        let from = Point::new(ax, ay);
        let to = Point::new(bx, by);
        let wall = Cell::new(x, y);
        let mut samples = (0..=2000).map(|step| from + (to - from) * (step as f32 / 2000.0));
        if Map::is_line_clear(from, to, |cell| cell != wall) {
            assert!(from.cell() == wall || samples.all(|point| point.cell() != wall));
        } else {
            assert!(samples.any(|point| point.within(0.72, wall.centre())));
        }
    });
}

#[test]
fn a_hunter_gives_up_on_a_walled_in_foe_and_kills_the_free_one() {
    let mut game = case_game("caged-prey.ron");
    game.run(1200);
    assert!(game.is_alive(2) && !game.is_alive(3));
    let searches = game.run(ticks(300.0)).counters[Counter::Searches];
    assert!(searches < 200, "{searches} route searches");
}

fn percent_stacked(world: &World) -> usize {
    let mobs = &world.mobs;
    let living: Vec<Point> =
        mobs.slots().filter(|&slot| mobs.is_alive(slot)).map(|slot| mobs.position[slot]).collect();
    let is_stacked = |&&a: &&Point| living.iter().filter(|b| b.within(0.25, a)).count() > 1;
    100 * living.iter().filter(is_stacked).count() / living.len()
}

#[test]
fn under_3_percent_of_the_mobs_stand_on_another() {
    for name in ["meadow", "siege"] {
        let mut game = game(&level(name, None), Mode::TUNED);
        game.run(ticks(20.0));
        assert!(percent_stacked(&game.world) < 3, "{name}");
    }
}

#[test]
fn a_pile_comes_apart_and_nobody_is_pushed_into_a_wall() {
    let rows = ["#########", "#...#...#", "#.@.....#", "#...#...#", "#########"];
    let mut game = scene(&rows, "");
    for _ in 0..30 {
        game.with(Spawn("hen".to_owned(), 1, 1, 1));
    }
    for _ in 0..ticks(10.0) {
        game.run(1);
        let world = &game.world;
        assert!(world.mobs.position.iter().all(|at| world.map.is_open(at.cell())));
    }
    assert!(percent_stacked(&game.world) < 20);
}

#[test]
fn a_mob_decides_the_same_whoever_else_thinks() {
    let place_of_first = |others: &str| {
        let level = format!(
            r#"Level(map: {}, spawners: [(species: "hen", at: (4, 4), radius: 3), {others}])"#,
            open_map(40, 9)
        );
        let mut game = game(&text(&level), Mode::OPTIMIZED);
        let start = game.world.mobs.position[0];
        game.run(ticks(30.0));
        assert_ne!(game.world.mobs.position[0], start);
        game.world.mobs.position[0]
    };
    assert_eq!(
        place_of_first(""),
        place_of_first(r#"(species: "pig", at: (30, 4), radius: 3, count: 9)"#)
    );
}

#[test]
fn a_death_without_points_leaves_no_debt() {
    let bounty = r#"bounties: [(name: "B", species: "hen", at: (2, 0), reward: 450)]"#;
    let mut game = scene(&["@.."], bounty);
    game.with(Kill(0));
    game.with(Kill(1));
    assert_eq!(game.world.quest.score(), 450);
}

#[test]
fn digging_any_cell_of_a_house_takes_that_house_away_and_nothing_else() {
    // The house has its door at (31, 31). A cottage and a bush stand beside it.
    for (x, y) in [(31, 31), (29, 29)] {
        let mut game = game(&level("meadow", Some(0)), Mode::OPTIMIZED);
        let before = game.world.map.clone();
        game.with(Wall(x, y, false));
        let mut opened = Vec::new();
        for (index, (old, new)) in before.tiles.iter().zip(&game.world.map.tiles).enumerate() {
            if old != new {
                opened.push((index % before.width as usize, index / before.width as usize));
            }
        }
        let house: Vec<_> = (29..=31).flat_map(|y| (29..=33).map(move |x| (x, y))).collect();
        assert_eq!(opened, house);
    }
}

#[test]
fn digging_leaves_the_river_and_gives_the_bridge_back() {
    let mut game = game(&level("meadow", Some(0)), Mode::OPTIMIZED);
    let before = game.world.map.clone();
    game.step(&[Wall(18, 33, false).into(), Wall(18, 35, true).into()]);
    assert!(game.notices[0].to_string().contains("water cannot be dug"));
    assert!(!game.world.map.is_open(Cell::new(18, 35)));
    game.with(Wall(18, 35, false));
    assert_eq!(game.world.map, before);
}

#[test]
fn a_talker_that_dies_loses_its_own_bubble_and_no_other() {
    let mut game = game(&level("field", Some(3000)), Mode::TUNED);
    game.run(200);
    let speakers = |game: &crate::sandbox::Sandbox| -> Vec<u32> {
        game.world.bubbles.iter().map(|bubble| bubble.speaker.0).collect()
    };
    let before = speakers(&game);
    assert!(before.len() > 10);
    let victim = before[before.len() - 3];
    let others = [before[before.len() - 4], before[before.len() - 2], before[before.len() - 1]];

    game.with(crate::sim::Command::Kill(victim));
    let after = speakers(&game);
    assert!(!after.contains(&victim));
    assert!(others.iter().all(|other| after.contains(other)));
}
