//! Turns what a map draws into the level's scenery.

use super::grid::LevelGrid;
use super::objects::{MapObject, ObjectRole};
use super::tilesets::{NO_TILE, UsedTilesets, pixel_pair, pixel_pair_unless_zero};
use crate::content::schema::{LayerEntry, Number, SceneryEntry, StampEntry};
use crate::content::{Area, Point, Problem};
use crate::import::ImportNotes;
use crate::import::description::{MapDescription, SourceLayer, SourceRun, SourceStamp};

/// The most copies of a repeated image.
const MOST_COPIES: f32 = 65_536.0;
/// In degrees.
const QUARTER_TURN: f32 = 90.0;
/// In degrees. A rotation that is rounded by less than this is not worth a note.
const UNNOTICED_ROTATION: f32 = 0.5;

pub struct SceneryBuilder<'a> {
    map: &'a MapDescription,
    grid: &'a LevelGrid,
    tilesets: UsedTilesets<'a>,
    notes: &'a mut ImportNotes,
}

/// The copies of an image along one axis of the map.
struct ImageRepeats {
    /// Where the first copy starts, in pixels.
    start: f32,
    count: f32,
}

impl<'a> SceneryBuilder<'a> {
    pub fn new(
        map: &'a MapDescription,
        grid: &'a LevelGrid,
        tilesets: UsedTilesets<'a>,
        notes: &'a mut ImportNotes,
    ) -> Self {
        Self { map, grid, tilesets, notes }
    }

    /// A map that draws nothing has no scenery, and so gets the built-in grass and walls.
    pub fn build(mut self, mut objects: &[MapObject]) -> Result<Option<SceneryEntry>, Problem> {
        let mut entries = Vec::new();
        let mut is_past_the_mobs = false;
        for layer in &self.map.layers {
            let (on_layer, later) = objects.split_at(layer.objects.len());
            objects = later;
            let mut entry = self.layer_entry(layer, on_layer)?;
            if !entry.rows.is_empty() || !entry.stamps.is_empty() {
                // The lowest layer is the ground, whatever its name is.
                entry.above = !entries.is_empty() && self.is_above(layer, is_past_the_mobs);
                if entry.above {
                    self.notes.add("layers that are drawn above the mobs", layer.label());
                    is_past_the_mobs = true;
                }
                entries.push(entry);
            }
            is_past_the_mobs |= !entries.is_empty() && on_layer.iter().any(is_mob);
        }
        if entries.is_empty() {
            return Ok(None);
        }
        if let Some(colour) = self.map.background {
            entries.insert(0, self.background(colour));
        }
        Ok(Some(self.tilesets.into_scenery(entries)))
    }

    /// A layer that does not say keeps its place in the order, unless it is walls or hides too much.
    fn is_above(&self, layer: &SourceLayer, is_past_the_mobs: bool) -> bool {
        let tiles: i32 = layer.runs.iter().map(|run| run.count).sum();
        let is_sparse = (1..=self.grid.width * self.grid.height / 2).contains(&tiles);
        layer.above.unwrap_or(is_past_the_mobs && is_sparse && layer.solid != Some(true))
    }

    fn layer_entry(
        &mut self,
        layer: &SourceLayer,
        objects: &[MapObject],
    ) -> Result<LayerEntry, Problem> {
        let mut entry = LayerEntry {
            name: layer.name.clone(),
            tint: tint_unless_white(layer.tint),
            ..LayerEntry::default()
        };
        if !layer.visible {
            return Ok(entry);
        }
        entry.offset = pixel_pair_unless_zero(layer.offset);
        entry.rows = self.tile_rows(layer)?;
        for &stamp in &layer.stamps {
            for copy in self.copies_of(stamp, layer) {
                entry.stamps.extend(self.stamp_entry(copy)?);
            }
        }
        let mut objects: Vec<&MapObject> = objects.iter().collect();
        if layer.draws_top_down {
            let y_of = |object: &MapObject| object.source.rotation.pivot.y;
            objects.sort_by(|a, b| y_of(a).total_cmp(&y_of(b)));
        }
        for object in objects {
            if let Some(stamp) = self.stamp_of(object) {
                entry.stamps.extend(self.stamp_entry(stamp)?);
            }
        }
        Ok(entry)
    }

    /// A layer of white tiles, tinted with the colour.
    fn background(&mut self, colour: [u8; 4]) -> LayerEntry {
        let row = format!("{}*{}", self.tilesets.white_tile(), self.grid.width);
        LayerEntry {
            name: "background colour".to_owned(),
            tint: Some(colour.map(|channel| Number(channel.into()))),
            rows: vec![row; self.grid.height as usize],
            ..LayerEntry::default()
        }
    }

    /// Empty rows at the bottom are left out.
    fn tile_rows(&mut self, layer: &SourceLayer) -> Result<Vec<String>, Problem> {
        let mut runs = layer.runs.clone();
        runs.sort_by_key(|run| (run.y, run.x));
        let mut rows = Vec::new();
        for row in runs.chunk_by(|a, b| a.y == b.y) {
            let text = self.tile_row(row)?;
            if !text.is_empty() {
                rows.resize((row[0].y - self.grid.top) as usize, String::new());
                rows.push(text);
            }
        }
        Ok(rows)
    }

    /// Three equal tiles in a row are written like `7*3`. Empty cells at the end are left out.
    fn tile_row(&mut self, runs: &[SourceRun]) -> Result<String, Problem> {
        let mut words = Vec::new();
        let mut x = self.grid.left;
        for run in runs {
            let code = self.tilesets.code_of(run.tile, self.notes)?;
            // Only a damaged map has chunks that overlap.
            let start = run.x.max(x);
            let end = run.x + run.count;
            if code == NO_TILE || start >= end {
                continue;
            }
            if start > x {
                words.push(repeated(NO_TILE, start - x));
            }
            words.push(repeated(code, end - start));
            x = end;
        }
        Ok(words.join(" "))
    }

    /// What an object draws. A rotation is done with flips, so it has only four angles.
    fn stamp_of(&mut self, object: &MapObject) -> Option<SourceStamp> {
        let source = object.source;
        // The game draws the player and the mobs itself.
        if is_mob(object) || source.is_hidden {
            return None;
        }
        let SourceStamp { mut tile, area } = source.stamp?;
        let turns = (source.rotation.degrees / QUARTER_TURN).round();
        if (source.rotation.degrees - turns * QUARTER_TURN).abs() > UNNOTICED_ROTATION {
            self.notes.add("objects turned to the nearest quarter turn", &source.label);
        }
        let mut size = area.size;
        for _ in 0..(turns as i32).rem_euclid(4) {
            tile.flips = tile.flips.turned_clockwise();
            size = Point::new(size.y, size.x);
        }
        let corner = source.rotation.apply(area.centre()) - size * 0.5;
        Some(SourceStamp { tile, area: Area { corner, size } })
    }

    fn stamp_entry(&mut self, stamp: SourceStamp) -> Result<Option<StampEntry>, Problem> {
        let code = self.tilesets.code_of(stamp.tile, self.notes)?;
        if code == NO_TILE {
            return Ok(None);
        }
        let Area { corner, size } = stamp.area;
        Ok(Some(StampEntry {
            tile: code.to_owned(),
            at: pixel_pair(corner - self.grid.corner()),
            size: Some(pixel_pair(size)),
        }))
    }

    /// The stamp itself, or as many copies as cover the map if its layer repeats.
    fn copies_of(&mut self, stamp: SourceStamp, layer: &SourceLayer) -> Vec<SourceStamp> {
        let size = stamp.area.size;
        let shift = layer.offset - self.grid.corner();
        let position = stamp.area.corner + shift;
        let map_size = self.grid.in_pixels(self.grid.area().size);
        let mut across = ImageRepeats::single(position.x);
        if layer.repeats_across && size.x > 0.0 {
            across = ImageRepeats::repeated(position.x, size.x, map_size.x);
        }
        let mut down = ImageRepeats::single(position.y);
        if layer.repeats_down && size.y > 0.0 {
            down = ImageRepeats::repeated(position.y, size.y, map_size.y);
        }
        if across.count * down.count > MOST_COPIES {
            self.notes.add("images too small to repeat over the map", layer.label());
            return vec![stamp];
        }

        let mut copies = Vec::new();
        for row in 0..down.count as u32 {
            for column in 0..across.count as u32 {
                let x = across.start + column as f32 * size.x;
                let y = down.start + row as f32 * size.y;
                let area = Area { corner: Point::new(x, y) - shift, size };
                copies.push(SourceStamp { area, ..stamp });
            }
        }
        copies
    }
}

fn is_mob(object: &MapObject) -> bool {
    matches!(object.role, ObjectRole::Start | ObjectRole::Spawner)
}

fn repeated(code: &str, count: i32) -> String {
    if count == 1 { code.to_owned() } else { format!("{code}*{count}") }
}

impl ImageRepeats {
    fn single(position: f32) -> Self {
        Self { start: position, count: 1.0 }
    }

    /// Enough copies to cover the map, lined up with a copy at `position`.
    fn repeated(position: f32, image_length: f32, map_length: f32) -> Self {
        let overhang = (-position).rem_euclid(image_length);
        Self { start: -overhang, count: ((map_length + overhang) / image_length).ceil() }
    }
}

fn tint_unless_white(tint: [f32; 4]) -> Option<[Number; 4]> {
    let channels = tint.map(|share| Number((f64::from(share) * 255.0).round()));
    if channels == [Number(255.0); 4] { None } else { Some(channels) }
}
