//! The sandbox tools, and saving what they have made.

use super::chaos::{TICKS, any_game, open_game};
use super::scene::*;
use crate::content::{Cell, Role};
use crate::lab::Replay;
use crate::sim::{Command::*, Stance, World};
use crate::techniques::mode::Mode;
use std::collections::BTreeSet;
use std::path::Path;

const HENS: &str = r#"species: {"h": (damage: 0, health: 50)}"#;

#[test]
fn painted_mobs_appear_and_erased_ones_stay_away_but_a_bounty_cannot_be_erased() {
    let fields = r#"bounties: [(name: "Wanted", species: "hen", at: (3, 0))]"#;
    let mut game = game(&drawn(&["@......"], fields), Mode::OPTIMIZED);
    game.with(Spawn("pig".to_owned(), 3, 0, 2));
    assert_eq!(game.world.mob_count(), 3);
    game.with(Erase(3, 0));
    game.run(900);
    assert_eq!((game.world.mob_count(), game.world.name(game.slot(1))), (1, "Wanted"));
}

#[test]
fn a_command_that_makes_no_sense_is_refused_with_its_reason_and_changes_nothing() {
    let setup = drawn(&["h.."], &format!(r#"{HENS}, portals: [(at: (2, 0), to: "meadow")]"#));
    for (command, reason) in [
        (Walk(1, 0), "no player"),
        (Kill(9), "no entity"),
        (Spawn("dodo".to_owned(), 0, 0, 1), "no such species"),
        (Spawn("hen".to_owned(), 0, 0, u32::MAX), "limit"),
        (Wall(3, 0, true), "outside"),
        (Wall(2, 0, true), "cannot stand"),
        (Stance("h".to_owned(), "dodos".to_owned(), Stance::Hostile), "no such faction"),
        (Warp("atlantis".to_owned()), "cannot be loaded"),
    ] {
        let mut commanded = game(&setup, Mode::OPTIMIZED);
        let mut left_alone = game(&setup, Mode::OPTIMIZED);
        commanded.with(command);
        left_alone.run(1);
        assert!(commanded.notices[0].to_string().contains(reason), "{:?}", commanded.notices);
        assert_eq!(commanded.world.digest(), left_alone.world.digest());
    }
}

#[test]
fn a_wall_built_on_a_mob_puts_it_beside_the_wall() {
    let mut game = game(&drawn(&["h."], HENS), Mode::OPTIMIZED);
    game.with(Wall(0, 0, true));
    assert_eq!(game.cell_of(1), (1, 0));
    game.with(Wall(0, 0, false));
    assert!(game.world.map.is_open(Cell::new(0, 0)));
}

#[test]
fn a_lure_draws_mobs_around_a_wall() {
    let mut game = game(&drawn(&["h..#......", "...#......", ".........."], HENS), Mode::OPTIMIZED);
    game.with(Lure(9, 0));
    game.run_until(600, |game| game.cell_of(1).0 >= 7);
}

#[test]
fn a_shockwave_hurts_and_throws_mobs_as_far_as_its_edge_or_a_wall() {
    let mut game = game(&drawn(&["....#..h.h........"], HENS), Mode::OPTIMIZED);
    game.with(Shockwave(8, 0));
    game.run(30);
    assert_eq!([game.cell_of(1), game.cell_of(2)], [(5, 0), (14, 0)]);
    assert!(game.health_of(1) < 50.0);
}

#[test]
fn a_wall_built_far_ahead_of_a_thrown_mob_still_stops_it() {
    let column_after_throw = |is_wall_built: bool| {
        let mut game = game(&drawn(&[".h........"], HENS), Mode::OPTIMIZED);
        game.with(Shockwave(0, 0));
        game.with(Wall(5, 0, is_wall_built));
        game.run(30);
        game.cell_of(1).0
    };
    assert!(column_after_throw(false) >= 5);
    assert!(column_after_throw(true) < 5);
}

/// The names of each two factions that are hostile, in no particular order.
fn hostile_names(world: &World) -> BTreeSet<BTreeSet<&str>> {
    let names = |(a, b)| BTreeSet::from([world.level.faction(a), world.level.faction(b)]);
    world.stances.pairs().map(names).collect()
}

/// Checks that `world`, saved as if in `folder`, opens with its map, spawners and stances.
fn assert_saves(world: &World, folder: &Path) -> World {
    let mut file = world.to_level();
    file.portals.retain(|portal| MAPS.contains(&portal.to.as_str()));
    let setup = try_text(folder, &file.to_ron()).unwrap_or_else(|problems| panic!("{problems}"));
    let saved = World::new(&setup);
    let crowd = |world: &World| {
        let spawners = world.spawners.iter().filter(|active| active.wanted > 0);
        let spawners =
            spawners.filter(|active| matches!(active.config.role, Role::Crowd | Role::Painted));
        Vec::from_iter(spawners.map(|active| {
            let spawner = active.config;
            let species = world.level.species(spawner.species).key.clone();
            (species, active.wanted, spawner.radius, spawner.respawn, spawner.max_player_distance)
        }))
    };

    // The ring of the walls power falls by itself, so it is not saved.
    let mut later = world.clone();
    later.tick = u32::MAX;
    later.expire_ring();
    assert_eq!(saved.map, later.map);
    assert_eq!(crowd(&saved), crowd(world));
    assert_eq!(hostile_names(&saved), hostile_names(world));
    let waves = |world: &World| {
        let spawners =
            world.level.spawners.iter().filter(|spawner| matches!(spawner.role, Role::Wave(_)));
        Vec::from_iter(spawners.map(|spawner| (spawner.role, spawner.count, spawner.radius)))
    };
    assert_eq!(waves(&saved), waves(world));
    assert_eq!(saved.level.spacing, world.level.spacing);
    assert_eq!(saved.level.bounties.len(), world.level.bounties.len());
    saved
}

#[test]
fn an_edited_meadow_is_saved_as_a_level_that_opens_with_its_edits() {
    let mut game = game(&level("meadow", None), Mode::OPTIMIZED);
    let start = game.world.player.start.unwrap();
    let bounty = game.world.spawners.last().unwrap().config.at;
    game.step(&[
        Wall(start.x, start.y, true).into(),
        Wall(bounty.x, bounty.y, true).into(),
        Wall(0, 0, false).into(),
        Spawn("yeti".to_owned(), 40, 20, 12).into(),
        Erase(49, 36).into(),
        Stance("player".to_owned(), "goblinkin".to_owned(), Stance::Neutral).into(),
        Stance("critters".to_owned(), "hearthfolk".to_owned(), Stance::Hostile).into(),
    ]);
    assert!(game.notices.is_empty());
    let saved = assert_saves(&game.world, Path::new(""));
    assert_eq!(saved.mob_count(), game.world.mob_count());
    assert_eq!(saved.quest.progress(), (0, 10), "the copy's bounties are the original's");
}

#[test]
fn a_level_that_has_grown_is_saved_at_its_present_size() {
    let world = World::new(&level("field", Some(3000)));
    assert_eq!(assert_saves(&world, Path::new("")).mob_count(), 3000);
}

#[test]
fn whatever_was_done_to_a_world_it_can_be_saved_and_opened() {
    for_any(20, any_game(), |(levels, seed, inputs)| {
        let (folder, setup) = open_game(&levels, seed);
        let mut game = game(&setup, Mode::OPTIMIZED);
        let replay = Replay::of(inputs);
        for tick in 0..TICKS {
            game.step(replay.at(tick));
        }
        assert_saves(&game.world, folder.path());
    });
}

#[test]
fn a_run_of_waves_is_saved_with_its_waves_as_they_are_written() {
    let mut game = game(&level("horde", None), Mode::TUNED);
    game.run(400);
    let saved = text(&game.world.to_level().to_ron());
    assert_eq!(saved.level.spawners, game.world.level.spawners);
    assert_eq!(saved.level.waves.len(), game.world.level.waves.len());
}
