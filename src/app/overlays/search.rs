//! Whom one mob checks, and the index that chose them: R-tree boxes, margins or grid cells.

use super::overlay::{Explanation, Overlay};
use crate::app::game::numbers::count;
use crate::app::widgets::theme::{GOLD, INK, OPTIMIZED, RED, TEXT};
use crate::app::widgets::{Canvas, Context, legend};
use crate::content::{Area, Point, Tick, ticks};
use crate::sandbox::Sandbox;
use crate::sim::{Id, Slot};
use crate::techniques::Technique;
use crate::techniques::sketch::{Drawing, Fact, Meaning};
use egui::{Align2, Color32, RichText, Stroke, Ui, vec2};
use std::collections::BTreeSet;

/// How long an enter or an exit shows.
const FLASH: Tick = ticks(0.6);
/// Of more lines than this, a sample is drawn.
const MOST_LINES: usize = 1200;
const MOST_RECTANGLES: usize = 3600;
const MOST_MARGINS: usize = 40;
const ENTERED: Color32 = Color32::from_rgb(140, 240, 150);
const QUERY: Color32 = Color32::from_rgb(243, 150, 255);
const TRACKED: Color32 = QUERY;

#[derive(Default)]
pub struct SearchOverlay {
    /// The mob's `tracked` list after the last tick, if the search keeps one.
    tracked: Option<BTreeSet<Id>>,
    crossings: Vec<Crossing>,
}

/// Someone has entered or left the mob's `tracked` list.
struct Crossing {
    who: Id,
    tick: Tick,
    has_entered: bool,
}

impl Overlay for SearchOverlay {
    fn follows_a_mob(&self) -> bool {
        true
    }

    fn panel_width(&self) -> f32 {
        350.0
    }

    fn observe(&mut self, sandbox: &Sandbox, mob: Option<Slot>) {
        let tick = sandbox.now();
        self.crossings.retain(|crossing| tick < crossing.tick + FLASH);
        let drawing = sandbox.explain(Technique::Search, mob, Area::default());
        if drawing.value(Fact::Tracked).is_none() {
            self.tracked = None;
            return;
        }
        let ids = drawing.linked(Meaning::Tracked).map(|slot| sandbox.world.mobs.id[slot]);
        let tracked: BTreeSet<Id> = ids.collect();
        if let Some(before) = &self.tracked {
            for &who in tracked.symmetric_difference(before) {
                self.crossings.push(Crossing { who, tick, has_entered: tracked.contains(&who) });
            }
        }
        self.tracked = Some(tracked);
    }

    fn draw(&self, context: &Context, explanation: &Explanation, canvas: &Canvas) {
        let Some(mob) = explanation.mob else { return };
        let world = context.world();
        canvas.painter.rect_filled(canvas.painter.clip_rect(), 0, INK.gamma_multiply(0.35));
        let here = context.foot(mob);
        let eyes = &world.species(mob).eyes;
        let edge = Stroke::new(2.0, TEXT);
        canvas.sight(here, world.mobs.facing[mob], eyes, TEXT.gamma_multiply(0.12), edge);
        draw_checks(context, &explanation.drawing, canvas, mob);
        draw_lists(context, &explanation.drawing, canvas);
        self.draw_crossings(context, canvas);
        canvas.painter.circle(canvas.at(here), 6.0, GOLD, (2.0, INK));
        draw_index(&explanation.drawing, canvas);
    }

    fn show(&self, context: &Context, explanation: &Explanation, ui: &mut Ui) {
        let Some(mob) = explanation.mob else { return };
        let world = context.world();
        let drawing = &explanation.drawing;
        let checks = drawing.value(Fact::Checks).map_or("…".to_owned(), count);
        let others = count(world.mobs.len() as u64 - 1);
        ui.label(format!("On each tick, this {} checks", world.name(mob)));
        ui.label(RichText::new(format!("{checks} of {others} others")).size(34.0).color(GOLD));
        ui.separator();
        legend(ui, TEXT, "View: where it can see.");
        if drawing.value(Fact::Tracked).is_none() {
            legend(ui, GOLD, "Check: a test whether it sees that one.");
        }
        explain_index(drawing, ui);
    }
}

impl SearchOverlay {
    /// An enter is a ring that shrinks, and an exit a ring that grows.
    fn draw_crossings(&self, context: &Context, canvas: &Canvas) {
        let world = context.world();
        for crossing in self.crossings.iter().take(MOST_LINES) {
            let Some(slot) = world.mobs.find(crossing.who) else { continue };
            let progress = world.tick.saturating_sub(crossing.tick) as f32 / FLASH as f32;
            let size = if crossing.has_entered { 1.0 - progress } else { progress };
            let colour = if crossing.has_entered { ENTERED } else { RED };
            canvas.ring(context.foot(slot), 0.4 + 1.2 * size, (4.0, colour));
        }
    }
}

fn draw_index(drawing: &Drawing, canvas: &Canvas) {
    for &(area, meaning) in drawing.rectangles.iter().take(MOST_RECTANGLES) {
        match meaning {
            Meaning::VisitedGridCell => {
                let fill = OPTIMIZED.gamma_multiply(0.35);
                canvas.painter.rect_filled(canvas.rect(area), 0, fill);
                canvas.outline(area, (1.5, OPTIMIZED));
            }
            Meaning::VisitedTreeBox => canvas.outline(area, (4.0, OPTIMIZED)),
            _ => canvas.outline(area, (1.5, OPTIMIZED.gamma_multiply(0.7))),
        }
    }
    let margins = drawing.circles.iter().filter(|(.., meaning)| *meaning == Meaning::Margin);
    for &(anchor, radius, _) in margins.take(MOST_MARGINS) {
        canvas.ring(anchor, radius, (1.0, OPTIMIZED.gamma_multiply(0.6)));
    }
    for &(centre, radius, meaning) in &drawing.circles {
        match meaning {
            Meaning::Query => draw_named_circle(canvas, centre, radius, QUERY, "query"),
            Meaning::ListRange => draw_named_circle(canvas, centre, radius, OPTIMIZED, "shortlist"),
            Meaning::OwnMargin => {
                draw_named_circle(canvas, centre, radius, OPTIMIZED, "margin");
                canvas.painter.circle(canvas.at(centre), 5.0, OPTIMIZED, (2.0, INK));
                let below = canvas.at(centre) + vec2(0.0, 7.0);
                canvas.text(below, Align2::CENTER_TOP, "anchor", 18.0, OPTIMIZED);
            }
            _ => {}
        }
    }
}

fn draw_named_circle(canvas: &Canvas, centre: Point, radius: f32, colour: Color32, name: &str) {
    let radius = canvas.length(radius);
    canvas.painter.circle(canvas.at(centre), radius, colour.gamma_multiply(0.2), (3.0, colour));
    let above = canvas.at(centre) - vec2(0.0, radius + 3.0);
    canvas.text(above, Align2::CENTER_BOTTOM, name, 18.0, colour);
}

/// A square marks each mob on the `tracked` list. Those that are eligible also have a check's line.
fn draw_lists(context: &Context, drawing: &Drawing, canvas: &Canvas) {
    for other in drawing.linked(Meaning::Tracked).take(MOST_LINES) {
        let middle = (context.foot(other) + context.head(other)) * 0.5;
        canvas.outline(Area::around(middle, 0.6), (2.0, TRACKED));
    }
}

fn draw_checks(context: &Context, drawing: &Drawing, canvas: &Canvas, mob: Slot) {
    let lines = drawing.linked(Meaning::Checked).count();
    let stroke = if lines > 100 {
        Stroke::new(1.0, GOLD.gamma_multiply(0.4))
    } else {
        Stroke::new(2.5, GOLD)
    };
    for other in drawing.linked(Meaning::Checked).step_by(lines.div_ceil(MOST_LINES).max(1)) {
        canvas.line(context.foot(mob), context.foot(other), stroke);
    }
}

/// Defines the words for what the running variant has drawn.
fn explain_index(drawing: &Drawing, ui: &mut Ui) {
    if let Some(tracked) = drawing.value(Fact::Tracked) {
        let eligible = drawing.value(Fact::Eligible).unwrap_or(0);
        legend(ui, TRACKED, format!("Tracked ({tracked}): the mobs near it."));
        legend(
            ui,
            GOLD,
            format!("Eligible ({eligible}): its enemies among those. Each line is a check."),
        );
        legend(
            ui,
            OPTIMIZED,
            "Anchor: where it was last looked up. Margin: how far it may walk from there.",
        );
        legend(ui, ENTERED, "Shrinking ring: a mob enters the list.");
        legend(ui, RED, "Growing ring: a mob exits it.");
    }
    match drawing.value(Fact::Shortlists) {
        Some(0) => legend(ui, RED, "No shortlist now: too many mobs are near, pushed or new."),
        Some(_) => legend(
            ui,
            OPTIMIZED,
            "Shortlist: the enemies in its view and a margin. It is renewed before an enemy can cross the margin.",
        ),
        None => {}
    }
    match drawing.rectangles.first() {
        Some((_, Meaning::TreeBox | Meaning::VisitedTreeBox)) => {
            legend(ui, QUERY, "Query: the area that it asks about.");
            legend(
                ui,
                OPTIMIZED,
                "Boxes of the R-tree. The query opens only the thick ones, which touch it.",
            );
        }
        Some((_, Meaning::PatchBox)) => {
            legend(
                ui,
                OPTIMIZED,
                "Patch: a box of mobs with the same enemies. It has its own grid.",
            );
            legend(ui, OPTIMIZED, "Lit cell: one that it looks into, in a patch of enemies.");
        }
        Some(_) => legend(ui, OPTIMIZED, "Cells of the grid. It looks only into the lit ones."),
        None => {}
    }
}
