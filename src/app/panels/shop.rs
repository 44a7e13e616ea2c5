//! The card that sells upgrades, between two waves and on the bounty maps.

use crate::app::game::numbers::{count, counted};
use crate::app::model::{Action, goals};
use crate::app::widgets::{Context, heading, marked_button, phrases, soft, theme, with_key_names};
use crate::content::{Level, Power, Rank, TICKS_PER_SECOND, Tick};
use crate::sim::World;
use egui::{Align, Layout, RichText, Ui, vec2};

/// Beside a price there is room for the name of a key, which a finger does not need.
const PRICE_WIDTH_FOR_TOUCH: f32 = 100.0;
const PRICE_WIDTH: f32 = 144.0;

/// `marked` is what Enter buys. Without it, Enter closes the card.
pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, marked: Option<Power>) {
    let world = context.world();
    let next_wave = world.wave().map(|wave| wave.index);
    phrases(ui, |ui| {
        match next_wave {
            Some(number @ 1..) => heading(ui, format!("Wave {number} is over.")),
            _ => heading(ui, "Upgrades."),
        }
        ui.label(
            RichText::new(format!("You have {}.", counted(world.quest.points(), "point")))
                .heading(),
        );
    });
    // A small screen scrolls, and must not hide the way out.
    if context.is_small() {
        way_out(context, ui, actions, marked);
    }
    let price_width = if context.is_touch() { PRICE_WIDTH_FOR_TOUCH } else { PRICE_WIDTH };
    for power in goals::upgrades(world) {
        ui.separator();
        ui.horizontal_top(|ui| {
            let width = ui.available_width() - price_width - ui.spacing().item_spacing.x;
            ui.vertical(|ui| {
                ui.set_width(width);
                describe(world, ui, power);
            });
            ui.allocate_ui_with_layout(
                vec2(price_width, 44.0),
                Layout::top_down_justified(Align::Center),
                |ui| {
                    price(world, ui, actions, power, marked == Some(power));
                },
            );
        });
    }
    if !context.is_small() {
        ui.separator();
        way_out(context, ui, actions, marked);
    }
}

fn way_out(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, marked: Option<Power>) {
    let world = context.world();
    ui.horizontal_wrapped(|ui| {
        let label = match world.wave() {
            Some(wave) => format!("Next wave: {}", world.level.waves[wave.index].name),
            None => "Back to the game".to_owned(),
        };
        marked_button(ui, actions, &label, Action::Back, marked.is_none());
        if !context.is_touch() && goals::can_buy_any(world) {
            ui.label(soft(with_key_names(ui.ctx(), "{U} marks the next button.")));
        }
    });
}

fn describe(world: &World, ui: &mut Ui, power: Power) {
    let upgrade = &world.level.upgrades[power];
    ui.spacing_mut().item_spacing.y = 0.0;
    phrases(ui, |ui| {
        ui.label(RichText::new(&upgrade.name).size(18.0).color(theme::GOLD));
        ui.label(soft(format!("{} of {}", world.quest.ranks[power], upgrade.ranks.len())));
    });
    ui.label(&upgrade.about);
    if let Some(next) = world.next_rank(power) {
        ui.label(RichText::new(changes(world, power, next)).size(15.0).color(theme::OPTIMIZED));
    }
}

fn price(world: &World, ui: &mut Ui, actions: &mut Vec<Action>, power: Power, is_marked: bool) {
    let Some(next) = world.next_rank(power) else {
        ui.label(soft("Complete"));
        return;
    };
    ui.spacing_mut().interact_size.y = 44.0;
    ui.add_enabled_ui(goals::can_buy(world, power), |ui| {
        let label = format!("Buy: {}", count(next.cost));
        marked_button(ui, actions, &label, Action::Buy(power), is_marked);
    });
}

/// Such as `Reach 2.3 to 2.8, damage 11 to 15`. What stays the same is left out.
fn changes(world: &World, power: Power, next: &Rank) -> String {
    let player = world.level.species(Level::PLAYER_SPECIES);
    let unarmed =
        Rank { cost: 0, radius: player.reach, damage: player.damage, duration: 0, cooldown: 0 };
    let is_innate = !power.is_active();
    let present = world.rank(power).or(is_innate.then_some(&unarmed));
    let before = present.map(|rank| figures(world, power, rank));
    let mut parts = Vec::new();
    for (index, (name, value)) in figures(world, power, next).into_iter().enumerate() {
        match before.as_ref().map(|before| &before[index].1) {
            None => parts.push(format!("{name} {value}")),
            Some(old) if *old != value => parts.push(format!("{name} {old} to {value}")),
            Some(_) => {}
        }
    }
    parts.join(", ")
}

fn figures(world: &World, power: Power, rank: &Rank) -> Vec<(&'static str, String)> {
    let radius = rank.radius.to_string();
    let damage = ("damage", rank.damage.to_string());
    let duration = seconds(rank.duration);
    let cooldown = ("back in", seconds(rank.cooldown));
    match power {
        Power::Reach => vec![("reach", radius), damage],
        Power::Shockwave => vec![("radius", radius), damage, ("stuns", duration), cooldown],
        Power::Lure | Power::Walls => vec![("radius", radius), ("lasts", duration), cooldown],
        Power::Stealth => match world.level.stealth_limit {
            Some(limit) => vec![("lasts", seconds(limit + rank.duration))],
            None => Vec::new(),
        },
    }
}

fn seconds(time: Tick) -> String {
    let tenths = (10.0 * time as f32 / TICKS_PER_SECOND as f32).round();
    format!("{} s", tenths / 10.0)
}
