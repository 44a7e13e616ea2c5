//! Buying upgrades, and using the powers that they give.

use super::goals::{can_buy, is_run_over, upgrades};
use super::hints::Hint;
use super::{Dialog, Model};
use crate::content::Power;
use crate::sim::Command;

/// The second half of a double click comes within this time, and must buy nothing.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;

/// Opens the card of upgrades, or marks the next one on it that can be bought.
pub fn next_upgrade(Model { game, view, .. }: &mut Model) {
    let world = &game.sandbox.world;
    if let Some(Dialog::Shop { marked }) = view.dialogs.top_card_mut() {
        // `None` is less than every upgrade, so the mark goes round.
        *marked = upgrades(world).find(|&power| Some(power) > *marked && can_buy(world, power));
    } else if world.mobs.player().is_none() || upgrades(world).next().is_none() {
        view.note("This map sells no upgrades.");
    } else if is_run_over(world) || world.wave().is_some_and(|wave| !wave.is_break) {
        view.note("Upgrades are sold between waves.");
    } else {
        let marked = upgrades(world).find(|&power| can_buy(world, power));
        view.hints.follow(Hint::Buy);
        view.dialogs.open(Dialog::Shop { marked });
        view.dialogs.ignore_clicks(DOUBLE_CLICK_SECONDS);
    }
}

/// A purchase may have left too few points for the marked upgrade.
pub fn review_mark(model: &mut Model) {
    if let Some(&Dialog::Shop { marked: Some(power) }) = model.view.dialogs.top_card()
        && !can_buy(&model.game.sandbox.world, power)
    {
        next_upgrade(model);
    }
}

/// One at a time, so that a second press is weighed against what the first has left.
pub fn buy(model: &mut Model, power: Power) {
    if can_buy(&model.game.sandbox.world, power) && !model.game.has_pending_purchase() {
        model.send(Command::Buy(power));
        model.view.dialogs.ignore_clicks(DOUBLE_CLICK_SECONDS);
    }
}

pub fn use_power(model: &mut Model, power: Power) {
    let world = &model.game.sandbox.world;
    let upgrade = &world.level.upgrades[power];
    if world.rank(power).is_none() && !upgrade.ranks.is_empty() {
        model.view.note(format!("You have not bought {} yet.", upgrade.name));
    } else if world.check_use(power).is_ok() && !model.game.pace.waits {
        model.view.hints.follow(Hint::UsePower);
        model.send(Command::Use(power));
    }
}

/// The wave is over, and the user is playing it.
pub fn offer_upgrades(model: &mut Model) {
    let world = &model.game.sandbox.world;
    let has_more = upgrades(world).any(|power| world.next_rank(power).is_some());
    if has_more
        && world.wave().is_some_and(|wave| wave.is_break)
        && !model.view.dialogs.is_shopping()
    {
        next_upgrade(model);
    }
}
