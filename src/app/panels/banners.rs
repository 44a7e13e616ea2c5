//! The game's big moments, at the top of the world: a new wave, a fight with a bounty, its defeat.

use crate::app::game::numbers::counted;
use crate::app::model::Triumph;
use crate::app::widgets::{Context, anchored, theme};
use crate::content::{Tick, ticks};
use crate::sim::{Slot, World};
use egui::{Align2, Color32, FontId, ProgressBar, Rect, RichText, Ui};

const WIDTH: f32 = 440.0;
/// A wave's banner shows in the break before it, and for this long after.
const WAVE_TIME: Tick = ticks(2.0);
const TRIUMPH_TIME: Tick = ticks(4.0);
/// A bounty that has been found shows its health when it is this near, in cells.
const FIGHT_RADIUS: f32 = 10.0;

/// Shows one banner at most, and leaves the rest of `room`.
pub fn show(context: &Context, room: &mut Rect) {
    let world = context.world();
    let is_recent =
        |triumph: &Triumph| (triumph.tick..triumph.tick + TRIUMPH_TIME).contains(&world.tick);
    if let Some(triumph) = context.view().marks.triumph.filter(is_recent) {
        banner(context, room, theme::GOLD, |ui| defeat(context, ui, triumph));
    } else if let Some(bounty) = opponent(context) {
        banner(context, room, theme::RED, |ui| fight(world, ui, bounty));
    } else if let Some(index) = new_wave(world) {
        banner(context, room, theme::EDGE, |ui| wave(context, ui, index));
    }
}

fn banner(context: &Context, room: &mut Rect, edge: Color32, contents: impl FnOnce(&mut Ui)) {
    let area = anchored("banner", *room, Align2::CENTER_TOP).interactable(false);
    let shown = area.show(context.egui, |ui| {
        theme::card().stroke((2.0, edge)).show(ui, |ui| {
            ui.set_width(WIDTH.min(room.width() - 24.0));
            if context.is_small() {
                ui.style_mut().override_font_id = Some(FontId::proportional(14.0));
                ui.spacing_mut().item_spacing.y = 1.0;
            }
            ui.vertical_centered(contents);
        });
    });
    room.min.y = shown.response.rect.bottom() + 4.0;
}

fn title(context: &Context, ui: &mut Ui, text: String) {
    let size = if context.is_small() { 17.0 } else { 28.0 };
    ui.label(RichText::new(text).size(size).color(theme::GOLD));
}

fn defeat(context: &Context, ui: &mut Ui, Triumph { bounty, points, ambushed, .. }: Triumph) {
    let world = context.world();
    let Some(bounty) = world.level.bounties.get(bounty as usize) else { return };
    let (claimed, all) = world.quest.progress();
    let how = if ambushed { ", with a bonus for surprise" } else { "" };
    title(context, ui, format!("{} is defeated!", bounty.name));
    ui.label(format!("{}{how}. That is {claimed} of {all}.", counted(points, "point")));
}

fn opponent(context: &Context) -> Option<Slot> {
    let mobs = &context.world().mobs;
    let here = mobs.position[mobs.player()?];
    let mut found = context.view().marks.found.iter().filter_map(|&id| mobs.find(id));
    found.find(|&slot| mobs.is_alive(slot) && mobs.position[slot].within(FIGHT_RADIUS, here))
}

fn fight(world: &World, ui: &mut Ui, bounty: Slot) {
    let share = world.mobs.mind[bounty].health / world.full_health(bounty);
    ui.label(RichText::new(world.name(bounty)).size(19.0).color(theme::GOLD));
    ui.add(ProgressBar::new(share).desired_height(12.0).corner_radius(3).fill(theme::RED));
}

pub fn new_wave(world: &World) -> Option<usize> {
    let index = world.wave().filter(|_| world.quest.ended().is_none())?.index;
    (world.run_time() < world.level.waves[index].starts + WAVE_TIME).then_some(index)
}

fn wave(context: &Context, ui: &mut Ui, index: usize) {
    let level = &context.world().level;
    let wave = &level.waves[index];
    title(context, ui, format!("Wave {}: {}", index + 1, wave.name));
    if !wave.about.is_empty() {
        ui.label(&wave.about);
    }
    for champion in level.bounties.iter().filter(|bounty| bounty.wave == Some(index as u32)) {
        ui.colored_label(theme::GOLD, format!("A champion comes: {}.", champion.name));
    }
}
