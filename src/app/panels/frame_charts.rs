//! The charts of the last seconds: frame times, allocations, and the collected heap.

use crate::app::game::numbers::{count, figure};
use crate::app::game::{FrameRecord, History};
use crate::app::widgets::{Chart, Part, Plot, name_of_mode, phrases, theme};
use crate::lab::TICK_MS;
use crate::measure::{Counter, Phase, statistics::Summary};
use egui::{Color32, Ui};
use strum::IntoEnumIterator;

/// A bar is about the frames of this many seconds.
pub const BAR_SECONDS: f64 = 0.25;
/// The two parts of the heap.
const LIVE: Color32 = theme::of_phase(Phase::Paths);
const NEW: Color32 = theme::NAIVE;

pub struct FrameCharts<'a> {
    history: &'a History,
    intervals: Vec<Interval<'a>>,
    height: f32,
    text_size: f32,
}

/// The frames of one bar.
struct Interval<'a> {
    /// Its middle, in seconds from now, so it is negative.
    at: f64,
    frames: Vec<&'a FrameRecord>,
}

impl<'a> FrameCharts<'a> {
    pub fn new(history: &'a History, height: f32, text_size: f32) -> Self {
        Self { history, intervals: intervals(history), height, text_size }
    }

    /// The mean frame, stacked by phase.
    pub fn times(&self, ui: &mut Ui) {
        ui.label("Frame time, ms. Red line: the worst.");
        // Other spikes may leave the chart, but a collector's pause is what the user looks for.
        let frames = self.intervals.iter().flat_map(|interval| &interval.frames);
        let pauses = frames.filter(|frame| frame.sample.counters[Counter::Collections] > 0);
        let least = pauses.map(|frame| frame.ms).fold(TICK_MS, f64::max);
        let (mut plot, top) = self.bars(ui, least, |interval| {
            let mut parts =
                Part::of_phases(|it| interval.summary(|frame| frame.sample[it].ms).mean);
            parts.push(Part { value: interval.summary(waiting_ms).mean, colour: theme::RAISED });
            parts
        });
        let worst = self.intervals.iter().map(|it| (it.at, it.summary(|frame| frame.ms).max));
        plot.line(worst, theme::RED);
        plot.level(TICK_MS, "16.7 ms", theme::TEXT);
        self.axes(&mut plot, top);
    }

    /// The slowest frame of each bar. A class that must guess is not shown the collector's part.
    pub fn slowest_frames(&self, ui: &mut Ui, shows_collector: bool) {
        let collector = theme::of_phase(Phase::Collect);
        let legend = shows_collector.then_some(("collector", collector));
        title(ui, "Slowest frames, ms", legend);
        let (mut plot, top) = self.bars(ui, TICK_MS, |interval| {
            let slowest = interval.frames.iter().max_by(|a, b| a.ms.total_cmp(&b.ms));
            let Some(frame) = slowest else { return Vec::new() };
            let pause = if shows_collector { frame.sample[Phase::Collect].ms } else { 0.0 };
            vec![
                Part { value: (frame.ms - pause).max(0.0), colour: theme::STALE },
                Part { value: pause, colour: collector },
            ]
        });
        plot.level(TICK_MS, "16.7 ms", theme::TEXT);
        self.axes(&mut plot, top);
    }

    pub fn heap(&self, ui: &mut Ui) {
        title(ui, "Objects on the heap", [("live", LIVE), ("new", NEW)]);
        let (mut plot, top) = self.bars(ui, 4.0, |interval| {
            let Some(frame) = interval.frames.last() else { return Vec::new() };
            let all = frame.sample.counters[Counter::HeapObjects];
            let live = frame.sample.counters[Counter::LiveObjects].min(all);
            vec![
                Part { value: live as f64, colour: LIVE },
                Part { value: (all - live) as f64, colour: NEW },
            ]
        });
        self.axes(&mut plot, top);
    }

    pub fn allocations(&self, ui: &mut Ui) {
        ui.label("Allocations a frame, without the panels");
        let (mut plot, top) = self.bars(ui, 4.0, |interval| {
            Part::of_phases(|phase| match phase {
                Phase::Panels => 0.0,
                _ => interval.summary(|frame| frame.sample[phase].allocations as f64).mean,
            })
        });
        if let Some(rebuild) = self.history.frames.iter().rfind(|frame| frame.is_rebuild) {
            let at = rebuild.at - self.history.now();
            let allocations = count(rebuild.sample.tick_cost().allocations);
            plot.note(at, &format!("rebuild, once: {allocations}"), theme::TEXT);
        }
        self.axes(&mut plot, top);
    }

    /// A chart with a bar for each interval, and the value at its top, which is above `least`.
    fn bars(&self, ui: &mut Ui, least: f64, parts: impl Fn(&Interval) -> Vec<Part>) -> (Plot, f64) {
        let mut columns = Vec::new();
        for interval in &self.intervals {
            let times = interval.at - BAR_SECONDS / 2.0..interval.at + BAR_SECONDS / 2.0;
            columns.push((times, parts(interval)));
        }
        let top = 1.2 * columns.iter().map(|(_, parts)| Part::total(parts)).fold(least, f64::max);
        let chart = Chart::linear(-History::SECONDS..0.0, top, self.height);
        let mut plot = chart.show_with_text_size(ui, self.text_size);
        plot.columns(columns);
        for switch in self.history.switches().into_iter().rev() {
            let at = switch.at - switch.ms / 1000.0 - self.history.now();
            let name = name_of_mode(switch.mode);
            plot.moment(at, (1.5, theme::TEXT));
            plot.mark(at, name, theme::of_variant(name));
        }
        (plot, top)
    }

    /// Call it last, so that its numbers give way to all other words.
    fn axes(&self, plot: &mut Plot, top: f64) {
        for seconds in [2.0, 6.0, 10.0] {
            plot.mark(-seconds, &format!("{seconds} s ago"), theme::SOFT);
        }
        let most_lines = f64::from(self.height / (2.2 * self.text_size)).clamp(3.0, 6.0);
        let unit = 10_f64.powf((top / 2.0).log10().floor());
        let steps = [unit, 2.0 * unit, 5.0 * unit];
        let step = steps.into_iter().find(|step| top / step < most_lines).unwrap_or(10.0 * unit);
        for value in (1..6).map(|index| f64::from(index) * step).filter(|&value| value < 0.9 * top)
        {
            plot.level(value, &figure(value), theme::SOFT);
        }
    }
}

/// A chart's title, and after it the names of its parts, each in its colour.
pub fn title<'a>(ui: &mut Ui, title: &str, legend: impl IntoIterator<Item = (&'a str, Color32)>) {
    phrases(ui, |ui| {
        ui.label(title);
        for (name, colour) in legend {
            ui.colored_label(colour, format!(" ■ {name}"));
        }
    });
}

/// The rest of a frame: the driver's work, and waiting for the display.
pub fn waiting_ms(frame: &FrameRecord) -> f64 {
    let measured: f64 = Phase::iter().map(|phase| frame.sample[phase].ms).sum();
    (frame.ms - measured).max(0.0)
}

fn intervals(history: &History) -> Vec<Interval<'_>> {
    let mut intervals: Vec<Interval> = Vec::new();
    // A rebuild happens once. It is marked, and kept out of the bars so that it sets no scale.
    for frame in history.frames.iter().filter(|frame| !frame.is_rebuild) {
        // A long frame fills every bar that it lasted through.
        let first = ((frame.at - frame.ms / 1000.0) / BAR_SECONDS) as u64;
        let last = (frame.at / BAR_SECONDS) as u64;
        for bar in first..=last {
            let at = (bar as f64 + 0.5) * BAR_SECONDS - history.now();
            match intervals.last_mut() {
                Some(latest) if latest.at >= at => latest.frames.push(frame),
                _ => intervals.push(Interval { at, frames: vec![frame] }),
            }
        }
    }
    intervals
}

impl Interval<'_> {
    fn summary(&self, value: impl Fn(&FrameRecord) -> f64) -> Summary {
        Summary::of(self.frames.iter().map(|frame| value(frame)))
    }
}
