//! Built walls and painted mobs are never lost without a question.

use super::tests::{model, play};
use super::{Action, Dialog, Model, SaveFailure, SaveForm, perform};
use crate::content::files::Existing;
use crate::sim::Command;
use crate::techniques::mode::Mode;
use crate::tests::scene::{self, level};

fn is_asking(model: &Model) -> bool {
    matches!(model.view.dialogs.top_card(), Some(Dialog::ConfirmLoss(_)))
}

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
    let form = SaveForm { path: "my/dir/Wald".to_owned(), failure: None };
    assert_eq!(form.file(true), Some("Wald.ron".into()));
    assert_eq!(form.file(false), Some("my/dir/Wald.ron".into()));
}
