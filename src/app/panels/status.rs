//! The player's corner: health, points, and the wave or the stealth, over the bounty board.

use super::tick_story::clock_time;
use super::{banners, bounties};
use crate::app::game::mobs_alive;
use crate::app::game::numbers::{count, counted};
use crate::app::widgets::{Context, anchored, portrait, shrink_to_fit, soft, theme};
use crate::content::{Animation, Facing, TICKS_PER_SECOND};
use crate::sim::{Slot, World};
use egui::{Align, Align2, Layout, ProgressBar, Rect, RichText, Ui, vec2};

/// With its margins.
pub const WIDTH: f32 = 228.0;
const INNER_WIDTH: f32 = WIDTH - 22.0;
const HEARTS: usize = 5;
/// In a lower room, the bounty board stays closed.
pub const HEIGHT_WITH_BOARD: f32 = 220.0;

/// Returns its height.
pub fn show(context: &Context, room: Rect, wants_board: bool) -> f32 {
    let world = context.world();
    let Some(player) = world.mobs.player() else { return 0.0 };
    let shown = anchored("status", room, Align2::LEFT_TOP).show(context.egui, |ui| {
        theme::card().show(ui, |ui| {
            shrink_to_fit(ui, INNER_WIDTH, vec2(INNER_WIDTH, room.height() - 16.0), |ui| {
                // Nothing here is clicked, so no line needs the height of a finger.
                ui.spacing_mut().interact_size.y = 0.0;
                ui.horizontal(|ui| health_and_score(context, ui, player));
                if world.level.has_waves() {
                    wave(world, ui);
                } else {
                    stealth(context, ui);
                }
                if world.quest.points() < world.quest.score() {
                    let points = counted(world.quest.points(), "point");
                    ui.label(soft(format!("{points} to spend")).size(14.0));
                }
                if context.is_small() && banners::new_wave(world).is_none() {
                    bounties::show_next(context, ui);
                } else if wants_board && room.height() > HEIGHT_WITH_BOARD {
                    bounties::show(context, ui);
                }
            });
        });
    });
    shown.response.rect.height()
}

fn health_and_score(context: &Context, ui: &mut Ui, player: Slot) {
    let world = context.world();
    let share = world.mobs.mind[player].health / world.full_health(player);
    let halves = (2.0 * HEARTS as f32 * share).ceil() as usize;
    ui.spacing_mut().item_spacing.x = 0.0;
    if let Some(graphic) = world.level.effects.get("fx.heart") {
        // The frames are full, half and empty.
        let frames = graphic.frames(Animation::Idle, Facing::East);
        for heart in 1..=HEARTS {
            let missing_halves = (2 * heart).saturating_sub(halves);
            portrait(context, ui, graphic, frames[missing_halves.min(frames.len() - 1)], 27.0);
        }
    }
    ui.with_layout(Layout::top_down(Align::RIGHT), |ui| {
        ui.spacing_mut().item_spacing.y = -3.0;
        ui.label(soft("Score").size(13.0));
        ui.label(RichText::new(count(world.quest.score())).size(18.0));
    });
}

fn wave(world: &World, ui: &mut Ui) {
    let (left, right) = match world.wave() {
        _ if world.quest.won.is_some() => ("You have won".to_owned(), String::new()),
        None => ("Find the champions".to_owned(), String::new()),
        Some(wave) => {
            let time = clock_time(wave.ticks_left + TICKS_PER_SECOND - 1);
            let number = format!("Wave {} of {}", wave.index + 1, world.level.waves.len());
            (number, if wave.is_break { format!("in {time}") } else { time })
        }
    };
    ui.horizontal(|ui| {
        ui.label(RichText::new(left).size(18.0).color(theme::GOLD));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.label(RichText::new(right).size(18.0));
        });
    });
    ui.label(soft(format!("{} alive", count(mobs_alive(world)))));
}

/// From 0 to 1.
pub fn stealth_left(world: &World) -> f32 {
    let spent = world.player.stealth_spent as f32;
    world.stealth_limit().map_or(1.0, |limit| 1.0 - spent / limit.max(1) as f32)
}

/// It shows while the player sneaks, and until their stealth has come back.
fn stealth(context: &Context, ui: &mut Ui) {
    let world = context.world();
    if world.player.stealth_spent == 0 && !context.game().is_sneaking() {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(if context.game().is_sneaking() { "Sneaking" } else { "Stealth" });
        let bar = ProgressBar::new(stealth_left(world)).desired_height(8.0).corner_radius(2);
        ui.add(bar.fill(theme::OPTIMIZED))
            .on_hover_text("Sneaking uses this up. It comes back when you stop sneaking.");
    });
}
