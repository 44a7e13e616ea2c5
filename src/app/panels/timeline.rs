//! The timeline: the strip of tick costs, the controls for time, and words on one tick.

use super::strip;
use super::tick_story::{clock_time, story};
use crate::app::game::{Pace, Seek};
use crate::app::model::{Action, Menu, Panel};
use crate::app::widgets::{
    Context, anchored, button, menu, menu_item, scroll, sheet, soft, switch, theme, title_bar,
};
use crate::content::Tick;
use egui::{Align2, Rect, RichText, Ui};

/// It shows when asked for, and whenever time does not simply run.
pub fn is_shown(context: &Context) -> bool {
    let game = context.game();
    let view = context.view();
    let is_unusual = game.pace.paused || game.pace.speed != 1.0 || game.is_replaying();
    let shows_itself = is_unusual && context.course.open.is_none();
    (view.open[Panel::Timeline] || shows_itself) && !view.hides_panels
}

pub fn show_as_sheet(context: &Context) -> Vec<Action> {
    let mut actions = Vec::new();
    sheet(context.egui, |ui| {
        if context.view().open[Panel::Timeline] {
            title_bar(ui, &mut actions, RichText::new("Timeline"), Action::Toggle(Panel::Timeline));
        }
        scroll(ui, "timeline", |ui| contents(context, ui, &mut actions));
    });
    actions
}

/// It floats, so that a pause does not move the picture. It takes the bottom of `room`.
pub fn show(context: &Context, room: &mut Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    let card = anchored("timeline", *room, Align2::LEFT_BOTTOM).show(context.egui, |ui| {
        theme::card().fill(theme::PANEL).show(ui, |ui| {
            ui.set_width(room.width() - 22.0);
            contents(context, ui, &mut actions);
        });
    });
    room.max.y = card.response.rect.top() - 8.0;
    actions
}

fn contents(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    ui.horizontal_wrapped(|ui| controls(context, ui, actions));
    let pointed_at = strip::show(context, ui, actions);
    ui.vertical(|ui| {
        // Two lines always have room, so that the strip does not move under the pointer.
        ui.set_min_height(38.0);
        if let Some(tick) = pointed_at.or_else(|| tick_of_interest(context)) {
            let game = context.game();
            ui.label(story(&game.timeline, tick, game.worst_tick() == Some(tick)));
        }
    });
}

fn controls(context: &Context, ui: &mut Ui, actions: &mut Vec<Action>) {
    let game = context.game();
    switch(
        ui,
        actions,
        if game.pace.paused { "Go on" } else { "Pause" },
        Action::Pause,
        game.pace.paused,
    );
    button(ui, actions, "−1 tick", Action::StepBack);
    button(ui, actions, "+1 tick", Action::StepOneTick);
    menu(
        context,
        ui,
        actions,
        format!("Speed {}×", game.pace.speed),
        Menu::Speeds,
        |ui, actions| {
            for speed in Pace::SPEEDS {
                let is_chosen = speed == game.pace.speed;
                menu_item(ui, actions, &format!("{speed}×"), Action::SetSpeed(speed), is_chosen);
            }
        },
    );
    button(ui, actions, "Worst tick", Action::Seek(Seek::Worst));
    button(ui, actions, "Fork here", Action::ForkStretch(None))
        .on_hover_text("Play the two seconds around this moment again, in both modes");
    if game.is_replaying() {
        button(ui, actions, "Play on from here", Action::AskToPlayOn);
    }
    if context.view().open[Panel::Timeline] && !context.is_small() {
        button(ui, actions, "Close", Action::Toggle(Panel::Timeline));
    }
    ui.add_space(8.0);
    ui.add(egui::Label::new(position(context)).extend()).on_hover_ui(|ui| {
        let used = game.timeline.keyframes.bytes() as f64 / 1e6;
        let budget = context.model.start.keyframe_megabytes;
        ui.label(format!("Minutes and seconds. The keyframes take {used:.1} of {budget} MB."));
    });
}

fn position(context: &Context) -> RichText {
    let game = context.game();
    let now = clock_time(game.sandbox.now());
    let end = clock_time(game.end());
    if let Some(target) = game.seek_target() {
        soft(format!("Seeking: {now} of {}. Esc stops.", clock_time(target)))
    } else if !game.is_replaying() {
        soft(format!("Live: {now}"))
    } else if game.has_replay() {
        RichText::new(format!("Replay: {now} of {end}")).color(theme::GOLD)
    } else {
        RichText::new(format!("The past: {now} of {end}")).color(theme::GOLD)
    }
}

/// The tick that the user has stopped at in the past, or else the worst so far.
fn tick_of_interest(context: &Context) -> Option<Tick> {
    let game = context.game();
    if game.pace.paused && game.is_replaying() {
        return game.sandbox.now().checked_sub(1);
    }
    game.worst_tick()
}
