//! A bundle is a pack in a zip. Once it is open, it is a folder: `game.zip/levels/home.ron` is a
//! path like any other.

use super::names::name_in_bundle;
use super::zip::{self, ZipEntries};
use super::{disk, has_extension, memory};
use crate::content::Problem;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

/// The folders in which a pack has its RON files.
pub const PACK_FOLDERS: [&str; 3] = ["assets", "lessons", "levels"];

/// Unpacks the bundle that `path` is, or is in. For any other path it does nothing.
pub fn open_bundle(path: &Path) -> Result<(), Problem> {
    /// The checksum of each zip that has been unpacked, so that it is unpacked only once.
    static OPEN: Mutex<BTreeMap<PathBuf, u32>> = Mutex::new(BTreeMap::new());

    let Some(bundle) = disk::bundle_of(path) else { return Ok(()) };
    let problem = |cause: String| Problem::in_file(bundle.display(), cause);
    let bytes = disk::read(bundle).map_err(|error| problem(format!("cannot be read: {error}")))?;
    let checksum = crc32fast::hash(&bytes);
    let key = memory::plain_path(bundle);
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    if open.get(&key) != Some(&checksum) {
        let entries = zip::unpack(&bytes).and_then(with_pack_on_top).map_err(problem)?;
        memory::replace_folder(bundle, entries);
        open.insert(key, checksum);
    }
    Ok(())
}

/// The bytes of a bundle. It fails if they are past a limit, because they could not be opened.
pub fn make_bundle(entries: &ZipEntries) -> Result<Vec<u8>, Problem> {
    let bytes = zip::pack(entries);
    let problem = |cause: String| Problem::new(format!("no bundle can be made: {cause}"));
    disk::check_size(bytes.len() as u64).map_err(|error| problem(error.to_string()))?;
    let unpacked = zip::unpack(&bytes).map_err(problem)?;
    if let Some(name) = entries.keys().find(|name| !unpacked.contains_key(*name)) {
        let cause = format!("a zip cannot keep the name {name:?}");
        return Err(
            problem(cause).help("rename that file, without colons or backslashes".to_owned())
        );
    }
    Ok(bytes)
}

/// People zip a pack's folder, or a folder around it. What lies beside the pack is then outside.
fn with_pack_on_top(entries: ZipEntries) -> Result<ZipEntries, String> {
    let top = top_folder(&entries)?;
    let mut moved = ZipEntries::new();
    for (name, bytes) in entries {
        let shared = top.iter().zip(name.split('/')).take_while(|(a, b)| a == b).count();
        let rest: Vec<&str> = name.split('/').skip(shared).collect();
        let from_top = "../".repeat(top.len() - shared) + &rest.join("/");
        moved.insert(name_in_bundle("", &from_top), bytes);
    }
    Ok(moved)
}

/// The path of the uppermost pack, or else of the uppermost RON file's folder.
fn top_folder(entries: &ZipEntries) -> Result<Vec<String>, String> {
    let mut packs = BTreeSet::new();
    let mut others = BTreeSet::new();
    for name in entries.keys().filter(|name| has_extension(Path::new(name), "ron")) {
        let mut folder: Vec<String> = name.split('/').map(str::to_owned).collect();
        folder.pop();
        if folder.pop_if(|last| PACK_FOLDERS.contains(&last.as_str())).is_some() {
            packs.insert((folder.len(), folder));
        } else {
            others.insert((folder.len(), folder));
        }
    }
    let Some((depth, top)) = packs.pop_first().or(others.pop_first()) else {
        return Err("not a bundle: it holds no pack and no replay".to_owned());
    };
    if let Some((other_depth, other)) = packs.first()
        && *other_depth == depth
    {
        let (first, second) = (top.join("/"), other.join("/"));
        return Err(format!("it holds two packs, {first:?} and {second:?}; zip only one"));
    }
    Ok(top)
}
