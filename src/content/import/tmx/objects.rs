//! A Tiled map's objects: what each is meant to be, and the level's entry for it.

use super::layers::{Layer, Layers};
use super::names::{self, PORTAL, SPAWNER, START, is_one_of};
use super::shape::{self, Placed};
use super::{Look, Notes};
use crate::content::import::populate::walls;
use crate::content::library::PLAYER;
use crate::content::schema::{
    LevelFile, Number, Pair, PortalEntry, SpawnerEntry, SpeciesEntry, pair,
};
use crate::content::{Facing, Map, Pack, Point, Problem, limits};
use std::{ops::RangeInclusive, path::Path};
use tiled::Properties;

const SPAWNER_PROPERTIES: [&str; 6] =
    ["species", "count", "radius", "respawn", "facing", "max_player_distance"];

pub struct Cast<'a> {
    pub parts: Vec<Part<'a>>,
    pack: &'a Pack,
    file: &'a Path,
}

/// An object, and the part that it plays.
pub struct Part<'a> {
    pub object: tiled::Object<'a>,
    pub layer: &'a Layer<'a>,
    pub tile: Option<Placed<'a>>,
    pub role: Role,
    pub solid: Option<bool>,
    /// In the level's cells.
    pub outline: Vec<Point>,
    /// Its own, or else its tile's.
    class: String,
    properties: Properties,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Start,
    Spawner,
    Portal,
    Wall,
    Scenery,
}

impl<'a> Cast<'a> {
    pub fn of(layers: &'a Layers<'a>, pack: &'a Pack, notes: &mut Notes) -> Self {
        let parts = Vec::from_iter(layers.all.iter().flat_map(|layer| {
            let objects = layer.own.as_object_layer().into_iter().flat_map(|it| it.objects());
            objects.map(|object| Part::new(object, layer, layers, pack))
        }));
        for part in &parts {
            let read: &[&str] = match part.role {
                Role::Spawner => &SPAWNER_PROPERTIES,
                Role::Portal => &["to"],
                _ => &[],
            };
            names::note_unread(&part.properties, read, notes);
            if part.role == Role::Scenery && part.tile.is_none() {
                notes.add("left out, being no wall, player, spawner or portal", part.name());
            }
        }
        Self { parts, pack, file: &layers.map.source }
    }

    /// Adds the player, the spawners and the portals to a level that has its map.
    pub fn place(
        &self,
        level: &mut LevelFile,
        look: &mut Look,
        notes: &mut Notes,
    ) -> Result<(), Problem> {
        let map = walls(&level.map, &['#']);
        for part in &self.parts {
            let wrong =
                |cause| Problem::in_file(self.file.display(), format!("{}: {cause}", part.name()));
            match part.role {
                Role::Start if level.player.is_some() => {
                    notes.add("left out, since the player has a start already", part.name());
                }
                Role::Start => level.player = Some(part.cell(&map, notes)),
                Role::Spawner => {
                    let species = self.species(part, level, look, notes)?;
                    let at = part.cell(&map, notes);
                    level.spawners.push(part.spawner(species, at).map_err(wrong)?);
                }
                Role::Portal => match part.destination() {
                    Some(to) if self.pack.find(&to).is_some() => {
                        level.portals.push(PortalEntry { at: part.cell(&map, notes), to });
                    }
                    Some(to) => notes.add(
                        "portals left out until their level is in the pack; then import again with --force",
                        format!("{} to {to:?}", part.name()),
                    ),
                    None => notes.add("portals left out, having no property `to`", part.name()),
                },
                Role::Wall | Role::Scenery => {}
            }
        }
        Ok(())
    }

    /// One that the pack lacks is added to the level, with the object's tile for its look.
    fn species(
        &self,
        part: &Part,
        level: &mut LevelFile,
        look: &mut Look,
        notes: &mut Notes,
    ) -> Result<String, Problem> {
        let given = part.property("species");
        let names = match &given {
            Some(given) => vec![given],
            None => vec![&part.class, &part.object.name],
        };
        if let Some(known) = names.iter().find_map(|name| known_species(name, self.pack)) {
            return Ok(known.to_owned());
        }
        let telling = |name: &&String| !name.is_empty() && !is_one_of(name, SPAWNER);
        let name = names.into_iter().find(telling).map_or("mob", String::as_str).to_owned();
        if !level.species.0.contains_key(&name) {
            let graphic = part.tile.map(|tile| look.graphic(tile, &part.object, notes));
            let graphic = graphic.transpose()?.flatten().map(|graphic| {
                let key = format!("tiled.{name}");
                level.graphics.0.insert(key.clone(), graphic);
                key
            });
            level
                .species
                .0
                .insert(name.clone(), SpeciesEntry { graphic, ..SpeciesEntry::default() });
            level.hostile.push((name.clone(), PLAYER.to_owned()));
            notes.add(
                "species that the pack lacks, added to the level as foes of the player",
                format!("{name:?}"),
            );
        }
        Ok(name)
    }
}

fn known_species<'a>(name: &str, pack: &'a Pack) -> Option<&'a str> {
    let loose = name.to_lowercase().replace(' ', "_");
    let find = |name: &str| pack.species_names().find(|&known| known == name && known != PLAYER);
    find(name).or_else(|| find(&loose))
}

impl<'a> Part<'a> {
    fn new(object: tiled::Object<'a>, layer: &'a Layer<'a>, layers: &Layers, pack: &Pack) -> Self {
        let tile = Placed::of(&object);
        let (mut class, mut properties) = (object.user_type.clone(), Properties::new());
        if let Some(data) = tile.and_then(Placed::data) {
            properties.clone_from(&data.properties);
            class = if class.is_empty() { data.user_type.clone() } else { class };
        }
        properties.extend(object.properties.clone());
        let pixels = tile.map_or_else(
            || shape::outline(&object),
            |tile| {
                shape::corners(tile.area_of(&object))
                    .into_iter()
                    .map(|at| shape::rotated(at, &object))
                    .collect()
            },
        );
        let outline =
            pixels.into_iter().map(|at| layers.in_cells(at + layers.shift(layer))).collect();
        let solid = names::solidity(&properties, &[&class, &object.name]).or(layer.style.solid);
        let mut part =
            Self { object, layer, tile, role: Role::Scenery, solid, outline, class, properties };
        part.role = part.guess_role(pack);
        part
    }

    /// What the object says of itself outranks what its layer is called.
    fn guess_role(&self, pack: &Pack) -> Role {
        let own = [&self.class, &self.object.name];
        let named = |names: &[&String]| {
            let roles = [(START, Role::Start), (PORTAL, Role::Portal), (SPAWNER, Role::Spawner)];
            let is_named = |words| names.iter().any(|name| is_one_of(name, words));
            roles.into_iter().find(|(words, _)| is_named(words)).map(|(_, role)| role)
        };
        (self.property("species").map(|_| Role::Spawner))
            .or(self.property("to").map(|_| Role::Portal))
            .or(named(&own))
            .or((self.solid == Some(true)).then_some(Role::Wall))
            .or(own.iter().find_map(|name| known_species(name, pack)).map(|_| Role::Spawner))
            .or(named(&[&self.layer.own.name]))
            .unwrap_or(Role::Scenery)
    }

    pub fn name(&self) -> String {
        let called = [&self.object.name, &self.class].into_iter().find(|name| !name.is_empty());
        let called = called.map_or(String::new(), |name| format!(" {name:?}"));
        format!("object {}{called}", self.object.id())
    }

    fn property(&self, name: &str) -> Option<String> {
        names::property(&self.properties, name)
    }

    /// A level's name, or the file of the map that became it.
    fn destination(&self) -> Option<String> {
        let to = self.property("to")?;
        let file = to.rsplit(['/', '\\']).next()?;
        let is_map =
            |(_, kind): &(&str, &str)| ["tmx", "map", "ron"].contains(&&*kind.to_lowercase());
        Some(file.rsplit_once('.').filter(is_map).map_or(file, |(stem, _)| stem).to_owned())
    }

    fn cell(&self, map: &Map, notes: &mut Notes) -> Pair {
        let wanted = shape::bounds(&self.outline).centre().cell();
        let cell = map.open_near(wanted, |_| true).unwrap_or(wanted);
        if cell != wanted {
            let moved = format!("{} to ({}, {})", self.name(), cell.x, cell.y);
            notes.add("moved out of a wall, or onto the map", moved);
        }
        pair(cell.x, cell.y)
    }

    fn spawner(&self, species: String, at: Pair) -> Result<SpawnerEntry, String> {
        let number = |name: &str, range: RangeInclusive<f64>| {
            let read = |text: String| {
                let number = text.parse().ok().filter(|number| range.contains(number)).map(Number);
                number.ok_or(format!(
                    "`{name}` is {text:?}, and must be a number from 0 to {}",
                    range.end()
                ))
            };
            self.property(name).map(read).transpose()
        };
        let facing = self.property("facing").map(|text| {
            let named = |facing: &Facing| format!("{facing:?}").eq_ignore_ascii_case(&text);
            let wrong = format!("`facing` is {text:?}, and must be South, North, West or East");
            Facing::ALL.into_iter().find(named).ok_or(wrong)
        });
        let count = number("count", 0.0..=limits::MOBS.into())?;
        // A shape is the ground to roam. Round a point, there is room for the count.
        let size = shape::bounds(&self.outline).size;
        let radius = match f64::from(size.x.min(size.y) / 2.0) {
            half if half >= 1.0 && self.tile.is_none() => half.min(1e5),
            _ => count.map_or(1.0, |count| count.0).sqrt() + 2.0,
        };
        Ok(SpawnerEntry {
            species,
            at,
            count,
            radius: number("radius", 0.0..=1e5)?.or(Some(Number((radius * 10.0).round() / 10.0))),
            facing: facing.transpose()?,
            respawn: number("respawn", 0.0..=1e6)?,
            max_player_distance: number("max_player_distance", 0.0..=1e5)?,
        })
    }
}
