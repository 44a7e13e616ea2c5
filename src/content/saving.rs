//! Writing files without harming those that are there.

use super::Problem;
use std::path::{Path, PathBuf};
use std::{fs, io};

/// What saving does about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

pub fn unwritable(path: &Path, error: &io::Error) -> Problem {
    match error.kind() {
        io::ErrorKind::AlreadyExists if path.exists() => {
            Problem::in_file(path.display(), "already exists, and was left as it is")
        }
        _ => Problem::in_file(path.display(), format!("cannot be written: {error}")),
    }
}

/// Writes the whole file or nothing: a full disk never harms the file that was there.
pub fn save(path: &Path, bytes: &[u8], existing: Existing) -> Result<(), Problem> {
    write(path, bytes, existing).map_err(|error| unwritable(path, &error))
}

/// New files and folders that belong together. Unless it is kept, they are removed again.
#[derive(Default)]
pub struct Batch(Vec<PathBuf>);

impl Batch {
    pub fn add_folder(&mut self, path: &Path) -> Result<(), Problem> {
        let missing = path.ancestors().take_while(|folder| *folder != "" && !folder.is_dir());
        for folder in Vec::from_iter(missing).into_iter().rev() {
            // `new/..` comes to exist along with `new`.
            if folder.is_file() {
                return Err(Problem::in_file(folder.display(), "is a file, and not a folder"));
            } else if !folder.is_dir() {
                fs::create_dir(folder).map_err(|error| unwritable(folder, &error))?;
                self.0.push(folder.to_owned());
            }
        }
        Ok(())
    }

    pub fn add_file(&mut self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        path.parent().map(|folder| self.add_folder(folder)).transpose()?;
        save(path, bytes, Existing::Keep)?;
        self.0.push(path.to_owned());
        Ok(())
    }

    /// Returns the files.
    pub fn keep(mut self) -> Vec<PathBuf> {
        self.0.drain(..).filter(|path| path.is_file()).collect()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            fs::remove_file(path).or_else(|_| fs::remove_dir(path)).ok();
        }
    }
}

/// Writes aside, then renames.
#[cfg(not(target_arch = "wasm32"))]
fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    use io::Write;
    // A link, a pipe or a device such as /dev/stdout is written through, not replaced.
    let path = &fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if existing == Existing::Replace && path.exists() && !path.is_file() {
        return fs::write(path, bytes);
    }
    let folder = path.parent().filter(|folder| *folder != "").unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut aside = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    aside.as_file_mut().write_all(bytes)?;
    // Some file systems only now find that they are full.
    aside.as_file().sync_data()?;
    if let Ok(old) = fs::metadata(path) {
        if existing == Existing::Replace && old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        aside.as_file().set_permissions(old.permissions()).ok();
    }
    match existing {
        Existing::Keep => aside.persist_noclobber(path)?,
        Existing::Replace => aside.persist(path)?,
    };
    Ok(())
}

/// A web page has no files, so it is a download. The browser finds it a vacant name.
#[cfg(target_arch = "wasm32")]
fn write(path: &Path, bytes: &[u8], _: Existing) -> io::Result<()> {
    use sapp_jsutils::JsObject;
    #[link(wasm_import_module = "env")]
    unsafe extern "C" {
        /// From `web/throng.js`.
        safe fn throng_download(name: JsObject, bytes: JsObject);
    }
    let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?.to_string_lossy();
    throng_download(JsObject::string(&name), JsObject::buffer(bytes));
    Ok(())
}
