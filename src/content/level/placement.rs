//! Checks what a level places on its map: the player's start, spawners, waves, bounties and
//! portals.

use super::waves::read_waves;
use super::{Bounty, Level, Portal, Role, Spawner, Wave};
use crate::content::library::Library;
use crate::content::schema::{BountyEntry, LevelFile, Number, Pair, PortalEntry, SpawnerEntry};
use crate::content::{Cell, Map, Pack, SpeciesId, Tick, ValueLocation, files, limits, ticks};
use std::collections::BTreeMap;

/// In cells.
const LONGEST_DISTANCE: f64 = 100_000.0;
const LONGEST_RESPAWN_SECONDS: f64 = 1e6;
const DEFAULT_REWARD: u32 = 100;
const LARGEST_REWARD: u32 = 1_000_000;

#[derive(Default)]
pub struct Placements {
    pub start: Option<Cell>,
    /// The spawners of the crowd, then one for each bounty, and then those of the waves.
    pub spawners: Vec<Spawner>,
    pub bounties: Vec<Bounty>,
    pub portals: Vec<Portal>,
    pub waves: Vec<Wave>,
}

/// If the map is broken, all that does not depend on it is still checked.
pub fn read_placements(
    file: &LevelFile,
    map: Option<&Map>,
    species_keys: &[&str],
    library: &Library,
    pack: &Pack,
    location: &ValueLocation,
) -> Placements {
    let ids = (0..=u16::MAX).map(SpeciesId);
    let species_ids = species_keys.iter().copied().zip(ids).collect();
    let reader =
        PlacementReader { species_ids, map, library, pack, waves: file.waves.len() as u32 };

    let mut placements = Placements::default();
    if let Some(at) = file.player {
        placements.start = Some(reader.cell(at, "the player's start", &location.at("player")));
    }
    for (index, entry) in file.spawners.iter().enumerate() {
        placements.spawners.push(reader.spawner(entry, &location.at("spawners").at(index)));
    }
    for (index, entry) in file.bounties.iter().enumerate() {
        let location = location.at("bounties").at(index);
        let bounty = reader.bounty(entry, index, &location);
        placements.spawners.push(reader.bounty_spawner(entry, index, bounty.species, &location));
        placements.bounties.push(bounty);
    }
    placements.waves = read_waves(file, location);
    for (wave, wave_entry) in (0..).zip(&file.waves) {
        for (index, entry) in wave_entry.spawners.iter().enumerate() {
            let location = location.at("waves").at(wave).at("spawners").at(index);
            let spawner = reader.spawner(entry, &location);
            placements.spawners.push(Spawner { role: Role::Wave(wave), ..spawner });
        }
    }
    for (index, entry) in file.portals.iter().enumerate() {
        placements.portals.push(reader.portal(entry, &location.at("portals").at(index)));
    }
    placements
}

struct PlacementReader<'a> {
    species_ids: BTreeMap<&'a str, SpeciesId>,
    map: Option<&'a Map>,
    library: &'a Library,
    pack: &'a Pack,
    /// How many waves the level has.
    waves: u32,
}

impl PlacementReader<'_> {
    fn spawner(&self, entry: &SpawnerEntry, location: &ValueLocation) -> Spawner {
        let respawn = respawn_time(entry.respawn, &location.at("respawn"));
        Spawner {
            species: self.species(&entry.species, &location.at("species")),
            at: self.cell(entry.at, "this spawner", &location.at("at")),
            count: location.at("count").whole_number_or(entry.count, 0..=limits::MOBS, 1),
            radius: distance(entry.radius, &location.at("radius")).unwrap_or(0.0),
            facing: entry.facing,
            respawn,
            max_player_distance: distance(
                entry.max_player_distance,
                &location.at("max_player_distance"),
            ),
            role: Role::Crowd,
        }
    }

    fn bounty(&self, entry: &BountyEntry, index: usize, location: &ValueLocation) -> Bounty {
        let figure = |field: &str, value: Option<Number>, range| {
            Some(location.at(field).number(value?, range) as f32)
        };
        let rewards = 0..=LARGEST_REWARD;
        Bounty {
            name: location.at("name").text(&entry.name),
            species: self.species(&entry.species, &location.at("species")),
            reward: location.at("reward").whole_number_or(entry.reward, rewards, DEFAULT_REWARD),
            health: figure("health", entry.health, 0.001..=1e9),
            damage: figure("damage", entry.damage, 0.0..=1e9),
            wave: entry.wave.map(|number| self.wave_index(number, &location.at("wave"))),
            hint: location.at("hint").text(&entry.hint),
            key: bounty_key(entry, index).into(),
        }
    }

    /// Files count waves from 1.
    fn wave_index(&self, number: Number, location: &ValueLocation) -> u32 {
        if self.waves == 0 {
            location.error("this level has no waves");
            return 0;
        }
        location.whole_number(number, 1..=self.waves) - 1
    }

    fn bounty_spawner(
        &self,
        entry: &BountyEntry,
        index: usize,
        species: SpeciesId,
        location: &ValueLocation,
    ) -> Spawner {
        Spawner {
            species,
            at: self.cell(entry.at, "this bounty", &location.at("at")),
            count: 1,
            radius: distance(entry.radius, &location.at("radius")).unwrap_or(0.0),
            facing: None,
            respawn: 0,
            max_player_distance: None,
            role: Role::Bounty(index as u32),
        }
    }

    fn portal(&self, entry: &PortalEntry, location: &ValueLocation) -> Portal {
        if self.pack.find(&entry.to).is_none() {
            location.at("to").unknown("level", &entry.to, self.pack.level_names());
        }
        let at = self.cell(entry.at, "this portal", &location.at("at"));
        Portal { at, to: files::composed(&entry.to).into_owned() }
    }

    /// An unknown name is reported, and gives the player's species so that checking can continue.
    fn species(&self, name: &str, location: &ValueLocation) -> SpeciesId {
        if let Some(&id) = self.species_ids.get(name) {
            return id;
        }
        location.unknown("species", name, self.library.species.keys());
        Level::PLAYER_SPECIES
    }

    /// `what` is the subject of an error message, such as "this portal".
    fn cell(&self, (x, y): Pair, what: &str, location: &ValueLocation) -> Cell {
        let last = limits::MAP_SIDE - 1;
        let cell = Cell {
            x: location.at(0).whole_number(x, 0..=last) as i16,
            y: location.at(1).whole_number(y, 0..=last) as i16,
        };
        // A bad number has been reported and replaced. The replacement must not cause an error too.
        let is_as_written = Number(cell.x.into()) == x && Number(cell.y.into()) == y;
        if is_as_written && let Some(map) = self.map {
            check_open(map, cell, what, location);
        }
        cell
    }
}

/// A bounty that stands on a map and on a copy of that map is one bounty. The copy has another
/// name, and a new wall may have moved the bounty. Its hint stays.
fn bounty_key(entry: &BountyEntry, index: usize) -> String {
    let place = if entry.hint.is_empty() { format!("{:?}", entry.at) } else { entry.hint.clone() };
    format!("{index} {:?} {:?} {place}", entry.name, entry.species)
}

fn check_open(map: &Map, cell: Cell, what: &str, location: &ValueLocation) {
    if map.index(cell).is_none() {
        location.error(format!("{what} is outside the map, which is {}x{}", map.width, map.height));
    } else if !map.is_open(cell) {
        location.report(|| {
            let nearest = map.open_near(cell, |_| true);
            let help = nearest.map(|Cell { x, y }| format!("the nearest open cell is ({x}, {y})"));
            location.problem(format!("{what} is in a wall")).help(help)
        });
    }
}

fn respawn_time(seconds: Option<Number>, location: &ValueLocation) -> Tick {
    match seconds {
        Some(seconds) => ticks(location.number(seconds, 0.0..=LONGEST_RESPAWN_SECONDS) as f32),
        None => Spawner::RESPAWN,
    }
}

fn distance(cells: Option<Number>, location: &ValueLocation) -> Option<f32> {
    Some(location.number(cells?, 0.0..=LONGEST_DISTANCE) as f32)
}
