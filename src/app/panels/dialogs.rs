//! Cards that wait for an answer: the guard's, saving, the list of keys and the ending.

use super::widgets::{button, dialog, soft};
use crate::app::action::Action;
use crate::app::figures::count;
use crate::app::view::Panel;
use crate::app::{App, keys, saving, theme};
use crate::content::{TICKS_PER_SECOND, files::Existing};
use crate::sim::Command;
use egui::{Context, Grid, Rect, RichText, TextEdit, Ui};

pub fn show(app: &mut App, egui: &Context, room: Rect) {
    if app.game.held.is_some() {
        dialog(egui, room, "Held back", 430.0, |ui| held(app, ui));
    } else if app.view.is_open(Panel::Keys) {
        dialog(egui, egui.screen_rect(), "Keys", 960.0, |ui| all_keys(app, ui));
    } else if app.view.is_open(Panel::Save) {
        dialog(egui, room, "Save as a level", 430.0, |ui| save(app, ui));
    } else if app.view.is_open(Panel::Ending) {
        dialog(egui, room, "Every bounty is claimed!", 330.0, |ui| ending(app, ui));
    }
    if !app.view.is_open(Panel::Save) {
        app.view.save_form = None;
    }
}

fn held(app: &mut App, ui: &mut Ui) {
    let Some(held) = app.game.held.clone() else { return };
    ui.label(held.reason);
    ui.add_space(6.0);
    ui.horizontal_wrapped(|ui| {
        for (label, inputs) in held.offers {
            button(app, ui, &label, Action::Accept(inputs));
        }
        button(
            app,
            ui,
            if held.stops_game { "Go on anyway" } else { "Cancel" },
            Action::Accept(Vec::new()),
        );
    });
}

fn all_keys(app: &mut App, ui: &mut Ui) {
    let columns = [&keys::GROUPS[..2], &keys::GROUPS[2..4], &keys::GROUPS[4..]];
    ui.horizontal_top(|ui| {
        for (index, groups) in columns.into_iter().enumerate() {
            Grid::new(index).spacing([12.0, 3.0]).show(ui, |ui| {
                for (title, bindings) in groups {
                    ui.label(RichText::new(*title).size(17.0).color(theme::OPTIMIZED));
                    ui.end_row();
                    for binding in *bindings {
                        ui.label(RichText::new(binding.name).color(theme::GOLD));
                        ui.label(binding.does);
                        ui.end_row();
                    }
                    ui.end_row();
                }
            });
            ui.add_space(18.0);
        }
    });
    button(app, ui, "Close", Action::Toggle(Panel::Keys));
}

fn save(app: &mut App, ui: &mut Ui) {
    let is_new = app.view.save_form.is_none();
    let form = app.view.save_form.get_or_insert_with(|| saving::Form::new(&app.game.sandbox.world));
    ui.label(soft("The walls, spawners and stances as they are now."));
    let field = ui.add(TextEdit::singleline(&mut form.path).desired_width(f32::INFINITY));
    if is_new {
        field.request_focus();
    }
    form.exists &= !field.changed();
    let exists = form.exists;
    if let Some(trouble) =
        form.trouble.as_deref().or(exists.then_some("That file is there already."))
    {
        ui.colored_label(theme::RED, trouble);
    }
    if field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter)) {
        app.actions.push(Action::SaveLevel(Existing::Keep));
    } else if ui.input(|input| input.key_pressed(egui::Key::Escape)) {
        app.actions.push(Action::Toggle(Panel::Save));
    }
    ui.horizontal(|ui| {
        let (label, existing) =
            if exists { ("Replace it", Existing::Replace) } else { ("Save", Existing::Keep) };
        button(app, ui, label, Action::SaveLevel(existing));
        button(app, ui, "Cancel", Action::Toggle(Panel::Save));
    });
}

fn ending(app: &mut App, ui: &mut Ui) {
    let quest = &app.game.sandbox.world.quest;
    let seconds = quest.won.map_or(0, |won| won - quest.began) / TICKS_PER_SECOND;
    ui.label(RichText::new(format!("{} points", count(quest.score()))).size(34.0));
    Grid::new("ending").spacing([24.0, 3.0]).show(ui, |ui| {
        let time = format!("{}:{:02}", seconds / 60, seconds % 60);
        for (label, value) in
            [("Time", time), ("Foes felled", count(quest.kills)), ("Falls", count(quest.deaths))]
        {
            ui.label(soft(label));
            ui.label(value);
            ui.end_row();
        }
    });
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if button(app, ui, "Play again", Command::Restart.into()).clicked() {
            app.view.set_open(Panel::Ending, false);
        }
        button(app, ui, "Keep roaming", Action::Toggle(Panel::Ending));
    });
}
