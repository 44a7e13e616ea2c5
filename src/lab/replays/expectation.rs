//! What a replay says of the game that it was recorded in: digests along the way, and the files.

use crate::content::files::is_media;
use crate::content::{Checksum, Pack, Tick};
use crate::sim::{Digest, World};
use std::collections::BTreeMap;
use std::path::Path;

/// A message counts the changed files beyond this many.
const MOST_FILES_NAMED: usize = 5;

#[derive(Clone, Default)]
pub(crate) struct Expectation {
    /// The world's digest after that many ticks.
    pub digests: BTreeMap<Tick, Digest>,
    /// The user's files, by their names in a bundle.
    pub files: BTreeMap<String, Checksum>,
}

impl Expectation {
    pub fn difference(&self, world: &World) -> Option<String> {
        let tick = world.tick;
        if *self.digests.get(&tick)? == world.digest() {
            return None;
        }
        let mut text = format!("the game differs from its recording at tick {tick}");
        if let Some((earlier, _)) = self.digests.range(..tick).next_back() {
            text += &format!(" (the check before was at tick {earlier})");
        }
        let changes = self.changes_to_the_game(world);
        if !changes.is_empty() {
            text += &format!(": {}", listed(&changes));
        }
        Some(text)
    }

    /// Images and clips are outside the world, so no digest shows that one has changed.
    pub fn media_warning(&self, pack: &Pack) -> Option<String> {
        let mut changes = Vec::new();
        for file in pack.used_files() {
            let has_changed = self.files.get(&file.name).is_some_and(|&old| old != file.checksum);
            if has_changed && is_media(Path::new(&file.name)) {
                changes.push(format!("{} has changed", file.place));
            }
        }
        if changes.is_empty() {
            return None;
        }
        Some(format!("{} since the recording, so the costs may not be the same", listed(&changes)))
    }

    /// A level loads when it is first needed. So a level that only one of the two games has read
    /// is no change, unless it is being played.
    fn changes_to_the_game(&self, world: &World) -> Vec<String> {
        let present_level = format!("levels/{}.ron", world.level.key);
        let is_needed = |name: &str| name.starts_with("assets/") || name == present_level;
        let is_text = |name: &str| !is_media(Path::new(name));
        let used = world.setup.pack.used_files();
        let mut changes = Vec::new();
        for file in used.iter().filter(|file| is_text(&file.name)) {
            match self.files.get(&file.name) {
                Some(&old) if old != file.checksum => {
                    changes.push(format!("{} has changed", file.place));
                }
                None if is_needed(&file.name) => changes.push(format!("{} is new", file.place)),
                _ => {}
            }
        }
        for name in self.files.keys() {
            if is_text(name) && is_needed(name) && used.iter().all(|file| file.name != *name) {
                changes.push(format!("{name} is missing"));
            }
        }
        changes
    }
}

fn listed(changes: &[String]) -> String {
    if changes.len() <= MOST_FILES_NAMED {
        return changes.join(", ");
    }
    let others = changes.len() - MOST_FILES_NAMED;
    format!("{}, and {others} more", changes[..MOST_FILES_NAMED].join(", "))
}
