//! What the variants draw for the overlays is what really happened.

use super::scene::*;
use crate::content::Cell;
use crate::measure::Counter;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Id, MAX_STEPS, OverBudget, Scope, Search, Sight, Slot};
use crate::techniques::mode::{Mode, Registry};
use crate::techniques::sketch::{Drawing, Fact, Meaning};
use crate::techniques::{Technique, search};

/// A student's search. It offers more than a mob can see, but not everyone.
#[derive(Default)]
struct StripSearch;

const STRIP_EXTRA: f32 = 3.0;

impl Search for StripSearch {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        sight.gaze(|gaze| {
            for other in scene.slots() {
                if (scene.position(other).x - gaze.position().x).abs() <= gaze.range() + STRIP_EXTRA
                {
                    gaze.consider(other);
                }
            }
        });
        Ok(())
    }
}

fn registry() -> Registry {
    let mut registry = Registry::default();
    registry.add(Technique::Search, "strip", "the text", search::install_added::<StripSearch>);
    registry
}

fn searches() -> Vec<Mode> {
    registry().choices(Mode::OPTIMIZED, Technique::Search)
}

fn checked(drawing: &Drawing) -> Vec<Slot> {
    drawing.linked(Meaning::Checked).collect()
}

fn all_checks(game: &Sandbox) -> u64 {
    let checks = |slot| game.explain_search(slot).value(Fact::Checks).unwrap();
    game.world.mobs.slots().map(checks).sum()
}

#[test]
fn the_checks_of_all_mobs_add_up_to_the_counter_under_every_search_and_scope() {
    for mode in searches() {
        for name in ["meadow", "crowd"] {
            let mut game = game(&level(name, Some(150)), mode);
            for scope in [Scope::Everyone, Scope::Player, Scope::Off, Scope::Everyone] {
                let counted = game.with(Command::Scope(scope)).counters[Counter::Checks];
                assert_eq!(all_checks(&game), counted, "{mode}, {name}, {scope:?}");
                game.run(90);
                let counted = game.run(1).counters[Counter::Checks];
                assert_eq!(all_checks(&game), counted, "{mode}, {name}, {scope:?}, later");
                assert!(counted > 0 || scope != Scope::Everyone);
            }
        }
    }
}

#[test]
fn a_search_that_does_not_run_draws_no_index_and_at_most_the_player() {
    for mode in searches() {
        let mut game = game(&level("meadow", Some(100)), mode);
        game.run(5);
        for (scope, expected) in [(Scope::Player, vec![game.slot(0)]), (Scope::Off, vec![])] {
            game.with(Command::Scope(scope));
            let drawing = game.explain_search(game.slot(1));
            assert_eq!(drawing.value(Fact::Checks), Some(expected.len() as u64), "{mode}");
            assert_eq!(checked(&drawing), expected, "{mode}");
            assert_eq!(drawing.links.len(), expected.len(), "{mode}");
            assert!(drawing.rectangles.is_empty() && drawing.circles.is_empty(), "{mode}");
        }
    }
}

#[test]
fn a_search_that_was_chosen_during_a_pause_claims_no_checks() {
    for mode in &searches()[1..] {
        let mut game = game(&level("meadow", Some(100)), Mode::NAIVE);
        game.run(5);
        game.adjust(&Input::Mode(*mode));
        assert_eq!(game.explain_search(game.slot(1)).value(Fact::Checks), None, "{mode}");
    }
}

#[test]
fn a_student_s_search_shows_whom_the_watched_mob_checked_and_plays_the_same_game() {
    let setup = level("crowd", Some(300));
    let mode = registry().parse("search=strip").unwrap();
    let sources: Vec<_> =
        mode.sources(Technique::Search).map(|file| (file.name, file.text)).collect();
    assert_eq!(sources, [("strip.rs", "the text")]);

    let mut reference = game(&setup, Mode::NAIVE);
    let mut game = game(&setup, mode);
    let mut total_checks = 0;
    for id in 1..=60 {
        game.watch(Some(Id(id)));
        game.run(1);
        reference.run(1);
        assert_eq!(game.world.digest(), reference.world.digest());

        let mob = game.slot(id);
        let scene = game.world.scene();
        let range = scene.eyes(mob).view_distance + crate::content::Eyes::ROUNDING + STRIP_EXTRA;
        let is_offered = |other| (scene.position(other).x - scene.position(mob).x).abs() <= range;
        let expected: Vec<Slot> = scene
            .slots()
            .filter(|&other| scene.looks(mob) && other != mob && is_offered(other))
            .collect();
        let drawing = game.explain_search(mob);
        assert_eq!(checked(&drawing), expected);
        assert_eq!(drawing.value(Fact::Checks), Some(expected.len() as u64));
        total_checks += expected.len();
    }
    assert!(total_checks > 0);
}

#[test]
fn everyone_that_a_mob_checks_stands_in_a_box_that_its_query_opened() {
    let mut game = game(&level("crowd", Some(300)), mode("search=rtree"));
    game.run(5);
    let drawing = game.explain_search(game.slot(1));
    assert!(!checked(&drawing).is_empty());
    for other in checked(&drawing) {
        let position = game.world.mobs.position[other];
        let boxes =
            drawing.rectangles.iter().filter(|(area, _)| area.grown(0.01).contains(position));
        assert!(boxes.filter(|(_, meaning)| *meaning == Meaning::VisitedTreeBox).count() > 1);
    }
    assert!(drawing.rectangles.iter().any(|&(_, meaning)| meaning == Meaning::TreeBox));
}

#[test]
fn both_path_variants_show_the_steps_ahead_and_the_reused_one_its_whole_buffer() {
    for (mode, places) in [(Mode::NAIVE, 8), (Mode::OPTIMIZED, MAX_STEPS)] {
        let mut game = game(&drawn(&["@........."], ""), mode);
        game.with(Command::Walk(9, 0));
        let player = game.slot(0);
        let drawing = game.explain(Technique::Paths, Some(player), game.world.map.area());
        let ahead = drawing.cells.iter().filter(|(_, meaning)| *meaning == Meaning::Ahead);
        let ahead: Vec<Cell> = ahead.map(|&(cell, _)| cell).collect();
        assert!(!ahead.is_empty());
        assert_eq!(ahead, game.route(player).to_vec());
        assert_eq!(drawing.cells.len(), places);
    }
}
