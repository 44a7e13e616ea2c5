//! What every sound variant must do, and the pool's own rules.

use super::scene::*;
use crate::content::{Clip, Point, Tick, ticks};
use crate::measure::{Counter, Counter::*, Counters};
use crate::sandbox::Snapshot;
use crate::sandbox::{Devices, Input, Sandbox};
use crate::sim::Stance::{self, Hostile, Neutral};
use crate::sim::{Command, Setup};
use crate::techniques::ActiveVariants;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::sound::{Request, RunningSound, SoundId, Speaker};
use proptest::{collection::vec, prelude::any};
use std::{cell::RefCell, collections::HashMap, rc::Rc, sync::Arc};

/// A speaker that writes down what it is told, and fails on a misused sound.
#[derive(Clone, Default)]
struct LoggingSpeaker(Rc<RefCell<SpeakerLog>>);

#[derive(Default)]
struct SpeakerLog {
    created: u64,
    alive: HashMap<SoundId, String>,
    /// The clips started since the last silence.
    started: Vec<String>,
}

impl Speaker for LoggingSpeaker {
    fn create(&mut self, clip: &Clip) -> SoundId {
        let heard = &mut *self.0.borrow_mut();
        heard.created += 1;
        heard.alive.insert(SoundId(heard.created), clip.name.clone());
        SoundId(heard.created)
    }

    fn play(&mut self, sound: SoundId, request: &Request) {
        let heard = &mut *self.0.borrow_mut();
        assert_eq!(heard.alive.get(&sound), Some(&request.clip.name));
        heard.started.push(request.clip.name.clone());
    }

    fn free(&mut self, sound: SoundId) {
        assert!(self.0.borrow_mut().alive.remove(&sound).is_some(), "freed twice");
    }

    fn free_all(&mut self) {
        self.0.borrow_mut().alive.clear();
    }

    fn silence(&mut self) {
        self.0.borrow_mut().started.clear();
    }
}

impl LoggingSpeaker {
    fn alive(&self) -> usize {
        self.0.borrow().alive.len()
    }

    fn take_started(&self) -> Vec<String> {
        self.0.borrow_mut().started.drain(..).collect()
    }

    fn listen_to(&self, setup: &Setup, mode: Mode) -> Sandbox {
        let devices = Devices { speaker: Box::new(self.clone()), ..Devices::headless() };
        Sandbox::resume(Snapshot::start(setup, mode, Settings::default()), devices)
    }
}

/// A variant on its own.
struct TestSound {
    variant: RunningSound,
    speaker: LoggingSpeaker,
}

impl TestSound {
    fn new(mode: Mode) -> Self {
        let variant = ActiveVariants::new(mode, Settings::default()).sound;
        Self { variant, speaker: LoggingSpeaker::default() }
    }

    fn play(&mut self, now: Tick, requests: &[Request]) -> Counters {
        let mut counters = Counters::default();
        self.variant.play(requests, now, &mut self.speaker, &mut counters);
        counters
    }

    /// What becomes of one request: the counters that it raises.
    fn ask(&mut self, now: Tick, request: &Request) -> Vec<Counter> {
        let counters = self.play(now, std::slice::from_ref(request));
        Technique::Sound
            .counters()
            .filter(|&counter| counter != Requested && counters[counter] > 0)
            .collect()
    }
}

/// A mob's request for a new clip of half a second.
fn request(name: impl ToString) -> Request {
    let clip = Clip { name: name.to_string(), wav: Vec::new(), length: ticks(0.5), peak: 1.0 };
    Request { clip: Arc::new(clip), volume: 1.0, own: false }
}

#[test]
fn every_request_is_played_throttled_or_dropped_and_no_sound_leaks() {
    let clips: Vec<_> = (0..80).map(request).collect();
    let bursts = vec((1..20_u32, vec((0..80_usize, any::<bool>()), 0..120)), 1..40);
    for_any(24, bursts, |bursts| {
        for mode in variants(Technique::Sound) {
            let mut sound = TestSound::new(mode);
            let mut now = 0;
            for (pause, burst) in &bursts {
                now += pause;
                let asked = burst.iter().map(|&(clip, own)| Request { own, ..clips[clip].clone() });
                let counts = sound.play(now, &Vec::from_iter(asked));
                assert_eq!(
                    counts[Played] + counts[Throttled] + counts[Dropped],
                    burst.len() as u64
                );
                assert_eq!(counts[Played], counts[Created] + counts[Reused]);
                assert_eq!(counts[Played], sound.speaker.take_started().len() as u64);
                assert_eq!(sound.variant.held.len(), sound.speaker.alive());
                assert!(sound.speaker.alive() <= 256);
            }
            sound.play(now + ticks(60.0), &[]);
            assert_eq!(sound.speaker.alive(), 0);
        }
    });
}

#[test]
fn in_a_battle_every_variant_gets_the_same_requests_and_accounts_for_each() {
    let setup = level("siege", Some(1500));
    let mut games = Vec::new();
    for mode in variants(Technique::Sound) {
        let mut game = game(&setup, mode);
        game.listener = Some(Point::new(40.0, 22.0));
        games.push(game);
    }
    let mut total = 0;
    for _ in 0..200 {
        let mut counters = Vec::new();
        for game in &mut games {
            counters.push(game.run(1).counters);
        }
        for counts in &counters {
            assert_eq!(counts[Requested], counters[0][Requested]);
            assert_eq!(counts[Requested], counts[Played] + counts[Throttled] + counts[Dropped]);
        }
        total += counters[0][Requested];
    }
    assert!(total > 500, "{total}");
}

#[test]
fn naive_makes_a_sound_for_each_request_and_frees_it_when_it_has_ended() {
    let mut naive = TestSound::new(Mode::NAIVE);
    let hit = request("hit");
    assert_eq!(naive.play(0, &vec![hit.clone(); 5])[Created], 5);
    naive.play(ticks(0.5), &[]);
    assert_eq!(naive.speaker.alive(), 5);
    assert_eq!(naive.ask(ticks(1.0), &hit), [Played, Created]);
    assert_eq!(naive.speaker.alive(), 1);
    assert!(naive.play(ticks(2.0), &vec![hit; 1000])[Dropped] > 900);
}

#[test]
fn the_pool_skips_a_clip_for_exactly_100_ms_from_its_start() {
    let mut pool = TestSound::new(Mode::OPTIMIZED);
    let hit = request("hit");
    assert_eq!(pool.ask(0, &hit), [Played, Created]);
    assert_eq!(pool.ask(0, &request("bite")), [Played, Created]);
    for now in 0..6 {
        assert_eq!(pool.ask(now, &hit), [Throttled]);
    }
    assert_eq!(pool.ask(6, &hit), [Played, Created]);
}

#[test]
fn the_pool_reuses_an_ended_sound_but_only_for_its_own_clip() {
    let mut pool = TestSound::new(Mode::OPTIMIZED);
    let hit = request("hit");
    pool.ask(0, &hit);
    assert_eq!(pool.ask(ticks(1.0), &request("bite")), [Played, Created]);
    assert_eq!(pool.ask(ticks(1.0), &hit), [Played, Reused]);
}

#[test]
fn the_pool_frees_a_sound_left_unused_for_30_seconds_while_its_twin_plays_on() {
    let mut pool = TestSound::new(Mode::OPTIMIZED);
    let hit = request("hit");
    pool.ask(0, &hit);
    pool.ask(10, &hit);
    for second in 1..=30 {
        assert_eq!(pool.ask(ticks(second as f32), &hit), [Played, Reused]);
    }
    assert_eq!(pool.ask(ticks(31.0), &hit), [Played, Reused, Expired]);
    assert_eq!(pool.speaker.alive(), 1);
}

#[test]
fn when_all_voices_are_busy_the_players_sound_wins_and_a_mobs_is_dropped() {
    let mut pool = TestSound::new(Mode::OPTIMIZED);
    let voices = pool.play(0, &Vec::from_iter((0..200).map(request)))[Played] as usize;
    assert_eq!(pool.ask(1, &request("bite")), [Dropped]);
    assert_eq!(pool.ask(1, &Request { own: true, ..request("alert") }), [Played, Created]);
    assert_eq!(pool.ask(ticks(1.0), &request("bite")), [Played, Created]);
    assert_eq!(pool.speaker.alive(), voices);
}

/// 200 brawlers stand on one spot and strike together once they are told to. A hunter faces the
/// player, who is neutral to it.
fn brawl() -> Setup {
    text(&format!(
        r#"Level(map: {}, player: (5, 1),
        species: {{"b": (speed: 0, health: 1e6, cooldown: 0.5), "h": (speed: 0.1)}},
        spawners: [(species: "b", at: (9, 1), count: 200), (species: "h", at: (1, 1), facing: East)])"#,
        open_map(60, 3)
    ))
}

fn set_stance(a: &str, b: &str, stance: Stance) -> Input {
    Command::Stance(a.to_owned(), b.to_owned(), stance).into()
}

#[test]
fn two_hundred_hits_with_ended_sounds_at_hand_start_one_voice_and_the_alert_is_heard() {
    for mode in variants(Technique::Sound) {
        let speaker = LoggingSpeaker::default();
        let mut game = speaker.listen_to(&brawl(), mode);
        game.with(set_stance("b", "b", Hostile));
        game.run(60);
        game.with(set_stance("b", "b", Neutral));
        game.run(120);
        let at_hand = game.voices().len();
        speaker.take_started();

        game.step(&[set_stance("b", "b", Hostile), set_stance("h", "player", Hostile)]);
        let counts = game.run(1).counters;
        assert_eq!(counts[Requested], 201, "{mode}");
        let started = speaker.take_started();
        assert_eq!(started[0], "alert", "{mode}");
        if mode == Mode::OPTIMIZED {
            assert!(at_hand > 1 && counts[Reused] == 1);
            assert_eq!(started, ["alert", "hit"]);
        }
    }
}

#[test]
fn a_hit_is_quieter_with_distance_and_unheard_beyond_twenty_cells() {
    let volume = |x: f32| {
        let mut game = game(&brawl(), Mode::OPTIMIZED);
        game.listener = Some(Point::new(9.5 + x, 1.5));
        game.with(set_stance("b", "b", Hostile));
        game.run(1);
        game.requests().first().map(|request| request.volume)
    };
    assert!(volume(1.0) > volume(10.0) && volume(10.0) > volume(19.0) && volume(19.0) > Some(0.0));
    assert_eq!(volume(21.0), None);
}

#[test]
fn after_a_map_change_nothing_from_before_starts() {
    for mode in variants(Technique::Sound) {
        let speaker = LoggingSpeaker::default();
        let mut game = speaker.listen_to(&brawl(), mode);
        game.with(set_stance("b", "b", Hostile));
        game.run(60);
        game.step(&[Command::Shockwave(9, 1).into(), Command::Restart.into()]);
        game.run(120);
        assert_eq!(speaker.take_started(), ["portal"], "{mode}");
    }
}

#[test]
fn a_switch_frees_the_sounds_of_the_variant_that_goes() {
    let speaker = LoggingSpeaker::default();
    let mut game = speaker.listen_to(&brawl(), Mode::NAIVE);
    game.with(set_stance("b", "b", Hostile));
    for mode in [Mode::OPTIMIZED, Mode::NAIVE, Mode::OPTIMIZED] {
        game.run(60);
        assert!(speaker.alive() > 0);
        game.with(Input::Mode(mode));
        assert_eq!(speaker.alive(), game.voices().len());
    }
}
