//! The files that the window writes when asked: levels, screenshots and the history.

use super::App;
use super::game::News;
use super::view::Panel;
use crate::content::Problem;
use crate::content::files::{self, Existing, Place, has_extension};
use crate::sim::World;
use std::path::{Path, PathBuf};

/// What the user has typed into the Save window, and how that went.
pub struct Form {
    pub path: String,
    /// The file is there already; the user is being asked.
    pub exists: bool,
    pub trouble: Option<String>,
}

impl App {
    /// Saves under a name that is not taken, and says where.
    pub(super) fn keep(&mut self, stem: &str, extension: &str, bytes: &[u8]) {
        let path = vacant(Path::new(""), stem, extension);
        match files::save(&path, bytes, Existing::Keep) {
            Ok(()) => self
                .view
                .note(format!("Saved {}.", std::path::absolute(&path).unwrap_or(path).display())),
            Err(problem) => self.view.tell(News::of(problem)),
        }
    }

    pub(super) fn save_level(&mut self, existing: Existing) {
        let Some(form) = &mut self.view.save_form else { return };
        let typed = form.path.trim();
        let path = PathBuf::from(if has_extension(Path::new(typed), "ron") {
            typed.to_owned()
        } else {
            format!("{typed}.ron")
        });
        form.exists = existing == Existing::Keep && path.exists();
        if form.exists {
            return;
        }
        form.trouble = save_level(&self.game.sandbox.world, &path, existing)
            .err()
            .map(|problem| problem.to_string());
        if form.trouble.is_none() {
            self.reloader.overlook_changes(&self.game);
            self.view.set_open(Panel::Save, false);
            self.view.note(format!("Saved {}.", path.display()));
        }
    }
}

impl Form {
    /// It suggests a new file beside the level's own, or in the user's pack: there the level finds
    /// the same assets and portals.
    pub fn new(world: &World) -> Self {
        let folder = match (&world.level.place, &world.setup.pack.folder) {
            (Place::Disk(file), _) => file.parent().map(Path::to_owned),
            (Place::BuiltIn(_), pack) => pack.as_ref().map(|pack| pack.join("levels")),
        };
        let path = vacant(&folder.unwrap_or_default(), &world.level.key, "ron");
        Self { path: path.display().to_string(), exists: false, trouble: None }
    }
}

pub fn vacant(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1..).map(|number| folder.join(format!("{stem}-{number}.{extension}")));
    names.find(|path| !path.exists()).unwrap_or_default()
}

/// A level saved into another folder still finds its images and clips.
pub fn save_level(world: &World, path: &Path, existing: Existing) -> Result<(), Problem> {
    let mut level = world.to_level();
    let folder = |file: &Path| std::path::absolute(file).ok()?.parent()?.canonicalize().ok();
    if let Place::Disk(original) = &world.level.place
        && folder(original) != folder(path)
    {
        for written in level.paths_mut() {
            *written = world.level.place.sibling(written).resolved().path().display().to_string();
        }
    }
    files::save(path, level.to_ron().as_bytes(), existing)
}
