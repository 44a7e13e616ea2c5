//! The card that "Play" leads to: the horde, or the bounty maps.

use crate::app::game::numbers::count;
use crate::app::model::{Action, GameListing, games};
use crate::app::widgets::{Context, soft, theme, title_bar, wide_button};
use egui::{RichText, Ui};

pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, listings: &[GameListing]) {
    title_bar(ui, actions, RichText::new("Choose a game").color(theme::GOLD), Action::Back);
    for GameListing { level, title, about, best } in listings {
        wide_button(ui, actions, title, Action::Play(level.clone()));
        ui.label(soft(about));
        if let Some(best) = best {
            ui.colored_label(theme::GOLD, format!("Your best score: {}", count(*best)));
        }
        ui.add_space(6.0);
    }
    let world = context.world();
    if !games::has_goal(&world.setup.pack, &world.level) && context.course.open.is_none() {
        wide_button(ui, actions, "This map", Action::Back);
        ui.label(soft("Walk around, and try the tools."));
    }
}
