//! Good files with random mistakes in them: each is refused or plays, and none panics or hangs.

use super::{importing, ldtk, scene, sheets, tiled, tiled_json};
use crate::content::files::Place;
use crate::content::{Clip, Image, Pack};
use crate::import::Import;
use crate::lab::{Replay, WorldChoice};
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{collection::vec, prelude::*, sample::Index};
use std::path::{Path, PathBuf};
use std::{cell::Cell, fs};

const NUMBERS: [&str; 12] =
    ["0", "1", "-1", "0.5", "3", "99", "8192", "32767", "65536", "4294967295", "1e99", "NaN"];
const FRAGMENTS: [&str; 14] =
    ["", "(", ")", "[", "]", "{", ",", ":", "\"", "\\", "\n", "é", "//", "<"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

/// One random change to a file.
#[derive(Debug)]
struct Mutation {
    kind: u8,
    at: Index,
    /// Picks the new text, or how much is deleted.
    choice: Index,
}

fn any_mutation() -> impl Strategy<Value = Mutation> {
    (0..9_u8, any::<Index>(), any::<Index>()).prop_map(|(kind, at, choice)| Mutation {
        kind,
        at,
        choice,
    })
}

/// The first index from `start` on whose byte fails `test`.
fn end_of_run(bytes: &[u8], start: usize, test: fn(&u8) -> bool) -> usize {
    start + bytes[start..].iter().take_while(|byte| test(byte)).count()
}

impl Mutation {
    fn apply(&self, bytes: &mut Vec<u8>) {
        let at = self.at.index(bytes.len() + 1);
        match self.kind {
            // Replace the next number. This is the most common kind, because the file still parses.
            0..=4 => {
                let start = end_of_run(bytes, at, |byte| !byte.is_ascii_digit());
                let end = end_of_run(bytes, start, u8::is_ascii_digit);
                bytes.splice(start..end, self.choice.get(&NUMBERS).bytes());
            }
            // Replace the rest of a word.
            5 => {
                let end = end_of_run(bytes, at, u8::is_ascii_alphanumeric);
                bytes.splice(at..end, self.choice.get(&FRAGMENTS).bytes());
            }
            // Repeat the rest of a line.
            6 => {
                let end = end_of_run(bytes, at, |&byte| byte != b'\n');
                let copy = bytes[at..end].to_vec();
                bytes.splice(at..at, copy);
            }
            // Delete some bytes.
            7 => {
                let end = (at + self.choice.index(40)).min(bytes.len());
                bytes.drain(at..end);
            }
            // Replace one byte.
            _ => {
                let end = (at + 1).min(bytes.len());
                bytes.splice(at..end, [self.choice.index(256) as u8]);
            }
        }
    }
}

/// Hands `read` many mutants of `good`. It says whether one was accepted; some must be, and some not.
fn mutate(good: &[u8], cases: u32, read: impl Fn(&[u8]) -> bool) {
    assert!(read(good));
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    let config = Config {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    };
    let accepted = Cell::new(0);
    let outcome = TestRunner::new(config).run(&vec(any_mutation(), 1..3), |mutations| {
        let mut bytes = good.to_vec();
        for mutation in mutations {
            mutation.apply(&mut bytes);
        }
        let read = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes)));
        prop_assert!(read.is_ok(), "{}", String::from_utf8_lossy(&bytes));
        accepted.set(accepted.get() + u32::from(read.unwrap()));
        Ok(())
    });
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!((1..cases).contains(&accepted.get()), "{} of {cases} were accepted", accepted.get());
}

/// A file may ask for more mobs than this, but it would be too slow to play here.
const MAX_PLAYED_MOBS: u32 = 1000;

fn play(setup: &Setup, replay: &Replay, ticks: u32) {
    if setup.mobs.unwrap_or(setup.level.mobs) >= MAX_PLAYED_MOBS {
        return;
    }
    let mut game = scene::game(setup, Mode::OPTIMIZED);
    for tick in 0..ticks {
        game.step(replay.at(tick));
        if game.world.mobs_due() > MAX_PLAYED_MOBS {
            break;
        }
    }
}

#[test]
fn a_mutated_level_is_refused_or_plays() {
    for name in ["level.ron", "pack/levels/yard.ron"] {
        let text = fs::read_to_string(fixture(name)).unwrap().replace("\"blob\"", "\"hen\"");
        mutate(text.as_bytes(), 600, |bytes| {
            let setup = scene::try_text(&fixture("pack/levels"), &String::from_utf8_lossy(bytes));
            let Ok(setup) = setup else { return false };
            play(&setup, &Replay::default(), 30);
            true
        });
    }
}

#[test]
fn mutated_assets_are_refused_or_play() {
    let text = fs::read_to_string(fixture("pack/assets/things.ron")).unwrap();
    let head =
        "Level(map: [\"....\"], player: (0, 0), spawners: [(species: \"blob\", at: (3, 0))],";
    mutate(text.replace("Assets(", head).as_bytes(), 400, |bytes| {
        let setup = scene::try_text(&fixture("pack/assets"), &String::from_utf8_lossy(bytes));
        let Ok(setup) = setup else { return false };
        play(&setup, &Replay::default(), 30);
        true
    });
}

#[test]
fn a_mutated_replay_is_refused_or_plays() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("replay.ron");
    let flags = WorldChoice { pack: Some(fixture("pack")), ..WorldChoice::default() };
    mutate(&fs::read(fixture("replay.ron")).unwrap(), 400, |bytes| {
        fs::write(&file, bytes).unwrap();
        let opened = Replay::open(&file, &flags, &Registry::default());
        let Ok((setup, replay)) = opened else { return false };
        play(&setup, &replay, 70);
        true
    });
}

#[test]
fn a_mutated_moving_ai_map_is_refused_or_loads() {
    let folder = tempfile::tempdir().unwrap();
    let (file, pack) = (folder.path().join("a.map"), folder.path().join("pack"));
    mutate(b"type octile\nheight 3\nwidth 5\nmap\n..@..\n..T.G\nS...W\n", 1000, |bytes| {
        fs::write(&file, bytes).unwrap();
        if importing::import(std::slice::from_ref(&file), &importing::options(&pack)).is_err() {
            return false;
        }
        Pack::open_level(Some(&pack), "a").unwrap();
        true
    });
}

#[test]
fn a_mutated_tiled_map_is_refused_or_loads() {
    mutate(tiled::map_with_objects().as_bytes(), 300, |bytes| {
        tiled::try_import(&String::from_utf8_lossy(bytes)).is_ok()
    });
}

#[test]
fn a_mutated_image_or_clip_is_refused_or_loads() {
    let place = Place::Disk(fixture("pack/assets/blob.png"));
    mutate(&place.read().unwrap(), 1000, |bytes| Image::new(&place, bytes.to_vec().into()).is_ok());
    let mut clip = fs::read(fixture("pack/assets/nip.wav")).unwrap()[..76].to_vec();
    clip[40..44].copy_from_slice(&32_u32.to_le_bytes());
    mutate(&clip, 1000, |bytes| Clip::new("", bytes).is_ok());
}

#[test]
fn a_mutated_json_map_project_or_sheet_is_refused_or_loads() {
    for (shop, text) in [
        (tiled::workshop(), tiled_json::map_with_objects().to_string()),
        (ldtk::workshop(), ldtk::project().to_string()),
        (sheets::workshop(), sheets::tagged_sheet().to_string()),
    ] {
        mutate(text.as_bytes(), 200, |bytes| {
            shop.write("a.json", bytes);
            Import::prepare(&[shop.path("a.json")], &shop.options()).is_ok()
        });
    }
}
