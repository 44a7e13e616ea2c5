//! Finds the block of a map's cells that becomes the level.

use super::objects::{MapObject, ObjectRole};
use crate::content::{Area, Point, limits};
use crate::import::description::{MapDescription, SourceRun};
use crate::import::source_file::too_many_cells;
use crate::import::{ImportNotes, shape};

/// In the map's cells. Its top left cell is the level's (0, 0), since a map may have negative ones.
#[derive(Clone, Copy)]
pub struct LevelGrid {
    pub left: i32,
    pub top: i32,
    pub width: i32,
    pub height: i32,
    /// In pixels.
    cell_size: Point,
}

impl LevelGrid {
    pub fn around(
        map: &MapDescription,
        objects: &[MapObject],
        notes: &mut ImportNotes,
    ) -> Result<Self, String> {
        let cell_size = map.cell_size;
        let declared = Self { left: 0, top: 0, width: map.width, height: map.height, cell_size };
        let runs = map.layers.iter().flat_map(|layer| &layer.runs);
        let with_tiles = runs.map(|run| declared.of_run(run)).reduce(Self::union);
        let grid = match with_tiles {
            Some(used) if map.is_infinite => used.with_objects(objects),
            None if map.is_infinite => declared.with_objects(objects),
            Some(used) => used.union(declared),
            None => declared,
        };
        grid.check_limits(map)?;
        if grid.left != 0 || grid.top != 0 {
            let corner = format!("({}, {})", grid.left, grid.top);
            notes.add("the level's cell (0, 0) is this one in the map", corner);
        }
        if cell_size.x != cell_size.y {
            let size = format!("{}x{} pixels", cell_size.x, cell_size.y);
            notes.add("the art is stretched, since the game's cells are square and not", size);
        }
        Ok(grid)
    }

    /// Where the level begins, in the map's pixels.
    pub fn corner(&self) -> Point {
        self.in_pixels(Point::new(self.left as f32, self.top as f32))
    }

    /// The whole level, in its cells.
    pub fn area(&self) -> Area {
        Area { corner: Point::default(), size: Point::new(self.width as f32, self.height as f32) }
    }

    /// Where a pixel of the map is, in the level's cells.
    pub fn position_of(&self, pixel: Point) -> Point {
        self.in_cells(pixel - self.corner())
    }

    pub fn in_cells(&self, pixels: Point) -> Point {
        Point::new(pixels.x / self.cell_size.x, pixels.y / self.cell_size.y)
    }

    pub fn in_pixels(&self, cells: Point) -> Point {
        Point::new(cells.x * self.cell_size.x, cells.y * self.cell_size.y)
    }

    fn of_run(self, run: &SourceRun) -> Self {
        Self { left: run.x, top: run.y, width: run.count, height: 1, ..self }
    }

    /// Grows to hold each object that the level uses, unless one is too far away for that.
    fn with_objects(mut self, objects: &[MapObject]) -> Self {
        for object in objects {
            let is_unused = object.role == ObjectRole::Scenery && object.source.stamp.is_none();
            if is_unused || object.role == ObjectRole::Hidden {
                continue;
            }
            let grown = self.union(self.of_pixels(shape::bounds(&object.outline)));
            if grown.longest_side() <= limits::MAP_SIDE {
                self = grown;
            }
        }
        self
    }

    fn of_pixels(self, area: Area) -> Self {
        /// Sums of cell numbers up to this cannot overflow.
        const FARTHEST: f32 = 1e8;
        let whole = |cells: f32| cells.clamp(-FARTHEST, FARTHEST) as i32;
        let first = self.in_cells(area.corner);
        let end = self.in_cells(area.far_corner());
        let left = whole(first.x.floor());
        let top = whole(first.y.floor());
        let width = (whole(end.x.ceil()) - left).max(1);
        let height = (whole(end.y.ceil()) - top).max(1);
        Self { left, top, width, height, ..self }
    }

    fn union(self, other: Self) -> Self {
        let left = self.left.min(other.left);
        let top = self.top.min(other.top);
        let right = (self.left + self.width).max(other.left + other.width);
        let bottom = (self.top + self.height).max(other.top + other.height);
        Self { left, top, width: right - left, height: bottom - top, ..self }
    }

    fn longest_side(&self) -> u32 {
        self.width.max(self.height) as u32
    }

    fn check_limits(&self, map: &MapDescription) -> Result<(), String> {
        let Self { width, height, .. } = *self;
        if self.longest_side() > limits::MAP_SIDE {
            let limit = limits::MAP_SIDE;
            return Err(format!("the map is {width}x{height}, and the limit is {limit} a side"));
        }
        let drawn = map.layers.iter().filter(|layer| layer.visible);
        if drawn.count() > limits::LAYERS {
            return Err(format!("the limit is {} layers", limits::LAYERS));
        }
        let tile_layers = map.layers.iter().filter(|layer| !layer.runs.is_empty()).count();
        if (width * height) as u64 * tile_layers as u64 > limits::LAYER_CELLS {
            return Err(too_many_cells());
        }
        Ok(())
    }
}
