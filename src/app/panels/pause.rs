//! The pause menu, and the settings that it leads to.

use crate::app::model::Action;
use crate::app::widgets::{Context, heading, menu_item, soft, theme, title_bar, wide_button};
use egui::{Align, Layout, RichText, Slider, Ui};

pub fn show(ui: &mut Ui, actions: &mut Vec<Action>) {
    heading(ui, "Paused");
    wide_button(ui, actions, "Resume", Action::Back);
    wide_button(ui, actions, "Settings", Action::ShowSettings);
    wide_button(ui, actions, "Choose a game", Action::ShowGames);
    wide_button(ui, actions, "Quit", Action::Quit);
}

pub fn settings_card(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    title_bar(ui, actions, RichText::new("Settings").color(theme::GOLD), Action::Back);
    ui.with_layout(Layout::top_down_justified(Align::LEFT), |ui| settings(context, ui, actions));
}

/// The main menu has these lines too.
pub fn settings(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let window = &context.view().window;
    menu_item(ui, actions, "Mute", Action::Mute, window.muted);
    ui.horizontal(|ui| {
        ui.label(soft("  Volume"));
        ui.spacing_mut().slider_width = ui.available_width() - 8.0;
        let mut volume = window.volume;
        if ui.add(Slider::new(&mut volume, 0.0..=1.0).show_value(false)).changed() {
            actions.push(Action::SetVolume(volume));
        }
    });
    menu_item(ui, actions, "Reduce flashing and shaking", Action::ToggleCalm, window.is_calm());
    menu_item(ui, actions, "Larger interface", Action::ResizeInterface { larger: true }, false);
    menu_item(ui, actions, "Smaller interface", Action::ResizeInterface { larger: false }, false);
    menu_item(ui, actions, "Full screen", Action::FullScreen, window.full_screen);
}
