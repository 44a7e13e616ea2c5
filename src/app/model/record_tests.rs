//! Scores and settings outlast the program.

use super::run_tests::{play_to_the_end, world};
use super::tests::{model, play};
use super::{Action, Dialog, Model, Storage, WindowState, perform, records};
use crate::lab::WorldChoice;
use crate::sim::{Command, Setup};
use crate::techniques::mode::Mode;
use crate::tests::scene::level;
use std::fs;
use std::path::Path;

const TWO_HUNTS: &str = "tests/cases/two-hunts";
const SCORES: &str = "best-scores.json";

fn hunt(name: &str) -> Setup {
    let (pack, level) = (Some(TWO_HUNTS.into()), Some(name.to_owned()));
    WorldChoice { pack, level, ..WorldChoice::default() }.open().unwrap()
}

fn start(setup: Setup, folder: &Path) -> Model {
    let mut model = model(setup, Mode::TUNED);
    model.storage = Storage::Folder(folder.to_owned());
    model
}

/// Of the run and of the hunt, as the card of games has them.
fn best_scores(model: &mut Model) -> Vec<Option<u32>> {
    perform(model, Action::ShowGames);
    let Some(Dialog::Games(games)) = model.view.dialogs.top_card() else { panic!("no card") };
    let scores = games.iter().map(|game| game.best).collect();
    perform(model, Action::Back);
    scores
}

/// Returns the score, and the best before it.
fn win(model: &mut Model) -> (u32, Option<u32>) {
    perform(model, Command::Attack(1).into());
    let ending = play_to_the_end(model);
    assert_eq!(ending.no_record, None);
    (ending.score, ending.best_before)
}

#[test]
fn two_hunts_with_as_many_bounties_have_a_best_score_each() {
    let folder = tempfile::tempdir().unwrap();
    let (easy, none) = win(&mut start(hunt("easy"), folder.path()));
    let (hard, also_none) = win(&mut start(hunt("hard"), folder.path()));
    assert!(hard < easy && none.is_none() && also_none.is_none());
    assert_eq!(best_scores(&mut start(hunt("easy"), folder.path())), [None, Some(easy)]);
    assert_eq!(win(&mut start(hunt("hard"), folder.path())), (hard, Some(hard)));
}

#[test]
fn the_scores_of_the_last_release_go_to_the_games_that_they_were_won_in() {
    let folder = tempfile::tempdir().unwrap();
    let pack = serde_json::to_string(&fs::canonicalize(TWO_HUNTS).unwrap()).unwrap();
    let old = fs::read_to_string("tests/cases/best-scores.json").unwrap();
    let old = old.replace("/home/ada/two-hunts", pack.trim_matches('"'));
    fs::write(folder.path().join(SCORES), old).unwrap();

    assert_eq!(win(&mut start(hunt("hard"), folder.path())).1, None);
    let (score, before) = win(&mut start(hunt("easy"), folder.path()));
    assert_eq!(before, Some(1001));
    assert_eq!(win(&mut start(hunt("easy"), folder.path())).1, Some(score.max(1001)));
    for first in ["meadow", "crypt", "horde", "field"] {
        let mut model = start(level(first, None), folder.path());
        assert_eq!(best_scores(&mut model), [Some(41_200), Some(2310)], "{first}");
    }
}

#[test]
fn games_that_end_together_lose_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let setups = [hunt("easy"), hunt("hard")];
    let storage = || Storage::Folder(folder.path().to_owned());
    std::thread::scope(|scope| {
        for setup in &setups {
            scope.spawn(move || {
                for score in 1..=20 {
                    let before = records::enter(&mut storage(), setup, &setup.level, score);
                    assert_eq!(before, Ok((score > 1).then(|| score - 1)));
                }
            });
        }
    });
}

#[test]
fn a_newer_or_a_damaged_file_is_left_alone_and_nobody_is_told_to_delete_it() {
    let folder = tempfile::tempdir().unwrap();
    let setup = hunt("easy");
    for (json, cause) in
        [(r#"{"version": 9, "games": []}"#, "newer"), (r#"{"horde": 9"#, "damaged")]
    {
        fs::write(folder.path().join(SCORES), json).unwrap();
        let mut storage = Storage::Folder(folder.path().to_owned());
        let said = records::enter(&mut storage, &setup, &setup.level, 1).unwrap_err().to_string();
        assert!(
            said.contains(SCORES) && said.contains(cause) && !said.contains("delete"),
            "{said}"
        );
        assert_eq!(fs::read_to_string(folder.path().join(SCORES)).unwrap(), json);
    }
}

#[test]
fn seeing_the_difference_first_leaves_the_hunt_its_record() {
    let folder = tempfile::tempdir().unwrap();
    let mut model = start(hunt("easy"), folder.path());
    for action in [Action::SeeDifference, Action::Back] {
        perform(&mut model, action);
        play(&mut model, 2);
    }
    let bounty = world(&model).mobs.id.last().unwrap().0;
    perform(&mut model, Command::Attack(bounty).into());
    assert_eq!(play_to_the_end(&mut model).no_record, None);
}

#[test]
fn the_settings_that_were_changed_come_back_and_a_flag_does_not() {
    let mut model = model(level("groups", None), Mode::TUNED);
    model.view.window.muted = true;
    let before = model.view.window;
    for action in
        [Action::SetVolume(0.25), Action::ResizeInterface { larger: true }, Action::ToggleCalm]
    {
        perform(&mut model, action);
    }
    model.view.window.remember(&before, &mut model.storage).unwrap();
    let mut next = WindowState::default();
    next.recall(&model.storage).unwrap();
    assert_eq!((next.muted, next.volume, next.interface_scale), (false, 0.25, 1.125));
    assert!(next.is_calm());

    before.remember(&next, &mut model.storage).unwrap();
    next.recall(&model.storage).unwrap();
    assert!(next.muted);
}
