//! What the game remembers between starts, as JSON: in the user's data folder, or in the browser.

use crate::content::Problem;
use crate::content::files::{self, Existing, Place};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

pub enum Storage {
    /// It lasts until the program ends.
    Memory(BTreeMap<String, String>),
    Folder(PathBuf),
    #[cfg(target_arch = "wasm32")]
    Browser,
}

impl Default for Storage {
    fn default() -> Self {
        Self::Memory(BTreeMap::new())
    }
}

impl Storage {
    pub fn of_user() -> Self {
        #[cfg(target_arch = "wasm32")]
        if crate::app::platform::web::has_storage() {
            return Self::Browser;
        }
        dirs::data_dir().map_or_else(Self::default, |folder| Self::Folder(folder.join("throng")))
    }

    /// It is read anew each time, because another window may have written it.
    pub fn read<T: DeserializeOwned + Default>(&self, name: &str) -> Result<T, Problem> {
        let json = match self {
            Self::Memory(kept) => kept.get(name).cloned(),
            Self::Folder(folder) if !file(folder, name).exists() => None,
            Self::Folder(folder) => Some(Place::Disk(file(folder, name)).read_text()?),
            #[cfg(target_arch = "wasm32")]
            Self::Browser => crate::app::platform::web::stored(name),
        };
        let Some(json) = json else { return Ok(T::default()) };
        serde_json::from_str(&json).map_err(|error| self.unreadable(name, &json, &error))
    }

    /// What cannot be read is left as it is.
    pub fn update<T: DeserializeOwned + Serialize + Default>(
        &mut self,
        name: &str,
        change: impl FnOnce(&mut T),
    ) -> Result<(), Problem> {
        let _lock = self.wait_for_other_windows();
        let mut value = self.read(name)?;
        change(&mut value);
        let json = serde_json::to_string(&value).expect("what is stored is plain data");
        match self {
            Self::Memory(kept) => drop(kept.insert(name.to_owned(), json)),
            Self::Folder(folder) => {
                files::save(&file(folder, name), json.as_bytes(), Existing::Replace)?;
            }
            #[cfg(target_arch = "wasm32")]
            Self::Browser => crate::app::platform::web::store(name, &json),
        }
        Ok(())
    }

    /// The others then wait until this is dropped. A file system without locks goes on without.
    fn wait_for_other_windows(&self) -> Option<File> {
        let Self::Folder(folder) = self else { return None };
        fs::create_dir_all(folder).ok()?;
        let lock = File::create(folder.join("lock")).ok()?;
        lock.lock().ok()?;
        Some(lock)
    }

    fn unreadable(&self, name: &str, json: &str, error: &serde_json::Error) -> Problem {
        let (place, repair) = match self {
            Self::Folder(folder) => (file(folder, name), "repair it, or move it away"),
            _ => (name.into(), "clear this site's data"),
        };
        let (cause, help) = if serde_json::from_str::<serde_json::Value>(json).is_ok() {
            ("a newer version of Throng seems to have written it".to_owned(), "use that version")
        } else {
            (format!("it is damaged: {error}"), repair)
        };
        let message = format!("left as it is, because {cause}");
        Problem::in_file(place.display(), message).help(help.to_owned())
    }
}

fn file(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}.json"))
}
