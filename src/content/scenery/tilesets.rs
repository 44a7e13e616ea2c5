//! Finds the picture of a tile's number in a scenery's tilesets.

use super::TilePicture;
use super::animation::TileAnimation;
use super::lengths::{read_offset, read_size};
use crate::content::media::ImageLoader;
use crate::content::schema::{AnimationEntry, TilesetEntry};
use crate::content::{PixelSize, Point, Texels, ValueLocation, limits};
use std::collections::HashMap;

const LARGEST_FIRST_NUMBER: u32 = 1 << 30;
const SHORTEST_FRAME_SECONDS: f64 = 0.001;

/// All tilesets of a scenery. Only the tiles that are asked for get a picture.
pub struct TileCatalogue<'a> {
    pub pictures: Vec<TilePicture>,
    pub animations: Vec<TileAnimation>,
    /// For each tile number, the index of its picture.
    picture_indexes: HashMap<u32, u32>,
    /// Sorted by their first numbers.
    tilesets: Vec<SceneryTileset<'a>>,
    images: ImageLoader,
    /// How many cells one pixel spans.
    scale: Point,
}

struct SceneryTileset<'a> {
    /// The number of its first tile.
    first_number: u32,
    path: &'a str,
    location: ValueLocation<'a>,
    /// `None` if its image could not be loaded.
    first_frame: Option<Texels>,
    spacing: u32,
    /// How large its tiles are drawn, if that differs from their frames.
    size: Option<Point>,
    offset: Point,
}

impl<'a> TileCatalogue<'a> {
    pub fn read(
        entries: &'a [TilesetEntry],
        scale: Point,
        mut images: ImageLoader,
        location: &ValueLocation<'a>,
    ) -> Self {
        let mut tilesets = Vec::new();
        let mut lowest_number = 1;
        for (index, entry) in entries.iter().enumerate() {
            let tileset =
                SceneryTileset::read(entry, lowest_number, &mut images, location.at(index));
            lowest_number = tileset.first_number + 1;
            tilesets.push(tileset);
        }
        Self {
            pictures: Vec::new(),
            animations: Vec::new(),
            picture_indexes: HashMap::new(),
            tilesets,
            images,
            scale,
        }
    }

    /// Makes each entry's number stand for its animation. Its frames are always still pictures.
    pub fn add_animations(&mut self, entries: &[AnimationEntry], location: &ValueLocation) {
        let mut animated_indexes = HashMap::new();
        for (index, entry) in entries.iter().enumerate() {
            let location = location.at(index);
            let number = location.at("tile").whole_number(entry.tile, 1..=u32::MAX);
            let animation = self.read_frames(entry, &location.at("frames"));
            let Some(first) = animation.first_picture() else { continue };
            if animated_indexes.insert(number, self.pictures.len() as u32).is_some() {
                location.at("tile").error("this tile has an animation already");
            }
            let first = self.pictures[first as usize].clone();
            self.pictures.push(TilePicture { animation: Some(self.animations.len()), ..first });
            self.animations.push(animation);
        }
        self.picture_indexes.extend(animated_indexes);
    }

    fn read_frames(&mut self, entry: &AnimationEntry, location: &ValueLocation) -> TileAnimation {
        if entry.frames.is_empty() {
            location.error("list at least one frame");
        }
        let mut animation = TileAnimation::default();
        for (index, &(tile, seconds)) in entry.frames.iter().enumerate() {
            let location = location.at(index);
            let number = location.at(0).whole_number(tile, 1..=u32::MAX);
            let lengths = SHORTEST_FRAME_SECONDS..=limits::TILE_FRAME_SECONDS;
            let seconds = location.at(1).number(seconds, lengths);
            match self.picture_index(number) {
                Ok(Some(picture)) => animation.push(picture, seconds),
                Ok(None) => {}
                Err(cause) => location.at(0).error(cause),
            }
        }
        animation
    }

    /// `Ok(None)` if the tile's image failed to load, which has been reported already.
    pub fn picture_index(&mut self, number: u32) -> Result<Option<u32>, String> {
        if let Some(&index) = self.picture_indexes.get(&number) {
            return Ok(Some(index));
        }
        let Some(picture) = self.cut_picture(number)? else { return Ok(None) };
        let index = self.pictures.len() as u32;
        self.pictures.push(picture);
        self.picture_indexes.insert(number, index);
        Ok(Some(index))
    }

    fn cut_picture(&mut self, number: u32) -> Result<Option<TilePicture>, String> {
        let missing = || format!("no tileset has a tile {number}");
        let candidates = self.tilesets.partition_point(|tileset| tileset.first_number <= number);
        let tileset = self.tilesets[..candidates].last().ok_or_else(missing)?;
        let Some(sheet) = self.images.load(tileset.path, &tileset.location) else {
            return Ok(None);
        };
        let texels = tileset.frame(number, sheet.image.size()).ok_or_else(missing)?;
        Ok(Some(TilePicture {
            image: sheet.image.clone(),
            texels,
            size: tileset.size.unwrap_or(Point::new(texels.width as f32, texels.height as f32)),
            offset: tileset.offset,
            scale: self.scale,
            colour: sheet.bitmap.average(texels),
            animation: None,
        }))
    }
}

impl<'a> SceneryTileset<'a> {
    fn read(
        entry: &'a TilesetEntry,
        lowest_number: u32,
        images: &mut ImageLoader,
        location: ValueLocation<'a>,
    ) -> Self {
        let first_frame = read_first_frame(entry, images, &location);
        let first_numbers = lowest_number..=LARGEST_FIRST_NUMBER;
        let spacings = 0..=limits::IMAGE_SIDE;
        Self {
            first_number: location.at("first").whole_number_or(
                entry.first,
                first_numbers,
                lowest_number,
            ),
            path: &entry.image,
            first_frame,
            spacing: location.at("spacing").whole_number_or(entry.spacing, spacings, 0),
            size: entry.size.map(|size| read_size(size, &location.at("size"))),
            offset: read_offset(entry.offset, &location.at("offset")),
            location,
        }
    }

    /// Where the tile with this number is in the image. Tiles are counted in reading order.
    fn frame(&self, number: u32, sheet: PixelSize) -> Option<Texels> {
        let first = self.first_frame?;
        let step_x = first.width + self.spacing;
        let step_y = first.height + self.spacing;
        let columns = (sheet.width + self.spacing).saturating_sub(first.x) / step_x;
        let rows = (sheet.height + self.spacing).saturating_sub(first.y) / step_y;
        let index = number - self.first_number;
        if index >= columns * rows {
            return None;
        }
        let x = first.x + index % columns * step_x;
        let y = first.y + index / columns * step_y;
        Some(Texels { x, y, ..first })
    }
}

/// Without a `frame`, the whole image is one tile.
fn read_first_frame(
    entry: &TilesetEntry,
    images: &mut ImageLoader,
    location: &ValueLocation,
) -> Option<Texels> {
    let (x, y) = location.at("origin").pixel_position(entry.origin);
    let size = entry.frame.map(|frame| location.at("frame").pixel_size(frame));
    let sheet = images.load(&entry.image, &location.at("image"))?;
    let PixelSize { width, height } = size.unwrap_or(sheet.image.size());
    Some(Texels { x, y, width, height })
}
