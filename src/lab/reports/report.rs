//! The report of a run: what its ticks, phases and frames cost.

use crate::content::{Tick, limits, one_line};
use crate::lab::timing::times::TimedTick;
use crate::measure::statistics::{Summary, three_figures};
use crate::measure::{Counter, Counters, Phase, Sample};
use crate::sandbox::Sandbox;
use crate::sim::Digest;
use crate::techniques::mode::Mode;
use crate::techniques::{Technique, counter_info};
use enum_map::EnumMap;
use serde::Serialize;
use std::{collections::BTreeMap, fmt};
use strum::IntoEnumIterator;

const SLOWEST_IN_JSON: usize = 10;
const SLOWEST_IN_TEXT: usize = 3;

/// Collects a run's samples. Times are kept as `f32`, because a long run has many.
#[derive(Default)]
pub struct ReportBuilder {
    pub total: Sample,
    ticks: Vec<(Tick, EnumMap<Phase, f32>)>,
    frames: Vec<ReportedFrame>,
}

struct ReportedFrame {
    whole_ms: f32,
    draw_ms: f32,
    panels_ms: f32,
}

#[derive(Serialize)]
pub struct Report {
    version: u32,
    level: String,
    seed: u64,
    pub ticks: u32,
    mobs: usize,
    pub digest: Digest,
    score: u32,
    mode: Mode,
    pub tick_ms: Summary,
    /// The slowest comes first.
    slowest: Vec<TimedTick>,
    #[serde(skip_serializing_if = "Option::is_none")]
    frame_ms: Option<Summary>,
    allocations: u64,
    phases: BTreeMap<&'static str, PhaseReport>,
    counters: Counters,
    /// Where the game first differed from its replay's digests.
    pub left_recording: Option<String>,
    /// What these figures leave out.
    #[serde(skip_serializing_if = "Option::is_none")]
    untimed: Option<&'static str>,
}

#[derive(Serialize)]
struct PhaseReport {
    ms: Summary,
    allocations: u64,
    bytes: u64,
}

impl Report {
    pub const UNTIMED: &str = "The GPU read of hover=naive is counted here, not timed. \
        To time it, run `throng play`, point at a mob and fork the moment (K).";

    pub fn longest_pause_ms(&self) -> f64 {
        self.phases[Phase::Collect.key()].ms.max
    }
}

impl ReportBuilder {
    pub fn add(&mut self, tick: Tick, sample: &Sample) {
        self.total += sample;
        if sample.ticks > 0 {
            self.ticks.push((tick, EnumMap::from_fn(|phase| sample[phase].ms as f32)));
        }
    }

    /// `sample` holds the frame's drawing and panels. Its ticks are added with [`Self::add`].
    pub fn add_frame(&mut self, frame_ms: f64, sample: &Sample) {
        // A frame's counters are all zero, and must not replace the levels that the ticks set.
        let counters = self.total.counters;
        self.total += sample;
        self.total.counters = counters;
        self.frames.push(ReportedFrame {
            whole_ms: frame_ms as f32,
            draw_ms: sample[Phase::Draw].ms as f32,
            panels_ms: sample[Phase::Panels].ms as f32,
        });
    }

    pub fn report(&self, sandbox: &Sandbox) -> Report {
        let world = &sandbox.world;
        let has_window = self.has_window();
        let phases = Phase::iter()
            .filter(|phase| has_window || Phase::TICK.contains(phase))
            .map(|phase| (phase.key(), self.phase_report(phase)))
            .collect();
        Report {
            version: limits::REPORT_VERSION,
            level: world.level.key.clone(),
            seed: world.setup.seed,
            ticks: self.total.ticks,
            mobs: world.mob_count(),
            digest: world.digest(),
            score: world.quest.score(),
            mode: sandbox.mode(),
            tick_ms: Summary::of(self.timed_ticks().map(|timed| timed.ms)),
            slowest: slowest(self.timed_ticks()),
            frame_ms: has_window.then(|| self.frame_summary(|frame| frame.whole_ms)),
            allocations: self.total.tick_cost().allocations,
            phases,
            counters: self.total.counters,
            left_recording: None,
            untimed: if has_window { None } else { Some(Report::UNTIMED) },
        }
    }

    fn has_window(&self) -> bool {
        !self.frames.is_empty()
    }

    fn phase_report(&self, phase: Phase) -> PhaseReport {
        let ms = match phase {
            Phase::Draw => self.frame_summary(|frame| frame.draw_ms),
            Phase::Panels => self.frame_summary(|frame| frame.panels_ms),
            _ => Summary::of(self.ticks.iter().map(|(_, times)| times[phase].into())),
        };
        let total = self.total[phase];
        PhaseReport { ms, allocations: total.allocations, bytes: total.bytes }
    }

    fn frame_summary(&self, ms: fn(&ReportedFrame) -> f32) -> Summary {
        Summary::of(self.frames.iter().map(|frame| ms(frame).into()))
    }

    fn timed_ticks(&self) -> impl Iterator<Item = TimedTick> {
        self.ticks.iter().map(|&(tick, times)| {
            TimedTick::new(tick, |phase| {
                // In a window, hover belongs to the frame: its GPU read waits for the drawing.
                if phase == Phase::Hover && self.has_window() { 0.0 } else { times[phase].into() }
            })
        })
    }
}

fn slowest(ticks: impl Iterator<Item = TimedTick>) -> Vec<TimedTick> {
    let mut slowest: Vec<TimedTick> = Vec::new();
    for timed in ticks {
        let place = slowest.partition_point(|other| other.ms >= timed.ms);
        slowest.insert(place, timed);
        slowest.truncate(SLOWEST_IN_JSON);
    }
    slowest
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, mobs, ticks, seed, mode, digest, score, .. } = self;
        let level = one_line(level);
        writeln!(f, "{level}: {mobs} mobs, {ticks} ticks, seed {seed}, mode {mode}")?;
        writeln!(f, "digest {digest}, score {score}\n")?;
        writeln!(
            f,
            "{:<10}{:>10}{:>10}{:>10}{:>10}{:>14}",
            "ms a tick", "mean", "median", "p99", "worst", "allocations"
        )?;
        let has_heap = mode.has_heap() || self.counters[Counter::Garbage] > 0;
        for &phase in Phase::TICK.iter().filter(|&&phase| has_heap || phase != Phase::Collect) {
            let report = &self.phases[phase.key()];
            write_row(f, phase.key(), report.ms, report.allocations)?;
        }
        write_row(f, "tick", self.tick_ms, self.allocations)?;
        write_slowest(f, &self.slowest)?;
        let techniques = Technique::iter().chain(has_heap.then_some(Technique::Collector));
        for counter in techniques.flat_map(Technique::counters) {
            let unit = counter_info(counter).unit;
            let now = if counter.is_level() { " now" } else { "" };
            write!(f, "\n{:<18}{:>14} {unit}{now}", counter.key(), self.counters[counter])?;
        }
        if let Some(note) = self.untimed {
            write!(f, "\n\n{note}")?;
        }
        Ok(())
    }
}

fn write_slowest(f: &mut fmt::Formatter, slowest: &[TimedTick]) -> fmt::Result {
    if !slowest.is_empty() {
        writeln!(f, "\nslowest ticks")?;
    }
    for TimedTick { tick, ms, phase } in slowest.iter().take(SLOWEST_IN_TEXT) {
        writeln!(f, "  tick {tick}: {} ms, mostly {}", three_figures(*ms), phase.key())?;
    }
    Ok(())
}

fn write_row(f: &mut fmt::Formatter, name: &str, ms: Summary, allocations: u64) -> fmt::Result {
    let Summary { mean, median, p99, max } = ms;
    writeln!(f, "{name:<10}{mean:>10.4}{median:>10.4}{p99:>10.4}{max:>10.4}{allocations:>14}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_slowest_ticks_have_their_own_numbers_and_their_costliest_phase() {
        let mut builder = ReportBuilder::default();
        builder.ticks.extend((100..130).map(|tick| (tick, EnumMap::from_fn(|_| 1.0))));
        builder.ticks[4].1[Phase::Paths] = 20.0;
        builder.ticks[29].1[Phase::Sound] = 50.0;
        let slowest = slowest(builder.timed_ticks());
        assert_eq!(slowest.len(), 10);
        assert_eq!(slowest[0], TimedTick { tick: 129, ms: 57.0, phase: Phase::Sound });
        assert_eq!(slowest[1], TimedTick { tick: 104, ms: 27.0, phase: Phase::Paths });
    }
}
