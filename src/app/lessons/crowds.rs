//! How many mobs make a mode stutter or freeze on this machine. It is measured once and kept in the user's
//! cache folder, so that the class sees what the rehearsal saw.

use crate::app::game::freezing_crowd;
use crate::content::files::{self, Existing, Place};
use crate::lab::stutter_crowd;
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Settings};
use crate::threads::Threads;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// With more, setting a step up would itself be a wait.
const MOST_MOBS: u32 = 100_000;

pub struct Crowds {
    /// From `--mobs`; it replaces every measured count.
    pub(super) chosen: Option<u32>,
    known: BTreeMap<String, u32>,
    file: Option<PathBuf>,
}

impl Crowds {
    pub fn in_cache_folder(chosen: Option<u32>) -> Self {
        let file = dirs::cache_dir().map(|folder| folder.join("throng/lesson-mobs.json"));
        Self::new(file, chosen)
    }

    /// If the file is missing, broken or read-only, the counts are simply measured again.
    pub fn new(file: Option<PathBuf>, chosen: Option<u32>) -> Self {
        let known = file.as_deref().and_then(read).unwrap_or_default();
        Self { chosen, known, file }
    }

    pub fn straining(&mut self, mode: Mode, setup: &Setup, settings: Settings) -> u32 {
        if let Some(chosen) = self.chosen {
            return chosen;
        }
        let build = if cfg!(debug_build) { " debug" } else { "" };
        let threads = Threads::new(settings.threads).at_most(settings.most_threads).working();
        let key = format!("{} {mode} {threads}{build}", setup.level.key);
        if let Some(&mobs) = self.known.get(&key) {
            return mobs.min(MOST_MOBS);
        }
        let measure = if mode.has_heap() { freezing_crowd } else { stutter_crowd };
        let mobs = measure(setup, mode, settings).min(MOST_MOBS);
        self.known.insert(key, mobs);
        if let Some(file) = &self.file
            && let Ok(json) = serde_json::to_vec_pretty(&self.known)
        {
            files::save(file, &json, Existing::Replace).ok();
        }
        mobs
    }
}

fn read(file: &Path) -> Option<BTreeMap<String, u32>> {
    let text = Place::Disk(file.to_owned()).read_text().ok()?;
    serde_json::from_str(&text).ok()
}
