//! Waves and upgrades, on small levels of a user's own.

use super::scene::*;
use crate::content::{Facing, Power, ticks};
use crate::sandbox::Sandbox;
use crate::sim::{Command::*, State};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use std::path::Path;

/// The break before a wave.
const BREAK: u32 = ticks(4.0);

/// The foes are blind and weak, so they only march.
const SPECIES: &str = r#"hostile: [("player", "foe")],
    species: {"foe": (speed: 4, health: 5, damage: 1, view_distance: 0)}"#;

const FREE_POWERS: &str = r#"upgrades: {
    "Reach": (name: "R", ranks: [(cost: 0, radius: 4, damage: 50), (cost: 3, radius: 5, damage: 50)]),
    "Shockwave": (name: "S", ranks: [(cost: 0, radius: 9, damage: 50, seconds: 1, cooldown: 5)]),
    "Lure": (name: "L", ranks: [(cost: 0, radius: 20, seconds: 5, cooldown: 5)]),
    "Walls": (name: "W", ranks: [(cost: 0, radius: 2, seconds: 5, cooldown: 9)]),
    "Stealth": (name: "C", ranks: [(cost: 0, seconds: 2)]),
}"#;

fn run_on(rows: &[&str], spawner: &str, fields: &str) -> Sandbox {
    let waves = format!(r#"waves: [(name: "One", seconds: 20, spawners: [{spawner}])]"#);
    game(&drawn(rows, &format!("{waves}, {FREE_POWERS}, {fields}")), Mode::OPTIMIZED)
}

/// Twelve goblins come at a player who cannot hurt them.
fn goblin_run() -> Sandbox {
    let mut rows = vec!["...................."; 11];
    rows[5] = ".....@..............";
    let goblins = r#"(species: "goblin", at: (15, 5), count: 12, radius: 2)"#;
    run_on(&rows, goblins, r#"stealth_limit: 1, species: {"player": (health: 100, reach: 0)}"#)
}

fn living_mobs(game: &Sandbox) -> usize {
    let mobs = &game.world.mobs;
    mobs.slots().skip(1).filter(|&slot| mobs.is_alive(slot)).count()
}

#[test]
fn a_wave_finds_its_way_around_walls_and_outlasting_it_wins() {
    let rows = ["@..#.....", "...#.###.", "...#...#.", "...#####.", "........."];
    let mut game = run_on(&rows, r#"(species: "foe", at: (6, 2), count: 3, respawn: 1)"#, SPECIES);
    game.run(BREAK);
    assert_eq!(game.world.mob_count(), 0);
    game.run(ticks(20.0));
    assert!(game.world.quest.kills > 3, "the dead come back while their wave lasts");
    assert_eq!(game.world.quest.won, None);
    game.run(ticks(3.0));
    assert_eq!(game.world.quest.won, Some(BREAK + ticks(20.0)));
    assert_eq!(game.world.mob_count(), 0);
}

#[test]
fn a_champion_comes_with_its_wave_and_must_be_defeated() {
    let champion = r#"bounties: [(name: "Hen", species: "hen", at: (9, 0), wave: 1)]"#;
    let mut game = run_on(&["@.....#..."], "", champion);
    game.run(BREAK);
    assert_eq!(game.world.mob_count(), 0);
    game.run(ticks(25.0));
    assert_eq!((game.world.mob_count(), game.world.quest.won), (1, None));
    game.with(Kill(1));
    assert!(game.world.quest.won.is_some() && game.world.quest.used_tools);
}

#[test]
fn a_death_loses_the_run_for_good_and_a_warp_begins_a_new_one() {
    let mut game = game(&level("horde", None), Mode::TUNED);
    game.run(ticks(25.0));
    let score = game.world.quest.score();
    game.with(Kill(0));
    game.run(ticks(30.0));
    assert_eq!(game.world.quest.lost, Some(ticks(25.0)));
    assert!(score > 0 && game.world.quest.score() == score && !game.is_alive(0));

    game.with(Warp("horde".to_owned()));
    let quest = &game.world.quest;
    assert!(quest.lost.is_none() && quest.score() == 0 && !quest.used_tools && game.is_alive(0));
    game.with(Warp("meadow".to_owned()));
    assert_eq!(game.world.quest.progress(), (0, 10));
}

#[test]
fn upgrades_are_sold_between_waves_to_a_player_who_can_pay() {
    let mut game = run_on(&["@........."], r#"(species: "foe", at: (9, 0), count: 3)"#, SPECIES);
    game.step(&[Buy(Power::Reach).into(), Buy(Power::Reach).into(), Use(Power::Lure).into()]);
    assert_eq!(game.world.player_reach(game.slot(0)), 4.0);
    game.run_until(ticks(20.0), |game| game.world.quest.points() == 3);
    game.with(Buy(Power::Reach));
    for (notice, cause) in
        game.notices.iter().zip(["too few points", "not bought", "between waves"])
    {
        assert!(notice.to_string().contains(cause), "{notice}");
    }
    assert_eq!(game.notices.len(), 3);

    game.run_until(ticks(20.0), |game| game.world.wave().is_none());
    let score = game.world.quest.score();
    game.with(Buy(Power::Reach));
    assert_eq!((game.world.quest.points(), game.world.quest.score()), (score - 3, score));
}

#[test]
fn a_bounty_pays_for_upgrades_that_stay_on_the_next_map() {
    let mut game = game(&level("meadow", None), Mode::TUNED);
    let bounty = game.world.mobs.id.last().unwrap().0;
    game.step(&[
        Kill(bounty).into(),
        Buy(Power::Shockwave).into(),
        Warp("crypt".to_owned()).into(),
    ]);
    assert!(game.world.check_use(Power::Shockwave).is_ok());
}

#[test]
fn the_shockwave_earns_its_kills_and_then_needs_time() {
    let mut game = goblin_run();
    game.with(Buy(Power::Shockwave));
    game.run(BREAK + ticks(13.0));
    game.step(&[Use(Power::Shockwave).into(), Use(Power::Shockwave).into()]);
    assert_eq!((living_mobs(&game), game.world.quest.kills), (0, 12));
    assert!(game.notices[0].to_string().contains("not ready"));
}

#[test]
fn the_lure_and_the_walls_keep_the_player_safe_while_they_last() {
    for power in [Power::Lure, Power::Walls] {
        let mut game = goblin_run();
        let map = game.world.map.clone();
        game.with(Buy(power));
        game.run(BREAK);
        game.with(Use(power));
        game.run(ticks(4.9));
        assert_eq!(game.health_of(0), 100.0, "{power:?}");
        game.run(ticks(4.0));
        assert!(game.health_of(0) < 100.0, "{power:?}");
        assert_eq!(game.world.map, map);
    }
}

#[test]
fn a_wave_marches_to_where_a_hidden_player_was_and_stealth_runs_out() {
    let mut game = goblin_run();
    game.with(Buy(Power::Stealth));
    game.run(BREAK);
    game.step(&[Stealth(true).into(), Teleport(19, 10).into()]);
    game.run(ticks(2.9));
    let mobs = &game.world.mobs;
    let marchers = mobs.slots().filter(|&slot| mobs.mind[slot].state == State::Marching);
    let facings: Vec<Facing> = marchers.map(|slot| mobs.facing[slot]).collect();
    assert!(!facings.is_empty() && facings.iter().all(|&facing| facing == Facing::West));
    assert!(game.world.player.sneaking);
    game.run(ticks(0.2));
    assert!(!game.world.player.sneaking);
}

#[test]
fn every_variant_and_a_snapshot_play_a_wave_the_same() {
    let play = |mode| {
        let start = goblin_run();
        let mut game = start.fork(mode, crate::sandbox::Devices::headless());
        game.step(&[Buy(Power::Walls).into(), Buy(Power::Shockwave).into()]);
        game.run(BREAK + ticks(6.0));
        game.with(Use(Power::Walls));
        if mode != Mode::NAIVE {
            game.restore(&game.keyframe(Default::default()));
        }
        game.run(ticks(7.0));
        game.with(Use(Power::Shockwave));
        game.run(ticks(10.0));
        game.world.digest()
    };
    let naive = play(Mode::NAIVE);
    for mode in variants(Technique::Search) {
        assert_eq!(play(mode), naive, "{mode}");
    }
}

#[test]
fn mistakes_in_waves_and_upgrades_are_named() {
    let wave = r#"waves: [(name: "a", seconds: 5, spawners: [])]"#;
    let cases = [
        (wave.to_owned(), "waves need a player"),
        (format!("player: (0, 0), grow: true, {wave}"), "cannot grow"),
        (
            format!(
                r#"player: (0, 0), {wave}, bounties: [(name: "b", species: "hen", at: (0, 0), wave: 2)]"#
            ),
            "`wave`",
        ),
        (
            r#"upgrades: {"Reach": (name: "a", ranks: [(cost: 1, damage: 2)])}"#.to_owned(),
            "needs `radius`",
        ),
        (
            r#"upgrades: {"Stealth": (name: "a", ranks: [(cost: 1, seconds: 1, damage: 2)])}"#
                .to_owned(),
            "Stealth has no `damage`",
        ),
        (r#"upgrades: {"Wall": (name: "a", ranks: [])}"#.to_owned(), "Walls"),
    ];
    for (fields, message) in cases {
        let problems = try_text(Path::new(""), &format!("(map: [\".\"], {fields})")).err().unwrap();
        assert!(problems.to_string().contains(message), "{problems}");
    }
}
