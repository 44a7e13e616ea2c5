//! The rules: scope, spawner distance and stances. Unlike the variants, these change the game.

use super::widgets::{soft, switch};
use crate::app::view::Panel;
use crate::app::{App, theme};
use crate::sim::{Command, Scope, Stance};
use egui::{
    Align2, Context, FontId, Rect, ScrollArea, Sense, Slider, Ui, Window, epaint::TextShape, vec2,
};

const DISTANCE: f32 = 15.0;
/// The side of a square of the table, and the room for the names beside and above it.
const SQUARE: f32 = 22.0;
const NAMES: egui::Vec2 = vec2(92.0, 66.0);

pub fn show(app: &mut App, egui: &Context, room: Rect) {
    let mut is_open = true;
    let window = Window::new("Rules")
        .open(&mut is_open)
        .resizable(false)
        .collapsible(false)
        .default_width(320.0);
    window.pivot(Align2::RIGHT_TOP).default_pos(room.right_top()).show(egui, |ui| {
        ui.colored_label(theme::NAIVE, "These change the game itself. Variants never do.");
        scope(app, ui);
        distance(app, ui);
        ui.separator();
        ui.label(soft("Stances: ⚔ is hostile. Click to change."));
        ScrollArea::both()
            .max_height((room.height() - 230.0).max(120.0))
            .max_width(420.0)
            .show(ui, |ui| stances(app, ui));
    });
    app.view.set_open(Panel::Rules, is_open);
}

fn scope(app: &mut App, ui: &mut Ui) {
    ui.horizontal(|ui| {
        ui.label("Mobs look for");
        for (label, scope) in
            [("everyone", Scope::Everyone), ("the player", Scope::Player), ("nobody", Scope::Off)]
        {
            switch(
                app,
                ui,
                label,
                Command::Scope(scope).into(),
                app.game.sandbox.world.scope == scope,
            );
        }
    });
}

fn distance(app: &mut App, ui: &mut Ui) {
    let before = app.game.sandbox.world.spawner_distance;
    let (mut is_limited, mut cells) = (before.is_some(), before.unwrap_or(DISTANCE));
    ui.checkbox(&mut is_limited, "Spawners work only near the player");
    ui.add_enabled(is_limited, Slider::new(&mut cells, 3.0..=60.0).integer().suffix(" cells"));
    if is_limited.then_some(cells) != before {
        app.actions.push(Command::SpawnerDistance(is_limited.then_some(cells)).into());
    }
}

/// Only the squares in view are drawn, since a pack may have hundreds of factions.
fn stances(app: &mut App, ui: &mut Ui) {
    let world = &app.game.sandbox.world;
    let (factions, font) = (world.factions(), FontId::proportional(14.0));
    let size = NAMES + egui::Vec2::splat(SQUARE * factions.len() as f32) + vec2(36.0, 0.0);
    let (response, painter) = ui.allocate_painter(size, Sense::click());
    let square = |column: usize, row: usize| {
        Rect::from_min_size(
            response.rect.min + NAMES + vec2(column as f32, row as f32) * SQUARE,
            vec2(SQUARE, SQUARE),
        )
    };
    for (row, &a) in factions.iter().enumerate() {
        let name =
            painter.layout_no_wrap(world.level.faction(a).to_owned(), font.clone(), theme::TEXT);
        painter.galley(
            square(0, row).left_center() - name.size() * vec2(1.0, 0.5) - vec2(6.0, 0.0),
            name.clone(),
            theme::TEXT,
        );
        painter.add(
            TextShape::new(square(row, 0).left_top() + vec2(2.0, -12.0), name, theme::TEXT)
                .with_angle(-0.8),
        );
        for (column, &b) in factions
            .iter()
            .enumerate()
            .filter(|&(column, _)| ui.is_rect_visible(square(column, row)))
        {
            let (rect, is_hostile) = (square(column, row), world.stances.hostile(a, b));
            let is_pointed_at =
                response.hover_pos().is_some_and(|at| rect.shrink(0.5).contains(at));
            let fill = if is_hostile {
                theme::RED
            } else {
                [theme::RAISED, theme::EDGE][usize::from(is_pointed_at)]
            };
            painter.rect_filled(rect.shrink(1.0), 3, fill);
            painter.text(
                rect.center(),
                Align2::CENTER_CENTER,
                if is_hostile { "⚔" } else { "" },
                font.clone(),
                theme::INK,
            );
            if is_pointed_at && response.clicked() {
                let [a, b] = [a, b].map(|faction| world.level.faction(faction).to_owned());
                app.actions.push(
                    Command::Stance(
                        a,
                        b,
                        if is_hostile { Stance::Neutral } else { Stance::Hostile },
                    )
                    .into(),
                );
            }
        }
    }
}
