//! What a played game leaves in files: its replay, its trace and its report.

use super::{News, Start};
use crate::content::{Point, Problem, Tick};
use crate::lab::{Recorder, ReportBuilder, Trace};
use crate::measure::{Sample, clock};
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Setup, World};
use crate::techniques::mode::Mode;

/// How much of a recording a crash may lose, in seconds.
const FLUSH_EVERY: f64 = 0.5;

pub struct Journal {
    /// It always records, in memory at least, so that a panic can leave a replay.
    pub recorder: Recorder,
    /// A recording holds the switches but not this, so that `--mode` can choose it.
    pub first_mode: Mode,
    pub trace: Option<Trace>,
    /// It grows with every tick, so it is kept only when a report was asked for.
    pub report_builder: Option<ReportBuilder>,
    cursor: Option<Point>,
    flushed: f64,
}

impl Journal {
    pub fn new(setup: &Setup, first_mode: Mode) -> Self {
        Self {
            recorder: Recorder::new(setup),
            first_mode,
            trace: None,
            report_builder: None,
            cursor: None,
            flushed: 0.0,
        }
    }

    /// Returns what to tell the user, if a file was being recorded.
    pub(super) fn start_again(&mut self, start: &Start, world: &World) -> Option<News> {
        self.first_mode = start.mode;
        let mut old = std::mem::replace(&mut self.recorder, Recorder::new(&start.setup));
        if !old.is_writing() {
            return None;
        }
        Some(match old.finish(world) {
            Ok(()) => News::warning(
                "The recording ends here: a replay cannot hold a reload, a lesson or another first level.",
            ),
            Err(problem) => News::warning(problem),
        })
    }

    pub(super) fn record_tick(&mut self, tick: Tick, inputs: &[Input], cursor: Option<Point>) {
        // The cursor moves all the time and never changes the game, so only a file gets it.
        if self.recorder.is_writing() && cursor != self.cursor {
            self.cursor = cursor;
            self.recorder.record(tick, &Input::Cursor(cursor));
        }
        for input in inputs {
            self.recorder.record(tick, input);
        }
    }

    /// A file that has failed is given up, and the game goes on.
    pub(super) fn write_tick(&mut self, sandbox: &Sandbox, sample: &Sample) -> Result<(), Problem> {
        if let Some(report_builder) = &mut self.report_builder {
            report_builder.add(sandbox.now() - 1, sample);
        }
        if let Some(mut trace) = self.trace.take() {
            trace.write(sandbox, &sample.counters)?;
            self.trace = Some(trace);
        }
        if clock::now() >= self.flushed + FLUSH_EVERY {
            self.flushed = clock::now();
            self.recorder.flush(sandbox.now())?;
        }
        Ok(())
    }
}
