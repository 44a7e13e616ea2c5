//! Walls, mobs and stances that the user has changed are never lost without a question.

use super::run_tests::{is_asking, world};
use super::tests::{model, play};
use super::{Action, Dialog, FileAction, Model, SaveFailure, SaveForm, perform};
use crate::content::files::Existing;
use crate::content::{Cell, Power};
use crate::lab::WorldChoice;
use crate::sim::{Command, Stance};
use crate::techniques::mode::Mode;
use crate::tests::scene::{self, level};
use std::fs;
use std::path::Path;

fn edit(model: &mut Model, command: Command) {
    perform(model, command.into());
    play(model, 1);
    assert!(model.game.has_unsaved_edits());
}

#[test]
fn every_way_to_a_new_map_asks_before_it_drops_edits() {
    let fair = || "fair".to_owned();
    for way in [
        Action::Reset,
        Action::Play(fair()),
        Action::PlayAgain,
        Action::Travel(fair()),
        Action::File(FileAction::Open("tests/cases/sentry.ron".into())),
        Action::DoubleMobs,
        Command::Mobs(2000).into(),
        Action::Accept(vec![Command::Mobs(2000).into()]),
    ] {
        let mut model = model(level("field", Some(1000)), Mode::TUNED);
        edit(&mut model, Command::Spawn("wolf".to_owned(), 5, 5, 1));
        perform(&mut model, way.clone());
        play(&mut model, 2);
        assert!(is_asking(&model) && model.game.has_unsaved_edits(), "{way:?}");
        perform(&mut model, Action::Confirm);
        play(&mut model, 2);
        assert!(!is_asking(&model) && !model.game.has_unsaved_edits(), "{way:?}");
    }
}

#[test]
fn a_portal_waits_for_the_answer() {
    let text = r#"Level(player: (0, 0), map: ["....."], portals: [(at: (1, 0), to: "meadow")])"#;
    let mut model = model(scene::text(text), Mode::TUNED);
    edit(&mut model, Command::Wall(4, 0, true));
    perform(&mut model, Command::Walk(1, 0).into());
    play(&mut model, 60);
    assert!(is_asking(&model) && model.game.has_unsaved_edits());
    perform(&mut model, Action::Confirm);
    play(&mut model, 1);
    assert_eq!(model.game.sandbox.world.level.key, "meadow");
}

#[test]
fn edits_that_stay_or_are_saved_need_no_question() {
    let folder = tempfile::tempdir().unwrap();
    let mut model = model(level("meadow", Some(50)), Mode::TUNED);
    edit(&mut model, Command::Spawn("wolf".to_owned(), 5, 5, 1));
    perform(&mut model, Action::DoubleMobs);
    assert!(!is_asking(&model));

    let path = folder.path().join("mine").display().to_string();
    for action in [Action::OpenSave, Action::EditSavePath(path), Action::SaveLevel(Existing::Keep)]
    {
        perform(&mut model, action);
    }
    perform(&mut model, Action::Reset);
    assert!(!is_asking(&model));
}

#[test]
fn a_level_is_saved_only_under_a_name_and_a_download_has_no_folder() {
    let mut model = model(level("meadow", Some(0)), Mode::TUNED);
    perform(&mut model, Action::OpenSave);
    for path in ["", " ", ".ron", "levels/", "levels/.old"] {
        perform(&mut model, Action::EditSavePath(path.to_owned()));
        perform(&mut model, Action::SaveLevel(Existing::Keep));
        let Some(Dialog::Save(form)) = model.view.dialogs.top_card() else { panic!("{path:?}") };
        assert!(matches!(form.failure, Some(SaveFailure::NoName)), "{path:?}");
    }
    let form = SaveForm { path: "my/dir/Wald".to_owned(), is_bundle: false, failure: None };
    assert_eq!(form.file(true), Some("Wald.ron".into()));
    assert_eq!(form.file(false), Some("my/dir/Wald.ron".into()));
}

#[test]
fn a_changed_stance_is_an_edit_and_quitting_asks_too() {
    let mut model = model(level("meadow", Some(0)), Mode::TUNED);
    let faction = world(&model).level.faction(world(&model).factions()[1]).to_owned();
    edit(&mut model, Command::Stance(faction.clone(), faction, Stance::Hostile));
    for way in [Action::Reset, Action::Quit] {
        perform(&mut model, way);
        assert!(is_asking(&model) && !model.view.window.wants_to_quit);
    }
    perform(&mut model, Action::Confirm);
    assert!(model.view.window.wants_to_quit);
}

const ROOM: &str = r#"Level(player: (0, 0), map: ["....."])"#;

/// It plays `home`. No portal leads to `other`.
fn in_pack(folder: &Path) -> Model {
    fs::create_dir(folder.join("levels")).unwrap();
    for name in ["home", "other"] {
        fs::write(folder.join(format!("levels/{name}.ron")), ROOM).unwrap();
    }
    let choice = WorldChoice { pack: Some(folder.to_owned()), ..WorldChoice::default() };
    model(choice.open().unwrap(), Mode::TUNED)
}

fn change(model: &mut Model, file: &Path, text: &str) {
    fs::write(file, text).unwrap();
    assert!(model.reload_changed_files(1.0));
}

#[test]
fn a_level_that_the_game_does_not_need_restarts_nothing_and_is_fresh_when_visited() {
    let folder = tempfile::tempdir().unwrap();
    let mut model = in_pack(folder.path());
    model.game.journal.recorder.write_to(&folder.path().join("game.ron")).unwrap();
    // The menu of maps reads every level.
    model.maps();
    play(&mut model, 10);
    for name in ["other", "new"] {
        let file = folder.path().join(format!("levels/{name}.ron"));
        change(&mut model, &file, &ROOM.replace(".....", "......."));
        assert!(model.game.sandbox.now() == 10 && model.game.journal.recorder.is_writing());
    }
    assert!(model.maps().iter().any(|map| map.name == "new"));
    perform(&mut model, Action::Travel("other".to_owned()));
    play(&mut model, 1);
    model.reload_changed_files(1.0);
    play(&mut model, 1);
    assert_eq!((world(&model).level.key.as_str(), world(&model).map.width), ("other", 7));

    change(&mut model, &folder.path().join("levels/newest.ron"), ROOM);
    perform(&mut model, Action::Travel("newest".to_owned()));
    play(&mut model, 1);
    assert_eq!(world(&model).level.key, "newest");
}

#[test]
fn a_reload_keeps_walls_and_asks_before_it_drops_other_edits() {
    let folder = tempfile::tempdir().unwrap();
    let home = folder.path().join("levels/home.ron");
    let mut model = in_pack(folder.path());
    edit(&mut model, Command::Wall(4, 0, true));
    change(&mut model, &home, &ROOM.replace("(0, 0)", "( 1, 0)"));
    play(&mut model, 1);
    assert!(!is_asking(&model) && !world(&model).map.is_open(Cell::new(4, 0)));

    edit(&mut model, Command::Spawn("hen".to_owned(), 2, 0, 3));
    for text in [ROOM.to_owned(), ROOM.replace("(0, 0)", "(  2, 0)")] {
        change(&mut model, &home, &text);
        play(&mut model, 1);
        assert!(is_asking(&model) && world(&model).mob_count() == 3);
    }
    perform(&mut model, Action::Confirm);
    play(&mut model, 1);
    assert_eq!((world(&model).mob_count(), world(&model).level.start), (0, Some(Cell::new(2, 0))));
}

fn save_as(model: &mut Model, path: &Path) {
    let path = path.display().to_string();
    for action in [Action::OpenSave, Action::EditSavePath(path), Action::SaveLevel(Existing::Keep)]
    {
        perform(model, action);
    }
    assert!(model.view.dialogs.is_empty());
}

fn step_through_portal(model: &mut Model, to: &str) {
    let portal = world(model).level.portals.iter().find(|portal| portal.to == to).unwrap().at;
    let before = world(model).level.key.clone();
    perform(model, Command::Teleport(portal.x, portal.y + 1).into());
    perform(model, Command::Walk(portal.x, portal.y).into());
    play(model, 60);
    assert_ne!(world(model).level.key, before);
}

#[test]
fn a_saved_map_is_still_there_after_a_portal_trip_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.ron");
    let mut playing = model(level("meadow", Some(0)), Mode::TUNED);
    edit(&mut playing, Command::Wall(40, 36, true));
    save_as(&mut playing, &file);
    let reopened = model(level(file.to_str().unwrap(), None), Mode::TUNED);
    for mut model in [playing, reopened] {
        for _ in 0..2 {
            step_through_portal(&mut model, "crypt");
            step_through_portal(&mut model, "meadow");
            assert!(!world(&model).map.is_open(Cell::new(40, 36)));
        }
        assert_eq!(world(&model).quest.progress(), (0, 10));
    }
}

#[test]
fn a_level_of_a_bundle_is_saved_as_a_bundle_that_opens_on_it() {
    let folder = tempfile::tempdir().unwrap();
    let pack = Some("tests/fixtures/v2/bundle.zip".into());
    let choice = WorldChoice { pack, level: Some("yard".to_owned()), ..WorldChoice::default() };
    let mut editing = model(choice.open().unwrap(), Mode::TUNED);
    let start = world(&editing).level.start.unwrap();
    let wall = world(&editing).map.open_near(start, |cell| cell != start).unwrap();
    edit(&mut editing, Command::Wall(wall.x, wall.y, true));
    save_as(&mut editing, &folder.path().join("mine"));

    let mut opening = model(level("groups", None), Mode::TUNED);
    perform(&mut opening, Action::File(FileAction::Open(folder.path().join("mine.zip"))));
    assert!(world(&opening).level.key == "yard" && !world(&opening).map.is_open(wall));
    assert!(!opening.game.has_replay());
}

#[test]
fn the_ring_of_the_walls_power_is_not_saved() {
    let mut model = model(level("meadow", Some(0)), Mode::TUNED);
    let before = world(&model).to_level();
    model.game.sandbox.world.quest.ranks[Power::Walls] = 1;
    perform(&mut model, Action::UsePower(Power::Walls));
    play(&mut model, 1);
    assert!(world(&model).map.tiles != world(&model).level.map.tiles);
    assert!(world(&model).to_level() == before);
}
