//! The best score of each game.

use super::Storage;
use crate::content::files::Place;
use crate::content::{Level, Pack, Problem};
use crate::sim::Setup;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const STORED_AS: &str = "best-scores";

/// By the name of the game.
type Scores = BTreeMap<String, u32>;

/// What a hunt asks for. It is the same from whichever of its maps it begins.
#[derive(Default)]
struct Hunt {
    maps: BTreeSet<String>,
    /// By the bounty's key.
    rewards: BTreeMap<Arc<str>, u32>,
}

/// Of the game that begins on `level`.
pub fn best(storage: &Storage, setup: &Setup, level: &Arc<Level>) -> Result<Option<u32>, Problem> {
    let mut scores = storage.read(STORED_AS)?;
    migrate(&mut scores, setup, level);
    Ok(scores.get(&name(&setup.pack, level)).copied())
}

/// Keeps `score` if it is the best. Returns the best before it.
pub fn enter(
    storage: &mut Storage,
    setup: &Setup,
    level: &Arc<Level>,
    score: u32,
) -> Result<Option<u32>, Problem> {
    let name = name(&setup.pack, level);
    let mut before = None;
    storage.update(STORED_AS, |scores: &mut Scores| {
        migrate(scores, setup, level);
        before = scores.get(&name).copied();
        scores.insert(name, score.max(before.unwrap_or(0)));
    })?;
    Ok(before)
}

fn name(pack: &Pack, level: &Arc<Level>) -> String {
    let owner = owner(pack, level);
    if level.has_waves() {
        return format!("{owner}{}", level.key);
    }
    let Hunt { maps, rewards } = Hunt::of(pack, level);
    format!("{owner}{} bounties on {}", rewards.len(), Vec::from_iter(maps).join(", "))
}

/// Two packs may use the same name for a level. A web page knows a file only by its name.
fn owner(pack: &Pack, level: &Level) -> String {
    match pack.folder.clone().map_or(level.place.clone(), Place::Disk) {
        Place::BuiltIn(_) => String::new(),
        place if cfg!(target_arch = "wasm32") => format!("{}: ", place.file_name()),
        place => format!("{}: ", place.resolved()),
    }
}

/// Earlier releases named a hunt by its number of bounties alone. If several hunts have that
/// number, the score goes to the one whose rewards are nearest to it.
fn migrate(scores: &mut Scores, setup: &Setup, level: &Arc<Level>) {
    let pack = &setup.pack;
    let hunt = Hunt::of(pack, level);
    let game = if level.has_waves() {
        level.key.clone()
    } else {
        format!("{} bounties", hunt.rewards.len())
    };
    let old_name = owner(pack, &setup.level) + &game;
    let Some(&score) = scores.get(&old_name) else { return };
    let fits_better = |other: Arc<Level>| {
        let rival = Hunt::of(pack, &other);
        !other.has_waves()
            && rival.rewards.len() == hunt.rewards.len()
            && rival.distance(score) < hunt.distance(score)
    };
    let mut levels = pack.level_names().filter_map(|name| pack.preview(name).ok());
    if level.has_waves() || !levels.any(fits_better) {
        scores.remove(&old_name);
        let best = scores.entry(name(pack, level)).or_default();
        *best = score.max(*best);
    }
}

impl Hunt {
    fn of(pack: &Pack, first: &Arc<Level>) -> Self {
        let mut hunt = Self::default();
        for level in pack.reachable(first).unwrap_or_default() {
            for bounty in &level.bounties {
                hunt.maps.insert(level.key.clone());
                hunt.rewards.insert(bounty.key.clone(), bounty.reward);
            }
        }
        hunt
    }

    fn distance(&self, score: u32) -> u64 {
        self.rewards.values().map(|&reward| u64::from(reward)).sum::<u64>().abs_diff(score.into())
    }
}
