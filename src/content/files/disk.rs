//! Reads files and folders on the disk, and those in memory that have a path as if they were there.

use super::spelling::loose_name;
use super::{has_extension, memory};
use crate::content::limits;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::SystemTime;

/// What changes when a file is saved.
#[derive(Hash)]
pub struct FileState {
    size: u64,
    modified: Option<SystemTime>,
}

/// `None` if there is no such file. A file in a bundle changes with its bundle.
#[expect(clippy::disallowed_methods, reason = "the time only says when to reload")]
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

/// `path` if it exists, or else the only path that is another spelling of it.
pub fn find_in_any_spelling(path: &Path) -> Option<PathBuf> {
    /// Each folder's entries by their loose names. Without this, each of the thousands of images
    /// of a collection would list its whole folder again.
    static LISTINGS: Mutex<BTreeMap<PathBuf, Listing>> = Mutex::new(BTreeMap::new());

    if path == "" || exists(path) {
        return Some(path.to_owned());
    }
    let folder = find_in_any_spelling(path.parent()?)?;
    let name = path.iter().next_back()?;
    if exists(&folder.join(name)) {
        return Some(folder.join(name));
    }
    let name = loose_name(&name.to_string_lossy());
    let look_up = |listing: &Listing| match &listing.get(&name)?[..] {
        [only] if exists(only) => Some(only.clone()),
        _ => None,
    };
    let mut listings = LISTINGS.lock().unwrap_or_else(PoisonError::into_inner);
    let listing = listings.entry(folder.clone()).or_default();
    look_up(listing).or_else(|| {
        // The folder may have changed since it was listed.
        *listing = list_by_loose_name(&folder);
        look_up(listing)
    })
}

type Listing = BTreeMap<String, Vec<PathBuf>>;

fn list_by_loose_name(folder: &Path) -> Listing {
    let mut listing = Listing::new();
    for entry in entries(folder) {
        listing.entry(loose_name(&name_of(&entry))).or_default().push(entry);
    }
    listing
}

fn name_of(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// The folders directly in `folder`, without hidden ones.
pub fn folders_in(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &Path| name_of(path).starts_with('.');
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
