//! The messages at the top: what is wrong, and passing news. And the hint at the bottom.

use super::timeline;
use crate::app::game::numbers::{count, duration};
use crate::app::game::{Game, News, Reading};
use crate::app::model::{Action, Drawer, goals};
use crate::app::widgets::{Context, anchored, button, error_text, theme};
use crate::lab::TICK_MS;
use crate::measure::{Counter, Phase};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use egui::{Align2, Color32, Margin, Rect, RichText, ScrollArea, Ui};

/// The most lines of a broken file's errors that are shown; standard error gets them all.
const MOST_ERROR_LINES: usize = 12;
/// A narrower message could hardly be read.
const LEAST_WIDTH: f32 = 200.0;
const ERROR_WIDTH: f32 = 820.0;
/// What a hint of two lines needs.
pub const HINT_HEIGHT: f32 = 52.0;

struct Message {
    text: String,
    edge: Color32,
}

pub fn show(context: &Context, mut room: Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    // Each is an area of its own, so that it is as wide as its text and centred.
    for (index, Message { text, edge }) in messages(context).into_iter().enumerate() {
        let is_error = text.contains('\n');
        let area = anchored("messages", room, Align2::CENTER_TOP);
        let area = area.id(egui::Id::new(("message", index))).interactable(is_error);
        let card = theme::card().stroke((1.5, edge)).inner_margin(Margin::symmetric(10, 5));
        let card = if is_error { card.fill(theme::PANEL) } else { card };
        let shown = area.show(context.egui, |ui| {
            card.show(ui, |ui| {
                ui.set_max_width((room.width() - 24.0).max(LEAST_WIDTH));
                if is_error {
                    show_error(ui, &mut actions, &text, 0.4 * room.height());
                } else {
                    ui.label(RichText::new(text).size(if context.is_low() { 14.0 } else { 16.0 }));
                }
            });
        });
        room.min.y = shown.response.rect.bottom() + 4.0;
    }
    actions
}

/// It may be long, so it scrolls, and can be closed.
fn show_error(ui: &mut Ui, actions: &mut Vec<Action>, error: &str, height: f32) {
    let lines: Vec<&str> = error.lines().take(MOST_ERROR_LINES).collect();
    ui.set_width(ui.available_width().min(ERROR_WIDTH));
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.show(ui, |ui| ui.label(error_text(&lines.join("\n"))));
    button(ui, actions, "Close", Action::CloseMessages);
}

pub fn show_hint(context: &Context, room: Rect) {
    let Some(text) = context.view().hints.text() else { return };
    // A user who looks around wants to see the map.
    let is_looking = !context.view().camera.follows || timeline::is_shown(context);
    if is_looking || room.width() < LEAST_WIDTH {
        return;
    }
    anchored("hint", room, Align2::LEFT_BOTTOM).interactable(false).show(context.egui, |ui| {
        theme::card().stroke((1.5, theme::GOLD)).show(ui, |ui| {
            ui.set_max_width(room.width() - 24.0);
            ui.label(RichText::new(text).size(if context.is_low() { 14.0 } else { 17.0 }));
        });
    });
}

fn messages(context: &Context) -> Vec<Message> {
    let mut messages = Vec::new();
    for text in conditions(context) {
        messages.push(Message { text, edge: theme::NAIVE });
    }
    if let Some(problems) = &context.model.reloader.trouble {
        let text = format!("The last good version plays on.\n{problems}");
        messages.push(Message { text, edge: theme::RED });
    }
    for toast in &context.view().toasts {
        messages.push(match &toast.news {
            News::Note(text) => Message { text: text.clone(), edge: theme::EDGE },
            News::Warning(text) => Message { text: text.clone(), edge: theme::NAIVE },
        });
    }
    messages
}

/// These show for as long as they hold.
fn conditions(context: &Context) -> Vec<String> {
    let world = context.world();
    let mut texts = Vec::new();
    // Outside a lesson, the timeline shows the pause.
    if context.game().pace.paused && context.course.open.is_some() {
        texts
            .push(if context.is_touch() { "Paused." } else { "Paused. Space goes on." }.to_owned());
    }
    // A lesson says in its own words what is happening.
    if context.course.open.is_some() {
        return texts;
    }
    let present = world.mob_count() as u32;
    if present < world.mobs_due() && !world.level.has_waves() {
        texts.push(format!("Spawning: {} of {} mobs.", count(present), count(world.mobs_due())));
    }
    if let Some(share) = shortfall(context)
        && let Some(reading) = &context.game().meter.now
    {
        let speed = format!("Falling behind: the game runs at {:.0}% of its speed.", 100.0 * share);
        texts.push(format!("{speed} {}", cause(context, reading)));
    }
    let is_looking_inside = context.view().drawer == Some(Drawer::Counters);
    if is_looking_inside && has_forced_evictions(context.game()) {
        let graphics = world.level.graphics().len();
        let capacity = context.sandbox().settings().cache;
        texts.push(format!(
            "This map has {graphics} kinds of sprite, but hover's cache has room for only {capacity}."
        ));
    }
    if goals::is_run_over(world) {
        if context.view().dialogs.top_card().is_none() {
            let way = if context.is_touch() { "The menu" } else { "Backspace" };
            texts.push(format!("The run is over. {way} starts it again."));
        }
    } else if world.mobs.player().is_some_and(|player| !world.mobs.is_alive(player)) {
        texts.push("You have died, and lose some points. You will be back in a moment.".to_owned());
    }
    texts
}

/// The ticks are to blame if they alone cannot keep up. Otherwise it is what takes most of a frame.
fn cause(context: &Context, reading: &Reading) -> String {
    let tick_ms = reading.tick().ms;
    let ticks_ms = tick_ms * reading.ticks_a_second() * reading.frame_ms() / 1000.0;
    // Without a graphics card, hover only waits for the drawing.
    let hover_ms = if context.graphics.is_software { 0.0 } else { reading.phase(Phase::Hover).ms };
    let drawing_ms = reading.frame_ms() - ticks_ms - hover_ms;
    if tick_ms > TICK_MS || ticks_ms >= drawing_ms.max(hover_ms) {
        format!("A tick takes {}.{}", duration(tick_ms), cure(context, reading))
    } else if hover_ms > drawing_ms {
        format!("Hover takes {} a frame.", duration(hover_ms))
    } else {
        format!("Drawing takes {} a frame, and no mode changes that.", duration(drawing_ms))
    }
}

/// What would help a run whose ticks are too slow.
fn cure(context: &Context, reading: &Reading) -> String {
    let game = context.game();
    if !context.world().level.has_waves() {
        return String::new();
    }
    let mode = game.sandbox.mode();
    let is_slow = |ms: f64| ms > TICK_MS / 2.0;
    if mode == Mode::NAIVE && is_slow(reading.tick().ms) {
        let way = if context.is_touch() { "Switch" } else { "Press Tab to switch" };
        format!(" {way} the optimizations on!")
    } else if mode.differs(Mode::TUNED, Technique::Search)
        && is_slow(reading.phase(Phase::Search).ms)
    {
        format!(" Try the search \"{}\".", Mode::TUNED.variant(Technique::Search).name)
    } else {
        String::new()
    }
}

fn shortfall(context: &Context) -> Option<f64> {
    let game = context.game();
    let dialogs = &context.view().dialogs;
    let is_measuring = dialogs.is_measuring();
    if game.pace.stands_still()
        || game.pace.speed > 1.0
        || game.pace.lockstep
        || dialogs.stops_game()
        || is_measuring
    {
        return None;
    }
    game.meter.now.as_ref()?.shortfall()
}

fn has_forced_evictions(game: &Game) -> bool {
    let history = &game.meter.history;
    let mut recent = history.since(history.now() - 5.0);
    recent.any(|frame| frame.sample.counters[Counter::CacheForced] > 0)
}
