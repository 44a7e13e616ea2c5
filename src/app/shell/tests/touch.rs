//! Fingers in the world.

use super::screen::Screen;
use crate::app::platform::{KeyCode, Touch, TouchPhase, WindowEvent};
use crate::content::Point;
use crate::sim::Command;
use crate::tests::scene::{self, level};
use egui::{Pos2, pos2};

fn touch(screen: &mut Screen, phase: TouchPhase, at: Pos2) {
    screen.frame(&[WindowEvent::Touch(Touch { phase, id: 0, at })], Vec::new());
}

fn wait(screen: &mut Screen, frames: u32) {
    for _ in 0..frames {
        screen.frame(&[], Vec::new());
    }
}

fn player(screen: &Screen) -> Point {
    let mobs = &screen.app.model.game.sandbox.world.mobs;
    mobs.position[mobs.player().unwrap()]
}

/// A pixel of a mob in the middle of the view, other than the player.
fn on_a_mob(screen: &mut Screen) -> Pos2 {
    let camera = screen.app.model.view.camera;
    let game = &mut screen.app.model.game;
    let mobs = &game.sandbox.world.mobs;
    let player = mobs.id[mobs.player().unwrap()];
    let mut pixels =
        (0..60 * 40).map(|n| pos2((400 + n % 60 * 8) as f32, (160 + n / 60 * 8) as f32));
    pixels
        .find(|&pixel| game.mob_at(camera.to_world(pixel)).is_some_and(|id| id != player))
        .unwrap()
}

#[test]
fn a_hold_keeps_the_cursor_on_its_mob_for_a_while_and_only_a_tap_walks() {
    // One mob alone, so that no other walks in front of it.
    let hen = r#"spawners: [(species: "hen", at: (34, 20), radius: 2)]"#;
    let map = scene::open_map(60, 40);
    let mut screen = Screen::new(scene::text(&format!("(map: {map}, player: (30, 20), {hen})")));
    screen.is_touch = true;
    screen.perform(Command::Watch(true));
    let start = player(&screen);
    let at = on_a_mob(&mut screen);
    touch(&mut screen, TouchPhase::Started, at);
    let mob = screen.app.model.view.touched.unwrap().mob;
    wait(&mut screen, 40);
    touch(&mut screen, TouchPhase::Ended, at);
    let mut frames_hovered = 0;
    for _ in 0..150 {
        wait(&mut screen, 1);
        frames_hovered += u32::from(screen.app.model.game.sandbox.hovered == Some(mob));
    }
    assert!((60..=121).contains(&frames_hovered), "{frames_hovered}");
    assert_eq!(screen.app.model.game.sandbox.cursor, None);
    assert_eq!(player(&screen), start);

    touch(&mut screen, TouchPhase::Started, pos2(740.0, 330.0));
    touch(&mut screen, TouchPhase::Ended, pos2(740.0, 330.0));
    wait(&mut screen, 30);
    assert!(!player(&screen).within(1.0, start));
}

#[test]
fn the_hints_speak_of_tapping_from_a_touch_until_a_key() {
    let mut screen = Screen::new(level("meadow", None));
    let finger = Touch { phase: TouchPhase::Started, id: 0, at: pos2(1.0, 1.0) };
    let app = &mut screen.app;
    for (event, hint) in [
        (WindowEvent::Touch(finger), "Tap where"),
        (WindowEvent::KeyDown(KeyCode::J), "Walk with WASD"),
    ] {
        app.read_input(&[event], &screen.egui, 0.0);
        app.play(0.0);
        assert!(app.model.view.hints.text().unwrap().starts_with(hint), "{hint}");
    }
}
