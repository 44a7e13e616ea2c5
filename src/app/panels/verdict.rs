//! What the experiments found: the fork's verdict, and each mode's limit.

use crate::app::game::numbers::{count, figure};
use crate::app::game::timing::{Conclusion, Timing};
use crate::app::game::{ForkResult, ReplayedSpike, TimedPart};
use crate::app::model::Action;
use crate::app::widgets::{Context, button, heading, name_of_mode, soft, theme};
use crate::lab::{Comparison, Limits, Machine};
use crate::measure::clock;
use crate::techniques::mode::Mode;
use crate::techniques::{Technique, counter_info};
use egui::{Align, Grid, Label, Layout, RichText, Ui, vec2};

const COLUMN_WIDTH: f32 = 110.0;
/// Of a technique's counters that differ, only so many are listed.
const MOST_COUNTERS: usize = 2;

pub fn limits(ui: &mut Ui, actions: &mut Vec<Action>, limits: &Limits) {
    heading(ui, "The limits here");
    let Some(stress) = limits.stress else {
        ui.label("This level has no spawner to scale.");
        button(ui, actions, "Close", Action::Back);
        return;
    };
    ui.label(soft("Mobs at which a mode misses 60 ticks a second, without drawing:"));
    Grid::new("limits").spacing([18.0, 2.0]).show(ui, |ui| {
        for limit in &limits.each {
            let name = limit.mode.to_string();
            let about = if limit.more_than { "more than" } else { "about" };
            ui.label(RichText::new(&name).size(20.0).color(theme::of_variant(&name)));
            ui.label(RichText::new(format!("{about} {}", count(limit.mobs))).size(20.0));
            if let Some(search) = limit.fell_back_to {
                ui.label(soft(format!("out of memory: {search} took over")));
            }
            ui.end_row();
        }
    });
    ui.label(format!("The map now has {} mobs. Flip the mode, and watch it move.", count(stress)));
    ui.horizontal(|ui| {
        button(ui, actions, "Flip the mode", Action::FlipMode);
        button(ui, actions, "Close", Action::Back);
    });
}

pub fn fork(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, result: &ForkResult) {
    let comparison = &result.comparison;
    heading(ui, "The verdict");
    ui.label(RichText::new(sentence(result)).size(18.0));
    ui.label(digests(comparison));
    for notice in &comparison.notices {
        ui.colored_label(theme::NAIVE, notice);
    }
    ui.add_space(4.0);
    Grid::new("verdict").striped(true).spacing([14.0, 1.0]).show(ui, |ui| table(ui, result));
    ui.label(soft(notes(context, result)).size(13.0));
    ui.horizontal(|ui| {
        button(ui, actions, "Close", Action::Back);
        let fork = if comparison.stretch.is_some() { Action::ForkStretch } else { Action::Fork };
        button(ui, actions, "Again", fork(Some(comparison.modes)));
        button(ui, actions, "Optimized against tuned", fork(Some([Mode::OPTIMIZED, Mode::TUNED])));
    });
}

fn sentence(result: &ForkResult) -> String {
    let [a, b] = result.comparison.ended_as;
    let mobs = count(result.comparison.mobs as u64);
    let Some(tick) = result.part("tick") else { return String::new() };
    let scene = match &result.comparison.stretch {
        Some(ticks) => {
            format!("These are ticks {} to {}", count(ticks.start), count(ticks.end - 1))
        }
        None => format!("There are {mobs} mobs"),
    };
    let mut text = format!("{scene}. Compared with {a}, a tick of {b} is {}.", tick.contrast);
    if let Some(saving) = result.comparison.largest_saving_in_words() {
        text += &format!(" {saving}");
    }
    if let Some(spike) = &result.spike {
        text += &format!(" {}", spike_in_words(spike));
    }
    text
}

fn spike_in_words(spike: &ReplayedSpike) -> String {
    let outcome = match spike.again_ms.map(|ms| ms >= spike.first_ms / 2.0) {
        [true, true] => "came again on both sides",
        [true, false] => "came again under A only",
        [false, true] => "came again under B only",
        [false, false] => "did not come again",
    };
    let ms = Timing::new(spike.first_ms, clock::step_ms());
    format!("The spike of {ms} ms at tick {} {outcome}.", count(spike.tick))
}

fn digests(comparison: &Comparison) -> RichText {
    let [a, b] = comparison.digests;
    if comparison.same_game
        && let Some(stretch) = &comparison.stretch
    {
        let first = count(stretch.end.saturating_sub(comparison.digests_after));
        soft(format!(
            "Both began at tick {first}, with no sound playing, and end with the digest {a}."
        ))
    } else if comparison.same_game {
        let ticks = comparison.digests_after;
        soft(format!("Same game: after {ticks} ticks both have the digest {a}."))
    } else {
        RichText::new(format!("The digests differ: {a} and {b}.")).color(theme::RED)
    }
}

fn table(ui: &mut Ui, result: &ForkResult) {
    let comparison = &result.comparison;
    ui.label("");
    for (side, mode) in ["A", "B"].into_iter().zip(comparison.modes) {
        let name = name_of_mode(mode);
        cell(ui, RichText::new(format!("{side}: {name}")).color(theme::of_variant(name)));
    }
    ui.label(soft("B is"));
    ui.end_row();
    time_line(ui, "whole tick, ms".into(), result.part("tick"));
    time_line(ui, detail("slowest 1%, ms"), result.part("spikes"));
    ui.label(detail("worst tick, ms").size(15.0));
    for worst in comparison.worst {
        cell(ui, RichText::new(Timing::new(worst.ms, clock::step_ms()).to_string()).monospace());
    }
    ui.end_row();
    count_line(ui, "allocations", comparison.tick.allocations);

    for row in &comparison.techniques {
        let [a, b] = row.variants;
        let key = row.technique.key();
        let label = format!("{key}: {a}, {b}");
        let has_frames = row.technique == Technique::Hover && result.hover.is_some();
        if !has_frames && (!row.used || !row.timed) {
            ui.label(RichText::new(label).size(15.0));
            cell(ui, soft(if row.used { "not timed" } else { "not used" }));
            ui.end_row();
            continue;
        }
        time_line(ui, format!("{label}; ms").into(), result.part(key));
        if row.technique == Technique::Hover
            && let Some(times) = &result.hover
        {
            time_line(ui, detail("whole frame, ms"), result.part("frame"));
            count_line(ui, "GPU reads", times.readbacks);
            continue;
        }
        count_line(ui, "allocations", row.costs.allocations);
        let differing = row.counters.iter().filter(|(_, [a, b])| a != b);
        for &(counter, values) in differing.take(MOST_COUNTERS) {
            count_line(ui, counter_info(counter).label, values);
        }
    }
}

fn notes(context: &Context, result: &ForkResult) -> String {
    let mut notes = vec!["Figures are for one tick. Point at a verdict for its interval."];
    if result.hover.is_some() {
        notes.push("Hover's figures are for one real frame, pointing at a mob.");
        if context.view().window.vsync != Some(false) {
            notes.push(
                "With vsync, a whole frame takes at least one refresh of the screen, which can \
                 hide a gain.",
            );
        }
        if context.graphics.is_software {
            notes.push(
                "Under software rendering a GPU read only moves time: judge it by the whole frame.",
            );
        }
    }
    if let Some(caveat) = Machine::CAVEAT {
        notes.push(caveat);
    }
    notes.join(" ")
}

fn detail(label: &str) -> RichText {
    soft(format!("    {label}"))
}

fn time_line(ui: &mut Ui, label: RichText, part: Option<TimedPart>) {
    let Some(TimedPart { contrast, costs, .. }) = part else { return };
    ui.label(label.size(15.0));
    cell(ui, RichText::new(contrast.a.to_string()).monospace());
    cell(ui, RichText::new(contrast.b.to_string()).monospace());
    let colour = match contrast.conclusion {
        Conclusion::Faster => theme::OPTIMIZED,
        Conclusion::Slower => theme::RED,
        Conclusion::Same | Conclusion::Unclear => theme::SOFT,
    };
    let words = ui.label(RichText::new(contrast.to_string()).size(15.0).color(colour));
    if !contrast.a.is_bound && !contrast.b.is_bound {
        words.on_hover_text(format!("Round by round, with the 99% interval: {}.", costs.ratio));
    }
    ui.end_row();
}

fn count_line(ui: &mut Ui, label: &str, values: [f64; 2]) {
    ui.label(detail(label).size(15.0));
    for value in values {
        cell(ui, RichText::new(figure(value)).monospace());
    }
    ui.end_row();
}

/// A cell whose text stands at the right.
fn cell(ui: &mut Ui, text: RichText) {
    let size = vec2(COLUMN_WIDTH, 16.0);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        ui.set_min_width(COLUMN_WIDTH);
        ui.add(Label::new(text).extend());
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fork_says_whether_the_spike_came_again() {
        let words =
            |again_ms| spike_in_words(&ReplayedSpike { tick: 300, first_ms: 24.0, again_ms });
        assert_eq!(words([23.0, 0.2]), "The spike of 24.0 ms at tick 300 came again under A only.");
        assert_eq!(words([0.3, 0.2]), "The spike of 24.0 ms at tick 300 did not come again.");
    }
}
