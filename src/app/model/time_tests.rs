//! Seeking, replays and playing on, in a model that has no window.

use super::tests::{model, play};
use super::{Action, Dialog, Model, perform};
use crate::app::game::{Seek, Start};
use crate::content::{Cell, Tick};
use crate::lab::{Mark, RandomPlay, Replay, Timeline, WorldChoice};
use crate::measure::allocations;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Digest};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::tests::scene::level;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

fn seek(model: &mut Model, tick: Tick) {
    perform(model, Action::Seek(Seek::To(tick)));
    while model.game.is_seeking() {
        model.play(0.0, |_| {});
    }
    assert_eq!(model.game.sandbox.now(), tick);
}

fn digest(model: &Model) -> Digest {
    model.game.sandbox.world.digest()
}

/// Plays with tools, switches and map changes, and adds each tick's digest to `digests`.
fn play_at_random(model: &mut Model, seed: u64, ticks: u32, digests: &mut Vec<Digest>) {
    let mut player = RandomPlay::new(seed, &Registry::default());
    for _ in 0..ticks {
        for input in player.inputs(&model.game.sandbox) {
            model.game.apply(input);
        }
        model.game.tick();
        digests.push(digest(model));
    }
}

fn asks_to_play_on(model: &Model) -> bool {
    matches!(model.view.dialogs.top_card(), Some(Dialog::PlayOn))
}

proptest! {
    #![proptest_config(Config { cases: 6, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Config::default() })]

    #[test]
    fn seeking_in_any_order_gives_the_digests_of_straight_play(
        seed in 0..1000_u64,
        keyframe_megabytes in prop::sample::select(vec![0, 1, 256]),
        targets in prop::collection::vec(0..=900_u32, 10),
    ) {
        let mut model = model(level("meadow", Some(300)), Mode::OPTIMIZED);
        model.game.begin(&Start { keyframe_megabytes, ..model.start.clone() });
        let mut digests = vec![digest(&model)];
        play_at_random(&mut model, seed, 900, &mut digests);
        let first_cost = *model.game.timeline.costs.get(targets[0] / 2).unwrap();
        for &target in &targets {
            seek(&mut model, target);
            prop_assert_eq!(digest(&model), digests[target as usize]);
        }
        prop_assert_eq!(model.game.timeline.costs.get(targets[0] / 2), Some(&first_cost));

        // Another future replaces the first, in the timeline and in the recording.
        let fork = targets[1] / 2;
        seek(&mut model, fork);
        perform(&mut model, Action::PlayOnFromHere);
        digests.truncate(fork as usize + 1);
        play_at_random(&mut model, seed + 1, 900 - fork, &mut digests);
        for &target in &targets {
            seek(&mut model, target);
            prop_assert_eq!(digest(&model), digests[target as usize]);
        }
        prop_assert_eq!(replayed_digest(&model), digests[900]);
    }
}

/// Saves the game while it stands in the past, and plays all of that file.
fn replayed_digest(model: &Model) -> Digest {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    std::fs::write(&path, model.game.journal.recorder.finished(model.game.sandbox.now())).unwrap();
    let (setup, replay) = Replay::open(&path, &WorldChoice::default(), &model.registry).unwrap();
    let mut sandbox = Sandbox::headless(&setup, Mode::TUNED, Settings::default());
    for tick in 0..replay.length() {
        sandbox.tick(replay.at(tick));
        assert_eq!(replay.difference(&sandbox.world), None);
    }
    sandbox.world.digest()
}

#[test]
fn keyframes_thin_out_evenly_and_their_real_memory_stays_in_the_budget() {
    let mut sandbox =
        Sandbox::headless(&level("field", Some(2000)), Mode::TUNED, Settings::default());
    let mut timeline = Timeline::new(sandbox.snapshot(), 3);
    for _ in 0..1500 {
        sandbox.tick(&[]);
        timeline.record(&[], &sandbox);
        sandbox.take_sample();
        assert!(timeline.keyframes.bytes() <= 3_000_000);
    }
    let gaps = (1..=1500).map(|tick| tick - timeline.keyframes.before(tick).world.tick);
    assert_eq!(gaps.max(), Some(176));

    let counted = timeline.keyframes.bytes() as f64;
    let before = allocations::so_far().in_use();
    drop(timeline.keyframes);
    let freed = (before - allocations::so_far().in_use()) as f64;
    assert!((0.97..1.03).contains(&(freed / counted)), "{freed} against {counted}");
}

#[test]
fn a_key_in_the_past_asks_before_it_replaces_the_future() {
    let mut model = model(level("meadow", None), Mode::OPTIMIZED);
    perform(&mut model, Command::Steer(1, 0).into());
    play(&mut model, 100);
    seek(&mut model, 40);
    for action in [Action::Strike, Action::DoubleMobs, Action::SeeDifference, Action::Reset] {
        perform(&mut model, action);
        assert!(asks_to_play_on(&model));
        perform(&mut model, Action::Back);
    }
    perform(&mut model, Action::FlipMode);
    assert_eq!((model.game.end(), asks_to_play_on(&model)), (100, false));

    perform(&mut model, Action::PlayOnFromHere);
    play(&mut model, 5);
    assert_eq!(model.game.end(), 45);
    assert_eq!(model.game.sandbox.world.player.heading, (0, 0), "that key is no longer held");
    assert_eq!(model.game.timeline.marks, [(40, Mark::Switch(Mode::NAIVE))]);
}

#[test]
fn watching_the_past_at_any_speed_stops_at_the_present() {
    let mut model = model(level("groups", None), Mode::OPTIMIZED);
    play(&mut model, 100);
    for (speed, after_eight_frames) in [(0.25, 12), (8.0, 74)] {
        seek(&mut model, 10);
        perform(&mut model, Action::SetSpeed(speed));
        perform(&mut model, Action::Pause);
        play(&mut model, 8);
        assert_eq!(model.game.sandbox.now(), after_eight_frames);
    }
    play(&mut model, 20);
    assert_eq!((model.game.sandbox.now(), model.game.pace.paused), (100, true));
    perform(&mut model, Action::StepBack);
    play(&mut model, 1);
    assert_eq!(model.game.sandbox.now(), 99);
}

#[test]
fn a_reset_starts_a_replay_again_and_its_marks_stay() {
    let mut model = model(level("meadow", None), Mode::OPTIMIZED);
    let warp = Command::Warp("crypt".to_owned());
    let inputs = [(5, Command::Kill(0).into()), (10, Input::Mode(Mode::TUNED)), (20, warp.into())];
    model.game.load_replay(Replay::of(inputs));
    play(&mut model, 30);
    let first = digest(&model);
    perform(&mut model, Action::Reset);
    play(&mut model, 31);
    assert_eq!(digest(&model), first);
    let crypt = Mark::Map(model.game.sandbox.world.level.title.clone());
    assert_eq!(
        model.game.timeline.marks,
        [(5, Mark::Death), (10, Mark::Switch(Mode::TUNED)), (20, crypt)]
    );
}

#[test]
fn a_reload_keeps_the_walls_that_were_built_and_dug() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.ron");
    std::fs::write(&path, r#"Level(map: [".#..."])"#).unwrap();
    let mut model = model(level(path.to_str().unwrap(), None), Mode::OPTIMIZED);
    perform(&mut model, Command::Wall(1, 0, false).into());
    perform(&mut model, Command::Wall(2, 0, true).into());
    play(&mut model, 1);

    std::fs::write(&path, r#"Level(name: "New", map: [".#..#"])"#).unwrap();
    assert!(model.reload_changed_files(1.0));
    play(&mut model, 1);
    let open = [0, 1, 2, 3, 4].map(|x| model.game.sandbox.world.map.is_open(Cell::new(x, 0)));
    assert_eq!(open, [true, true, false, true, false]);
}
