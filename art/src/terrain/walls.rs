//! Wall sheets: a column for each set of neighbours that a piece can join.

use super::sketch::{Sketch, blend, darker, dim};
use super::{CELL, Sheet, roll};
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

/// The colour of a wall's front, from x, y and the variant.
type Face = fn(i32, i32, i32) -> Colour;

pub fn sheets() -> Vec<Sheet> {
    let sandstone = [WOOD[2], SAND[0], SAND[1], SAND[3]];
    let redrock = [WOOD[1], SKIN[0], blend(SKIN[1], SAND[0]), SKIN[2]];
    let vault = [INK, NIGHT[2], NIGHT[0], STONE[1]];
    let terrace = [BONE[0], BONE[1], blend(SKIN[1], SAND[1]), BONE[3]];
    let snowcap = [SNOW[0], SNOW[1], SNOW[3], SNOW[2]];
    let solid = |top, face: Face| sheet(4, move |joins, variant| block(joins, top, face, variant));
    vec![
        ("wall", solid(STONE, |x, y, v| bricks(dim(STONE), x, y, v))),
        (
            "crypt_wall",
            solid(vault, |x, y, v| bricks([NIGHT[0], NIGHT[2], STONE[0], STONE[1]], x, y, v)),
        ),
        (
            "rampart",
            solid(sandstone, |x, y, v| bricks([WOOD[1], WOOD[2], SAND[0], SAND[1]], x, y, v)),
        ),
        ("adobe", solid(terrace, plaster)),
        ("mesa", solid(redrock, |x, y, v| crags([WOOD[0], WOOD[1], SKIN[0], SKIN[1]], x, y, v))),
        (
            "cliff",
            solid(snowcap, |x, y, v| crags([NIGHT[2], STONE[0], STONE[1], SNOW[0]], x, y, v)),
        ),
        ("fence", sheet(1, |joins, _| fence(joins))),
        ("palisade", sheet(2, palisade)),
    ]
}

fn sheet(variants: i32, draw: impl Fn(Joins, i32) -> Canvas) -> Canvas {
    let joins = |mask: i32| {
        let [north, east, south, west] = [1, 2, 4, 8].map(|bit| mask & bit != 0);
        Joins { north, east, south, west }
    };
    let row = |variant| (0..16).map(|mask| draw(joins(mask), variant)).collect();
    Canvas::sheet(&(0..variants).map(row).collect::<Vec<_>>())
}

/// The top is trimmed only where the wall ends, so that a thick mass reads as one surface.
fn block(joins: Joins, top: Ramp, face: Face, variant: i32) -> Canvas {
    let gap = |joined: bool, pixels: i32| if joined { CELL } else { pixels };
    let to_side = |x| gap(joins.west, x).min(gap(joins.east, CELL - 1 - x));
    let mut wall = Sketch::new(CELL, CELL + RISE);
    wall.fill([0, 0, CELL, CELL], |x, y| {
        let to_end = gap(joins.north, y).min(gap(joins.south, CELL - y));
        match to_side(x).min(to_end) {
            0 if to_side(x) + to_end == 0 => CLEAR,
            0 => INK,
            1 | 2 => top[3],
            3 => top[1],
            _ if roll(x / 2, y, variant, 70) == 0 => blend(top[2], top[1]),
            _ => top[2],
        }
    });
    if !joins.south {
        let ends = |x, y| to_side(x) == 0 || y == RISE - 1;
        wall.fill([0, CELL, CELL, RISE], |x, y| if ends(x, y) { INK } else { face(x, y, variant) });
    }
    wall.flat()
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
    let shifted = x + (y + roll(x / 4, 0, variant, 5)) / 5 * 2;
    let shade = ramp[[3, 2, 2, 1, 0][shifted as usize % 5]];
    if y == 0 || y > 6 { darker(shade, ramp) } else { shade }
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
