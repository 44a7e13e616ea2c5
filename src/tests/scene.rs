//! Small games for tests, drawn in ASCII or written as RON.

use crate::content::files::Place;
use crate::content::{Document, Pack, Problems};
use crate::lab::{Replay, WorldChoice};
use crate::measure::Sample;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Id, Scope, Setup, Slot};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::sketch::Drawing;
use fearless_simd::Level;
use proptest::strategy::Strategy;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// `optimized` with each variant of `technique` in turn.
pub fn variants(technique: Technique) -> Vec<Mode> {
    Registry::default().choices(Mode::OPTIMIZED, technique)
}

pub fn mode(text: &str) -> Mode {
    Registry::default().parse(text).unwrap()
}

/// A built-in level, or a level file.
pub fn level(name: &str, mobs: Option<u32>) -> Setup {
    let choice = WorldChoice { level: Some(name.to_owned()), mobs, ..WorldChoice::default() };
    choice.open().unwrap_or_else(|problems| panic!("{problems}"))
}

/// A level from its text, as if it were the file `scene.ron` in `folder`.
pub fn try_text(folder: &Path, text: &str) -> Result<Setup, Problems> {
    let pack = Arc::new(Pack::open(None)?);
    let level =
        pack.level_from(&Document::new(Place::Disk(folder.join("scene.ron")), text.to_owned()))?;
    Ok(Setup { pack, level, seed: 1, mobs: None, scope: Scope::Everyone })
}

pub fn text(text: &str) -> Setup {
    try_text(Path::new(""), text).unwrap_or_else(|problems| panic!("{problems}"))
}

/// A level from a drawing. `@` is the player, and a letter is one mob, facing east, of the species
/// named by that letter. `fields` holds the species and whatever else the level needs. Mobs get
/// their ids in reading order, from 1.
pub fn drawn(rows: &[&str], fields: &str) -> Setup {
    let mut player = String::new();
    let mut spawners = String::new();
    for (y, row) in rows.iter().enumerate() {
        for (x, glyph) in row.chars().enumerate() {
            if glyph == '@' {
                player = format!("player: ({x}, {y}),");
            } else if glyph.is_alphabetic() {
                spawners += &format!("(species: \"{glyph}\", at: ({x}, {y}), facing: East),");
            }
        }
    }
    let map: Vec<String> = rows.iter().map(|row| row.replace(|glyph| glyph != '#', ".")).collect();
    text(&format!("Level(map: {map:?}, {player} spawners: [{spawners}], {fields})"))
}

pub fn game(setup: &Setup, mode: Mode) -> Sandbox {
    Sandbox::headless(setup, mode, Settings::default())
}

impl Sandbox {
    /// One tick with one input.
    pub fn with(&mut self, input: impl Into<Input>) -> Sample {
        self.step(&[input.into()])
    }

    /// The sum of this many ticks without input.
    pub fn run(&mut self, ticks: u32) -> Sample {
        let mut total = Sample::default();
        for _ in 0..ticks {
            total += &self.step(&[]);
        }
        total
    }

    /// What the search draws for this entity, with the whole map on the screen.
    pub fn explain_search(&self, slot: Slot) -> Drawing {
        self.explain(Technique::Search, Some(slot), self.world.map.area())
    }

    pub fn slot(&self, id: u32) -> Slot {
        self.world.mobs.find(Id(id)).unwrap()
    }

    /// The id that this entity sees; the player's is 0.
    pub fn seen_by(&self, id: u32) -> Option<u32> {
        self.world.mobs.sees[self.slot(id)].map(|seen| self.world.mobs.id[seen].0)
    }

    /// Plays until `done`, and says how many ticks that took. It must be fewer than `most`.
    pub fn run_until(&mut self, most: u32, done: impl Fn(&Self) -> bool) -> u32 {
        for ticks in 0..most {
            if done(self) {
                return ticks;
            }
            self.run(1);
        }
        panic!("it has not happened after {most} ticks");
    }

    pub fn is_alive(&self, id: u32) -> bool {
        self.world.mobs.is_alive(self.slot(id))
    }

    pub fn health_of(&self, id: u32) -> f32 {
        self.world.mobs.mind[self.slot(id)].health
    }

    pub fn cell_of(&self, id: u32) -> (i16, i16) {
        let cell = self.world.mobs.position[self.slot(id)].cell();
        (cell.x, cell.y)
    }
}

/// One of the scenes with known answers, in `tests/cases`.
pub fn case(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(file)
}

/// The rows of a map without walls, as RON.
pub fn open_map(width: usize, height: usize) -> String {
    format!("{:?}", vec![".".repeat(width); height])
}

pub fn open_replay(path: &Path) -> (Setup, Replay) {
    Replay::open(path, &WorldChoice::default(), &Registry::default())
        .unwrap_or_else(|problems| panic!("{problems}"))
}

/// Tries a property on the same `cases` values in every run, and shrinks one that fails.
pub fn for_any<S: Strategy>(cases: u32, values: S, property: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&values, |value| {
        property(value);
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
}

/// The maps that people play on. The other built-in levels are made for measuring.
pub const MAPS: [&str; 5] = ["meadow", "crypt", "lake", "siege", "bazaar"];

/// This processor's widest vectors, and the narrower ones of its family.
pub fn every_kind_of_vector() -> Vec<Level> {
    let narrower = [Level::baseline()].into_iter();
    #[cfg(target_arch = "x86_64")]
    let narrower = narrower.chain(Level::new().as_avx2().map(Level::Avx2));
    narrower.chain([Level::new()]).collect()
}
