//! Turns the description of a map into a level.
//!
//! `docs/own-content.md` says how a map marks its walls and objects.

mod entries;
mod grid;
mod objects;
mod scenery;
mod tilesets;
mod walls;

use super::ImportNotes;
use super::description::MapDescription;
use super::ground::VOID;
use super::images::ImageCopier;
use super::new_level::{NewLevel, WorldArea};
use super::species::PackSpecies;
use crate::content::Problem;
use crate::content::limits;
use crate::content::schema::{LevelFile, Number};
use entries::EntryWriter;
use grid::LevelGrid;
use scenery::SceneryBuilder;
use tilesets::UsedTilesets;

/// The level's portals are not checked yet, because they may lead to levels that come later.
pub fn convert(
    mut map: MapDescription,
    species: &PackSpecies,
    mut images: ImageCopier,
    notes: &mut ImportNotes,
) -> Result<NewLevel, Problem> {
    leave_out_hidden_layers(&mut map, notes);
    let map = &map;
    let objects = objects::with_roles(map, species, notes);
    let grid = LevelGrid::around(map, &objects, notes)
        .map_err(|cause| Problem::in_file(&map.file, cause))?;

    let mut file = LevelFile {
        version: Some(Number(limits::VERSION.into())),
        map: walls::rows(map, &grid, &objects, notes),
        ..LevelFile::default()
    };
    if file.map.iter().any(|row| row.contains(VOID)) {
        file.legend.0.insert(VOID, "grass".to_owned());
    }
    let mut level = NewLevel::new(map.name.clone(), map.file.clone(), file);
    level.world_area = map.world_position.as_ref().map(|position| WorldArea {
        world: position.world.clone(),
        corner: position.corner + grid.corner(),
        cell_size: map.cell_size,
    });

    EntryWriter::new(&mut level, map, &grid, species, &mut images, notes).add_all(&objects)?;
    let tilesets = UsedTilesets::new(map, images);
    level.file.scenery = SceneryBuilder::new(map, &grid, tilesets, notes).build(&objects)?;
    Ok(level)
}

/// Designers hide the layer that marks the walls, so that one stays. Any other is a draft.
fn leave_out_hidden_layers(map: &mut MapDescription, notes: &mut ImportNotes) {
    map.layers.retain(|layer| {
        let is_kept = layer.visible || layer.solid == Some(true);
        if !is_kept {
            notes.add("hidden layers, which are left out", layer.label());
        }
        is_kept
    });
}
