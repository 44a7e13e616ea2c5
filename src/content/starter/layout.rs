//! Guesses how a sprite sheet is laid out. The clue is that West is East in a mirror.

use crate::content::{Bitmap, Texels};

/// The usual orders of four facings, each with the places of West and East in it.
const ORDERS: [(&str, u32, u32); 3] = [
    ("South, North, West, East", 2, 3),
    ("South, West, East, North", 1, 2),
    ("North, West, South, East", 1, 3),
];

pub struct Guess {
    /// As it is written in a graphic.
    pub facings: String,
    pub walk: Vec<u32>,
}

impl Guess {
    pub fn of(sheet: &Bitmap, (width, height): (u32, u32)) -> Self {
        let (columns, rows) = (sheet.width / width, sheet.height / height);
        let frame = |by_row: bool, facing: u32, step: u32| {
            let (column, row) = if by_row { (step, facing) } else { (facing, step) };
            Texels { x: column * width, y: row * height, width, height }
        };
        let axes = [(true, rows), (false, columns)].into_iter().filter(|&(_, count)| count >= 4);
        let candidates = axes.flat_map(|(by_row, _)| {
            ORDERS.map(|(order, west, east)| {
                let (west, east) = (frame(by_row, west, 0), frame(by_row, east, 0));
                // Two frames that both face the viewer mirror each other too, and are alike as well.
                let clue = likeness(sheet, west, east, true) - likeness(sheet, west, east, false);
                (clue, likeness(sheet, west, east, true), by_row, order)
            })
        });
        let likely = candidates.filter(|&(clue, mirrored, ..)| clue > 0.2 && mirrored > 0.7);
        let (by_row, order) = likely
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map_or((true, "East"), |(.., by_row, order)| (by_row, order));
        // Below the walk in a column there are usually other animations.
        let steps = if by_row { columns.min(12) } else { rows.min(4) };
        let drawn = |&step: &u32| step == 0 || sheet.visible_part(frame(by_row, 0, step)).is_some();
        Self {
            facings: format!("{}([{order}])", if by_row { "Rows" } else { "Columns" }),
            walk: (0..steps).take_while(drawn).collect(),
        }
    }
}

/// Of the pixels that show in either frame, the share that are the same in both.
fn likeness(sheet: &Bitmap, a: Texels, b: Texels, mirrored: bool) -> f32 {
    let (mut shown, mut same) = (0_u32, 0_u32);
    for (x, y) in (Texels { x: 0, y: 0, ..a }).points() {
        let across = if mirrored { b.width - 1 - x } else { x };
        let (one, other) = (sheet.get(a.x + x, a.y + y), sheet.get(b.x + across, b.y + y));
        if one[3] > 0 || other[3] > 0 {
            shown += 1;
            same += u32::from(one == other);
        }
    }
    same as f32 / shown.max(1) as f32
}
