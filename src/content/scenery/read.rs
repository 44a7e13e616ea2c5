//! Turns the `scenery` of a level's file into a [`Scenery`].

use super::lengths::{read_offset, read_size};
use super::tilesets::TileCatalogue;
use super::{OrientedTile, Scenery, SceneryHeight, SceneryLayer, TilePicture, TileRun, TileStamp};
use crate::content::media::ImageLoader;
use crate::content::schema::{LayerEntry, Number, SceneryEntry, StampEntry};
use crate::content::{Area, Cell, Map, Point, ValueLocation, limits};

/// The tile number of an empty cell.
const NO_TILE: u32 = 0;
/// White changes no colour.
const NO_TINT: [u8; 4] = [u8::MAX; 4];

impl Scenery {
    pub(in crate::content) fn read(
        entry: &SceneryEntry,
        map: &Map,
        images: ImageLoader,
        location: &ValueLocation,
    ) -> Option<Self> {
        let cell = read_size(entry.cell, &location.at("cell"));
        let scale = Point::new(1.0 / cell.x, 1.0 / cell.y);
        let mut tiles =
            TileCatalogue::read(&entry.tilesets, scale, images, &location.at("tilesets"));
        tiles.add_animations(&entry.animations, &location.at("animations"));
        if entry.layers.len() > limits::LAYERS {
            location.at("layers").error(format!("the limit is {} layers", limits::LAYERS));
            return None;
        }
        let mut reader = SceneryReader { map, tiles, reach: 0.0 };
        let mut layers = Vec::new();
        for (index, layer) in entry.layers.iter().enumerate() {
            layers.push(reader.layer(layer, &location.at("layers").at(index)));
        }
        let TileCatalogue { pictures, animations, .. } = reader.tiles;
        Some(Self { layers, pictures, animations, reach: reader.reach })
    }
}

struct SceneryReader<'a> {
    map: &'a Map,
    tiles: TileCatalogue<'a>,
    /// The farthest that any tile so far extends beyond its anchor, in cells.
    reach: f32,
}

impl SceneryReader<'_> {
    fn layer(&mut self, entry: &LayerEntry, location: &ValueLocation) -> SceneryLayer {
        let offset = read_offset(entry.offset, &location.at("offset"));
        let rows = self.rows(&entry.rows, offset, &location.at("rows"));
        let mut stamps = Vec::new();
        for (index, stamp) in entry.stamps.iter().enumerate() {
            if let Some(stamp) = self.stamp(stamp, offset, &location.at("stamps").at(index)) {
                stamps.push(stamp);
            }
        }
        let tint = read_tint(entry.tint, &location.at("tint"));
        let height = if entry.above { SceneryHeight::AboveMobs } else { SceneryHeight::BelowMobs };
        SceneryLayer { height, tint, offset, rows, stamps }
    }

    fn rows(
        &mut self,
        texts: &[String],
        offset: Point,
        location: &ValueLocation,
    ) -> Vec<Vec<TileRun>> {
        let height = self.map.height as usize;
        if texts.len() > height {
            location.error(format!("there are more rows than the map's {height}"));
        }
        let mut rows = Vec::new();
        for (y, text) in texts.iter().enumerate().take(height) {
            match self.row(text, offset) {
                Ok(runs) => rows.push(runs),
                Err(cause) => {
                    location.at(y).error(cause);
                    rows.push(Vec::new());
                }
            }
        }
        rows
    }

    /// Reads a row such as `0*3 17 18x 5*40`.
    fn row(&mut self, text: &str, offset: Point) -> Result<Vec<TileRun>, String> {
        let mut runs = Vec::new();
        let mut x = 0;
        for word in text.split_whitespace() {
            let (tile, count) = word.split_once('*').unwrap_or((word, "1"));
            let Ok(count @ 1..) = count.parse::<u32>() else {
                return Err(format!("{word:?} needs a count after its `*`"));
            };
            if count > (self.map.width - x) as u32 {
                return Err(format!("this row is longer than the map's {} cells", self.map.width));
            }
            if let Some(tile) = self.tile(tile)? {
                // A tile extends equally far from any cell, so measuring one is enough.
                let cell = Cell::default();
                let area = self.picture(tile).area(cell, tile, offset);
                self.extend_reach(area, cell);
                runs.push(TileRun { first_x: x, last_x: x + count as i16 - 1, tile });
            }
            x += count as i16;
        }
        Ok(runs)
    }

    fn stamp(
        &mut self,
        entry: &StampEntry,
        offset: Point,
        location: &ValueLocation,
    ) -> Option<TileStamp> {
        let tile = match self.tile(&entry.tile) {
            Ok(tile) => tile,
            Err(cause) => {
                location.at("tile").error(cause);
                None
            }
        };
        let corner = read_offset(Some(entry.at), &location.at("at")) + offset;
        let size = entry.size.map(|size| read_size(size, &location.at("size")));

        let tile = tile?;
        let picture = self.picture(tile);
        let size = size.unwrap_or(picture.size);
        let area = Area { corner: picture.in_cells(corner), size: picture.in_cells(size) };
        let anchor = self.map.clamp(area.centre().cell());
        self.extend_reach(area, anchor);
        Some(TileStamp { anchor, area, tile })
    }

    /// Reads a tile such as `18xd`. There is none for 0, or where an image has failed to load.
    fn tile(&mut self, word: &str) -> Result<Option<OrientedTile>, String> {
        let Ok(number) = word.trim_end_matches(['x', 'y', 'd']).parse() else {
            return Err(format!(
                "{word:?} is not a tile's number, with any of x, y and d after it"
            ));
        };
        if number == NO_TILE {
            return Ok(None);
        }
        let Some(picture) = self.tiles.picture_index(number)? else { return Ok(None) };
        Ok(Some(OrientedTile {
            picture,
            flip_x: word.contains('x'),
            flip_y: word.contains('y'),
            transposed: word.contains('d'),
        }))
    }

    fn picture(&self, tile: OrientedTile) -> &TilePicture {
        &self.tiles.pictures[tile.picture as usize]
    }

    fn extend_reach(&mut self, area: Area, anchor: Cell) {
        const HALF_CELL: f32 = 0.5;
        let before = anchor.centre() - area.corner;
        let after = area.far_corner() - anchor.centre();
        let from_centre = before.x.max(before.y).max(after.x).max(after.y);
        self.reach = self.reach.max(from_centre - HALF_CELL);
    }
}

fn read_tint(tint: Option<[Number; 4]>, location: &ValueLocation) -> [u8; 4] {
    let Some(channels) = tint else { return NO_TINT };
    channels.map(|channel| location.whole_number(channel, 0..=u8::MAX.into()) as u8)
}
