//! The collected heap: when it is collected, what stays alive, and that the game is the same.

use super::scene::*;
use crate::measure::{Counter::*, Phase, Sample};
use crate::sandbox::{Devices, Input, Sandbox};
use crate::sim::Command;
use crate::techniques::mode::Mode;

fn ticks_of(text: &str, mobs: u32, ticks: u32) -> Vec<Sample> {
    let mut game = game(&level("field", Some(mobs)), mode(text));
    (0..ticks).map(|_| game.step(&[])).collect()
}

/// After the next collection.
fn live_objects(game: &mut Sandbox) -> u64 {
    let collection = (0..3000).map(|_| game.step(&[])).find(|tick| tick.counters[Collections] > 0);
    collection.unwrap().counters[LiveObjects]
}

#[test]
fn the_full_collector_waits_until_the_heap_has_doubled_and_then_frees_all_garbage() {
    let ticks = ticks_of("managed", 1000, 1200);
    let mut collections = 0;
    for pair in ticks.windows(2) {
        let [before, now] = [pair[0].counters, pair[1].counters];
        if now[Collections] > 0 {
            collections += 1;
            assert!(now[HeapObjects] + now[Garbage] > 2 * before[LiveObjects]);
            assert_eq!(now[HeapObjects], now[LiveObjects]);
        } else {
            assert_eq!(now[Garbage], 0);
            assert!(now[HeapObjects] <= 2 * before[LiveObjects]);
        }
    }
    assert!((5..40).contains(&collections), "{collections}");
}

#[test]
fn the_incremental_collector_frees_a_little_at_a_time() {
    let [full, incremental] = ["managed", "managed,collector=incremental"].map(|text| {
        let ticks = ticks_of(text, 2000, 900);
        ticks.iter().map(|tick| tick.counters[Garbage]).max().unwrap()
    });
    assert!(incremental > 0 && 5 * incremental < full, "{incremental} and {full}");
}

#[test]
fn without_a_collected_variant_there_is_no_heap() {
    for tick in ticks_of("optimized,collector=incremental", 200, 100) {
        assert_eq!((tick.counters[HeapObjects], tick[Phase::Collect].ms), (0, 0.0));
    }
}

#[test]
fn only_what_the_game_still_uses_stays_alive() {
    let mut game = game(&level("field", Some(1000)), Mode::MANAGED);
    game.run(300);
    assert!(live_objects(&mut game) > 2500);
    // The routes leave the heap, and the mobs and their words stay.
    game.with(Input::Mode(mode("packets=collected")));
    assert!((1001..1500).contains(&live_objects(&mut game)));
    game.with(Command::Mobs(100));
    assert!((101..210).contains(&live_objects(&mut game)));
    assert_eq!(game.with(Input::Mode(Mode::OPTIMIZED)).counters[HeapObjects], 0);
}

#[test]
fn a_fork_has_a_heap_of_its_own_and_plays_the_same_game() {
    let mut game = game(&level("meadow", None), Mode::MANAGED);
    game.run(100);
    let mut forks = [Mode::MANAGED, Mode::NAIVE].map(|mode| game.fork(mode, Devices::headless()));
    game.run(200);
    for fork in &mut forks {
        fork.run(200);
        assert_eq!(fork.world.digest(), game.world.digest());
    }
}

#[test]
fn a_switch_just_after_mobs_were_removed_keeps_each_mob_with_its_own_object() {
    let mut game = game(&level("field", Some(300)), mode("packets=collected"));
    game.run(100);
    game.with(Command::Mobs(200));
    let mut naive = game.fork(Mode::NAIVE, Devices::headless());
    game.with(Input::Mode(Mode::MANAGED));
    game.run(99);
    naive.run(100);
    assert_eq!(game.world.digest(), naive.world.digest());
}
