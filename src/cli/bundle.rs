//! `throng bundle`: pack a pack and a replay into one file.

use super::args::{check_is_no_input, refusal};
use super::output::{print_written_files, warn};
use super::{Failure, Outcome};
use crate::content::Pack;
use crate::content::files::{self, Existing, Place, ZipEntries};
use crate::lab::{self, Replay, WorldChoice};
use crate::techniques::mode::Registry;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct BundleArgs {
    /// The pack [default: the one that the replay names]
    #[arg(long, value_name = "DIR", required_unless_present = "replay")]
    pack: Option<PathBuf>,
    /// A replay to put in as well
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    /// The bundle to write; --pack and --replay open it
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
}

impl BundleArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        if !files::has_extension(&self.out, "zip") {
            return Err(Failure::Usage(format!("{} must end in .zip", self.out.display())));
        }
        let entries = match &self.replay {
            Some(replay) => self.with_replay(replay, registry)?,
            None => {
                let pack = Pack::open(self.pack.as_deref())?;
                check_is_no_input(&self.out, &pack, None)?;
                pack.load_own_levels()?;
                lab::bundle_pack(&pack)?
            }
        };
        self.check_nothing_is_lost(&entries)?;
        files::save(&self.out, &files::make_bundle(&entries)?, Existing::Replace)?;
        let flag = if self.replay.is_some() { "--replay" } else { "--pack" };
        print_written_files(std::slice::from_ref(&self.out), flag, &self.out)
    }

    fn with_replay(&self, path: &Path, registry: &Registry) -> Outcome<ZipEntries> {
        let flags = WorldChoice { pack: self.pack.clone(), ..WorldChoice::default() };
        let (setup, replay) = Replay::open(path, &flags, registry)?;
        check_is_no_input(&self.out, &setup.pack, Some(path))?;
        setup.pack.load_own_levels()?;
        // Better to hear of it now than from whoever gets the bundle.
        let changes = [replay.media_warning(&setup.pack), replay.check(&setup)];
        for change in changes.into_iter().flatten() {
            warn(change);
            if self.out.exists() {
                return Err(refusal(
                    &self.out,
                    "may be the only copy of the pack as it was recorded",
                ));
            }
        }
        Ok(lab::bundle_game(&setup, lab::find_replay(path)?.read_text()?)?)
    }

    /// A bundle may replace an older version of itself, but no other zip.
    fn check_nothing_is_lost(&self, entries: &ZipEntries) -> Outcome {
        if !self.out.is_file() {
            return Ok(());
        }
        if files::open_bundle(&self.out).is_err() {
            return Err(refusal(&self.out, "exists already, and is not a bundle"));
        }
        let recordings = lab::replays_in(&self.out);
        for file in files_below(&self.out) {
            let name = file.path().strip_prefix(&self.out).unwrap_or(file.path());
            let name = name.to_string_lossy().replace('\\', "/");
            let is_kept = entries.get(&name).is_some_and(|new| {
                !recordings.contains(&file) || file.read().is_ok_and(|old| *old == **new)
            });
            if !is_kept {
                return Err(refusal(
                    &self.out,
                    &format!("exists already, and would lose its {name}"),
                ));
            }
        }
        Ok(())
    }
}

fn files_below(folder: &Path) -> Vec<Place> {
    let mut found = Place::Disk(folder.to_owned()).files();
    for inner in files::folders_in(folder) {
        found.extend(files_below(&inner));
    }
    found
}
