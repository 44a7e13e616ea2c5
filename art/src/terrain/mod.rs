//! The sheets that maps are drawn with. `assets/tiles.ron` says how the game uses each one.

mod buildings;
mod furniture;
mod ground;
mod plants;
mod relics;
mod sketch;
mod textures;
mod walls;

use crate::Asset;
use crate::canvas::Canvas;

/// The side of a map cell, in pixels.
const CELL: i32 = 16;

/// A picture, and the stem of its file's name.
type Sheet = (&'static str, Canvas);

pub fn assets() -> Vec<Asset> {
    let props = [plants::sheets(), buildings::sheets(), furniture::sheets(), relics::sheets()];
    let sheets = [ground::sheets(), walls::sheets(), props.concat()].concat();
    sheets.iter().map(|(name, sheet)| sheet.png(format!("terrain/{name}.png"))).collect()
}

/// A row of `count` versions of one thing.
fn variants(count: i32, draw: impl Fn(i32) -> Canvas) -> Canvas {
    Canvas::sheet(&[(0..count).map(draw).collect()])
}

/// A column of the four frames of a loop.
fn animation(draw: impl Fn(i32) -> Canvas) -> Canvas {
    Canvas::sheet(&[0, 1, 2, 3].map(|frame| vec![draw(frame)]))
}

/// How far a ragged edge strays, -1 to 1. It repeats with the cell, so that any two tiles join.
fn fringe(along: i32) -> i32 {
    [0, 0, 1, 1, 1, 0, -1, -1, 0, 1, 1, 0, 0, -1, -1, 0][along.rem_euclid(CELL) as usize]
}

/// A number below `limit` that looks random, but depends only on the arguments.
fn roll(x: i32, y: i32, seed: i32, limit: i32) -> i32 {
    let stir = |hash: u32, value: i32| {
        let hash = (hash ^ value as u32).wrapping_mul(0x9e37_79b1);
        hash ^ (hash >> 15)
    };
    ([x, y, seed, 1].into_iter().fold(0x51ed_270b, stir) % limit as u32) as i32
}
