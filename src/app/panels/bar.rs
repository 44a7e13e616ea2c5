//! The bar along the top: the map's title, and the ways to everything that is not on the screen.

use super::pause;
use crate::app::model::{Action, Drawer, FileAction, Menu, Panel};
use crate::app::widgets::{Context, anchored, button, menu, menu_item, switch, theme};
use egui::{Align, Align2, Frame, Label, Layout, Margin, Rect, RichText, TopBottomPanel, Ui};

pub fn show(context: &Context) -> Vec<Action> {
    let mut actions = Vec::new();
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(10, 5));
    TopBottomPanel::top("bar").frame(frame).show(context.egui, |ui| {
        let from_the_right = Layout::right_to_left(Align::Center).with_main_wrap(true);
        ui.horizontal(|ui| {
            ui.with_layout(from_the_right, |ui| {
                buttons(context, ui, &mut actions);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    let title = RichText::new(&context.world().level.title).size(18.0);
                    ui.add(Label::new(title.color(theme::GOLD)).truncate());
                });
            });
        });
    });
    actions
}

/// Where there is no bar, one button floats in a corner of `room`.
pub fn show_corner_button(context: &Context, room: Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    let is_hidden = context.view().hides_panels;
    if is_hidden && context.pointer_is_idle && !context.is_touch() {
        return actions;
    }
    anchored("corner button", room, Align2::RIGHT_TOP).show(context.egui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        if is_hidden {
            button(ui, &mut actions, "Show the panels", Action::HidePanels);
        } else {
            menu_button(context, ui, &mut actions);
        }
    });
    actions
}

fn buttons(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    menu_button(context, ui, actions);
    for drawer in [Drawer::Counters, Drawer::Tools] {
        let is_open = context.view().drawer == Some(drawer);
        switch(ui, actions, drawer.title(), Action::ToggleDrawer(drawer), is_open);
    }
    button(ui, actions, "See the difference", Action::SeeDifference);
}

fn menu_button(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    menu(context, ui, actions, "Menu", Menu::Main, |ui, actions| main_menu(context, ui, actions));
}

fn main_menu(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let view = context.view();
    menu_item(ui, actions, "Choose a game", Action::ShowGames, false);
    if context.is_small() {
        // This menu scrolls, so what is needed in a hurry comes first.
        menu_item(ui, actions, "Mute", Action::Mute, view.window.muted);
        menu_item(ui, actions, "Settings", Action::ShowSettings, false);
        menu_item(ui, actions, "See the difference", Action::SeeDifference, false);
        for drawer in [Drawer::Bounties, Drawer::Tools, Drawer::Counters] {
            menu_item(ui, actions, drawer.title(), Action::ToggleDrawer(drawer), false);
        }
    }
    let timeline = Panel::Timeline;
    menu_item(ui, actions, "Timeline", Action::Toggle(timeline), view.open[timeline]);
    menu_item(ui, actions, "Lessons", Action::ShowLessons, false);
    if !context.is_touch() {
        menu_item(ui, actions, "All keys", Action::ToggleKeys, false);
    }
    menu_item(ui, actions, Action::COPY_LINK, Action::CopyLink, false);
    menu_item(ui, actions, "Start again", Action::Reset, false);
    if cfg!(target_arch = "wasm32") {
        menu_item(ui, actions, "Open a file", Action::File(FileAction::Pick), false);
    }
    menu_item(ui, actions, FileAction::SAVE_GAME, Action::File(FileAction::SaveGame), false);
    ui.separator();
    if !context.is_small() {
        for (label, panel) in [("Bounty board", Panel::Bounties), ("Minimap", Panel::Minimap)] {
            menu_item(ui, actions, label, Action::Toggle(panel), view.open[panel]);
        }
    }
    menu_item(ui, actions, "View cones", Action::ToggleCones, view.shows_cones);
    menu_item(ui, actions, "Hide all panels", Action::HidePanels, false);
    ui.separator();
    menu_item(ui, actions, "Zoom in", Action::Zoom { inwards: true, pivot: None }, false);
    menu_item(ui, actions, "Zoom out", Action::Zoom { inwards: false, pivot: None }, false);
    menu_item(ui, actions, "Whole map", Action::WholeMap, false);
    menu_item(ui, actions, "Follow the player", Action::FollowPlayer, false);
    menu_item(ui, actions, "Screenshot", Action::Screenshot, false);
    if !context.is_small() {
        ui.separator();
        pause::settings(context, ui, actions);
    }
}
