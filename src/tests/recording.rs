//! A recorded game plays back the same, in any mode and wherever it was cut off.

use super::chaos::{TICKS, any_game, open_game};
use super::scene::*;
use crate::content::{Point, Tick};
use crate::lab::Recorder;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Digest};
use crate::techniques::mode::Mode;
use std::path::Path;

fn digest_of(recording: &Path, mode: Mode) -> Digest {
    let (setup, replay) = open_replay(recording);
    let mut game = game(&setup, mode);
    for tick in 0..replay.length() {
        game.step(replay.at(tick));
        assert_eq!(replay.difference(&game.world), None);
    }
    game.world.digest()
}

#[test]
fn any_recorded_game_gives_the_same_digest_in_every_preset() {
    for_any(12, any_game(), |(levels, seed, inputs)| {
        let (folder, setup) = open_game(&levels, seed);
        let mut game = game(&setup, Mode::OPTIMIZED);
        let mut recorder = Recorder::new(&setup);
        let script = crate::lab::Replay::of(inputs);
        for tick in 0..TICKS {
            for input in script.at(tick) {
                recorder.record(tick, input);
            }
            game.step(script.at(tick));
            recorder.note_digest(&game.world);
        }
        let file = folder.path().join("recording.ron");
        std::fs::write(&file, recorder.finished(game.now())).unwrap();
        for &(_, mode) in Mode::PRESETS {
            assert_eq!(digest_of(&file, mode), game.world.digest(), "{mode}");
        }
    });
}

#[test]
fn a_recording_cut_off_after_any_flush_opens_and_plays_up_to_that_moment() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("recording.ron");
    let setup = level("meadow", Some(60));
    let mut game = game(&setup, Mode::OPTIMIZED);
    let mut recorder = Recorder::new(&setup);
    recorder.write_to(&file).unwrap();
    assert_eq!(digest_of(&file, Mode::NAIVE), game.world.digest());
    let inputs: [Input; 8] = [
        Command::Walk(45, 36).into(),
        Input::Cursor(Some(Point::new(0.1, 1e-7))),
        Input::Mode(mode("naive,search=rtree")),
        Command::Spawn("wolf".to_owned(), 40, 36, 5).into(),
        Input::Cursor(None),
        Command::Warp("crypt".to_owned()).into(),
        Command::SpawnerDistance(Some(12.5)).into(),
        Command::Restart.into(),
    ];
    for input in inputs {
        let tick = game.now();
        recorder.record(tick, &input);
        game.with(input.clone());
        game.run(20);
        recorder.flush(game.now()).unwrap();
        let (_, replay) = open_replay(&file);
        assert_eq!(replay.at(tick), [input]);
        assert_eq!(digest_of(&file, Mode::NAIVE), game.world.digest());
    }
}

fn record(game: &mut Sandbox, recorder: &mut Recorder, input: Command, until: Tick) {
    let mut inputs = vec![Input::from(input)];
    recorder.record(game.now(), &inputs[0]);
    while game.now() < until {
        game.step(&inputs);
        inputs.clear();
        recorder.note_digest(&game.world);
    }
}

fn digest_ticks(recording: &str) -> Vec<Tick> {
    let lines = recording.lines().filter_map(|line| line.split_once(", Digest("));
    lines.map(|(tick, _)| tick.trim_start_matches([' ', '(']).parse().unwrap()).collect()
}

#[test]
fn a_recording_has_digests_of_its_first_and_last_tick_and_fewer_of_a_larger_crowd() {
    for (mobs, expected) in [(60, vec![1, 60, 120, 180, 200]), (3500, vec![1, 180, 200])] {
        let setup = level("field", Some(mobs));
        let mut game = game(&setup, Mode::TUNED);
        let mut recorder = Recorder::new(&setup);
        record(&mut game, &mut recorder, Command::Strike, 200);
        recorder.note_last_digest(&game.world);
        assert_eq!(digest_ticks(&recorder.finished(200)), expected);
    }
}

#[test]
fn a_recording_that_is_cut_goes_on_as_the_other_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("recording.ron");
    let setup = level("meadow", Some(60));
    let mut recorder = Recorder::new(&setup);
    recorder.write_to(&file).unwrap();
    let mut first = game(&setup, Mode::OPTIMIZED);
    record(&mut first, &mut recorder, Command::Walk(45, 36), 120);
    record(&mut first, &mut recorder, Command::Mobs(90), 1000);
    // The user has gone back to the start, and that alone loses nothing.
    recorder.finish(&game(&setup, Mode::OPTIMIZED).world).unwrap();

    recorder.cut(120);
    assert_eq!(digest_of(&file, Mode::TUNED), first.world.digest());
    let mut second = game(&setup, Mode::OPTIMIZED);
    second.with(Command::Walk(45, 36));
    second.run(120 - second.now());
    record(&mut second, &mut recorder, Command::Mobs(30), 190);
    recorder.finish(&second.world).unwrap();
    assert_eq!(digest_ticks(&std::fs::read_to_string(&file).unwrap()), [1, 60, 120, 180, 190]);
    assert_eq!(open_replay(&file).1.inputs().count(), 2);
    assert_eq!(digest_of(&file, Mode::TUNED), second.world.digest());
}
