//! Writes files so that a failure never damages a file that already exists.

use crate::content::Problem;
use std::io;
use std::path::Path;
#[cfg(not(target_arch = "wasm32"))]
use std::{fs, path::PathBuf};

/// What saving does about a file that is already there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Existing {
    Keep,
    Replace,
}

/// The problem to report when writing to `path` failed.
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

/// Says now whether [`save`] could replace `path`, so that no work is done in vain.
pub fn check_writable(path: &Path) -> Result<(), Problem> {
    if path.is_dir() {
        return Err(unwritable(path, &io::ErrorKind::IsADirectory.into()));
    }
    // A pipe or a device cannot be tried without writing to it.
    #[cfg(not(target_arch = "wasm32"))]
    if path.is_file() || !path.exists() {
        write_beside(path, &[], Existing::Replace).map_err(|error| unwritable(path, &error))?;
    }
    Ok(())
}

/// Writes a temporary file in the same folder, and then renames it.
#[cfg(not(target_arch = "wasm32"))]
fn write(path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
    if existing == Existing::Replace && path.exists() && !path.is_file() {
        // A pipe or a device such as /dev/stdout is written through, not replaced.
        return fs::write(path, bytes);
    }
    let (temporary, path) = write_beside(path, bytes, existing)?;
    match existing {
        Existing::Keep => temporary.persist_noclobber(path)?,
        Existing::Replace => temporary.persist(path)?,
    };
    Ok(())
}

/// A temporary file with these bytes, and the path to rename it to. That is where a link leads.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn write_beside(
    path: &Path,
    bytes: &[u8],
    existing: Existing,
) -> io::Result<(tempfile::TempPath, PathBuf)> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = super::dot_if_empty(path.parent().unwrap_or(Path::new("")));
    let temporary = write_temporary(folder, bytes)?;
    if let Ok(old) = fs::metadata(&path) {
        if existing == Existing::Replace && old.permissions().readonly() {
            return Err(io::Error::other("it is read-only"));
        }
        temporary.as_file().set_permissions(old.permissions()).ok();
    }
    Ok((temporary.into_temp_path(), path))
}

#[cfg(not(target_arch = "wasm32"))]
fn write_temporary(folder: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    use io::Write;
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the usual permissions, where a temporary file would be private.
    let mut file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    // Some file systems only now find that they are full.
    file.as_file().sync_data()?;
    Ok(file)
}

/// A web page has no files, so it is a download. The browser gives it an unused name.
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
