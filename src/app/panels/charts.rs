//! The last seconds as charts: frame time stacked by phase, allocations, and a table of spikes.

use crate::app::game::numbers::{count, figure};
use crate::app::game::{FrameRecord, History};
use crate::app::model::{Action, Panel};
use crate::app::widgets::{
    Chart, Context, Part, Plot, Row, button, name_of_mode, scroll, sheet, shrink_to_fit, soft,
    switch, theme, title_bar,
};
use crate::lab::TICK_MS;
use crate::measure::{Phase, statistics::Summary};
use egui::{Color32, Frame, Margin, Rect, RichText, TopBottomPanel, Ui, vec2};
use strum::IntoEnumIterator;

/// A bar is the mean frame of this many seconds.
const BAR_SECONDS: f64 = 0.25;
const HEIGHT: f32 = 250.0;
/// In a narrower window, the charts shrink.
const LEAST_WIDTH: f32 = 1100.0;
const MARGIN: Margin = Margin::symmetric(10, 6);
const TABLE_WIDTH: f32 = 318.0;
const GAP: f32 = 16.0;

/// They stand side by side, or one above the other.
const CHARTS: &[fn(&mut Ui, &History, &[Interval])] = &[times, allocations];

/// The frames of one bar.
struct Interval<'a> {
    /// Its middle, in seconds from now, so it is negative.
    at: f64,
    frames: Vec<&'a FrameRecord>,
}

pub fn show(context: &Context) -> Vec<Action> {
    if context.is_small() || context.is_touch() {
        show_as_sheet(context)
    } else {
        show_as_strip(context)
    }
}

fn show_as_sheet(context: &Context) -> Vec<Action> {
    let mut actions = Vec::new();
    let history = &context.game().meter.history;
    let intervals = intervals(history);
    sheet(context.egui, |ui| {
        title_bar(ui, &mut actions, RichText::new("Charts"), Action::Toggle(Panel::Charts));
        scroll(ui, "charts", |ui| {
            for chart in CHARTS {
                chart(ui, history, &intervals);
            }
            table(ui, history);
            ui.horizontal_wrapped(|ui| controls(context, ui, &mut actions));
        });
    });
    actions
}

fn show_as_strip(context: &Context) -> Vec<Action> {
    let mut actions = Vec::new();
    let history = &context.game().meter.history;
    let intervals = intervals(history);
    let frame = Frame::new().fill(theme::PANEL).inner_margin(MARGIN);
    let available = context.egui.available_rect().size();
    let width = (available.x - MARGIN.sum().x).max(LEAST_WIDTH);
    let scale = ((available.x - MARGIN.sum().x) / width).min(0.5 * available.y / HEIGHT);
    let height = HEIGHT * scale + MARGIN.sum().y;
    TopBottomPanel::bottom("charts").frame(frame).exact_height(height).show(context.egui, |ui| {
        let room = ui.available_size();
        let chart_width = (room.x / scale - TABLE_WIDTH) / CHARTS.len() as f32 - GAP;
        shrink_to_fit(ui, room.x / scale, room, |ui| {
            ui.horizontal_top(|ui| {
                for chart in CHARTS {
                    column(ui, chart_width, |ui| chart(ui, history, &intervals));
                    ui.add_space(GAP - ui.spacing().item_spacing.x);
                }
                column(ui, TABLE_WIDTH, |ui| {
                    table(ui, history);
                    ui.horizontal(|ui| controls(context, ui, &mut actions));
                });
            });
        });
    });
    actions
}

fn column(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        ui.set_width(width);
        contents(ui);
    });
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

fn times(ui: &mut Ui, history: &History, intervals: &[Interval]) {
    ui.label("Frame time, ms. The line is the worst frame.");
    let (mut plot, top) = bars(ui, history, intervals, TICK_MS, |interval| {
        let mut parts = Part::of_phases(|it| interval.summary(|frame| frame.sample[it].ms).mean);
        parts.push(Part { value: interval.summary(waiting_ms).mean, colour: theme::RAISED });
        parts
    });
    let worst = intervals.iter().map(|it| (it.at, it.summary(|frame| frame.ms).max));
    plot.line(worst, theme::RED);
    plot.level(TICK_MS, "16.7 ms", theme::TEXT);
    axes(&mut plot, top);
}

/// The rest of a frame: the driver's work, and waiting for the display.
fn waiting_ms(frame: &FrameRecord) -> f64 {
    let measured: f64 = Phase::iter().map(|phase| frame.sample[phase].ms).sum();
    (frame.ms - measured).max(0.0)
}

fn allocations(ui: &mut Ui, history: &History, intervals: &[Interval]) {
    ui.label("Allocations a frame, without the panels");
    let (mut plot, top) = bars(ui, history, intervals, 4.0, |interval| {
        Part::of_phases(|phase| match phase {
            Phase::Panels => 0.0,
            _ => interval.summary(|frame| frame.sample[phase].allocations as f64).mean,
        })
    });
    if let Some(rebuild) = history.frames.iter().rfind(|frame| frame.is_rebuild) {
        let at = rebuild.at - history.now();
        let allocations = count(rebuild.sample.tick_cost().allocations);
        plot.note(at, &format!("rebuild, once: {allocations}"), theme::TEXT);
    }
    axes(&mut plot, top);
}

/// A chart with a bar for each interval, and the value at its top, which is above `least`.
fn bars(
    ui: &mut Ui,
    history: &History,
    intervals: &[Interval],
    least: f64,
    parts: impl Fn(&Interval) -> Vec<Part>,
) -> (Plot, f64) {
    let mut columns = Vec::new();
    for interval in intervals {
        let times = interval.at - BAR_SECONDS / 2.0..interval.at + BAR_SECONDS / 2.0;
        columns.push((times, parts(interval)));
    }
    let top = 1.2 * columns.iter().map(|(_, parts)| Part::total(parts)).fold(least, f64::max);
    let mut plot = Chart::linear(-History::SECONDS..0.0, top, HEIGHT - 42.0).show(ui);
    plot.columns(columns);
    for switch in history.switches().into_iter().rev() {
        let at = switch.at - switch.ms / 1000.0 - history.now();
        let name = name_of_mode(switch.mode);
        plot.moment(at, (1.5, theme::TEXT));
        plot.mark(at, name, theme::of_variant(name));
    }
    (plot, top)
}

/// Call it last, so that its numbers give way to all other words.
fn axes(plot: &mut Plot, top: f64) {
    for seconds in [2.0, 6.0, 10.0] {
        plot.mark(-seconds, &format!("{seconds} s ago"), theme::SOFT);
    }
    let unit = 10_f64.powf((top / 2.0).log10().floor());
    let steps = [unit, 2.0 * unit, 5.0 * unit];
    let step = steps.into_iter().find(|step| top / step < 6.0).unwrap_or(10.0 * unit);
    for value in (1..6).map(|index| f64::from(index) * step).filter(|&value| value < 0.9 * top) {
        plot.level(value, &figure(value), theme::SOFT);
    }
}

/// It is also the charts' legend.
fn table(ui: &mut Ui, history: &History) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let heads = ["now", "median", "p99", "worst"].map(|head| (head.to_owned(), theme::SOFT));
    Row { column_width: 56.0, ..Row::new("ms a frame") }.show(ui, &heads);
    table_row(ui, history, "frame", theme::RED, |frame| frame.ms);
    table_row(ui, history, "GPU, wait", theme::RAISED, waiting_ms);
    for phase in Phase::iter().rev() {
        table_row(ui, history, phase.key(), theme::of_phase(phase), |frame| frame.sample[phase].ms);
    }
    ui.add_space(3.0);
}

fn table_row(
    ui: &mut Ui,
    history: &History,
    name: &str,
    colour: Color32,
    ms: impl Fn(&FrameRecord) -> f64,
) {
    let now = Summary::of(history.since(history.now() - BAR_SECONDS).map(&ms)).mean;
    let Summary { median, p99, max, .. } = Summary::of(history.frames.iter().map(&ms));
    let text = |ms: f64| if ms < 1.0 { format!("{ms:.3}") } else { figure(ms) };
    let cells = [now, median, p99, max].map(|ms| (text(ms), theme::TEXT));
    let row = Row { column_width: 56.0, ..Row::new(&format!("     {name}")) }.show(ui, &cells);
    let swatch = Rect::from_min_size(row.rect.min + vec2(0.0, 2.0), vec2(12.0, 12.0));
    ui.painter().rect_filled(swatch, 2, colour);
    row.on_hover_text("Milliseconds in a frame: lately, usually, in the slowest frame of a hundred, and at worst.");
}

fn controls(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    button(ui, actions, "Export CSV", Action::ExportHistory);
    match context.view().window.vsync {
        Some(is_on) => switch(ui, actions, "Vsync", Action::Vsync, is_on),
        None => ui.label(soft("This display has no vsync switch.").size(13.0)),
    };
}
