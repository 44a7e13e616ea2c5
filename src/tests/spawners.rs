//! How many mobs there are: spawner distance, respawning and scaling.

use super::scene::*;
use crate::sandbox::Sandbox;
use crate::sim::{Command::*, Id, Random, Slot};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;

fn mobs_per_spawner(game: &Sandbox) -> Vec<usize> {
    let mut counts = vec![0; game.world.spawners.len()];
    let mobs = game.world.mobs.spawner.iter().skip(usize::from(game.world.mobs.player().is_some()));
    for &spawner in mobs {
        counts[spawner as usize] += 1;
    }
    counts
}

fn bounties(game: &Sandbox) -> Vec<u32> {
    let world = &game.world;
    let slots = world.mobs.slots().filter(|&slot| world.bounty(slot).is_some());
    slots.map(|slot| world.mobs.id[slot].0).collect()
}

fn scale(game: &mut Sandbox, mobs: usize) {
    game.with(Mobs(mobs as u32));
    game.run_until(10, |game| game.world.mob_count() == mobs.max(bounties(game).len()));
}

#[test]
fn a_spawner_removes_its_mobs_while_the_player_is_farther_than_its_distance() {
    let setup = text(&format!(
        r#"Level(map: {}, player: (40, 1), species: {{"m": ()}}, spawners: [
            (species: "m", at: (0, 1), count: 5, radius: 1, max_player_distance: 10),
            (species: "m", at: (40, 1), count: 3, radius: 1)],
            bounties: [(name: "Wanted", species: "m", at: (0, 1))])"#,
        open_map(50, 3)
    ));
    for mode in variants(Technique::Search) {
        let mut game = game(&setup, mode);
        assert_eq!(mobs_per_spawner(&game), [0, 3, 1]);
        for (command, expected) in [
            (Teleport(10, 1), [5, 3, 1]),
            (Teleport(11, 1), [0, 3, 1]),
            (SpawnerDistance(Some(20.0)), [5, 0, 1]),
            (SpawnerDistance(Some(0.0)), [0, 0, 1]),
            (SpawnerDistance(None), [0, 3, 1]),
        ] {
            game.with(command);
            assert_eq!(mobs_per_spawner(&game), expected, "{mode}");
        }
    }
}

#[test]
fn spawners_that_have_long_had_their_mobs_still_obey_each_change() {
    let setup = text(&format!(
        r#"Level(map: {}, player: (40, 1), species: {{"m": ()}}, spawners: [
            (species: "m", at: (0, 1), count: 5, radius: 1),
            (species: "m", at: (40, 1), count: 3, radius: 1)])"#,
        open_map(50, 3)
    ));
    let mut game = game(&setup, Mode::TUNED);
    for (command, expected) in [
        (SpawnerDistance(Some(20.0)), [0, 3]),
        (Teleport(1, 1), [5, 0]),
        (SpawnerDistance(None), [5, 3]),
        (Mobs(16), [10, 6]),
        (Mobs(8), [5, 3]),
    ] {
        game.run(5);
        game.with(command);
        assert_eq!(mobs_per_spawner(&game), expected);
    }
}

#[test]
fn a_dead_mob_still_counts_and_returns_after_its_spawners_time() {
    let setup = text(r#"Level(map: ["."], spawners: [(species: "hen", at: (0, 0), respawn: 2)])"#);
    let mut game = game(&setup, Mode::OPTIMIZED);
    game.with(Kill(1));
    assert_eq!(game.world.mob_count(), 1);
    assert_eq!(game.run_until(200, |game| game.is_alive(1)), 120);
}

#[test]
fn every_id_is_found_after_any_removals_and_no_removed_one() {
    let mut mobs = game(&level("field", Some(300)), Mode::TUNED).world.mobs;
    let mut random = Random(1);
    while mobs.len() > 0 {
        let removed: Vec<Slot> = mobs.slots().filter(|_| random.one_in(8)).collect();
        mobs.remove(&removed);
        for id in (0..310).map(Id) {
            assert_eq!(mobs.find(id), mobs.slots().find(|&slot| mobs.id[slot] == id));
        }
    }
}

#[test]
fn scaling_never_removes_or_doubles_a_bounty() {
    let mut bounties_seen = 0;
    for name in MAPS {
        let mut game = game(&level(name, None), Mode::TUNED);
        let wanted = bounties(&game);
        assert_eq!(wanted.len(), game.world.level.bounties.len());
        for mobs in [1500, 7, 1, 0, 300] {
            scale(&mut game, mobs);
            assert_eq!(bounties(&game), wanted, "{name} with {mobs} mobs");
        }
        bounties_seen += wanted.len();
    }
    assert!(bounties_seen > 0);
}

#[test]
fn a_level_that_grows_keeps_one_of_each_bounty_and_none_that_was_claimed() {
    let setup = text(&format!(
        r#"Level(map: {}, grow: true, spawners: [(species: "hen", at: (4, 4), count: 9, radius: 3)],
            bounties: [(name: "A", species: "hen", at: (1, 1)), (name: "B", species: "pig", at: (2, 2))])"#,
        open_map(9, 9)
    ));
    let mut game = game(&setup, Mode::OPTIMIZED);
    scale(&mut game, 100);
    assert!(game.world.map.width > 9 && bounties(&game).len() == 2);
    game.with(Kill(bounties(&game)[0]));
    game.with(Mobs(400));
    game.run(60);
    assert_eq!((bounties(&game).len(), game.world.quest.progress()), (1, (1, 2)));
}

#[test]
fn halving_and_then_doubling_restores_every_spawners_count() {
    for name in MAPS {
        let mut game = game(&level(name, None), Mode::TUNED);
        let before = mobs_per_spawner(&game);
        let mobs = game.world.mob_count();
        for divisor in [2, 4, 8, 4, 2, 1] {
            scale(&mut game, mobs / divisor);
        }
        assert_eq!(mobs_per_spawner(&game), before, "{name}");
    }
}

#[test]
fn the_scale_carries_over_to_the_next_map() {
    let mut game = game(&level("meadow", None), Mode::TUNED);
    let mobs = game.world.mob_count();
    scale(&mut game, 2 * mobs);
    game.with(Warp("crypt".to_owned()));
    assert_eq!(game.world.mob_count(), 2 * game.world.level.mobs as usize);
}
