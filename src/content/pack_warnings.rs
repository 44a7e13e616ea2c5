//! Finds what is legal in a user's pack, but probably not what its author meant.

use super::files::{self, Place};
use super::schema::{AssetsFile, SpeciesEntry};
use super::{Document, Pack, Problem, Problems, ValueLocation};
use serde_json::Value;
use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;

/// Folders are searched this deep for files that are not read. A link may lead in a circle.
const DEEPEST_FOLDER: usize = 4;

/// What the warnings need to know about the game.
pub struct WarningContext {
    /// How many graphics the alpha cache holds.
    pub cache_size: usize,
    /// Whether the font has a character.
    pub can_show: Box<dyn Fn(char) -> bool>,
    pub built_in: Pack,
    /// The levels that lead to the last one that was checked, and back. They all share that answer.
    pub last_circle: RefCell<HashSet<String>>,
}

impl WarningContext {
    /// About the asset files and the subfolders of a pack. Its levels have their own warnings.
    pub fn pack_warnings(&self, folder: &Path) -> Problems {
        let mut problems = Problems::default();
        for subfolder in files::PACK_FOLDERS {
            add_unread_files(&folder.join(subfolder), DEEPEST_FOLDER, &mut problems);
        }
        for place in Place::Disk(folder.join("assets")).ron_files() {
            // Opening the pack has reported the errors.
            let Ok(document) = Document::read(&place) else { continue };
            let Ok(file) = document.parse::<AssetsFile>() else { continue };
            document.problems();
            self.check_species(&file, &document.root());
            problems.0.extend(document.problems().0);
        }
        problems
    }

    pub(super) fn check_species(&self, file: &AssetsFile, location: &ValueLocation) {
        if file.species.0.is_empty() {
            return;
        }
        for (key, entry) in &file.species.0 {
            let location = location.at("species").at(key);
            self.check_text(entry.name.as_ref().unwrap_or(key), &location.at("name"));
            self.check_text(entry.faction.as_deref().unwrap_or_default(), &location.at("faction"));
            for (index, line) in entry.says.iter().enumerate() {
                self.check_text(line, &location.at("says").at(index));
            }
            if let Some(built_in) = self.built_in.library.species.get(key) {
                check_replacement(key, entry, built_in, &location);
            }
        }
    }

    pub(super) fn check_text(&self, text: &str, location: &ValueLocation) {
        if let Some(missing) = text.chars().find(|&character| !(self.can_show)(character)) {
            let message = format!("the font has no {missing:?}, so the game shows a box for it");
            warn(location, &message, "it has Latin, Greek and Cyrillic letters");
        }
    }
}

pub(super) fn warn(location: &ValueLocation, message: &str, help: &str) {
    location.report(|| location.problem(message).help(help.to_owned()).warning());
}

/// People expect to change one field of a built-in species, and to keep the others.
fn check_replacement(
    key: &str,
    own: &SpeciesEntry,
    built_in: &SpeciesEntry,
    location: &ValueLocation,
) {
    let own_fields = written_fields(own);
    let mut lost = written_fields(built_in);
    lost.retain(|field| !own_fields.contains(field));
    if !lost.is_empty() {
        let message = format!("this replaces the whole built-in species {key:?}");
        warn(location, &message, &format!("these get their defaults: {}", lost.join(", ")));
    }
}

/// A field that was left out is not serialized.
fn written_fields(entry: &SpeciesEntry) -> Vec<String> {
    match serde_json::to_value(entry) {
        Ok(Value::Object(fields)) => fields.into_iter().map(|(name, _)| name).collect(),
        _ => Vec::new(),
    }
}

fn add_unread_files(folder: &Path, depth_left: usize, problems: &mut Problems) {
    if depth_left == 0 {
        return;
    }
    for subfolder in files::folders_in(folder) {
        for file in Place::Disk(subfolder.clone()).ron_files() {
            // A replay is opened by its path, so it may lie anywhere.
            if Document::read(&file).is_ok_and(|document| document.is_replay()) {
                continue;
            }
            let problem = Problem::in_file(&file, "this is not read, because it is in a subfolder");
            let help = "move it up, directly into levels/, assets/ or lessons/".to_owned();
            problems.0.push(problem.help(help).warning());
        }
        add_unread_files(&subfolder, depth_left - 1, problems);
    }
}
