//! Which rules a replay gets, and one short test for each thing that old ones do differently.

use super::scene::*;
use crate::content::{Cell, Power};
use crate::lab::Recorder;
use crate::sandbox::Sandbox;
use crate::sim::{Command::*, Setup};
use crate::techniques::mode::Mode;
use std::fs;

/// Opens a replay with these fields, beside `own.ron` and a tiny `horde.ron` of the user's.
fn open(own_level: &str, replay: &str) -> (tempfile::TempDir, Setup) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("own.ron"), own_level).unwrap();
    fs::write(folder.path().join("horde.ron"), r#"(map: [".."])"#).unwrap();
    fs::write(folder.path().join("replay.ron"), format!("({replay})")).unwrap();
    let (setup, _) = open_replay(&folder.path().join("replay.ron"));
    (folder, setup)
}

/// A game on this level, as a recording of `version` plays it.
pub fn recorded(version: u32, level: &str) -> Sandbox {
    let level = level.replacen("Level(", &format!("Level(version: {version},"), 1);
    let (_folder, setup) = open(&level, &format!(r#"version: {version}, level: "own.ron""#));
    game(&setup, Mode::OPTIMIZED)
}

fn case_text(file: &str) -> String {
    fs::read_to_string(case(file)).unwrap()
}

#[test]
fn only_a_replay_of_an_old_version_gets_old_rules_and_its_recording_keeps_them() {
    let cases = [
        ("", r#"level: "crypt""#, 3),
        ("", r#"level: "own.ron""#, 3),
        ("version: 1,", r#"version: 3, level: "own.ron""#, 3),
        ("", r#"version: 1, level: "crypt""#, 1),
        ("", r#"version: 2, level: "crypt""#, 2),
        ("", r#"version: 2, rules: 1, level: "crypt""#, 1),
        // At that time, the level chose.
        ("", r#"version: 2, level: "own.ron""#, 1),
        ("version: 2,", r#"version: 1, level: "own.ron""#, 2),
        ("version: 3,", r#"version: 2, level: "own.ron""#, 2),
    ];
    for (level, replay, rules) in cases {
        let (folder, setup) = open(&format!(r#"({level} map: ["."])"#), replay);
        let again = folder.path().join("again.ron");
        fs::write(&again, Recorder::new(&setup).finished(0)).unwrap();
        for setup in [setup, open_replay(&again).0] {
            assert_eq!(setup.level.rules, rules, "{level} {replay}");
            assert_eq!(setup.pack.level("meadow").unwrap().rules, rules, "{level} {replay}");
        }
    }
}

#[test]
fn a_newer_built_in_level_does_not_hide_the_neighbour_of_an_older_file() {
    for (version, width) in [("", 2), ("version: 1,", 2), ("version: 2,", 128)] {
        let (_folder, setup) = open(&format!(r#"({version} map: ["."])"#), r#"level: "own.ron""#);
        assert_eq!(setup.pack.level("horde").unwrap().map.width, width);
    }
}

#[test]
fn in_version_1_arrows_pass_walls_and_a_hunter_never_gives_up() {
    let mut game = recorded(1, &case_text("archer-behind-wall.ron"));
    game.run(600);
    assert!(game.health_of(0) < 100.0);

    let mut game = recorded(1, &case_text("caged-prey.ron"));
    game.run(1200);
    assert!(game.is_alive(3));
}

#[test]
fn in_version_1_a_death_leaves_a_debt_and_an_ambush_is_plain_and_nothing_is_sold() {
    let mut game = recorded(
        1,
        r#"Level(map: ["..."], player: (0, 0),
           bounties: [(name: "B", species: "hen", at: (1, 0), reward: 450, health: 1000)])"#,
    );
    game.with(Strike);
    assert!((900.0..1000.0).contains(&game.health_of(1)));
    game.with(Kill(0));
    game.with(Kill(1));
    assert_eq!(game.world.quest.score(), 450 + 225 - 50);
    assert!(game.world.next_rank(Power::Reach).is_none());
}

#[test]
fn in_version_1_water_can_be_dug_away() {
    let mut game = recorded(1, r#"Level(map: [".~"], legend: {'~': "water"})"#);
    game.with(Wall(1, 0, false));
    assert!(game.world.map.is_open(Cell::new(1, 0)));
}

#[test]
fn in_version_2_a_mob_can_appear_in_a_closed_room() {
    let spawner = r#"(species: "hen", at: (0, 0), radius: 3, count: 20)"#;
    let game = recorded(2, &format!(r#"Level(map: [".#.."], spawners: [{spawner}])"#));
    assert!(game.world.mobs.position.iter().any(|at| at.x > 2.0));
}

#[test]
fn in_version_2_a_far_wave_stays_behind_a_wall() {
    let mut game = recorded(2, &case_text("rules/far-wave.ron"));
    game.run(3000);
    assert_eq!(game.world.mobs.position.iter().filter(|at| at.x > 170.0).count(), 20);
}

#[test]
fn in_version_2_a_large_wave_fills_slowly() {
    let wave = r#"(name: "W", seconds: 1, spawners: [(species: "rat", at: (0, 0), count: 90000)])"#;
    let mut game = recorded(2, &format!(r#"Level(map: ["."], player: (0, 0), waves: [{wave}])"#));
    game.run(242);
    assert_eq!(game.world.mob_count(), 2048);
}

#[test]
fn the_released_horde_run_plays_to_its_digests() {
    let (setup, replay) = open_replay(&case("../fixtures/v2/horde.ron"));
    assert_eq!(replay.check(&setup), None);
}

#[test]
fn in_version_2_a_player_can_walk_through_a_wall_to_an_old_route() {
    let mut game = recorded(2, r#"Level(map: ["....#....."], player: (0, 0), spacing: 0)"#);
    assert!(super::placing::returns_to_an_old_route(&mut game));
}
