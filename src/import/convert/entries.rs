//! Turns a map's objects into the level's player, spawners, species and portals.

use super::grid::LevelGrid;
use super::objects::{MapObject, ObjectRole, SPECIES_PROPERTIES, species_part};
use crate::content::library::PLAYER;
use crate::content::schema::{GraphicEntry, Number, Pair, SpawnerEntry, SpeciesEntry, pair};
use crate::content::{Cell, Facing, Point, Problem, Region, limits};
use crate::import::description::MapDescription;
use crate::import::images::ImageCopier;
use crate::import::new_level::{NewLevel, WantedPortal, cell_of};
use crate::import::species::PackSpecies;
use crate::import::{ImportNotes, names, shape};
use std::collections::BTreeSet;

/// In cells.
const MOST_DISTANCE: f64 = 1e5;
/// In seconds.
const MOST_RESPAWN_TIME: f64 = 1e6;
/// In cells. It is added to the radius that a spawner's mobs need just to stand.
const ROAMING_MARGIN: f64 = 2.0;
/// In cells. The width of a mob that is drawn with a tile stays between these two.
const LEAST_MOB_WIDTH: f32 = 0.25;
const MOST_MOB_WIDTH: f32 = 8.0;
/// In cells.
const THICKEST_WALL: i16 = 3;

/// Adds entries to a level that has its map already.
pub struct EntryWriter<'a, 'images> {
    level: &'a mut NewLevel,
    /// The region of the start, or else the largest.
    main_region: Option<Region>,
    portal_cells: BTreeSet<Cell>,
    map: &'a MapDescription,
    grid: &'a LevelGrid,
    species: &'a PackSpecies,
    images: &'a mut ImageCopier<'images>,
    notes: &'a mut ImportNotes,
}

impl<'a, 'images> EntryWriter<'a, 'images> {
    pub fn new(
        level: &'a mut NewLevel,
        map: &'a MapDescription,
        grid: &'a LevelGrid,
        species: &'a PackSpecies,
        images: &'a mut ImageCopier<'images>,
        notes: &'a mut ImportNotes,
    ) -> Self {
        let main_region = level.ground.largest;
        Self {
            level,
            main_region,
            portal_cells: BTreeSet::new(),
            map,
            grid,
            species,
            images,
            notes,
        }
    }

    pub fn add_all(mut self, objects: &[MapObject]) -> Result<(), Problem> {
        // The start comes first, since it says on which side of a wall the others belong.
        for object in objects.iter().filter(|object| object.role == ObjectRole::Start) {
            self.add_player(object);
        }
        for object in objects {
            match object.role {
                ObjectRole::Spawner => self.add_spawner(object)?,
                ObjectRole::Portal => self.add_portal(object),
                _ => {}
            }
        }
        Ok(())
    }

    fn add_player(&mut self, object: &MapObject) {
        if self.level.file.player.is_some() {
            self.notes.add("left out, since the player has a start already", &object.source.label);
            return;
        }
        let start = self.open_cell_for(object);
        self.level.file.player = Some(start);
        self.main_region = self.level.ground.region_at(cell_of(start));
    }

    fn add_spawner(&mut self, object: &MapObject) -> Result<(), Problem> {
        let species = self.species_for(object)?;
        let at = self.open_cell_for(object);
        let size = self.grid.in_cells(shape::bounds(&object.outline).size);
        let spawner = spawner_entry(object, species, at, size).map_err(|cause| {
            Problem::in_file(&self.map.file, format!("{}: {cause}", object.source.label))
        })?;
        self.level.file.spawners.push(spawner);
        Ok(())
    }

    fn add_portal(&mut self, object: &MapObject) {
        let label = object.source.label.clone();
        let Some(to) = object.destination() else {
            self.notes.add("portals left out, since they name no other level", label);
            return;
        };
        let at = self.open_cell_for(object);
        self.portal_cells.insert(cell_of(at));
        self.level.wanted_portals.push(WantedPortal { label, at, to: to.to_owned() });
    }

    /// The open cell that is nearest to the object.
    fn open_cell_for(&mut self, object: &MapObject) -> Pair {
        let wanted = self.grid.position_of(object.centre()).cell();
        let ground = &self.level.ground;
        let is_free =
            |cell| object.role != ObjectRole::Portal || !self.portal_cells.contains(&cell);
        let mut cell = ground.map.open_near(wanted, is_free).unwrap_or(wanted);
        if cell != wanted {
            // A door or a guard in a wall belongs on the side where the player is.
            let is_main = |cell| ground.region_at(cell) == self.main_region && is_free(cell);
            if !is_main(cell) {
                cell = nearest_around(ground.map.clamp(wanted), is_main).unwrap_or(cell);
            }
            let moved = format!("{} to ({}, {})", object.source.label, cell.x, cell.y);
            self.notes.add("moved out of a wall, off another portal, or onto the map", moved);
        }
        pair(cell.x, cell.y)
    }

    /// The name of a spawner's species. One that the pack lacks is added to the level.
    fn species_for(&mut self, object: &MapObject) -> Result<String, Problem> {
        let candidates = species_candidates(object);
        if let Some(known) = candidates.iter().find_map(|name| self.species.find(name)) {
            return Ok(known.to_owned());
        }
        let is_specific = |name: &String| !name.is_empty() && species_part(name) == *name;
        let given = object.property("species").map(str::to_owned);
        let specific = given.or_else(|| candidates.into_iter().find(is_specific));
        let foes = &self.species.own_foes;
        if specific.is_none() && !foes.is_empty() {
            let reason = "spawners that name no species, and got one of the pack's";
            self.notes.add(reason, &object.source.label);
            return Ok(foes[self.level.file.spawners.len() % foes.len()].clone());
        }
        let name = specific.unwrap_or("mob".to_owned());
        if !self.level.file.species.0.contains_key(&name) {
            self.add_species(&name, object)?;
        }
        Ok(name)
    }

    fn add_species(&mut self, name: &str, object: &MapObject) -> Result<(), Problem> {
        let mut species = SpeciesEntry::default();
        if let Some(graphic) = self.graphic_for(object)? {
            let key = format!("{}.{name}", self.map.image_folder);
            self.level.file.graphics.0.insert(key.clone(), graphic);
            species.graphic = Some(key);
        }
        self.level.file.species.0.insert(name.to_owned(), species);
        self.level.file.hostile.push((name.to_owned(), PLAYER.to_owned()));
        let reason = "species that the pack lacks, added to the level as foes of the player";
        self.notes.add(reason, format!("{name:?}"));
        Ok(())
    }

    /// The object's tile as a mob's only frame, at the size of the object.
    fn graphic_for(&mut self, object: &MapObject) -> Result<Option<GraphicEntry>, Problem> {
        let Some(stamp) = object.source.stamp else { return Ok(None) };
        let tile = self.map.tile(stamp.tile);
        let image = self.images.copy(tile.picture.as_ref(), &tile.label, self.notes)?;
        let (Some(image), Some(picture)) = (image, &tile.picture) else { return Ok(None) };
        let texels = picture.texels;
        let width_in_cells = self.grid.in_cells(stamp.area.size).x;
        let width_in_cells = width_in_cells.clamp(LEAST_MOB_WIDTH, MOST_MOB_WIDTH);
        let pixels_per_cell = (texels.width as f32 / width_in_cells).round().max(1.0);
        Ok(Some(GraphicEntry {
            image: image.path,
            origin: Some(pair(texels.x, texels.y)),
            frame: Some(pair(texels.width, texels.height)),
            pixels_per_cell: Some(Number(pixels_per_cell.into())),
            ..GraphicEntry::default()
        }))
    }
}

/// The nearest cell that passes `test`, if one is close enough to be the other side of a wall.
fn nearest_around(centre: Cell, test: impl Fn(Cell) -> bool) -> Option<Cell> {
    let steps = || -THICKEST_WALL..=THICKEST_WALL;
    let all_steps = steps().flat_map(|y| steps().map(move |x| (x, y)));
    let good_steps = all_steps.filter(|&(x, y)| test(centre.step(x, y)));
    let (x, y) = good_steps.min_by_key(|&(x, y)| x * x + y * y)?;
    Some(centre.step(x, y))
}

/// The names that may be a spawner's species, the likeliest first.
fn species_candidates(object: &MapObject) -> Vec<String> {
    if let Some(species) = object.property("species") {
        return vec![species.to_owned()];
    }
    let mut names: Vec<&str> =
        SPECIES_PROPERTIES.iter().filter_map(|name| object.property(name)).collect();
    names.extend([object.source.class.as_str(), object.source.name.as_str()]);
    names.into_iter().flat_map(|name| [name.to_owned(), species_part(name)]).collect()
}

/// `size` is that of the object, in cells.
fn spawner_entry(
    object: &MapObject,
    species: String,
    at: Pair,
    size: Point,
) -> Result<SpawnerEntry, String> {
    let count = number_property(object, "count", limits::MOBS.into())?;
    let radius = number_property(object, "radius", MOST_DISTANCE)?;
    Ok(SpawnerEntry {
        species,
        at,
        count,
        radius: Some(radius.unwrap_or(default_radius(object, size, count))),
        facing: facing_property(object)?,
        respawn: number_property(object, "respawn", MOST_RESPAWN_TIME)?,
        max_player_distance: number_property(object, "max_player_distance", MOST_DISTANCE)?,
    })
}

/// A shape is the ground on which the mobs roam. A point or a tile gets room for its mobs.
fn default_radius(object: &MapObject, size: Point, count: Option<Number>) -> Number {
    let shape_radius = f64::from(size.x.min(size.y) / 2.0);
    let radius = if shape_radius >= 1.0 && object.source.stamp.is_none() {
        shape_radius.min(MOST_DISTANCE)
    } else {
        let Number(mobs) = count.unwrap_or(Number(1.0));
        mobs.sqrt() + ROAMING_MARGIN
    };
    // One decimal place is enough, and reads well in the level's file.
    Number((radius * 10.0).round() / 10.0)
}

fn number_property(object: &MapObject, name: &str, most: f64) -> Result<Option<Number>, String> {
    let Some(text) = object.property(name) else { return Ok(None) };
    match text.parse() {
        Ok(number) if (0.0..=most).contains(&number) => Ok(Some(Number(number))),
        _ => Err(format!("`{name}` is {text:?}, and must be a number from 0 to {most}")),
    }
}

fn facing_property(object: &MapObject) -> Result<Option<Facing>, String> {
    let Some(text) = object.property("facing") else { return Ok(None) };
    if let Some(facing) = names::facing_named(&text.to_lowercase()) {
        return Ok(Some(facing));
    }
    Err(format!("`facing` is {text:?}, and must be South, North, West or East"))
}
