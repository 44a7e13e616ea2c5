//! A Tiled tileset: where each tile is in its image, and how Tiled draws it.

use super::outline::{outline_of, rotation_of};
use super::project::ProjectTypes;
use super::schema::{TiledColour, TiledProperties, TiledTile, TiledTileset, first_given};
use crate::content::files::Place;
use crate::content::{Area, PixelSize, Point, Problem, Texels};
use crate::import::ImportNotes;
use crate::import::description::{SheetGaps, SourceFrame, SourceImage, SourcePicture, SourceTile};
use crate::import::source_file::SourceFile;
use std::collections::HashMap;

pub struct LoadedTileset {
    written: TiledTileset,
    /// Its paths start at this file.
    file: Place,
    /// Only a tile with properties, shapes, frames or an image of its own is listed.
    tiles: HashMap<u32, TiledTile>,
    /// `None` for a collection of images.
    sheet: Option<TileSheet>,
}

/// One image that is cut into tiles.
struct TileSheet {
    image: SourceImage,
    tile: PixelSize,
    gaps: SheetGaps,
    columns: u32,
}

impl LoadedTileset {
    pub fn new(mut written: TiledTileset, file: &SourceFile) -> Result<Self, Problem> {
        let mut tiles = HashMap::new();
        for (key, tile) in std::mem::take(&mut written.tiles).0 {
            tiles.insert(key.and_then(|key| key.parse().ok()).unwrap_or(tile.id), tile);
        }
        for (id, properties) in std::mem::take(&mut written.tileproperties) {
            tiles.entry(id).or_insert_with(TiledTile::default).properties = properties;
        }
        let mut sheet = None;
        if !written.image.is_empty() {
            let problem = |cause| format!("the tileset {:?}: {cause}", written.name);
            let read = TileSheet::new(&written, &file.place);
            sheet =
                Some(read.map_err(|cause| file.problem_at(written.span.clone(), problem(cause)))?);
        }
        Ok(Self { written, file: file.place.clone(), tiles, sheet })
    }

    pub fn describe(&self, id: u32, cell_size: Point, types: &ProjectTypes) -> SourceTile {
        let label = format!("tile {id} of {:?}", self.written.name);
        let Some(picture) = self.picture(id) else {
            return SourceTile {
                label,
                size: cell_size,
                size_on_grid: cell_size,
                ..Default::default()
            };
        };
        let mut tile = SourceTile::plain(label, picture);
        let is_cell_sized = self.written.tilerendersize == "grid";
        let frame = if is_cell_sized { cell_size } else { tile.size };
        let area = self.drawn_in(Area { corner: Point::default(), size: frame }, tile.size);
        tile.size_on_grid = area.size;
        tile.offset_on_grid = Point::new(area.corner.x, area.far_corner().y - frame.y);
        if let Some(written) = self.tiles.get(&id) {
            self.add_details(&mut tile, written, types);
        }
        tile
    }

    /// Those that are set on the tile itself, without the defaults of its class.
    pub fn properties_of(&self, id: u32) -> TiledProperties {
        self.tiles.get(&id).map(|tile| tile.properties.clone()).unwrap_or_default()
    }

    /// In Tiled, a tile does not take on the properties of its tileset.
    pub fn note_own_properties(&self, notes: &mut ImportNotes) {
        for key in self.written.properties.0.keys() {
            let reason = "properties of a whole tileset, which count only if set on its tiles";
            notes.add(reason, format!("{key:?} of {:?}", self.written.name));
        }
    }

    /// Where a tile of this size is drawn, when Tiled scales it to `frame`.
    pub fn drawn_in(&self, frame: Area, size: Point) -> Area {
        let mut scale = Point::new(frame.size.x / size.x.max(1.0), frame.size.y / size.y.max(1.0));
        if self.written.fillmode == "preserve-aspect-fit" {
            let smaller = scale.x.min(scale.y);
            scale = Point::new(smaller, smaller);
        }
        let drawn_size = Point::new(size.x * scale.x, size.y * scale.y);
        // The offset grows with the tile.
        let offset = self.written.tileoffset;
        let offset = Point::new(offset.x.0 * scale.x, offset.y.0 * scale.y);
        Area { corner: frame.corner + (frame.size - drawn_size) * 0.5 + offset, size: drawn_size }
    }

    /// The point of a tile that lies at its object's position, as a share of the tile's size.
    pub fn anchor(&self) -> Point {
        match self.written.objectalignment.as_str() {
            "topleft" => Point::new(0.0, 0.0),
            "top" => Point::new(0.5, 0.0),
            "topright" => Point::new(1.0, 0.0),
            "left" => Point::new(0.0, 0.5),
            "center" => Point::new(0.5, 0.5),
            "right" => Point::new(1.0, 0.5),
            "bottom" => Point::new(0.5, 1.0),
            "bottomright" => Point::new(1.0, 1.0),
            _ => Point::new(0.0, 1.0),
        }
    }

    fn add_details(&self, tile: &mut SourceTile, written: &TiledTile, types: &ProjectTypes) {
        tile.class = first_given([&written.class, &written.kind]).to_owned();
        tile.properties = types.resolve(&tile.class, &written.properties);
        for object in written.objectgroup.iter().flat_map(|group| &group.objects) {
            let rotation = rotation_of(object);
            let outline = outline_of(object).into_iter().map(|point| rotation.apply(point));
            tile.collision_shapes.push(outline.collect());
        }
        for frame in &written.animation {
            if let Some(picture) = self.picture(frame.tileid) {
                tile.animation.push(SourceFrame { picture, milliseconds: frame.duration.count() });
            }
        }
    }

    fn picture(&self, id: u32) -> Option<SourcePicture> {
        if let Some(sheet) = &self.sheet {
            return Some(sheet.picture(id));
        }
        let tile = self.tiles.get(&id).filter(|tile| !tile.image.is_empty())?;
        let image = source_image(&self.file, &tile.image, tile.transparentcolor);
        let mut texels = Texels {
            x: tile.x.count(),
            y: tile.y.count(),
            width: tile.width.count(),
            height: tile.height.count(),
        };
        if texels.width == 0 || texels.height == 0 {
            let stated =
                PixelSize { width: tile.imagewidth.count(), height: tile.imageheight.count() };
            let PixelSize { width, height } = image.size().unwrap_or(stated);
            texels = Texels { x: 0, y: 0, width, height };
        }
        Some(SourcePicture { image, texels, gaps: None })
    }
}

impl TileSheet {
    fn new(written: &TiledTileset, file: &Place) -> Result<Self, String> {
        let image = source_image(file, &written.image, written.transparentcolor);
        let width = written.tilewidth.side("tilewidth")?;
        let height = written.tileheight.side("tileheight")?;
        let gaps = SheetGaps { margin: written.margin.count(), spacing: written.spacing.count() };
        // Ids count by the columns that the tileset states, even if its image has grown since.
        let mut columns = written.columns.count();
        if columns == 0 {
            let image_width = image.size().map_or(0, |size| size.width);
            let room = image_width.saturating_add(gaps.spacing).saturating_sub(gaps.margin);
            columns = (room / (width + gaps.spacing)).max(1);
        }
        Ok(Self { image, tile: PixelSize { width, height }, gaps, columns })
    }

    fn picture(&self, id: u32) -> SourcePicture {
        let PixelSize { width, height } = self.tile;
        let SheetGaps { margin, spacing } = self.gaps;
        let x = (id % self.columns).saturating_mul(width + spacing).saturating_add(margin);
        let y = (id / self.columns).saturating_mul(height + spacing).saturating_add(margin);
        let texels = Texels { x, y, width, height };
        SourcePicture { image: self.image.clone(), texels, gaps: Some(self.gaps) }
    }
}

/// `path` is relative to `file`.
pub fn source_image(file: &Place, path: &str, transparent: TiledColour) -> SourceImage {
    SourceImage { place: file.sibling(path), transparent_colour: transparent.without_alpha() }
}
