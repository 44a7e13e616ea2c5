//! Small things that several panels use.

use crate::app::action::Action;
use crate::app::{App, keys, theme};
use crate::content::{Graphic, Texels};
use egui::{Align2, Area, Button, Color32, Context, Rect, Response, RichText, Ui, vec2};

/// A button for an action. Its tooltip names the key that does the same.
pub fn button(app: &mut App, ui: &mut Ui, label: &str, action: Action) -> Response {
    switch(app, ui, label, action, false)
}

pub fn switch(app: &mut App, ui: &mut Ui, label: &str, action: Action, is_on: bool) -> Response {
    let mut response = ui.add(Button::new(label).selected(is_on));
    if let Some(binding) = keys::binding_of(&action) {
        response = response
            .on_hover_ui(|ui| drop(ui.label(format!("{}  ({})", binding.does, binding.name))));
    }
    app.actions.extend(response.clicked().then_some(action));
    response
}

/// A line of a menu, with its key at the right.
pub fn item(app: &mut App, ui: &mut Ui, label: &str, action: Action, is_on: bool) {
    let key = keys::binding_of(&action).map_or("", |binding| binding.name);
    let label = format!("{label}{}", if is_on { "  ✔" } else { "" });
    if ui.add(Button::new(label).shortcut_text(RichText::new(key).color(theme::GOLD))).clicked() {
        app.actions.push(action);
        ui.close_menu();
    }
}

pub fn soft(text: impl Into<String>) -> RichText {
    RichText::new(text).color(theme::SOFT)
}

pub fn number(text: impl Into<String>, colour: Color32) -> RichText {
    RichText::new(text).monospace().color(colour)
}

/// A place over the world, at an edge or corner of `room`.
pub fn anchored(name: &'static str, room: Rect, anchor: Align2) -> Area {
    Area::new(name.into())
        .pivot(anchor)
        .fixed_pos(anchor.pos_in_rect(&room))
        .constrain(true)
        .fade_in(false)
}

/// A card in the middle of `room`, over all others.
pub fn dialog(
    egui: &Context,
    room: Rect,
    title: &'static str,
    width: f32,
    contents: impl FnOnce(&mut Ui),
) {
    anchored(title, room, Align2::CENTER_CENTER).order(egui::Order::Foreground).show(egui, |ui| {
        theme::card().fill(theme::PANEL).inner_margin(14).show(ui, |ui| {
            let screen = egui.screen_rect().size() - vec2(40.0, 80.0);
            ui.set_width(width.min(screen.x));
            ui.label(RichText::new(title).heading().color(theme::GOLD));
            egui::ScrollArea::both()
                .max_height(screen.y)
                .min_scrolled_height(screen.y)
                .show(ui, contents);
        });
    });
}

pub fn portrait(app: &App, ui: &mut Ui, graphic: &Graphic, frame: Texels, side: f32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(side, side), egui::Sense::hover());
    portrait_in(app, ui, graphic, frame, rect);
    response
}

/// A frame of a graphic in whole pixels, as large as lets the body fit: a frame has margins.
pub fn portrait_in(app: &App, ui: &Ui, graphic: &Graphic, frame: Texels, rect: Rect) {
    let (size, density) = (vec2(frame.width as f32, frame.height as f32), ui.pixels_per_point());
    let body = vec2(graphic.stature.x, graphic.stature.y) * graphic.pixels_per_cell
        + vec2(0.0, graphic.foot.min(2.0));
    let most = (rect.size() * density / body.max(vec2(1.0, 1.0))).min_elem();
    let scale =
        if most >= 1.0 { most.floor().min((2.0 * density).floor()) } else { most } / density;
    let bottom = rect.center() + vec2(0.0, (body.y / 2.0 + (graphic.foot - 2.0).max(0.0)) * scale);
    app.atlas
        .borrow()
        .picture(&graphic.image, frame)
        .paint_at(ui, Align2::CENTER_BOTTOM.anchor_size(bottom, size * scale));
}

/// A row of a table whose numbers line up at the right. Painting it costs less than a grid.
/// It is as high as the style's icons are wide.
pub fn row(
    ui: &mut Ui,
    label: (&str, Color32),
    unit: &str,
    cells: &[(String, Color32)],
    cell_width: f32,
) -> Response {
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), ui.spacing().icon_width),
        egui::Sense::hover(),
    );
    let (painter, font) = (ui.painter(), egui::FontId::proportional);
    let name = painter.text(rect.left_center(), Align2::LEFT_CENTER, label.0, font(14.0), label.1);
    painter.text(
        name.right_bottom() + vec2(4.0, 0.0),
        Align2::LEFT_BOTTOM,
        unit,
        font(12.0),
        theme::SOFT,
    );
    for (column, (text, colour)) in cells.iter().rev().enumerate() {
        let at = rect.right_center() - vec2(column as f32 * cell_width, 0.0);
        painter.text(at, Align2::RIGHT_CENTER, text, egui::FontId::monospace(13.5), *colour);
    }
    response
}
