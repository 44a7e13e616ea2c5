//! A few lines of two variants side by side, large, with the lines that matter marked.

use crate::app::lessons::{CodeLine, CodeSide, CodeSlide};
use crate::app::model::{Action, SourceView};
use crate::app::widgets::{Context, button, highlighted, scroll, shrink_to_fit, soft, theme};
use egui::{Align, CentralPanel, Color32, Frame, Label, Layout, Margin, RichText, ScrollArea, Ui};

const CODE_SIZE: f32 = 21.0;
const SMALL_CODE_SIZE: f32 = 15.0;
/// In a narrower window, the slide shrinks.
const LEAST_WIDTH: f32 = 1200.0;

pub fn show(context: &Context, slide: &CodeSlide) -> Vec<Action> {
    let mut actions = Vec::new();
    let frame = Frame::new().fill(theme::NIGHT).inner_margin(Margin::symmetric(12, 8));
    CentralPanel::default().frame(frame).show(context.egui, |ui| {
        if context.is_small() {
            scroll(ui, slide.technique.key(), |ui| one_above_the_other(ui, slide));
        } else if context.view().window.interface_scale > 1.0 {
            // Whoever enlarges the interface wants larger code, even if it then scrolls.
            let area =
                ScrollArea::vertical().id_salt(context.course.open.as_ref().map(|it| it.index));
            area.auto_shrink(false).show(ui, |ui| side_by_side(ui, &mut actions, slide));
        } else {
            let room = ui.available_size();
            let width = room.x.max(LEAST_WIDTH);
            shrink_to_fit(ui, width, room, |ui| side_by_side(ui, &mut actions, slide));
        }
    });
    actions
}

fn side_by_side(ui: &mut Ui, actions: &mut Vec<Action>, slide: &CodeSlide) {
    let [a, b] = &slide.sides;
    ui.spacing_mut().item_spacing.x = 24.0;
    ui.columns_const(|[left, right]| {
        left.horizontal(|ui| title(ui, slide, a, theme::NAIVE));
        side(left, a, theme::NAIVE, CODE_SIZE);
        right.horizontal(|ui| {
            title(ui, slide, b, theme::OPTIMIZED);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let source = SourceView::new(slide.technique, [a.mode, b.mode], "");
                button(ui, actions, "Show the whole files", Action::ShowSource(source));
            });
        });
        side(right, b, theme::OPTIMIZED, CODE_SIZE);
    });
}

fn one_above_the_other(ui: &mut Ui, slide: &CodeSlide) {
    // The menu's button floats beside the first title.
    ui.add_space(14.0);
    for (code, colour) in slide.sides.iter().zip([theme::NAIVE, theme::OPTIMIZED]) {
        title(ui, slide, code, colour);
        side(ui, code, colour, SMALL_CODE_SIZE);
        ui.add_space(8.0);
    }
}

fn title(ui: &mut Ui, slide: &CodeSlide, side: &CodeSide, colour: Color32) {
    ui.label(RichText::new(side.mode.name(slide.technique)).size(26.0).color(colour));
}

fn side(ui: &mut Ui, side: &CodeSide, colour: Color32, size: f32) {
    ui.spacing_mut().item_spacing.y = 1.0;
    for (index, piece) in side.pieces.iter().enumerate() {
        if index > 0 {
            ui.label(soft(" …").size(16.0));
        }
        for line in piece {
            show_line(ui, line, colour, size);
        }
    }
}

/// A line that is too long wraps, and keeps its indentation.
fn show_line(ui: &mut Ui, line: &CodeLine, colour: Color32, size: f32) {
    let code = line.text.trim_start();
    let levels = (line.text.len() - code.len()) / 4;
    // One level is four spaces in the file, and narrower here.
    let margin = Margin { left: (4.0 + size * levels as f32) as i8, right: 4, top: 1, bottom: 1 };
    let fill = if line.note.is_some() { colour.gamma_multiply(0.22) } else { Color32::TRANSPARENT };
    Frame::new().fill(fill).corner_radius(3).inner_margin(margin).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.with_layout(Layout::top_down(Align::LEFT), |ui| {
            ui.add(Label::new(highlighted(ui, code, size)).wrap());
            if let Some(note) = &line.note
                && !note.is_empty()
            {
                ui.label(RichText::new(note).size(size + 1.0).color(colour));
            }
        });
    });
}
