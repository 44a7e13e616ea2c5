//! No output replaces a recording, or a file that its command reads.

use crate::user::{User, files_in};
use std::fs;

const RECORDING: &str = r#"Replay(pack: "g", commands: [], ticks: 5)"#;

fn user_with_a_pack() -> User {
    let user = User::new();
    user.throng(&["new", "g"]).succeeds();
    user.write("game.ron", RECORDING);
    user
}

#[track_caller]
fn assert_is_refused(user: &User, arguments: &str, file: &str) {
    let before = fs::read(user.path(file)).unwrap();
    let result = user.throng(&[Vec::from_iter(arguments.split(' ')), vec![file]].concat());
    assert_eq!(result.code, Some(2), "{arguments} {file}: {}", result.stderr);
    assert!(result.stderr.contains(file), "{}", result.stderr);
    assert_eq!(fs::read(user.path(file)).unwrap(), before);
}

#[test]
fn a_recording_is_never_replaced() {
    let user = user_with_a_pack();
    user.throng(&["bundle", "--replay", "game.ron", "--out", "game.zip"]).succeeds();
    for arguments in ["--record", "--report", "run --state", "run --trace"] {
        assert_is_refused(&user, arguments, "game.ron");
        assert_is_refused(&user, arguments, "game.zip");
    }
    user.write("game.ron", RECORDING.replace('5', "6"));
    assert_is_refused(&user, "bundle --replay game.ron --out", "game.zip");
}

#[test]
fn no_file_of_the_pack_is_replaced() {
    let user = user_with_a_pack();
    let picture =
        files_in(&user.path("g")).into_iter().find(|file| file.extension().unwrap() == "png");
    fs::copy(picture.unwrap(), user.path("art.png")).unwrap();
    let level = r#"Level(map: ["."], graphics: {"own": (image: "../../art.png")},
        species: {"own": (graphic: "own")})"#;
    user.write("g/levels/other.ron", level);
    for file in ["g/assets/species.ron", "g/levels/../levels/other.ron", "art.png"] {
        for flag in ["--state", "--trace", "--profile"] {
            assert_is_refused(&user, &format!("run --pack g {flag}"), file);
        }
        for flag in ["--report", "--record", "--screenshot"] {
            assert_is_refused(&user, &format!("--pack g {flag}"), file);
        }
    }
    for _ in 0..2 {
        user.throng(&["run", "--pack", "g", "--ticks", "1", "--state", "g/state.json"]).succeeds();
    }
}

#[test]
fn a_bundle_replaces_only_an_older_version_of_itself() {
    let user = user_with_a_pack();
    user.write("g/levels/extra.ron", r#"Level(map: ["."])"#);
    for _ in 0..2 {
        user.throng(&["bundle", "--pack", "g", "--out", "game.zip"]).succeeds();
    }
    user.write("on-bundle.ron", RECORDING.replace("\"g\"", "\"game.zip\""));
    assert_is_refused(&user, "bundle --replay on-bundle.ron --out", "game.zip");
    fs::remove_file(user.path("g/levels/extra.ron")).unwrap();
    assert_is_refused(&user, "bundle --pack g --out", "game.zip");
}

#[test]
fn no_level_map_or_asset_is_replaced_even_if_the_command_does_not_read_it() {
    let user = user_with_a_pack();
    user.write("loose.ron", r#"Level(map: ["."])"#);
    user.write("town.tmx", "<map/>");
    for file in ["g/levels/home.ron", "g/assets/species.ron", "loose.ron", "town.tmx"] {
        assert_is_refused(&user, "run --ticks 1 --state", file);
    }
}

#[test]
fn a_bundle_is_not_replaced_by_one_that_no_longer_plays_its_recording() {
    let user = user_with_a_pack();
    user.write("game.ron", RECORDING.replace("[]", r#"[(2, Digest("0123456789abcdef"))]"#));
    user.throng(&["bundle", "--replay", "game.ron", "--out", "game.zip"]).succeeds();
    assert_is_refused(&user, "bundle --replay game.ron --out", "game.zip");
}
