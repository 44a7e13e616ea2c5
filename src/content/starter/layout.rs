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
        // Below the walk in a column there are usually other animations.
        let steps = |by_row: bool| if by_row { columns.min(12) } else { rows.min(4) };
        let axes = [(true, rows), (false, columns)].into_iter().filter(|&(_, count)| count >= 4);
        let clues = axes.flat_map(|(by_row, _)| {
            ORDERS.map(|(order, west, east)| {
                let pairs = (0..steps(by_row).min(4))
                    .map(|step| [west, east].map(|side| frame(by_row, side, step)));
                let [plain, mirrored] = [false, true].map(|it| likeness(sheet, pairs.clone(), it));
                // Two frames that face the viewer mirror each other too, but are also alike as they are.
                let is_clue = mirrored > 0.7 && 1.0 - mirrored < (1.0 - plain) / 2.0;
                is_clue.then_some((mirrored, by_row, order))
            })
        });
        let (by_row, order) =
            match (clues.flatten().max_by(|a, b| a.0.total_cmp(&b.0)), columns, rows) {
                (Some((_, by_row, order)), ..) => (by_row, order),
                (None, 4, 5..) => (false, ORDERS[0].0),
                (None, 3, 4) => (true, ORDERS[1].0),
                (None, ..) => (true, "East"),
            };
        let drawn = |&step: &u32| step == 0 || sheet.visible_part(frame(by_row, 0, step)).is_some();
        Self {
            facings: format!("{}([{order}])", if by_row { "Rows" } else { "Columns" }),
            walk: (0..steps(by_row)).take_while(drawn).collect(),
        }
    }
}

/// Of the pixels that show in either frame of a pair, the share that are the same in both.
fn likeness(sheet: &Bitmap, pairs: impl Iterator<Item = [Texels; 2]>, mirrored: bool) -> f32 {
    let (mut shown, mut same) = (0_u32, 0_u32);
    for [a, b] in pairs {
        for (x, y) in (Texels { x: 0, y: 0, ..a }).points() {
            let across = if mirrored { b.width - 1 - x } else { x };
            let (one, other) = (sheet.get(a.x + x, a.y + y), sheet.get(b.x + across, b.y + y));
            if one[3] > 0 || other[3] > 0 {
                shown += 1;
                same += u32::from(one == other);
            }
        }
    }
    same as f32 / shown.max(1) as f32
}
