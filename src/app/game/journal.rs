//! What a played game leaves in files: its replay, its trace and its report.

use crate::content::{Point, Problem, Tick};
use crate::lab::{Recorder, Tally, Trace};
use crate::measure::{Sample, clock};
use crate::sandbox::{Input, Sandbox};
use crate::sim::Setup;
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
    pub tally: Option<Tally>,
    cursor: Option<Point>,
    flushed: f64,
}

impl Journal {
    pub fn new(setup: &Setup, first_mode: Mode) -> Self {
        Self {
            recorder: Recorder::new(setup),
            first_mode,
            trace: None,
            tally: None,
            cursor: None,
            flushed: 0.0,
        }
    }

    /// Returns what to tell the user, if a file was being recorded.
    pub(super) fn start_again(
        &mut self,
        setup: &Setup,
        mode: Mode,
        played: Tick,
    ) -> Option<String> {
        self.first_mode = mode;
        let mut old = std::mem::replace(&mut self.recorder, Recorder::new(setup));
        old.is_writing().then(|| match old.flush(played) {
            Ok(()) => {
                "The recording ends here: a replay cannot hold a reload or a lesson.".to_owned()
            }
            Err(problem) => problem.to_string(),
        })
    }

    pub(super) fn record(&mut self, tick: Tick, input: &Input) {
        self.recorder.record(tick, input);
    }

    /// The cursor moves all the time and never changes the game, so only a file gets it.
    pub(super) fn record_tick(&mut self, tick: Tick, inputs: &[Input], cursor: Option<Point>) {
        if self.recorder.is_writing() && std::mem::replace(&mut self.cursor, cursor) != cursor {
            self.record(tick, &Input::Cursor(cursor));
        }
        inputs.iter().for_each(|input| self.record(tick, input));
    }

    /// A file that has failed is given up, and the game goes on.
    pub(super) fn write_tick(&mut self, sandbox: &Sandbox, sample: &Sample) -> Result<(), Problem> {
        self.tally.iter_mut().for_each(|tally| tally.add(sample));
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

    pub(super) fn write_frame(&mut self, ms: f64, window: &Sample) {
        self.tally.iter_mut().for_each(|tally| tally.add_frame(ms, window));
    }
}
