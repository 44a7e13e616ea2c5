//! A map's own picture: layers of tiles from tilesets, drawn instead of the legend's tiles.

mod animation;
mod lengths;
mod read;
mod tilesets;

use super::{Area, Cell, Image, Point, Texels, Tick};
use animation::TileAnimation;
use std::sync::Arc;

/// The largest value of a colour channel.
const FULL: f32 = 255.0;

#[derive(Debug)]
pub struct Scenery {
    pictures: Vec<TilePicture>,
    /// The lowest first.
    layers: Vec<SceneryLayer>,
    animations: Vec<TileAnimation>,
    reach: f32,
}

/// Whether a layer is drawn before the mobs or after them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SceneryHeight {
    BelowMobs,
    AboveMobs,
}

/// One rectangle to draw.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub image: &'a Arc<Image>,
    pub texels: Texels,
    pub area: Area,
    pub flip_x: bool,
    pub flip_y: bool,
    /// The picture's x and y are swapped, before the two flips.
    pub transposed: bool,
    /// Multiplies red, green, blue and alpha.
    pub tint: [u8; 4],
}

/// The picture of a tile that some layer uses. Lengths are in pixels of the scenery.
#[derive(Clone, Debug)]
struct TilePicture {
    image: Arc<Image>,
    texels: Texels,
    size: Point,
    offset: Point,
    /// How many cells one pixel spans.
    scale: Point,
    colour: [u8; 4],
    /// An index into the scenery's animations. The other fields are then those of the first frame.
    animation: Option<usize>,
}

/// A picture, and how it is flipped.
#[derive(Clone, Copy, Debug)]
struct OrientedTile {
    /// An index into the scenery's pictures.
    picture: u32,
    flip_x: bool,
    flip_y: bool,
    transposed: bool,
}

#[derive(Debug)]
struct SceneryLayer {
    height: SceneryHeight,
    tint: [u8; 4],
    offset: Point,
    /// Runs and not cells, so that a layer costs no more memory than its text.
    rows: Vec<Vec<TileRun>>,
    stamps: Vec<TileStamp>,
}

/// Cells next to each other in a row that have the same tile.
#[derive(Debug)]
struct TileRun {
    first_x: i16,
    last_x: i16,
    tile: OrientedTile,
}

/// A tile that is placed freely, and not on the grid.
#[derive(Debug)]
struct TileStamp {
    /// The stamp is drawn whenever this cell is.
    anchor: Cell,
    area: Area,
    tile: OrientedTile,
}

impl Scenery {
    /// Everything anchored in this block of cells, corners included, in drawing order.
    ///
    /// The window asks for this while it draws, so it is an iterator and allocates nothing.
    pub fn pieces(
        &self,
        height: SceneryHeight,
        first: Cell,
        last: Cell,
        tick: Tick,
    ) -> impl Iterator<Item = Piece<'_>> {
        let layers = self.layers.iter().filter(move |layer| layer.height == height);
        layers.flat_map(move |layer| {
            let tiles = layer.tiles_in(first, last).map(move |(cell, tile)| {
                let area = self.picture(tile).area(cell, tile, layer.offset);
                self.piece(tile, area, layer, tick)
            });
            let stamps = layer
                .stamps_in(first, last)
                .map(move |stamp| self.piece(stamp.tile, stamp.area, layer, tick));
            tiles.chain(stamps)
        })
    }

    /// Whether every animated tile shows the same picture at both ticks.
    pub fn looks_the_same(&self, tick: Tick, other: Tick) -> bool {
        self.animations.iter().all(|it| it.picture_at(tick) == it.picture_at(other))
    }

    /// How many cells a piece may extend beyond its anchor.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The cell's tiles as seen from far away, over black. Alpha says how much of it they cover.
    pub fn colour(&self, cell: Cell) -> [u8; 4] {
        let mut mixed = [0.0; 4];
        for layer in &self.layers {
            for (_, tile) in layer.tiles_in(cell, cell) {
                paint_over(&mut mixed, tinted(self.picture(tile).colour, layer.tint));
            }
        }
        mixed.map(|channel| channel.round() as u8)
    }

    pub fn images(&self) -> impl Iterator<Item = &Arc<Image>> {
        self.pictures.iter().map(|picture| &picture.image)
    }

    fn picture(&self, tile: OrientedTile) -> &TilePicture {
        &self.pictures[tile.picture as usize]
    }

    fn piece(&self, tile: OrientedTile, area: Area, layer: &SceneryLayer, tick: Tick) -> Piece<'_> {
        let mut picture = self.picture(tile);
        if let Some(animation) = picture.animation {
            picture = &self.pictures[self.animations[animation].picture_at(tick) as usize];
        }
        Piece {
            image: &picture.image,
            texels: picture.texels,
            area,
            flip_x: tile.flip_x,
            flip_y: tile.flip_y,
            transposed: tile.transposed,
            tint: layer.tint,
        }
    }
}

fn tinted(colour: [u8; 4], tint: [u8; 4]) -> [f32; 4] {
    std::array::from_fn(|channel| f32::from(colour[channel]) * f32::from(tint[channel]) / FULL)
}

fn paint_over(background: &mut [f32; 4], [red, green, blue, alpha]: [f32; 4]) {
    for (below, above) in background.iter_mut().zip([red, green, blue, FULL]) {
        *below += (above - *below) * alpha / FULL;
    }
}

impl SceneryLayer {
    /// The tiles in this block of cells, row by row.
    fn tiles_in(&self, first: Cell, last: Cell) -> impl Iterator<Item = (Cell, OrientedTile)> {
        let top = first.y.max(0);
        let bottom = last.y.min(self.rows.len() as i16 - 1);
        (top..=bottom).flat_map(move |y| self.tiles_in_row(y, first.x, last.x))
    }

    fn tiles_in_row(
        &self,
        y: i16,
        left: i16,
        right: i16,
    ) -> impl Iterator<Item = (Cell, OrientedTile)> {
        let row = &self.rows[y as usize];
        // The runs are sorted, so a binary search skips those to the left of the block.
        let skipped = row.partition_point(|run| run.last_x < left);
        let runs = row[skipped..].iter().take_while(move |run| run.first_x <= right);
        runs.flat_map(move |run| {
            let columns = run.first_x.max(left)..=run.last_x.min(right);
            columns.map(move |x| (Cell::new(x, y), run.tile))
        })
    }

    fn stamps_in(&self, first: Cell, last: Cell) -> impl Iterator<Item = &TileStamp> {
        self.stamps.iter().filter(move |stamp| {
            let Cell { x, y } = stamp.anchor;
            (first.x..=last.x).contains(&x) && (first.y..=last.y).contains(&y)
        })
    }
}

impl TilePicture {
    fn in_cells(&self, pixels: Point) -> Point {
        Point::new(pixels.x * self.scale.x, pixels.y * self.scale.y)
    }

    /// A tile larger than a cell stands on the cell's bottom left corner.
    fn area(&self, cell: Cell, tile: OrientedTile, layer_offset: Point) -> Area {
        let size = if tile.transposed { Point::new(self.size.y, self.size.x) } else { self.size };
        let size = self.in_cells(size);
        let corner = Point::new(cell.x.into(), f32::from(cell.y) + (1.0 - size.y));
        Area { corner: corner + self.in_cells(self.offset + layer_offset), size }
    }
}
