//! Actions, performed on a model that has no window.

use super::{Action, Dialog, FileAction, Menu, Model, SaveFailure, Tool, View, perform};
use crate::app::game::{Held, Origin, Start};
use crate::content::Point;
use crate::content::files::Existing;
use crate::measure::{Counter, Sample};
use crate::sandbox::Devices;
use crate::sim::{Command, Scope, Setup};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry};
use crate::tests::scene::{level, try_text};
use emath::{Pos2, Rect, vec2};
use std::path::Path;

pub fn model(setup: Setup, mode: Mode) -> Model {
    let start = Start::new(setup, mode);
    let view = View::new(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
    Model::new(start, Registry::default(), Devices::headless(), view)
}

/// Each frame plays one tick.
pub fn play(model: &mut Model, frames: u32) {
    for _ in 0..frames {
        model.play(1.0 / 59.99, |_| {});
        model.hover(None, true);
        model.end_frame(1000.0 / 60.0, &Sample::default());
    }
}

fn perform_all(model: &mut Model, actions: impl IntoIterator<Item = Action>) {
    for action in actions {
        perform(model, action);
    }
}

fn meadow() -> Model {
    model(level("meadow", None), Mode::OPTIMIZED)
}

fn held(model: &Model) -> Option<&Held> {
    match model.view.dialogs.top_card() {
        Some(Dialog::Held(held)) => Some(held),
        _ => None,
    }
}

fn mobs(model: &Model) -> usize {
    model.game.sandbox.world.mob_count()
}

fn map(model: &Model) -> &str {
    &model.game.sandbox.world.level.key
}

/// How often the map changes while `each_frame` is done for four seconds.
fn map_changes(model: &mut Model, each_frame: impl Fn(&mut Model)) -> u32 {
    let mut changes = 0;
    for _ in 0..240 {
        let before = map(model).to_owned();
        each_frame(model);
        play(model, 1);
        changes += u32::from(map(model) != before);
    }
    changes
}

#[test]
fn halving_and_then_doubling_restores_the_levels_own_count() {
    let mut model = model(level("field", Some(1000)), Mode::OPTIMIZED);
    // With a tick between two presses, and without.
    for frames in [1, 0] {
        for (action, expected) in [(Action::HalveMobs, 16), (Action::DoubleMobs, 1000)] {
            for _ in 0..6 {
                perform(&mut model, action.clone());
                play(&mut model, frames);
            }
            play(&mut model, 1);
            assert_eq!(mobs(&model), expected);
        }
    }
}

#[test]
fn flipping_a_horde_to_naive_is_held_back_and_the_offer_flips_with_fewer() {
    let mut model = model(level("field", Some(100_000)), Mode::TUNED);
    perform(&mut model, Action::FlipMode);
    let Held { reason, offers, .. } = held(&model).unwrap().clone();
    assert!(reason.contains("100,000 mobs") && reason.ends_with(" s a tick."), "{reason}");
    assert_eq!(model.game.sandbox.mode(), Mode::TUNED);

    perform(&mut model, Action::Accept(offers[0].inputs.clone()));
    play(&mut model, 1);
    assert_eq!(model.game.sandbox.mode(), Mode::NAIVE);
    assert!(mobs(&model) < 20_000);
    assert!(model.view.dialogs.is_empty());
}

#[test]
fn a_search_that_is_held_back_is_skipped_and_leaves_no_card() {
    let mut model = model(level("field", Some(100_000)), Mode::TUNED);
    perform_all(&mut model, [Action::FlipMode, Action::NextVariant(Technique::Search)]);
    let search = model.game.sandbox.mode().name(Technique::Search);
    assert!(["rtree", "tracker"].contains(&search), "{search}");
    assert!(model.view.dialogs.is_empty());
}

#[test]
fn a_start_that_would_freeze_waits_until_the_load_is_lighter() {
    let mut model = model(level("field", Some(100_000)), Mode::NAIVE);
    model.weigh_load();
    perform_all(&mut model, [Action::Back, Action::NextVariant(Technique::Sound)]);
    play(&mut model, 3);
    assert_eq!(model.game.sandbox.now(), 0);

    perform(&mut model, Command::Mobs(100).into());
    play(&mut model, 1);
    assert_eq!(model.game.sandbox.now(), 1);
}

#[test]
fn a_portal_to_too_many_mobs_is_held_back_and_the_player_stays() {
    let text = r#"Level(map: ["...."], player: (0, 0), portals: [(at: (2, 0), to: "meadow")],
        spawners: [(species: "hen", at: (0, 0))])"#;
    let setup = Setup { mobs: Some(300), ..try_text(Path::new(""), text).unwrap() };
    let mut model = model(setup, Mode::NAIVE);
    perform(&mut model, Command::Walk(2, 0).into());
    play(&mut model, 60);
    assert_eq!(map(&model), "scene");
    assert!(held(&model).unwrap().reason.contains("Millbrook Meadow"));
}

#[test]
fn a_key_held_through_a_portal_arrives_once() {
    let mut model = meadow();
    perform_all(&mut model, [Command::Watch(true).into(), Command::Teleport(30, 37).into()]);
    perform(&mut model, Command::Steer(0, -1).into());
    assert_eq!(map_changes(&mut model, |_| {}), 1);
}

#[test]
fn a_button_held_through_a_portal_arrives_once() {
    let mut model = meadow();
    perform_all(&mut model, [Command::Watch(true).into(), Command::Teleport(30, 37).into()]);
    perform(&mut model, Action::Press(Point::new(30.5, 36.0)));
    let point_above_player = |model: &mut Model| {
        let player = model.game.sandbox.world.mobs.position[0];
        perform(model, Action::Drag(player - Point::new(0.0, 1.5)));
    };
    assert_eq!(map_changes(&mut model, point_above_player), 1);
}

#[test]
fn a_click_anywhere_on_a_portals_picture_leads_through_it() {
    let mut model = meadow();
    perform(&mut model, Action::Press(Point::new(30.1, 35.2)));
    play(&mut model, 120);
    assert_eq!(map(&model), "crypt");
}

#[test]
fn seeing_the_difference_is_safe_and_leads_back_to_the_same_place_and_score() {
    let mut model = meadow();
    model.game.sandbox.world.quest.rewards = 100;
    perform_all(&mut model, [Command::Teleport(40, 36).into(), Action::HalveMobs]);
    play(&mut model, 2);
    let state = |model: &Model| {
        let world = &model.game.sandbox.world;
        let place = (map(model).to_owned(), world.mobs.position[0].cell());
        (place, mobs(model), world.player.watching, world.quest.rewards, model.game.sandbox.mode())
    };
    let before = state(&model);

    // Asking twice must not make the fair the place to go back to.
    for _ in 0..2 {
        perform(&mut model, Action::SeeDifference);
        play(&mut model, 3);
    }
    let world = &model.game.sandbox.world;
    assert_eq!((map(&model), model.game.sandbox.mode()), ("fair", Mode::NAIVE));
    assert!(world.player.watching);
    let mut crowding = std::collections::HashMap::new();
    for position in &world.mobs.position {
        *crowding.entry((position.x as i32 / 8, position.y as i32 / 8)).or_insert(0) += 1;
    }
    assert!(crowding.values().all(|&here| here * 20 < mobs(&model)), "the mobs are spread out");

    perform_all(&mut model, [Action::FlipMode, Action::Back]);
    play(&mut model, 1);
    assert_eq!(state(&model), before);
}

#[test]
fn flipping_twice_in_a_pause_keeps_both_sides_figures() {
    let mut model = model(level("article", Some(10)), Mode::NAIVE);
    play(&mut model, 40);
    perform(&mut model, Action::FlipMode);
    play(&mut model, 40);
    for action in [Action::Pause, Action::FlipMode, Action::FlipMode] {
        perform(&mut model, action);
        play(&mut model, 40);
    }
    let checks = |mode| model.game.meter.latest(mode).unwrap().counter(Counter::Checks);
    assert_eq!(checks(Mode::NAIVE), 100.0);
    assert!(checks(Mode::OPTIMIZED) < 100.0);
}

#[test]
fn the_side_that_is_not_running_is_estimated_and_then_marked_with_its_age() {
    let mut model = model(level("article", Some(10)), Mode::OPTIMIZED);
    play(&mut model, 40);
    while model.game.budget(Mode::NAIVE).is_none() {
        model.game.estimate_other_mode();
    }
    assert_eq!(model.game.budget(Mode::NAIVE).unwrap().origin, Origin::Estimated);

    perform(&mut model, Action::FlipMode);
    play(&mut model, 180);
    assert_eq!(model.game.budget(Mode::NAIVE).unwrap().origin, Origin::Running);
    let origin = model.game.budget(Mode::OPTIMIZED).unwrap().origin;
    assert!(matches!(origin, Origin::Earlier { seconds_ago: 3.0..3.3 }), "{origin:?}");
}

#[test]
fn only_the_frame_of_a_switch_counts_as_a_rebuild() {
    let mut model = model(level("article", Some(10)), Mode::NAIVE);
    play(&mut model, 5);
    perform(&mut model, Action::FlipMode);
    play(&mut model, 5);
    let frames = &model.game.meter.history.frames;
    let rebuilds: Vec<usize> = (0..10).filter(|&index| frames[index].is_rebuild).collect();
    assert_eq!(rebuilds, [0, 5]);
}

#[test]
fn sneaking_twice_in_a_pause_leaves_the_player_in_the_open() {
    let mut model = meadow();
    perform_all(&mut model, [Action::Pause, Action::Sneak, Action::Sneak, Action::Pause]);
    play(&mut model, 2);
    assert!(!model.game.sandbox.world.player.sneaking);
    perform(&mut model, Action::Sneak);
    play(&mut model, 2);
    assert!(model.game.sandbox.world.player.sneaking);
}

#[test]
fn escape_closes_the_newest_dialog_first() {
    let mut model = meadow();
    perform_all(&mut model, [Action::ShowLessons, Action::ToggleKeys, Action::Back]);
    assert!(matches!(model.view.dialogs.top_card(), Some(Dialog::Lessons)));
    perform(&mut model, Action::Back);
    assert!(model.view.dialogs.is_empty());
}

#[test]
fn a_click_that_closes_a_menu_does_not_use_the_tool() {
    let mut model = meadow();
    let click = Action::Press(Point::new(40.0, 40.0));
    perform_all(&mut model, [Action::ChooseTool(Tool::Lure), Action::ToggleMenu(Menu::Maps)]);
    perform(&mut model, click.clone());
    play(&mut model, 1);
    assert!(model.view.dialogs.is_empty());
    assert!(model.game.sandbox.world.lure.is_none());
    perform(&mut model, click);
    play(&mut model, 1);
    assert!(model.game.sandbox.world.lure.is_some());
}

#[test]
fn a_reset_asks_before_it_takes_a_score_away() {
    let mut model = meadow();
    model.game.sandbox.world.quest.rewards = 100;
    perform_all(&mut model, [Action::Reset, Action::Back, Action::Reset]);
    play(&mut model, 1);
    assert_eq!(model.game.sandbox.world.quest.rewards, 100);
    perform(&mut model, Action::Reset);
    play(&mut model, 1);
    assert_eq!(model.game.sandbox.world.quest.rewards, 0);
}

#[test]
fn a_reload_keeps_the_mob_count_and_the_scope_and_a_reset_then_undoes_them() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.ron");
    let text = r#"Level(map: ["..."], spawners: [(species: "hen", at: (1, 0), count: 10)])"#;
    std::fs::write(&path, text).unwrap();
    let mut model = model(level(path.to_str().unwrap(), None), Mode::OPTIMIZED);
    perform_all(&mut model, [Action::DoubleMobs, Command::Scope(Scope::Off).into()]);
    play(&mut model, 1);

    std::fs::write(&path, text.replace("10", "100")).unwrap();
    assert!(model.reload_changed_files(1.0));
    play(&mut model, 1);
    assert_eq!((mobs(&model), model.game.sandbox.world.scope), (200, Scope::Off));

    perform(&mut model, Action::Reset);
    play(&mut model, 1);
    assert_eq!((mobs(&model), model.game.sandbox.world.scope), (100, Scope::Everyone));
}

#[test]
fn the_other_variants_figures_stay_and_go_stale_with_the_mob_count() {
    let mut model = model(level("article", Some(10)), Mode::NAIVE);
    play(&mut model, 40);
    perform(&mut model, Action::FlipMode);
    play(&mut model, 40);
    let meter = &model.game.meter;
    let before = meter.other(Mode::OPTIMIZED, Technique::Search).unwrap().clone();
    assert_eq!(before.counter(Counter::Checks), 100.0);
    assert!(meter.now.as_ref().unwrap().counter(Counter::Checks) < 100.0);
    assert!(meter.is_current(&before));

    perform(&mut model, Action::DoubleMobs);
    play(&mut model, 2);
    assert!(!model.game.meter.is_current(&before));
}

#[test]
fn the_exported_history_has_a_line_for_each_frame_and_a_cell_for_each_heading() {
    let mut model = model(level("groups", None), Mode::NAIVE);
    play(&mut model, 5);
    let csv = model.game.meter.history.to_csv();
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert!(csv.starts_with("seconds,frame_ms,ticks,mode,mobs,search_ms,search_allocations,"));
    assert_eq!(rows.len(), 6);
    let checks = rows[0].iter().position(|&head| head == "search.checks").unwrap();
    for row in &rows[1..] {
        assert_eq!(row.len(), rows[0].len());
        assert_eq!([row[3], row[4], row[checks]], ["naive", "19", "342"]);
    }
}

#[test]
fn a_level_saved_elsewhere_keeps_its_image_and_replaces_nothing_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let star = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/effects/star.png");
    std::fs::copy(star, folder.path().join("own.png")).unwrap();
    let text = r#"Level(map: ["..."], graphics: {"own": (image: "own.png")},
        species: {"own": (graphic: "own")}, spawners: [(species: "own", at: (1, 0), count: 3)])"#;
    let mut model = model(try_text(folder.path(), text).unwrap(), Mode::NAIVE);
    let path = folder.path().join("elsewhere/copy.ron").display().to_string();
    let save =
        [Action::OpenSave, Action::EditSavePath(path.clone()), Action::SaveLevel(Existing::Keep)];

    perform_all(&mut model, save.clone());
    let original = model.game.sandbox.world.level.graphics()[0].key;
    assert_eq!(level(&path, None).level.graphics()[0].key, original);

    perform_all(&mut model, save);
    let Some(Dialog::Save(form)) = model.view.dialogs.top_card() else { panic!("no form") };
    assert!(matches!(form.failure, Some(SaveFailure::FileExists)));
}

#[test]
fn a_file_replaces_a_game_with_a_score_only_after_a_question() {
    let bundle = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v2/bundle.zip");
    let mut model = meadow();
    model.game.sandbox.world.quest.rewards = 100;
    perform(&mut model, Action::File(FileAction::Open("missing.ron".into())));
    assert!(model.view.dialogs.is_empty() && model.view.toasts.len() == 1);

    perform(&mut model, Action::File(FileAction::Open(bundle)));
    assert!(matches!(model.view.dialogs.top_card(), Some(Dialog::ConfirmLoss(_))));
    assert_eq!(map(&model), "meadow");
    perform(&mut model, Action::Confirm);
    assert!(model.view.dialogs.is_empty() && model.game.has_replay());
    assert_eq!(map(&model), "yard");
    assert!(model.maps().iter().any(|map| map.name == "cellar"));
}
