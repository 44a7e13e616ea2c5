//! `throng import`: turn other programs' maps, sheets and sounds into a pack's files.

use super::new::parse_frame_size;
use super::output::print_written_files;
use super::output::{eprint, note};
use super::{Failure, Outcome};
use crate::content::PixelSize;
use crate::content::files::Existing;
use crate::import::{Import, ImportOptions};
use crate::lab::interrupt;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct ImportArgs {
    /// Tiled maps and worlds, LDtk projects, Moving AI maps, Aseprite JSON, PNG sheets, sounds, or folders
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The pack to put them in, which is created if it does not exist
    #[arg(long, value_name = "DIR")]
    into: PathBuf,
    /// Replace levels, sheets and clips of the same names
    #[arg(long)]
    force: bool,
    /// LDtk's IntGrid values that are walls, such as 1,water,Cliffs:2 or none [default: a guess]
    #[arg(long, value_name = "VALUES", value_delimiter = ',')]
    walls: Option<Vec<String>>,
    /// The size of one frame of each PNG sheet, in pixels [default: a guess]
    #[arg(long, value_name = "32x32", value_parser = parse_frame_size)]
    frame: Option<PixelSize>,
}

impl ImportArgs {
    pub(super) fn run(self) -> Outcome {
        let options = ImportOptions {
            into: self.into,
            existing: if self.force { Existing::Replace } else { Existing::Keep },
            walls: self.walls,
            frame: self.frame,
        };
        let import = Import::prepare(&self.files, &options)?;
        let notes: Vec<String> = import.notes.lines().collect();
        let first_level = import.first_level.clone();

        // Until here Ctrl+C may end the program at once, because nothing has been written.
        interrupt::listen();
        let Some(written) = import.write(interrupt::is_requested)? else {
            eprint("warning: interrupted, so nothing was imported");
            return Err(Failure::Interrupted);
        };
        for text in notes {
            note(text);
        }
        match first_level {
            Some(level) => print_written_files(&written, "--level", &level),
            None => print_written_files(&written, "--pack", &options.into),
        }
    }
}
