//! Opens a bundle, a level or a replay in place of the game, and saves the game as such a file.

use super::{Departure, Model, Purpose, saving};
use crate::app::game::{News, Reloader};
use crate::content::files::{self, Place, has_extension};
use crate::content::{Document, Problem, Problems};
use crate::lab::{self, Replay, WorldChoice};
use crate::sim::Setup;
use crate::techniques::mode::Registry;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    /// Asks first, if there is a score or an edit to lose.
    Open(PathBuf),
    /// Only a web page can show a file picker.
    Pick,
    SaveGame,
}

impl FileAction {
    /// The label of a control for [`Self::SaveGame`].
    pub const SAVE_GAME: &str =
        if cfg!(target_arch = "wasm32") { "Download this game" } else { "Save this game" };

    /// Of files that come together, such as a level and its images, one stands for them all.
    pub fn open_one_of(paths: &[PathBuf]) -> Option<Self> {
        let first = |extension| paths.iter().find(|path| has_extension(path, extension));
        let replay = || paths.iter().find(|path| has_extension(path, "ron") && is_replay(path));
        let chosen = first("zip").or_else(replay).or(first("ron")).or(paths.first())?;
        Some(Self::Open(chosen.clone()))
    }
}

struct OpenedGame {
    setup: Setup,
    replay: Option<Replay>,
}

pub fn perform(model: &mut Model, action: FileAction) {
    match action {
        FileAction::Open(path) => open(model, &path),
        FileAction::Pick => model.view.window.wants_file_picker = true,
        FileAction::SaveGame => {
            let news = save(model).unwrap_or_else(News::warning);
            model.view.tell(news);
        }
    }
}

fn open(model: &mut Model, path: &Path) {
    let opened = match load(path, &model.registry) {
        Ok(opened) => opened,
        Err(problems) => return model.view.tell(News::warning(problems)),
    };
    if model.confirm_loss(Departure::Open(path.to_owned())) {
        begin(model, opened, &Place::Disk(path.to_owned()).file_name());
    }
}

fn load(path: &Path, registry: &Registry) -> Result<OpenedGame, Problems> {
    files::open_bundle(path)?;
    let mut choice = WorldChoice::default();
    let is_bundle = files::bundle_of(path) == Some(path);
    let has_replay = if is_bundle { !lab::replays_in(path).is_empty() } else { is_replay(path) };
    if has_replay {
        let (setup, replay) = Replay::open(path, &choice, registry)?;
        // The replay of a saved level only names it.
        return Ok(OpenedGame { setup, replay: (replay.length() > 0).then_some(replay) });
    }
    if files::is_folder(path) {
        choice.pack = Some(path.to_owned());
    } else if has_extension(path, "ron") {
        choice.level = Some(path.display().to_string());
    } else {
        let message = "not a bundle (.zip), or a level or a replay (.ron)";
        return Err(Problem::in_file(path.display(), message).into());
    }
    Ok(OpenedGame { setup: choice.open()?, replay: None })
}

fn is_replay(path: &Path) -> bool {
    Document::read(&Place::Disk(path.to_owned())).is_ok_and(|document| document.is_replay())
}

fn begin(model: &mut Model, OpenedGame { setup, replay }: OpenedGame, name: &str) {
    model.view.reset();
    model.view.camera.centre = setup.level.map.area().centre();
    model.view.note(format!("Opened {name}."));
    model.reloader = Reloader::default();
    model.maps.take();
    model.purpose = Purpose::Sandbox;
    model.start.setup = setup;
    model.game.begin(&model.start);
    model.game.pace.run_normally();
    if let Some(replay) = replay {
        if let Some(warning) = replay.media_warning(&model.start.setup.pack) {
            model.view.tell(News::Warning(warning));
        }
        model.game.load_replay(replay);
    }
    model.weigh_load();
}

/// A replay is enough, unless the game has read files that only this user has.
fn save(Model { game, start, reloader, .. }: &mut Model) -> Result<News, Problems> {
    let world = &game.sandbox.world;
    game.journal.recorder.note_last_digest(world);
    let replay = game.journal.recorder.finished(game.timeline.length());
    if !world.setup.pack.has_own_files() {
        return Ok(saving::save_new("throng-game", "ron", replay.as_bytes()));
    }
    // A level that this game does not need may have changed, and `start` has it as it is now.
    let is_stale = world.setup.pack.change_stamp() != 0 && !reloader.is_behind;
    let pack = if is_stale { &start.setup.pack } else { &world.setup.pack };
    let entries = saving::bundle(&Setup { pack: pack.clone(), ..world.setup.clone() }, replay)?;
    Ok(saving::save_new("throng-game", "zip", &files::make_bundle(&entries)?))
}
