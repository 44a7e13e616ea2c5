//! The card at the end of a game: its score, the best so far, and a run as a chart.

use super::run_chart;
use super::tick_story::clock_time;
use crate::app::game::NaiveLimit;
use crate::app::game::numbers::{count, counted};
use crate::app::model::{Action, Ending};
use crate::app::widgets::{Context, button, heading, marked_button, phrases, soft, theme};
use crate::sim::World;
use egui::{RichText, Ui};

pub fn show(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, ending: &Ending) {
    let world = context.world();
    heading(ui, outcome(world));
    phrases(ui, |ui| {
        ui.label(RichText::new(counted(ending.score, "point")).size(34.0));
        ui.add_space(8.0);
        ui.label(record(ending));
    });
    ui.label(soft(summary(world, ending)));
    if let Some(reason) = ending.no_record {
        ui.label(soft(reason));
    }
    // A small screen scrolls, and must not hide the ways on.
    if context.is_small() {
        ways_on(world, ui, actions);
    }
    if let Some(run) = &ending.run {
        run_chart::show(context, ui, run);
        ui.colored_label(theme::NAIVE, verdict(run.naive_limit));
    }
    if !context.is_small() {
        ways_on(world, ui, actions);
    }
}

fn ways_on(world: &World, ui: &mut Ui, actions: &mut Vec<Action>) {
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        marked_button(ui, actions, "Play again", Action::PlayAgain, true);
        button(ui, actions, "Other games", Action::ShowGames);
        let stay = if world.quest.won.is_some() { "Keep exploring" } else { "Close" };
        button(ui, actions, stay, Action::Back);
    });
}

fn outcome(world: &World) -> String {
    let waves = world.level.waves.len();
    match world.wave() {
        Some(wave) => format!("You fell in wave {} of {waves}.", wave.index + 1),
        None if world.quest.lost.is_some() => "You fell after the last wave.".to_owned(),
        None if waves > 0 => "You have outlasted every wave!".to_owned(),
        None => "Every bounty is claimed!".to_owned(),
    }
}

fn record(ending: &Ending) -> RichText {
    let is_record = ending.no_record.is_none() && Some(ending.score) > ending.best_before;
    let text = match (ending.best_before.map(count), is_record) {
        (Some(best), true) => format!("A new record! The best was {best}."),
        (Some(best), false) => format!("Best so far: {best}"),
        (None, true) => "Your first record!".to_owned(),
        (None, false) => "No record yet".to_owned(),
    };
    RichText::new(text).size(18.0).color(if is_record { theme::GOLD } else { theme::SOFT })
}

fn summary(world: &World, ending: &Ending) -> String {
    let quest = &world.quest;
    let (claimed, all) = quest.progress();
    let mut text =
        format!("Time {}. Foes defeated: {}.", clock_time(world.run_time()), count(ending.kills));
    if !world.level.has_waves() {
        text += &format!(" Deaths: {}.", quest.deaths);
    } else if all > 0 {
        text += &format!(" Champions: {claimed} of {all}.");
    }
    text
}

fn verdict(limit: Option<NaiveLimit>) -> String {
    let Some(NaiveLimit { wave, mobs, is_measured, .. }) = limit else {
        return "On this machine, naive would keep 60 Hz in every wave (estimated).".to_owned();
    };
    let place = format!("below 60 Hz in wave {}", wave + 1);
    if is_measured {
        format!("On this machine, naive fell {place}, at {} mobs (measured).", count(mobs))
    } else {
        let mobs = count(crate::lab::two_figures(mobs.into()));
        format!("On this machine, naive would fall {place}, at about {mobs} mobs (estimated).")
    }
}
