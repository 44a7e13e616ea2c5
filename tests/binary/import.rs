//! `throng import` as a user runs it, and what `check` then warns of.

#[allow(dead_code)]
use crate::user::User;

const MAP: &str = r#"<map width="9" height="9" tilewidth="8" tileheight="8"/>"#;
const SHEET: &[u8] = include_bytes!("../fixtures/v1/pack/assets/blob.png");

#[test]
fn a_world_and_a_folder_of_sheets_give_a_verdict_without_typed_ron() {
    let user = User::new();
    user.write("maps/town.tmx", MAP);
    user.write("maps/wood.tmx", MAP);
    user.write(
        "maps/all.world",
        r#"{"maps": [{"fileName": "town.tmx"}, {"fileName": "wood.tmx", "x": 72}]}"#,
    );
    user.write("sheets/blob.png", SHEET);
    user.throng(&["import", "maps/all.world", "sheets", "--into", "game"]).succeeds();
    assert_eq!(user.throng(&["check", "game"]).succeeds().stderr, "");
    let compare = "compare --pack game --mobs 30 --seconds 0.1 --a naive --b optimized";
    user.throng(&Vec::from_iter(compare.split(' '))).succeeds();
    let town = user.read("game/levels/town.ron");
    assert!(town.contains("species: \"blob\"") && town.contains("to: \"wood\""), "{town}");
}

#[test]
fn a_map_that_is_given_as_a_level_gets_told_how_to_import_it() {
    let user = User::new();
    user.write("village.tmx", MAP);
    user.throng(&["run", "--level", "village.tmx"]).fails(&["village.tmx", "throng import"]);
    user.throng(&["check", "village.tmx"]).fails(&["village.tmx", "throng import"]);
}

#[cfg(unix)]
#[test]
fn the_hint_can_be_pasted_into_a_shell() {
    let user = User::new();
    user.write("a.tmx", MAP);
    for pack in ["my game", "it's $HOME", "a\\b`c`\"", "-dash"] {
        let output = user.throng(&["import", "a.tmx", &format!("--into={pack}")]).succeeds().stdout;
        let flags = output.lines().last().unwrap().strip_prefix("play it with: throng").unwrap();
        let script = format!("\"$0\" run --ticks 1 {flags}");
        let mut shell = std::process::Command::new("sh");
        user.run(shell.args(["-c", &script, env!("CARGO_BIN_EXE_throng")])).succeeds();
    }
}

#[cfg(unix)]
#[test]
fn a_signal_after_the_first_image_was_read_leaves_nothing() {
    use std::process::Command;
    let user = User::new();
    let tileset = |first, image| {
        format!(
            r#"<tileset firstgid="{first}" tilewidth="8" tileheight="8" columns="1"><image source="{image}"/></tileset>"#
        )
    };
    let tilesets = tileset(1, "first.png") + &tileset(2, "pipe.png");
    let layer = r#"<layer width="2" height="1"><data encoding="csv">1,2</data></layer>"#;
    user.write("a.tmx", MAP.replace("/>", &format!(">{tilesets}{layer}</map>")));
    user.write("first.png", SHEET);
    user.run(Command::new("mkfifo").arg("pipe.png")).succeeds();
    // Opening the pipe waits until the import reads it. Ctrl+C is ignored in the background.
    let script = "\"$0\" import a.tmx --into game & exec 3>pipe.png; kill -s TERM $!; ! wait $!";
    user.run(Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_throng")])).succeeds();
    assert!(!user.path("game").exists());
}

#[test]
fn check_warns_of_what_a_pack_would_silently_get_wrong() {
    let user = User::new();
    let level = |fields: &str| format!("Level(map: [\"...\"], player: (0, 0), {fields})");
    user.write("game/levels/a.ron", level(r#"name: "Привет é", portals: [(at: (2, 0), to: "b")]"#));
    user.write("game/levels/b.ron", level(r#"name: "村""#));
    user.write("game/levels/old/c.ron", level(""));
    user.write(
        "game/assets/a.ron",
        r#"Assets(species: {"player": (speed: 9), "cat": (says: ["مرحبا"])})"#,
    );
    let warnings = user.throng(&["check", "game"]).succeeds().stderr;
    for expected in [
        "no portal leads back from \"b\"",
        "the font has no '村'",
        "the font has no 'م'",
        "c.ron: this is not read",
        "replaces the whole built-in species \"player\"",
        "health",
        "0 errors, 5 warnings",
    ] {
        assert!(warnings.contains(expected), "no {expected:?} in:\n{warnings}");
    }
}
