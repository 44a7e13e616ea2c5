//! The games that the benchmarks play.

use std::num::NonZeroUsize;
use throng::internals::{Mode, Registry, Sandbox, Settings, Setup, WorldChoice};

/// After this many ticks the mobs have left their spawners, met, died and come back.
pub const SETTLING_TICKS: u32 = 600;

pub fn open_level(level: &str, mobs: u32) -> Setup {
    let level = Some(level.to_owned());
    let choice = WorldChoice { level, mobs: Some(mobs), ..WorldChoice::default() };
    choice.open().unwrap_or_else(|problems| panic!("{problems}"))
}

pub fn with_threads(threads: usize) -> Settings {
    Settings { threads: NonZeroUsize::new(threads), ..Settings::default() }
}

pub fn mode(text: &str) -> Mode {
    Registry::default().parse(text).unwrap_or_else(|problem| panic!("{problem}"))
}

/// A `tuned` game that may use two threads, after `ticks`.
pub fn settled_game(level: &str, mobs: u32, ticks: u32) -> Sandbox {
    let mut game = Sandbox::headless(&open_level(level, mobs), Mode::TUNED, with_threads(2));
    for _ in 0..ticks {
        game.step(&[]);
    }
    game
}
