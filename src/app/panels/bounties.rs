//! The bounty board: who is wanted on this map, and on which maps others are left. In a run of
//! waves, it shows the champions that have come.

use crate::app::game::numbers::counted;
use crate::app::model::goals;
use crate::app::widgets::{Context, portrait, soft, theme};
use crate::content::{Bounty, Level};
use crate::sim::World;
use egui::{Align2, FontId, ProgressBar, RichText, Ui};

/// Of more bounties than this, only the first that are left have a poster.
const MOST_POSTERS: usize = 4;

pub fn show(context: &Context, ui: &mut Ui) {
    let world = context.world();
    let (claimed, all) = world.quest.progress();
    if all == 0 {
        if context.is_small() {
            ui.label("There are no bounties here.");
        }
        return;
    }
    let is_run = world.level.has_waves();
    if is_run && !context.is_small() && goals::bounties_at_large(world).next().is_none() {
        return;
    }
    ui.horizontal(|ui| {
        ui.label(if is_run { "Champions" } else { "Bounties" });
        let bar =
            ProgressBar::new(claimed as f32 / all as f32).desired_height(8.0).corner_radius(2);
        ui.add(bar.fill(theme::GOLD))
            .on_hover_text(format!("You have claimed {claimed} of {all}."));
    });
    for bounty in goals::bounties_at_large(world).take(MOST_POSTERS) {
        ui.horizontal_top(|ui| poster(context, ui, bounty));
    }
    if !is_run && unclaimed(world, &world.level) == 0 {
        other_maps(world, ui, MOST_POSTERS);
    }
}

/// For a small screen: the next foe to find, or where the others are.
pub fn show_next(context: &Context, ui: &mut Ui) {
    let world = context.world();
    let is_found = |bounty: &Bounty| {
        let mut found = context.view().marks.found.iter().filter_map(|&id| world.mobs.find(id));
        found.any(|slot| world.name(slot) == bounty.name)
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    if let Some(bounty) = goals::bounties_at_large(world).find(|bounty| !is_found(bounty)) {
        ui.label(RichText::new(format!("Find {}", bounty.name)).size(14.0).color(theme::GOLD));
        ui.label(soft(&bounty.hint).size(13.0));
    } else if !world.level.has_waves() && unclaimed(world, &world.level) == 0 {
        other_maps(world, ui, 1);
    }
}

fn poster(context: &Context, ui: &mut Ui, bounty: &Bounty) {
    let graphic = &context.world().level.species(bounty.species).graphic;
    let picture = portrait(context, ui, graphic, graphic.portrait(), 42.0);
    if graphic.blank {
        let font = FontId::proportional(26.0);
        ui.painter().text(picture.rect.center(), Align2::CENTER_CENTER, "?", font, theme::SOFT);
    }
    ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let name = RichText::new(&bounty.name).size(15.0).color(theme::GOLD);
        ui.label(name).on_hover_text(counted(bounty.reward, "point"));
        ui.label(soft(&bounty.hint).size(14.0));
    });
}

fn other_maps(world: &World, ui: &mut Ui, most: usize) {
    let levels = world.setup.pack.reachable(&world.level).unwrap_or_default();
    for level in levels.iter().filter(|level| unclaimed(world, level) > 0).take(most) {
        ui.label(soft(format!("More in {}", level.title)).size(14.0));
    }
}

fn unclaimed(world: &World, level: &Level) -> usize {
    (0..level.bounties.len() as u32).filter(|&index| !world.quest.is_claimed(level, index)).count()
}
