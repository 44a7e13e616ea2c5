//! The player's corner: the map's name, health, stealth and score, over the bounty board.

use super::bounties;
use super::widgets::{anchored, portrait, switch};
use crate::app::action::Action;
use crate::app::figures::count;
use crate::app::view::Panel;
use crate::app::{App, theme};
use crate::content::{Animation, Facing};
use crate::sim::Slot;
use egui::{Align, Align2, Context, Layout, ProgressBar, Rect, RichText, Ui};

pub const WIDTH: f32 = 206.0;
const HEARTS: usize = 5;

pub fn show(app: &mut App, egui: &Context, room: Rect) {
    anchored("status", room, Align2::LEFT_TOP).show(egui, |ui| {
        theme::card().show(ui, |ui| {
            ui.set_width(WIDTH);
            let world = &app.game.sandbox.world;
            ui.add(
                egui::Label::new(RichText::new(&world.level.title).size(17.0).color(theme::GOLD))
                    .truncate(),
            );
            if let Some(player) = world.mobs.player() {
                health(app, ui, player);
                stealth(app, ui);
            }
            let (claimed, all) = app.game.sandbox.world.quest.progress();
            if all > 0 {
                let is_open = app.view.is_open(Panel::Bounties) && room.height() > 380.0;
                let title =
                    format!("{} Bounties: {claimed} of {all}", if is_open { "⏷" } else { "⏵" });
                if ui
                    .add(egui::Button::new(title).frame(false))
                    .on_hover_text("Bounty board  (B)")
                    .clicked()
                {
                    app.actions.push(Action::Toggle(Panel::Bounties));
                }
                if is_open {
                    bounties::show(app, ui);
                }
            }
        });
    });
}

fn health(app: &App, ui: &mut Ui, player: Slot) {
    let world = &app.game.sandbox.world;
    let halves = (2.0 * HEARTS as f32 * world.mobs.mind[player].health / world.full_health(player))
        .ceil() as usize;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (heart, graphic) in
            (0..HEARTS).zip(world.level.effects.get("fx.heart").into_iter().cycle())
        {
            // The frames are full, half and empty.
            let frames = graphic.frames(Animation::Idle, Facing::East);
            let frame = (2 * heart + 2).saturating_sub(halves).min(frames.len() - 1);
            portrait(app, ui, graphic, frames[frame], 27.0);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(count(world.quest.score())).size(19.0)).on_hover_text("Score");
        });
    });
}

fn stealth(app: &mut App, ui: &mut Ui) {
    let world = &app.game.sandbox.world;
    let spent = world
        .level
        .stealth_limit
        .map_or(0.0, |limit| world.hero.stealth_spent as f32 / limit.max(1) as f32);
    let is_sneaking = world.hero.sneaking;
    ui.horizontal(|ui| {
        switch(app, ui, "Strike", Action::Strike, false);
        switch(app, ui, "Sneak", Action::Sneak, is_sneaking);
        ui.add(
            ProgressBar::new(1.0 - spent)
                .desired_height(8.0)
                .corner_radius(2)
                .fill(theme::OPTIMIZED),
        )
        .on_hover_text("Walking in stealth uses this up; it comes back in the open");
    });
}
