//! Wall sheets: a column for each set of neighbours that a piece can join.

use super::sketch::{Sketch, blend, darker};
use super::textures::{grit, paved};
use super::{CELL, Sheet, fringe, roll};
use crate::canvas::Canvas;
use crate::palette::*;

/// How far a wall's top is lifted above its cell.
const RISE: i32 = 10;

#[derive(Clone, Copy)]
struct Joins {
    north: bool,
    east: bool,
    south: bool,
    west: bool,
}

/// A kind of wall that fills its cell.
struct Mass {
    /// The lit edge of the top.
    rim: Colour,
    /// The radius of its corners. Natural rock has round ones, and a ragged edge.
    rounding: i32,
    top: fn(variant: i32) -> Sketch,
    front: fn(x: i32, y: i32, variant: i32) -> Colour,
}

const BUILT: i32 = 2;
const NATURAL: i32 = 8;

const MASSES: [(&str, Mass); 6] = [
    (
        "wall",
        Mass {
            rim: STONE[3],
            rounding: BUILT,
            top: |v| paved(STONE[2], STONE[1], (8, 8), v),
            front: |x, y, v| bricks([NIGHT[2], STONE[0], STONE[1], STONE[1]], x, y, v),
        },
    ),
    (
        "crypt_wall",
        Mass {
            rim: STONE[2],
            rounding: BUILT,
            top: |v| paved(NIGHT[0], NIGHT[1], (16, 8), v),
            front: |x, y, v| bricks([NIGHT[1], NIGHT[2], STONE[0], STONE[1]], x, y, v),
        },
    ),
    (
        "rampart",
        Mass {
            rim: SAND[3],
            rounding: BUILT,
            top: |v| paved(SAND[0], WOOD[1], (8, 8), v),
            front: |x, y, v| bricks([WOOD[1], WOOD[2], SAND[0], SAND[1]], x, y, v),
        },
    ),
    (
        "adobe",
        Mass {
            rim: BONE[3],
            rounding: BUILT,
            top: |v| paved(blend(SKIN[0], SKIN[1]), SKIN[0], (4, 4), v),
            front: plaster,
        },
    ),
    (
        "mesa",
        Mass {
            rim: SKIN[2],
            rounding: NATURAL,
            top: |v| grit(blend(SKIN[1], SAND[0]), WOOD[1], SKIN[2], v),
            front: |x, y, v| crags([WOOD[0], WOOD[1], SKIN[0], SKIN[0]], x, y, v),
        },
    ),
    (
        "cliff",
        Mass {
            rim: SNOW[3],
            rounding: NATURAL,
            top: |v| grit(SNOW[1], STONE[1], SNOW[3], v),
            front: |x, y, v| crags([NIGHT[2], STONE[0], STONE[1], SNOW[0]], x, y, v),
        },
    ),
];

pub fn sheets() -> Vec<Sheet> {
    let masses = MASSES.map(|(name, mass)| (name, sheet(6, |joins, v| mass.draw(joins, v))));
    let fences = [("fence", sheet(1, |joins, _| fence(joins))), ("palisade", sheet(2, palisade))];
    [masses.as_slice(), &fences].concat()
}

fn sheet(variants: i32, draw: impl Fn(Joins, i32) -> Canvas) -> Canvas {
    let joins = |mask: i32| {
        let [north, east, south, west] = [1, 2, 4, 8].map(|bit| mask & bit != 0);
        Joins { north, east, south, west }
    };
    let row = |variant| (0..16).map(|mask| draw(joins(mask), variant)).collect();
    Canvas::sheet(&(0..variants).map(row).collect::<Vec<_>>())
}

impl Mass {
    /// The top has a rim only where the wall ends, so that a thick mass reads as one surface.
    fn draw(&self, joins: Joins, variant: i32) -> Canvas {
        let top = (self.top)(variant).flat();
        let depth = |x, y| self.depth(joins, x, y);
        // How far a pixel lies below the top: 0 on it, 1 to `RISE` on the front.
        let drop = |x, y| (0..=RISE).find(|up| depth(x, y - up) >= 0);
        let outline = |x, y| {
            [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]
                .iter()
                .any(|&(x, y)| drop(x, y).is_none())
        };
        let height = if joins.south { CELL } else { CELL + RISE };
        let pixel = |x, y| match (drop(x, y), depth(x, y)) {
            (None, _) => CLEAR,
            _ if outline(x, y) => INK,
            (Some(drop @ 1..), _) => (self.front)(x, drop - 1, variant),
            (_, 0..3) => self.rim,
            (_, 3) => blend(top.get(x, y), blend(top.get(x, y), INK)),
            _ => top.get(x, y),
        };
        Sketch::new(CELL, CELL + RISE).fill([0, 0, CELL, height], pixel).flat()
    }

    /// How many pixels inside the top's edge a pixel lies; negative outside it.
    fn depth(&self, joins: Joins, x: i32, y: i32) -> i32 {
        let gap = |joined: bool, pixels: i32| if joined { CELL } else { pixels };
        let ragged = |along| if self.rounding == NATURAL { (1 + fringe(along)) / 2 } else { 0 };
        let to_side = gap(joins.west, x).min(gap(joins.east, CELL - 1 - x)) - ragged(y);
        let to_end = gap(joins.north, y).min(gap(joins.south, CELL - 1 - y)) - ragged(x);
        let past = |distance: i32| (self.rounding - distance).max(0).pow(2);
        match past(to_side) + past(to_end) {
            0 => to_side.min(to_end),
            squared => self.rounding - squared.isqrt(),
        }
    }
}

fn bricks(ramp: Ramp, x: i32, y: i32, variant: i32) -> Colour {
    let shifted = x + y / 3 % 2 * 4;
    match (shifted % 8, y % 3) {
        (7, _) | (_, 2) => ramp[0],
        (_, 0) if y < 6 => ramp[3],
        _ if roll(shifted / 8, y / 3, variant, 4) == 0 => ramp[1],
        _ => ramp[2],
    }
}

fn crags(ramp: Ramp, x: i32, y: i32, variant: i32) -> Colour {
    let shifted = x + (y + roll(x / 4, 0, variant, 6)) / 6 * 3 + variant;
    let shade = ramp[[3, 3, 2, 2, 2, 1, 1, 0][shifted as usize % 8]];
    if y > 6 { darker(shade, ramp) } else { shade }
}

fn plaster(x: i32, y: i32, variant: i32) -> Colour {
    match (variant, x, y) {
        (_, 3 | 4 | 11 | 12, 0) => WOOD[1],
        (0, 7..=8, 2) | (0, 6..=9, 3..=5) => NIGHT[1],
        (0, 5..=10, 6) => BONE[3],
        (1, 4..=11, 2..=3) => [TEAL[1], BONE[3]][x as usize / 2 % 2],
        (1, 5..=10, 4..=6) => NIGHT[1],
        (_, _, 0 | 8) => BONE[1],
        _ => BONE[2],
    }
}

fn fence(joins: Joins) -> Canvas {
    let mut fence = Sketch::new(CELL, CELL + RISE);
    for (joined, left) in [(joins.west, 0), (joins.east, 8)] {
        for top in [14, 18].into_iter().filter(|_| joined) {
            fence.rect([left, top, 8, 1], WOOD[3]).rect([left, top + 1, 8, 1], WOOD[2]);
            fence.rect([left, 23, 8, 2], SHADOW);
        }
    }
    if joins.north {
        fence.post([7, 0, 2, 12], WOOD);
    }
    fence.slab([6, 11, 4, 12], WOOD).rect([6, 11, 4, 2], SAND[2]).standing(8)
}

fn palisade(joins: Joins, variant: i32) -> Canvas {
    let stake =
        Sketch::new(7, 20).cone([1, 1, 5, 4], 1, SAND).post([1, 5, 5, 14], WOOD).standing(0);
    let mut wall = Sketch::new(CELL, CELL + RISE);
    let stakes = [(joins.north, 4, 0), (joins.west, -1, 4), (joins.east, 10, 4 + variant)];
    for (_, left, top) in stakes.into_iter().filter(|stake| stake.0) {
        wall.stamp(&stake, left, top);
    }
    wall.stamp(&stake, 4 + variant, 6).flat()
}
