//! The stages that `tuned` shares among threads.

use super::scene::*;
use crate::content::Area;
use crate::measure::Phase;
use crate::sandbox::Sandbox;
use crate::sim::{Command, Setup};
use crate::techniques::mode::{Mode, Settings};
use std::num::NonZeroUsize;

fn game_with_threads(setup: &Setup, mode: Mode, threads: usize) -> Sandbox {
    let settings = Settings { threads: NonZeroUsize::new(threads), ..Settings::default() };
    let mut game = Sandbox::headless(setup, mode, settings);
    game.threads.is_eager = true;
    game
}

#[test]
fn a_crowd_of_several_blocks_plays_the_same_game_on_any_number_of_threads() {
    let setup = level("field", Some(13_000));
    let mut alone = game_with_threads(&setup, mode("optimized,search=patches"), 1);
    let mut shared = [7, 2, 1].map(|threads| game_with_threads(&setup, Mode::TUNED, threads));
    for command in [Command::Walk(40, 20), Command::Lure(30, 30), Command::Mobs(9000)] {
        alone.with(command.clone());
        alone.run(60);
        for game in &mut shared {
            game.with(command.clone());
            game.run(60);
            assert_eq!(game.world.digest(), alone.world.digest());
        }
    }
    assert_eq!(shared.map(|game| game.threads.working()), [7, 2, 1]);
}

#[test]
fn shared_stages_allocate_nothing_and_only_tuned_shares_them() {
    let setup = level("field", Some(9000));
    let mut tuned = game_with_threads(&setup, Mode::TUNED, 2);
    tuned.run(60);
    let sample = tuned.run(120);
    for phase in [Phase::Decide, Phase::Paths, Phase::Walk] {
        assert_eq!(sample[phase].allocations, 0, "{phase:?}");
    }
    let mut optimized = game_with_threads(&setup, Mode::OPTIMIZED, 2);
    optimized.run(1);
    assert_eq!([tuned, optimized].map(|game| game.allowed_threads().working()), [2, 1]);
}

/// In the first ticks, more mobs want a route than may have one. The digest is from a game in which
/// they thought strictly one after the other.
#[test]
fn mobs_that_think_in_several_jobs_at_once_decide_as_they_would_in_turn() {
    let setup = level("crowd", Some(120_000));
    for threads in [7, 2, 1] {
        let mut game = game_with_threads(&setup, Mode::TUNED, threads);
        game.run(40);
        assert_eq!(game.world.digest().to_string(), "fdd65c3c29761bff", "{threads} threads");
    }
}

#[test]
fn the_coarse_index_finds_everyone_after_walks_pushes_and_teleports() {
    for name in ["field", "meadow"] {
        let mut game = game_with_threads(&level(name, Some(5000)), Mode::TUNED, 2);
        for command in [Command::Shockwave(30, 30), Command::Teleport(9, 9), Command::Kill(7)] {
            game.with(command);
            game.run(200);
            for slot in game.world.mobs.slots() {
                let spot = Area::around(game.world.mobs.position[slot], 0.0);
                assert!(game.nearby.around(spot).any(|found| found == slot), "{name}: {slot:?}");
            }
        }
    }
}

#[test]
fn threads_are_a_part_of_the_mode_and_no_other_part_turns_them_off() {
    let setup = level("field", Some(10));
    for (text, threads) in [
        ("tuned,hover=naive", 3),
        ("optimized,threads=on", 3),
        ("tuned,threads=off", 1),
        ("optimized,search=patches", 1),
    ] {
        let game = game_with_threads(&setup, mode(text), 3);
        assert_eq!(game.allowed_threads().working(), threads, "{text}");
        assert_eq!(game.mode().to_string(), text);
    }
}

#[test]
fn as_many_threads_are_started_as_the_settings_say() {
    let started = std::thread::spawn(|| {
        game_with_threads(&level("field", Some(100)), Mode::TUNED, 3).run(1);
        rayon::current_num_threads()
    });
    assert_eq!(started.join().unwrap(), 3);
}
