//! What is written and outlined over the world: names, chat, damage, view cones and the tool.

use super::swing;
use crate::app::game::numbers::count;
use crate::app::model::Tool;
use crate::app::scene::{self, EffectKind};
use crate::app::widgets::theme::{self, GOLD, INK, RED, TEXT};
use crate::app::widgets::{Canvas, Context, PlateColours};
use crate::content::{Area, Point};
use crate::measure::clock;
use crate::sim::Slot;
use egui::{Align2, Color32, FontId, Order, Rect, Stroke, vec2};

/// More bubbles than this would hide the crowd, and nobody could read them.
const MOST_BUBBLES: usize = 4;
const MOST_CONES: usize = 7;
/// Cones show for foes this near to the player, in cells.
const CONES_WITHIN: f32 = 12.0;
const CONE: Color32 = Color32::from_rgb(255, 130, 190);
/// With fewer points a cell, no bubbles show.
const LEAST_CELL_FOR_BUBBLES: f32 = 20.0;

/// Of the label "You", with its tail.
const LABEL_HEIGHT: f32 = 34.0;

/// The cards leave this much free at the bottom, beyond their margin.
pub const CAVEAT_HEIGHT: f32 = 18.0;

/// `mouse` is where the tool would act.
pub fn draw(context: &Context, canvas: &Canvas, mouse: Option<Point>) {
    // A run has too many foes for their cones and their chat to mean anything.
    let is_run = context.world().level.has_waves();
    let wants_cones = context.view().shows_cones || (context.world().player.sneaking && !is_run);
    if wants_cones && scene::shows_detail(&canvas.camera, context.world()) {
        cones(context, canvas);
    }
    portals(context, canvas);
    if is_run {
        swing::reach(context, canvas);
    } else if canvas.length(1.0) >= LEAST_CELL_FOR_BUBBLES && context.course.open.is_none() {
        bubbles(context, canvas);
    }
    player(context, canvas);
    if context.course.open.is_none() {
        effects(context, canvas);
    }
    if let Some(mouse) = mouse {
        tool(context.view().toolbox.tool, canvas, mouse);
    }
    marked(context, canvas);
    pin(context, canvas);
    name(context, canvas);
    if !context.view().hides_panels && context.view().dialogs.top_card().is_none() {
        caveats(context, canvas);
    }
}

/// The view cones of the nearest foes that can hurt.
fn cones(context: &Context, canvas: &Canvas) {
    let world = context.world();
    let centre = world.mobs.player().map_or(canvas.camera.centre, |player| context.foot(player));
    let near = context.sandbox().nearby.around(Area::around(centre, CONES_WITHIN));
    let mut foes: Vec<Slot> = near
        .filter(|&slot| world.is_player_enemy(slot) && world.species(slot).damage > 0.0)
        .collect();
    let distance = |slot: Slot| world.mobs.position[slot].distance_squared(centre);
    foes.sort_unstable_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    for &slot in foes.iter().take(MOST_CONES) {
        let eyes = &world.species(slot).eyes;
        let edge = Stroke::new(2.0, CONE);
        let fill = CONE.gamma_multiply(0.14);
        canvas.sight(context.foot(slot), world.mobs.facing[slot], eyes, fill, edge);
    }
}

/// From far away, a sprite is too small to find, so a ring stands in for it.
fn is_far(canvas: &Canvas) -> bool {
    canvas.camera.scale < 16.0
}

fn ring(canvas: &Canvas, at: Point, radius: f32, colour: Color32) {
    canvas.painter.circle_stroke(canvas.at(at), radius, Stroke::new(4.5, INK));
    canvas.painter.circle_stroke(canvas.at(at), radius, Stroke::new(2.0, colour));
}

fn portals(context: &Context, canvas: &Canvas) {
    let world = context.world();
    for portal in &world.level.portals {
        let at = portal.at.centre();
        if !canvas.camera.visible().contains(at) {
            continue;
        }
        let destination = world.setup.pack.level(&portal.to);
        let title = destination.as_ref().map_or(&portal.to, |level| &level.title);
        // It stands under the portal, or else over it, but never on the player.
        let size = vec2(8.0 * title.chars().count() as f32, 20.0);
        let places = [canvas.length(0.55).max(12.0) + 10.0, -canvas.length(2.0).max(12.0) - 10.0];
        let mut places = places.map(|down| canvas.at(at) + vec2(0.0, down)).into_iter();
        let taken = place_of_player(context, canvas).unwrap_or(Rect::NOTHING);
        if let Some(place) = places.find(|&it| !Rect::from_center_size(it, size).intersects(taken))
        {
            canvas.text(place, Align2::CENTER_CENTER, title, 16.0, TEXT);
        }
        if is_far(canvas) {
            ring(canvas, at, 10.0, theme::OPTIMIZED);
        }
    }
}

/// A label, so that the player is found at a glance. Most lessons are about others.
fn player(context: &Context, canvas: &Canvas) {
    let mobs = &context.world().mobs;
    let Some(player) = mobs.player().filter(|&player| mobs.is_alive(player)) else { return };
    let head = context.head(player);
    let is_about_player = context.view().camera.follows && context.view().focus.is_none();
    let is_wanted = context.course.open.is_none() || is_about_player;
    if !is_wanted || !canvas.camera.visible().contains(head) {
        return;
    }
    let colours = PlateColours { ink: INK, paper: GOLD };
    canvas.plate(canvas.at(head) - vec2(0.0, 2.0), "You", 16.0, colours, &mut Vec::new());
    if is_far(canvas) {
        ring(canvas, (head + context.foot(player)) * 0.5, 10.0, GOLD);
    }
}

/// The oldest come first, so that a new one never pushes out one that is being read.
fn bubbles(context: &Context, canvas: &Canvas) {
    let world = context.world();
    let mut taken = places_without_bubbles(context, canvas);
    let most = taken.len() + MOST_BUBBLES;
    for bubble in &world.bubbles {
        if taken.len() == most {
            break;
        }
        let Some(speaker) = world.mobs.find(bubble.speaker) else { continue };
        let head = context.head(speaker);
        if world.mobs.is_alive(speaker) && canvas.camera.visible().grown(-1.0).contains(head) {
            let colours = PlateColours { ink: INK, paper: TEXT };
            canvas.plate(canvas.at(head), &bubble.text, 14.0, colours, &mut taken);
        }
    }
}

/// Whatever floats over the world, the name under the cursor, and the player.
fn places_without_bubbles(context: &Context, canvas: &Canvas) -> Vec<Rect> {
    let mut places: Vec<Rect> = context.egui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let floating = layers.filter(|layer| layer.order != Order::Background);
        floating.filter_map(|layer| memory.area_rect(layer.id)).collect()
    });
    if let Some(slot) = context.sandbox().labelled() {
        let centre = canvas.at(context.head(slot)) - vec2(0.0, 15.0);
        places.push(Rect::from_center_size(centre, vec2(110.0, 36.0)));
    }
    places.extend(place_of_player(context, canvas));
    places
}

/// With the label over their head.
fn place_of_player(context: &Context, canvas: &Canvas) -> Option<Rect> {
    let player = context.world().mobs.player()?;
    let top = canvas.at(context.head(player)) - vec2(0.0, LABEL_HEIGHT);
    Some(Rect::from_two_pos(top, canvas.at(context.foot(player))).expand2(vec2(26.0, 2.0)))
}

fn effects(context: &Context, canvas: &Canvas) {
    let now = context.sandbox().now();
    for effect in context.effects.live(now) {
        let progress = effect.progress(now, context.game().pace.blend());
        let fade = (3.0 * (1.0 - progress)).min(1.0);
        match effect.kind {
            EffectKind::Damage { amount, to_player, ambush } => {
                let usual_colour = if to_player { RED } else { TEXT };
                let colour = if ambush { GOLD } else { usual_colour };
                let size = if ambush { 26.0 } else { 20.0 };
                let text = format!("{:.0}{}", amount.ceil(), if ambush { "!" } else { "" });
                // The amount's fraction scatters the numbers, so that two blows do not overlap.
                let sideways = 50.0 * (amount.fract() - 0.5) * progress;
                let mut at = canvas.at(effect.at) - vec2(0.0, canvas.length(1.0));
                if let Some(player) = place_of_player(context, canvas)
                    && player.expand(size / 2.0).contains(at)
                {
                    at.y = player.top();
                }
                at += vec2(sideways, -34.0 * progress.sqrt());
                canvas.text(at, Align2::CENTER_BOTTOM, text, size, colour.gamma_multiply(fade));
            }
            EffectKind::Tally(kills) => {
                let size = (16.0 + 2.0 * (kills as f32).sqrt()).min(48.0).round();
                let at = canvas.at(effect.at) - vec2(0.0, 30.0 * progress.sqrt());
                let text = format!("+{}", count(kills));
                // Even outlined, it could not be read over a crowd.
                let plate = Rect::from_center_size(at, size * vec2(0.65 * text.len() as f32, 1.1));
                canvas.painter.rect_filled(plate, size / 2.0, INK.gamma_multiply(0.85 * fade));
                canvas.text(at, Align2::CENTER_CENTER, text, size, GOLD.gamma_multiply(fade));
            }
            EffectKind::Swing { towards, reach } => {
                let player = context.world().mobs.player();
                let at = player.map_or(effect.at, |player| context.foot(player));
                swing::sweep(canvas, at, towards, reach, progress);
            }
            EffectKind::Shockwave { radius } => {
                swing::blast(canvas, effect.at, radius, TEXT, progress)
            }
            EffectKind::Triumph => swing::blast(canvas, effect.at, 8.0, GOLD, progress),
            _ => {}
        }
    }
}

fn tool(tool: Tool, canvas: &Canvas, mouse: Point) {
    if matches!(tool, Tool::Play | Tool::Inspect) {
        return;
    }
    let centre = mouse.cell().centre();
    let stroke = Stroke::new(2.0, TEXT.gamma_multiply(0.8));
    match tool.radius() {
        Some(radius) => canvas.ring(centre, radius, stroke),
        None => canvas.outline(Area::around(centre, 0.5), stroke),
    }
}

fn pin(context: &Context, canvas: &Canvas) {
    if context.view().any_pin().is_some()
        && let Some(cursor) = context.sandbox().cursor
    {
        ring(canvas, cursor, 4.0, TEXT);
    }
}

/// The mobs that a failed check is about, with the slots that its message gives.
fn marked(context: &Context, canvas: &Canvas) {
    let world = context.world();
    for (index, &id) in context.view().marked.iter().enumerate() {
        let Some(slot) = world.mobs.find(id) else { continue };
        let text = format!("{}, slot {}", world.species(slot).name, slot.index());
        let colours = PlateColours { ink: INK, paper: CONE };
        ring(canvas, context.foot(slot), 14.0, CONE);
        // They often stand close together, so each label has a height of its own.
        let at = canvas.at(context.head(slot)) - vec2(0.0, index as f32 * LABEL_HEIGHT);
        canvas.plate(at, &text, 16.0, colours, &mut Vec::new());
    }
}

/// The label of the mob under the cursor.
fn name(context: &Context, canvas: &Canvas) {
    let world = context.world();
    let Some(slot) = context.sandbox().labelled() else { return };
    let head = context.head(slot);
    if !canvas.camera.visible().grown(2.0).contains(head) {
        return;
    }
    let colours = if world.bounty(slot).is_some() {
        PlateColours { ink: INK, paper: GOLD }
    } else if world.is_player_enemy(slot) {
        PlateColours { ink: RED, paper: INK }
    } else {
        PlateColours { ink: TEXT, paper: INK }
    };
    // A finger hides what is under it.
    let lift = if context.is_touch() { 24.0 } else { 0.0 };
    canvas.plate(
        canvas.at(head) - vec2(0.0, lift),
        world.name(slot),
        18.0,
        colours,
        &mut Vec::new(),
    );
}

/// Why the figures may mislead.
fn caveats(context: &Context, canvas: &Canvas) {
    let caveats = [
        (context.graphics.is_software, "software rendering"),
        (cfg!(debug_build), "debug build"),
        (clock::IS_COARSE, "coarse clock"),
    ];
    let applying = caveats.iter().filter(|(applies, _)| *applies);
    let words: Vec<&str> = applying.map(|(_, text)| *text).collect();
    if words.is_empty() {
        return;
    }
    let painter = &canvas.painter;
    let size = if context.is_small() { 12.0 } else { 16.0 };
    let text = painter.layout_no_wrap(words.join(", "), FontId::proportional(size), theme::SOFT);
    let corner = painter.clip_rect().right_bottom() - vec2(6.0, 3.0);
    let rect = Align2::RIGHT_BOTTOM.anchor_size(corner, text.size());
    painter.rect_filled(rect.expand2(vec2(6.0, 3.0)), 0, theme::PANEL);
    painter.galley(rect.min, text, theme::SOFT);
}
