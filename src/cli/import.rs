//! `throng import`: turn another program's map into a level.

use super::{Outcome, new::announce, tell};
use crate::content::{files::Existing, import};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Import {
    /// A Tiled .tmx or a Moving AI .map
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
        let mut imported = import::import(&self.file, &self.into, existing)?;
        imported.notes.lines().for_each(|note| tell(format_args!("note: {note}")));
        imported.images.push(imported.level.clone());
        announce(&imported.images, "--level", &imported.level)
    }
}
