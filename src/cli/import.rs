//! `throng import`: turn another program's map into a level.

use super::{Outcome, print};
use crate::content::{files::Existing, import};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    /// A Moving AI .map
    file: PathBuf,
    /// The pack to put it in, which is made if need be
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// Replace a level of the same name
    #[arg(long)]
    force: bool,
}

impl Import {
    pub(super) fn run(self) -> Outcome {
        let existing = if self.force { Existing::Replace } else { Existing::Keep };
        let level = import::import(&self.file, &self.into, existing)?;
        print(format_args!("wrote {0}\nplay it with: throng --level {0:?}", level.display()))
    }
}
