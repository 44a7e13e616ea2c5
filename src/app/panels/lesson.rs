//! The lesson's card, in type large enough for the back row.

use super::widgets::{button, soft};
use crate::app::action::Action;
use crate::app::lessons::Figures;
use crate::app::{App, theme};
use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Context, FontId, Frame, Layout, Margin, ProgressBar, RichText, TopBottomPanel};

const TYPE: f32 = 27.0;
/// Three lines always have room, so that the world does not jump as the figures change.
const LINES: f32 = 3.0;

pub fn show(app: &mut App, egui: &Context) {
    let Some(lecture) = &app.lecture else { return };
    let (step, figures) = (lecture.step(), Figures::of(&app.game, lecture.fork()));
    let mut text = LayoutJob::default();
    for (part, is_measured) in step.text.parts(&figures) {
        let colour = if is_measured { theme::GOLD } else { theme::TEXT };
        text.append(&part, 0.0, TextFormat::simple(FontId::proportional(TYPE), colour));
    }
    let title = RichText::new(&step.title).size(TYPE + 2.0).color(theme::OPTIMIZED);
    let (mode, steps) = (app.game.sandbox.mode(), lecture.lesson.steps.len());
    let place = match mode == step.mode {
        true => {
            soft(format!("{mode}     {}, {} of {steps}", lecture.lesson.title, lecture.index + 1))
        }
        false => RichText::new(format!("These figures are now {mode}'s. Tab goes back."))
            .color(theme::NAIVE),
    };
    let progress = lecture.fork().and_then(|fork| fork.progress());

    let frame = Frame::new().fill(theme::INK).inner_margin(Margin::symmetric(20, 8));
    TopBottomPanel::bottom("lesson").frame(frame).resizable(false).show(egui, |ui| {
        ui.horizontal(|ui| {
            ui.label(title);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                button(app, ui, "Leave", Action::LeaveLesson);
                button(app, ui, "Next", Action::Turn { forward: true });
                button(app, ui, "Back", Action::Turn { forward: false });
                match progress {
                    Some(progress) => {
                        ui.add(
                            ProgressBar::new(progress)
                                .desired_width(200.0)
                                .desired_height(12.0)
                                .corner_radius(3),
                        );
                        ui.label(soft("Measuring").size(18.0))
                    }
                    None => ui.add(egui::Label::new(place.size(18.0)).truncate()),
                };
            });
        });
        ui.vertical(|ui| {
            ui.set_min_height(LINES * TYPE * 1.16);
            ui.label(text);
        });
    });
}
