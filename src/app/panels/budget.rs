//! The frame budget: one bar for naive and one for optimized, against the time that a frame has.
//!
//! A bar's length is its whole time on a logarithmic scale, so that 0.03 ms and 100 ms both show.
//! Its colours then divide that length by each technique's share of the time.

use crate::app::game::numbers::duration;
use crate::app::game::timing::Timing;
use crate::app::game::{Budget, Origin};
use crate::app::widgets::{Context, Scale, name_of_mode, theme, tip, write};
use crate::lab::TICK_MS;
use crate::measure::Phase;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use egui::{Align2, FontId, Rect, Ui, pos2, vec2};

const TITLE_HEIGHT: f32 = 22.0;
const NAME_WIDTH: f32 = 80.0;
const TIME_WIDTH: f32 = 112.0;

pub fn show(context: &Context, ui: &Ui, rect: Rect) {
    let rows = rect.with_min_y(rect.top() + TITLE_HEIGHT);
    let scale = rows.with_min_x(rows.left() + NAME_WIDTH).with_max_x(rows.right() - TIME_WIDTH);
    let has_room = x(scale, TICK_MS) - rect.left() > 380.0;
    let title =
        if has_room { "Work for a frame, without drawing (log scale)" } else { "Work (log scale)" };
    write(ui, rect.left_top(), Align2::LEFT_TOP, title, 16.0, theme::TEXT);
    draw_scale(ui, scale);
    let (upper, lower) = rows.split_top_bottom_at_fraction(0.5);
    for (mode, rect) in context.model.modes_on_switch().into_iter().zip([upper, lower]) {
        let name = name_of_mode(mode);
        write(ui, rect.left_center(), Align2::LEFT_CENTER, name, 16.0, theme::of_variant(name));
        row(context, ui, mode, rect, scale);
    }
    draw_limit(ui, scale);
}

/// One bar, with no words above it.
pub fn show_running(context: &Context, ui: &Ui, rect: Rect) {
    let scale = rect.with_max_x(rect.right() - TIME_WIDTH);
    draw_scale(ui, scale);
    row(context, ui, context.sandbox().mode(), rect, scale);
    ui.painter().vline(x(scale, TICK_MS), scale.y_range(), (2.0, theme::TEXT));
}

/// What the bar of `mode` shows. Whoever speaks of a bar takes its figures from here.
pub fn shown(context: &Context, mode: Mode) -> Option<Budget> {
    let mut budget = context.game().budget(mode)?;
    // Without a graphics card, reading a pixel does the frame's drawing, which is no part of a bar.
    if context.graphics.is_software {
        budget.shares.techniques[Technique::Hover] = 0.0;
    }
    Some(budget)
}

fn x(scale: Rect, ms: f64) -> f32 {
    scale.left() + scale.width() * Scale::Budget.share(ms)
}

fn draw_scale(ui: &Ui, scale: Rect) {
    ui.painter().rect_filled(scale, 4, theme::NIGHT);
    let too_slow = scale.with_min_x(x(scale, TICK_MS));
    ui.painter().rect_filled(too_slow, 0, theme::RED.gamma_multiply(0.15));
    for ms in [0.01, 0.1, 1.0, 10.0, 100.0] {
        ui.painter().vline(x(scale, ms), scale.y_range(), (1.0, theme::EDGE));
    }
}

fn draw_limit(ui: &Ui, scale: Rect) {
    let x = x(scale, TICK_MS);
    ui.painter().vline(x, scale.top() - 3.0..=scale.bottom(), (2.0, theme::TEXT));
    let above = pos2(x, scale.top() - TITLE_HEIGHT);
    let label = write(ui, above, Align2::CENTER_TOP, "limit: 16.7 ms", 15.0, theme::TEXT);
    tip(ui, label, || {
        "For sixty pictures a second, all the work for one must fit into 16.7 ms. \
         Each thin line of the scale is ten times the one before."
            .to_owned()
    });
}

fn row(context: &Context, ui: &Ui, mode: Mode, row: Rect, scale: Rect) {
    let beside = pos2(scale.right() + 8.0, row.center().y + 2.0);
    let Some(budget) = shown(context, mode) else {
        write(ui, beside, Align2::LEFT_CENTER, "…", 16.0, theme::SOFT);
        return;
    };
    let total = budget.shares.total();
    let bar = Rect::from_x_y_ranges(scale.left()..=x(scale, total), row.y_range());
    draw_bar(ui, &budget, bar.shrink2(vec2(0.0, 6.0)));

    let time = match total {
        1000.0.. => duration(total),
        _ => format!("{} ms", Timing::new(total, budget.step_ms)),
    };
    write(ui, beside, Align2::LEFT_BOTTOM, &time, size_that_fits(ui, &time), theme::TEXT);
    let origin = match budget.origin {
        Origin::Running => "running".to_owned(),
        Origin::Earlier { seconds_ago } if seconds_ago < 100.0 => format!("{seconds_ago:.0} s ago"),
        Origin::Earlier { seconds_ago } => format!("{:.0} min ago", seconds_ago / 60.0),
        Origin::Estimated => "estimated".to_owned(),
    };
    write(ui, beside, Align2::LEFT_TOP, &origin, 14.0, theme::SOFT);
    tip(ui, row, || describe(&budget, context.graphics.is_software));
}

/// A time such as `under 0.0182 ms` is longer than most.
fn size_that_fits(ui: &Ui, time: &str) -> f32 {
    const USUAL: f32 = 17.0;
    let text = ui.painter().layout_no_wrap(time.into(), FontId::proportional(USUAL), theme::TEXT);
    USUAL.min((USUAL * (TIME_WIDTH - 8.0) / text.size().x).floor())
}

/// The side that is not running is paler.
fn draw_bar(ui: &Ui, budget: &Budget, bar: Rect) {
    let opacity = if budget.origin == Origin::Running { 1.0 } else { 0.65 };
    let total = budget.shares.total();
    ui.painter().rect_filled(bar, 0, theme::of_phase(Phase::Decide).gamma_multiply(opacity));
    let mut left = bar.left();
    for (technique, ms) in budget.shares.techniques {
        let width = bar.width() * (ms / total) as f32;
        if width.is_nan() || width < 1.0 {
            continue;
        }
        let part = bar.with_min_x(left).with_max_x(left + width);
        let colour = theme::of_phase(technique.phase()).gamma_multiply(opacity);
        ui.painter().rect_filled(part, 0, colour);
        ui.painter().vline(part.right(), part.y_range(), (1.0, theme::NIGHT));
        // A name helps those who cannot tell the colours apart.
        if width > 8.0 * technique.key().len() as f32 + 6.0 {
            write(ui, part.center(), Align2::CENTER_CENTER, technique.key(), 15.0, theme::INK);
        }
        left += width;
    }
}

fn describe(budget: &Budget, is_software: bool) -> String {
    let time = |ms: f64| Timing::new(ms, budget.step_ms);
    let mut text =
        format!("The work for one frame in the mode {}, without drawing:\n", budget.mode);
    for technique in budget.mode.techniques() {
        let ms = budget.shares.techniques[technique];
        text += &format!("    {}: {} ms\n", technique.key(), time(ms));
    }
    text += &format!("    deciding and walking (grey): {} ms\n", time(budget.shares.rest));
    text += "The colours divide the bar by these shares.";
    if budget.origin == Origin::Estimated {
        text += " This is an estimate from a short trial, without hover. Switch to this mode to measure it.";
    } else if is_software {
        text += " Hover is left out: without a graphics card, its time is that of the drawing.";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use egui::Pos2;

    #[test]
    fn the_longest_times_stay_in_their_column() {
        let _ = egui::Context::default().run(Default::default(), |egui| {
            egui::CentralPanel::default().show(egui, |ui| {
                for time in ["1.02 ms", "under 0.0182 ms", "under 0.00167 ms"] {
                    let size = size_that_fits(ui, time);
                    let rect = write(ui, Pos2::ZERO, Align2::LEFT_TOP, time, size, theme::TEXT);
                    assert!(rect.width() <= TIME_WIDTH - 4.0 && size >= 12.0, "{time}: {rect}");
                }
            });
        });
    }

    #[test]
    fn a_tiny_cost_is_still_a_bar_and_a_stutter_passes_the_line() {
        let scale = Rect::from_min_size(Pos2::ZERO, vec2(400.0, 80.0));
        assert_eq!(x(scale, 0.03).round(), 80.0);
        assert!(x(scale, 42.0) > x(scale, TICK_MS) + 30.0);
        assert_eq!([x(scale, 0.0), x(scale, 1e9)], [4.0, 400.0]);
    }
}
