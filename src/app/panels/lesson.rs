//! A lesson's frame: its stages above the world, and its text below, large enough for the back row.

use crate::app::game::timing::Timing;
use crate::app::lessons::{Emphasis, OpenLesson, Stage};
use crate::app::model::{Action, LessonAction};
use crate::app::widgets::{Context, button, phrases, scroll, shrink_to_fit, soft, theme};
use crate::techniques::Technique;
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, FontId, Frame, Layout, Margin, ProgressBar, RichText, SidePanel, TopBottomPanel, Ui,
    vec2,
};
use strum::IntoEnumIterator;

const TEXT_SIZE: f32 = 26.0;
/// Three lines always have room, so that the world does not jump as the figures change.
const TEXT_HEIGHT: f32 = 3.0 * 1.16 * TEXT_SIZE;
/// In a narrower window, the top strip shrinks.
const LEAST_WIDTH: f32 = 1240.0;

pub fn show(context: &Context, open: &OpenLesson) -> Vec<Action> {
    let mut actions = Vec::new();
    if context.is_small() {
        show_as_one_panel(context, &mut actions, open);
    } else {
        show_above_and_below(context, &mut actions, open);
    }
    actions
}

fn show_above_and_below(context: &Context, actions: &mut Vec<Action>, open: &OpenLesson) {
    let frame = Frame::new().fill(theme::INK).inner_margin(Margin::symmetric(20, 6));
    TopBottomPanel::top("stages").frame(frame).show(context.egui, |ui| {
        let room = vec2(ui.available_width(), 44.0);
        shrink_to_fit(ui, room.x.max(LEAST_WIDTH), room, |ui| {
            ui.horizontal(|ui| {
                stages(ui, open);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    navigation(ui, actions, open);
                    ui.label(soft(position(open) + "  ").size(18.0));
                    button(ui, actions, Action::COPY_LINK, Action::CopyLink);
                    button(ui, actions, "Settings", Action::ShowSettings);
                });
            });
        });
    });
    TopBottomPanel::bottom("lesson").frame(frame).resizable(false).show(context.egui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.label(title(open, TEXT_SIZE));
            ui.add_space(16.0);
            state(context, ui, actions, open);
        });
        ui.vertical(|ui| {
            ui.set_min_height(TEXT_HEIGHT);
            ui.label(text(context, open));
            exercises(ui, open, 20.0);
        });
    });
}

/// It keeps its size from step to step, so that its buttons stay under the finger.
fn show_as_one_panel(context: &Context, actions: &mut Vec<Action>, open: &OpenLesson) {
    let contents = |ui: &mut Ui| {
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                navigation(ui, actions, open);
            });
        });
        scroll(ui, (&open.lesson.title, open.index), |ui| {
            ui.label(title(open, 18.0));
            ui.label(text(context, open));
            exercises(ui, open, 16.0);
            ui.label(soft(format!("{}: {}", open.lesson.title, position(open))));
            ui.horizontal_wrapped(|ui| {
                button(ui, actions, Action::COPY_LINK, Action::CopyLink);
                state(context, ui, actions, open);
            });
        });
    };
    let screen = context.egui.screen_rect().size();
    let frame = Frame::new().fill(theme::INK).inner_margin(8);
    if screen.x > screen.y {
        let panel = SidePanel::left("lesson beside").exact_width((0.4 * screen.x).max(300.0));
        panel.frame(frame).resizable(false).show(context.egui, contents);
    } else {
        let panel =
            TopBottomPanel::bottom("lesson below").exact_height((0.4 * screen.y).min(300.0));
        panel.frame(frame).show(context.egui, contents);
    }
}

fn title(open: &OpenLesson, size: f32) -> RichText {
    RichText::new(&open.step().title).size(size + 2.0).color(theme::OPTIMIZED)
}

fn exercises(ui: &mut Ui, open: &OpenLesson, size: f32) {
    let commands = open.exercises();
    if commands.is_empty() {
        return;
    }
    phrases(ui, |ui| {
        ui.label(soft("Your turn. In Throng's source folder, run").size(size));
        for (index, command) in commands.into_iter().enumerate() {
            if index > 0 {
                ui.label(soft("and then").size(size));
            }
            ui.label(RichText::new(command).monospace().size(size).color(theme::OPTIMIZED));
        }
    });
}

fn position(open: &OpenLesson) -> String {
    format!("{} of {}", open.index + 1, open.lesson.steps.len())
}

fn stages(ui: &mut Ui, open: &OpenLesson) {
    ui.label(RichText::new(&open.lesson.title).size(20.0).color(theme::GOLD));
    ui.add_space(20.0);
    let Some(present) = open.step().stage else { return };
    for stage in Stage::iter() {
        let name = RichText::new(format!(" {stage} ")).size(18.0);
        ui.label(if stage == present {
            name.color(theme::INK).background_color(theme::OPTIMIZED)
        } else {
            name.color(theme::SOFT)
        });
    }
}

/// From right to left.
fn navigation(ui: &mut Ui, actions: &mut Vec<Action>, open: &OpenLesson) {
    button(ui, actions, "Leave", Action::ReturnToStart);
    button(ui, actions, "Next", Action::Lesson(LessonAction::NextStep));
    button(ui, actions, "Back", Action::Lesson(LessonAction::PreviousStep));
    if open.step().code.is_none() {
        button(ui, actions, "Flip", Action::FlipMode);
    }
}

/// Says where the text's figures come from, if that is not plain.
fn state(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, open: &OpenLesson) {
    let step = open.step();
    if open.is_measuring() {
        ui.label(soft("Measuring").size(18.0));
        if let Some(fork) = &open.fork {
            let bar = ProgressBar::new(fork.progress());
            ui.add(bar.desired_width(200.0).desired_height(12.0).corner_radius(3));
        }
        return;
    }
    if step.fork().is_some() || step.plot || step.rung.is_some() {
        button(ui, actions, "Measure again", Action::Lesson(LessonAction::MeasureAgain));
    }
    if open.is_flipped(context.game()) && step.code.is_none() {
        ui.label(RichText::new(flip_note(context, open)).size(18.0).color(theme::NAIVE));
    }
}

fn flip_note(context: &Context, open: &OpenLesson) -> String {
    let own = open.step().scenario.mode;
    let running = context.sandbox().mode();
    let techniques: Vec<Technique> = own.differences(running).collect();
    let [technique] = techniques[..] else {
        return "Another mode runs now. The text is about the step's own.".to_owned();
    };
    let mut note = format!("Now {} runs", running.name(technique));
    if let Some(reading) = context.game().meter.latest(running) {
        let time = Timing::new(reading.phase(technique.phase()).ms, reading.step_ms());
        note += &format!(", in {time} ms");
    }
    format!("{note}. The text is about {}.", own.name(technique))
}

fn text(context: &Context, open: &OpenLesson) -> LayoutJob {
    // On a smaller screen the text shrinks, so that it leaves room for the picture.
    let screen = context.egui.screen_rect().size();
    let fitting = if context.is_small() { screen.min_elem() / 36.0 } else { screen.x / 40.0 };
    let size = fitting.clamp(16.0, TEXT_SIZE);
    let mut job = LayoutJob::default();
    for phrase in open.phrases(context.game()) {
        let colour = match phrase.emphasis {
            Emphasis::None => theme::TEXT,
            Emphasis::Term => theme::OPTIMIZED,
            Emphasis::Measured => theme::GOLD,
        };
        job.append(&phrase.text, 0.0, TextFormat::simple(FontId::proportional(size), colour));
    }
    job
}
