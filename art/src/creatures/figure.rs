//! Paints one frame of a creature, limb over limb.

use super::cast::Creature;
use super::dyes::{HOLE, colour, darker};
use super::pose::Side::{Far, Near};
use super::pose::{Facing, Pose, Side};
use crate::canvas::Canvas;
use crate::palette::{CLEAR, INK};

/// Frames are painted on a square this wide, with the creature standing at `ORIGIN`, then cropped.
const EASEL: i32 = 64;
pub const ORIGIN: (i32, i32) = (32, 48);

/// Limbs that are painted together, with no line between them.
type Layer = &'static [(&'static str, Side)];

const TRUNK: Layer = &[
    ("foot", Far),
    ("foot", Near),
    ("even", Near),
    ("odd", Near),
    ("body", Near),
    ("jelly", Near),
];
const BACK: Layer = &[("back", Near), ("tail", Near)];
const HEAD: Layer = &[("head", Near)];
/// A head that the body hides from behind, as on anything with four legs.
const SNOUT: Layer = &[("snout", Near)];
const FAR_ARM: Layer = &[("arm", Far), ("shield", Near)];
const NEAR_ARM: Layer = &[("arm", Near)];
const WEAPON: Layer = &[("blade", Near), ("staff", Near)];

pub fn frame(creature: &Creature, pose: Pose) -> Canvas {
    let back_to_front = match pose.facing {
        Facing::South => [BACK, TRUNK, NEAR_ARM, FAR_ARM, SNOUT, HEAD, WEAPON],
        Facing::North => [WEAPON, SNOUT, NEAR_ARM, FAR_ARM, TRUNK, HEAD, BACK],
        Facing::East => [FAR_ARM, BACK, TRUNK, NEAR_ARM, SNOUT, HEAD, WEAPON],
    };
    let mut frame = Canvas::new(EASEL, EASEL);
    for layer in back_to_front {
        overlay(&mut frame, &paint(creature, pose, layer));
    }
    pierced(frame.outlined())
}

fn paint(creature: &Creature, pose: Pose, layer: Layer) -> Canvas {
    let mut canvas = Canvas::new(EASEL, EASEL);
    for &(limb, side) in layer {
        let drawings = creature.drawings.iter().filter(|drawing| drawing.limb == limb);
        let dots = drawings.flat_map(|drawing| drawing.view(pose.facing as usize)).collect();
        let shaded = side == Far && pose.facing == Facing::East;
        for dot in pose.place(limb, side, dots) {
            let lit = colour(dot.symbol, &creature.dyes);
            let colour = if shaded { darker(lit, 1) } else { lit };
            canvas.set(ORIGIN.0 + dot.x, ORIGIN.1 - dot.y, colour);
        }
    }
    canvas
}

fn pierced(mut frame: Canvas) -> Canvas {
    for (x, y) in frame.points() {
        if frame.get(x, y) == HOLE {
            frame.set(x, y, CLEAR);
        }
    }
    frame
}

/// A layer darkens what lies just round it. Ink there too would leave small creatures mostly black.
fn overlay(frame: &mut Canvas, layer: &Canvas) {
    let outlined = layer.outlined();
    for (x, y) in layer.points() {
        let under = frame.get(x, y);
        let colour = match layer.get(x, y) {
            CLEAR if under != CLEAR && outlined.get(x, y) == INK => darker(under, 2),
            CLEAR => under,
            HOLE if under != CLEAR => under,
            over => over,
        };
        frame.set(x, y, colour);
    }
}
