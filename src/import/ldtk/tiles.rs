//! Describes the tiles of an LDtk level.
//!
//! One LDtk layer may pile tiles on a cell, shift them, and give each its own opacity. A level's
//! layer has one tile in a cell and one tint, so an LDtk layer may become several.

use super::schema::{LdtkLayer, LdtkTile, TilesetDefinition, TilesetRect};
use crate::content::files::Place;
use crate::content::{Area, Point, Texels};
use crate::import::description::{
    PlacedTile, SheetGaps, SourceImage, SourceLayer, SourcePicture, SourceStamp, SourceTile,
    TileFlips,
};
use crate::import::source_file::{Bounded, Whole};
use std::collections::{BTreeMap, HashMap};

pub struct LevelTiles<'a> {
    pub described: Vec<SourceTile>,
    /// Images are relative to this file.
    project: &'a Place,
    tilesets: &'a [TilesetDefinition],
    /// For a tileset's uid, a part of its image and its id, the tile's index in `described`. An
    /// entity's picture has no id, and so has none of the tags of the tile that it shows.
    indexes: HashMap<(i64, Texels, Option<Whole>), u32>,
}

/// The cells of the level that is being read.
#[derive(Clone, Copy)]
pub struct LevelCells {
    /// In pixels.
    pub side: f32,
    pub columns: i32,
    pub rows: i32,
}

/// How many tiles lie on each square of a layer's grid so far.
struct TilePiles {
    side: f32,
    heights: HashMap<(i32, i32), u32>,
}

impl<'a> LevelTiles<'a> {
    pub fn new(project: &'a Place, tilesets: &'a [TilesetDefinition]) -> Self {
        Self { described: Vec::new(), project, tilesets, indexes: HashMap::new() }
    }

    pub fn add(&mut self, tile: SourceTile) -> PlacedTile {
        self.described.push(tile);
        PlacedTile::unflipped(self.described.len() as u32 - 1)
    }

    pub fn image(&self, path: &str) -> SourceImage {
        SourceImage { place: self.project.sibling(path), transparent_colour: None }
    }

    /// An entity's tile. `None` for one of LDtk's own icons.
    pub fn of_rect(&mut self, rect: &TilesetRect) -> Option<PlacedTile> {
        let tileset = self.tileset(rect.tileset_uid).filter(|it| it.rel_path.is_some())?;
        let [x, y, width, height] = [rect.x, rect.y, rect.w, rect.h].map(Bounded::count);
        Some(self.find(tileset, Texels { x, y, width, height }, None))
    }

    /// The layers that draw the tiles of `layer`, the lowest first. Each is like `empty`.
    /// `pivot` is from the definition of `layer`.
    pub fn layers_of(
        &mut self,
        layer: &LdtkLayer,
        pivot: Point,
        empty: &SourceLayer,
        cells: LevelCells,
    ) -> Result<Vec<SourceLayer>, String> {
        let mut tiles = layer.grid_tiles.iter().chain(&layer.auto_layer_tiles).peekable();
        if tiles.peek().is_none() {
            return Ok(Vec::new());
        }
        let tileset = layer.tileset_uid.and_then(|Whole(uid)| self.tileset(uid.into()));
        let tileset = tileset.ok_or("it has tiles, and no tileset")?;
        let side = tileset.tile_grid_size.side("tileGridSize")? as f32;
        let mut piles = TilePiles { side, heights: HashMap::new() };
        let mut layers = BTreeMap::new();
        for tile in tiles {
            let mut stamp = self.stamp_of(tile, tileset);
            stamp.area.corner = stamp.area.corner + shift_of(stamp, layer, pivot);
            let is_tagged = !self.described[stamp.tile.index as usize].properties.is_empty();
            let may_block = empty.solid == Some(true) || is_tagged;
            let alpha = (tile.alpha.map_or(1.0, |share| share.0) * 255.0).round() as u8;
            let layer = layers.entry((piles.add(stamp.area), alpha)).or_insert_with(|| {
                let [red, green, blue, opacity] = empty.tint;
                let tint = [red, green, blue, opacity * f32::from(alpha) / 255.0];
                SourceLayer { tint, ..empty.clone() }
            });
            match cells.cell_under(stamp.area) {
                // A tile on the grid blocks only one cell, however large it is.
                Some((x, y)) if side == cells.side || !may_block => {
                    layer.place(x, y, stamp.tile);
                }
                _ => layer.stamps.push(stamp),
            }
        }
        Ok(layers.into_values().collect())
    }

    fn stamp_of(&mut self, tile: &LdtkTile, tileset: &TilesetDefinition) -> SourceStamp {
        let [x, y] = tile.src.map(Bounded::count);
        let side = tileset.tile_grid_size;
        let texels = Texels { x, y, width: side.count(), height: side.count() };
        let index = self.find(tileset, texels, tile.id).index;
        let horizontal = tile.flips & 1 != 0;
        let vertical = tile.flips & 2 != 0;
        SourceStamp {
            tile: PlacedTile { index, flips: TileFlips { horizontal, vertical, diagonal: false } },
            area: Area {
                corner: Point::new(tile.px[0].0, tile.px[1].0),
                size: Point::new(side.0, side.0),
            },
        }
    }

    fn tileset(&self, uid: i64) -> Option<&'a TilesetDefinition> {
        self.tilesets.iter().find(|tileset| tileset.uid == uid)
    }

    fn find(
        &mut self,
        tileset: &TilesetDefinition,
        texels: Texels,
        id: Option<Whole>,
    ) -> PlacedTile {
        if let Some(&index) = self.indexes.get(&(tileset.uid, texels, id)) {
            return PlacedTile::unflipped(index);
        }
        let label = format!("the tile at ({}, {}) of {:?}", texels.x, texels.y, tileset.identifier);
        let mut tile = match &tileset.rel_path {
            Some(path) => {
                let gaps = gaps_around(texels, tileset);
                SourceTile::plain(label, SourcePicture { image: self.image(path), texels, gaps })
            }
            None => SourceTile { label, ..SourceTile::default() },
        };
        for tag in &tileset.enum_tags {
            if id.is_some_and(|id| tag.tile_ids.contains(&id)) {
                tile.properties.insert(tag.enum_value_id.clone(), true.to_string());
            }
        }
        let placed = self.add(tile);
        self.indexes.insert((tileset.uid, texels, id), placed.index);
        placed
    }
}

/// How far from its `px` the editor draws a tile. This follows the editor's `LayerRender`.
fn shift_of(SourceStamp { tile, area }: SourceStamp, layer: &LdtkLayer, pivot: Point) -> Point {
    let grid = layer.grid_size.0;
    // A painted tile hangs on its own pivot, and the tile of a rule on its corner.
    let is_painted = layer.kind == "Tiles";
    let in_tile = if is_painted { pivot * area.size.x } else { Point::default() };
    // For a painted tile, the editor uses the pivot's x for both axes of the cell.
    let in_cell = if is_painted { Point::new(pivot.x, pivot.x) } else { pivot } * grid;
    // A flipped tile is mirrored around the far edge of its cell.
    let along = |is_flipped: bool, in_cell: f32, in_tile: f32| {
        if is_flipped { in_cell + grid - (area.size.x - in_tile) } else { in_cell - in_tile }
    };
    let x = along(tile.flips.horizontal, in_cell.x, in_tile.x);
    let y = along(tile.flips.vertical, in_cell.y, in_tile.y);
    Point::new(x, y)
}

/// `None` unless the texels are exactly one tile of the tileset's grid.
fn gaps_around(texels: Texels, tileset: &TilesetDefinition) -> Option<SheetGaps> {
    let side = tileset.tile_grid_size.count();
    let gaps = SheetGaps { margin: tileset.padding.count(), spacing: tileset.spacing.count() };
    let is_on_grid = |start: u32| {
        start >= gaps.margin && (start - gaps.margin).is_multiple_of(side + gaps.spacing)
    };
    let is_one_tile = texels.width == side && texels.height == side;
    (is_one_tile && is_on_grid(texels.x) && is_on_grid(texels.y)).then_some(gaps)
}

impl LevelCells {
    /// The cell that has the same bottom left corner as `area`, if there is one.
    fn cell_under(self, area: Area) -> Option<(i32, i32)> {
        let x = area.corner.x / self.side;
        let y = area.far_corner().y / self.side - 1.0;
        let is_inside =
            (0.0..self.columns as f32).contains(&x) && (0.0..self.rows as f32).contains(&y);
        (is_inside && x.fract() == 0.0 && y.fract() == 0.0).then_some((x as i32, y as i32))
    }
}

impl TilePiles {
    /// Lays a tile on all that it overlaps, and returns how high it lies.
    fn add(&mut self, area: Area) -> u32 {
        let squares_along =
            |start: f32| (start / self.side).floor() as i32..=(start / self.side).ceil() as i32;
        let mut squares = Vec::new();
        for y in squares_along(area.corner.y) {
            squares.extend(squares_along(area.corner.x).map(|x| (x, y)));
        }
        let highest = squares.iter().filter_map(|square| self.heights.get(square)).max();
        let height = highest.map_or(0, |height| height + 1);
        self.heights.extend(squares.into_iter().map(|square| (square, height)));
        height
    }
}
