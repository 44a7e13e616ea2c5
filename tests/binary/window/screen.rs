//! The window's size: on a dense display, and in and out of full screen.

use super::desktop::{Desktop, wait_for};
use std::process::Stdio;

#[test]
fn at_twice_the_density_the_usual_window_has_the_same_layout_at_twice_the_size() {
    let places = [96, 192].map(|dpi| {
        let mut desktop = Desktop::with_screen("2880x1620");
        desktop.set_dpi(dpi);
        desktop.start("--level groups");
        assert_eq!(desktop.window_size(), (1280 * dpi / 96, 720 * dpi / 96));
        desktop.xdo("key n");
        ["Menu", "Overlays", "Counters"].map(|name| desktop.find(name))
    });
    for (plain, dense) in places[0].into_iter().zip(places[1]) {
        let distance = (2 * plain.0).abs_diff(dense.0) + (2 * plain.1).abs_diff(dense.1);
        assert!(distance < 16, "{places:?}");
    }
}

#[test]
fn a_dense_display_keeps_the_window_on_the_screen_and_a_given_size_in_pixels() {
    let desktop = Desktop::new();
    desktop.set_dpi(192);
    for (arguments, size) in [("", "1600x900"), ("--window 400x300", "400x300")] {
        desktop.run("throng", &format!("--mobs 0 --frames 1 --screenshot last.png {arguments}"));
        assert!(desktop.run("throng", "check last.png").contains(size), "{size}");
    }
}

#[test]
fn f11_fills_the_screen_and_comes_back() {
    let mut desktop = Desktop::new();
    let mut manager = desktop.command("openbox", "--startup");
    manager.arg(format!("touch {:?}", desktop.path("managed")));
    let mut manager = manager.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    wait_for("the window manager", || desktop.path("managed").exists().then_some(()));
    desktop.start("--level groups --window 640x480");
    for size in [(1920, 1080), (640, 480), (1920, 1080), (640, 480)] {
        desktop.xdo("key F11");
        wait_for("the new size", || (desktop.window_size() == size).then_some(()));
    }
    // The window manager ends with its display.
    drop(desktop);
    manager.wait().unwrap();
}
