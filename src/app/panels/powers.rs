//! The buttons of the player's powers, each with its key and the time until it is back.

use super::{status, timeline};
use crate::app::model::{Action, goals};
use crate::app::widgets::{Context, anchored, key_name, theme};
use crate::content::{Power, TICKS_PER_SECOND};
use egui::{Align2, FontId, Rect, Sense, StrokeKind, Ui, Vec2, vec2};

const LARGEST: Vec2 = vec2(104.0, 46.0);
const SMALL: Vec2 = vec2(84.0, 44.0);
const GAP: f32 = 4.0;

struct PowerButton {
    name: String,
    action: Action,
    /// What it says under its name, in place of its key.
    state: Option<String>,
    /// From 0 to 1.
    charge: f32,
}

/// Takes its place at the bottom of `room`, or on a low screen at the right, under the thumb.
pub fn show(context: &Context, room: &mut Rect) -> Vec<Action> {
    let mut actions = Vec::new();
    let buttons = buttons(context);
    if buttons.is_empty() {
        return actions;
    }
    let is_at_side = context.is_low() && room.width() > 4.0 * SMALL.x;
    let in_a_row = if is_at_side { buttons.len().min(2) } else { buttons.len() };
    let largest = if is_at_side { SMALL } else { LARGEST };
    let size = largest.min(vec2(room.width() / in_a_row as f32 - GAP, largest.y));
    // Above the timeline, the middle is where the player stands.
    let is_centred = !is_at_side && !timeline::is_shown(context);
    let corner = if is_centred { Align2::CENTER_BOTTOM } else { Align2::RIGHT_BOTTOM };
    let shown = anchored("powers", *room, corner).show(context.egui, |ui| {
        ui.spacing_mut().item_spacing.x = GAP;
        // The first row is the lowest, so that no button moves when another appears.
        for row in buttons.chunks(in_a_row).rev() {
            ui.horizontal(|ui| {
                for button in row {
                    button.show(ui, &mut actions, size);
                }
            });
        }
    });
    if is_at_side {
        room.max.x -= shown.response.rect.width() + 2.0 * GAP;
    } else {
        room.max.y -= size.y + 2.0 * GAP;
    }
    actions
}

/// A run shows every power, so that its player sees what there is to buy.
fn buttons(context: &Context) -> Vec<PowerButton> {
    let world = context.world();
    let is_run = world.level.has_waves();
    let mut buttons = Vec::new();
    if world.mobs.player().is_none() || goals::is_run_over(world) {
        return buttons;
    }
    if is_run || context.is_touch() {
        buttons.push(PowerButton::sneak(context));
    }
    for power in goals::upgrades(world).filter(|power| power.is_active()) {
        if is_run || world.rank(power).is_some() {
            buttons.push(PowerButton::of(context, power));
        }
    }
    if goals::can_buy_any(world) && !context.game().is_replaying() {
        let name = "Upgrades".to_owned();
        buttons.push(PowerButton { name, action: Action::NextUpgrade, state: None, charge: 1.0 });
    }
    buttons
}

impl PowerButton {
    fn of(context: &Context, power: Power) -> Self {
        let world = context.world();
        let wait = world.power_ready_in(power);
        let (state, charge) = match world.rank(power) {
            None => (Some("not bought".to_owned()), 0.0),
            Some(_) if wait == 0 => (None, 1.0),
            Some(rank) => {
                let seconds = wait.div_ceil(TICKS_PER_SECOND);
                (
                    Some(format!("in {seconds} s")),
                    1.0 - wait as f32 / rank.cooldown.max(wait) as f32,
                )
            }
        };
        let name = world.level.upgrades[power].name.clone();
        Self { name, action: Action::UsePower(power), state, charge }
    }

    fn sneak(context: &Context) -> Self {
        let state = context.game().is_sneaking().then(|| "hidden".to_owned());
        let charge = status::stealth_left(context.world());
        Self { name: "Sneak".to_owned(), action: Action::Sneak, state, charge }
    }

    fn show(&self, ui: &mut Ui, actions: &mut Vec<Action>, size: Vec2) {
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let is_ready = self.charge >= 1.0;
        let painter = ui.painter();
        painter.rect_filled(rect, 6, theme::NIGHT);
        let charged = rect.with_max_x(rect.left() + self.charge * rect.width());
        painter.rect_filled(
            charged,
            6,
            if response.hovered() { theme::EDGE } else { theme::RAISED },
        );
        let edge = if is_ready { theme::GOLD } else { theme::EDGE };
        painter.rect_stroke(rect, 6, (1.5, edge), StrokeKind::Inside);

        let key = key_name(ui.ctx(), &self.action);
        let second_line = match (key, self.state.clone()) {
            (Some(key), Some(state)) if self.charge > 0.0 => Some(format!("{key}: {state}")),
            (key, state) => state.or(key),
        };
        let font = FontId::proportional((size.x / 6.0).min(16.0));
        let [ink, second_ink] =
            if is_ready { [theme::TEXT, theme::GOLD] } else { [theme::SOFT; 2] };
        match second_line {
            Some(line) => {
                painter.text(rect.center(), Align2::CENTER_BOTTOM, &self.name, font.clone(), ink);
                painter.text(rect.center(), Align2::CENTER_TOP, line, font, second_ink)
            }
            None => painter.text(rect.center(), Align2::CENTER_CENTER, &self.name, font, ink),
        };
        if response.clicked() {
            actions.push(self.action.clone());
        }
    }
}
