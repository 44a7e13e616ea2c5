//! Which panels show, and where.

use super::{
    banners, bar, bounties, charts, counters, dialogs, fork_bars, freezes, growth_plot, hud,
    inspector, labels, ladder_bars, lesson, messages, minimap, powers, slide, source, status,
    timeline, tools,
};
use crate::app::model::{Action, Drawer, Panel};
use crate::app::overlays::ActiveOverlay;
use crate::app::widgets::{Canvas, Context, scroll, sheet, theme, title_bar};
use egui::{CentralPanel, Frame, Margin, Rect, RichText, Sense, SidePanel, Ui};

const DRAWER_WIDTH: f32 = 330.0;
/// Around and between the cards.
const MARGIN: f32 = 8.0;
/// What a small screen keeps free for its menu button.
const MENU_WIDTH: f32 = 72.0;

/// The panels along the edges come first. What floats then gets the room that they leave.
pub fn show(context: &Context, overlay: Option<&ActiveOverlay>) -> Vec<Action> {
    let view = context.view();
    let open_lesson = context.course.open.as_ref();
    let mut actions = Vec::new();
    if let Some(open) = open_lesson {
        actions.extend(lesson::show(context, open));
    } else if !view.hides_panels {
        if !context.is_small() {
            actions.extend(bar::show(context));
        }
        if view.dialogs.source().is_none() {
            actions.extend(hud::show(context));
        }
    }

    let between_bars = context.egui.available_rect().shrink(MARGIN);
    if let Some(source) = view.dialogs.source() {
        actions.extend(source::show(context, source));
        actions.extend(messages::show(context, between_bars));
    } else if let Some(code) = open_lesson.and_then(|open| open.step().code.as_ref()) {
        actions.extend(slide::show(context, code));
        if context.is_small() && view.dialogs.top_card().is_none() {
            actions.extend(bar::show_corner_button(context, between_bars));
        }
        actions.extend(messages::show(context, between_bars));
    } else {
        actions.extend(show_beside_world(context, overlay));
        let room = context.egui.available_rect().shrink(MARGIN);
        actions.extend(show_world(context, overlay));
        actions.extend(show_over_world(context, room));
    }
    actions.extend(dialogs::show(context, between_bars));
    actions
}

fn is_open(context: &Context, panel: Panel) -> bool {
    context.view().open[panel] && !context.view().hides_panels
}

/// A small screen, or a touch screen, has room for only the first of these.
fn show_beside_world(context: &Context, overlay: Option<&ActiveOverlay>) -> Vec<Action> {
    let whole = context.egui.available_rect();
    let has_sheets = context.is_small() || context.is_touch();
    let has_room = || !has_sheets || context.egui.available_rect() == whole;
    let mut actions = Vec::new();
    if is_open(context, Panel::Charts) {
        actions.extend(charts::show(context));
    }
    if has_room()
        && !context.view().hides_panels
        && let Some(drawer) = context.view().drawer
    {
        actions.extend(show_drawer(context, drawer));
    }
    if context.is_small() && has_room() && timeline::is_shown(context) {
        actions.extend(timeline::show_as_sheet(context));
    }
    if has_room() {
        actions.extend(show_picture(context, overlay));
    }
    actions
}

fn show_picture(context: &Context, overlay: Option<&ActiveOverlay>) -> Vec<Action> {
    if let Some(overlay) = overlay {
        return overlay.show(context);
    }
    match &context.course.open {
        Some(open) if open.step().plot => growth_plot::show(context, open),
        Some(open) if open.step().rung.is_some() => ladder_bars::show(context, open),
        Some(open) if open.step().compares_ticks() => freezes::show_fork(context, open),
        Some(open) => match open.step().history {
            Some(chart) => freezes::show_history(context, chart),
            None => fork_bars::show(context, open),
        },
        None => {}
    }
    Vec::new()
}

fn show_drawer(context: &Context, drawer: Drawer) -> Vec<Action> {
    let mut actions = Vec::new();
    let contents = |ui: &mut Ui| {
        if context.is_small() {
            title_bar(
                ui,
                &mut actions,
                RichText::new(drawer.title()),
                Action::ToggleDrawer(drawer),
            );
        }
        scroll(ui, drawer.title(), |ui| match drawer {
            Drawer::Tools => actions.extend(tools::show(context, ui)),
            Drawer::Counters => actions.extend(counters::show(context, ui)),
            Drawer::Bounties => bounties::show(context, ui),
        });
    };
    if context.is_small() {
        sheet(context.egui, contents);
    } else {
        let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 6));
        let panel = SidePanel::right("drawer").frame(frame).exact_width(DRAWER_WIDTH);
        panel.resizable(false).show(context.egui, contents);
    }
    actions
}

/// The scene has drawn the world already. This adds the lines and the text on it.
fn show_world(context: &Context, overlay: Option<&ActiveOverlay>) -> Vec<Action> {
    let camera = context.view().camera;
    let density = context.egui.pixels_per_point();
    let viewport = context.egui.available_rect() * density;
    CentralPanel::default().frame(Frame::NONE).show(context.egui, |ui| {
        let (response, painter) = ui.allocate_painter(ui.available_size(), Sense::hover());
        let canvas = Canvas { painter, camera };
        if let Some(overlay) = overlay {
            overlay.draw(context, &canvas);
        }
        inspector::draw(context, &canvas);
        let mouse = response.hover_pos().map(|at| camera.to_world(at * density));
        labels::draw(context, &canvas, mouse);
    });
    let window = context.egui.screen_rect().size() * density;
    let is_known = viewport == camera.viewport && window == camera.window;
    if is_known { Vec::new() } else { vec![Action::SetViewport { viewport, window }] }
}

/// Each card takes its corner of `room`, and leaves the rest to those after it.
fn show_over_world(context: &Context, mut room: Rect) -> Vec<Action> {
    let view = context.view();
    let mut actions = Vec::new();
    room.max.y -= labels::CAVEAT_HEIGHT;
    let is_free = context.course.open.is_none() && view.dialogs.top_card().is_none();
    // The player's cards would cover what a lesson, an overlay or a card is about.
    let is_playing = is_free && !view.hides_panels && view.overlay.is_none();
    if !context.is_small() && timeline::is_shown(context) && !view.dialogs.shows_difference() {
        actions.extend(timeline::show(context, &mut room));
    }
    let has_corner_button = context.is_small() || (is_free && view.hides_panels);
    if has_corner_button && view.dialogs.top_card().is_none() {
        actions.extend(bar::show_corner_button(context, room));
    }
    let has_status = is_playing && room.width() >= status::WIDTH + MENU_WIDTH;
    if has_status && context.is_low() && room.width() > 2.0 * status::WIDTH {
        actions.extend(show_around_player(context, room));
        return actions;
    }
    if context.is_small() {
        let height = if has_status { status::show(context, room, false) } else { 0.0 };
        room.min.y += height.max(44.0) + MARGIN;
    }
    if !view.hides_panels {
        actions.extend(inspector::show(context, &mut room));
    }
    if is_playing && !context.is_small() && room.width() >= status::WIDTH {
        actions.extend(show_left_edge(context, room));
        room.min.x += status::WIDTH + MARGIN;
    }
    if is_playing && room.width() >= status::WIDTH {
        actions.extend(show_fight(context, &mut room));
    }
    if !view.dialogs.shows_difference() {
        actions.extend(messages::show(context, room));
    }
    actions
}

/// A low screen keeps its middle free: the status is at the left, and the powers at the right.
fn show_around_player(context: &Context, room: Rect) -> Vec<Action> {
    let status_height = status::show(context, room, false);
    let mut bottom = room;
    let mut actions = powers::show(context, &mut bottom);
    let mut top = room.with_min_x(room.left() + status::WIDTH + MARGIN);
    top.max.x -= MENU_WIDTH;
    actions.extend(inspector::show(context, &mut top));
    banners::show(context, &mut top);
    actions.extend(messages::show(context, top));
    let under_status = bottom.with_min_y(room.top() + status_height + MARGIN);
    let has_room = under_status.height() >= messages::HINT_HEIGHT;
    messages::show_hint(
        context,
        if has_room { under_status } else { bottom.with_min_x(top.left()) },
    );
    actions
}

/// The powers at the bottom, a banner at the top, and a hint between them.
fn show_fight(context: &Context, room: &mut Rect) -> Vec<Action> {
    // Over and under the player, if the cards at the left edge allow it.
    let is_wide =
        !context.is_small() && room.width() > 4.0 * status::WIDTH && !timeline::is_shown(context);
    let mut middle = room.with_max_x(room.right() - if is_wide { status::WIDTH } else { 0.0 });
    let actions = powers::show(context, &mut middle);
    banners::show(context, &mut middle);
    *room = middle.with_max_x(room.right());
    if room.height() >= 3.0 * messages::HINT_HEIGHT {
        messages::show_hint(context, *room);
    }
    actions
}

/// The whole map is for finding things, so the minimap and the bounty board make way for it.
fn show_left_edge(context: &Context, mut room: Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    let is_needed = !context.view().camera.shows_all_of(context.world().map.area());
    let has_room_for_both = room.height() > status::HEIGHT_WITH_BOARD + MARGIN + minimap::HEIGHT;
    if is_needed && is_open(context, Panel::Minimap) && has_room_for_both {
        actions.extend(minimap::show(context, room));
        room.max.y -= minimap::HEIGHT + MARGIN;
    }
    status::show(context, room, is_needed && is_open(context, Panel::Bounties));
    actions
}
