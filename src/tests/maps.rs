//! Left alone, the game's maps stay lively, and their entrances stay quiet.

use super::scene::*;
use crate::content::{Cell, ticks};
use crate::sandbox::Sandbox;
use crate::sim::{Command, Event, Slot, State, World};
use crate::techniques::mode::Mode;

const WATCHED_SECONDS: usize = 60;

/// What each mob did while it was watched. The lists have one entry for each slot.
struct MobActivity {
    has_moved_or_fought: Vec<bool>,
    seconds_alive: Vec<usize>,
}

fn assert_lively_after_ten_minutes(name: &str) {
    let mut game = game(&level(name, None), Mode::TUNED);
    let (x, y) = game.cell_of(0);
    for _ in 0..5 {
        let mobs = &game.world.mobs;
        let is_near = |slot: &Slot| mobs.position[*slot].within(2.5, Cell::new(x, y).centre());
        assert_eq!(mobs.slots().skip(1).find(is_near), None, "the start is not in the open");
        game.run(ticks(1.0));
    }
    game.run(ticks(115.0));
    assert_eq!(game.world.mobs.mind[game.slot(0)].hurt_at.tick(), None, "the start is not safe");
    game.run(ticks(480.0));

    let activity = watch_for_a_minute(&mut game);
    assert_no_faction_stays_dead(&game.world, &activity);
    assert_few_mobs_are_stuck(&game.world, &activity);
    assert_no_clumps(&game.world);
}

/// Looks at the game once a second. In every second, some mobs must fight and some must roam.
fn watch_for_a_minute(game: &mut Sandbox) -> MobActivity {
    let start = game.world.mobs.position.clone();
    let mob_count = game.world.mob_count();
    let mut activity = MobActivity {
        has_moved_or_fought: vec![false; start.len()],
        seconds_alive: vec![0; start.len()],
    };
    for _ in 0..WATCHED_SECONDS {
        let blows = blows_in_one_second(game);
        let mobs = &game.world.mobs;
        let roaming = mobs.mind.iter().filter(|mind| mind.state == State::Roaming).count();
        assert!(blows >= 10 && roaming >= mob_count / 10, "{blows} blows, {roaming} roaming");
        for slot in mobs.slots() {
            let is_fighting = mobs.mind[slot].state == State::Attacking;
            let has_moved = !mobs.position[slot].within(1.0, start[slot]);
            if is_fighting || has_moved {
                activity.has_moved_or_fought[slot] = true;
            }
            if mobs.is_alive(slot) {
                activity.seconds_alive[slot] += 1;
            }
        }
    }
    activity
}

fn blows_in_one_second(game: &mut Sandbox) -> usize {
    let is_blow = |event: &&Event| matches!(event, Event::Attacked { .. });
    let mut blows = 0;
    for _ in 0..ticks(1.0) {
        game.run(1);
        blows += game.world.events.iter().filter(is_blow).count();
    }
    blows
}

fn assert_no_faction_stays_dead(world: &World, activity: &MobActivity) {
    let mobs = &world.mobs;
    for faction in world.factions() {
        let members: Vec<Slot> =
            mobs.slots().filter(|&slot| mobs.faction[slot] == faction).collect();
        let seconds: usize = members.iter().map(|&slot| activity.seconds_alive[slot]).sum();
        let percent = 100 * seconds / WATCHED_SECONDS / members.len();
        assert!(percent >= 20, "{} is alive {percent}% of the time", world.level.faction(faction));
    }
}

fn assert_few_mobs_are_stuck(world: &World, activity: &MobActivity) {
    let mut stuck = Vec::new();
    // The first slot is the player, who stands still.
    for slot in world.mobs.slots().skip(1) {
        if !activity.has_moved_or_fought[slot] {
            stuck.push((world.name(slot), world.mobs.position[slot].cell()));
        }
    }
    assert!(stuck.len() <= 2, "these have neither moved nor fought: {stuck:?}");
}

fn assert_no_clumps(world: &World) {
    let mobs = &world.mobs;
    for &point in &mobs.position {
        let is_there = |&slot: &Slot| mobs.is_alive(slot) && mobs.position[slot].within(1.0, point);
        assert!(mobs.slots().filter(is_there).count() <= 25, "there is a clump at {point:?}");
    }
}

#[test]
fn the_meadow_stays_lively() {
    assert_lively_after_ten_minutes("meadow");
}

#[test]
fn the_crypt_stays_lively() {
    assert_lively_after_ten_minutes("crypt");
}

#[test]
fn the_lake_stays_lively() {
    assert_lively_after_ten_minutes("lake");
}

#[test]
fn the_siege_stays_lively() {
    assert_lively_after_ten_minutes("siege");
}

#[test]
fn the_bazaar_stays_lively() {
    assert_lively_after_ten_minutes("bazaar");
}

#[test]
fn whoever_comes_through_a_portal_has_time_to_look_around() {
    for name in MAPS {
        let setup = level(name, None);
        assert!(!setup.level.portals.is_empty(), "{name} has no portal");
        for portal in &setup.level.portals {
            let mut game = game(&setup, Mode::TUNED);
            game.with(Command::Warp(portal.to.clone()));
            game.run(ticks(20.0));
            assert_eq!(game.world.level.key, portal.to);
            assert_eq!(
                game.world.mobs.mind[game.slot(0)].hurt_at.tick(),
                None,
                "{name} to {}",
                portal.to
            );
        }
    }
}

#[test]
fn every_portal_bounty_and_spawner_can_be_walked_to_from_the_start() {
    for level in MAPS.map(|name| level(name, None).level) {
        let reachable: Vec<_> = level.map.reachable(level.start.unwrap()).collect();
        let spawners = level.spawners.iter().map(|spawner| spawner.at);
        for place in spawners.chain(level.portals.iter().map(|portal| portal.at)) {
            assert!(reachable.contains(&place), "{place:?} on {}", level.key);
        }
    }
}
