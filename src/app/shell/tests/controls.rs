//! The controls do what they say.

use super::screen::Screen;
use crate::app::model::{Action, Dialog, Drawer, LessonAction};
use crate::sim::Command;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use crate::tests::scene::level;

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
