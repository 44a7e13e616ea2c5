//! On a phone, everything fits, and can be hit with a finger.

use super::screen::Screen;
use crate::app::model::{Action, Dialog, Drawer, FileAction, LessonAction, Menu, OverlayId, Panel};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use crate::tests::scene::level;
use egui::{Vec2, vec2};

pub const SCREENS: [Vec2; 6] = [
    vec2(360.0, 640.0),
    vec2(640.0, 360.0),
    vec2(390.0, 844.0),
    vec2(740.0, 320.0),
    vec2(1024.0, 768.0),
    vec2(1366.0, 1024.0),
];

fn phone(size: Vec2) -> Screen {
    let mut screen = Screen::new(level("meadow", None));
    screen.size = size;
    screen.is_touch = true;
    screen.settle();
    screen
}

/// Controls that are too small, and texts that lie outside the screen's width or speak of keys.
pub fn faults(screen: &Screen, place: &str) -> Vec<String> {
    let mut faults = Vec::new();
    for control in screen.controls() {
        if control.size().min_elem() < 43.9 {
            faults.push(format!("a control at {control} is too small"));
        }
    }
    for text in screen.panel_texts() {
        if ["Tab", "WASD", "Space", "Page Down"].iter().any(|key| text.text.contains(key)) {
            faults.push(format!("{:?} speaks of a key", text.text));
        }
    }
    let world = screen.app.model.view.camera.viewport;
    if world.size().min_elem() < 130.0 {
        faults.push(format!("the world has only {world}"));
    }
    faults.iter().map(|fault| format!("{place} at {}: {fault}", screen.size)).collect()
}

#[test]
fn every_panel_has_large_targets_and_leaves_room_for_the_world() {
    let mut found = Vec::new();
    for size in SCREENS {
        let mut screen = phone(size);
        screen.finish_measuring();
        found.extend(screen.faults());
        let mut actions = vec![
            Action::ToggleMenu(Menu::Main),
            Action::ShowLessons,
            Action::ShowPause,
            Action::ShowSettings,
            Action::OpenSave,
            Action::ToggleDrawer(Drawer::Tools),
            Action::ToggleDrawer(Drawer::Counters),
            Action::Toggle(Panel::Charts),
            Action::Toggle(Panel::Timeline),
            Action::SeeDifference,
        ];
        actions.extend(OverlayId::all().into_iter().map(|id| Action::ShowOverlay(Some(id))));
        for action in actions {
            screen.perform(action.clone());
            screen.finish_measuring();
            found.extend(faults(&screen, &format!("{action:?}")));
            screen.perform(Action::Back);
        }
        screen.app.model.view.dialogs.open(Dialog::Welcome);
        screen.settle();
        found.extend(screen.faults());
        screen.click("Play");
        found.extend(screen.faults());
        screen.click("Bounty hunt");
        screen.perform(Action::ReadSource(Technique::Search));
        screen.click("Close");
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn every_lesson_step_fits_the_smallest_phone_upright_and_sideways() {
    let mut found = Vec::new();
    for size in &SCREENS[..2] {
        phone(*size).go_through_all_lessons(|screen, step| {
            found.extend(faults(screen, step));
            let title = &screen.app.course.open.as_ref().unwrap().step().title;
            for needed in [title, "Back", "Next", "Leave", "Menu"] {
                if !screen.texts.iter().any(|text| text.text == needed && !text.is_clipped) {
                    found.push(format!("{step} at {size}: {needed:?} is not all there"));
                }
            }
        });
    }
    assert!(found.is_empty(), "{}", found.join("\n"));
}

#[test]
fn a_finger_flips_the_mode_and_finds_the_way_back_from_hidden_panels() {
    let mut screen = phone(SCREENS[2]);
    let switch = screen.texts.iter().find(|text| text.text == "naive").unwrap().rect;
    screen.click_at(switch.center());
    assert_eq!(screen.app.model.game.sandbox.mode(), Mode::NAIVE);

    screen.click("Menu");
    screen.click("Hide all panels");
    assert!(screen.find("Work (log scale)").is_none());
    screen.click("Show the panels");
    assert!(screen.find("Work (log scale)").is_some());
}

#[test]
fn a_lesson_can_be_muted_and_leaves_the_zoom_as_it_was() {
    let mut screen = phone(vec2(500.0, 900.0));
    screen.perform(Action::FollowPlayer);
    let zoom = screen.app.model.view.camera.scale;
    screen.perform(Action::Lesson(LessonAction::Open("search".to_owned())));
    screen.click("Menu");
    screen.click("Mute");
    screen.click("Leave");
    assert!(screen.app.model.view.window.muted);
    assert_eq!(screen.app.model.view.camera.scale, zoom);
}

#[test]
fn a_files_error_scrolls_and_can_be_closed() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("bad.ron");
    let spawners = r#"(species: "nwet", at: (0, 0)), "#.repeat(6);
    std::fs::write(&file, format!(r#"Level(map: ["."], spawners: [{spawners}])"#)).unwrap();
    let mut screen = phone(SCREENS[0]);
    screen.perform(Action::File(FileAction::Open(file)));
    assert!(screen.shows("nwet") && !screen.shows("^"));
    assert!(screen.find("Close").unwrap().bottom() < 360.0);
    screen.click("Close");
    assert!(!screen.shows("nwet"));
}
