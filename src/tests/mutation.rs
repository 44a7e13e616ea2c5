//! Good files with random slips in them: each is refused or plays, and none panics or hangs.

use super::{scene, tiled};
use crate::content::files::{Existing, Place};
use crate::content::{Clip, Image, Pack, import};
use crate::lab::{Replay, WorldChoice};
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use proptest::{collection::vec, prelude::*, sample::Index};
use std::path::{Path, PathBuf};
use std::{cell::Cell, fs};

const NUMBERS: [&str; 12] =
    ["0", "1", "-1", "0.5", "3", "99", "8192", "32767", "65536", "4294967295", "1e99", "NaN"];
const SCRAPS: [&str; 14] =
    ["", "(", ")", "[", "]", "{", ",", ":", "\"", "\\", "\n", "é", "//", "<"];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1").join(name)
}

fn slip(bytes: &mut Vec<u8>, (kind, at, what): (u8, Index, Index)) {
    let at = at.index(bytes.len() + 1);
    let run = |from: usize, test: fn(&u8) -> bool| {
        from + bytes[from..].iter().take_while(|it| test(it)).count()
    };
    let (part, new) = match kind {
        0..=4 => {
            let start = run(at, |byte| !byte.is_ascii_digit());
            (start..run(start, u8::is_ascii_digit), what.get(&NUMBERS).as_bytes().to_vec())
        }
        5 => (at..run(at, u8::is_ascii_alphanumeric), what.get(&SCRAPS).as_bytes().to_vec()),
        6 => (at..at, bytes[at..run(at, |&byte| byte != b'\n')].to_vec()),
        7 => (at..(at + what.index(40)).min(bytes.len()), Vec::new()),
        _ => (at..(at + 1).min(bytes.len()), vec![what.index(256) as u8]),
    };
    bytes.splice(part, new);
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
    let outcome = TestRunner::new(config).run(
        &vec((0..9_u8, any::<Index>(), any::<Index>()), 1..3),
        |slips| {
            let mut bytes = good.to_vec();
            slips.into_iter().for_each(|it| slip(&mut bytes, it));
            let read = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| read(&bytes)));
            prop_assert!(read.is_ok(), "{}", String::from_utf8_lossy(&bytes));
            accepted.set(accepted.get() + u32::from(read.unwrap()));
            Ok(())
        },
    );
    outcome.unwrap_or_else(|failure| panic!("{failure}"));
    assert!((1..cases).contains(&accepted.get()), "{} of {cases} were accepted", accepted.get());
}

/// A horde is legal, and only slow.
fn play(setup: &Setup, replay: &Replay, ticks: u32) {
    if setup.mobs.unwrap_or(setup.level.mobs) < 1000 {
        let mut game = scene::game(setup, Mode::OPTIMIZED);
        for tick in 0..ticks {
            game.step(replay.at(tick));
            if game.world.mobs_due() > 1000 {
                break;
            }
        }
    }
}

#[test]
fn a_mutated_level_is_refused_or_plays() {
    for name in ["level.ron", "pack/levels/yard.ron"] {
        let text = fs::read_to_string(fixture(name)).unwrap().replace("\"blob\"", "\"hen\"");
        mutate(text.as_bytes(), 600, |bytes| {
            let setup = scene::try_text(&fixture("pack/levels"), &String::from_utf8_lossy(bytes));
            setup.map(|setup| play(&setup, &Replay::default(), 30)).is_ok()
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
        setup.map(|setup| play(&setup, &Replay::default(), 30)).is_ok()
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
        opened.map(|(setup, replay)| play(&setup, &replay, 70)).is_ok()
    });
}

#[test]
fn a_mutated_moving_ai_map_is_refused_or_loads() {
    let folder = tempfile::tempdir().unwrap();
    let (file, pack) = (folder.path().join("a.map"), folder.path().join("pack"));
    mutate(b"type octile\nheight 3\nwidth 5\nmap\n..@..\n..T.G\nS...W\n", 1000, |bytes| {
        fs::write(&file, bytes).unwrap();
        let imported = import::import(&file, &pack, Existing::Replace);
        imported.map(|_| Pack::open_level(Some(&pack), "a").unwrap()).is_ok()
    });
}

#[test]
fn a_mutated_tiled_map_is_refused_or_loads() {
    mutate(tiled::furnished().as_bytes(), 300, |bytes| {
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
