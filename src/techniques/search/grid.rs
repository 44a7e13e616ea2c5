//! A uniform grid. Each tick sorts the entities into square buckets, and a mob checks only the
//! buckets that its view touches. Nothing is remembered, so there are no events to get wrong.
//!
//! To use it in another game, you need only the positions, and the size of the map.
//!
//! It does not pay for a few dozen mobs. And all its buckets have one size: a tight crowd on a wide,
//! empty map falls into a few of them, and there every mob checks every other again.

use std::ops::RangeInclusive;
use throng::{OverBudget, Point, Search, Sight, Slot};

/// In cells. Smaller buckets would mean fewer checks, but more buckets to visit.
const SMALLEST_SIDE: f32 = 4.0;

#[derive(Default)]
pub struct Grid {
    /// Of a bucket, in cells.
    pub(super) side: f32,
    pub(super) columns: usize,
    rows: usize,
    /// Row by row. They are emptied and not dropped, so their memory is reused.
    pub(super) buckets: Vec<Vec<Slot>>,
}

impl Search for Grid {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        self.empty_buckets(scene.size(), scene.count());
        for slot in scene.slots().filter(|&slot| scene.is_exposed(slot)) {
            let Point { x, y } = scene.position(slot);
            let bucket = self.row(y) * self.columns + self.column(x);
            self.buckets[bucket].push(slot);
        }
        sight.count_upkeep(scene.count());

        sight.gaze(|gaze| {
            let (rows, columns) = self.around(gaze.position(), gaze.range());
            for row in rows {
                for column in columns.clone() {
                    for &other in &self.buckets[row * self.columns + column] {
                        gaze.consider(other);
                    }
                }
            }
        });
        Ok(())
    }
}

impl Grid {
    /// A wide, empty map gets larger buckets, so that there are not many more of them than entities.
    fn empty_buckets(&mut self, map_size: Point, entities: usize) {
        let area_each = map_size.x * map_size.y / entities.max(1) as f32;
        self.side = area_each.sqrt().ceil().max(SMALLEST_SIDE);
        self.columns = (map_size.x / self.side).ceil() as usize;
        self.rows = (map_size.y / self.side).ceil() as usize;
        self.buckets.resize_with(self.columns * self.rows, Vec::new);
        for bucket in &mut self.buckets {
            bucket.clear();
        }
    }

    /// The rows and the columns that reach `range` to each side of `centre`.
    pub(super) fn around(
        &self,
        centre: Point,
        range: f32,
    ) -> (RangeInclusive<usize>, RangeInclusive<usize>) {
        let rows = self.row(centre.y - range)..=self.row(centre.y + range);
        let columns = self.column(centre.x - range)..=self.column(centre.x + range);
        (rows, columns)
    }

    // Outside the map, these two give the nearest bucket. A negative number becomes 0 in `as usize`.
    fn column(&self, x: f32) -> usize {
        ((x / self.side) as usize).min(self.columns - 1)
    }

    fn row(&self, y: f32) -> usize {
        ((y / self.side) as usize).min(self.rows - 1)
    }
}
