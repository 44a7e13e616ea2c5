//! How a patch is cut into cells. Their size depends only on the density.

use crate::content::{Area, Eyes, Point};
use crate::sim::tuned::vectors::{higher, lower};
use crate::techniques::search::tuned::bounds::Bounds;
use fearless_simd::{Simd, SimdBase, SimdFloat};

/// The average number of entities in a square that is as high as a row.
const ENTITIES_PER_SQUARE: f32 = 4.0;
/// Cells are this many times higher than wide. Each row costs a vector, but columns cost nothing.
const COLUMNS_PER_SQUARE: f32 = 6.0;
/// No mob's box is smaller than this, so lower rows would only be more work.
const SMALLEST_SIDE: f32 = 2.0 * Eyes::ROUNDING;
/// No patch has more cells than this for each of its members.
pub const MOST_CELLS_EACH: usize = 2;

#[derive(Clone, Copy, Default)]
pub struct Cells {
    pub columns: u32,
    pub rows: u32,
    corner: Point,
    /// One over the size of a cell, because multiplying is faster than dividing.
    scale: Point,
}

impl Cells {
    /// `bounds` holds the entities, and there is at least one.
    pub fn new(bounds: Bounds, entities: usize) -> Self {
        let Area { corner, size } = bounds.area().grown(Eyes::ROUNDING);
        let most_cells = (MOST_CELLS_EACH * entities) as u32;
        let side =
            (ENTITIES_PER_SQUARE * size.x * size.y / entities as f32).sqrt().max(SMALLEST_SIDE);
        let rows = ((size.y / side) as u32).clamp(1, most_cells);
        let columns = ((size.x / side * COLUMNS_PER_SQUARE) as u32).clamp(1, most_cells / rows);
        let scale = Point::new(columns as f32 / size.x, rows as f32 / size.y);
        Self { columns, rows, corner, scale }
    }

    pub fn count(&self) -> usize {
        (self.columns * self.rows) as usize
    }

    /// Cells are numbered row by row.
    pub fn area_of(&self, cell: u32) -> Area {
        let size = Point::new(1.0 / self.scale.x, 1.0 / self.scale.y);
        let row = cell / self.columns;
        let column = cell % self.columns;
        let offset = Point::new(column as f32 * size.x, row as f32 * size.y);
        Area { corner: self.corner + offset, size }
    }

    /// The column of each `x`. One outside the patch gets the nearest column.
    #[inline(always)]
    pub fn column<S: Simd>(&self, simd: S, x: S::f32s) -> S::i32s {
        clamped(simd, (x - self.corner.x) * self.scale.x, self.columns)
    }

    /// The number of the first cell in the row of each `y`.
    #[inline(always)]
    pub fn row_start<S: Simd>(&self, simd: S, y: S::f32s) -> S::i32s {
        clamped(simd, (y - self.corner.y) * self.scale.y, self.rows) * self.columns as i32
    }
}

#[inline(always)]
fn clamped<S: Simd>(simd: S, index: S::f32s, count: u32) -> S::i32s {
    let first = S::f32s::splat(simd, 0.0);
    let last = S::f32s::splat(simd, (count - 1) as f32);
    lower(higher(index, first), last).to_int()
}
