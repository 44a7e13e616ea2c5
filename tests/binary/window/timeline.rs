//! Seeking, from the command line and with the mouse.

use super::desktop::{Desktop, wait_for};

const REPLAY: &str = r#"Replay(level: "meadow", mobs: 200, ticks: 400,
    commands: [(10, Walk(50, 36)), (90, Wall(40, 30, true)), (205, Warp("crypt"))])"#;

#[test]
fn a_seek_and_some_frames_end_where_a_run_does() {
    let desktop = Desktop::new();
    desktop.write("game.ron", REPLAY);
    desktop.run("throng", "--mute --replay game.ron --seek 200 --frames 10 --state played");
    desktop.run("throng", "run --replay game.ron --ticks 210 --state run");
    assert_eq!(desktop.json("played"), desktop.json("run"));
}

#[test]
fn a_seek_without_frames_opens_paused_and_steps_back() {
    let desktop = Desktop::new();
    desktop.write("game.ron", REPLAY);
    let mut game = desktop
        .command("throng", "--mute --replay game.ron --seek 200 --trace trace --state played");
    let mut game = game.spawn().unwrap();
    wait_for("the seek", || (desktop.trace().len() >= 200).then_some(()));
    desktop.xdo(&format!("windowfocus --sync {}", desktop.window()));
    desktop.xdo("key j");
    // The screenshot shows that a frame has seen the key.
    desktop.xdo("key F2");
    wait_for("the screenshot", || desktop.path("throng-1.png").exists().then_some(()));
    desktop.xdo("key ctrl+q");
    assert!(game.wait().unwrap().success());
    desktop.run("throng", "run --replay game.ron --ticks 199 --state run");
    assert_eq!(desktop.json("played"), desktop.json("run"));
}
