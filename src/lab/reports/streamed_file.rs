//! A file that is written piece by piece while a game plays.

use crate::content::{Problem, files};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

pub(crate) struct StreamedFile {
    path: PathBuf,
    file: BufWriter<File>,
    has_old_contents: bool,
}

impl StreamedFile {
    /// A file that exists keeps its contents until the first piece is written.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        if let Some(folder) = path.parent() {
            // If this fails, so does opening the file, which then gives the cause.
            std::fs::create_dir_all(folder).ok();
        }
        let file = File::options().write(true).create(true).truncate(false).open(path);
        let file = file.map_err(|error| files::unwritable(path, &error))?;
        // A pipe or a device has nothing to remove.
        let has_old_contents =
            file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > 0);
        Ok(Self { path: path.to_owned(), file: BufWriter::new(file), has_old_contents })
    }

    /// The file still holds what it held before.
    pub fn has_old_contents(&self) -> bool {
        self.has_old_contents
    }

    /// Each piece is flushed, so that the file can be read while the game runs.
    pub fn append(
        &mut self,
        write_piece: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Problem> {
        self.try_append(write_piece).map_err(|error| files::unwritable(&self.path, &error))
    }

    fn try_append(
        &mut self,
        write_piece: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> io::Result<()> {
        if self.has_old_contents {
            self.file.get_ref().set_len(0)?;
            self.has_old_contents = false;
        }
        write_piece(&mut self.file)?;
        self.file.flush()
    }
}
