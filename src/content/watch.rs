//! Notices when a file that a pack depends on is saved, added or removed.

use super::files::{Place, has_extension};
use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

/// Each file or folder, with its fingerprint from just before it was first read.
#[derive(Default)]
pub struct Watch(Mutex<BTreeMap<Place, u64>>);

impl Watch {
    /// A file that is missing is watched too, and so are the RON files of a folder.
    pub fn add(&self, place: &Place) {
        if let Place::Disk(_) = place {
            let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
            known.entry(place.clone()).or_insert_with(|| fingerprint(place));
        }
    }

    /// Only what has changed counts, so that reading one more file leaves the stamp as it is.
    pub fn stamp(&self) -> u64 {
        let known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let changed = known.iter().filter(|&(place, &before)| fingerprint(place) != before);
        let files =
            changed.flat_map(|(place, _)| place.ron_files().into_iter().chain([place.clone()]));
        let files = files.flat_map(|file| media_named_in(&file).into_iter().chain([file]));
        files.fold(0, |stamp, file| hash((stamp, &file, fingerprint(&file))))
    }
}

fn fingerprint(place: &Place) -> u64 {
    let state = |file: &Place| file.path().metadata().ok().map(|it| (it.len(), it.modified().ok()));
    if place.path().is_dir() {
        hash(Vec::from_iter(place.ron_files().into_iter().map(|file| (state(&file), file))))
    } else {
        hash(state(place))
    }
}

/// An edit may name an image or clip that is not there yet; its arrival is a change as well.
fn media_named_in(file: &Place) -> Vec<Place> {
    let text = has_extension(file.path(), "ron").then(|| file.read_text().ok()).flatten();
    let is_media =
        |name: &&str| ["png", "wav", "ogg"].iter().any(|kind| has_extension(Path::new(name), kind));
    text.unwrap_or_default().split('"').filter(is_media).map(|name| file.sibling(name)).collect()
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
