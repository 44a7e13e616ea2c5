//! What a lesson's fork measured, as two bars on one linear scale. The allocations get two more,
//! if the step's text speaks of them.

use crate::app::game::numbers::figure;
use crate::app::lessons::OpenLesson;
use crate::app::widgets::{Context, share_bar, side_panel, soft, theme};
use crate::techniques::mode::Mode;
use egui::{RichText, Ui};

const WIDTH: f32 = 488.0;

/// One side of the fork.
struct Side {
    name: String,
    value: f64,
    words: String,
}

pub fn show(context: &Context, open: &OpenLesson) {
    let step = open.step();
    let (Some(endings), Some(modes)) = (&step.endings, step.fork()) else { return };
    side_panel(context, WIDTH, |ui| {
        ui.label(RichText::new(title(&endings.part)).size(22.0));
        let Some(part) = open.result().and_then(|fork| fork.part(&endings.part)) else {
            ui.label(soft(if open.refusal.is_some() { "Not measured." } else { "Measuring…" }));
            return;
        };
        let names = match step.versus_cache {
            Some(other) => {
                [other, context.sandbox().settings().cache].map(|size| format!("room for {size}"))
            }
            None => names(modes),
        };
        let times = [part.contrast.a, part.contrast.b];
        let side = |index: usize, value: f64, words: String| Side {
            name: names[index].clone(),
            value,
            words,
        };
        bars(
            context,
            ui,
            [0, 1].map(|index| side(index, times[index].ms, format!("{} ms", times[index]))),
        );

        let allocations = part.costs.allocations;
        if step.text.has_figure(&format!("b.{}.allocations", endings.part)) {
            ui.add_space(24.0);
            ui.label(RichText::new("Allocations: requests for new memory").size(22.0));
            bars(
                context,
                ui,
                [0, 1].map(|index| side(index, allocations[index], figure(allocations[index]))),
            );
        }
    });
}

fn title(part: &str) -> String {
    match part {
        "tick" | "frame" => format!("Time for a whole {part}"),
        "hover" => "Time for hover, in one frame".to_owned(),
        technique => format!("Time for {technique}, in one tick"),
    }
}

/// The variants in which the two modes differ.
fn names([a, b]: [Mode; 2]) -> [String; 2] {
    [a, b].map(|mode| {
        let variants: Vec<&str> = a.differences(b).map(|technique| mode.name(technique)).collect();
        if variants.len() == 1 { variants.concat() } else { mode.to_string() }
    })
}

fn bars(context: &Context, ui: &mut Ui, sides: [Side; 2]) {
    let text_size = if context.is_small() { 18.0 } else { 24.0 };
    let height = 1.5 * text_size;
    let most = sides.iter().map(|side| side.value).fold(f64::MIN_POSITIVE, f64::max);
    for (side, colour) in sides.into_iter().zip([theme::NAIVE, theme::OPTIMIZED]) {
        ui.add_space(6.0);
        ui.label(
            RichText::new(format!("{}: {}", side.name, side.words)).size(text_size).color(colour),
        );
        share_bar(ui, height, (side.value / most) as f32, colour);
    }
}
