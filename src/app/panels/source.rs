//! Two variants' files side by side. The text is embedded from the very files that were compiled.

use crate::app::model::{Action, SourceSide, SourceView};
use crate::app::widgets::{Context, highlighted, theme, title_bar};
use crate::techniques::SourceFile;
use egui::text::CCursor;
use egui::{CentralPanel, Frame, RichText, ScrollArea, Ui};

const TEXT_SIZE: f32 = 16.0;

pub fn show(context: &Context, source: &SourceView) -> Vec<Action> {
    let mut actions = Vec::new();
    let mut chosen = source.clone();
    let frame = Frame::new().fill(theme::NIGHT).inner_margin(8);
    CentralPanel::default().frame(frame).show(context.egui, |ui| {
        let title = RichText::new(format!("The source of {}", source.technique.key()));
        title_bar(ui, &mut actions, title, Action::CloseSource);
        if context.is_small() {
            // The tabs lead to the other variants.
            show_side(context, ui, source, 1, &mut chosen);
            return;
        }
        ui.columns(2, |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                show_side(context, ui, source, index, &mut chosen);
            }
        });
    });
    if chosen != *source {
        actions.push(Action::ShowSource(chosen));
    }
    actions
}

fn show_side(
    context: &Context,
    ui: &mut Ui,
    source: &SourceView,
    index: usize,
    chosen: &mut SourceView,
) {
    let side = source.sides[index];
    ui.horizontal_wrapped(|ui| variant_tabs(context, ui, source, &mut chosen.sides[index]));
    let files = SourceView::files(source.technique, side.mode);
    ui.horizontal_wrapped(|ui| file_tabs(ui, &files, &mut chosen.sides[index].file));
    ui.push_id(index, |ui| show_file(ui, files[side.file], &source.start));
}

fn variant_tabs(context: &Context, ui: &mut Ui, source: &SourceView, side: &mut SourceSide) {
    let technique = source.technique;
    for mode in context.model.registry.choices(side.mode, technique) {
        let name = RichText::new(mode.name(technique)).size(17.0);
        if ui.selectable_label(mode == side.mode, name).clicked() {
            *side = SourceSide { mode, file: 0 };
        }
    }
}

fn file_tabs(ui: &mut Ui, files: &[SourceFile], chosen: &mut usize) {
    for (index, file) in files.iter().enumerate() {
        let name = file.name.rsplit('/').next().unwrap_or(file.name);
        ui.selectable_value(chosen, index, RichText::new(name).size(16.0));
    }
}

/// The first time that a file shows, it scrolls to the line that holds `start`.
fn show_file(ui: &mut Ui, file: SourceFile, start: &str) {
    let mut job = highlighted(ui, file.text, TEXT_SIZE);
    job.wrap.max_width = ui.available_width() - 12.0;
    let galley = ui.fonts(|fonts| fonts.layout_job(job));
    let id = ui.id().with((file.text, start));
    let mut area = ScrollArea::vertical().id_salt(id).auto_shrink(false);
    if ui.data(|data| data.get_temp::<()>(id)).is_none() {
        ui.data_mut(|data| data.insert_temp(id, ()));
        let before = file.text.find(start).map_or(0, |at| file.text[..at].chars().count());
        area = area.vertical_scroll_offset(galley.pos_from_ccursor(CCursor::new(before)).top());
    }
    area.show(ui, |ui| ui.label(galley));
}
