//! `throng new`: start a pack of your own.

use super::Outcome;
use super::output::{note, print_written_files};
use crate::content::{PixelSize, limits};
use crate::import::starter;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct NewArgs {
    /// The pack's folder; nothing in it is overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Your own sprite sheet; it becomes a mob that walks around in the pack
    #[arg(long, value_name = "FILE.png")]
    sheet: Option<PathBuf>,
    /// The size of one frame of the sheet, in pixels [default: a guess]
    #[arg(long, value_name = "32x32", requires = "sheet", value_parser = parse_frame_size)]
    frame: Option<PixelSize>,
}

impl NewArgs {
    pub(super) fn run(self) -> Outcome {
        let (files, notes) = starter::create(&self.folder, self.sheet.as_deref(), self.frame)?;
        for text in notes.lines() {
            note(text);
        }
        print_written_files(&files, "--pack", &self.folder)
    }
}

/// One number alone means a square frame.
pub(super) fn parse_frame_size(text: &str) -> Result<PixelSize, &'static str> {
    const EXPECTED: &str = "expected a width and a height in pixels, as in 32x32";
    let parse_side = |text: &str| match text.trim().parse() {
        Ok(side) if (1..=limits::IMAGE_SIDE).contains(&side) => Ok(side),
        _ => Err(EXPECTED),
    };
    let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    Ok(PixelSize { width: parse_side(width)?, height: parse_side(height)? })
}
