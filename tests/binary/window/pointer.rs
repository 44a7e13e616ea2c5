//! The mouse's buttons and wheel, at the window's edge and over panels.

use super::desktop::{Desktop, wait_for};
use super::{in_the_yard, statue};

#[test]
fn a_button_that_is_let_go_outside_the_window_stops_leading_the_player() {
    let mut desktop = Desktop::new();
    desktop.start("--level field --record game.ron --window 640x480");
    desktop.point((400, 200));
    desktop.settle();
    desktop.xdo("mousedown 1");
    wait_for("the walk", || desktop.read("game.ron").find("Walk("));
    desktop.xdo("mousemove 1500 200");
    desktop.settle();
    desktop.xdo("mouseup 1");

    // A strike marks how far the record has come.
    let mark = |desktop: &Desktop| {
        desktop.settle();
        let seen = desktop.commands().len();
        desktop.xdo("key f");
        wait_for("the strike", || {
            let commands = desktop.commands();
            Some(seen + commands[seen..].iter().position(|command| command == "Strike")?)
        })
    };
    let before = mark(&desktop);
    for pixel in [(560, 120), (300, 300)] {
        desktop.point(pixel);
        desktop.settle();
    }
    assert_eq!(mark(&desktop), before + 1, "{:?}", desktop.commands());
}

#[test]
fn four_quick_notches_are_four_steps_of_the_zoom() {
    let mut desktop = in_the_yard(8, "East");
    desktop.start("--level yard.ron");
    let height = |desktop: &Desktop| {
        let [(_, top), (_, bottom)] = statue(&desktop.screenshot());
        bottom + 1 - top
    };
    assert_eq!(height(&desktop), 32 / 2);
    desktop.point((800, 300));
    desktop.xdo("click --repeat 4 --delay 20 4");
    assert_eq!(height(&desktop), 128 / 2, "the zooms after 32 are 48, 64, 96 and 128");
}

#[test]
fn the_wheel_scrolls_the_counters_after_shift_or_ctrl() {
    let mut desktop = Desktop::new();
    desktop.start("--level groups --window 960x400");
    desktop.xdo("key n");
    let (x, mut y) = desktop.find("Counters");
    desktop.point((x, y));
    for modifier in ["Shift_L", "Control_L"] {
        desktop.xdo(&format!("key {modifier} click 5"));
        let before = y;
        y = desktop.find("Counters").1;
        assert!(y + 10 < before, "from {before} to {y} after {modifier}");
    }
}
