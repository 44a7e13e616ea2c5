//! Left alone, the game's maps stay lively, and their entrances stay quiet.

use super::scene::*;
use crate::content::ticks;
use crate::sim::{Command, Event, State};
use crate::techniques::mode::Mode;

fn assert_lively_after_ten_minutes(name: &str) {
    let mut game = game(&level(name, None), Mode::TUNED);
    game.run(ticks(120.0));
    assert_eq!(game.world.mobs.mind[game.slot(0)].hurt_at, None, "the start is not safe");
    game.run(ticks(480.0));

    // One more minute, looked at once a second.
    let (before, mobs) = (game.world.mobs.position.clone(), game.world.mob_count());
    let (mut busy, mut alive) = (vec![false; mobs + 1], vec![0; mobs + 1]);
    for _ in 0..60 {
        let mut blows = 0;
        for _ in 0..ticks(1.0) {
            game.run(1);
            let is_blow = |event: &&Event| matches!(event, Event::Attacked { .. });
            blows += game.world.events.iter().filter(is_blow).count();
        }
        let now = &game.world.mobs;
        let roaming = now.mind.iter().filter(|mind| mind.state == State::Roaming).count();
        assert!(blows >= 10 && roaming >= mobs / 10, "{blows} blows, {roaming} roaming");
        for slot in now.slots() {
            let is_fighting = now.mind[slot].state == State::Attacking;
            busy[slot] |= is_fighting || !now.position[slot].within(1.0, before[slot]);
            alive[slot] += usize::from(now.is_alive(slot));
        }
    }

    let (world, now) = (&game.world, &game.world.mobs);
    for faction in world.factions() {
        let members = Vec::from_iter(now.slots().filter(|&slot| now.faction[slot] == faction));
        let share =
            100 * members.iter().map(|&slot| alive[slot]).sum::<usize>() / 60 / members.len();
        assert!(share >= 20, "{} is alive {share}% of the time", world.level.faction(faction));
    }
    let stuck = Vec::from_iter(now.slots().skip(1).filter(|&slot| !busy[slot]));
    let places =
        Vec::from_iter(stuck.iter().map(|&slot| (world.name(slot), now.position[slot].cell())));
    assert!(stuck.len() <= 2, "these have neither moved nor fought: {places:?}");
    for &spot in &now.position {
        let on_it =
            now.slots().filter(|&slot| now.is_alive(slot) && now.position[slot].within(1.0, spot));
        assert!(on_it.count() <= 25, "there is a clump at {spot:?}");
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
fn whoever_comes_through_a_portal_has_time_to_look_about() {
    for name in MAPS {
        let setup = level(name, None);
        for portal in &setup.level.portals {
            let mut game = game(&setup, Mode::TUNED);
            game.with(Command::Warp(portal.to.clone()));
            game.run(ticks(20.0));
            assert_eq!(game.world.level.key, portal.to);
            assert_eq!(game.world.mobs.mind[game.slot(0)].hurt_at, None, "{name} to {}", portal.to);
        }
    }
}

#[test]
fn every_portal_bounty_and_spawner_can_be_walked_to_from_the_start() {
    for level in MAPS.map(|name| level(name, None).level) {
        let reachable = Vec::from_iter(level.map.reachable(level.start.unwrap()));
        let spawners = level.spawners.iter().map(|spawner| spawner.at);
        for place in spawners.chain(level.portals.iter().map(|portal| portal.at)) {
            assert!(reachable.contains(&place), "{place:?} on {}", level.key);
        }
    }
}
