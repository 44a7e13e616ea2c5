//! The panels, one to a file. They read the app, and leave what they want done as actions.

mod bar;
mod bounties;
mod charts;
mod counters;
mod dialogs;
mod inspector;
mod lesson;
mod messages;
mod minimap;
mod rules;
mod source;
mod status;
mod toolbar;
mod verdict;
mod widgets;

pub use source::Source;
pub use widgets::portrait_in;

use super::action::Action;
use super::canvas::Canvas;
use super::view::Panel;
use super::{App, labels, overlays};
use egui::{CentralPanel, Context, Frame, PointerButton, Rect, Sense};

pub fn show(app: &mut App, egui: &Context) {
    let shows = |app: &App, panel: Panel| app.view.is_open(panel) && !app.view.hides_panels;
    if !app.view.hides_panels {
        bar::show(app, egui);
    }
    lesson::show(app, egui);
    if app.view.source.is_some() {
        let room = egui.available_rect();
        source::show(app, egui);
        return dialogs::show(app, egui, room);
    }
    if shows(app, Panel::Counters) {
        counters::show(app, egui);
    }
    if shows(app, Panel::Charts) {
        charts::show(app, egui);
    }
    overlays::show(app, egui);
    let room = world(app, egui).shrink(8.0);
    // These would cover what a lesson or an overlay is about.
    let is_playing =
        !app.view.hides_panels && app.lecture.is_none() && app.overlays.shown.is_none();
    if is_playing {
        status::show(app, egui, room);
        toolbar::show(app, egui, room);
    }
    if !app.view.hides_panels {
        inspector::show(app, egui, room);
    }
    if is_playing && shows(app, Panel::Minimap) && !shows(app, Panel::Charts) {
        minimap::show(app, egui, room);
    }
    if shows(app, Panel::Rules) {
        rules::show(app, egui, room);
    }
    messages::show(
        app,
        egui,
        room.with_min_x(room.left() + if is_playing { status::WIDTH + 30.0 } else { 0.0 }),
    );
    verdict::show(app, egui, room);
    dialogs::show(app, egui, room);
}

/// The space that the panels leave is one widget, so it gets only the clicks that nothing covers.
fn world(app: &mut App, egui: &Context) -> Rect {
    let panel = CentralPanel::default().frame(Frame::NONE).show(egui, |ui| {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::click_and_drag());
        let (canvas, density) =
            (Canvas { painter, camera: app.view.camera }, egui.pixels_per_point());
        let to_world = |at: egui::Pos2| canvas.camera.to_world(at * density);
        overlays::draw(app, &canvas);
        inspector::draw(app, &canvas);
        labels::draw(app, &canvas, response.hover_pos().map(to_world));

        let (pressed, down) =
            ui.input(|input| (input.pointer.primary_pressed(), input.pointer.primary_down()));
        let is_ours = response.is_pointer_button_down_on() || response.clicked();
        let closes_a_menu = egui.memory(|memory| memory.any_popup_open());
        if let Some(at) = response
            .interact_pointer_pos()
            .filter(|_| is_ours && (pressed || down) && !closes_a_menu)
        {
            app.actions.extend(app.view.toolbox.press(to_world(at), pressed, &app.game.sandbox));
            app.view.camera.follows |= app.actions.last().is_some_and(Action::moves_player);
        }
        if response.dragged_by(PointerButton::Secondary)
            || response.dragged_by(PointerButton::Middle)
        {
            app.view.camera.pan(-response.drag_delta() * density);
        }
        app.actions.extend(response.secondary_clicked().then_some(Action::Inspect));
        app.view.camera.viewport = response.rect * density;
        response.rect
    });
    panel.inner
}
