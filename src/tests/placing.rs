//! Nobody is put on the wrong side of a wall, and a wave arrives whole.

use super::scene::*;
use crate::content::{Cell, Map, Power, Regions, ticks};
use crate::sandbox::Sandbox;
use crate::sim::{Command::*, Scope, Setup, Slot, World};
use crate::techniques::mode::Mode;
use proptest::{bool::weighted, collection::vec};

const BREAK: u32 = ticks(4.0);

fn rules_case(file: &str) -> Setup {
    level(case("rules").join(file).to_str().unwrap(), None)
}

fn scene(rows: &[&str], fields: &str) -> Sandbox {
    game(&drawn(rows, fields), Mode::OPTIMIZED)
}

/// How many living mobs could walk to the player.
fn mobs_with_player(world: &World) -> usize {
    let regions = Regions::of(&world.map);
    let region_of = |slot: Slot| regions.at(world.mobs.position[slot].cell());
    let players = region_of(world.mobs.player().unwrap());
    let living = world.mobs.slots().skip(1).filter(|&slot| world.mobs.is_alive(slot));
    living.filter(|&slot| region_of(slot) == players).count()
}

#[test]
fn two_cells_are_in_one_region_if_one_can_walk_between_them() {
    let blank = text(r#"(map: ["."])"#).level.map.clone();
    for_any(200, vec(weighted(0.4), 12 * 9), |walls| {
        let tiles = walls.iter().map(|&wall| u8::from(wall)).collect();
        let map = Map { width: 12, height: 9, tiles, ..*blank };
        let regions = Regions::of(&map);
        let cells: Vec<Cell> =
            (-1..10).flat_map(|y| (-1..13).map(move |x| Cell::new(x, y))).collect();
        for &start in &cells {
            assert_eq!(regions.at(start).is_some(), map.is_open(start));
            if map.is_open(start) {
                let mut reached: Vec<Cell> = map.reachable(start).collect();
                reached.sort_by_key(|cell| (cell.y, cell.x));
                let same = cells.iter().filter(|&&cell| regions.at(cell) == regions.at(start));
                assert!(same.eq(&reached));
            }
        }
    });
}

#[test]
fn no_champion_and_no_mob_of_a_wave_appears_in_a_closed_room() {
    let setup = rules_case("champion-sealed-in/keep.ron");
    for seed in 0..20 {
        let mut game = game(&Setup { seed, ..setup.clone() }, Mode::OPTIMIZED);
        game.with(Watch(true));
        game.run(BREAK + ticks(2.0));
        assert_eq!(mobs_with_player(&game.world), 41, "seed {seed}");
    }
}

#[test]
fn mobs_that_start_or_come_back_or_are_painted_stay_in_their_own_room() {
    let spawner = r#"(species: "hen", at: (1, 1), radius: 40, count: 30, respawn: 0)"#;
    let map = r#"["...#.....", "...#.....", "...#....."]"#;
    let mut game = game(&text(&format!("(map: {map}, spawners: [{spawner}])")), Mode::OPTIMIZED);
    let mut cells: Vec<Cell> = game.world.mobs.position.iter().map(|at| at.cell()).collect();
    cells.sort();
    cells.dedup();
    assert!(cells.len() >= 8, "they fill the room, though it is far smaller than their circle");

    game.with(Spawn("hen".to_owned(), 2, 1, 50));
    for id in 1..=30 {
        game.with(Kill(id));
    }
    game.run(5);
    assert_eq!(game.world.mobs.position.iter().filter(|at| at.x < 3.0).count(), 80);
}

#[test]
fn those_on_the_line_of_a_new_ring_go_outside() {
    let (setup, replay) = open_replay(&case("rules/ring-pulls-foes-in/game.ron"));
    let mut game = game(&setup, Mode::OPTIMIZED);
    for tick in 0..1000 {
        game.step(replay.at(tick));
    }
    let mobs = &game.world.mobs;
    let centre = mobs.position[0].cell();
    let within = |range| {
        let is_near =
            |cell: Cell| cell.x.abs_diff(centre.x).max(cell.y.abs_diff(centre.y)) <= range;
        mobs.position[1..].iter().filter(|at| is_near(at.cell())).count()
    };
    let inside = within(1);
    assert!(inside > 0 && within(2) > inside + 10);
    game.step(replay.at(1000));
    assert_eq!(mobs_with_player(&game.world), inside);
}

#[test]
fn nobody_appears_in_a_standing_ring_even_if_the_spawner_is_on_it_or_in_it() {
    let (setup, replay) = open_replay(&case("rules/spawn-on-player/game.ron"));
    for player_y in [10, 9, 8, 12] {
        let mut game = game(&setup, Mode::OPTIMIZED);
        game.with(Teleport(10, player_y));
        for tick in 1..replay.length() {
            game.step(replay.at(tick));
        }
        assert_eq!((game.world.mob_count(), mobs_with_player(&game.world)), (100, 0));
    }
}

#[test]
fn a_ring_in_a_narrow_room_puts_nobody_through_the_rooms_wall() {
    let rows = [".......", "#######", "#..a..#", "#.....#", "#..@..#", "#######"];
    let fields = r#"species: {"a": (speed: 0, damage: 0)},
        upgrades: {"Walls": (name: "W", ranks: [(cost: 0, radius: 2, seconds: 5, cooldown: 9)])}"#;
    let mut game = scene(&rows, fields);
    game.step(&[Buy(Power::Walls).into(), Use(Power::Walls).into()]);
    assert_eq!(game.cell_of(1), (3, 3));

    let mut game = scene(&["@#a"], fields);
    game.step(&[Buy(Power::Walls).into(), Use(Power::Walls).into()]);
    assert_eq!(game.cell_of(1), (2, 0));
}

#[test]
fn a_new_wall_moves_a_mob_to_its_side_and_never_through_another_wall() {
    let mut game = scene(&[".#.", "#a#", "#.#"], r#"species: {"a": (speed: 0)}"#);
    game.with(Wall(1, 1, true));
    assert_eq!(game.cell_of(1), (1, 2));

    game.with(Wall(1, 2, true));
    assert_eq!(game.cell_of(1), (1, 2));
    assert!(game.notices[0].to_string().contains("a wall cannot stand there"));
}

#[test]
fn a_player_whose_start_is_built_over_comes_back_on_its_side_of_the_wall() {
    let mut game = scene(&[".#@...."], "");
    game.with(Teleport(6, 0));
    game.step(&[Wall(2, 0, true), Wall(3, 0, true), Wall(4, 0, true), Kill(0)].map(Into::into));
    game.run_until(ticks(5.0), |game| game.is_alive(0));
    assert_eq!(game.cell_of(0), (5, 0));
    assert_eq!(text(&game.world.to_level().to_ron()).level.start, Some(Cell::new(5, 0)));
}

#[test]
fn a_player_arrives_on_the_portals_side_of_a_wall() {
    let from = r#"(map: [".."], player: (0, 0), portals: [(at: (1, 0), to: "b")])"#;
    let to = r####"(map: ["...", "...", "###", "..."], player: (0, 0), portals: [(at: (1, 1), to: "a")])"####;
    let (_folder, setup) = super::chaos::open_game(&[from.to_owned(), to.to_owned()], 1);
    let mut game = game(&setup, Mode::OPTIMIZED);
    game.with(Warp("b".to_owned()));
    assert_eq!(game.cell_of(0), (2, 1));
}

#[test]
fn a_wave_arrives_from_far_away_and_by_a_long_way_round() {
    let long_wall = format!(
        r#"(map: [{0:?}, {1:?}, {0:?}], player: (0, 0),
           waves: [(name: "w", seconds: 20, spawners: [(species: "rat", at: (0, 2), count: 20)])])"#,
        ".".repeat(170),
        "#".repeat(169) + ".",
    );
    let champion =
        r#"bounties: [(name: "Keeps the run going", species: "hen", at: (9, 2))], player"#;
    let far_wave = std::fs::read_to_string(case("rules/far-wave.ron")).unwrap();
    for level in [far_wave, long_wall] {
        let mut game = game(&text(&level.replacen("player", champion, 1)), Mode::OPTIMIZED);
        game.with(Watch(true));
        game.run(ticks(200.0));
        let mobs = &game.world.mobs;
        let has_arrived =
            |at: &&crate::Point| at.within(12.0, mobs.position[0]) && at.y as i16 != 2;
        assert_eq!(mobs.position[2..].iter().filter(has_arrived).count(), 20);
    }
}

#[test]
fn a_large_wave_is_full_after_three_tenths_of_its_time() {
    let spawner = r#"(species: "rat", at: (250, 250), radius: 240, count: 200000)"#;
    let level = format!(
        r#"(map: {}, spacing: 0, player: (0, 0), waves: [(name: "W", seconds: 2, spawners: [{spawner}])])"#,
        open_map(500, 500)
    );
    let mut game = game(&Setup { scope: Scope::Off, ..text(&level) }, Mode::TUNED);
    game.run(BREAK + ticks(0.6) + 1);
    assert_eq!(game.world.mob_count(), 200_000);
}

/// The player clicks while a key is held, far from the route of an earlier click.
pub fn returns_to_an_old_route(game: &mut Sandbox) -> bool {
    game.with(Walk(3, 0));
    game.step(&[Teleport(6, 0), Steer(1, 0), Walk(9, 0)].map(Into::into));
    (0..120).any(|_| {
        game.run(1);
        game.cell_of(0).0 < 6
    })
}

#[test]
fn a_player_who_has_left_a_route_does_not_walk_back_to_it_through_a_wall() {
    assert!(!returns_to_an_old_route(&mut scene(&["@...#....."], "spacing: 0")));
}
