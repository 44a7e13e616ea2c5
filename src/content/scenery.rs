//! A map's own look: layers of tiles from tilesets, drawn in place of the legend's tiles.

use super::library::Sheets;
use super::schema::{LayerEntry, Number, Pair, SceneryEntry, TilesetEntry};
use super::{Area, Cell, Image, Map, Point, Spot, Texels, limits};
use std::{collections::HashMap, sync::Arc};

#[derive(Debug)]
pub struct Scenery {
    looks: Vec<Look>,
    /// The lowest first.
    layers: Vec<Layer>,
    reach: f32,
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

/// A tile that some layer uses. Lengths are in pixels of the scenery.
#[derive(Debug)]
struct Look {
    image: Arc<Image>,
    texels: Texels,
    size: Point,
    offset: Point,
    /// How many cells one pixel spans.
    scale: Point,
    colour: [u8; 4],
}

/// A look, and how it is turned.
#[derive(Clone, Copy, Debug)]
struct Turned {
    look: u32,
    flip_x: bool,
    flip_y: bool,
    transposed: bool,
}

#[derive(Debug)]
struct Layer {
    tint: [u8; 4],
    offset: Point,
    /// Runs and not cells, so that a layer costs no more memory than its text.
    rows: Vec<Vec<Run>>,
    /// Tiles placed freely, each with the cell that anchors it.
    stamps: Vec<(Cell, Area, Turned)>,
}

#[derive(Debug)]
struct Run {
    first: i16,
    last: i16,
    tile: Turned,
}

impl Scenery {
    pub(super) fn new(
        entry: &SceneryEntry,
        map: &Map,
        sheets: Sheets,
        spot: &Spot,
    ) -> Option<Self> {
        let cell = size(entry.cell, &spot.at("cell"));
        let scale = Point::new(1.0 / cell.x, 1.0 / cell.y);
        let (tilesets, looks, known) = Default::default();
        let mut reader = Reader { map, sheets, scale, tilesets, looks, known, reach: 0.0 };
        reader.read_tilesets(&entry.tilesets, &spot.at("tilesets"));
        if entry.layers.len() > limits::LAYERS {
            spot.at("layers").error(format!("the limit is {} layers", limits::LAYERS));
            return None;
        }
        let layers = entry.layers.iter().enumerate();
        let layers =
            layers.map(|(i, layer)| reader.layer(layer, &spot.at("layers").at(i))).collect();
        Some(Self { layers, looks: reader.looks, reach: reader.reach })
    }

    /// Everything anchored in this block of cells, corners included, in drawing order.
    pub fn pieces(&self, first: Cell, last: Cell) -> impl Iterator<Item = Piece<'_>> {
        self.layers.iter().flat_map(move |layer| {
            let tiles = layer.tiles(first, last).map(|(cell, tile)| {
                (self.looks[tile.look as usize].area(cell, tile, layer.offset), tile)
            });
            let inside = move |at: Cell| {
                (first.x..=last.x).contains(&at.x) && (first.y..=last.y).contains(&at.y)
            };
            let stamps = layer.stamps.iter().filter(move |stamp| inside(stamp.0));
            tiles.chain(stamps.map(|&(_, area, tile)| (area, tile))).map(move |(area, tile)| {
                let Turned { look, flip_x, flip_y, transposed } = tile;
                let Look { ref image, texels, .. } = self.looks[look as usize];
                let tint = layer.tint;
                Piece { image, texels, area, flip_x, flip_y, transposed, tint }
            })
        })
    }

    /// How many cells a piece may extend beyond its anchor.
    pub fn reach(&self) -> f32 {
        self.reach
    }

    /// The cell's tiles as seen from far away, over black. Alpha says how much of it they cover.
    pub fn colour(&self, cell: Cell) -> [u8; 4] {
        let mut mixed = [0.0_f32; 4];
        for layer in &self.layers {
            for (_, tile) in layer.tiles(cell, cell) {
                let colour = self.looks[tile.look as usize].colour;
                let [red, green, blue, alpha] = std::array::from_fn(|i| {
                    f32::from(colour[i]) * f32::from(layer.tint[i]) / 255.0
                });
                for (below, above) in mixed.iter_mut().zip([red, green, blue, 255.0]) {
                    *below += (above - *below) * alpha / 255.0;
                }
            }
        }
        mixed.map(|channel| channel.round() as u8)
    }

    pub fn images(&self) -> impl Iterator<Item = &Arc<Image>> {
        self.looks.iter().map(|look| &look.image)
    }
}

impl Layer {
    fn tiles(&self, first: Cell, last: Cell) -> impl Iterator<Item = (Cell, Turned)> {
        (first.y.max(0)..=last.y.min(self.rows.len() as i16 - 1)).flat_map(move |y| {
            let row = &self.rows[y as usize];
            let runs = row[row.partition_point(|run| run.last < first.x)..].iter();
            runs.take_while(move |run| run.first <= last.x).flat_map(move |run| {
                (run.first.max(first.x)..=run.last.min(last.x))
                    .map(move |x| (Cell::new(x, y), run.tile))
            })
        })
    }
}

impl Look {
    fn in_cells(&self, pixels: Point) -> Point {
        Point::new(pixels.x * self.scale.x, pixels.y * self.scale.y)
    }

    /// A tile larger than a cell stands on the cell's bottom left corner.
    fn area(&self, cell: Cell, tile: Turned, offset: Point) -> Area {
        let size = if tile.transposed { Point::new(self.size.y, self.size.x) } else { self.size };
        let size = self.in_cells(size);
        let corner = Point::new(cell.x.into(), f32::from(cell.y) + (1.0 - size.y));
        Area { corner: corner + self.in_cells(self.offset + offset), size }
    }
}

struct Tileset<'a> {
    first: u32,
    path: &'a str,
    spot: Spot<'a>,
    /// Its first tile; none if its image could not be loaded.
    frame: Option<Texels>,
    spacing: u32,
    size: Option<Point>,
    offset: Point,
}

struct Reader<'a> {
    map: &'a Map,
    sheets: Sheets,
    scale: Point,
    tilesets: Vec<Tileset<'a>>,
    looks: Vec<Look>,
    /// The index of each tile number's look.
    known: HashMap<u32, u32>,
    reach: f32,
}

impl<'a> Reader<'a> {
    fn read_tilesets(&mut self, entries: &'a [TilesetEntry], spot: &Spot<'a>) {
        for (index, entry) in entries.iter().enumerate() {
            let spot = spot.at(index);
            let least = self.tilesets.last().map_or(1, |before| before.first + 1);
            let pixels = |field: &str, (x, y): Pair, least: u32| {
                let side = |i, n| spot.at(field).at(i).whole(n, least..=limits::IMAGE_SIDE);
                (side(0, x), side(1, y))
            };
            let (x, y) = entry.origin.map_or((0, 0), |origin| pixels("origin", origin, 0));
            let frame = entry.frame.map(|frame| pixels("frame", frame, 1));
            let frame = self.sheets.load(&entry.image, &spot.at("image")).map(|(image, _)| {
                let (width, height) = frame.unwrap_or((image.width, image.height));
                Texels { x, y, width, height }
            });
            let spacing = |gap| spot.at("spacing").whole(gap, 0..=limits::IMAGE_SIDE);
            self.tilesets.push(Tileset {
                first: entry.first.map_or(least, |n| spot.at("first").whole(n, least..=1 << 30)),
                path: &entry.image,
                frame,
                spacing: entry.spacing.map_or(0, spacing),
                size: entry.size.map(|pair| size(pair, &spot.at("size"))),
                offset: shift(entry.offset, &spot.at("offset")),
                spot,
            });
        }
    }

    fn layer(&mut self, entry: &LayerEntry, spot: &Spot) -> Layer {
        let channel = |n: Number| spot.at("tint").whole(n, 0..=255) as u8;
        let offset = shift(entry.offset, &spot.at("offset"));
        let (mut rows, mut stamps) = (Vec::new(), Vec::new());
        if entry.rows.len() > self.map.height as usize {
            spot.at("rows")
                .error(format!("there are more rows than the map's {}", self.map.height));
        }
        for (y, row) in entry.rows.iter().enumerate().take(self.map.height as usize) {
            let row = self.row(row, offset);
            rows.push(row.map_err(|cause| spot.at("rows").at(y).error(cause)).unwrap_or_default());
        }
        for (index, stamp) in entry.stamps.iter().enumerate() {
            let spot = spot.at("stamps").at(index);
            let tile = self.tile(&stamp.tile).map_err(|cause| spot.at("tile").error(cause));
            let corner = shift(Some(stamp.at), &spot.at("at")) + offset;
            let size = stamp.size.map(|pair| size(pair, &spot.at("size")));
            if let Ok(Some(tile)) = tile {
                let look = &self.looks[tile.look as usize];
                let size = look.in_cells(size.unwrap_or(look.size));
                let area = Area { corner: look.in_cells(corner), size };
                let anchor = self.map.clamp(area.centre().cell());
                self.reach_to(area, anchor);
                stamps.push((anchor, area, tile));
            }
        }
        Layer { tint: entry.tint.map_or([255; 4], |tint| tint.map(channel)), offset, rows, stamps }
    }

    /// Reads a row such as `0*3 17 18x 5*40`.
    fn row(&mut self, text: &str, offset: Point) -> Result<Vec<Run>, String> {
        let (mut runs, mut x) = (Vec::new(), 0);
        for word in text.split_whitespace() {
            let (tile, count) = word.split_once('*').unwrap_or((word, "1"));
            let count = count.parse::<u32>().ok().filter(|&count| count > 0);
            let count = count.ok_or_else(|| format!("{word:?} needs a count after its `*`"))?;
            if count > (self.map.width - x) as u32 {
                return Err(format!("this row is longer than the map's {} cells", self.map.width));
            }
            if let Some(tile) = self.tile(tile)? {
                let cell = Cell::default();
                self.reach_to(self.looks[tile.look as usize].area(cell, tile, offset), cell);
                runs.push(Run { first: x, last: x + count as i16 - 1, tile });
            }
            x += count as i16;
        }
        Ok(runs)
    }

    /// Reads a tile such as `18xd`. There is none for 0, or where an image has failed to load.
    fn tile(&mut self, word: &str) -> Result<Option<Turned>, String> {
        let digits = word.trim_end_matches(['x', 'y', 'd']);
        let wrong = |_| format!("{word:?} is not a tile's number, with any of x, y and d after it");
        let number = digits.parse().map_err(wrong)?;
        let [flip_x, flip_y, transposed] = ['x', 'y', 'd'].map(|flag| word.contains(flag));
        let look = match self.known.get(&number) {
            None if number > 0 => self.add_look(number)?,
            known => known.copied(),
        };
        Ok(look.map(|look| Turned { look, flip_x, flip_y, transposed }))
    }

    fn add_look(&mut self, number: u32) -> Result<Option<u32>, String> {
        let missing = || format!("no tileset has a tile {number}");
        let before = self.tilesets.partition_point(|set| set.first <= number);
        let set = self.tilesets[..before].last().ok_or_else(missing)?;
        let Some((frame, (image, bitmap))) = set.frame.zip(self.sheets.load(set.path, &set.spot))
        else {
            return Ok(None);
        };
        let (across, down) = (frame.width + set.spacing, frame.height + set.spacing);
        let columns = (image.width + set.spacing).saturating_sub(frame.x) / across;
        let rows = (image.height + set.spacing).saturating_sub(frame.y) / down;
        let index = Some(number - set.first).filter(|&i| i < columns * rows).ok_or_else(missing)?;
        let (x, y) = (frame.x + index % columns * across, frame.y + index / columns * down);
        let texels = Texels { x, y, ..frame };
        let size = set.size.unwrap_or(Point::new(frame.width as f32, frame.height as f32));
        let (offset, scale, colour) = (set.offset, self.scale, bitmap.average(texels));
        self.known.insert(number, self.looks.len() as u32);
        self.looks.push(Look { image, texels, size, offset, scale, colour });
        Ok(Some(self.looks.len() as u32 - 1))
    }

    fn reach_to(&mut self, area: Area, anchor: Cell) {
        let (near, far) = (anchor.centre() - area.corner, area.far_corner() - anchor.centre());
        self.reach = self.reach.max(near.x.max(near.y).max(far.x).max(far.y) - 0.5);
    }
}

fn size((x, y): Pair, spot: &Spot) -> Point {
    let side = |index: usize, n| spot.at(index).number(n, 0.01..=1e6) as f32;
    Point::new(side(0, x), side(1, y))
}

fn shift(pair: Option<Pair>, spot: &Spot) -> Point {
    let part = |index: usize, n| spot.at(index).number(n, -1e7..=1e7) as f32;
    pair.map_or(Point::default(), |(x, y)| Point::new(part(0, x), part(1, y)))
}
