//! Reads files and folders on the disk, and those in memory that have a path as if they were there.

use super::{has_extension, memory};
use crate::content::limits;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// What changes when a file is saved.
#[derive(Hash)]
pub struct FileState {
    size: u64,
    modified: Option<SystemTime>,
}

/// `None` if there is no such file. A file in a bundle changes with its bundle.
pub fn file_state(path: &Path) -> Option<FileState> {
    let metadata = bundle_of(path).unwrap_or(path).metadata().ok()?;
    Some(FileState { size: metadata.len(), modified: metadata.modified().ok() })
}

/// The bundle that `path` is, or is in.
pub fn bundle_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| has_extension(folder, "zip") && is_file(folder))
}

pub fn exists(path: &Path) -> bool {
    path.exists() || memory::is_file(path) || memory::is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    path.is_file() || memory::is_file(path)
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir() || memory::is_folder(path)
}

/// The absolute path, with all links followed. `None` if there is no such file.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    fs::canonicalize(path).ok().or_else(|| exists(path).then(|| memory::plain_path(path)))
}

/// The parent of a bare file name is an empty path, but the system calls that folder `.`.
pub fn dot_if_empty(folder: &Path) -> &Path {
    if folder == "" { Path::new(".") } else { folder }
}

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    if let Some(bytes) = memory::read(path) {
        return Ok(bytes);
    }
    if bundle_of(path).is_some_and(|bundle| bundle != path) {
        return Err(io::Error::other("the bundle has no such file"));
    }
    if cfg!(target_arch = "wasm32") {
        return Err(io::Error::other("the page was not given this file; open a bundle with it"));
    }
    let file = fs::File::open(path)?;
    let size = file.metadata()?.len();
    check_size(size)?;
    // A pipe or a device claims a size of 0, and may never end.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes)?;
    check_size(bytes.len() as u64)?;
    Ok(bytes)
}

/// Refuses a size that is over the limit for a file.
pub fn check_size(bytes: u64) -> io::Result<()> {
    if bytes > limits::FILE_BYTES {
        let megabytes = limits::FILE_BYTES / limits::MEGABYTE;
        return Err(io::Error::other(format!("it is larger than the limit of {megabytes} MB")));
    }
    Ok(())
}

pub fn files_in(folder: &Path) -> Vec<PathBuf> {
    entries(folder).into_iter().filter(|entry| !is_folder(entry)).collect()
}

/// `path` if it exists, or else the only path that differs from it just in upper and lower case.
pub fn find_ignoring_case(path: &Path) -> Option<PathBuf> {
    if path == "" || exists(path) {
        return Some(path.to_owned());
    }
    let folder = find_ignoring_case(path.parent()?)?;
    let name = lowercase_name(path);
    let mut matches = entries(&folder);
    matches.retain(|entry| lowercase_name(entry) == name);
    if matches.len() == 1 { matches.pop() } else { None }
}

fn lowercase_name(path: &Path) -> Option<String> {
    Some(path.file_name()?.to_string_lossy().to_lowercase())
}

/// The folders directly in `folder`, without hidden ones.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &Path| lowercase_name(path).is_some_and(|name| name.starts_with('.'));
    entries(folder).into_iter().filter(|entry| is_folder(entry) && !is_hidden(entry)).collect()
}

/// The files and folders in `folder`, without those that cannot be read.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut entries = memory::entries(folder);
    if let Ok(on_disk) = fs::read_dir(dot_if_empty(folder)) {
        entries.extend(on_disk.flatten().map(|entry| folder.join(entry.file_name())));
    }
    entries.sort();
    entries.dedup();
    entries
}
