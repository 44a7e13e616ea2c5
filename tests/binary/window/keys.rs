//! Real keys, pressed by their place, under several layouts.

use super::desktop::{Desktop, wait_for};

/// X11's codes for the keys that a US keyboard has these names for.
const W: u8 = 25;
const A: u8 = 38;
const S: u8 = 39;
const D: u8 = 40;
const E: u8 = 26;
const F: u8 = 41;
const Q: u8 = 24;
const M: u8 = 58;
const TWO: u8 = 11;
const EQUAL: u8 = 21;
const SPACE: u8 = 65;
const CTRL: u8 = 37;
const ALT_GR: u8 = 108;

/// The player in an empty room, and two mobs that stand still.
fn in_a_room() -> Desktop {
    let desktop = Desktop::new();
    let map = vec![".".repeat(21); 13];
    let level = format!(
        r#"Level(map: {map:?}, player: (10, 6), species: {{"post": (speed: 0, damage: 0)}},
            spawners: [(species: "post", at: (2, 2), count: 2)])"#
    );
    desktop.write("room.ron", level);
    desktop
}

/// Presses each key, and waits until it has given just the commands that start with these words.
fn expect_commands(desktop: &Desktop, layout: &str) {
    let keys: [(u8, &[&str]); 9] = [
        (W, &["Steer(0,-1)", "Steer(0,0)"]),
        (A, &["Steer(-1,0)", "Steer(0,0)"]),
        (S, &["Steer(0,1)", "Steer(0,0)"]),
        (D, &["Steer(1,0)", "Steer(0,0)"]),
        (F, &["Strike"]),
        (Q, &["Stealth(true)"]),
        (Q, &["Stealth(false)"]),
        (TWO, &["Mode("]),
        (EQUAL, &["Mobs("]),
    ];
    let mut seen = desktop.commands().len();
    for (key, expected) in keys {
        desktop.xdo(&format!("key {key}"));
        let given = wait_for(&format!("key {key} under {layout}"), || {
            let commands = desktop.commands();
            (commands.len() >= seen + expected.len()).then(|| commands[seen..].to_vec())
        });
        let is_alike = given.iter().zip(expected).all(|(given, start)| given.starts_with(start));
        assert!(is_alike && given.len() == expected.len(), "key {key} under {layout}: {given:?}");
        seen += given.len();
    }
}

#[test]
fn the_same_places_give_the_same_commands_under_every_layout_and_are_named_as_printed() {
    let mut desktop = in_a_room();
    desktop.run("setxkbmap", "ru");
    desktop.start("--level room.ron --record game.ron --window 960x540");
    for (layout, walking_keys) in [
        ("ru", "ЦФЫВ"),
        ("us", "WASD"),
        ("fr", "ZQSD"),
        ("de", "WASD"),
        ("ru,us", "ЦФЫВ"),
        ("us -variant dvorak", ",AOE"),
    ] {
        desktop.run("setxkbmap", layout);
        expect_commands(&desktop, layout);
        desktop.xdo("key F1");
        desktop.find(&format!("{walking_keys}, arrows"));
        desktop.xdo("key F1");
    }
}

#[test]
fn on_a_french_keyboard_no_key_does_two_things_and_ctrl_q_goes_by_its_letter() {
    let mut desktop = in_a_room();
    desktop.run("setxkbmap", "fr");
    desktop.start("--level room.ron --mute --window 960x540");
    // This key types a comma, which is the sign for slow motion in the US. The other has an A.
    desktop.xdo(&format!("key {M} keydown {CTRL} key {Q} keyup {CTRL}"));
    wait_for("the sound to be asked for", || desktop.read("stderr").find("No sound device"));
    desktop.click("Menu");
    desktop.find("Comma");
    desktop.xdo(&format!("keydown {CTRL} key {A} keyup {CTRL}"));
    desktop.wait_for_exit();
}

#[test]
fn a_held_key_switches_once_though_it_repeats() {
    let mut desktop = in_a_room();
    desktop.start("--level room.ron --record game.ron --window 320x240");
    desktop.xdo(&format!("keydown {Q}"));
    std::thread::sleep(std::time::Duration::from_millis(1200));
    desktop.xdo(&format!("keyup {Q} keydown {F}"));
    let strikes = || desktop.commands().iter().filter(|command| *command == "Strike").count();
    wait_for("the strike to repeat", || (strikes() > 1).then_some(()));
    desktop.xdo(&format!("keyup {F}"));
    assert_eq!(desktop.commands()[..2], ["Stealth(true)", "Strike"]);
}

#[test]
fn a_files_name_takes_alt_gr_characters_and_the_game_gets_none_of_its_keys() {
    let mut desktop = in_a_room();
    desktop.run("setxkbmap", "de");
    desktop.start("--level room.ron --record game.ron");
    desktop.xdo("key r");
    desktop.click("Save");
    desktop.settle();
    desktop.xdo(&format!("keydown {CTRL} key {A} keyup {CTRL}"));
    desktop.xdo(&format!("key {W} {SPACE} keydown {ALT_GR} key {E} keyup {ALT_GR}"));
    desktop.settle();
    desktop.xdo("key Return");
    wait_for("the file", || desktop.path("w €.ron").exists().then_some(()));
    assert_eq!(desktop.commands(), [""; 0]);
}
