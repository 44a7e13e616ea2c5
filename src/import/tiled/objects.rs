//! Describes a Tiled object, together with what it takes from its template, its tile and its class.

use super::outline::{outline_of, rotation_of};
use super::schema::{TiledObject, TiledProperties, first_given};
use super::tiles::{FoundTile, TileNumbering, UsedTiles};
use super::xml::{self, read_record};
use crate::content::{Area, Point, Problem};
use crate::import::ImportNotes;
use crate::import::description::{SourceObject, SourceStamp};
use crate::import::shape;
use crate::import::source_file::SourceFile;
use std::collections::HashMap;

/// In pixels. A tile object with a shorter side gives no size, and takes the size of its tile.
const LEAST_OBJECT_SIDE: f32 = 0.1;

pub struct ObjectReader<'a> {
    file: &'a SourceFile,
    numbering: &'a TileNumbering,
    /// By their paths, as the map writes them.
    templates: HashMap<String, ObjectWithTile>,
}

#[derive(Clone)]
struct ObjectWithTile {
    object: TiledObject,
    tile: Option<FoundTile>,
}

impl<'a> ObjectReader<'a> {
    pub fn new(file: &'a SourceFile, numbering: &'a TileNumbering) -> Self {
        Self { file, numbering, templates: HashMap::new() }
    }

    pub fn describe(
        &mut self,
        written: &TiledObject,
        tiles: &mut UsedTiles,
        notes: &mut ImportNotes,
    ) -> Result<SourceObject, Problem> {
        let mut full = ObjectWithTile::new(written.clone(), self.file, self.numbering, tiles)?;
        if let Some(path) = &written.template {
            if !self.templates.contains_key(path) {
                let file = self.file.read_beside(path, written.span.clone())?;
                self.templates.insert(path.clone(), read_template(&file, tiles)?);
            }
            full.inherit(&self.templates[path]);
        }
        let described = full.describe(tiles);
        if described.stamp.is_some() && full.object.opacity.is_some_and(|share| share.0 != 1.0) {
            notes.add("objects that lose their opacity", &described.label);
        }
        Ok(described)
    }
}

fn read_template(file: &SourceFile, tiles: &mut UsedTiles) -> Result<ObjectWithTile, Problem> {
    let template = read_record(file, "template", xml::template)?;
    if template.object.template.is_some() {
        let cause = "this template refers to itself, or to another one";
        return Err(file.problem_at(template.object.span, cause));
    }
    let numbering = tiles.load(template.tileset, file)?;
    ObjectWithTile::new(template.object, file, &numbering, tiles)
}

impl ObjectWithTile {
    fn new(
        mut object: TiledObject,
        file: &SourceFile,
        numbering: &TileNumbering,
        tiles: &mut UsedTiles,
    ) -> Result<Self, Problem> {
        object.class = first_given([&object.class, &object.kind]).to_owned();
        let tile = tiles.find(object.gid, numbering).map_err(|cause| {
            file.problem_at(object.span.clone(), format!("object {}: {cause}", object.id))
        })?;
        Ok(Self { object, tile })
    }

    fn inherit(&mut self, template: &Self) {
        self.tile = self.tile.or(template.tile);
        let own = &mut self.object;
        let base = &template.object;
        own.name = first_given([&own.name, &base.name]).to_owned();
        own.class = first_given([&own.class, &base.class]).to_owned();
        own.rotation = own.rotation.or(base.rotation);
        own.opacity = own.opacity.or(base.opacity);
        own.visible = own.visible.or(base.visible);
        if own.width.0 <= 0.0 || own.height.0 <= 0.0 {
            own.width = base.width;
            own.height = base.height;
        }
        if !(own.point || own.ellipse || own.capsule)
            && own.polygon.is_none()
            && own.polyline.is_none()
        {
            own.point = base.point;
            own.ellipse = base.ellipse;
            own.capsule = base.capsule;
            own.polygon = base.polygon.clone();
            own.polyline = base.polyline.clone();
        }
        for (name, value) in &base.properties.0 {
            own.properties.0.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }

    fn describe(&self, tiles: &UsedTiles) -> SourceObject {
        let object = &self.object;
        let mut class = object.class.as_str();
        // As in Tiled: an object's own values count first, then its template's, its tile's, and
        // last the defaults of one class. That is its tile's class only if it has none itself.
        let mut properties = TiledProperties::default();
        if let Some(found) = self.tile {
            let tile = &tiles.described[found.placed.index as usize];
            class = first_given([class, &tile.class]);
            properties = tiles.tileset(found).properties_of(found.id);
        }
        properties.0.extend(object.properties.0.clone());

        let stamp = self.tile.map(|tile| stamp_of(object, tile, tiles));
        SourceObject {
            label: match first_given([&object.name, class]) {
                "" => format!("object {}", object.id),
                name => format!("object {} {name:?}", object.id),
            },
            name: object.name.clone(),
            class: class.to_owned(),
            properties: tiles.types.resolve(class, &properties),
            is_hidden: object.visible == Some(false),
            outline: stamp.map_or_else(|| outline_of(object), |stamp| shape::corners(stamp.area)),
            stamp,
            rotation: rotation_of(object),
            ..SourceObject::default()
        }
    }
}

fn stamp_of(object: &TiledObject, tile: FoundTile, tiles: &UsedTiles) -> SourceStamp {
    let tileset = tiles.tileset(tile);
    let tile_size = tiles.described[tile.placed.index as usize].size;
    let mut size = Point::new(object.width.0, object.height.0);
    if size.x.min(size.y) < LEAST_OBJECT_SIDE {
        size = tile_size;
    }
    let anchor = tileset.anchor();
    let corner = Point::new(object.x.0 - anchor.x * size.x, object.y.0 - anchor.y * size.y);
    SourceStamp { tile: tile.placed, area: tileset.drawn_in(Area { corner, size }, tile_size) }
}
