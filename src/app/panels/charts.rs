//! The panel of charts: the last seconds as pictures, and a table of spikes.

use super::frame_charts::{BAR_SECONDS, FrameCharts, waiting_ms};
use crate::app::game::numbers::figure;
use crate::app::game::{FrameRecord, History};
use crate::app::model::{Action, Panel};
use crate::app::widgets::{
    Chart, Context, Row, button, scroll, sheet, shrink_to_fit, soft, switch, theme, title_bar,
};
use crate::measure::{Phase, statistics::Summary};
use egui::{Color32, Frame, Margin, Rect, RichText, TopBottomPanel, Ui, vec2};
use strum::IntoEnumIterator;

const HEIGHT: f32 = 250.0;
/// In a narrower window, the charts shrink.
const LEAST_WIDTH: f32 = 1100.0;
const MARGIN: Margin = Margin::symmetric(10, 6);
const TABLE_WIDTH: f32 = 318.0;
const GAP: f32 = 16.0;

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
    let frames = FrameCharts::new(history, HEIGHT - 42.0, Chart::TEXT_SIZE);
    sheet(context.egui, |ui| {
        title_bar(ui, &mut actions, RichText::new("Charts"), Action::Toggle(Panel::Charts));
        scroll(ui, "charts", |ui| {
            for chart in charts(history) {
                chart(&frames, ui);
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
    let frames = FrameCharts::new(history, HEIGHT - 42.0, Chart::TEXT_SIZE);
    let charts = charts(history);
    let frame = Frame::new().fill(theme::PANEL).inner_margin(MARGIN);
    let available = context.egui.available_rect().size();
    let width = (available.x - MARGIN.sum().x).max(LEAST_WIDTH);
    let scale = ((available.x - MARGIN.sum().x) / width).min(0.5 * available.y / HEIGHT);
    let height = HEIGHT * scale + MARGIN.sum().y;
    TopBottomPanel::bottom("charts").frame(frame).exact_height(height).show(context.egui, |ui| {
        let room = ui.available_size();
        let chart_width = (room.x / scale - TABLE_WIDTH) / charts.len() as f32 - GAP;
        shrink_to_fit(ui, room.x / scale, room, |ui| {
            ui.horizontal_top(|ui| {
                for chart in &charts {
                    column(ui, chart_width, |ui| chart(&frames, ui));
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

/// They stand side by side, or one above the other.
fn charts(history: &History) -> Vec<fn(&FrameCharts, &mut Ui)> {
    let mut charts: Vec<fn(&FrameCharts, &mut Ui)> = vec![|frames, ui| frames.times(ui)];
    if history.has_heap() {
        charts.push(|frames, ui| frames.heap(ui));
    }
    charts.push(|frames, ui| frames.allocations(ui));
    charts
}

/// It is also the charts' legend.
fn table(ui: &mut Ui, history: &History) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let heads = ["now", "median", "p99", "worst"].map(|head| (head.to_owned(), theme::SOFT));
    Row { column_width: 56.0, ..Row::new("ms a frame") }.show(ui, &heads);
    table_row(ui, history, "frame", theme::RED, |frame| frame.ms);
    table_row(ui, history, "GPU, wait", theme::RAISED, waiting_ms);
    for phase in Phase::iter().rev().filter(|&phase| phase != Phase::Collect || history.has_heap())
    {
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
