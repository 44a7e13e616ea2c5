//! What a map's cells are made of: ground, walls and props.

use super::schema::TileEntry;
use super::{Bitmap, Image, Spot, Texels, limits};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
pub enum TileKind {
    /// Lies flat. Columns are shapes by corner mask, then variants; rows are animation frames.
    #[default]
    Ground,
    /// Stands up and joins its like. Columns are shapes by neighbour mask; rows are variants.
    Wall,
    /// Stands up alone. Columns are variants; rows are animation frames.
    Prop,
}

#[derive(Debug)]
pub struct Tile {
    pub kind: TileKind,
    /// Without one the tile is not drawn, like the rest of a large prop's footprint.
    pub image: Option<Arc<Image>>,
    pub frame: (u32, u32),
    pub columns: u32,
    pub rows: u32,
    /// The ground under a wall or prop, unless the legend names another.
    pub on: String,
    pub solid: bool,
    /// Higher ground laps over lower.
    pub layer: u32,
    pub fps: f32,
    pub pixels_per_cell: f32,
    /// Its look from far away.
    pub colour: [u8; 4],
}

/// One entry of a level's legend.
#[derive(Clone, Debug)]
pub struct Paving {
    pub glyph: char,
    pub tile: Arc<Tile>,
    /// The tile itself, if that is ground.
    pub ground: Arc<Tile>,
}

impl Tile {
    /// A sheet with fewer columns than there are masks holds only variants of a plain tile.
    pub const MASKS: u32 = 16;

    pub fn new(entry: &TileEntry, sheet: Option<(Arc<Image>, &Bitmap)>, spot: &Spot) -> Self {
        let size = sheet.as_ref().map_or((16, 16), |(image, _)| (image.width, image.height));
        let frame = match (entry.frame, entry.kind) {
            (Some((x, y)), _) => (
                spot.at("frame").at(0).whole(x, 1..=size.0),
                spot.at("frame").at(1).whole(y, 1..=size.1),
            ),
            (None, TileKind::Ground) if size.0 >= 16 * Self::MASKS && size.0 > size.1 => {
                (16, size.1.min(16))
            }
            (None, _) => size,
        };
        let native = if entry.kind == TileKind::Prop { 16.0 } else { f64::from(frame.0) };
        let scale =
            entry.pixels_per_cell.map(|n| spot.at("pixels_per_cell").number(n, 1.0..=8192.0));
        let mut tile = Self {
            kind: entry.kind,
            image: None,
            frame,
            columns: size.0 / frame.0,
            rows: size.1 / frame.1,
            on: entry.on.clone().unwrap_or("grass".to_owned()),
            solid: entry.solid.unwrap_or(entry.kind != TileKind::Ground),
            layer: entry.layer.map_or(0, |layer| spot.at("layer").whole(layer, 0..=1000)),
            fps: entry.fps.map_or(0.0, |fps| spot.at("fps").number(fps, 0.0..=60.0) as f32),
            pixels_per_cell: scale.unwrap_or(native) as f32,
            colour: [0; 4],
        };
        if frame.0.max(frame.1) as f32 / tile.pixels_per_cell > limits::FRAME_CELLS {
            spot.error(format!("a frame may span at most {} cells", limits::FRAME_CELLS));
        }
        if let Some((image, bitmap)) = sheet {
            let full = if tile.has_masks() { Self::MASKS - 1 } else { 0 };
            tile.colour = bitmap.average(tile.texels(full, 0));
            tile.image = Some(image);
        }
        tile
    }

    pub fn has_masks(&self) -> bool {
        self.kind != TileKind::Prop && self.columns >= Self::MASKS
    }

    pub fn texels(&self, column: u32, row: u32) -> Texels {
        let (width, height) = self.frame;
        Texels { x: column * width, y: row * height, width, height }
    }
}
