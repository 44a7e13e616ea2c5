//! The strip along the bottom: the mode switch, the frame budget, and a line for each technique.

use super::budget;
use crate::app::game::Reading;
use crate::app::game::numbers::{counted, duration, figure};
use crate::app::model::{Action, Dialog};
use crate::app::widgets::{ALLOCATIONS_MEANING, Context, name_of_mode, shrink_to_fit, theme, tip};
use crate::techniques::{Headline, Technique, counter_info};
use egui::{Align2, Color32, FontId, Frame, Margin, Rect, Sense, TopBottomPanel, Ui, vec2};
use strum::EnumCount;

const LINE_HEIGHT: f32 = 20.0;
const HEIGHT: f32 = Technique::COUNT as f32 * LINE_HEIGHT;
const MODE_WIDTH: f32 = 180.0;
const SWITCH_HEIGHT: f32 = 44.0;
const TECHNIQUES_WIDTH: f32 = 400.0;
/// In a narrower window, the whole strip shrinks.
const LEAST_WIDTH: f32 = 1000.0;
const LEAST_FOR_ONE_ROW: f32 = 560.0;
const LEAST_FOR_THIN_ROW: f32 = 620.0;
const GAP: f32 = 22.0;
const MARGIN: Margin = Margin::symmetric(10, 6);

pub fn show(context: &Context) -> Vec<Action> {
    let mut actions = Vec::new();
    let room = context.egui.available_rect().width() - MARGIN.sum().x;
    // On a low screen, a game or a card needs the room more than the second bar does.
    let is_thin = context.is_low()
        && match context.view().dialogs.top_card() {
            Some(Dialog::Difference { .. } | Dialog::Limits(_)) => false,
            Some(_) => true,
            None => context.model.has_game_in_progress(),
        };
    let size = match context.is_small() {
        true if is_thin => vec2(room.max(LEAST_FOR_THIN_ROW), SWITCH_HEIGHT),
        false => vec2(room.max(LEAST_WIDTH), HEIGHT),
        true if room < LEAST_FOR_ONE_ROW => vec2(room, SWITCH_HEIGHT + 4.0 + HEIGHT),
        true => vec2(room, HEIGHT),
    };
    let height = size.y * room / size.x;
    let frame = Frame::new().fill(theme::PANEL).inner_margin(MARGIN);
    let panel = TopBottomPanel::bottom("hud").frame(frame).exact_height(height + MARGIN.sum().y);
    panel.show(context.egui, |ui| {
        shrink_to_fit(ui, size.x, vec2(room, height), |ui| {
            let (whole, _) = ui.allocate_exact_size(size, Sense::hover());
            if is_thin {
                thin_row(context, ui, &mut actions, whole);
            } else if size.x < LEAST_FOR_ONE_ROW {
                two_rows(context, ui, &mut actions, whole);
            } else {
                one_row(context, ui, &mut actions, whole);
            }
        });
    });
    actions
}

/// A small screen has no room for the techniques' lines. The counters show the same.
fn one_row(context: &Context, ui: &Ui, actions: &mut Vec<Action>, whole: Rect) {
    let (left, mut middle) = whole.split_left_right_at_x(whole.left() + MODE_WIDTH);
    let (switch, figures) = left.split_top_bottom_at_y(left.top() + SWITCH_HEIGHT);
    mode_switch(context, ui, actions, switch);
    mobs_and_frame(context, ui, figures.shrink(2.0));
    middle.min.x += GAP;
    if !context.is_small() {
        let right = whole.with_min_x(whole.right() - TECHNIQUES_WIDTH);
        middle.max.x = right.left() - GAP;
        technique_lines(context, ui, actions, right);
    }
    budget::show(context, ui, middle);
}

fn thin_row(context: &Context, ui: &Ui, actions: &mut Vec<Action>, whole: Rect) {
    let (switch, rest) = whole.split_left_right_at_x(whole.left() + MODE_WIDTH);
    let (figures, bar) = rest.split_left_right_at_x(rest.left() + MODE_WIDTH);
    mode_switch(context, ui, actions, switch);
    mobs_and_frame(context, ui, figures);
    budget::show_running(context, ui, bar);
}

fn two_rows(context: &Context, ui: &Ui, actions: &mut Vec<Action>, whole: Rect) {
    let top = whole.with_max_y(whole.top() + SWITCH_HEIGHT);
    let (switch, figures) = top.split_left_right_at_x(top.left() + MODE_WIDTH);
    mode_switch(context, ui, actions, switch);
    mobs_and_frame(context, ui, figures);
    budget::show(context, ui, whole.with_min_y(whole.bottom() - HEIGHT));
}

/// One control with two halves. The half of the running mode is lit.
fn mode_switch(context: &Context, ui: &Ui, actions: &mut Vec<Action>, rect: Rect) {
    let response = ui.interact(rect, ui.id().with("mode"), Sense::click());
    let background = if response.hovered() { theme::EDGE } else { theme::RAISED };
    ui.painter().rect_filled(rect, 8, background);
    let modes = context.model.modes_on_switch();
    let [first, second] = modes.map(|mode| name_of_mode(mode).len() as f32 + 4.0);
    let (left, right) = rect.shrink(3.0).split_left_right_at_fraction(first / (first + second));
    for (half, mode) in [left, right].into_iter().zip(modes) {
        let name = name_of_mode(mode);
        let mut ink = theme::of_variant(name);
        if context.sandbox().mode() == mode {
            ui.painter().rect_filled(half, 6, ink);
            ink = theme::INK;
        }
        write(ui, half, Align2::CENTER_CENTER, name, 18.0, ink);
    }
    if response.on_hover_text("Switch the optimizations off and on  (Tab)").clicked() {
        actions.push(Action::FlipMode);
    }
}

fn mobs_and_frame(context: &Context, ui: &Ui, rect: Rect) {
    let (top, bottom) = rect.split_top_bottom_at_fraction(0.5);
    let mobs = counted(context.world().mob_count() as u64, "mob");
    write(ui, top, Align2::CENTER_CENTER, &mobs, 20.0, theme::TEXT);
    tip(ui, top, || "The creatures on this map.".to_owned());

    let Some(reading) = &context.game().meter.now else { return };
    let frame = format!("{} a frame", duration(reading.frame_ms()));
    write(ui, bottom, Align2::CENTER_CENTER, &frame, 20.0, theme::TEXT);
    tip(ui, bottom, || {
        "The time from one picture to the next, with drawing and waiting for the display. \
         Motion looks smooth at 16.7 ms or less."
            .to_owned()
    });
}

/// The collector's line makes the others closer, so that a switch does not move the world.
fn technique_lines(context: &Context, ui: &Ui, actions: &mut Vec<Action>, room: Rect) {
    let mode = context.sandbox().mode();
    let room = room.expand2(vec2(0.0, if mode.has_heap() { 4.0 } else { 0.0 }));
    let height = room.height() / mode.techniques().count() as f32;
    let mut line = room.with_max_y(room.top() + height);
    for technique in mode.techniques() {
        technique_line(context, ui, actions, technique, line);
        line = line.translate(vec2(0.0, height));
    }
}

fn technique_line(
    context: &Context,
    ui: &Ui,
    actions: &mut Vec<Action>,
    technique: Technique,
    line: Rect,
) {
    let column =
        |from: f32, to: f32| line.with_min_x(line.left() + from).with_max_x(line.left() + to);
    let swatch = Rect::from_center_size(column(0.0, 14.0).center(), vec2(14.0, 14.0));
    ui.painter().rect_filled(swatch, 3, theme::of_phase(technique.phase()));
    write(ui, column(20.0, 84.0), Align2::LEFT_CENTER, technique.key(), 16.0, theme::TEXT);
    variant_switch(context, ui, actions, technique, column(86.0, 174.0).shrink2(vec2(0.0, 1.0)));

    let Some(reading) = &context.game().meter.now else { return };
    let story = Story::of(technique, reading);
    write(ui, column(176.0, 240.0), Align2::RIGHT_CENTER, &figure(story.value), 16.0, theme::TEXT);
    write(ui, column(246.0, TECHNIQUES_WIDTH), Align2::LEFT_CENTER, story.words, 15.0, theme::SOFT);
    tip(ui, column(176.0, TECHNIQUES_WIDTH), || {
        format!("{} A tick is one step of the game, and a second has sixty.", story.meaning)
    });
}

fn variant_switch(
    context: &Context,
    ui: &Ui,
    actions: &mut Vec<Action>,
    technique: Technique,
    rect: Rect,
) {
    let variant = context.sandbox().mode().variant(technique);
    if context.is_touch() {
        // The line is too low for a finger.
        let colour = theme::of_variant(variant.name);
        return write(ui, rect, Align2::CENTER_CENTER, variant.name, 15.0, colour);
    }
    let response = ui.interact(rect, ui.id().with(technique.key()), Sense::click());
    ui.painter().rect_filled(rect, 4, if response.hovered() { theme::EDGE } else { theme::RAISED });
    write(ui, rect, Align2::CENTER_CENTER, variant.name, 15.0, theme::of_variant(variant.name));
    let response = response.on_hover_ui(|ui| {
        ui.label(format!("It {}. Click for the next variant.", variant.summary));
    });
    if response.clicked() {
        actions.push(Action::NextVariant(technique));
    }
}

/// The one figure that tells a technique's story.
struct Story {
    value: f64,
    words: &'static str,
    meaning: &'static str,
}

impl Story {
    fn of(technique: Technique, reading: &Reading) -> Self {
        match technique.descriptor().headline {
            Headline::Counter(counter, words) => Self {
                value: reading.counter(counter),
                words,
                meaning: counter_info(counter).meaning,
            },
            Headline::Allocations => Self {
                value: reading.phase(technique.phase()).allocations,
                words: "allocations a tick",
                meaning: ALLOCATIONS_MEANING,
            },
        }
    }
}

fn write(ui: &Ui, rect: Rect, align: Align2, text: &str, size: f32, colour: Color32) {
    ui.painter().text(align.pos_in_rect(&rect), align, text, FontId::proportional(size), colour);
}
