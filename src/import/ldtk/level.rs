//! Describes one level of an LDtk project.

use super::schema::{LdtkDefinitions, LdtkEntity, LdtkField, LdtkLayer, LdtkLevel};
use super::tiles::{LevelCells, LevelTiles};
use super::walls::WallValues;
use crate::content::files::Place;
use crate::content::{Area, Point, Texels, limits};
use crate::import::description::{
    MapDescription, Properties, SourceLayer, SourceObject, SourcePicture, SourceStamp, SourceTile,
    parse_colour,
};
use crate::import::source_file::{Bounded, Whole, value_as_text};
use crate::import::{ImportNotes, names, shape};
use serde_json::Value;
use std::collections::HashMap;

/// What the levels of a project share.
pub struct ProjectContext<'a> {
    pub file: &'a Place,
    pub definitions: &'a LdtkDefinitions,
    pub default_grid_size: Bounded,
    pub walls: WallValues,
    pub names_by_iid: HashMap<&'a str, &'a str>,
}

struct LevelReader<'a> {
    project: &'a ProjectContext<'a>,
    name: &'a str,
    cells: LevelCells,
    tiles: LevelTiles<'a>,
    layers: Vec<SourceLayer>,
    notes: &'a mut ImportNotes,
}

pub fn describe(
    level: &LdtkLevel,
    name: &str,
    project: &ProjectContext,
    notes: &mut ImportNotes,
) -> Result<MapDescription, String> {
    let layers = level.layer_instances.as_deref().ok_or("it has no `layerInstances`")?;
    let cells = cells_of(level, layers, project)?;
    names::note_unused_properties(&properties_of(&level.field_instances), &[], notes);
    let tiles = LevelTiles::new(project.file, &project.definitions.tilesets);
    let mut reader = LevelReader { project, name, cells, tiles, layers: Vec::new(), notes };
    reader.add_background_image(level);
    for layer in layers.iter().rev() {
        reader
            .add_layer(layer)
            .map_err(|cause| format!("the layer {:?}: {cause}", layer.identifier))?;
    }
    Ok(MapDescription {
        name: name.to_owned(),
        file: project.file.clone(),
        image_folder: "ldtk",
        cell_size: Point::new(cells.side, cells.side),
        width: cells.columns,
        height: cells.rows,
        is_infinite: false,
        background: level.background.as_deref().map(parse_colour).transpose()?,
        background_is_ground: true,
        tiles: reader.tiles.described,
        layers: reader.layers,
        world_position: None,
    })
}

/// Each layer has a grid of its own. The level gets the finest of the walls', or else the lowest one.
fn cells_of(
    level: &LdtkLevel,
    layers: &[LdtkLayer],
    project: &ProjectContext,
) -> Result<LevelCells, String> {
    let with_walls = layers.iter().filter(|layer| project.walls.has_layer(layer.layer_def_uid));
    let deciding = with_walls.min_by_key(|layer| layer.grid_size.count()).or(layers.last());
    let grid_size = deciding.map_or(project.default_grid_size, |layer| layer.grid_size);
    let side = grid_size.side("__gridSize")?;
    let columns = level.px_wid.count().div_ceil(side);
    let rows = level.px_hei.count().div_ceil(side);
    let limit = limits::MAP_SIDE;
    if columns.min(rows) == 0 || columns.max(rows) > limit {
        return Err(format!(
            "it is {columns}x{rows}, and a side must be from 1 to the limit of {limit}"
        ));
    }
    Ok(LevelCells { side: side as f32, columns: columns as i32, rows: rows as i32 })
}

impl LevelReader<'_> {
    fn add_background_image(&mut self, level: &LdtkLevel) {
        let (Some(path), Some(position)) = (&level.bg_rel_path, &level.bg_position) else { return };
        let [x, y, width, height] = position.crop_rect.map(Bounded::count);
        let texels = Texels { x, y, width, height };
        let picture = SourcePicture { image: self.tiles.image(path), texels, gaps: None };
        let mut layer = SourceLayer::new("background image");
        let tile = self.tiles.add(SourceTile::plain(layer.label(), picture));
        let scale = point(position.scale);
        let size = Point::new(width as f32 * scale.x, height as f32 * scale.y);
        layer.repeats_across = level.bg_mode.as_deref() == Some("Repeat");
        layer.repeats_down = layer.repeats_across;
        layer
            .stamps
            .push(SourceStamp { tile, area: Area { corner: point(position.top_left_px), size } });
        self.layers.push(layer);
    }

    fn add_layer(&mut self, written: &LdtkLayer) -> Result<(), String> {
        let mut layer = self.empty_layer(written);
        let mut definitions = self.project.definitions.layers.iter();
        let definition = definitions.find(|it| it.uid == written.layer_def_uid);
        if definition.is_some_and(|it| it.parallax_factor_x != 0.0 || it.parallax_factor_y != 0.0) {
            self.notes.add("layers that lose their parallax", layer.label());
        }
        if written.kind == "Entities" {
            layer.objects = written.entity_instances.iter().map(|it| self.object_of(it)).collect();
            self.layers.push(layer);
            return Ok(());
        }
        if self.project.walls.has_layer(written.layer_def_uid) {
            self.add_walls(written, layer.offset)?;
        }
        // Rules draw these tiles from an IntGrid, and its values say where the walls are. So the
        // layer's name says nothing, but a tile's tag still does.
        if written.kind != "Tiles" && !self.project.walls.is_empty() || written.kind == "IntGrid" {
            layer.solid = None;
        }
        let pivot = definition.map(|it| point([it.tile_pivot_x, it.tile_pivot_y]));
        let drawn = self.tiles.layers_of(written, pivot.unwrap_or_default(), &layer, self.cells)?;
        if drawn.is_empty() && written.int_grid_csv.iter().any(|&Whole(value)| value != 0) {
            self.notes
                .add("IntGrid layers without tiles, whose colours are not drawn", layer.label());
        }
        self.layers.extend(drawn);
        Ok(())
    }

    fn empty_layer(&self, written: &LdtkLayer) -> SourceLayer {
        let own_names = [written.identifier.as_str()];
        let opacity = written.opacity.map_or(1.0, |share| share.0.clamp(0.0, 1.0));
        SourceLayer {
            visible: written.visible.unwrap_or(true),
            solid: names::solidity(&Properties::new(), &own_names),
            above: names::is_above(&Properties::new(), &own_names),
            offset: point([written.offset_x, written.offset_y]),
            tint: [1.0, 1.0, 1.0, opacity],
            ..SourceLayer::new(&written.identifier)
        }
    }

    /// Adds a hidden layer that has a tile on each wall.
    fn add_walls(&mut self, written: &LdtkLayer, offset: Point) -> Result<(), String> {
        let columns = written.columns.side("__cWid")? as usize;
        let cells = columns * written.rows.side("__cHei")? as usize;
        let values = &written.int_grid_csv;
        if values.len() != cells {
            return Err(format!("`intGridCsv` has {} values, for {cells} cells", values.len()));
        }
        let side = written.grid_size.side("__gridSize")? as f32;
        let tile = self.tiles.add(SourceTile::default());
        let mut layer = SourceLayer::new(&written.identifier);
        layer.visible = false;
        layer.solid = Some(true);
        layer.offset = offset;
        for (index, &Whole(value)) in values.iter().enumerate() {
            if !self.project.walls.contains(written.layer_def_uid, value) {
                continue;
            }
            let x = (index % columns) as i32;
            let y = (index / columns) as i32;
            if side == self.cells.side {
                layer.place(x, y, tile);
            } else {
                let corner = Point::new(x as f32, y as f32) * side;
                layer.stamps.push(SourceStamp {
                    tile,
                    area: Area { corner, size: Point::new(side, side) },
                });
            }
        }
        self.layers.push(layer);
        Ok(())
    }

    fn object_of(&mut self, entity: &LdtkEntity) -> SourceObject {
        let area = pivoted(entity, point([entity.width, entity.height]));
        let mut linked_levels =
            entity.field_instances.iter().filter_map(|it| self.level_in(&it.value));
        let linked_level = linked_levels.find(|&level| level != self.name).map(str::to_owned);
        SourceObject {
            label: format!("{:?}", entity.identifier),
            class: entity.identifier.clone(),
            tags: entity.tags.clone(),
            properties: properties_of(&entity.field_instances),
            linked_level,
            outline: shape::corners(area),
            stamp: self.stamp_of(entity, area),
            ..SourceObject::default()
        }
    }

    /// The level of the entity that a field refers to. Of a list, the first counts.
    fn level_in(&self, value: &Value) -> Option<&str> {
        let reference = value.get(0).unwrap_or(value);
        self.project.names_by_iid.get(reference["levelIid"].as_str()?).copied()
    }

    fn stamp_of(&mut self, entity: &LdtkEntity, bounds: Area) -> Option<SourceStamp> {
        let rect = entity.tile.as_ref()?;
        let tile = self.tiles.of_rect(rect)?;
        let tile_size = point([rect.w, rect.h]);
        let definition =
            self.project.definitions.entities.iter().find(|it| it.uid == entity.def_uid);
        let size = match definition.map_or("", |definition| &definition.tile_render_mode) {
            "FullSizeCropped" | "FullSizeUncropped" => tile_size,
            "FitInside" => {
                let across = bounds.size.x / tile_size.x.max(1.0);
                tile_size * across.min(bounds.size.y / tile_size.y.max(1.0))
            }
            mode => {
                if bounds.size != tile_size && mode != "Stretch" {
                    let label = format!("{:?}", entity.identifier);
                    self.notes.add("entities whose tile is stretched over them", label);
                }
                bounds.size
            }
        };
        (size.x.min(size.y) >= 1.0).then(|| SourceStamp { tile, area: pivoted(entity, size) })
    }
}

/// Where something of this size lies, if it has the entity's position and pivot.
fn pivoted(entity: &LdtkEntity, size: Point) -> Area {
    let pivot = point(entity.pivot);
    Area { corner: point(entity.px) - Point::new(pivot.x * size.x, pivot.y * size.y), size }
}

fn properties_of(fields: &[LdtkField]) -> Properties {
    let given = fields.iter().filter(|field| !field.value.is_null());
    given.map(|field| (field.identifier.clone(), value_as_text(&field.value))).collect()
}

fn point([x, y]: [Bounded; 2]) -> Point {
    Point::new(x.0, y.0)
}
