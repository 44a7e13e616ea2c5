//! Kinds of text that several panels use.

use super::{button, theme};
use crate::app::model::Action;
use crate::techniques::mode::Mode;
use egui::text::{LayoutJob, TextFormat};
use egui::{
    Align, Align2, Color32, FontId, Label, Layout, Pos2, Rect, Response, RichText, Sense, Ui, vec2,
};
use egui_extras::syntax_highlighting::{CodeTheme, highlight};

const COMMENT: Color32 = Color32::from_rgb(165, 210, 104);
pub const ALLOCATIONS_MEANING: &str = "How often the program asks for new memory.";

pub fn heading(ui: &mut Ui, title: impl Into<String>) {
    ui.label(RichText::new(title).heading().color(theme::GOLD));
}

/// The first line of a panel: its title, and the button that closes it.
pub fn title_bar(ui: &mut Ui, actions: &mut Vec<Action>, title: RichText, close: Action) {
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            button(ui, actions, "Close", close);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(title.size(20.0)).truncate());
            });
        });
    });
}

/// Texts side by side. One that has no room goes to the next line as a whole.
pub fn phrases(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.horizontal_wrapped(contents);
    });
}

/// The title of a part of a drawer.
pub fn section(ui: &mut Ui, title: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(title).color(theme::GOLD));
}

/// A preset's name. Any other mode is too long to name in the HUD.
pub fn name_of_mode(mode: Mode) -> &'static str {
    let preset = Mode::PRESETS.iter().find(|(_, preset)| *preset == mode);
    preset.map_or("your mix", |(name, _)| name)
}

/// Explains what is painted in `rect`, while the mouse points at it.
pub fn tip(ui: &Ui, rect: Rect, text: impl FnOnce() -> String) {
    let id = ui.id().with((rect.left().to_bits(), rect.top().to_bits()));
    ui.interact(rect, id, Sense::hover()).on_hover_ui(|ui| {
        ui.label(text());
    });
}

/// Paints one line of text, and returns its place.
pub fn write(ui: &Ui, at: Pos2, align: Align2, text: &str, size: f32, colour: Color32) -> Rect {
    ui.painter().text(at, align, text, FontId::proportional(size), colour)
}

/// An error, with the word that it points at marked. Marks on a line of their own would point at
/// the wrong word, once the line above has wrapped.
pub fn error_text(error: &str) -> LayoutJob {
    let plain = TextFormat::simple(FontId::proportional(16.0), theme::TEXT);
    let code = TextFormat::simple(FontId::monospace(13.5), theme::SOFT);
    let marked = TextFormat { color: theme::INK, background: theme::GOLD, ..code.clone() };
    let mut job = LayoutJob::default();
    let mut lines = error.lines().peekable();
    while let Some(line) = lines.next() {
        if !job.is_empty() {
            job.append("\n", 0.0, plain.clone());
        }
        let is_marks = |next: &&str| next.trim_start_matches([' ', '|']).starts_with('^');
        let Some(marks) = lines.next_if(is_marks) else {
            job.append(line.trim_start(), 0.0, plain.clone());
            continue;
        };
        let help = marks.trim_start_matches([' ', '|', '^']);
        let marks = marks[..marks.len() - help.len()].trim_end();
        // The marks may point just past the end of the line.
        let mut letters = line.chars().chain([' ']);
        let before: String = letters.by_ref().take(marks.trim_end_matches('^').len()).collect();
        let word: String = letters.by_ref().take(marks.matches('^').count()).collect();
        job.append(before.trim_start(), 0.0, code.clone());
        job.append(&word, 0.0, marked.clone());
        job.append(&String::from_iter(letters), 0.0, code.clone());
        if !help.is_empty() {
            job.append(&format!("\n{help}"), 0.0, plain.clone());
        }
    }
    job
}

/// A bar across `ui`, filled from 0 to 1.
pub fn share_bar(ui: &mut Ui, height: f32, share: f32, colour: Color32) {
    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let width = (track.width() * share).max(2.0);
    ui.painter().rect_filled(track, 3, theme::NIGHT);
    ui.painter().rect_filled(track.with_max_x(track.left() + width), 3, colour);
}

pub fn soft(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::SOFT)
}

/// One line of a legend.
pub fn legend(ui: &mut Ui, colour: Color32, text: impl Into<String>) {
    ui.horizontal_top(|ui| {
        let (rect, _) = ui.allocate_exact_size(vec2(16.0, 22.0), Sense::hover());
        ui.painter().rect(
            rect.shrink2(vec2(0.0, 3.0)),
            3,
            colour,
            (1.0, theme::EDGE),
            egui::StrokeKind::Outside,
        );
        ui.add(Label::new(text.into()).wrap());
    });
}

/// A row of a table whose numbers line up at the right. Painting it costs less than a grid.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub label: &'a str,
    pub unit: &'a str,
    pub colour: Color32,
    pub column_width: f32,
}

impl<'a> Row<'a> {
    pub fn new(label: &'a str) -> Self {
        Self { label, unit: "", colour: theme::TEXT, column_width: 72.0 }
    }

    pub fn show(self, ui: &mut Ui, cells: &[(String, Color32)]) -> Response {
        let size = vec2(ui.available_width(), 17.0);
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let painter = ui.painter();
        let font = FontId::proportional(14.0);
        let label =
            painter.text(rect.left_center(), Align2::LEFT_CENTER, self.label, font, self.colour);
        let after_label = label.right_bottom() + vec2(4.0, 0.0);
        let font = FontId::proportional(12.0);
        painter.text(after_label, Align2::LEFT_BOTTOM, self.unit, font, theme::SOFT);
        let mut at = rect.right_center();
        for (text, colour) in cells.iter().rev() {
            painter.text(at, Align2::RIGHT_CENTER, text, FontId::monospace(13.5), *colour);
            at.x -= self.column_width;
        }
        response
    }
}

/// Rust code in colour.
pub fn highlighted(ui: &Ui, code: &str, size: f32) -> LayoutJob {
    let mut job = highlight(ui.ctx(), ui.style(), &CodeTheme::dark(size), code, "rs");
    for section in &mut job.sections {
        // The highlighter's comments, signs and names are too dim for a projector.
        section.format.color = match section.format.color {
            colour if colour == Color32::from_gray(120) => COMMENT,
            Color32::LIGHT_GRAY => theme::SOFT,
            colour if colour == Color32::from_rgb(87, 165, 171) => theme::TEXT,
            colour => colour,
        };
        section.format.font_id = FontId::monospace(size);
    }
    job
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Problem;

    #[test]
    fn an_error_marks_the_word_itself() {
        let file = "é: (species: \"nwet\", at: (5, 1))";
        let word = &file[file.find('"').unwrap()..][..6];
        let problem = Problem::in_file("a.ron", "no such species").at(file, word);
        let job = error_text(&problem.help("try newt".to_owned()).to_string());
        let marked = job.sections.iter().find(|it| it.format.background == theme::GOLD).unwrap();
        assert_eq!(&job.text[marked.byte_range.clone()], "\"nwet\"");
        assert!(job.text.ends_with("\ntry newt") && !job.text.contains('^'));
    }
}
