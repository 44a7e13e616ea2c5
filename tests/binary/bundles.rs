//! Handing a game over: replays that know their game, and bundles.

use crate::user::{User, files_in};
use flate2::{Compression, write::DeflateEncoder};
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveWriter};
use serde_json::Value;
use std::fs;
use std::io::Write;
use std::path::Path;

const SHEET: &[u8] = include_bytes!("../fixtures/v1/pack/assets/blob.png");
const OTHER_SHEET: &[u8] = include_bytes!("../fixtures/v1/pack/assets/floor.png");
const RECORDING: &str = include_str!("../fixtures/v2/replay.ron");
const LEVEL: &str = r#"Level(map: ["......", "......"], player: (0, 0),
    spawners: [(species: "wolf", at: (4, 1), count: 3, radius: 2)])"#;
const MEGABYTE: usize = 1 << 20;

fn fixture(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// A user who has a pack in `pack/`, and `game.ron`, a recording on it.
fn recorder() -> User {
    let user = User::new();
    let pack = fixture("v1/pack");
    for file in files_in(Path::new(&pack)) {
        let name = Path::new("pack").join(file.strip_prefix(&pack).unwrap());
        user.write(name.to_str().unwrap(), fs::read(&file).unwrap());
    }
    user.write("game.ron", RECORDING.replace("../v1/pack", "pack"));
    user
}

fn edit(user: &User, name: &str, from: &str, to: &str) {
    let text = user.read(name);
    assert!(text.contains(from));
    user.write(name, text.replace(from, to));
}

fn recorded_digest() -> &'static str {
    &RECORDING.rsplit_once("Digest(\"").unwrap().1[..16]
}

/// Someone else, who has only this user's `game.zip`.
fn receiver(sender: &User) -> User {
    let user = User::new();
    user.write("game.zip", fs::read(sender.path("game.zip")).unwrap());
    user
}

/// The digest of a replay that plays without a warning.
fn digest(user: &User, replay: &str) -> Value {
    let result = user.throng(&["run", "--json", "--replay", replay]).succeeds();
    assert_eq!(result.stderr, "");
    serde_json::from_str::<Value>(&result.stdout).unwrap()["digest"].clone()
}

fn zip(entries: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut archive = ZipArchiveWriter::new(Vec::new());
    for (index, (name, bytes)) in entries.iter().enumerate() {
        let name = stand_in(index, name.as_ref());
        let file = archive.new_file(name.as_str()).compression_method(CompressionMethod::DEFLATE);
        let (mut entry, config) = file.start().unwrap();
        let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::fast()));
        writer.write_all(bytes.as_ref()).unwrap();
        let (encoder, descriptor) = writer.finish().unwrap();
        encoder.finish().unwrap();
        entry.finish(descriptor).unwrap();
    }
    let mut bytes = archive.finish().unwrap();
    for ((name, _), header) in entries.iter().zip(header_offsets(&bytes)) {
        let name = name.as_ref().as_bytes();
        bytes[header + NAME_AT..][..name.len()].copy_from_slice(name);
    }
    bytes
}

/// The writer would make a bad name harmless, so it gets another of the same length.
fn stand_in(index: usize, name: &str) -> String {
    format!("{index:x>0$}", name.len())
}

/// Where things are in an entry's header in the zip's directory.
const SYSTEM_AT: usize = 5;
const SIZE_AT: usize = 24;
const MODE_AT: usize = 40;
const NAME_AT: usize = 46;

fn header_offsets(zip: &[u8]) -> Vec<usize> {
    let archive = ZipArchive::from_slice(zip).unwrap();
    archive.entries().map(|entry| entry.unwrap().central_directory_offset() as usize).collect()
}

fn with_first_header(mut zip: Vec<u8>, at: usize, bytes: &[u8]) -> Vec<u8> {
    let start = header_offsets(&zip)[0] + at;
    zip[start..][..bytes.len()].copy_from_slice(bytes);
    zip
}

#[test]
fn files_of_format_version_2_still_open() {
    let user = User::new();
    for file in [fixture("v2/replay.ron"), fixture("v2/bundle.zip")] {
        assert_eq!(digest(&user, &file), recorded_digest());
        assert_eq!(user.throng(&["check", &file]).succeeds().stderr, "");
        user.throng(&["verify", "--replay", &file]).succeeds();
    }
}

#[test]
fn files_of_format_version_3_still_open() {
    let user = User::new();
    for file in [fixture("v3/replay.ron"), fixture("v3/bundle.zip")] {
        assert_eq!(user.throng(&["check", &file]).succeeds().stderr, "");
    }
    user.throng(&["verify", "--replay", &fixture("v3/bundle.zip")]).succeeds();
}

#[test]
fn a_changed_game_is_reported_with_its_tick_and_its_file() {
    let user = recorder();
    edit(&user, "pack/assets/things.ron", "speed: 1.5", "speed: 2.5");
    let words = ["differs", "at tick 180 ", "things.ron has changed"];
    let run = user.throng(&["run", "--replay", "game.ron"]).succeeds();
    assert_eq!(run.stderr.lines().count(), 1);
    assert!(words.iter().all(|word| run.stderr.contains(word)), "{}", run.stderr);
    user.throng(&["verify", "--replay", "game.ron"]).fails(&words);
    user.throng(&["check", "game.ron"]).fails(&words);
    user.throng(&["verify", "--replay", "game.ron", "--seed", "7", "--pack", "pack"]).fails(&words);

    user.throng(&["bundle", "--replay", "game.ron", "--out", "game.zip"]).succeeds();
    receiver(&user).throng(&["check", "game.zip"]).fails(&words);
}

#[test]
fn a_file_that_was_only_saved_again_is_neither_reported_nor_blamed() {
    let user = recorder();
    let text = user.read("pack/assets/things.ron").replace('\r', "");
    user.write("pack/assets/things.ron", format!("\u{feff}{}", text.replace('\n', "\r\n")));
    edit(&user, "pack/levels/yard.ron", "Level(", "// A comment.\nLevel(");
    assert_eq!(digest(&user, "game.ron"), recorded_digest());

    edit(&user, "pack/levels/yard.ron", "count: 2", "count: 3");
    let result = user.throng(&["check", "game.ron"]).fails(&["tick 1:", "yard.ron has changed"]);
    assert!(!result.stderr.contains("things.ron"));
}

#[test]
fn a_changed_clip_is_a_warning_and_fails_nothing() {
    let user = recorder();
    let mut clip = fs::read(user.path("pack/assets/nip.wav")).unwrap();
    clip[1000] ^= 1;
    user.write("pack/assets/nip.wav", clip);
    let said = user.throng(&["verify", "--replay", "game.ron"]).succeeds().stderr;
    assert!(said.contains("nip.wav has changed") && !said.contains("differs"), "{said}");
}

#[test]
fn flags_that_ask_for_another_game_are_no_difference() {
    let user = recorder();
    for flag in ["--seed=8", "--mobs=9", "--scope=off", "--level=cellar"] {
        assert_eq!(user.throng(&["verify", "--replay", "game.ron", flag]).succeeds().stderr, "");
    }
}

#[test]
fn a_replay_or_a_level_from_a_newer_throng_is_refused() {
    let user = User::new();
    for text in ["Replay(version: 4)", "Replay(version: 3, rules: 4)", "Level(version: 4)"] {
        user.write("new.ron", text);
        user.throng(&["check", "new.ron"]).fails(&["it needs a newer Throng"]);
    }
}

#[test]
fn a_bundle_plays_to_the_same_digest_in_an_empty_folder() {
    let user = recorder();
    user.write("pack/notes.txt", "private");
    user.throng(&["bundle", "--replay", "game.ron", "--out", "game.zip"]).succeeds();
    let other = receiver(&user);
    assert_eq!(digest(&other, "game.zip"), recorded_digest());
    let cellar = |user: &User, pack| user.play(&["--pack", pack])["digest"].clone();
    assert_eq!(cellar(&other, "game.zip"), cellar(&user, "pack"));
    assert!(other.throng(&["list", "--pack", "game.zip"]).succeeds().stdout.contains("tour"));
    assert_eq!(files_in(&other.path("")).len(), 1);

    let bytes = fs::read(other.path("game.zip")).unwrap();
    assert!(!String::from_utf8_lossy(&bytes).contains("notes.txt"));
    other.throng(&["bundle", "--replay", "game.zip", "--out", "again.zip"]).succeeds();
    assert!(fs::read(other.path("again.zip")).unwrap() == bytes);
    let overwriting = other.throng(&["run", "--pack", "game.zip", "--state", "game.zip"]);
    assert_eq!(overwriting.code, Some(2));
}

#[test]
fn a_bundle_holds_levels_and_images_from_outside_the_pack() {
    let user = recorder();
    user.write("art/a.png", SHEET);
    user.write("art/b.png", OTHER_SHEET);
    let absolute = user.path("art/b.png").display().to_string();
    let graphics = format!(r#"{{"a": (image: "../../Art/A.png"), "b": (image: {absolute:?})}}"#);
    user.write("pack/assets/more.ron", format!("Assets(graphics: {graphics})"));
    let extras =
        r#"Level(portals: [(at: (1, 0), to: "next")], tiles: {"t": (image: "../art/a.png")},"#;
    user.write("maps/first.ron", LEVEL.replace("Level(", extras));
    user.write("maps/next.ron", LEVEL.replace("wolf", "blob"));
    user.write("tour.ron", r#"Replay(level: "maps/first.ron", commands: [(1, Walk(1, 0))])"#);
    let expected = user.play(&["--pack", "pack", "--replay", "tour.ron"]);
    assert_eq!(expected["level"], "next");

    user.throng(&["bundle", "--pack", "pack", "--replay", "tour.ron", "--out", "game.zip"])
        .succeeds();
    let other = receiver(&user);
    drop(user);
    assert_eq!(digest(&other, "game.zip"), expected["digest"]);
}

#[test]
fn two_files_that_would_get_one_name_are_refused() {
    let user = User::new();
    user.write("in/a.png", SHEET);
    user.write("a.png", OTHER_SHEET);
    let tiles = r#"Level(tiles: {"a": (image: "../../a.png"), "b": (image: "../../../a.png")},"#;
    user.write("in/pack/levels/home.ron", LEVEL.replace("Level(", tiles));
    user.throng(&["bundle", "--pack", "in/pack", "--out", "game.zip"]).fails(&["outside/a.png"]);
    assert!(!user.path("game.zip").exists());
}

#[test]
fn a_replay_of_the_built_in_game_makes_a_bundle_too() {
    let user = User::new();
    user.write("tour.ron", r#"Replay(level: "crypt", commands: [(1, Walk(9, 9))], ticks: 30)"#);
    user.throng(&["bundle", "--replay", "tour.ron", "--out", "game.zip"]).succeeds();
    assert_eq!(digest(&receiver(&user), "game.zip"), digest(&user, "tour.ron"));
}

#[test]
fn a_bundle_reads_nothing_outside_itself() {
    let user = User::new();
    user.write("a.png", SHEET);
    for path in ["../../a.png".to_owned(), user.path("a.png").display().to_string()] {
        let level =
            LEVEL.replace("Level(", &format!(r#"Level(tiles: {{"a": (image: {path:?})}},"#));
        user.write("game.zip", zip(&[("levels/home.ron", level)]));
        user.throng(&["run", "--pack", "game.zip"]).fails(&["the bundle has no such file"]);
    }
}

#[test]
fn zips_as_people_make_them_open() {
    let user = recorder();
    let home = user.path("");
    let mut files = Vec::new();
    for file in files_in(&home) {
        let name = file.strip_prefix(&home).unwrap().display().to_string().replace('\\', "/");
        files.push((name, fs::read(file).unwrap()));
    }
    let ways: [fn(&str) -> String; 4] = [
        |name| name.to_owned(),
        |name| format!("My game/{name}"),
        |name| format!("./{}", name.trim_start_matches("pack/")),
        |name| format!("top/{name}").replace('/', "\\"),
    ];
    for rename in ways {
        let mut entries = Vec::new();
        for (name, bytes) in &files {
            entries.push((rename(name), bytes.clone()));
        }
        for clutter in ["__MACOSX/levels/yard.ron", ".DS_Store", "._game.ron", "empty/"] {
            entries.push((clutter.to_owned(), vec![0]));
        }
        let other = User::new();
        other.write("game.ZIP", zip(&entries));
        assert_eq!(digest(&other, "game.ZIP"), recorded_digest(), "{}", rename("x"));
    }
}

#[test]
fn a_bad_zip_is_refused_with_the_name_of_its_entry() {
    let user = User::new();
    let one = |name: &str| zip(&[(name, LEVEL)]);
    let level = || one("levels/home.ron");
    let claiming = |size: usize| with_first_header(level(), SIZE_AT, &(size as u32).to_le_bytes());
    let from_unix = with_first_header(level(), SYSTEM_AT, &[3]);
    let link = with_first_header(from_unix, MODE_AT, &0o120777_u16.to_le_bytes());
    let zeros = vec![0; 100 * MEGABYTE];
    let many: Vec<_> = (0..=10_000).map(|number| (format!("{number}.txt"), "")).collect();
    for (bytes, words) in [
        (one("../up.ron"), r#""../up.ron" leaves the archive"#),
        (one(r"levels\..\..\up.ron"), r#"up.ron" leaves the archive"#),
        (one("/root.ron"), r#""/root.ron" leaves the archive"#),
        (one("C:/root.ron"), r#""C:/root.ron" leaves the archive"#),
        (link, r#""levels/home.ron" is a link"#),
        (claiming(129 * MEGABYTE), r#""levels/home.ron" unpacks past the limit of 128 MB"#),
        (claiming(10), r#""levels/home.ron" unpacks past the 10 bytes"#),
        (
            zip(&[("a", &zeros), ("b", &zeros), ("c", &zeros)]),
            r#""c" unpacks past the limit of 256"#,
        ),
        (zip(&many), r#""10000.txt" is past the limit"#),
        (zip(&[("a.ron", ""), ("./a.ron", "")]), "is there twice"),
        (zip(&[("a/levels/x.ron", ""), ("b/levels/x.ron", "")]), "two packs"),
        (one("photo.png"), "no pack and no replay"),
        (level()[..60].to_vec(), "not a whole zip file"),
    ] {
        user.write("bad.zip", bytes);
        user.throng(&["run", "--pack", "bad.zip"]).fails(&["bad.zip", words]);
    }
    user.write("pack.zip", level());
    user.throng(&["run", "--replay", "pack.zip"]).fails(&["no replay", "--pack"]);
}

#[test]
fn accents_as_macos_writes_them_open_and_a_code_page_is_named() {
    let user = User::new();
    let case = |name| format!("{}/tests/cases/files/{name}", env!("CARGO_MANIFEST_DIR"));
    assert_eq!(user.throng(&["check", &case("decomposed.zip")]).succeeds().stderr, "");
    user.throng(&["check", &case("code-page.zip")]).fails(&["ros.png", "code page"]);

    let with_portal =
        |to| LEVEL.replace("player", &format!("portals: [(at: (1, 0), to: {to:?})], player"));
    user.write("p/levels/home.ron", with_portal("for\u{ea}t"));
    user.write("p/levels/fore\u{302}t.ron", with_portal("home"));
    user.write("p/assets/a.ron", r#"Assets(graphics: {"a": (image: "H\u{e9}ros.png")})"#);
    user.write("p/assets/he\u{301}ros.png", SHEET);
    user.throng(&["bundle", "--pack", "p", "--out", "game.zip"]).succeeds();
    assert_eq!(user.throng(&["check", "p", "game.zip"]).succeeds().stderr, "");
}

#[test]
fn each_entry_of_a_bundle_has_the_permissions_and_the_date_that_unzip_needs() {
    let user = recorder();
    user.throng(&["bundle", "--pack", "pack", "--out", "game.zip"]).succeeds();
    let bytes = fs::read(user.path("game.zip")).unwrap();
    let headers = header_offsets(&bytes);
    assert!(headers.len() > 3);
    for header in headers {
        const UNIX: u8 = 3;
        assert_eq!(bytes[header + 5], UNIX);
        let field = |at: usize| u16::from_le_bytes([bytes[header + at], bytes[header + at + 1]]);
        assert_eq!(field(40) & 0o777, 0o644);
        // The years since 1980, the month and the day.
        assert_eq!(field(14), 40 << 9 | 1 << 5 | 1);
    }
}

#[cfg(unix)]
#[test]
fn a_level_whose_name_a_zip_would_change_is_not_bundled() {
    for name in ["a:b", "a\\b"] {
        let user = User::new();
        user.write(&format!("p/levels/{name}.ron"), LEVEL);
        user.throng(&["bundle", "--pack", "p", "--out", "game.zip"]).fails(&["b.ron", "rename"]);
        assert!(!user.path("game.zip").exists());
    }
}
