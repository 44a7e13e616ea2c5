//! Decides what each of a map's objects is meant to be.

use crate::content::Point;
use crate::import::ImportNotes;
use crate::import::description::{MapDescription, SourceLayer, SourceObject};
use crate::import::names::{self, is_one_of};
use crate::import::shape::{self, Polygon};
use crate::import::species::PackSpecies;

const PLAYER_WORDS: &[&str] = &["player", "start"];
const SPAWN_WORDS: &[&str] = &["spawn", "spawner"];
const MOB_WORDS: &[&str] = &["mob", "enemy", "enemies", "monster", "npc"];
/// These add nothing to a name: `EnemySpawnPoint` is `EnemySpawn`.
const PLACE_WORDS: &[&str] = &["point", "position", "pos", "location", "zone", "area", "layer"];
/// `CoinSpawner` makes no mobs.
const THING_WORDS: &[&str] = &["item", "coin", "loot", "pickup", "chest", "weapon", "particle"];
/// An object with one of these words is a portal, if it says where it leads.
const DOOR_WORDS: &[&str] = &[
    "portal",
    "door",
    "exit",
    "entrance",
    "gate",
    "stair",
    "teleport",
    "teleporter",
    "warp",
    "transition",
];
const DOOR_PROPERTIES: &[&str] =
    &["to", "destination", "target", "level", "map", "target_level", "target_map"];
pub const SPECIES_PROPERTIES: &[&str] = &["species", "type", "kind"];
const SPAWNER_PROPERTIES: &[&str] =
    &["count", "radius", "respawn", "facing", "max_player_distance"];

pub struct MapObject<'a> {
    pub source: &'a SourceObject,
    pub layer: &'a SourceLayer,
    pub role: ObjectRole,
    /// `None` if neither the object nor its layer says.
    pub solid: Option<bool>,
    /// Rotated, and moved with its layer. In the map's pixels.
    pub outline: Polygon,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ObjectRole {
    Start,
    Spawner,
    Portal,
    Wall,
    Scenery,
    /// It is left out.
    Hidden,
}

/// The objects of all layers, the lowest layer first.
pub fn with_roles<'a>(
    map: &'a MapDescription,
    species: &PackSpecies,
    notes: &mut ImportNotes,
) -> Vec<MapObject<'a>> {
    let mut objects = Vec::new();
    for layer in &map.layers {
        for source in &layer.objects {
            let object = MapObject::new(source, layer, species);
            object.note_what_is_unused(notes);
            objects.push(object);
        }
    }
    objects
}

/// What a spawner's name says of its species: `GoblinSpawner` gives `goblin`, and `Enemy` nothing.
pub fn species_part(name: &str) -> String {
    let mut words = names::words_of(name);
    let word_count = words.len();
    let general = [SPAWN_WORDS, MOB_WORDS, PLACE_WORDS].concat();
    words.retain(|word| !is_one_of(word, &general));
    if words.len() == word_count { name.to_owned() } else { words.join("_") }
}

impl<'a> MapObject<'a> {
    fn new(source: &'a SourceObject, layer: &'a SourceLayer, species: &PackSpecies) -> Self {
        let mut object =
            Self { source, layer, role: ObjectRole::Scenery, solid: None, outline: Vec::new() };
        object.outline = source.outline.iter().map(|&point| object.placed(point)).collect();
        object.solid = names::solidity(&source.properties, &object.own_names()).or(layer.solid);
        object.role = object.guess_role(species);
        let is_on_wall_layer = object.role == ObjectRole::Wall && layer.solid == Some(true);
        if (source.is_hidden || !layer.visible) && !is_on_wall_layer {
            object.role = ObjectRole::Hidden;
        }
        object
    }

    /// Where a point of the object lies on the map.
    pub fn placed(&self, point: Point) -> Point {
        self.source.rotation.apply(point) + self.layer.offset
    }

    pub fn property(&self, name: &str) -> Option<&'a str> {
        names::property(&self.source.properties, name)
    }

    /// In the map's pixels.
    pub fn centre(&self) -> Point {
        shape::bounds(&self.outline).centre()
    }

    /// The level or the map's file that it leads to.
    pub fn destination(&self) -> Option<&'a str> {
        if !self.own_names().iter().any(|name| names::has_one_of(name, DOOR_WORDS)) {
            return self.property("to");
        }
        let written = DOOR_PROPERTIES.iter().find_map(|name| self.property(name));
        self.source.linked_level.as_deref().or(written)
    }

    fn own_names(&self) -> Vec<&'a str> {
        let mut own_names = vec![self.source.class.as_str(), self.source.name.as_str()];
        own_names.extend(self.source.tags.iter().map(String::as_str));
        own_names
    }

    /// What the object says about itself counts before the name of its layer.
    fn guess_role(&self, species: &PackSpecies) -> ObjectRole {
        if self.property("species").is_some() {
            return ObjectRole::Spawner;
        }
        if self.destination().is_some() {
            return ObjectRole::Portal;
        }
        let own_names = self.own_names();
        let roles: Vec<_> = own_names.iter().filter_map(|name| ObjectRole::named(name)).collect();
        for role in [ObjectRole::Start, ObjectRole::Portal, ObjectRole::Spawner] {
            if roles.contains(&role) {
                return role;
            }
        }
        if self.solid == Some(true) {
            return ObjectRole::Wall;
        }
        if own_names.iter().any(|name| species.find(name).is_some()) {
            return ObjectRole::Spawner;
        }
        ObjectRole::named(&self.layer.name).unwrap_or(ObjectRole::Scenery)
    }

    fn note_what_is_unused(&self, notes: &mut ImportNotes) {
        let used = match self.role {
            ObjectRole::Spawner => [SPECIES_PROPERTIES, SPAWNER_PROPERTIES].concat(),
            ObjectRole::Portal => DOOR_PROPERTIES.to_vec(),
            ObjectRole::Start | ObjectRole::Wall | ObjectRole::Scenery => Vec::new(),
            ObjectRole::Hidden => {
                return notes.add("hidden objects, which are left out", &self.source.label);
            }
        };
        names::note_unused_properties(&self.source.properties, &used, notes);
        if self.role == ObjectRole::Scenery && self.source.stamp.is_none() {
            notes.add("left out, being no wall, player, spawner or portal", &self.source.label);
        }
    }
}

impl ObjectRole {
    fn named(name: &str) -> Option<Self> {
        if is_one_of(name, &["spawnpoint", "playerstart", "playerspawn"]) {
            return Some(Self::Start);
        }
        let mut words = names::words_of(name);
        words.retain(|word| !is_one_of(word, PLACE_WORDS));
        let has = |known| words.iter().any(|word| is_one_of(word, known));
        let first = words.first()?;
        let last = words.last()?;

        let is_start_word = |word: &String| is_one_of(word, &[PLAYER_WORDS, SPAWN_WORDS].concat());
        if has(PLAYER_WORDS) && words.iter().all(is_start_word) {
            return Some(Self::Start);
        }
        if is_one_of(last, &["portal"]) {
            return Some(Self::Portal);
        }
        let spawns = is_one_of(first, SPAWN_WORDS) || is_one_of(last, SPAWN_WORDS);
        if is_one_of(last, MOB_WORDS) || (spawns && !has(THING_WORDS)) {
            return Some(Self::Spawner);
        }
        None
    }
}
