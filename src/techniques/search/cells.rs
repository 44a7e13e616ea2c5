//! How a layer of the grid is cut into cells. Their size follows density alone: a view of any
//! length works with any size, and the number of cells stays near the number of entities.

use crate::content::{Area, Point};
use std::ops::Range;

/// The entities in a square as high as a row, on average: a run then fits one vector, as a rule.
const IN_A_SQUARE: f32 = 6.0;
/// Cells are this many times higher than wide. Each row costs a vector, but columns cost nothing,
/// and narrow ones fit a view more closely.
const SLIMNESS: f32 = 4.0;

#[derive(Clone, Copy, Default)]
pub struct Cells {
    pub corner: Point,
    pub size: Point,
    pub columns: u32,
    pub rows: u32,
    /// One over the size, since multiplying is quicker than dividing.
    scale: Point,
    last: Point,
}

impl Cells {
    pub fn new(area: Area, entities: usize) -> Self {
        let entities = entities.max(1) as f32;
        let side = (IN_A_SQUARE * area.size.x * area.size.y / entities).sqrt();
        let rows = ((area.size.y / side) as u32).clamp(1, entities as u32);
        let columns = ((area.size.x / side * SLIMNESS) as u32).clamp(1, entities as u32);
        let size = Point::new(area.size.x / columns as f32, area.size.y / rows as f32);
        let scale = Point::new(1.0 / size.x, 1.0 / size.y);
        let last = Point::new((columns - 1) as f32, (rows - 1) as f32);
        Self { corner: area.corner, size, columns, rows, scale, last }
    }

    /// No layer of this many entities has more cells.
    pub fn most(entities: usize) -> usize {
        entities.max(1)
    }

    pub fn count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    #[inline(always)]
    pub fn index(&self, at: Point) -> u32 {
        let (column, row) = self.place(at);
        row * self.columns + column
    }

    /// The columns and the rows that the box between two corners touches.
    #[inline(always)]
    pub fn between(&self, low: Point, high: Point) -> (Range<u32>, Range<u32>) {
        let ((left, top), (right, bottom)) = (self.place(low), self.place(high));
        (left..right + 1, top..bottom + 1)
    }

    /// A point outside belongs to the nearest cell.
    #[inline(always)]
    fn place(&self, at: Point) -> (u32, u32) {
        let Point { x, y } = at - self.corner;
        (whole(x * self.scale.x, self.last.x), whole(y * self.scale.y, self.last.y))
    }
}

/// `value` rounded down, and kept between 0 and `last`.
#[inline(always)]
fn whole(value: f32, last: f32) -> u32 {
    let value = if value > 0.0 { value } else { 0.0 };
    let value = if value < last { value } else { last };
    // SAFETY: the value is now a number from 0 to `last`, which is less than a count of entities.
    // `as` would test all that again, and this is the search's innermost sum.
    unsafe { value.to_int_unchecked::<i32>() as u32 }
}
