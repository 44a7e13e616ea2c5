//! Files that can be read at their paths before they are written. So a pack can be tried with them,
//! and until then no error and no Ctrl+C leaves anything on the disk.

use super::saving::write_beside;
use super::{Existing, memory, unwritable};
use crate::content::Problem;
use std::path::{Path, PathBuf};
use std::{fs, io};
use tempfile::{TempDir, TempPath};

#[derive(Default)]
pub struct StagedFiles {
    to_write: Vec<(PathBuf, Existing)>,
    in_memory: Vec<PathBuf>,
}

impl StagedFiles {
    pub fn add(&mut self, path: &Path, bytes: Vec<u8>, existing: Existing) {
        self.pretend(path, bytes);
        self.to_write.push((path.to_owned(), existing));
    }

    /// Like [`Self::add`], for a file that is not to be written.
    pub fn pretend(&mut self, path: &Path, bytes: Vec<u8>) {
        memory::keep_in_memory(path, bytes);
        self.in_memory.push(path.to_owned());
    }

    /// Creates `folder`, and writes all files or none. Returns `None` if `must_stop` said so.
    /// The files appear in the order in which they were added, so add those first that others name.
    pub fn write(
        self,
        folder: &Path,
        must_stop: impl Fn() -> bool,
    ) -> Result<Option<Vec<PathBuf>>, Problem> {
        // An early return drops this, which removes what was written.
        let mut hidden = HiddenFiles::default();
        for (path, existing) in &self.to_write {
            let bytes = memory::read(path).expect("a staged file stays in memory");
            hidden.add_file(path, &bytes, *existing)?;
            if must_stop() {
                return Ok(None);
            }
        }
        hidden.add_folder(folder)?;
        hidden.reveal()?;
        Ok(Some(self.to_write.iter().map(|(path, _)| path.clone()).collect()))
    }
}

impl Drop for StagedFiles {
    fn drop(&mut self) {
        for path in &self.in_memory {
            memory::forget(path);
        }
    }
}

/// Files and folders that are written under hidden names, and get their real ones only when all are
/// on the disk. So even a program that is killed leaves no part of a new pack, which appears in one
/// step.
#[derive(Default)]
struct HiddenFiles {
    /// The hidden path of each file or new folder, and its real one.
    renames: Vec<(PathBuf, PathBuf)>,
    // Dropping these removes whatever still has its hidden name.
    files: Vec<TempPath>,
    folders: Vec<(TempDir, PathBuf)>,
}

impl HiddenFiles {
    fn add_file(&mut self, path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Problem> {
        let failure = |error| unwritable(path, &error);
        if existing == Existing::Keep && path.symlink_metadata().is_ok() {
            return Err(failure(io::ErrorKind::AlreadyExists.into()));
        }
        if path.is_dir() {
            return Err(failure(io::ErrorKind::IsADirectory.into()));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        if let Some(hidden_folder) = self.add_folder(folder)? {
            let inside = hidden_folder.join(path.file_name().unwrap_or_default());
            let (temporary, inside) = write_beside(&inside, bytes, existing).map_err(failure)?;
            return temporary.persist_noclobber(inside).map_err(|it| failure(it.error));
        }
        let (temporary, path) = write_beside(path, bytes, existing).map_err(failure)?;
        self.renames.push((temporary.to_path_buf(), path));
        self.files.push(temporary);
        Ok(())
    }

    /// Where a folder is hidden, or `None` if it is on the disk already.
    fn add_folder(&mut self, folder: &Path) -> Result<Option<PathBuf>, Problem> {
        let missing = folder.ancestors().take_while(|it| *it != "" && !it.is_dir());
        let Some(top) = missing.last() else { return Ok(None) };
        if top.exists() {
            return Err(Problem::in_file(top.display(), "is a file, and not a folder"));
        }
        let known = self.folders.iter().position(|(_, real)| real == top);
        if known.is_none() {
            let parent = super::dot_if_empty(top.parent().unwrap_or(Path::new("")));
            let hidden = TempDir::with_prefix_in(".unfinished-", parent);
            let hidden = hidden.map_err(|error| unwritable(top, &error))?;
            self.renames.push((hidden.path().to_owned(), top.to_owned()));
            self.folders.push((hidden, top.to_owned()));
        }
        let (hidden_top, _) = &self.folders[known.unwrap_or(self.folders.len() - 1)];
        let hidden = hidden_top.path().join(folder.strip_prefix(top).unwrap_or(folder));
        fs::create_dir_all(&hidden).map_err(|error| unwritable(folder, &error))?;
        Ok(Some(hidden))
    }

    fn reveal(self) -> Result<(), Problem> {
        for (hidden, real) in &self.renames {
            fs::rename(hidden, real).map_err(|error| unwritable(real, &error))?;
        }
        Ok(())
    }
}
