//! A trace: a file with one line of JSON for each tick.

use super::streamed_file::StreamedFile;
use crate::content::{Problem, Tick};
use crate::measure::Counters;
use crate::sandbox::Sandbox;
use crate::sim::{Digest, Id};
use serde::Serialize;
use std::{io::Write, path::Path};

pub struct Trace {
    file: StreamedFile,
}

#[derive(Serialize)]
struct TraceLine<'a> {
    tick: Tick,
    digest: Digest,
    hover: Option<Id>,
    counters: &'a Counters,
}

impl Trace {
    /// A file that exists keeps its contents until the first line is written.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        Ok(Self { file: StreamedFile::create(path)? })
    }

    /// Writes the tick just played.
    pub fn write(&mut self, sandbox: &Sandbox, counters: &Counters) -> Result<(), Problem> {
        let world = &sandbox.world;
        let hover = sandbox.labelled().map(|slot| world.mobs.id[slot]);
        let line = TraceLine { tick: world.tick - 1, digest: world.digest(), hover, counters };
        self.file.append(|file| {
            serde_json::to_writer(&mut *file, &line)?;
            file.write_all(b"\n")
        })
    }
}
