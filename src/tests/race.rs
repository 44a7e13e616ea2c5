//! A race that covers a stretch times all of its ticks, and no others.

use super::scene::{game, level};
use crate::content::Tick;
use crate::lab::{Comparison, Entrant, Race, RaceRules, Replay, Script};
use crate::measure::Counter;
use crate::sandbox::Sandbox;
use crate::sim::Command;
use crate::techniques::mode::{Mode, Settings};
use std::ops::Range;

const FORK_TICK: Tick = 20;

fn replay() -> Replay {
    Replay::of([(150, Command::Mobs(200).into())])
}

fn game_at_the_fork() -> Sandbox {
    let mut game = game(&level("meadow", Some(20)), Mode::NAIVE);
    for _ in 0..FORK_TICK {
        game.step(&[]);
    }
    game
}

fn compare(stretch: Range<Tick>) -> Comparison {
    let entrants =
        [Mode::NAIVE, Mode::TUNED].map(|mode| Entrant { mode, settings: Settings::default() });
    let origin = game_at_the_fork().snapshot();
    let rules = RaceRules::lasting(0.01);
    let mut race = Race::covering(stretch, origin, &entrants, Script::of(&replay()), rules);
    race.advance(f64::INFINITY);
    Comparison::of(&race).unwrap()
}

#[test]
fn a_stretch_is_timed_from_its_first_tick_to_its_last() {
    for stretch in [FORK_TICK..160, 137..160, 155..156] {
        let mut game = game_at_the_fork();
        let mut checks = 0;
        for tick in FORK_TICK..stretch.end {
            let sample = game.step(replay().at(tick));
            if stretch.contains(&tick) {
                checks += sample.counters[Counter::Checks];
            }
        }
        let length = stretch.end - stretch.start;
        let comparison = compare(stretch.clone());
        assert_eq!(comparison.covered_ticks, length);
        assert_eq!(comparison.ticks % length, 0);
        assert_eq!(comparison.digests, [game.world.digest(); 2]);
        let (counter, [naive_checks, _]) = comparison.techniques[0].counters[0];
        assert_eq!(counter, Counter::Checks);
        assert_eq!((naive_checks * f64::from(length)).round(), checks as f64);
        assert!(comparison.worst.iter().all(|worst| stretch.contains(&worst.tick)));
    }
}

#[test]
fn a_stretch_before_the_fork_becomes_the_first_tick_after_it() {
    assert_eq!(compare(0..5).stretch, Some(FORK_TICK..FORK_TICK + 1));
}
