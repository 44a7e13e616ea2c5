//! Buttons and menus. A click adds the button's action to the list that the panel will return.

use super::key_names::key_name;
use super::{Context, theme, with_key_names};
use crate::app::input::keys;
use crate::app::model::{Action, Menu};
use egui::{
    Align, Align2, Area, Button, Layout, Order, Response, RichText, ScrollArea, Ui, Vec2,
    WidgetText, vec2,
};

const MENU_WIDTH: f32 = 270.0;

/// Its tooltip names the key that does the same.
pub fn button(ui: &mut Ui, actions: &mut Vec<Action>, label: &str, action: Action) -> Response {
    switch(ui, actions, label, action, false)
}

/// A button that is lit while something is on.
pub fn switch(
    ui: &mut Ui,
    actions: &mut Vec<Action>,
    label: &str,
    action: Action,
    is_on: bool,
) -> Response {
    let least_size = Vec2::splat(ui.spacing().interact_size.y);
    let mut response = ui.add(Button::new(label).selected(is_on).min_size(least_size));
    if let Some(binding) = keys::binding_of(&action) {
        response = response.on_hover_ui(|ui| {
            let key = with_key_names(ui.ctx(), &binding.name);
            ui.label(format!("{}  ({key})", binding.description));
        });
    }
    if response.clicked() {
        actions.push(action);
    }
    response
}

pub fn wide_button(ui: &mut Ui, actions: &mut Vec<Action>, label: &str, action: Action) {
    let button = Button::new(RichText::new(label).size(19.0));
    if ui.add_sized(vec2(ui.available_width(), 44.0), button).clicked() {
        actions.push(action);
    }
}

/// While it is marked, Enter presses it.
pub fn marked_button(
    ui: &mut Ui,
    actions: &mut Vec<Action>,
    label: &str,
    action: Action,
    is_marked: bool,
) {
    let mut button = Button::new(label).min_size(Vec2::splat(ui.spacing().interact_size.y));
    if is_marked && let Some(key) = key_name(ui.ctx(), &Action::Confirm) {
        button = button.selected(true).shortcut_text(RichText::new(key).color(theme::GOLD));
    }
    if ui.add(button).clicked() {
        actions.push(action);
    }
}

/// A button that opens a menu beside itself, and never over itself.
pub fn menu(
    context: &Context,
    ui: &mut Ui,
    actions: &mut Vec<Action>,
    label: impl Into<WidgetText>,
    menu: Menu,
    items: impl FnOnce(&mut Ui, &mut Vec<Action>),
) {
    let is_open = context.view().dialogs.menu() == Some(menu);
    let button = ui.add(Button::new(label).selected(is_open));
    if button.clicked() {
        actions.push(Action::ToggleMenu(menu));
    }
    if !is_open {
        return;
    }
    let screen = context.egui.screen_rect();
    let room_above = button.rect.top() - screen.top();
    let room_below = screen.bottom() - button.rect.bottom();
    let area = Area::new(ui.id().with("menu")).order(Order::Tooltip).fade_in(false);
    let area = if room_below >= room_above {
        area.pivot(Align2::LEFT_TOP).fixed_pos(button.rect.left_bottom() + vec2(0.0, 3.0))
    } else {
        area.pivot(Align2::LEFT_BOTTOM).fixed_pos(button.rect.left_top() - vec2(0.0, 3.0))
    };
    let height = room_above.max(room_below) - 30.0;
    let popup = area.show(context.egui, |ui| {
        theme::card().fill(theme::PANEL).inner_margin(6).show(ui, |ui| {
            ui.set_width(MENU_WIDTH);
            ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
                ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| items(ui, actions));
            });
        });
    });
    let press =
        ui.input(
            |input| {
                if input.pointer.any_pressed() { input.pointer.interact_pos() } else { None }
            },
        );
    if press.is_some_and(|at| !popup.response.rect.contains(at) && !button.rect.contains(at)) {
        actions.push(Action::CloseMenu);
    }
}

/// A line of a menu, with its key at the right.
pub fn menu_item(ui: &mut Ui, actions: &mut Vec<Action>, label: &str, action: Action, is_on: bool) {
    let key = key_name(ui.ctx(), &action).unwrap_or_default();
    let label = if is_on { format!("{label}  ✔") } else { label.to_owned() };
    ui.visuals_mut().widgets.inactive.weak_bg_fill = theme::PANEL;
    if ui.add(Button::new(label).shortcut_text(RichText::new(key).color(theme::GOLD))).clicked() {
        actions.push(Action::CloseMenu);
        actions.push(action);
    }
}
