//! Digests that must be the same on every machine, in every build profile and in every mode.
//!
//! A released version's digests never change. New rules or a changed map need a new version.

use super::scene::*;
use crate::lab::{Replay, WorldChoice};
use crate::sim::{Command::*, Stance};
use crate::techniques::mode::Mode;

/// The version, the level, the mobs and the digest.
const GOLDEN: [(u32, &str, u32, &str); 12] = [
    (1, "meadow", 400, "61843aeaaae13e53"),
    (1, "siege", 400, "12a49ee49d74f0d5"),
    (1, "field", 600, "b96b8dfb086863de"),
    (1, "crowd", 500, "f0a3525876f3550d"),
    (2, "meadow", 400, "b557665cdf7dfeec"),
    (2, "siege", 400, "8760a1263a5e074e"),
    (2, "field", 600, "3a3ab3727a7dee72"),
    (2, "crowd", 500, "aaa631ee158f6651"),
    (3, "meadow", 400, "33f379b8c6a4972c"),
    (3, "siege", 400, "64fdac69984677b4"),
    (3, "field", 600, "3a3ab3727a7dee72"),
    (3, "crowd", 500, "aaa631ee158f6651"),
];

#[test]
fn the_golden_digests_hold() {
    let script = [
        Walk(44, 30),
        Spawn("yeti".to_owned(), 40, 30, 20),
        Wall(38, 34, true),
        Stealth(true),
        Lure(45, 30),
        Stance("critters".to_owned(), "crownguard".to_owned(), Stance::Hostile),
        Teleport(45, 30),
        Strike,
        Shockwave(45, 30),
        Erase(40, 30),
        Kill(9),
    ];
    let replay = Replay::of((0..).step_by(30).zip(script.map(Into::into)));
    for &(_, mode) in Mode::PRESETS {
        let digests = GOLDEN.map(|(version, name, mobs, _)| {
            let choice = WorldChoice {
                level: Some(name.to_owned()),
                mobs: Some(mobs),
                rules: Some(version),
                ..WorldChoice::default()
            };
            let mut game = game(&choice.open().unwrap(), mode);
            for tick in 0..400 {
                game.step(replay.at(tick));
            }
            game.world.digest().to_string()
        });
        assert_eq!(digests, GOLDEN.map(|(.., digest)| digest), "{mode}");
    }
}

/// Each built-in level after 300 ticks of a replay of version 1, and of version 2.
const RELEASED_LEVELS: [(&str, [&str; 2]); 12] = [
    ("article", ["5dc1ded80a094053", "786332a021336928"]),
    ("bazaar", ["4a036b27f00c255f", "792c705f6282185f"]),
    ("crowd", ["c4be7401571ecb14", "48456cb91846177c"]),
    ("crypt", ["17be75946070be29", "ac2ec333d22e8882"]),
    ("fair", ["b126f787ff165a9f", "b126f787ff165a9f"]),
    ("field", ["2823be8ef3e822aa", "a7c19f7e00b55272"]),
    ("gallery", ["723b06a42a609dbc", "5e95bd854818439b"]),
    ("groups", ["25f8e2e21b5bcbfe", "88804439b6e0059e"]),
    ("horde", ["016a5dc64af4a417", "016a5dc64af4a417"]),
    ("lake", ["ff604716e6609190", "a0b7c1e70850a49f"]),
    ("meadow", ["71e4c110e306c7b3", "292c01abd0926c1f"]),
    ("siege", ["c3a9ffdfe50f2b21", "b212292cc971125e"]),
];

/// If this fails after a level has changed, put a copy of the old file in `levels/v2`.
#[test]
fn an_old_replay_finds_each_built_in_level_as_it_was() {
    for (name, digests) in RELEASED_LEVELS {
        for (version, digest) in (1..).zip(digests) {
            let level = Some(name.to_owned());
            let choice = WorldChoice { level, rules: Some(version), ..WorldChoice::default() };
            let mut game = game(&choice.open().unwrap(), Mode::TUNED);
            game.run(300);
            assert_eq!(game.world.digest().to_string(), digest, "{name}, version {version}");
        }
    }
}
