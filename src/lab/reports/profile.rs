//! A profile: the times of a run in the Trace Event format, which Perfetto shows as a flame chart.
//!
//! The events are laid end to end. So the time between ticks is left out, and a phase that runs
//! twice in a tick is one event.

use super::streamed_file::StreamedFile;
use crate::content::{Problem, Tick};
use crate::measure::{Counter, Phase, Sample};
use serde::Serialize;
use std::{collections::BTreeMap, io::Write, path::Path};
use strum::IntoEnumIterator;

/// The phases of a tick, in the order in which they start.
const PHASES: [Phase; Phase::TICK.len()] = [
    Phase::Decide,
    Phase::Packets,
    Phase::Paths,
    Phase::Walk,
    Phase::Search,
    Phase::Sound,
    Phase::Collect,
    Phase::Hover,
];
/// Times are multiples of this many microseconds. Such numbers add up with no rounding error, so a
/// phase never ends after its tick.
const STEP: f64 = 0.125;
const OPENING: &[u8] = b"{\"traceEvents\": [\n";
const CLOSING: &[u8] = b"\n]}\n";

pub struct Profile {
    file: StreamedFile,
    has_ticks: bool,
    /// Where the next tick starts, in microseconds.
    now: f64,
}

/// The format chooses these names.
#[derive(Serialize)]
struct CompleteEvent {
    name: &'static str,
    ph: &'static str,
    ts: f64,
    dur: f64,
    pid: u32,
    tid: u32,
    args: BTreeMap<&'static str, u64>,
}

impl Profile {
    /// A file that exists keeps its contents until the first tick is written.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        Ok(Self { file: StreamedFile::create(path)?, has_ticks: false, now: 0.0 })
    }

    pub fn write(&mut self, tick: Tick, sample: &Sample) -> Result<(), Problem> {
        let start = self.now;
        let mut phases = Vec::new();
        for phase in PHASES {
            let cost = sample[phase];
            let duration = (cost.ms * 1000.0 / STEP).round().max(1.0) * STEP;
            let args = [("allocations", cost.allocations)].into();
            phases.push(CompleteEvent::new(phase.key(), self.now, duration, args));
            self.now += duration;
        }
        let whole = CompleteEvent::new("tick", start, self.now - start, tick_args(tick, sample));
        let before = if self.has_ticks { b",\n" } else { OPENING };
        self.has_ticks = true;
        self.file.append(|file| {
            file.write_all(before)?;
            serde_json::to_writer(&mut *file, &whole)?;
            for phase in &phases {
                file.write_all(b",\n")?;
                serde_json::to_writer(&mut *file, phase)?;
            }
            Ok(())
        })
    }

    /// A profile with no ticks does not replace an older file.
    pub fn finish(mut self) -> Result<(), Problem> {
        if self.file.has_old_contents() {
            return Ok(());
        }
        if !self.has_ticks {
            self.file.append(|file| file.write_all(OPENING))?;
        }
        self.file.append(|file| file.write_all(CLOSING))
    }
}

/// The tick's number, and its counters that are not 0.
fn tick_args(tick: Tick, sample: &Sample) -> BTreeMap<&'static str, u64> {
    let mut args = BTreeMap::from([("tick", tick.into())]);
    for counter in Counter::iter() {
        if sample.counters[counter] > 0 {
            args.insert(counter.key(), sample.counters[counter]);
        }
    }
    args
}

impl CompleteEvent {
    fn new(name: &'static str, ts: f64, dur: f64, args: BTreeMap<&'static str, u64>) -> Self {
        Self { name, ph: "X", ts, dur, pid: 1, tid: 1, args }
    }
}
