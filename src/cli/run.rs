//! `throng run`: play without a window, and report what it cost.

use super::{ModeArgs, Outcome, WorldArgs, print, tell, to_json};
use crate::content::files::{self, Existing};
use crate::lab::{self, Tally, Trace};
use crate::sandbox::Sandbox;
use crate::techniques::mode::Registry;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Run {
    /// How many ticks count [default: 600, or the whole replay]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    /// Ticks to play first, and leave out of the figures
    #[arg(long, value_name = "N", default_value_t = 0)]
    warmup: u32,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    mode: ModeArgs,
}

/// The files that `play` can write too.
#[derive(clap::Args)]
pub struct FileArgs {
    /// Write the world after the last tick, as JSON
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Write a line of JSON for each tick
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

impl Run {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let mode = self.mode.mode(registry)?;
        let (setup, replay) = self.world.open(registry)?;
        self.world.protect(&setup, &[&self.files.state, &self.files.trace])?;
        let mut trace = self.files.trace.as_deref().map(Trace::create).transpose()?;
        let mut sandbox = Sandbox::headless(&setup, mode, self.mode.settings.get());
        let mut tally = Tally::default();
        for tick in 0..self.warmup.saturating_add(self.ticks.unwrap_or(replay.length())) {
            let sample = sandbox.step(replay.at(tick));
            sandbox.notices.drain(..).for_each(|notice| tell(format_args!("warning: {notice}")));
            trace.iter_mut().try_for_each(|trace| trace.write(&sandbox, &sample.counters))?;
            if tick >= self.warmup {
                tally.add(&sample);
            }
        }
        if let Some(path) = &self.files.state {
            files::save(path, lab::state(&sandbox.world).as_bytes(), Existing::Replace)?;
        }
        let report = tally.report(&sandbox);
        if self.json { print(to_json(&report)) } else { print(report) }
    }
}
