//! The frame under the cursor, magnified beside its alpha mask, with the tested pixel marked.

use super::overlay::{Explanation, Overlay};
use crate::app::widgets::theme::{self, GOLD, INK, RED, TEXT};
use crate::app::widgets::{Canvas, Context};
use crate::content::{Area, Texels};
use crate::pose::{self, Pose};
use crate::techniques::hover::AlphaBits;
use egui::{Align2, FontId, Mesh, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

/// A larger frame is cut down to this many pixels around the tested one.
const MOST_TEXELS: u32 = 48;
const MOST_HEIGHT: f32 = 270.0;
const TITLE_HEIGHT: f32 = 26.0;

pub struct HoverOverlay;

/// The pixel that hover has tested.
struct Probe<'a> {
    pose: Pose<'a>,
    texel: (u32, u32),
}

/// A part of an image, magnified on the panel.
#[derive(Clone, Copy)]
struct Magnified {
    part: Texels,
    rect: Rect,
}

impl Overlay for HoverOverlay {
    fn draw(&self, context: &Context, _: &Explanation, canvas: &Canvas) {
        if let Some(probe) = Probe::of(context) {
            canvas.outline(probe.pose.area, (4.0, INK));
            canvas.outline(probe.pose.area, (2.0, GOLD));
        }
    }

    fn show(&self, context: &Context, explanation: &Explanation, ui: &mut Ui) {
        let Some(probe) = Probe::of(context) else {
            ui.label("Point at a mob, or pin the cursor to one.");
            return;
        };
        let mut cached = explanation.drawing.cached.iter();
        let entry = cached.find(|entry| entry.graphic.key == probe.pose.graphic.key);
        let mask = entry.map(|entry| &*entry.mask);
        show_pictures(context, &probe, mask, ui);
        show_words(context, &probe, mask, ui);
    }
}

impl<'a> Probe<'a> {
    /// On the mob that was hit, or else on the topmost whose rectangle holds the cursor.
    fn of(context: &Context<'a>) -> Option<Self> {
        let sandbox = context.sandbox();
        let world = &sandbox.world;
        let cursor = sandbox.cursor?;
        let pose_of = |slot| Pose::of(world, slot, context.game().pace.blend());
        let near = sandbox.nearby.around(Area::around(cursor, pose::reach(world)));
        let topmost = near
            .filter(|&slot| pose::is_drawn(world, slot) && world.mobs.player() != Some(slot))
            .filter(|&slot| pose_of(slot).area.contains(cursor))
            .max_by_key(|&slot| (pose::depth(pose_of(slot).foot), slot));
        let hit = sandbox.hovered.and_then(|id| world.mobs.find(id));
        let pose = pose_of(hit.or(topmost)?);
        Some(Self { pose, texel: pose.texel_at(cursor)? })
    }

    /// The part of the frame that is shown.
    fn surroundings(&self) -> Texels {
        let frame = self.pose.frame;
        let (x, y) = self.texel;
        let start = |at: u32, first: u32, size: u32| {
            let last_start = first + size.saturating_sub(MOST_TEXELS);
            at.saturating_sub(MOST_TEXELS / 2).clamp(first, last_start)
        };
        Texels {
            x: start(x, frame.x, frame.width),
            y: start(y, frame.y, frame.height),
            width: frame.width.min(MOST_TEXELS),
            height: frame.height.min(MOST_TEXELS),
        }
    }
}

impl Magnified {
    fn square(self, (x, y): (u32, u32)) -> Rect {
        let zoom = self.rect.width() / self.part.width as f32;
        let offset = vec2((x - self.part.x) as f32, (y - self.part.y) as f32);
        Rect::from_min_size(self.rect.min + offset * zoom, Vec2::splat(zoom))
    }

    fn title(self, ui: &Ui, title: &str) {
        let at = self.rect.min - vec2(0.0, 4.0);
        ui.painter().text(at, Align2::LEFT_BOTTOM, title, FontId::proportional(18.0), TEXT);
    }

    fn mark(self, ui: &Ui, texel: (u32, u32)) {
        for stroke in [Stroke::new(6.0, INK), Stroke::new(3.5, RED)] {
            ui.painter().rect_stroke(self.square(texel), 0, stroke, StrokeKind::Outside);
        }
    }
}

fn show_pictures(context: &Context, probe: &Probe, mask: Option<&AlphaBits>, ui: &mut Ui) {
    let part = probe.surroundings();
    let texels = vec2(part.width as f32, part.height as f32);
    let room = vec2((ui.available_width() - 12.0) / 2.0, MOST_HEIGHT);
    let size = texels * (room / texels).min_elem().floor().max(1.0);
    let (whole, _) = ui.allocate_exact_size(
        vec2(ui.available_width(), size.y + TITLE_HEIGHT + 2.0),
        Sense::hover(),
    );
    let magnified_at = |x: f32| {
        let corner = (whole.min + vec2(x, TITLE_HEIGHT)).round();
        Magnified { part, rect: Rect::from_min_size(corner, size) }
    };

    let picture = magnified_at(0.0);
    let mut chequers = Mesh::default();
    for (x, y) in part.points() {
        let colour = if (x + y) % 2 == 0 { theme::RAISED } else { theme::EDGE };
        chequers.add_colored_rect(picture.square((x, y)), colour);
    }
    ui.painter().add(chequers);
    context.graphics.atlas.picture(&probe.pose.graphic.image, part).paint_at(ui, picture.rect);
    picture.title(ui, "On the GPU");
    picture.mark(ui, probe.texel);

    let bits = magnified_at(whole.width() / 2.0);
    let Some(mask) = mask else {
        bits.title(ui, "No mask is kept");
        return;
    };
    let mut squares = Mesh::default();
    for (x, y) in part.points() {
        let colour = if mask.is_opaque(x, y) { TEXT } else { theme::NIGHT };
        squares.add_colored_rect(bits.square((x, y)).shrink(0.5), colour);
    }
    ui.painter().add(squares);
    bits.title(ui, "In the cache");
    bits.mark(ui, probe.texel);
}

fn show_words(context: &Context, probe: &Probe, mask: Option<&AlphaBits>, ui: &mut Ui) {
    let sandbox = context.sandbox();
    let Pose { graphic, frame, .. } = probe.pose;
    let answer = if graphic.blank {
        "Every pose is blank, so all of the rectangle is a hit."
    } else if sandbox.hovered.is_some() {
        "Its alpha is above 0: a hit."
    } else {
        "It is transparent: no hit."
    };
    let (x, y) = probe.texel;
    ui.label(format!("Pixel ({}, {}) is tested. {answer}", x - frame.x, y - frame.y));
    if sandbox.hovered.is_some() && sandbox.labelled().is_none() {
        ui.label("Its name is hidden while its health bar or its chat shows.");
    }
    ui.label(match mask {
        Some(mask) => format!(
            "One bit answers. This graphic's mask, with every pose, is {} bytes.",
            mask.bytes()
        ),
        None if graphic.blank => "No pixel needs reading.".to_owned(),
        None => "The GPU is asked for it, on every frame.".to_owned(),
    });
}
