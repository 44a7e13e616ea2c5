//! `throng run`: play without a window, and report what it cost.

use super::args::{FileArgs, ModeArgs, WorldArgs};
use super::gate::GateArgs;
use super::output::{print_text_or_json, warn};
use super::{Failure, Outcome};
use crate::content::files::{self, Existing};
use crate::lab::{self, Profile, ReportBuilder, Trace, interrupt};
use crate::sandbox::Sandbox;
use crate::techniques::mode::Registry;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct RunArgs {
    /// How many ticks to measure [default: 600, or the whole replay]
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
    /// Write the times of each tick and phase, as a file that Perfetto opens
    #[arg(long, value_name = "FILE.json")]
    profile: Option<PathBuf>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    mode: ModeArgs,
    #[command(flatten)]
    gate: GateArgs,
}

impl RunArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let mode = self.mode.mode(registry)?;
        let (setup, mut replay) = self.world.open(registry)?;
        self.world.check_outputs(&setup, &[&self.files.state, &self.files.trace, &self.profile])?;
        if let Some(path) = &self.files.state {
            files::check_writable(path)?;
        }
        let mut trace = self.files.trace.as_deref().map(Trace::create).transpose()?;
        let mut profile = self.profile.as_deref().map(Profile::create).transpose()?;
        let mut sandbox = Sandbox::headless(&setup, mode, self.mode.settings.get());
        let mut report_builder = ReportBuilder::default();
        let measured_ticks = self.ticks.unwrap_or(replay.length());
        let all_ticks = self.warmup.saturating_add(measured_ticks);
        let mut outcome = Ok(());
        let mut left_recording = None;
        interrupt::listen();
        for tick in 0..all_ticks {
            if interrupt::is_requested() {
                warn(format_args!("interrupted after {tick} of {all_ticks} ticks"));
                outcome = Err(Failure::Interrupted);
                break;
            }
            let sample = sandbox.step(replay.at(tick));
            for notice in sandbox.notices.drain(..) {
                warn(notice);
            }
            if let Some(difference) = replay.difference(&sandbox.world) {
                warn(&difference);
                left_recording = Some(difference);
                replay.stop_checking();
            }
            if let Some(trace) = &mut trace {
                trace.write(&sandbox, &sample.counters)?;
            }
            if tick >= self.warmup {
                report_builder.add(tick, &sample);
                if let Some(profile) = &mut profile {
                    profile.write(tick, &sample)?;
                }
            }
        }
        if let Some(profile) = profile {
            profile.finish()?;
        }
        if let Some(path) = &self.files.state {
            files::save(path, lab::state(&sandbox.world).as_bytes(), Existing::Replace)?;
        }
        let mut report = report_builder.report(&sandbox);
        report.left_recording = left_recording;
        let printed = print_text_or_json(&report, self.json);
        // A closed pipe counts as success, so it must not hide a failed check.
        outcome?;
        self.gate.check(&report)?;
        printed
    }
}
