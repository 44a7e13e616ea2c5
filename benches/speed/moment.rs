//! A game in full swing, and a race of modes that all start from it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::{num::NonZeroUsize, time::Instant};
use throng::internals::*;

/// By then the mobs have left their spawners, met, died and come back.
pub const SETTLING: u32 = 600;
pub const ROUNDS: usize = 5;
/// A fork first builds its index, and the tracker's lists take a while to reach their size.
const LEAD_IN: usize = 120;
const TIMED: usize = 200;
/// A slow mode plays fewer ticks, so that its lead-in and its timed ticks fit in these seconds.
const PATIENCE: [f64; 2] = [0.3, 0.6];

pub fn setup(level: &str, mobs: u32) -> Setup {
    let level = Some(level.to_owned());
    let choice = WorldChoice { level, mobs: Some(mobs), ..WorldChoice::default() };
    choice.open().unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn threads(threads: usize) -> Settings {
    Settings { threads: NonZeroUsize::new(threads), ..Settings::default() }
}

/// A `tuned` game on one thread, after `ticks`.
pub fn settled(level: &str, mobs: u32, ticks: u32) -> Sandbox {
    let mut game = Sandbox::headless(&setup(level, mobs), Mode::TUNED, threads(1));
    (0..ticks).for_each(|_| game.tick(&[]));
    game.take_sample();
    game
}

/// Each tick's sample, from the round in which that tick was quickest. The game repeats exactly,
/// so a spike of its own is in every round, and only the machine's are left out.
#[derive(Default)]
pub struct Ticks(pub Vec<Sample>);

impl Ticks {
    pub fn play(game: &mut Sandbox, ticks: usize) -> Self {
        Self((0..ticks).map(|_| game.step(&[])).collect())
    }

    pub fn keep_quicker(&mut self, round: Self) {
        if self.0.is_empty() {
            return *self = round;
        }
        self.0.truncate(round.0.len());
        for (best, sample) in self.0.iter_mut().zip(round.0) {
            if sample.tick_cost().ms < best.tick_cost().ms {
                *best = sample;
            }
        }
    }

    pub fn of(&self, value: impl Fn(&Sample) -> f64) -> Summary {
        Summary::of(self.0.iter().map(value))
    }

    /// The mean, in microseconds.
    pub fn phase(&self, phase: Phase) -> f64 {
        self.of(|sample| sample[phase].ms * 1000.0).mean
    }

    /// In microseconds.
    pub fn whole(&self) -> Summary {
        self.of(|sample| sample.tick_cost().ms * 1000.0)
    }
}

/// Plays each mode from the same moment, in turns, and checks that all mobs saw the same.
pub fn race(moment: &Sandbox, modes: &[Mode]) -> Vec<Ticks> {
    let mut referee = (moment.fork(Mode::TUNED, Devices::headless()), Vec::new());
    let mut results = Vec::from_iter(modes.iter().map(|_| Ticks::default()));
    let mut lead_ins = vec![None; modes.len()];
    for _ in 0..ROUNDS {
        for ((&mode, result), lead_in) in modes.iter().zip(&mut results).zip(&mut lead_ins) {
            let mut game = moment.fork(mode, Devices::headless());
            // Every round must time the same ticks, so the first decides where they begin.
            let (ticks, seconds) = lead_in.map_or((LEAD_IN, PATIENCE[0]), |n| (n, f64::INFINITY));
            let (_, mut answers) = stint(&mut game, ticks, seconds);
            *lead_in = Some(answers.len());
            let (round, more) = stint(&mut game, TIMED, PATIENCE[1]);
            result.keep_quicker(round);

            answers.extend(more);
            let missing = answers.len().saturating_sub(referee.1.len());
            referee.1.extend(stint(&mut referee.0, missing, f64::INFINITY).1);
            assert!(referee.1.starts_with(&answers), "{mode} played another game than tuned");
            assert_eq!(game.mode(), mode, "{:?}", game.notices);
        }
    }
    results
}

/// Up to `ticks` ticks, and for each a hash of whom everyone saw.
fn stint(game: &mut Sandbox, ticks: usize, seconds: f64) -> (Ticks, Vec<u64>) {
    let start = Instant::now();
    let (mut samples, mut answers) = (Vec::with_capacity(ticks), Vec::with_capacity(ticks));
    while samples.len() < ticks && start.elapsed().as_secs_f64() < seconds {
        samples.push(game.step(&[]));
        let mut hasher = DefaultHasher::new();
        game.world.mobs.sees.iter().for_each(|seen| seen.map(Slot::index).hash(&mut hasher));
        answers.push(hasher.finish());
    }
    (Ticks(samples), answers)
}

/// The seconds that `work` takes.
pub fn time(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}
