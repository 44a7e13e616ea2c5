//! The screen is calm, and everything on it can be read.

use super::screen::Screen;
use crate::app::lessons::Lesson;
use crate::app::model::{Action, LessonAction, OverlayId, Panel};
use crate::app::shell::app::App;
use crate::app::shell::screen_text::ScreenText;
use crate::content::Point;
use crate::sim::Command;
use crate::techniques::Technique;
use crate::tests::scene::level;
use egui::vec2;

#[test]
fn the_first_screen_has_at_most_ten_controls_and_twelve_numbers() {
    let mut screen = Screen::new(level("meadow", None));
    while screen.find("estimated").is_none() {
        screen.settle();
    }
    assert_eq!(screen.controls().len(), 10);
    let words = screen.panel_texts().into_iter().flat_map(|text| text.text.split(' '));
    let numbers: Vec<&str> = words.filter(|word| word.contains(char::is_numeric)).collect();
    assert!((8..=12).contains(&numbers.len()), "{numbers:?}");
    assert_eq!(screen.faults(), [""; 0]);
}

#[test]
fn no_text_of_any_lesson_step_is_cut_off_covered_or_under_16_pixels() {
    let mut screen = Screen::new(level("groups", None));
    let mut faults = Vec::new();
    screen.go_through_all_lessons(|screen, step| {
        for fault in screen.faults() {
            faults.push(format!("{step}: {fault}"));
        }
        for small in screen.texts.iter().filter(|text| text.size < 16.0) {
            faults.push(format!("{step}: {:?} has {} pixels", small.text, small.size));
        }
    });
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_larger_interface_cuts_off_no_overlay_chart_or_card() {
    let mut faults = Vec::new();
    for scale in [1.0, 1.25, 1.5] {
        let mut screen = Screen::new(level("siege", None));
        screen.size = vec2(1280.0, 720.0) / scale;
        let mut actions: Vec<Action> =
            OverlayId::all().into_iter().map(|id| Action::ShowOverlay(Some(id))).collect();
        actions.push(Action::Toggle(Panel::Charts));
        actions.push(Action::InspectHovered);
        actions.push(Action::SeeDifference);
        screen.perform(Action::Pin);
        for action in actions {
            screen.perform(action.clone());
            screen.finish_measuring();
            for fault in screen.faults() {
                faults.push(format!("{action:?} at {scale}: {fault}"));
            }
            if !matches!(action, Action::ShowOverlay(_)) {
                screen.perform(Action::ShowOverlay(None));
                screen.app.model.view.open[Panel::Charts] = false;
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_larger_interface_leaves_the_source_views_buttons_apart_and_enlarges_a_slide() {
    for scale in [1.375, 1.5] {
        let mut screen = Screen::new(level("groups", None));
        screen.size = vec2(1280.0, 720.0) / scale;
        screen.app.model.view.window.interface_scale = scale;
        screen.perform(Action::ReadSource(Technique::Search));
        let mut faults = screen.faults();
        faults.retain(|fault| !fault.starts_with("\"//!"));
        assert_eq!(faults, [""; 0]);
        screen.click("Close");

        let App { course, model, .. } = &mut screen.app;
        let lesson = Lesson::named("paths", &model.start.setup.pack, &model.registry).unwrap();
        let slide = lesson.steps.iter().position(|step| step.code.is_some()).unwrap();
        let line = lesson.steps[slide].code.as_ref().unwrap().sides[0].pieces[0][0].text.clone();
        course.begin(model, lesson, slide);
        screen.settle();
        let code = screen.texts.iter().find(|text| text.text == line.trim_start()).unwrap();
        assert_eq!(code.size, 21.0);
    }
}

#[test]
fn no_portals_label_covers_the_player_and_you_covers_no_damage() {
    let mut screen = Screen::new(level("meadow", Some(0)));
    let portal = screen.app.model.game.sandbox.world.level.portals[0].clone();
    let title = level(&portal.to, None).level.title.clone();
    for down in 1..4 {
        screen.perform(Command::Teleport(portal.at.x, portal.at.y + down));
        let model = &screen.app.model;
        let chest = model.game.sandbox.world.mobs.position[0] - Point::new(0.0, 0.5);
        let label = screen.find(&title).unwrap();
        assert!(label.distance_to_pos(model.view.camera.to_screen(chest)) > 10.0);
        assert!(!label.intersects(screen.find("You").unwrap()));
    }

    screen.perform(Command::Spawn("wolf".to_owned(), portal.at.x, portal.at.y + 3, 3));
    let is_damage =
        |text: &&ScreenText| !text.floats && text.text.parse::<u32>().is_ok() && text.size == 20.0;
    let mut seen = 0;
    for _ in 0..200 {
        screen.frame(&[], Vec::new());
        for damage in screen.texts.iter().filter(is_damage) {
            assert!(!damage.rect.intersects(screen.find("You").unwrap()));
            seen += 1;
        }
    }
    assert!(seen > 0);
}

impl Screen {
    /// Shows `look` each step of each lesson once it is measured, with the step's name.
    pub fn go_through_all_lessons(&mut self, mut look: impl FnMut(&Screen, &str)) {
        let mut last_step = String::new();
        loop {
            self.perform(Action::Lesson(LessonAction::NextStep));
            self.finish_measuring();
            let open = self.app.course.open.as_ref().unwrap();
            let step = format!("{} {}", open.lesson.title, open.index + 1);
            if step == last_step {
                return;
            }
            look(self, &step);
            last_step = step;
        }
    }
}
