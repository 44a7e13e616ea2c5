//! The files that the window writes when asked: levels, screenshots and the history.

use super::{Dialog, Model, SaveFailure, SaveForm};
use crate::app::game::News;
use crate::content::files::{self, Existing, Place, ZipEntries};
use crate::content::{Pack, Problems, limits};
use crate::lab;
use crate::sim::{Setup, World};
use std::path::{Path, PathBuf};

/// The form suggests a new file beside the level's own, or in the user's pack: there the level
/// finds the same assets and portals.
pub fn open_form(model: &mut Model) {
    let world = &model.game.sandbox.world;
    let folder = match &world.level.place {
        Place::Disk(file) => file.parent().map(Path::to_owned),
        Place::BuiltIn(_) => world.setup.pack.folder.as_ref().map(|pack| pack.join("levels")),
    };
    let is_bundle = needs_bundle(&world.setup.pack);
    let folder = folder.filter(|_| !is_bundle && !cfg!(target_arch = "wasm32")).unwrap_or_default();
    let mut form = SaveForm { path: String::new(), is_bundle, failure: None };
    form.path = unused_path(&folder, &world.level.key, form.extension()).display().to_string();
    model.view.dialogs.open(Dialog::Save(form));
}

/// A level file cannot lead into a bundle, or to the other files that a web page was given.
fn needs_bundle(pack: &Pack) -> bool {
    let is_bundle = pack.folder.as_deref().and_then(files::bundle_of).is_some();
    is_bundle || (cfg!(target_arch = "wasm32") && pack.used_files().len() > 1)
}

pub fn edit_path(model: &mut Model, path: String) {
    if let Some(Dialog::Save(form)) = model.view.dialogs.top_card_mut() {
        form.path = path;
        form.failure = None;
    }
}

pub fn submit(model: &mut Model, existing: Existing) {
    let Some(Dialog::Save(form)) = model.view.dialogs.top_card_mut() else { return };
    let Some(path) = form.file(cfg!(target_arch = "wasm32")) else {
        form.failure = Some(SaveFailure::NoName);
        return;
    };
    if existing == Existing::Keep && path.exists() {
        form.failure = Some(SaveFailure::FileExists);
        return;
    }
    let world = &model.game.sandbox.world;
    let bytes = if form.is_bundle { level_as_bundle(world) } else { level_as_file(world, &path) };
    if let Err(problems) = bytes.and_then(|bytes| Ok(files::save(&path, &bytes, existing)?)) {
        form.failure = Some(SaveFailure::Other(problems));
        return;
    }
    model.game.note_saved_edits();
    // The game's own save must not reload the scene that it holds.
    if let Some(setup) = model.reloader.look(&model.game, &model.start.setup) {
        model.start.setup = setup;
        model.maps.take();
    }
    model.view.dialogs.close(|dialog| matches!(dialog, Dialog::Save(_)));
    let how = if cfg!(target_arch = "wasm32") { "Open that file" } else { "Drop it on the game" };
    model.view.note(format!("Saved {}. {how} to play it.", path.display()));
}

/// Saves in the current folder under a name that is not taken. Returns what to tell the user.
pub fn save_new(stem: &str, extension: &str, bytes: &[u8]) -> News {
    let path = unused_path(Path::new(""), stem, extension);
    if let Err(problem) = files::save(&path, bytes, Existing::Keep) {
        return News::warning(problem);
    }
    let whole_path = std::path::absolute(&path).unwrap_or(path);
    News::Note(format!("Saved {}.", whole_path.display()))
}

/// The first of `stem-1`, `stem-2` and so on that does not exist.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut paths = (1..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// The entries of a bundle with the whole pack, and with this replay.
pub(super) fn bundle(setup: &Setup, replay: String) -> Result<ZipEntries, Problems> {
    // A broken level elsewhere in the pack must not cost the user this game.
    setup.pack.load_own_levels().ok();
    lab::bundle_game(setup, replay)
}

/// The pack, with this map in the place of its level. An empty replay makes it open on that map.
fn level_as_bundle(world: &World) -> Result<Vec<u8>, Problems> {
    let setup = Setup { level: world.level.clone(), ..world.setup.clone() };
    let replay = format!(r#"Replay(version: {}, pack: "", level: "", ticks: 0)"#, limits::VERSION);
    let mut entries = bundle(&setup, replay)?;
    entries.insert(format!("levels/{}.ron", world.level.key), world.to_level().to_ron().into());
    Ok(files::make_bundle(&entries)?)
}

/// Wherever it is saved, it finds its images and clips, and the portals lead back to it.
fn level_as_file(world: &World, path: &Path) -> Result<Vec<u8>, Problems> {
    let mut level = world.to_level();
    let folder = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
    if let Place::Disk(original) = &world.level.place
        && folder(original) != folder(path)
    {
        for written in level.paths_mut() {
            *written = world.level.place.sibling(written).resolved().path().display().to_string();
        }
    }
    let key = &world.level.key;
    let maps = world.setup.pack.reachable(&world.level)?;
    if maps.iter().flat_map(|map| &map.portals).any(|portal| portal.to == *key) {
        level.stands_for.get_or_insert(key.clone());
    }
    Ok(level.to_ron().into())
}
