//! What the user has typed into the Save dialog, and how the last try went.

use crate::content::Problems;
use crate::content::files::has_extension;
use std::path::{Path, PathBuf};

pub struct SaveForm {
    pub path: String,
    /// The level needs files that are only in memory, so it is saved together with them.
    pub is_bundle: bool,
    pub failure: Option<SaveFailure>,
}

pub enum SaveFailure {
    /// The user is asked whether to replace it.
    FileExists,
    NoName,
    Other(Problems),
}

impl SaveForm {
    /// `None` without a name, or with one that starts with a dot: packs ignore such files.
    /// A download has no folder, because the browser chooses that.
    pub(super) fn file(&self, is_download: bool) -> Option<PathBuf> {
        let typed = self.path.trim();
        let name = typed.rsplit(['/', '\\']).next()?;
        if name.is_empty() || name.starts_with('.') {
            return None;
        }
        let path = if is_download { name } else { typed };
        let extension = self.extension();
        let is_whole = has_extension(Path::new(path), extension);
        Some(if is_whole { path.into() } else { format!("{path}.{extension}").into() })
    }

    pub(super) fn extension(&self) -> &'static str {
        if self.is_bundle { "zip" } else { "ron" }
    }
}
