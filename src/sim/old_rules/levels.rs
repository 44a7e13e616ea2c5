//! Gives an old recording its levels as they were. At that time, a level's `version` chose its rules.

use crate::content::files::Place;
use crate::content::{Edition, Level, Pack, Problems, limits};
use enum_map::EnumMap;
use std::sync::Arc;

const LEVELS_OF_VERSION_1: [&str; 10] = [
    "article", "bazaar", "crowd", "crypt", "field", "gallery", "groups", "lake", "meadow", "siege",
];

/// Makes `pack` play as it did under the version `recorded`, and loads its first level again.
pub fn go_back_to(recorded: u32, pack: &mut Pack, first: &Level) -> Result<Arc<Level>, Problems> {
    // A user's level found the built-in levels of its own version, whatever the recording's was.
    let version = match first.place {
        Place::Disk(_) => rules_of_file(first, recorded),
        Place::BuiltIn(_) => recorded,
    };
    // `levels/vN` has only the files that changed after version N. The oldest copy is added last.
    let mut frozen_files = Vec::new();
    for frozen in (version..limits::VERSION).rev() {
        frozen_files.extend(Place::BUILT_IN_ROOT.join(format!("levels/v{frozen}")).ron_files());
    }
    pack.go_back_to(Edition { version, adapt }, frozen_files);
    pack.level(&first.key)
}

fn adapt(level: &mut Level, version: u32) {
    level.rules = match level.place {
        Place::Disk(_) => rules_of_file(level, version),
        Place::BuiltIn(_) if LEVELS_OF_VERSION_1.contains(&level.key.as_str()) => version,
        Place::BuiltIn(_) => 2,
    };
    if level.rules > 1 {
        return;
    }
    level.spacing = 0.0;
    level.upgrades = EnumMap::default();
    // A copy of a map had bounties of its own.
    for (index, bounty) in level.bounties.iter_mut().enumerate() {
        bounty.key = format!("{index} {:?}", level.key).into();
    }
}

fn rules_of_file(level: &Level, recorded: u32) -> u32 {
    match level.source.version.map_or(1, |version| version.0 as u32) {
        version @ (1 | 2) => version,
        // The file has been upgraded since it was recorded.
        _ => recorded,
    }
}
