//! The controls do what they say.

use super::screen::Screen;
use crate::app::lessons::Lesson;
use crate::app::model::{Action, Dialog, Drawer, LessonAction};
use crate::app::platform::WindowEvent;
use crate::app::shell::app::App;
use crate::sim::Command;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use crate::tests::scene::{level, mode};

#[test]
fn the_welcome_card_has_three_ways_in_and_any_game_key_closes_it() {
    let welcomed = || {
        let mut screen = Screen::new(level("meadow", None));
        screen.app.model.view.dialogs.open(Dialog::Welcome);
        screen.settle();
        screen
    };
    for (way, sign) in [("Play", "Bounty hunt"), ("See the difference", "Back to the game")] {
        let mut screen = welcomed();
        assert!(screen.find(sign).is_none());
        screen.click(way);
        assert!(screen.find(sign).is_some(), "{way}");
    }
    let mut screen = welcomed();
    screen.click("Lessons");
    screen.click("1   Target search");
    assert!(screen.find("Whom does a mob see?").is_some());

    for action in [Command::Steer(1, 0).into(), Action::FlipMode, Action::Strike, Action::Back] {
        let mut screen = welcomed();
        screen.perform(action);
        assert!(screen.app.model.view.dialogs.is_empty());
    }
}

#[test]
fn a_lessons_figures_stay_those_of_its_own_mode_after_a_flip() {
    let mut screen = Screen::new(level("groups", None));
    screen.perform(Action::Lesson(LessonAction::Open("search".to_owned())));
    screen.finish_measuring();
    screen.click("Flip");
    screen.finish_measuring();
    assert!(screen.find("3 of 18 others").is_some());
    for part in ["19 mobs make 342 checks", "Now tracker runs, in "] {
        assert!(screen.texts.iter().any(|text| text.text.contains(part)), "{part}");
    }
}

#[test]
fn opening_the_rules_changes_no_rule() {
    for distance in [100.0, 0.5, 12.25] {
        let mut screen = Screen::new(level("meadow", None));
        screen.perform(Command::SpawnerDistance(Some(distance)));
        screen.perform(Action::ToggleDrawer(Drawer::Tools));
        assert!(screen.find("Mobs look for").is_some());
        assert_eq!(screen.app.model.game.sandbox.world.spawner_distance, Some(distance));
    }
}

#[test]
fn the_map_menu_never_covers_its_own_button() {
    let mut screen = Screen::new(level("meadow", None));
    screen.click("Tools and rules");
    let siege = level("siege", None).level.title.clone();
    let button = screen.find("Map").unwrap().center();
    for _ in 0..2 {
        screen.click_at(button);
        assert!(screen.find(&siege).is_some());
        screen.click_at(button);
        assert!(screen.find(&siege).is_none());
    }
    assert_eq!(screen.app.model.game.sandbox.world.level.key, "meadow");
    screen.click("Map");
    screen.click(&siege);
    assert_eq!(screen.app.model.game.sandbox.world.level.key, "siege");
}

#[test]
fn the_save_dialog_keeps_the_keys_even_after_a_click_beside_its_field() {
    let mut screen = Screen::new(level("meadow", None));
    assert!(!screen.app.is_typing(&screen.egui));
    screen.click("Tools and rules");
    screen.click("Save");
    screen.click("Save as a level");
    assert!(screen.app.is_typing(&screen.egui));
    screen.click("Cancel");
    assert!(!screen.app.is_typing(&screen.egui));
}

#[test]
fn an_experiments_card_shows_over_the_source_view() {
    let mut screen = Screen::new(level("groups", None));
    screen.app.model.game.fork_seconds = 0.1;
    screen.perform(Action::Fork(None));
    screen.perform(Action::ReadSource(Technique::Search));
    while screen.app.is_measuring() {
        screen.settle();
    }
    screen.settle();
    assert!(screen.find("The verdict").is_some());
    assert!(matches!(screen.app.model.view.dialogs.top_card(), Some(Dialog::Verdict(_))));
    screen.perform(Action::Back);
    assert!(screen.find("The verdict").is_none());
    assert!(screen.find("naive.rs").is_some());
}

#[test]
fn the_source_view_shows_every_file_of_a_variant() {
    let mut screen = Screen::new(level("groups", None));
    screen.perform(Action::ReadSource(Technique::Search));
    screen.click("shortlists");
    for file in Mode::TUNED.sources(Technique::Search) {
        screen.click(file.name.rsplit('/').next().unwrap());
        assert!(screen.find(file.text).is_some(), "{}", file.name);
    }
}

#[test]
fn the_first_card_can_be_left_for_the_scene_and_escape_then_pauses() {
    let mut screen = Screen::new(level("crypt", None));
    screen.app.model.view.dialogs.open(Dialog::Welcome);
    screen.settle();
    screen.click("Look around");
    assert!(screen.app.model.view.dialogs.is_empty());

    screen.perform(Action::Back);
    let tick = screen.app.model.game.sandbox.now();
    for label in ["Settings", "Mute", "Close", "Choose a game", "Close"] {
        screen.click(label);
    }
    assert!(screen.app.model.view.window.muted && screen.app.model.game.sandbox.now() == tick);
    let stored: serde_json::Value = screen.app.model.storage.read("settings").unwrap();
    assert_eq!(stored["muted"], true);
    screen.click("Resume");
    assert!(screen.app.model.game.sandbox.now() > tick);
    screen.perform(Action::Back);
    screen.click("Quit");
    assert!(screen.app.model.view.window.wants_to_quit);
}

#[test]
fn a_tooltip_shows_after_a_click_at_five_frames_a_second() {
    let mut screen = Screen::new(level("groups", None));
    screen.seconds = 0.2;
    screen.click("Tools and rules");
    let at = screen.find("Counters and overlays").unwrap().center();
    screen.frame(&[WindowEvent::PointerMoved(at)], vec![egui::Event::PointerMoved(at)]);
    screen.settle();
    assert!(screen.shows("Counters and overlays  (N)"));
}

#[test]
fn escape_leaves_a_lessons_picture_and_the_last_step_says_that_it_is() {
    let mut screen = Screen::new(level("groups", None));
    screen.perform(Action::Lesson(LessonAction::Open("search".to_owned())));
    let overlay = screen.app.model.view.overlay;
    screen.perform(Action::Back);
    assert!(overlay.is_some() && screen.app.model.view.overlay == overlay);

    let App { course, model, .. } = &mut screen.app;
    let last = course.listings(model).last().unwrap().name.clone();
    let lesson = Lesson::named(&last, &model.start.setup.pack, &model.registry).unwrap();
    course.begin(model, lesson, usize::MAX);
    course.handle(model, Action::Lesson(LessonAction::NextStep));
    assert!(format!("{:?}", model.view.toasts[0].news).contains("last step"));
}

#[test]
fn a_pause_in_the_difference_says_so() {
    let mut screen = Screen::new(level("groups", None));
    screen.perform(Action::SeeDifference);
    screen.perform(Action::Pause);
    assert!(screen.shows("Paused."));
    screen.click("Go on");
    assert!(!screen.app.model.game.pace.paused);
}

#[test]
fn the_heads_of_a_verdict_on_a_mix_stand_apart() {
    let mut screen = Screen::new(level("groups", None));
    screen.perform(Action::Fork(Some([Mode::NAIVE, mode("optimized,search=grid")])));
    screen.finish_measuring();
    let head = |side| screen.texts.iter().find(|text| text.text.starts_with(side)).unwrap().rect;
    assert!(head("A: ").right() < head("B: ").left());
}

#[test]
fn falling_behind_blames_the_drawing_if_the_ticks_are_quick() {
    let mut screen = Screen::new(level("groups", None));
    screen.seconds = 1.0;
    screen.settle();
    assert!(screen.shows("of its speed. Drawing takes"));
}
