//! Lists the user's files that a pack has read. A replay notes them, and a bundle holds them.

use super::files::{self, Place};
use super::{Document, Problem};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct UsedFile {
    /// Its path in a bundle, such as `assets/newt.png`. It is the same wherever the pack is.
    pub name: String,
    pub place: Place,
    pub checksum: Checksum,
}

/// The CRC-32 of a file's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checksum(pub u32);

impl UsedFile {
    /// Fails if the file is no longer what the pack has read.
    pub fn read(&self) -> Result<Vec<u8>, Problem> {
        let bytes = if files::has_extension(Path::new(&self.name), "ron") {
            self.place.read_text()?.into_bytes()
        } else {
            self.place.read_bytes()?.into_owned()
        };
        if Checksum::of(&bytes) != self.checksum {
            return Err(Problem::in_file(&self.place, "it has changed since the game read it"));
        }
        Ok(bytes)
    }
}

impl Checksum {
    pub fn of(bytes: &[u8]) -> Self {
        Self(crc32fast::hash(bytes))
    }
}

#[derive(Default)]
pub struct UsedFiles(Mutex<FileLists>);

#[derive(Default)]
struct FileLists {
    all: BTreeSet<UsedFile>,
    /// The folder of each RON file in a bundle. The paths in that file start there.
    folders: BTreeMap<Place, &'static str>,
}

impl UsedFiles {
    /// Reads a RON file, and adds it. Its checksum is of the decoded text, so that another
    /// encoding or line ending is no change.
    pub fn read(&self, folder: &'static str, place: &Place) -> Result<Document, Problem> {
        let text = place.read_text()?;
        if let Place::Disk(_) = place {
            let mut lists = self.lock();
            lists.folders.insert(place.clone(), folder);
            lists.all.insert(UsedFile {
                name: format!("{folder}/{}.ron", place.stem()),
                place: place.clone(),
                checksum: Checksum::of(text.as_bytes()),
            });
        }
        Ok(Document::new(place.clone(), text))
    }

    /// Adds the image or clip at `place`, which the RON file `source` calls `written`.
    pub fn add_media(&self, source: &Place, written: &str, place: &Place, checksum: Checksum) {
        let mut lists = self.lock();
        let Some(folder) = lists.folders.get(source) else { return };
        let name = files::name_in_bundle(folder, written);
        lists.all.insert(UsedFile { name, place: place.clone(), checksum });
    }

    /// Sorted by name.
    pub fn list(&self) -> Vec<UsedFile> {
        self.lock().all.iter().cloned().collect()
    }

    fn lock(&self) -> MutexGuard<'_, FileLists> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
