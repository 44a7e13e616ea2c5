//! Decides which cells of a map can be walked on.

use super::grid::LevelGrid;
use super::objects::{MapObject, ObjectRole};
use crate::content::{Area, Cell, Point};
use crate::import::description::{MapDescription, PlacedTile, SourceLayer, SourceStamp};
use crate::import::ground::VOID;
use crate::import::shape::{self, Polygon};
use crate::import::{ImportNotes, names};
use std::collections::HashMap;

/// How many cells the collision shapes of a tile may reach from its own cell.
const SHAPE_REACH: f32 = 64.0;

/// What is known so far about each cell, row by row.
struct WallGrid<'a> {
    map: &'a MapDescription,
    grid: &'a LevelGrid,
    notes: &'a mut ImportNotes,
    solid: Vec<bool>,
    drawn: Vec<bool>,
}

/// The level's `map`.
pub fn rows(
    map: &MapDescription,
    grid: &LevelGrid,
    objects: &[MapObject],
    notes: &mut ImportNotes,
) -> Vec<String> {
    let cells = (grid.width * grid.height) as usize;
    let drawn = vec![map.background_is_ground; cells];
    let mut walls = WallGrid { map, grid, notes, solid: vec![false; cells], drawn };
    for layer in &map.layers {
        walls.add_runs(layer);
        for &stamp in &layer.stamps {
            walls.add_stamp(stamp, layer);
        }
    }
    for object in objects {
        walls.add_object(object);
    }
    if !walls.solid.contains(&true) {
        let help = "name a layer \"collision\", or mark tiles as `solid`";
        walls.notes.add("the map marks no walls, so all of it is open", help);
    }
    walls.rows()
}

impl WallGrid<'_> {
    fn add_runs(&mut self, layer: &SourceLayer) {
        // The layer's offset, rounded to whole cells.
        let offset = (self.grid.in_cells(layer.offset) + Point::new(0.5, 0.5)).cell();
        // A footprint is slow to work out, and a map uses the same tile many times.
        let mut footprints = HashMap::new();
        for run in &layer.runs {
            let steps =
                footprints.entry(run.tile).or_insert_with(|| self.footprint(run.tile, layer));
            for x in run.x..run.x + run.count {
                let cell = Cell::new((x - self.grid.left) as i16, (run.y - self.grid.top) as i16);
                if let Some(index) = self.index(cell) {
                    self.drawn[index] |= layer.visible;
                }
                for step in steps.iter() {
                    self.block(cell.step(offset.x, offset.y).step(step.x, step.y));
                }
            }
        }
    }

    fn add_stamp(&mut self, stamp: SourceStamp, layer: &SourceLayer) {
        let corner = self.grid.position_of(stamp.area.corner + layer.offset);
        let mut area = Area { corner, size: self.grid.in_cells(stamp.area.size) };
        if layer.repeats_across || layer.repeats_down {
            area = self.grid.area();
        }
        let is_solid = self.solidity(stamp.tile, layer) == Some(true);
        let first = (area.corner + Point::new(0.5, 0.5)).cell();
        let end = (area.far_corner() + Point::new(0.5, 0.5)).cell();
        for y in first.y.max(0)..end.y.min(self.grid.height as i16) {
            for x in first.x.max(0)..end.x.min(self.grid.width as i16) {
                let Some(index) = self.index(Cell::new(x, y)) else { continue };
                self.drawn[index] |= layer.visible;
                self.solid[index] |= is_solid;
            }
        }
    }

    fn add_object(&mut self, object: &MapObject) {
        let cells = self.cells_blocked_by(object);
        if object.role == ObjectRole::Wall && cells.iter().all(|&cell| self.index(cell).is_none()) {
            self.notes.add("walls left out, being outside the map", &object.source.label);
        }
        for cell in cells {
            self.block(cell);
        }
    }

    fn cells_blocked_by(&self, object: &MapObject) -> Vec<Cell> {
        let grid = self.grid;
        if object.role == ObjectRole::Wall {
            let outline: Polygon = object.outline.iter().map(|&at| grid.position_of(at)).collect();
            let cells = shape::covered_cells(std::slice::from_ref(&outline), grid.area());
            return if cells.is_empty() { shape::traced_cells(&outline) } else { cells };
        }
        if object.role == ObjectRole::Scenery
            && object.solid.is_none()
            && let Some(stamp) = object.source.stamp
        {
            let polygons = self.collision_shapes(stamp, |at| grid.position_of(object.placed(at)));
            return shape::covered_cells(&polygons, grid.area());
        }
        Vec::new()
    }

    /// The cells that a tile blocks, counted from its own cell.
    fn footprint(&mut self, placed: PlacedTile, layer: &SourceLayer) -> Vec<Cell> {
        match self.solidity(placed, layer) {
            Some(true) => vec![Cell::new(0, 0)],
            Some(false) => Vec::new(),
            None => self.footprint_of_shapes(placed),
        }
    }

    /// The layer decides first, and then the tile's properties and class.
    fn solidity(&mut self, placed: PlacedTile, layer: &SourceLayer) -> Option<bool> {
        let tile = self.map.tile(placed);
        names::note_unused_properties(&tile.properties, &[], self.notes);
        layer.solid.or_else(|| names::solidity(&tile.properties, &[&tile.class]))
    }

    fn footprint_of_shapes(&mut self, placed: PlacedTile) -> Vec<Cell> {
        let tile = self.map.tile(placed);
        let mut size = tile.size_on_grid;
        if placed.flips.diagonal {
            size = Point::new(size.y, size.x);
        }
        let corner = Point::new(0.0, self.map.cell_size.y - size.y) + tile.offset_on_grid;
        let stamp = SourceStamp { tile: placed, area: Area { corner, size } };
        let polygons = self.collision_shapes(stamp, |at| self.grid.in_cells(at));
        let cells = shape::covered_cells(&polygons, Area::around(Point::default(), SHAPE_REACH));
        if cells.is_empty() && !polygons.is_empty() {
            self.notes.add("collision shapes under half a cell, which block nothing", &tile.label);
        }
        cells
    }

    /// The collision shapes of a stamp's tile, in cells.
    fn collision_shapes(
        &self,
        stamp: SourceStamp,
        to_cells: impl Fn(Point) -> Point,
    ) -> Vec<Polygon> {
        let tile = self.map.tile(stamp.tile);
        let mut polygons = Vec::new();
        for shape in &tile.collision_shapes {
            polygons
                .push(shape.iter().map(|&at| to_cells(project(at, tile.size, stamp))).collect());
        }
        polygons
    }

    /// A cell outside the map is ignored.
    fn block(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.solid[index] = true;
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let LevelGrid { width, height, .. } = *self.grid;
        let x = i32::from(cell.x);
        let y = i32::from(cell.y);
        ((0..width).contains(&x) && (0..height).contains(&y)).then(|| (y * width + x) as usize)
    }

    fn rows(&self) -> Vec<String> {
        // A map that draws nothing at all gets the built-in grass in every open cell.
        let undrawn = if self.drawn.contains(&true) { VOID } else { '.' };
        let glyph = |(&solid, &drawn): (&bool, &bool)| match (solid, drawn) {
            (true, _) => '#',
            (false, true) => '.',
            (false, false) => undrawn,
        };
        let width = self.grid.width as usize;
        let rows = self.solid.chunks(width).zip(self.drawn.chunks(width));
        rows.map(|(solid, drawn)| solid.iter().zip(drawn).map(glyph).collect()).collect()
    }
}

/// Where a pixel of a tile ends up when the tile is drawn as `stamp`.
fn project(pixel: Point, tile_size: Point, SourceStamp { tile, area }: SourceStamp) -> Point {
    let mut share = Point::new(pixel.x / tile_size.x.max(1.0), pixel.y / tile_size.y.max(1.0));
    if tile.flips.diagonal {
        share = Point::new(share.y, share.x);
    }
    if tile.flips.horizontal {
        share.x = 1.0 - share.x;
    }
    if tile.flips.vertical {
        share.y = 1.0 - share.y;
    }
    area.corner + Point::new(share.x * area.size.x, share.y * area.size.y)
}
