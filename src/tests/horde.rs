//! The horde's balance, as bots find it. These tests do not say how a person fares.

use super::horde_bot::{HordeStyle, decide};
use super::scene::*;
use crate::content::{Power, Tick, ticks};
use crate::lab::Recorder;
use crate::sandbox::{Input, Sandbox};
use crate::sim::Setup;
use crate::techniques::mode::Mode;
use std::path::Path;
use strum::IntoEnumIterator;

const SEED: u64 = 7;
const MINUTE: Tick = ticks(60.0);

/// Kills are averaged over this many seconds, which is longer than one shockwave takes to return.
const SAMPLE_SECONDS: u32 = 10;

struct Run {
    game: Sandbox,
    recorder: Recorder,
    most_alive: usize,
    most_kills_a_second: u32,
}

/// Until the run is won or lost, or for 13 minutes.
fn play(style: HordeStyle, seed: u64) -> Run {
    let setup = Setup { seed, ..level("horde", None) };
    let game = game(&setup, Mode::TUNED);
    let mut run =
        Run { game, recorder: Recorder::new(&setup), most_alive: 0, most_kills_a_second: 0 };
    let mut kills_before = 0;
    while run.game.world.quest.ended().is_none() && run.game.now() < 13 * MINUTE {
        let inputs: Vec<Input> =
            decide(style, &run.game.world).into_iter().map(Input::from).collect();
        for input in &inputs {
            run.recorder.record(run.game.now(), input);
        }
        run.game.step(&inputs);

        let world = &run.game.world;
        if world.tick.is_multiple_of(SAMPLE_SECONDS * ticks(1.0)) {
            run.recorder.note_last_digest(world);
            let alive = world.mobs.slots().filter(|&slot| world.mobs.is_alive(slot)).count();
            run.most_alive = run.most_alive.max(alive);
            let kills_a_second = (world.quest.kills - kills_before) / SAMPLE_SECONDS;
            run.most_kills_a_second = run.most_kills_a_second.max(kills_a_second);
            kills_before = world.quest.kills;
        }
    }
    run.recorder.note_last_digest(&run.game.world);
    run
}

fn lost_at(style: HordeStyle) -> Tick {
    let lost =
        play(style, SEED).game.world.quest.lost.unwrap_or_else(|| panic!("{style:?} has not lost"));
    println!("{style:?} lost after {} s", lost / ticks(1.0));
    lost
}

#[test]
fn a_bot_that_stands_still_loses_within_three_minutes_and_a_careless_one_later() {
    assert!(lost_at(HordeStyle::Still) < 3 * MINUTE);
    assert!(lost_at(HordeStyle::Careless) > 3 * MINUTE);
}

#[test]
fn no_single_upgrade_wins_alone() {
    for power in Power::iter() {
        lost_at(HordeStyle::Only(power));
    }
}

/// The kept replay is the good bot's game, so this also shows that the bot wins. Each seed takes a
/// minute, so others are tried on request: set `THRONG_SEED`.
///
/// If the rules or the level change, so does that game. To record it again, set `THRONG_RECORD`.
#[test]
fn a_good_bot_wins_in_8_to_12_minutes_against_20_000_mobs_and_its_replay_is_kept() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/replays/horde.ron");
    let seed = std::env::var("THRONG_SEED").map_or(SEED, |seed| seed.parse().unwrap());
    let run = play(HordeStyle::Good, seed);
    let won = run.game.world.quest.won.expect("the bot has not won");
    println!("won at {won}, {} alive, {} kills a second", run.most_alive, run.most_kills_a_second);
    assert!((8 * MINUTE..12 * MINUTE).contains(&won));
    assert!(run.most_alive >= 20_000);
    assert!(run.most_kills_a_second >= 200);
    assert!(!run.game.world.quest.used_tools && run.game.notices.is_empty());
    if seed != SEED {
        return;
    }

    let head = "// The horde, won by the bot in src/tests/horde_bot.rs.\n";
    let recording = head.to_owned() + &run.recorder.finished(run.game.now());
    if std::env::var_os("THRONG_RECORD").is_some() {
        std::fs::write(&path, &recording).unwrap();
    }
    assert!(
        std::fs::read_to_string(&path).unwrap() == recording,
        "the kept replay is another game"
    );
}
