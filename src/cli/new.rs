//! `throng new`: start a pack of your own.

use super::{Outcome, print, tell};
use crate::content::{limits, starter};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct New {
    /// The pack's folder; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// A sprite sheet of yours, to roam in the pack
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
    /// The size of one frame of the sheet, in pixels [default: the whole image]
    #[arg(long, value_name = "32x32", requires = "sheet", value_parser = frame_size)]
    frame: Option<(u32, u32)>,
}

impl New {
    pub(super) fn run(self) -> Outcome {
        let (files, notes) = starter::create(&self.folder, self.sheet.as_deref(), self.frame)?;
        notes.iter().for_each(|note| tell(format_args!("note: {note}")));
        announce(&files, "--pack", &self.folder)
    }
}

/// Lists the files that were written, and a command that plays them.
pub(super) fn announce(files: &[PathBuf], flag: &str, path: &Path) -> Outcome {
    files.iter().try_for_each(|file| print(format_args!("wrote {}", file.display())))?;
    let path = path.display().to_string();
    let is_plain = path.chars().all(|c| c.is_alphanumeric() || r"/\._-:".contains(c));
    let quote = if is_plain { "" } else { "\"" };
    print(format_args!("play it with: throng {flag} {quote}{path}{quote}"))
}

fn frame_size(text: &str) -> Result<(u32, u32), String> {
    let side =
        |text: &str| text.trim().parse().ok().filter(|n| (1..=limits::IMAGE_SIDE).contains(n));
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    side(width)
        .zip(side(height))
        .ok_or("expected a width and a height in pixels, as in 32x32".to_owned())
}
