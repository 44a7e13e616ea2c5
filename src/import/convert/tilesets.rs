//! Gives a number to each tile that a map draws, and lists the level's tilesets and animations.

use crate::content::schema::{
    AnimationEntry, LayerEntry, Number, Pair, SceneryEntry, TilesetEntry, pair,
};
use crate::content::{PixelSize, Point, Problem, limits};
use crate::import::ImportNotes;
use crate::import::description::{
    MapDescription, PlacedTile, SheetGaps, SourcePicture, SourceTile, TileFlips,
};
use crate::import::images::ImageCopier;
use std::collections::HashMap;

/// How a level's scenery writes a cell without a tile.
pub const NO_TILE: &str = "0";
/// Numbers stop growing here, so that adding a tile's index to one cannot overflow.
const HIGHEST_FIRST_NUMBER: u32 = 1 << 31;

/// The tilesets that the scenery has needed so far. The map's other tilesets are not copied.
pub struct UsedTilesets<'a> {
    map: &'a MapDescription,
    images: ImageCopier<'a>,
    tilesets: Vec<NumberedTileset>,
    /// Their indexes, by the paths of their images. A collection has thousands of images.
    tilesets_by_image: HashMap<String, Vec<usize>>,
    animations: Vec<AnimationEntry>,
    next_number: u32,
    /// For a tile's index in the map. A tile that cannot be drawn has none.
    numbers: HashMap<u32, Option<u32>>,
    codes: HashMap<PlacedTile, String>,
}

struct NumberedTileset {
    entry: TilesetEntry,
    first_number: u32,
}

/// How the tiles lie in an image. Lengths are in pixels.
struct TileLayout {
    left: u32,
    top: u32,
    spacing: u32,
    tile_count: u32,
    /// Of the tile that was asked about, counted row by row.
    tile_index: u32,
}

impl<'a> UsedTilesets<'a> {
    pub fn new(map: &'a MapDescription, images: ImageCopier<'a>) -> Self {
        Self {
            map,
            images,
            tilesets: Vec::new(),
            tilesets_by_image: HashMap::new(),
            animations: Vec::new(),
            next_number: 1,
            numbers: HashMap::new(),
            codes: HashMap::new(),
        }
    }

    pub fn into_scenery(self, layers: Vec<LayerEntry>) -> SceneryEntry {
        let mut tilesets = Vec::new();
        for NumberedTileset { mut entry, first_number } in self.tilesets {
            entry.first = Some(Number(first_number.into()));
            tilesets.push(entry);
        }
        let cell = pixel_pair(self.map.cell_size);
        SceneryEntry { cell, tilesets, animations: self.animations, layers }
    }

    /// How the scenery writes a tile: its number and a letter for each flip, such as `17xd`.
    pub fn code_of(&mut self, tile: PlacedTile, notes: &mut ImportNotes) -> Result<&str, Problem> {
        if !self.numbers.contains_key(&tile.index) {
            let number = self.add_tile(self.map.tile(tile), notes)?;
            self.numbers.insert(tile.index, number);
        }
        let Some(number) = self.numbers[&tile.index] else { return Ok(NO_TILE) };
        Ok(self
            .codes
            .entry(tile)
            .or_insert_with(|| format!("{number}{}", flip_letters(tile.flips))))
    }

    /// The number of a white tile that fills one cell.
    pub fn white_tile(&mut self) -> u32 {
        let entry = TilesetEntry {
            image: self.images.add_white_pixel(),
            size: Some(pixel_pair(self.map.cell_size)),
            ..TilesetEntry::default()
        };
        self.first_number_of(entry, 1)
    }

    fn add_tile(
        &mut self,
        tile: &SourceTile,
        notes: &mut ImportNotes,
    ) -> Result<Option<u32>, Problem> {
        let mut frames = Vec::new();
        for frame in tile.animation.iter().filter(|frame| frame.milliseconds > 0) {
            if let Some(number) = self.number_of(Some(&frame.picture), tile, notes)? {
                let seconds = f64::from(frame.milliseconds) / 1000.0;
                frames.push(pair(number, seconds.min(limits::TILE_FRAME_SECONDS)));
            }
        }
        if frames.is_empty() {
            return self.number_of(tile.picture.as_ref(), tile, notes);
        }
        // It gets a new number, because another tile may show the same picture and stand still.
        let number = self.take_numbers(1);
        self.animations.push(AnimationEntry { tile: Number(number.into()), frames });
        Ok(Some(number))
    }

    /// The number of a picture that is drawn in the place of `tile`.
    fn number_of(
        &mut self,
        picture: Option<&SourcePicture>,
        tile: &SourceTile,
        notes: &mut ImportNotes,
    ) -> Result<Option<u32>, Problem> {
        let image = self.images.copy(picture, &tile.label, notes)?;
        let (Some(image), Some(picture)) = (image, picture) else { return Ok(None) };
        let layout = TileLayout::of(picture, image.size);
        let frame = pair(picture.texels.width, picture.texels.height);
        let size = pixel_pair(tile.size_on_grid);
        let entry = TilesetEntry {
            image: image.path,
            first: None,
            frame: Some(frame),
            origin: (layout.left != 0 || layout.top != 0).then(|| pair(layout.left, layout.top)),
            spacing: (layout.spacing > 0).then(|| Number(layout.spacing.into())),
            size: (size != frame).then_some(size),
            offset: pixel_pair_unless_zero(tile.offset_on_grid),
        };
        Ok(Some(self.first_number_of(entry, layout.tile_count) + layout.tile_index))
    }

    /// The number of a tileset's first tile. A new tileset is added to the list.
    fn first_number_of(&mut self, entry: TilesetEntry, tile_count: u32) -> u32 {
        let indexes = self.tilesets_by_image.entry(entry.image.clone()).or_default();
        if let Some(&known) = indexes.iter().find(|&&index| self.tilesets[index].entry == entry) {
            return self.tilesets[known].first_number;
        }
        indexes.push(self.tilesets.len());
        let first_number = self.take_numbers(tile_count);
        self.tilesets.push(NumberedTileset { entry, first_number });
        first_number
    }

    /// The first of `count` numbers that no tile has yet.
    fn take_numbers(&mut self, count: u32) -> u32 {
        let first = self.next_number;
        self.next_number = first.saturating_add(count).min(HIGHEST_FIRST_NUMBER);
        first
    }
}

impl TileLayout {
    /// A picture that is in no grid becomes a tileset of one tile.
    fn of(SourcePicture { texels, gaps, .. }: &SourcePicture, image: PixelSize) -> Self {
        let Some(SheetGaps { margin, spacing }) = *gaps else {
            return Self {
                left: texels.x,
                top: texels.y,
                spacing: 0,
                tile_count: 1,
                tile_index: 0,
            };
        };
        let step_x = texels.width + spacing;
        let step_y = texels.height + spacing;
        let columns = (image.width + spacing - margin) / step_x;
        let rows = (image.height + spacing - margin) / step_y;
        let column = (texels.x - margin) / step_x;
        let row = (texels.y - margin) / step_y;
        Self {
            left: margin,
            top: margin,
            spacing,
            tile_count: columns * rows,
            tile_index: row * columns + column,
        }
    }
}

fn flip_letters(flips: TileFlips) -> String {
    let mut letters = String::new();
    if flips.horizontal {
        letters.push('x');
    }
    if flips.vertical {
        letters.push('y');
    }
    if flips.diagonal {
        letters.push('d');
    }
    letters
}

/// Rounded to a hundredth of a pixel, which hides the rounding errors of `f32`.
pub fn pixel_pair(point: Point) -> Pair {
    let rounded = |length: f32| (f64::from(length) * 100.0).round() / 100.0;
    pair(rounded(point.x), rounded(point.y))
}

pub fn pixel_pair_unless_zero(offset: Point) -> Option<Pair> {
    if offset == Point::default() { None } else { Some(pixel_pair(offset)) }
}
