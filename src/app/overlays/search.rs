//! Whom one mob checks, and the index that chose them: R-tree boxes, margins or grid cells.

use super::key;
use crate::app::App;
use crate::app::canvas::Canvas;
use crate::app::figures::count;
use crate::app::theme::{GOLD, INK, OPTIMIZED, RED, TEXT};
use crate::content::{Tick, ticks};
use crate::pose;
use crate::sandbox::Sandbox;
use crate::sim::{Id, Slot};
use crate::techniques::search::Insight;
use egui::{Color32, RichText, Stroke, Ui};

const FLASH: Tick = ticks(0.6);
/// Of more lines, boxes or cells than this, a sample is drawn.
const MOST: usize = 1200;
const ENTERED: Color32 = Color32::WHITE;

/// Who has lately entered or left the subject's `tracked` list.
#[derive(Default)]
pub struct Crossings {
    tracked: Option<Vec<Id>>,
    /// Who, when, and whether inwards.
    recent: Vec<(Id, Tick, bool)>,
}

impl Crossings {
    pub fn observe(&mut self, sandbox: &Sandbox, slot: Slot) {
        let world = &sandbox.world;
        let mut now = sandbox
            .insight()
            .lists(slot)
            .map(|(tracked, _)| Vec::from_iter(tracked.iter().map(|&other| world.mobs.id[other])));
        now.iter_mut().for_each(|now| now.sort_unstable());
        self.recent.retain(|&(_, tick, _)| world.tick.wrapping_sub(tick) < FLASH);
        if let Some((now, before)) = now.as_ref().zip(self.tracked.as_ref()) {
            for (these, those, inwards) in [(now, before, true), (before, now, false)] {
                let crossed = these.iter().filter(|id| those.binary_search(id).is_err());
                self.recent.extend(crossed.map(|&id| (id, world.tick, inwards)));
            }
        }
        self.tracked = now;
    }
}

pub fn draw(app: &App, canvas: &Canvas, slot: Slot) {
    let (world, insight) = (&app.game.sandbox.world, app.game.sandbox.insight());
    let foot = |slot: Slot| pose::foot(world, slot, app.game.pace.blend());
    let (here, visible) = (foot(slot), canvas.camera.visible());
    canvas.painter.rect_filled(canvas.painter.clip_rect(), 0, INK.gamma_multiply(0.35));

    let boxes = insight
        .boxes()
        .into_iter()
        .filter(|(area, _)| canvas.rect(*area).intersects(canvas.painter.clip_rect()));
    for (area, depth) in boxes.take(MOST) {
        canvas.outline(
            area.grown(0.5 / (depth + 1) as f32),
            ((4.0 - depth as f32).max(1.5), OPTIMIZED),
        );
    }
    for (area, is_searched) in insight.cells(slot, visible).take(3 * MOST) {
        canvas.painter.rect_filled(
            canvas.rect(area),
            0,
            OPTIMIZED.gamma_multiply(if is_searched { 0.35 } else { 0.0 }),
        );
        canvas.outline(area, (1.5, OPTIMIZED));
    }
    if let Some(((tracked, _), anchor)) = insight.lists(slot).zip(insight.anchor(slot)) {
        for anchor in tracked.iter().filter_map(|&other| insight.anchor(other)).take(40) {
            canvas.ring(anchor, Insight::MARGIN, (1.0, OPTIMIZED.gamma_multiply(0.6)));
        }
        canvas.painter.circle(
            canvas.at(anchor),
            canvas.length(Insight::MARGIN),
            OPTIMIZED.gamma_multiply(0.3),
            (3.0, OPTIMIZED),
        );
    }

    let checked = insight.checked(slot);
    let width = if checked.len() > 100 { 1.0 } else { 2.5 };
    for &other in checked.iter().step_by(checked.len().div_ceil(MOST).max(1)) {
        canvas.line(here, foot(other), (width, GOLD.gamma_multiply(width / 2.5)));
    }
    for &(id, tick, inwards) in app.overlays.search.recent.iter().take(MOST) {
        let (age, colour) = (
            world.tick.wrapping_sub(tick) as f32 / FLASH as f32,
            if inwards { ENTERED } else { RED },
        );
        let radius = 0.4 + 1.2 * if inwards { 1.0 - age } else { age };
        world
            .mobs
            .find(id)
            .into_iter()
            .for_each(|other| canvas.ring(foot(other), radius, (4.0, colour)));
    }
    canvas.sight(
        here,
        world.mobs.facing[slot],
        &world.species(slot).eyes,
        TEXT.gamma_multiply(0.12),
        Stroke::new(2.0, TEXT),
    );
    canvas.painter.circle(canvas.at(here), 6.0, GOLD, (2.0, INK));
}

pub fn show(app: &App, ui: &mut Ui, slot: Slot) {
    let (sandbox, world) = (&app.game.sandbox, &app.game.sandbox.world);
    let insight = sandbox.insight();
    ui.label(format!("This {} checks", world.name(slot)));
    ui.label(RichText::new(count(insight.checked(slot).len() as u64)).size(44.0).color(GOLD));
    let you = if world.mobs.player().is_some() { ", you included" } else { "" };
    ui.label(format!("of the {} others{you}.", count(world.mobs.len() as u64 - 1)));
    ui.separator();
    key(ui, GOLD, "a pair that is checked");
    key(ui, TEXT, "what it can see");
    if let Some((tracked, eligible)) = insight.lists(slot) {
        key(ui, OPTIMIZED, "margins round anchors");
        key(ui, ENTERED, "shrinking ring: enter");
        key(ui, RED, "growing ring: exit");
        ui.separator();
        ui.label(format!("tracked: {}\neligible: {}", tracked.len(), eligible.len()));
    } else if let Some(index) =
        [("rtree", "the R-tree's boxes"), ("grid", "cells; lit if searched")]
            .iter()
            .find(|it| it.0 == sandbox.mode().search.name)
    {
        key(ui, OPTIMIZED, index.1);
    }
    ui.separator();
    ui.label(
        RichText::new("Right-click a mob to follow it.").size(15.0).color(crate::app::theme::SOFT),
    );
}
