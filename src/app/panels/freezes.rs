//! A lesson's pictures of freezes: the last seconds of the game, and each tick of a fork.

use super::frame_charts::{FrameCharts, title};
use crate::app::game::ForkResult;
use crate::app::lessons::{HistoryChart, OpenLesson};
use crate::app::widgets::{Chart, Context, Part, side_panel, soft, theme};
use crate::content::TICKS_PER_SECOND;
use crate::lab::TICK_MS;
use crate::measure::{Phase, Sample};
use crate::techniques::mode::Mode;
use egui::{RichText, Ui};

const WIDTH: f32 = 560.0;
const TEXT_SIZE: f32 = 16.0;
/// One tick would be too thin to see, so a column is the slowest of this many.
const TICKS_A_COLUMN: usize = 4;

pub fn show_history(context: &Context, chart: HistoryChart) {
    let history = &context.game().meter.history;
    side_panel(context, WIDTH, |ui| {
        let height = chart_height(context);
        match chart {
            HistoryChart::Frames => {
                FrameCharts::new(history, 2.0 * height, TEXT_SIZE).slowest_frames(ui, false);
            }
            HistoryChart::Heap => {
                let charts = FrameCharts::new(history, height, TEXT_SIZE);
                charts.slowest_frames(ui, true);
                ui.add_space(8.0);
                charts.heap(ui);
            }
        }
    });
}

/// Both sides have the same ticks and the same scale.
pub fn show_fork(context: &Context, open: &OpenLesson) {
    side_panel(context, WIDTH, |ui| {
        let has_heap = open.step().fork().is_some_and(|modes| modes.iter().any(Mode::has_heap));
        let legend = has_heap.then_some(("collector", theme::of_phase(Phase::Collect)));
        title(ui, "The time of each tick", legend);
        let Some(fork) = open.result() else {
            ui.label(soft(if open.refusal.is_some() { "Not measured." } else { "Measuring…" }));
            return;
        };
        for (side, colour) in [theme::NAIVE, theme::OPTIMIZED].into_iter().enumerate() {
            ui.add_space(4.0);
            ui.label(RichText::new(caption(fork, side)).size(20.0).color(colour));
            ticks(ui, fork, side, chart_height(context) - 16.0);
        }
    });
}

fn chart_height(context: &Context) -> f32 {
    if context.is_small() { 70.0 } else { 190.0 }
}

/// Such as `paths collected: ticks up to 41.2 ms`.
fn caption(fork: &ForkResult, side: usize) -> String {
    let modes = fork.comparison.modes;
    let mut names = Vec::new();
    for technique in modes[0].differences(modes[1]) {
        names.push(format!("{} {}", technique.key(), modes[side].name(technique)));
    }
    let Some(worst) = fork.part("worst") else { return names.join(", ") };
    format!("{}: ticks up to {} ms", names.join(", "), [worst.contrast.a, worst.contrast.b][side])
}

fn ticks(ui: &mut Ui, fork: &ForkResult, side: usize, height: f32) {
    let length = fork.ticks[0].len().min(fork.ticks[1].len());
    let top = 1.2 * fork.worst.iter().map(|tick| tick.ms).fold(TICK_MS, f64::max);
    let chart = Chart::linear(0.0..1.02 * length as f64, top, height);
    let mut plot = chart.show_with_text_size(ui, TEXT_SIZE);
    let firsts = (0..length).step_by(TICKS_A_COLUMN);
    let columns = firsts.zip(fork.ticks[side].chunks(TICKS_A_COLUMN));
    plot.columns(
        columns
            .map(|(first, ticks)| (first as f64..(first + TICKS_A_COLUMN) as f64, slowest(ticks))),
    );
    plot.level(TICK_MS, "16.7 ms", theme::TEXT);
    for (second, tick) in (0..length).step_by(TICKS_PER_SECOND as usize).enumerate().skip(1) {
        plot.mark(tick as f64, &format!("{second} s"), theme::SOFT);
    }
}

fn slowest(ticks: &[Sample]) -> Vec<Part> {
    let ms = Sample::ms_without_hover;
    let Some(tick) = ticks.iter().max_by(|a, b| ms(a).total_cmp(&ms(b))) else { return Vec::new() };
    let pause = tick[Phase::Collect].ms;
    vec![
        Part { value: ms(tick) - pause, colour: theme::STALE },
        Part { value: pause, colour: theme::of_phase(Phase::Collect) },
    ]
}
