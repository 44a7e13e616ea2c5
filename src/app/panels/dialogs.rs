//! Shows the top card of the dialog stack. The small cards are here too.

use super::{difference, ending, games, pause, shop, verdict, welcome};
use crate::app::game::numbers::duration;
use crate::app::game::{Experiment, Held};
use crate::app::input::keys::{self, KeyGroup};
use crate::app::model::{Action, Departure, Dialog, FileAction, Loss, SaveFailure, SaveForm};
use crate::app::widgets::{
    Context, button, dialog, heading, marked_button, soft, theme, with_key_names,
};
use crate::content::files::Existing;
use crate::lab::TICK_MS;
use egui::{Align2, Grid, Key, ProgressBar, Rect, RichText, TextEdit, Ui, vec2};

pub fn show(context: &Context, room: Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    let Some(card) = context.view().dialogs.top_card() else { return actions };
    let (anchor, width) = place(card);
    dialog(context, room, anchor, width, |ui| {
        let actions = &mut actions;
        match card {
            Dialog::Welcome => welcome::show(context, ui, actions),
            Dialog::Pause => pause::show(ui, actions),
            Dialog::Settings => pause::settings_card(context, ui, actions),
            Dialog::Games(listings) => games::show(context, ui, actions, listings),
            Dialog::Lessons => welcome::lessons(context, ui, actions),
            Dialog::Difference { stutter, .. } => difference::show(context, ui, actions, *stutter),
            Dialog::Keys => all_keys(ui, actions),
            Dialog::Save(form) => save(context, ui, actions, form),
            Dialog::ConfirmLoss(departure) => confirm_loss(context, ui, actions, departure),
            Dialog::PlayOn => play_on(context, ui, actions),
            Dialog::Shop { marked } => shop::show(context, ui, actions, *marked),
            Dialog::Ending(end) => ending::show(context, ui, actions, end),
            Dialog::Held(reason) => held(ui, actions, reason),
            Dialog::Measuring(experiment) => progress(ui, actions, experiment),
            Dialog::Verdict(result) => verdict::fork(context, ui, actions, result),
            Dialog::Limits(limits) => verdict::limits(ui, actions, limits),
            Dialog::Menu(_) | Dialog::Source(_) => {}
        }
    });
    if context.view().dialogs.takes_clicks() { actions } else { Vec::new() }
}

/// Where a card stands, and how wide it is. Those that are about the map leave its middle free.
fn place(card: &Dialog) -> (Align2, f32) {
    match card {
        Dialog::Welcome | Dialog::Limits(_) => (Align2::CENTER_BOTTOM, 580.0),
        Dialog::Difference { .. } => (Align2::CENTER_BOTTOM, 760.0),
        Dialog::Shop { .. } => (Align2::CENTER_CENTER, 680.0),
        Dialog::Ending(end) if end.run.is_some() => (Align2::CENTER_CENTER, 680.0),
        Dialog::Pause | Dialog::Settings => (Align2::CENTER_CENTER, 300.0),
        Dialog::Keys => (Align2::CENTER_CENTER, 1000.0),
        Dialog::Verdict(_) => (Align2::CENTER_CENTER, 900.0),
        _ => (Align2::CENTER_CENTER, 440.0),
    }
}

fn held(ui: &mut Ui, actions: &mut Vec<Action>, held: &Held) {
    heading(ui, "Held back");
    ui.label(&held.reason);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        for offer in &held.offers {
            button(ui, actions, &offer.label, Action::Accept(offer.inputs.clone()));
        }
        let refusal = if held.stops_game { "Go on anyway" } else { "Cancel" };
        button(ui, actions, refusal, Action::Accept(Vec::new()));
    });
}

fn progress(ui: &mut Ui, actions: &mut Vec<Action>, experiment: &Experiment) {
    heading(ui, "Measuring");
    ui.label(match experiment {
        Experiment::Fork { .. } => "Two copies of this world play the same ticks, in turns.",
        Experiment::Stress(_) => "Each mode plays this map with more and more mobs.",
    });
    ui.add(ProgressBar::new(experiment.progress()).desired_height(10.0).corner_radius(3));
    button(ui, actions, "Cancel", Action::Back);
}

fn confirm_loss(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, departure: &Departure) {
    let Loss { score, edits } = context.model.loss(departure);
    let label = match departure {
        Departure::Reset | Departure::PlayAgain => "Start again",
        Departure::DoubleMobs
        | Departure::HalveMobs
        | Departure::SetMobs(_)
        | Departure::AcceptMobs(_) => "Resize the map",
        Departure::Open(_) => "Open this file",
        Departure::Reload => "Reload the changed files",
        Departure::Quit => "Quit",
        _ if score => "Leave this game",
        _ => "Leave this map",
    };
    heading(ui, format!("{label}?"));
    if let Departure::Open(path) = departure {
        ui.label(format!("{} replaces this game.", path.file_name().unwrap_or_default().display()));
    }
    if score {
        ui.label("You lose your score and your upgrades.");
    }
    let game = context.game();
    let cuts_recording = game.is_replaying() && game.journal.recorder.is_writing();
    if cuts_recording && matches!(departure, Departure::Play(_)) {
        ui.label("Your recording loses all that comes after this moment.");
    }
    if edits {
        ui.label("You lose the walls, mobs and stances that you have changed here.");
    } else if !score {
        ui.label("Your changes are saved.");
    }
    ui.horizontal_wrapped(|ui| {
        marked_button(ui, actions, label, departure.clone().into(), true);
        if edits {
            button(ui, actions, "Save them", Action::OpenSave);
        }
        if score && matches!(departure, Departure::Open(_) | Departure::Quit) {
            button(ui, actions, FileAction::SAVE_GAME, Action::File(FileAction::SaveGame));
        }
        button(ui, actions, "Cancel", Action::Back);
    });
}

fn play_on(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let game = context.game();
    let what = if game.has_replay() { "a replay" } else { "the past" };
    let rest = game.end().saturating_sub(game.sandbox.now());
    let length = duration(f64::from(rest) * TICK_MS);
    let also = if game.journal.recorder.is_writing() { " and your recording" } else { "" };
    heading(ui, "Play on from here?");
    ui.label(format!(
        "You are watching {what}. If you play on, the {length} after this moment leave the timeline{also}."
    ));
    ui.horizontal_wrapped(|ui| {
        button(ui, actions, "Play on", Action::PlayOnFromHere);
        button(ui, actions, "Keep watching", Action::Back);
    });
}

fn all_keys(ui: &mut Ui, actions: &mut Vec<Action>) {
    heading(ui, "Keys");
    let columns = [&keys::GROUPS[..2], &keys::GROUPS[2..5], &keys::GROUPS[5..]];
    ui.horizontal_top(|ui| {
        for (index, groups) in columns.into_iter().enumerate() {
            Grid::new(index).spacing([12.0, 2.0]).show(ui, |ui| key_groups(ui, groups));
            ui.add_space(18.0);
        }
    });
    button(ui, actions, "Close", Action::Back);
}

fn key_groups(ui: &mut Ui, groups: &[KeyGroup]) {
    for group in groups {
        ui.label(RichText::new(group.title).size(17.0).color(theme::OPTIMIZED));
        ui.end_row();
        for binding in &group.bindings {
            ui.label(RichText::new(with_key_names(ui.ctx(), &binding.name)).color(theme::GOLD));
            ui.label(&binding.description);
            ui.end_row();
        }
        ui.end_row();
    }
}

/// While this card shows, the keys come here and not to the game.
fn save(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>, form: &SaveForm) {
    heading(ui, "Save as a level");
    ui.label(soft("The walls, spawners and stances as they are now."));
    if form.is_bundle {
        ui.label(soft("It needs your other files, so it is saved in a bundle with them."));
    }
    if context.is_touch() {
        ui.label(soft("Tap the name to change it."));
    }
    let mut path = form.path.clone();
    let field = TextEdit::singleline(&mut path).desired_width(f32::INFINITY);
    let field =
        ui.add(field.margin(if context.is_touch() { vec2(8.0, 13.0) } else { vec2(4.0, 2.0) }));
    if !field.has_focus() {
        field.request_focus();
    }
    if field.clicked() && context.is_touch() {
        actions.push(Action::TypeSavePath);
    }
    if field.changed() {
        actions.push(Action::EditSavePath(path));
    }
    if ui.input(|input| input.key_pressed(Key::Enter)) {
        actions.push(Action::SaveLevel(Existing::Keep));
    } else if ui.input(|input| input.key_pressed(Key::Escape)) {
        actions.push(Action::Back);
    }
    if let Some(failure) = &form.failure {
        let message = match failure {
            SaveFailure::FileExists => "That file exists already.".to_owned(),
            SaveFailure::NoName => "Type a name that does not start with a dot.".to_owned(),
            SaveFailure::Other(problem) => problem.to_string(),
        };
        ui.colored_label(theme::RED, message);
    }
    ui.horizontal(|ui| {
        if let Some(SaveFailure::FileExists) = form.failure {
            button(ui, actions, "Replace it", Action::SaveLevel(Existing::Replace));
        } else {
            button(ui, actions, "Save the file", Action::SaveLevel(Existing::Keep));
        }
        button(ui, actions, "Cancel", Action::Back);
    });
}
