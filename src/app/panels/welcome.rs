//! The first card, and the list of lessons that it leads to.

use crate::app::model::{Action, LessonAction};
use crate::app::widgets::{Context, button, soft, theme, title_bar, wide_button};
use egui::{Align, Button, Layout, RichText, Ui, vec2};

pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    // Columns round their widths up, which would bring a scroll bar.
    ui.set_max_width(ui.available_width() - 2.0);
    let size = if context.is_small() { 17.0 } else { 19.0 };
    let sentence = "A small game that shows how games get fast: switch five real optimizations \
                    off and on while it runs, and see what they save.";
    ui.horizontal(|ui| {
        ui.label(RichText::new("Throng").size(1.8 * size).color(theme::GOLD));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, actions, "Look around", Action::Back);
        });
    });
    ui.label(RichText::new(sentence).size(size));
    ui.add_space(8.0);
    let ways_in = [
        ("Play", "The horde, or bounties.", Action::ShowGames),
        ("See the difference", "A stutter, and its cure.", Action::SeeDifference),
        ("Lessons", "How each one works.", Action::ShowLessons),
    ];
    if ui.available_width() < 520.0 {
        for (label, _, action) in ways_in {
            wide_button(ui, actions, label, action);
        }
        return;
    }
    ui.columns(ways_in.len(), |columns| {
        for (ui, (label, promise, action)) in columns.iter_mut().zip(ways_in) {
            wide_button(ui, actions, label, action);
            ui.vertical_centered(|ui| ui.label(soft(promise)));
        }
    });
}

pub fn lessons(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    title_bar(ui, actions, RichText::new("Lessons").color(theme::GOLD), Action::Back);
    if !context.is_touch() {
        ui.label(soft("Each takes a few minutes. Page Down and Page Up step through them."));
    }
    for (number, lesson) in (1..).zip(context.course.listings(context.model)) {
        let title = RichText::new(format!("{number}   {}", lesson.title)).size(19.0);
        if ui.add(Button::new(title).min_size(vec2(ui.available_width(), 32.0))).clicked() {
            actions.push(Action::Lesson(LessonAction::Open(lesson.name.clone())));
        }
    }
}
