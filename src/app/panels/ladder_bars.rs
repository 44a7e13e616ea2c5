//! A lesson's ladder, as bars on one linear scale. Each says what it gains over the one before.

use crate::app::lessons::{OpenLesson, gain, limit_in_words};
use crate::app::widgets::{Context, share_bar, side_panel, soft, theme};
use crate::lab::ModeLimit;
use egui::RichText;

const WIDTH: f32 = 488.0;
const BAR_HEIGHT: f32 = 14.0;

pub fn show(context: &Context, open: &OpenLesson) {
    let size = if context.is_small() { 16.0 } else { 20.0 };
    let measured: Vec<ModeLimit> =
        (0..=open.index).filter_map(|index| open.ladder.rung(index)).collect();
    let most = measured.iter().map(|limit| limit.mobs).max().unwrap_or(1);
    side_panel(context, WIDTH, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let title = match open.step().smooth {
            true => "Mobs with no tick over 16.7 ms, without drawing",
            false => "Mobs at 60 ticks a second, without drawing",
        };
        ui.label(RichText::new(title).size(size));
        for (index, step) in open.lesson.steps[..=open.index].iter().enumerate() {
            let Some(name) = &step.rung else { continue };
            ui.add_space(4.0);
            let Some(limit) = open.ladder.rung(index) else {
                let progress = open.ladder.progress(index);
                let state = if progress.is_some() { "measuring…" } else { "not measured" };
                ui.label(soft(format!("{name}: {state}")).size(size));
                share_bar(ui, BAR_HEIGHT, progress.unwrap_or(0.0), theme::SOFT);
                continue;
            };
            let colour = if index == open.index { theme::GOLD } else { theme::OPTIMIZED };
            let below = open.ladder.below(index);
            ui.label(RichText::new(caption(name, limit, below)).size(size).color(colour));
            share_bar(ui, BAR_HEIGHT, limit.mobs as f32 / most as f32, colour);
        }
        if let Some(note) = footnote(&measured) {
            ui.label(soft(note).size(0.8 * size));
        }
    });
}

fn footnote(measured: &[ModeLimit]) -> Option<&'static str> {
    if measured.iter().any(|limit| limit.more_than) {
        Some("\"over\": the test stopped at the most mobs that it may use.")
    } else if measured.len() > 1 {
        Some("×: compared with the bar above.")
    } else {
        None
    }
}

fn caption(name: &str, limit: ModeLimit, below: Option<ModeLimit>) -> String {
    let mut text = format!("{name}: {}", limit_in_words(limit));
    if let Some(search) = limit.fell_back_to {
        text += &format!(", with {search}");
    } else if let Some(gain) = below.and_then(|below| gain(limit, below)) {
        text += &format!("  (× {gain:.1})");
    }
    text
}
