//! The sandbox tools along the bottom, with the brush's settings and the hints above them.

use super::widgets::{anchored, button, portrait, soft, switch};
use crate::app::action::Action;
use crate::app::game::News;
use crate::app::tools::Tool;
use crate::app::view::Panel;
use crate::app::{App, theme};
use crate::sim::Command;
use egui::{Align2, Button, ComboBox, Context, Rect, RichText, ScrollArea, Ui};

/// What the minimap takes of the bottom edge.
const MINIMAP: f32 = 184.0;

pub fn show(app: &mut App, egui: &Context, room: Rect) {
    let room = room.with_min_x(room.left() + MINIMAP);
    let bar = anchored("toolbar", room, Align2::LEFT_BOTTOM).show(egui, |ui| {
        theme::card().inner_margin(5).show(ui, |ui| {
            ui.set_max_width((room.width() - 12.0).max(200.0));
            ui.horizontal_wrapped(|ui| tools(app, ui));
        });
    });
    let above = room.with_max_y(bar.response.rect.top() - 6.0);
    if app.view.toolbox.tool == Tool::Paint {
        anchored("brush", above, Align2::LEFT_BOTTOM).show(egui, |ui| {
            theme::card().inner_margin(5).show(ui, |ui| ui.horizontal(|ui| brush(app, ui)));
        });
    } else if let Some(text) = app.view.hints.text().filter(|_| app.experiment.is_none()) {
        anchored("hint", above, Align2::LEFT_BOTTOM).show(egui, |ui| {
            theme::card().stroke((1.5, theme::GOLD)).show(ui, |ui| {
                ui.set_max_width((above.width() - 24.0).max(200.0));
                ui.horizontal_wrapped(|ui| {
                    ui.label(RichText::new(text).size(16.0));
                    if ui.small_button("×").on_hover_text("No more hints").clicked() {
                        app.view.hints.dismiss();
                    }
                });
            });
        });
    }
}

fn tools(app: &mut App, ui: &mut Ui) {
    ui.spacing_mut().item_spacing.x = 3.0;
    for (tool, name, does) in Tool::ALL {
        if ui
            .add(Button::new(name).selected(app.view.toolbox.tool == tool))
            .on_hover_text(does)
            .clicked()
        {
            app.view.toolbox.tool = tool;
        }
    }
    ui.add_space(9.0);
    let is_watching = app.game.sandbox.world.hero.watching;
    switch(app, ui, "Watch", Command::Watch(!is_watching).into(), is_watching)
        .on_hover_text("Nobody attacks you");
    ui.menu_button("Map", |ui| ScrollArea::vertical().show(ui, |ui| maps(app, ui)));
    button(app, ui, "Save", Action::Toggle(Panel::Save))
        .on_hover_text("Save this map as a new level file");
}

fn maps(app: &mut App, ui: &mut Ui) {
    let world = &app.game.sandbox.world;
    for name in world.setup.pack.level_names() {
        if ui.add(Button::new(name).selected(*name == world.level.key)).clicked() {
            match world.setup.pack.level(name).and_then(|level| world.setup.pack.reachable(&level))
            {
                Ok(_) => app.actions.push(Command::Warp(name.clone()).into()),
                Err(problems) => app.view.tell(News::of(problems)),
            }
            ui.close_menu();
        }
    }
}

fn brush(app: &mut App, ui: &mut Ui) {
    let level = app.game.sandbox.world.level.clone();
    let chosen =
        app.view.toolbox.species(&app.game.sandbox).and_then(|key| level.species_named(key));
    let Some(chosen) = chosen.map(|id| level.species(id)) else { return };
    portrait(app, ui, &chosen.graphic, chosen.graphic.portrait(), 26.0);
    let list =
        ComboBox::from_id_salt("species").selected_text(&chosen.name).width(160.0).height(380.0);
    list.show_ui(ui, |ui| {
        let mut all = Vec::from_iter(&level.species[1..]);
        all.sort_by_key(|species| (level.faction(species.faction), &species.name));
        for species in all {
            ui.horizontal(|ui| {
                portrait(app, ui, &species.graphic, species.graphic.portrait(), 26.0);
                if ui.selectable_label(species.key == chosen.key, &species.name).clicked() {
                    app.view.toolbox.species = Some(species.key.clone());
                }
                ui.add(egui::Label::new(soft(level.faction(species.faction)).small()).extend());
            });
        }
    });
    ui.label(soft("at a time:"));
    for count in [1, 10, 100, 1000] {
        ui.selectable_value(&mut app.view.toolbox.count, count, count.to_string());
    }
}
