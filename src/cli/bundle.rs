//! `throng bundle`: pack a pack and a replay into one file.

use super::output::print_written_files;
use super::output::warn;
use super::{Failure, Outcome};
use crate::content::Pack;
use crate::content::files::{self, Existing, Place};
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
        self.check_out()?;
        let bytes = match &self.replay {
            Some(replay) => self.with_replay(replay, registry)?,
            None => {
                let pack = Pack::open(self.pack.as_deref())?;
                pack.load_own_levels()?;
                lab::bundle_pack(&pack)?
            }
        };
        files::save(&self.out, &bytes, Existing::Replace)?;
        let flag = if self.replay.is_some() { "--replay" } else { "--pack" };
        print_written_files(std::slice::from_ref(&self.out), flag, &self.out)
    }

    fn check_out(&self) -> Outcome {
        let refusal = |cause| Err(Failure::Usage(format!("{} {cause}", self.out.display())));
        if !files::has_extension(&self.out, "zip") {
            return refusal("must end in .zip");
        }
        let resolved = |path: &PathBuf| Place::Disk(path.clone()).resolved();
        if self.pack.iter().chain(&self.replay).any(|input| resolved(input) == resolved(&self.out))
        {
            return refusal("is read by this command; choose another name");
        }
        Ok(())
    }

    fn with_replay(&self, path: &Path, registry: &Registry) -> Outcome<Vec<u8>> {
        let flags = WorldChoice { pack: self.pack.clone(), ..WorldChoice::default() };
        let (setup, replay) = Replay::open(path, &flags, registry)?;
        setup.pack.load_own_levels()?;
        // Better to hear of it now than from whoever gets the bundle.
        for warning in replay.media_warning(&setup.pack).into_iter().chain(replay.check(&setup)) {
            warn(warning);
        }
        Ok(lab::bundle_game(&setup, lab::find_replay(path)?.read_text()?)?)
    }
}
