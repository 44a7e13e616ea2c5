//! Notices when a file that a pack depends on is saved, added or removed.

use super::files::{self, Place, has_extension};
use super::used_files::UsedFiles;
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Default)]
pub struct Watch {
    /// Each file or folder, with its fingerprint from just before it was first read.
    fingerprints: Mutex<BTreeMap<Place, u64>>,
    /// What those files held when they were read.
    pub used: UsedFiles,
}

impl Watch {
    /// A file that is missing is watched too, and so are the RON files of a folder.
    pub fn add(&self, place: &Place) {
        if let Place::Disk(_) = place {
            self.lock().entry(place.clone()).or_insert_with(|| fingerprint(place));
        }
    }

    /// A hash of the files that have changed, or 0 if none has. Files that have not changed are
    /// left out, so that reading one more file does not look like a change.
    pub fn change_stamp(&self) -> u64 {
        let mut stamp = 0;
        for (place, &original) in self.lock().iter() {
            if fingerprint(place) == original {
                continue;
            }
            for file in affected_files(place) {
                stamp = hash((stamp, &file, fingerprint(&file)));
            }
        }
        stamp
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<Place, u64>> {
        self.fingerprints.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A number that changes when the file is saved. For a folder, it covers the RON files in it.
#[expect(clippy::disallowed_methods, reason = "it is only compared within one run")]
fn fingerprint(place: &Place) -> u64 {
    if !files::is_folder(place.path()) {
        return hash(files::file_state(place.path()));
    }
    let mut hasher = DefaultHasher::new();
    for file in place.ron_files() {
        file.hash(&mut hasher);
        files::file_state(file.path()).hash(&mut hasher);
    }
    hasher.finish()
}

/// A changed file or folder, the RON files in it, and the media that they name.
fn affected_files(changed: &Place) -> Vec<Place> {
    let mut sources = changed.ron_files();
    sources.push(changed.clone());
    let mut affected = Vec::new();
    for source in sources {
        affected.extend(media_named_in(&source));
        affected.push(source);
    }
    affected
}

/// An edit may name an image or clip that does not exist yet. Adding that file is a change too.
fn media_named_in(file: &Place) -> Vec<Place> {
    if !has_extension(file.path(), "ron") {
        return Vec::new();
    }
    let Ok(text) = file.read_text() else { return Vec::new() };
    let paths = text.split('"').filter(|part| files::is_media(Path::new(part)));
    paths.map(|path| file.sibling(path)).collect()
}

#[expect(clippy::disallowed_methods, reason = "it is only compared within one run")]
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
