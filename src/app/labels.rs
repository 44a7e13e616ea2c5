//! What is written and outlined over the world: names, chat, damage, view cones and the tool.

use super::App;
use super::canvas::Canvas;
use super::scene::{Kind, Scene};
use super::theme::{self, GOLD, INK, RED, TEXT};
use super::tools::Tool;
use crate::content::{Area, Point};
use crate::pose;
use crate::sim::{SHOCKWAVE_RADIUS, Slot, World};
use egui::{Align2, Color32, Rect, Stroke, vec2};

/// More bubbles than this would hide the crowd, and nobody could read them.
const BUBBLES: usize = 4;
const CONES: usize = 7;
/// With fewer points a cell, only the name under the cursor is written.
const LEGIBLE: f32 = 20.0;

/// `mouse` is where the tool would act.
pub fn draw(app: &App, canvas: &Canvas, mouse: Option<Point>) {
    let world = &app.game.sandbox.world;
    // Whatever floats over the world is kept clear of bubbles.
    let egui = canvas.painter.ctx();
    let mut taken = egui.memory(|memory| {
        let layers = memory.areas().visible_layer_ids().into_iter();
        let floating = layers.filter(|layer| layer.order != egui::Order::Background);
        Vec::from_iter(floating.filter_map(|layer| memory.area_rect(layer.id)))
    });
    if Scene::shows_detail(&canvas.camera, world) {
        cones(app, canvas);
    }
    landmarks(app, canvas);
    if canvas.length(1.0) >= LEGIBLE && app.lecture.is_none() {
        bubbles(app, canvas, &mut taken);
    }
    effects(app, canvas);
    mouse.into_iter().for_each(|mouse| tool(app.view.toolbox.tool, canvas, mouse));
    name(app, canvas);
    caveats(app, canvas);
}

/// Why the figures may mislead.
fn caveats(app: &App, canvas: &Canvas) {
    let caveats = [
        (app.view.is_software, "software rendering"),
        (cfg!(debug_assertions), "debug build"),
        (crate::measure::clock::IS_COARSE, "clock is rough under 0.1 ms"),
    ];
    let mut corner = canvas.painter.clip_rect().right_bottom() - vec2(6.0, 4.0);
    for (_, text) in caveats.into_iter().filter(|&(applies, _)| applies && !app.view.hides_panels) {
        canvas.text(corner, Align2::RIGHT_BOTTOM, text, 13.0, theme::NAIVE);
        corner.y -= 16.0;
    }
}

fn head(app: &App, slot: Slot) -> Point {
    let world = &app.game.sandbox.world;
    pose::foot(world, slot, app.game.pace.blend())
        - Point::new(0.0, world.species(slot).graphic.stature.y)
}

fn name(app: &App, canvas: &Canvas) {
    let (sandbox, world) = (&app.game.sandbox, &app.game.sandbox.world);
    if let Some(pin) =
        app.view.pin.or(app.lecture.as_ref().and_then(|lecture| lecture.pin())).and(sandbox.cursor)
    {
        canvas.painter.circle(canvas.at(pin), 4.0, Color32::TRANSPARENT, Stroke::new(3.5, INK));
        canvas.painter.circle(canvas.at(pin), 4.0, Color32::TRANSPARENT, Stroke::new(1.5, TEXT));
    }
    let Some(slot) = sandbox
        .labelled()
        .filter(|&slot| canvas.camera.visible().grown(2.0).contains(head(app, slot)))
    else {
        return;
    };
    let colours = match world.bounty(slot) {
        Some(_) => (INK, GOLD),
        None if world.is_foe(slot) => (RED, INK),
        None => (TEXT, INK),
    };
    canvas.plate(canvas.at(head(app, slot)), world.name(slot), 18.0, colours, &mut Vec::new());
}

/// The oldest come first, so that a new one never pushes out one that is being read.
fn bubbles(app: &App, canvas: &Canvas, taken: &mut Vec<Rect>) {
    let (world, visible) = (&app.game.sandbox.world, canvas.camera.visible());
    let above = |slot: Slot| {
        Rect::from_center_size(canvas.at(head(app, slot)) - vec2(0.0, 15.0), vec2(110.0, 36.0))
    };
    taken.extend(app.game.sandbox.labelled().map(above));
    taken.extend(
        world.mobs.player().map(|player| canvas.rect(Area::around(head(app, player), 0.8))),
    );
    let most = taken.len() + BUBBLES;
    for bubble in &world.bubbles {
        let speaker = world.mobs.find(bubble.speaker).filter(|&slot| world.mobs.is_alive(slot));
        if let Some(at) =
            speaker.map(|slot| head(app, slot)).filter(|&at| visible.grown(-1.0).contains(at))
            && taken.len() < most
        {
            canvas.plate(canvas.at(at), &bubble.text, 14.0, (INK, TEXT), taken);
        }
    }
}

/// The nearest foes' cones show while the player sneaks, or when asked for.
fn cones(app: &App, canvas: &Canvas) {
    let (sandbox, world) = (&app.game.sandbox, &app.game.sandbox.world);
    if !app.view.shows_cones && !world.hero.sneaking {
        return;
    }
    let centre =
        world.mobs.player().map_or(canvas.camera.centre, |player| world.mobs.position[player]);
    let is_threat = |&slot: &Slot| world.is_foe(slot) && world.species(slot).damage > 0.0;
    let mut foes =
        Vec::from_iter(sandbox.nearby.around(Area::around(centre, 12.0)).filter(is_threat));
    foes.sort_unstable_by_key(|&slot| world.mobs.position[slot].distance_squared(centre).to_bits());
    for &slot in foes.iter().take(CONES) {
        let (at, eyes) =
            (pose::foot(world, slot, app.game.pace.blend()), &world.species(slot).eyes);
        let edge = Stroke::new(1.0, RED.gamma_multiply(0.8));
        canvas.sight(at, world.mobs.facing[slot], eyes, RED.gamma_multiply(0.05), edge);
    }
}

/// Where the portals lead; where the player is; from far away, both as rings.
fn landmarks(app: &App, canvas: &Canvas) {
    let world = &app.game.sandbox.world;
    let is_far = canvas.camera.scale < 16.0;
    let ring = |at: Point, colour: Color32| {
        canvas.painter.circle_stroke(canvas.at(at), 10.0, Stroke::new(4.5, INK));
        canvas.painter.circle_stroke(canvas.at(at), 10.0, Stroke::new(2.0, colour));
    };
    for portal in world
        .level
        .portals
        .iter()
        .filter(|portal| canvas.camera.visible().contains(portal.at.centre()))
    {
        let below = canvas.at(portal.at.centre()) + vec2(0.0, canvas.length(0.55).max(12.0));
        canvas.text(below, Align2::CENTER_TOP, title_of(world, &portal.to), 14.0, TEXT);
        is_far.then(|| ring(portal.at.centre(), theme::OPTIMIZED));
    }
    match world.mobs.player().filter(|&player| world.mobs.is_alive(player)) {
        Some(player) if is_far => ring(world.mobs.position[player], GOLD),
        // A crowd may hide the player, but never this arrow.
        Some(player) => {
            let tip = canvas.at(head(app, player)) - vec2(0.0, canvas.length(0.3));
            let corners = vec![tip + vec2(-11.0, -16.0), tip + vec2(11.0, -16.0), tip];
            canvas.painter.add(egui::Shape::convex_polygon(
                corners,
                theme::OPTIMIZED,
                Stroke::new(2.0, INK),
            ));
        }
        None => {}
    }
}

pub fn title_of(world: &World, level: &str) -> String {
    world.setup.pack.level(level).map_or_else(|_| level.to_owned(), |level| level.title.clone())
}

fn effects(app: &App, canvas: &Canvas) {
    for (kind, at, age) in app.scene.effects.live(app.game.sandbox.now(), app.game.pace.blend()) {
        let fade = (3.0 * (1.0 - age)).min(1.0);
        match kind {
            Kind::Damage { amount, to_player, ambush, .. } => {
                let (size, colour) =
                    if ambush { (26.0, GOLD) } else { (20.0, if to_player { RED } else { TEXT }) };
                let text = format!("{:.0}{}", amount.ceil(), if ambush { "!" } else { "" });
                // The amount's fraction scatters the numbers, so that two blows do not overlap.
                let drift = vec2(
                    50.0 * (amount.fract() - 0.5) * age,
                    -canvas.length(1.0) - 34.0 * age.sqrt(),
                );
                canvas.text(
                    canvas.at(at) + drift,
                    Align2::CENTER_BOTTOM,
                    text,
                    size,
                    colour.gamma_multiply(fade),
                );
            }
            Kind::Shockwave => {
                canvas.ring(
                    at,
                    SHOCKWAVE_RADIUS * age.sqrt(),
                    (12.0 * (1.0 - age) + 1.0, TEXT.gamma_multiply(fade)),
                );
            }
            _ => {}
        }
    }
}

fn tool(tool: Tool, canvas: &Canvas, mouse: Point) {
    let (centre, stroke) = (mouse.cell().centre(), Stroke::new(2.0, TEXT.gamma_multiply(0.8)));
    match (tool, tool.radius()) {
        (Tool::Play | Tool::Inspect, _) => {}
        (_, Some(radius)) => canvas.ring(centre, radius, stroke),
        (_, None) => canvas.outline(Area::around(centre, 0.5), stroke),
    }
}
