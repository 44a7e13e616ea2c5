//! The bounty board: who is wanted on this map, and on which maps others are left.

use super::widgets::{portrait, soft};
use crate::app::{App, theme};
use crate::content::Level;
use egui::{RichText, ScrollArea, Ui};

pub fn show(app: &App, ui: &mut Ui) {
    let world = &app.game.sandbox.world;
    let open = |level: &Level| {
        (0..level.bounties.len() as u32).filter(|&i| !world.quest.is_claimed(level, i)).count()
    };
    ScrollArea::vertical().max_height(230.0).min_scrolled_height(230.0).show(ui, |ui| {
        for (index, bounty) in (0..).zip(&world.level.bounties) {
            let graphic = &world.level.species(bounty.species).graphic;
            let name = RichText::new(&bounty.name).size(14.5);
            if world.quest.is_claimed(&world.level, index) {
                ui.label(name.strikethrough().color(theme::STALE));
                continue;
            }
            ui.horizontal_top(|ui| {
                let picture = portrait(app, ui, graphic, graphic.portrait(), 42.0);
                if graphic.blank {
                    let font = egui::FontId::proportional(26.0);
                    ui.painter().text(
                        picture.rect.center(),
                        egui::Align2::CENTER_CENTER,
                        "?",
                        font,
                        theme::SOFT,
                    );
                }
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 0.0;
                    ui.label(name.color(theme::GOLD))
                        .on_hover_text(format!("{} points", bounty.reward));
                    ui.label(soft(&bounty.hint).size(13.0));
                });
            });
        }
        if open(&world.level) == 0 {
            let levels = world.setup.pack.reachable(&world.setup.level).unwrap_or_default();
            for level in levels.iter().filter(|level| open(level) > 0) {
                ui.label(soft(format!("{}: {} left", level.title, open(level))).size(13.0));
            }
        }
    });
}
