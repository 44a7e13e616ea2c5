//! The real window, on a display of its own, played with real keys and a real mouse.

#![cfg(target_os = "linux")]

mod audio;
mod desktop;
mod dropping;
mod horde;
mod keys;
mod leaving;
mod pointer;
mod screen;
mod sound_faults;
mod timeline;

use desktop::{Desktop, Picture, wait_for};
use serde_json::Value;

/// The paper of a name label.
const INK: [u8; 4] = [0x1d, 0x16, 0x26, 255];

/// No built-in art has this colour. A hovered mob is a little paler.
fn is_magenta([red, green, blue, _]: [u8; 4]) -> bool {
    red == 255 && blue == 255 && green < 60
}

/// A 16×16 sprite whose first `columns` columns are opaque, in its top half only.
fn sheet(columns: usize) -> Vec<u8> {
    let pixels =
        (0..256).flat_map(|i| [255, 0, 255, if i % 16 < columns && i < 128 { 255 } else { 0 }]);
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, 16, 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&Vec::from_iter(pixels)).unwrap();
    png
}

/// The player, a statue three cells to their left, and a portal three to their right.
fn yard(facing: &str) -> String {
    let map = vec![".".repeat(21); 13];
    format!(
        r#"Level(map: {map:?}, player: (10, 6), portals: [(at: (13, 6), to: "crypt")],
            graphics: {{"half": (image: "half.png")}},
            species: {{"statue": (name: "Статуя Statue", graphic: "half", faction: "stone", speed: 0, damage: 0)}},
            spawners: [(species: "statue", at: (8, 7), facing: {facing})])"#
    )
}

fn in_the_yard(columns: usize, facing: &str) -> Desktop {
    let desktop = Desktop::new();
    desktop.write("half.png", sheet(columns));
    desktop.write("yard.ron", yard(facing));
    desktop
}

fn statue(picture: &Picture) -> [(usize, usize); 2] {
    picture.bounds(is_magenta).expect("the statue is on the screen")
}

fn hovered(desktop: &Desktop, pixel: (usize, usize)) -> Option<u64> {
    desktop.point(pixel);
    desktop.settle()["hover"].as_u64()
}

fn counter(line: &Value, key: &str) -> u64 {
    line["counters"][key].as_u64().unwrap()
}

#[test]
fn the_player_hovers_flips_the_mode_and_walks_through_a_portal() {
    let mut desktop = in_the_yard(8, "East");
    desktop.start("--level yard.ron --record game.ron --report report.json");
    let [(left, top), (right, bottom)] = statue(&desktop.screenshot());
    let label = |desktop: &Desktop| {
        desktop.screenshot().count((left - 40, top - 45), (right + 40, top), INK)
    };

    assert_eq!(hovered(&desktop, (left + 3, top + 3)), Some(1));
    assert!(label(&desktop) > 500, "the name is written above the mob");
    assert_eq!(hovered(&desktop, (right + 4, bottom + 4)), None);
    assert_eq!(label(&desktop), 0);

    assert!(desktop.trace().iter().all(|line| counter(line, "hover.readbacks") == 0));
    desktop.xdo("key Tab");
    desktop.until("readbacks to start", |line| counter(line, "hover.readbacks") > 0);
    assert_eq!(hovered(&desktop, (left + 3, top + 3)), Some(1));
    desktop.xdo("key Tab");
    let cached = desktop.until("the cache to answer", |line| counter(line, "cache.hits") > 0);
    desktop.settle();
    let later = desktop.trace().split_off(cached["tick"].as_u64().unwrap() as usize + 1);
    assert!(later.iter().all(|line| counter(line, "hover.readbacks") == 0));

    desktop.xdo("keydown d");
    wait_for("the crypt", || {
        desktop.trace().last().filter(|line| counter(line, "cache.entries") > 5).map(drop)
    });
    desktop.xdo("keyup d");
    desktop.quit();
    let report = desktop.json("report.json");
    assert_eq!(report["level"], "crypt");
    for mode in ["naive", "tuned"] {
        let again = desktop.run("throng", &format!("run --replay game.ron --mode {mode} --json"));
        assert_eq!(serde_json::from_str::<Value>(&again).unwrap()["digest"], report["digest"]);
    }
}

#[test]
fn the_pixel_tested_is_the_pixel_drawn_on_a_dense_display_mirrored_zoomed_and_resized() {
    let mut desktop = in_the_yard(1, "West");
    desktop.set_dpi(144);
    desktop.start("--level yard.ron --window 1300x760");
    let resize = format!("windowsize {} 1531 877", desktop.window());
    for change in ["key b", "key Tab click 4", &resize] {
        desktop.xdo(change);
        desktop.settle();
        let [(left, top), (right, bottom)] = statue(&desktop.screenshot());
        assert_eq!(
            (bottom + 1 - top),
            8 * (right + 1 - left),
            "one column, half as high as the frame"
        );
        let pixels = [
            (left, top),
            (right, bottom),
            (left - 1, top),
            (right + 1, top),
            (left, top - 1),
            (right, bottom + 1),
        ];
        assert_eq!(
            pixels.map(|pixel| hovered(&desktop, pixel)),
            [Some(1), Some(1), None, None, None, None],
            "after {change}"
        );
    }
}

#[test]
fn a_button_takes_its_click_and_a_lost_keyboard_stops_the_player() {
    let mut desktop = Desktop::new();
    desktop.start("--level field --record game.ron");
    desktop.xdo("key r");
    desktop.click("Watch");
    wait_for("the button", || desktop.read("game.ron").find("Watch(true)"));
    desktop.point((600, 300));
    desktop.settle();
    assert!(!desktop.read("game.ron").contains("Walk("));

    desktop.xdo("keydown s");
    wait_for("the walk", || desktop.read("game.ron").find("Steer(0,1)"));
    let root =
        desktop.command("xdotool", "search --maxdepth 0 --name").arg("").output().unwrap().stdout;
    desktop.xdo(&format!("mousemove 1900 1070 windowfocus {}", String::from_utf8(root).unwrap()));
    wait_for("the player to stop", || desktop.read("game.ron").find("Steer(0,0)"));
    desktop.xdo("keyup s");

    // Killed outright, the game still leaves a whole replay.
    desktop.kill();
    assert!(desktop.run("throng", "check game.ron").starts_with("ok"));
}

#[test]
fn the_window_plays_the_same_game_as_a_headless_run_and_counts_sounds_without_a_device() {
    let desktop = Desktop::new();
    for mode in ["naive", "optimized"] {
        let arguments = format!(
            "--mode {mode} --window 320x240 --frames 120 --report report.json --screenshot last.png"
        );
        let output = desktop.command("throng", &arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(
            (said.as_str(), output.stdout.len()),
            ("warning: No sound device was found, so the game is silent.\n", 0)
        );
        let headless: Value = serde_json::from_str(
            &desktop.run("throng", &format!("run --mode {mode} --ticks 120 --json")),
        )
        .unwrap();
        let report = desktop.json("report.json");
        assert_eq!(
            (&report["digest"], &report["counters"]),
            (&headless["digest"], &headless["counters"])
        );
        assert!(counter(&report, "sound.played") > 0);
        assert!(
            report["frame_ms"]["median"].as_f64()
                > report["phases"]["draw"]["ms"]["median"].as_f64()
        );
        assert!(desktop.run("throng", "check last.png").contains("320x240"));
    }
}

#[test]
fn without_a_display_the_message_points_to_run() {
    let output = Desktop::new().command("throng", "play").env_remove("DISPLAY").output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("`throng run`") && !said.contains("panicked"), "{said}");
}

#[test]
fn drawing_five_thousand_mobs_stays_under_300_megabytes() {
    let mut desktop = Desktop::new();
    desktop.start("--level field --mobs 5000");
    desktop.xdo("key z");
    desktop.settle();
    let far = desktop.megabytes_at_most();
    desktop.kill();
    desktop.start("--mobs 5000");
    desktop.xdo("key z");
    desktop.settle();
    assert!(
        far.max(desktop.megabytes_at_most()) < 300,
        "{far} and {} MB",
        desktop.megabytes_at_most()
    );
}

#[test]
fn leaning_on_plus_in_naive_mode_leaves_a_window_that_answers() {
    let mut desktop = Desktop::new();
    desktop.start("--mode naive --window 640x480 --report report.json");
    desktop.xdo("key --repeat 20 --repeat-delay 30 plus");
    desktop.until("more mobs", |line| counter(line, "search.checks") > 2_000_000);
    desktop.quit();
    let mobs = desktop.json("report.json")["mobs"].as_u64().unwrap();
    assert!(mobs < 100_000, "{mobs}");
}

#[test]
fn a_saved_sheet_reaches_the_alpha_cache_and_a_broken_level_leaves_the_game_playing() {
    let mut desktop = in_the_yard(8, "East");
    desktop.start("--level yard.ron");
    let [_, (right, bottom)] = statue(&desktop.screenshot());
    assert_eq!(hovered(&desktop, (right + 4, bottom)), None);
    desktop.write("half.png", sheet(16));
    desktop.until("the wider sprite to be hit", |line| line["hover"] == 1);

    desktop.write("yard.ron", &yard("East")[..400]);
    wait_for("the error", || desktop.read("stderr").find("yard.ron:"));
    assert_eq!(desktop.settle()["hover"], 1);
    desktop.write("yard.ron", yard("East").replace("(8, 7)", "(8, 9)"));
    desktop.until("the statue to move", |line| line["hover"].is_null());
}

#[test]
fn a_clicker_steps_through_a_lesson_and_back() {
    let mut desktop = Desktop::new();
    desktop.start("--lesson search --window 640x360");
    let checks = |desktop: &Desktop, test: fn(u64) -> bool| {
        desktop.until("the step", |line| test(counter(line, "search.checks")))
    };
    checks(&desktop, |checks| checks == 342);
    desktop.xdo("key Next");
    checks(&desktop, |checks| checks > 200_000);
    desktop.xdo("key Prior");
    checks(&desktop, |checks| checks == 342);
}

#[test]
fn saving_into_a_pack_keeps_the_scene_and_its_recording_can_be_moved() {
    let mut desktop = Desktop::new();
    desktop.run("throng", "new work/own");
    desktop.start("--pack work/own --record work/game.ron --report report.json");
    desktop.xdo("key r");
    desktop.click("Save");
    desktop.settle();
    // Neither a click beside the text field nor Backspace may reach the game.
    desktop.xdo("mousemove_relative -- 0 -150 click 1");
    desktop.settle();
    desktop.xdo("key BackSpace key n");
    desktop.xdo("key Return");
    wait_for("the saved level", || {
        desktop.path("work/own/levels/home-1.ron").exists().then_some(())
    });
    for _ in 0..3 {
        desktop.settle();
    }
    desktop.quit();
    assert!(!desktop.read("work/game.ron").contains("Restart"));
    std::fs::rename(desktop.path("work"), desktop.path("moved")).unwrap();
    let again = desktop.run("throng", "run --replay moved/game.ron --json");
    assert_eq!(
        serde_json::from_str::<Value>(&again).unwrap()["digest"],
        desktop.json("report.json")["digest"]
    );

    let clash = desktop
        .command("throng", "--replay moved/game.ron --record moved/../moved/game.ron")
        .output();
    assert_eq!(clash.unwrap().status.code(), Some(2));
}
