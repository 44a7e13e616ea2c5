//! Reads the files of the Tiled editor. Each may be XML or JSON, in any mix.
//!
//! The `tiled` crate is not used, because it reads no JSON and trusts the sizes that a file claims.

mod element;
mod layers;
mod objects;
mod outline;
mod project;
mod schema;
mod tile_data;
mod tiles;
mod tileset;
mod world;
mod xml;

pub use project::TiledProjects;
pub use world::maps_of_world;

use super::description::MapDescription;
use super::source_file::SourceFile;
use super::{ImportNotes, names};
use crate::content::{Point, Problem, limits};
use layers::LayerReader;
use objects::ObjectReader;
use schema::TiledMap;
use tiles::UsedTiles;

/// `name` is the name of its level.
pub fn read_map(
    file: &SourceFile,
    name: String,
    projects: &mut TiledProjects,
    notes: &mut ImportNotes,
) -> Result<MapDescription, Problem> {
    let mut map = xml::read_record(file, "map", xml::map)?;
    check_map(&map).map_err(|cause| file.problem_at(map.span.clone(), cause))?;
    let cell_size = Point::new(map.tilewidth.0, map.tileheight.0);

    let mut tiles = UsedTiles::new(cell_size, projects.around(&file.place, notes)?);
    let numbering = tiles.load(std::mem::take(&mut map.tilesets), file)?;
    let reader = LayerReader {
        file,
        is_infinite: map.infinite,
        numbering: &numbering,
        tiles: &mut tiles,
        objects: ObjectReader::new(file, &numbering),
        notes,
    };
    let layers = reader.read_all(&map.layers)?;
    note_lost_settings(&map, &tiles, notes);
    Ok(MapDescription {
        name,
        file: file.place.clone(),
        image_folder: "tiled",
        cell_size,
        width: map.width.count().clamp(1, limits::MAP_SIDE) as i32,
        height: map.height.count().clamp(1, limits::MAP_SIDE) as i32,
        is_infinite: map.infinite,
        background: map.backgroundcolor.0,
        background_is_ground: false,
        tiles: tiles.described,
        layers,
        world_position: None,
    })
}

fn check_map(map: &TiledMap) -> Result<(), String> {
    let orientation = map.orientation.as_deref().unwrap_or("orthogonal");
    if orientation != "orthogonal" {
        return Err(format!("this map is {orientation}; only orthogonal ones can be imported"));
    }
    if !map.infinite {
        map.width.side("width")?;
        map.height.side("height")?;
    }
    map.tilewidth.side("tilewidth")?;
    map.tileheight.side("tileheight")?;
    Ok(())
}

fn note_lost_settings(map: &TiledMap, tiles: &UsedTiles, notes: &mut ImportNotes) {
    for key in map.properties.0.keys() {
        notes.add(names::UNUSED_PROPERTIES, format!("{key:?}"));
    }
    for tileset in &tiles.tilesets {
        tileset.note_own_properties(notes);
    }
    let mut sizes = tiles.described.iter().map(|tile| tile.size_on_grid);
    let has_large_tiles = sizes.any(|size| size.x > map.tilewidth.0 || size.y > map.tileheight.0);
    if let Some(order) = &map.renderorder
        && order != "right-down"
        && has_large_tiles
    {
        notes.add("large tiles overlap in the order right-down, and not", order);
    }
}
