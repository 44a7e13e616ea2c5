//! A Tiled map's look, as the level's scenery.

use super::Notes;
use super::images::{Copied, Images};
use super::layers::{Layer, Layers};
use super::objects::{Cast, Part, Role};
use super::shape::{self, Placed};
use crate::content::schema::{
    GraphicEntry, LayerEntry, Number, Pair, SceneryEntry, StampEntry, TilesetEntry, pair,
};
use crate::content::{Point, Problem, Texels};
use std::collections::HashMap;
use tiled::{DrawOrder, ImageLayer, LayerType, RenderOrder, TileLayer, Tileset};

/// The most copies of a repeated image.
const REPEATS: f32 = 65_536.0;

pub struct Look<'a> {
    layers: &'a Layers<'a>,
    images: Images<'a>,
    /// Those that are used, each with the number of its first tile.
    tilesets: Vec<(TilesetEntry, u32)>,
    next_number: u32,
    /// How a row spells each tile that has been met.
    words: HashMap<(*const Tileset, u32, [bool; 3]), String>,
}

impl<'a> Look<'a> {
    pub fn new(layers: &'a Layers<'a>, images: Images<'a>) -> Self {
        Self { layers, images, tilesets: Vec::new(), next_number: 1, words: HashMap::new() }
    }

    /// A map that draws nothing gets none, and so the built-in grass and walls.
    pub fn scenery(
        mut self,
        cast: &Cast,
        notes: &mut Notes,
    ) -> Result<Option<SceneryEntry>, Problem> {
        let mut entries = Vec::new();
        for layer in &self.layers.all {
            if !layer.style.visible {
                notes.add("hidden layers, which are not drawn", format!("{:?}", layer.own.name));
                continue;
            }
            let tint = layer.style.tint.map(|share| Number((f64::from(share) * 255.0).round()));
            let tint = Some(tint).filter(|tint| *tint != [Number(255.0); 4]);
            let mut entry =
                LayerEntry { name: layer.own.name.clone(), tint, ..LayerEntry::default() };
            match layer.own.layer_type() {
                LayerType::Tiles(tiles) => {
                    entry.offset = unless_zero(layer.style.offset);
                    entry.rows = self.rows(&tiles, notes)?;
                }
                LayerType::Objects(objects) => {
                    let is_here = |part: &&Part| std::ptr::addr_eq(part.layer, layer);
                    let mut parts = Vec::from_iter(cast.parts.iter().filter(is_here));
                    if objects.draw_order == DrawOrder::TopDown {
                        parts.sort_by(|a, b| a.object.y.total_cmp(&b.object.y));
                    }
                    for part in parts {
                        entry.stamps.extend(self.stamp(part, notes)?);
                    }
                }
                LayerType::Image(image) => entry.stamps = self.picture(layer, image, notes)?,
                LayerType::Group(_) => {}
            }
            entries.extend(Some(entry).filter(|it| !it.rows.is_empty() || !it.stamps.is_empty()));
        }
        if entries.is_empty() {
            return Ok(None);
        }
        let layers = self.background()?.into_iter().chain(entries).collect();
        let numbered =
            |(entry, first): (_, u32)| TilesetEntry { first: Some(Number(first.into())), ..entry };
        let tilesets = self.tilesets.into_iter().map(numbered).collect();
        Ok(Some(SceneryEntry { cell: pixels(self.layers.cell), tilesets, layers }))
    }

    /// A tile as a mob's only frame, at the size that `object` gives it.
    pub fn graphic(
        &mut self,
        tile: Placed,
        object: &tiled::ObjectData,
        notes: &mut Notes,
    ) -> Result<Option<GraphicEntry>, Problem> {
        Ok(self.find(tile, notes)?.map(|(image, Texels { x, y, width, height })| {
            let cells = (tile.area_of(object).size.x / self.layers.cell.x).clamp(0.25, 8.0);
            GraphicEntry {
                image: image.path,
                origin: Some(pair(x, y)),
                frame: Some(pair(width, height)),
                pixels_per_cell: Some(Number((width as f32 / cells).round().max(1.0).into())),
                ..GraphicEntry::default()
            }
        }))
    }

    fn background(&mut self) -> Result<Option<LayerEntry>, Problem> {
        let Some(colour) = self.layers.map.background_color else { return Ok(None) };
        let size = Some(pixels(self.layers.cell));
        let white = TilesetEntry { image: self.images.white()?, size, ..TilesetEntry::default() };
        let row = format!("{}*{}", self.first_of(white, 1), self.layers.width);
        Ok(Some(LayerEntry {
            name: "background colour".to_owned(),
            tint: Some(
                [colour.red, colour.green, colour.blue, colour.alpha].map(|n| Number(n.into())),
            ),
            rows: vec![row; self.layers.height as usize],
            ..LayerEntry::default()
        }))
    }

    fn rows(&mut self, tiles: &TileLayer<'a>, notes: &mut Notes) -> Result<Vec<String>, Problem> {
        let mut rows = Vec::new();
        for y in 0..self.layers.height {
            let row =
                Vec::from_iter(self.layers.row(tiles, y).map(|tile| tile.map(Placed::in_layer)));
            let drawn = &row[..row.iter().rposition(Option::is_some).map_or(0, |last| last + 1)];
            let mut text = String::new();
            for run in drawn.chunk_by(|a, b| a.map(Placed::key) == b.map(Placed::key)) {
                text += run[0].map_or(Ok("0"), |tile| self.word(tile, notes))?;
                text.extend((run.len() > 1).then(|| format!("*{}", run.len())));
                text.push(' ');
            }
            text.pop();
            rows.push(text);
        }
        rows.truncate(rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1));
        Ok(if self.tilesets.is_empty() { Vec::new() } else { rows })
    }

    fn stamp(&mut self, part: &Part, notes: &mut Notes) -> Result<Option<StampEntry>, Problem> {
        let is_mob = matches!(part.role, Role::Start | Role::Spawner);
        let Some(mut tile) = part.tile.filter(|_| !is_mob) else { return Ok(None) };
        if !part.object.visible {
            notes.add("hidden objects, which are not drawn", part.name());
            return Ok(None);
        } else if part.object.opacity != 1.0 {
            notes.add("objects that lose their opacity", part.name());
        }
        let quarters = (part.object.rotation / 90.0).round();
        if (part.object.rotation - quarters * 90.0).abs() > 0.5 {
            notes.add("objects turned to the nearest quarter turn", part.name());
        }
        let mut size = tile.area_of(&part.object).size;
        for _ in 0..(quarters as i32).rem_euclid(4) {
            let [across, down, swapped] = tile.flips;
            (tile.flips, size) = ([!down, across, !swapped], Point::new(size.y, size.x));
        }
        let (Point { x, y }, cell) = (shape::bounds(&part.outline).centre(), self.layers.cell);
        let at = pixels(Point::new(x * cell.x, y * cell.y) - size * 0.5);
        let tile = Some(self.word(tile, notes)?.to_owned()).filter(|word| word != "0");
        Ok(tile.map(|tile| StampEntry { tile, at, size: Some(pixels(size)) }))
    }

    fn picture(
        &mut self,
        layer: &Layer,
        picture: ImageLayer,
        notes: &mut Notes,
    ) -> Result<Vec<StampEntry>, Problem> {
        let image = picture.image.as_ref().map(|image| self.images.copy(image, notes));
        let Some(image) = image.transpose()?.flatten() else { return Ok(Vec::new()) };
        let (shift, cell) = (self.layers.shift(layer), self.layers.cell);
        let (width, height) = (image.width as f32, image.height as f32);
        let copies = |repeats: bool, at: f32, side: f32, span: f32| {
            let first = -(-at).rem_euclid(side);
            if repeats { (first, ((span - first) / side).ceil()) } else { (at, 1.0) }
        };
        let (x, mut across) =
            copies(picture.repeat_x, shift.x, width, self.layers.width as f32 * cell.x);
        let (y, mut down) =
            copies(picture.repeat_y, shift.y, height, self.layers.height as f32 * cell.y);
        if across * down > REPEATS {
            notes.add("images too small to repeat over the map", format!("{:?}", layer.own.name));
            (across, down) = (1.0, 1.0);
        }
        let tile = self.first_of(TilesetEntry { image: image.path, ..TilesetEntry::default() }, 1);
        Ok(Vec::from_iter((0..(across * down) as u32).map(|index| {
            let (column, row) = (index % across as u32, index / across as u32);
            let at = pixels(Point::new(x + column as f32 * width, y + row as f32 * height));
            StampEntry { tile: tile.to_string(), at, size: None }
        })))
    }

    fn word(&mut self, tile: Placed, notes: &mut Notes) -> Result<&str, Problem> {
        if !self.words.contains_key(&tile.key()) {
            let flags = ["x", "y", "d"].into_iter().zip(tile.flips).filter(|flag| flag.1);
            let flags: String = flags.map(|flag| flag.0).collect();
            let word = self.number(tile, notes)?.map(|number| format!("{number}{flags}"));
            self.words.insert(tile.key(), word.unwrap_or("0".to_owned()));
        }
        Ok(&self.words[&tile.key()])
    }

    fn number(&mut self, tile: Placed, notes: &mut Notes) -> Result<Option<u32>, Problem> {
        let Some((image, texels)) = self.find(tile, notes)? else { return Ok(None) };
        let (set, cell) = (tile.set, self.layers.cell);
        let (size, frame) = (tile.size_in(cell), pair(texels.width, texels.height));
        if tile.data().is_some_and(|data| data.animation.is_some()) {
            notes.add("animated tiles, which stand still", tile.name());
        }
        let render_order = self.layers.map.render_order;
        if render_order != RenderOrder::RightDown && (size.x > cell.x || size.y > cell.y) {
            notes.add("large tiles overlap in the order right-down, and not", render_order);
        }
        let fitted = set.tile_render_size == tiled::TileRenderSize::Grid;
        let centring = if fitted {
            Point::new(cell.x - size.x, size.y - cell.y) * 0.5
        } else {
            Point::default()
        };
        // A picture of a collection is a tileset of one tile.
        let (origin, spacing) = if set.image.is_some() {
            ((set.margin, set.margin), set.spacing)
        } else {
            ((texels.x, texels.y), 0)
        };
        let (across, down) = (texels.width + spacing, texels.height + spacing);
        let columns = (image.width + spacing - origin.0) / across;
        let count = if set.image.is_some() {
            columns * ((image.height + spacing - origin.1) / down)
        } else {
            1
        };
        let entry = TilesetEntry {
            image: image.path,
            first: None,
            frame: Some(frame),
            origin: (origin != (0, 0)).then(|| pair(origin.0, origin.1)),
            spacing: (spacing > 0).then(|| Number(spacing.into())),
            size: Some(pixels(size)).filter(|size| *size != frame && fitted),
            offset: unless_zero(tile.offset() + centring),
        };
        let index = (texels.y - origin.1) / down * columns + (texels.x - origin.0) / across;
        Ok(Some(self.first_of(entry, count) + index))
    }

    /// The tile's image, and its place in it.
    fn find(
        &mut self,
        tile: Placed,
        notes: &mut Notes,
    ) -> Result<Option<(Copied, Texels)>, Problem> {
        let (set, data) = (tile.set, tile.data());
        let source = set.image.as_ref().or(data.as_ref().and_then(|data| data.image.as_ref()));
        let image = match source.map(|source| self.images.copy(source, notes)).transpose()? {
            Some(None) => return Ok(None),
            image => image.flatten(),
        };
        let found = image.and_then(|image| {
            let texels = match data.as_ref().and_then(|data| data.image_rect) {
                Some(part) if set.image.is_none() => {
                    let side =
                        |given: i32, whole: u32| if given > 0 { given as u32 } else { whole };
                    let (width, height) =
                        (side(part.width, image.width), side(part.height, image.height));
                    Texels { x: part.x.max(0) as u32, y: part.y.max(0) as u32, width, height }
                }
                _ => in_sheet(tile, &image)?,
            };
            let fits =
                texels.x + texels.width <= image.width && texels.y + texels.height <= image.height;
            fits.then_some((image, texels))
        });
        if found.is_none() {
            notes.add("tiles that are in no image, and are not drawn", tile.name());
        }
        Ok(found)
    }

    fn first_of(&mut self, entry: TilesetEntry, count: u32) -> u32 {
        if let Some((_, first)) = self.tilesets.iter().find(|(known, _)| *known == entry) {
            return *first;
        }
        let first = self.next_number;
        self.next_number = first.saturating_add(count).min(1 << 31);
        self.tilesets.push((entry, first));
        first
    }
}

/// Ids count by the columns that the tileset states, even if its image has grown since.
fn in_sheet(Placed { set, id, .. }: Placed, image: &Copied) -> Option<Texels> {
    let (width, height) = (set.tile_width, set.tile_height);
    let (across, down) = (width + set.spacing, height + set.spacing);
    let fitting = (image.width + set.spacing).saturating_sub(set.margin) / across;
    let columns = if set.columns > 0 { set.columns } else { fitting.max(1) };
    let start = |index: u32, step: u32| {
        index.checked_mul(step).filter(|&at| at < 1 << 20).map(|at| at + set.margin)
    };
    Some(Texels { x: start(id % columns, across)?, y: start(id / columns, down)?, width, height })
}

/// To a hundredth, which hides the noise of `f32`.
fn pixels(Point { x, y }: Point) -> Pair {
    let rounded = |length: f32| (f64::from(length) * 100.0).round() / 100.0;
    pair(rounded(x), rounded(y))
}

fn unless_zero(offset: Point) -> Option<Pair> {
    (offset != Point::default()).then(|| pixels(offset))
}
