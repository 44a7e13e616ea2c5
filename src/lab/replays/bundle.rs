//! Gathers a pack and a replay into one file, and finds the replay in such a file.

use crate::content::files::{self, OUTSIDE, Place, ZipEntries};
use crate::content::{Document, Pack, Problem, Problems, UsedFile};
use crate::sim::Setup;
use std::path::Path;

/// What a bundle calls its replay.
const REPLAY: &str = "replay.ron";

/// The entries of a bundle with this pack and the replay `text`, which starts from `setup`.
pub fn bundle_game(setup: &Setup, text: String) -> Result<ZipEntries, Problems> {
    let mut entries = bundle_pack(&setup.pack)?;
    // Its paths mean nothing on another machine. The bundle is its pack, and holds its level.
    let replay = Document::new(Place::Disk(REPLAY.into()), text)
        .with_value("pack", "\".\"")
        .with_value("level", &format!("{:?}", setup.level.key));
    entries.insert(REPLAY.to_owned(), replay.text().into());
    Ok(entries)
}

/// The entries of a bundle with the files that the pack has read, and with its lessons.
pub fn bundle_pack(pack: &Pack) -> Result<ZipEntries, Problems> {
    let mut problems = Problems::default();
    let mut entries = ZipEntries::new();
    let used = pack.used_files();
    for file in &used {
        if let Some(bytes) = problems.ok_or_record(file.read()) {
            entries.insert(file.name.clone(), bytes);
        }
    }
    problems.0.extend(used.windows(2).filter_map(|pair| clash(&pair[0], &pair[1])));
    for (name, place) in pack.files("lessons") {
        if let Place::Disk(_) = place
            && let Some(text) = problems.ok_or_record(place.read_text())
        {
            entries.insert(format!("lessons/{name}.ron"), text.into_bytes());
        }
    }
    problems.into_result(entries)
}

fn clash(first: &UsedFile, second: &UsedFile) -> Option<Problem> {
    if first.name != second.name || first.checksum == second.checksum {
        return None;
    }
    let message = format!("this and {} would both be {} in the bundle", second.place, first.name);
    Some(Problem::in_file(&first.place, message).help("rename one of them".to_owned()))
}

/// The replays in an open bundle: `replay.ron`, or else all in and beside the pack's folder.
pub fn replays_in(bundle: &Path) -> Vec<Place> {
    let top = Place::Disk(bundle.to_owned());
    if files::is_file(top.join(REPLAY).path()) {
        return vec![top.join(REPLAY)];
    }
    let mut found = top.ron_files();
    found.extend(top.join(OUTSIDE).ron_files());
    found.retain(|place| Document::read(place).is_ok_and(|document| document.is_replay()));
    found
}

/// The replay that `path` stands for: the file itself, or the one in a bundle.
pub fn find_replay(path: &Path) -> Result<Place, Problem> {
    files::open_bundle(path)?;
    if files::bundle_of(path) != Some(path) {
        return Ok(Place::Disk(path.to_owned()));
    }
    let problem = |message| Problem::in_file(path.display(), message);
    match replays_in(path).as_slice() {
        [replay] => Ok(replay.clone()),
        [] => Err(problem("this bundle holds no replay").help("open it with --pack".to_owned())),
        [first, ..] => {
            Err(problem("this bundle holds several replays")
                .help(format!("name one, as in {first}")))
        }
    }
}
