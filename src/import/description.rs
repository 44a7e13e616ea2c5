//! A map, described in the same way whichever editor it comes from.
//!
//! Readers make a description, and `convert` makes a level of it. Lengths are in the map's pixels,
//! unless they are said to be in cells.

use super::shape::{Polygon, Rotation};
use crate::content::files::Place;
use crate::content::{Area, Image, PixelSize, Point, Texels};
use std::collections::BTreeMap;

/// Each value is text, whatever type it has in the editor.
pub type Properties = BTreeMap<String, String>;

pub struct MapDescription {
    /// The name of its level.
    pub name: String,
    pub file: Place,
    /// Its images are copied to the folder of this name in the pack's `assets/`.
    pub image_folder: &'static str,
    pub cell_size: Point,
    /// In cells.
    pub width: i32,
    pub height: i32,
    /// It is as large as what is on it. Its width and height count only if it has no tiles.
    pub is_infinite: bool,
    pub background: Option<[u8; 4]>,
    /// A cell without a tile belongs to the scene, and is not just space around it.
    pub background_is_ground: bool,
    /// The tiles that it uses.
    pub tiles: Vec<SourceTile>,
    /// The lowest first.
    pub layers: Vec<SourceLayer>,
    pub world_position: Option<WorldPosition>,
}

/// Where a map lies among others.
#[derive(Clone)]
pub struct WorldPosition {
    /// Only maps of the same world can touch.
    pub world: String,
    /// Of the map's cell (0, 0).
    pub corner: Point,
}

#[derive(Default)]
pub struct SourceTile {
    /// How a note refers to it.
    pub label: String,
    pub picture: Option<SourcePicture>,
    /// In its image.
    pub size: Point,
    /// How large it is drawn on the grid, where it stands on the bottom left corner of its cell.
    pub size_on_grid: Point,
    pub offset_on_grid: Point,
    pub class: String,
    pub properties: Properties,
    /// Measured from its top left corner.
    pub collision_shapes: Vec<Polygon>,
    pub animation: Vec<SourceFrame>,
}

#[derive(Clone)]
pub struct SourcePicture {
    pub image: SourceImage,
    pub texels: Texels,
    /// Set if the image is cut into a grid of such pictures.
    pub gaps: Option<SheetGaps>,
}

/// An image as a map uses it. One file with two transparent colours needs two copies.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SourceImage {
    pub place: Place,
    pub transparent_colour: Option<[u8; 3]>,
}

#[derive(Clone, Copy)]
pub struct SheetGaps {
    pub margin: u32,
    pub spacing: u32,
}

pub struct SourceFrame {
    pub picture: SourcePicture,
    pub milliseconds: u32,
}

#[derive(Clone)]
pub struct SourceLayer {
    pub name: String,
    pub visible: bool,
    /// `None` leaves it to each tile or object.
    pub solid: Option<bool>,
    /// Whether it is drawn above the mobs. `None` leaves it to the order of the layers.
    pub above: Option<bool>,
    pub offset: Point,
    /// Red, green, blue and alpha, each from 0 to 1.
    pub tint: [f32; 4],
    pub runs: Vec<SourceRun>,
    pub stamps: Vec<SourceStamp>,
    /// Whether its stamps are repeated over the whole map.
    pub repeats_across: bool,
    pub repeats_down: bool,
    pub objects: Vec<SourceObject>,
    /// Its objects are drawn from the top of the map down, and not in their order.
    pub draws_top_down: bool,
}

/// The same tile in `count` cells of a row, from the cell (`x`, `y`) on.
#[derive(Clone, Copy)]
pub struct SourceRun {
    pub x: i32,
    pub y: i32,
    pub count: i32,
    pub tile: PlacedTile,
}

/// A tile that is placed freely, and not on the grid.
#[derive(Clone, Copy)]
pub struct SourceStamp {
    pub tile: PlacedTile,
    pub area: Area,
}

#[derive(Clone, Default)]
pub struct SourceObject {
    /// How a note or an error refers to it.
    pub label: String,
    pub name: String,
    pub class: String,
    pub tags: Vec<String>,
    pub properties: Properties,
    /// Another level, if the object refers to something in one.
    pub linked_level: Option<String>,
    pub is_hidden: bool,
    /// Both are as they would be without the rotation.
    pub outline: Polygon,
    pub stamp: Option<SourceStamp>,
    pub rotation: Rotation,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PlacedTile {
    /// In the map's tiles.
    pub index: u32,
    pub flips: TileFlips,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct TileFlips {
    pub horizontal: bool,
    pub vertical: bool,
    /// Swaps x and y, before the other two flips.
    pub diagonal: bool,
}

impl MapDescription {
    pub fn tile(&self, placed: PlacedTile) -> &SourceTile {
        &self.tiles[placed.index as usize]
    }
}

impl SourceTile {
    /// A tile that is only a picture, drawn at its own size.
    pub fn plain(label: String, picture: SourcePicture) -> Self {
        let size = Point::new(picture.texels.width as f32, picture.texels.height as f32);
        Self { label, picture: Some(picture), size, size_on_grid: size, ..Self::default() }
    }
}

impl SourceImage {
    /// Its size today, which may not be the size that a map states. `None` unless it is a PNG.
    pub fn size(&self) -> Option<PixelSize> {
        Image::size_in_header(&self.place.read().ok()?)
    }
}

impl SourceLayer {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            visible: true,
            solid: None,
            above: None,
            offset: Point::default(),
            tint: [1.0; 4],
            runs: Vec::new(),
            stamps: Vec::new(),
            repeats_across: false,
            repeats_down: false,
            objects: Vec::new(),
            draws_top_down: false,
        }
    }

    /// How a note refers to it.
    pub fn label(&self) -> String {
        format!("{:?}", self.name)
    }

    /// Puts a tile on the grid. One that continues the last run joins it.
    pub fn place(&mut self, x: i32, y: i32, tile: PlacedTile) {
        match self.runs.last_mut() {
            Some(run) if run.tile == tile && run.y == y && run.x + run.count == x => run.count += 1,
            _ => self.runs.push(SourceRun { x, y, count: 1, tile }),
        }
    }
}

impl PlacedTile {
    pub fn unflipped(index: u32) -> Self {
        Self { index, flips: TileFlips::default() }
    }
}

impl TileFlips {
    /// The flips that show the same picture, turned clockwise by a quarter.
    pub fn turned_clockwise(self) -> Self {
        Self { horizontal: !self.vertical, vertical: self.horizontal, diagonal: !self.diagonal }
    }
}

/// Reads `#RRGGBB` or `#AARRGGBB`, as red, green, blue and alpha.
pub fn parse_colour(text: &str) -> Result<[u8; 4], String> {
    let digits = text.trim_start_matches('#');
    match (digits.len(), u32::from_str_radix(digits, 16).map(u32::to_be_bytes)) {
        (6, Ok([_, red, green, blue])) => Ok([red, green, blue, u8::MAX]),
        (8, Ok([alpha, red, green, blue])) => Ok([red, green, blue, alpha]),
        _ => Err(format!("{text:?} is not a colour such as #ff8000")),
    }
}
