//! A level: its file checked against the library, and every name resolved.

use super::files::Place;
use super::legend::read_map;
use super::library::{Library, PLAYER};
use super::schema::{LevelFile, Number, Pair};
use super::*;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

#[derive(Debug)]
pub struct Level {
    /// The file's stem: what portals, replays and `--level` call it.
    pub key: String,
    pub place: Place,
    pub title: String,
    pub map: Arc<Map>,
    pub legend: Vec<Paving>,
    /// If there is any, it is drawn instead of the legend's tiles, all below the mobs.
    pub scenery: Option<Scenery>,
    pub start: Option<Cell>,
    /// The player's, those of the spawners, and then all others of the pack, for spawning by hand.
    pub species: Vec<Species>,
    pub factions: Vec<String>,
    pub stances: Stances,
    pub spawners: Vec<Spawner>,
    pub bounties: Vec<Bounty>,
    pub portals: Vec<Portal>,
    /// How many mobs it has unless told otherwise.
    pub mobs: u32,
    /// How long the player may walk in stealth.
    pub stealth_limit: Option<Tick>,
    /// The graphics named `fx.…`.
    pub effects: BTreeMap<String, Arc<Graphic>>,
    /// Everything that may be drawn here.
    pub images: Vec<Arc<Image>>,
    /// The file as written, without its map.
    pub source: LevelFile,
    cues: Vec<Arc<Clip>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spawner {
    pub species: SpeciesId,
    pub at: Cell,
    pub count: u32,
    pub radius: f32,
    pub facing: Option<Facing>,
    pub respawn: Tick,
    pub max_player_distance: Option<f32>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// Part of the crowd, which scales with the mob count.
    Crowd,
    /// Holds the level's bounty of this index: one mob, which never respawns.
    Bounty(u32),
    /// Added while playing.
    Painted,
}

#[derive(Debug)]
pub struct Bounty {
    pub name: String,
    pub species: SpeciesId,
    pub reward: u32,
    pub hint: String,
}

#[derive(Clone, Debug)]
pub struct Portal {
    pub at: Cell,
    pub to: String,
}

impl Spawner {
    pub const RESPAWN: Tick = ticks(10.0);
}

impl Level {
    pub const PLAYER_SPECIES: SpeciesId = SpeciesId(0);

    pub(super) fn load(document: &Document, pack: &Pack) -> Result<Self, Problems> {
        let file: LevelFile = document.parse()?;
        let mut library = pack.library.clone();
        library.add_layer(&[(document.root(), &file.assets())]);
        let level = Self::build(file, &library, pack, &document.root());
        let level = document.problems().or(level.filter(|_| !library.is_partial))?;
        level.ok_or_else(|| {
            Problem::in_file(&document.place, "it uses assets that have errors").into()
        })
    }

    fn build(mut file: LevelFile, library: &Library, pack: &Pack, spot: &Spot) -> Option<Self> {
        let (map, legend) = read_map(&std::mem::take(&mut file.map), &file, library, spot).unzip();
        let scenery = file.scenery.as_ref().zip(map.as_ref()).and_then(|(entry, map)| {
            Scenery::new(entry, map, library.sheets(), &spot.at("scenery"))
        });
        if file.grow && file.scenery.is_some() {
            spot.at("grow").error("a level with scenery cannot grow");
        }
        let order = species_order(&file, library);
        let names = Names {
            species: order.iter().copied().zip((0..=u16::MAX).map(SpeciesId)).collect(),
            map: map.as_ref(),
        };
        let start = file.player.map(|at| names.cell(at, "the player's start", &spot.at("player")));
        let (mut spawners, bounties) = (names.spawners(&file, spot), names.bounties(&file, spot));
        let portals = names.portals(&file, pack, spot);
        spawners.extend(bounties.iter().map(|(spawner, _)| *spawner));
        let listed: u64 = spawners.iter().map(|spawner| u64::from(spawner.count)).sum();
        if listed > u64::from(limits::MOBS) {
            spot.at("spawners")
                .error(format!("these make {listed} mobs, and the limit is {}", limits::MOBS));
        }
        let mobs =
            file.mobs.map_or(listed as u32, |mobs| spot.at("mobs").whole(mobs, 0..=limits::MOBS));
        let limit =
            file.stealth_limit.map(|limit| spot.at("stealth_limit").number(limit, 0.0..=3600.0));
        let title = spot.at("name").text(file.name.as_deref().unwrap_or(&spot.file().stem()));
        let (species, factions, stances) = cast(&order, library)?;
        let effects = library.graphics.keys().filter(|name| name.starts_with("fx."));
        let mut level = Self {
            key: spot.file().stem(),
            place: spot.file().clone(),
            bounties: bounties.into_iter().map(|(_, bounty)| bounty).collect(),
            stealth_limit: limit.map(|seconds| ticks(seconds as f32)),
            effects: effects
                .filter_map(|name| Some((name.clone(), library.graphic(name)?)))
                .collect(),
            cues: Cue::NAMES.iter().map(|name| library.clip(name)).collect::<Option<_>>()?,
            images: Vec::new(),
            map: Arc::new(map?),
            legend: legend?,
            source: file,
            title,
            scenery,
            start,
            species,
            factions,
            stances,
            spawners,
            portals,
            mobs,
        };
        level.images = level.images_used(library);
        if Packing::of(&level.images).is_none() {
            let side = limits::ATLAS_SIDE;
            spot.error(format!(
                "its images, with the pack's, do not fit in one {side}x{side} atlas"
            ));
        }
        Some(level)
    }

    #[inline]
    pub fn species(&self, id: SpeciesId) -> &Species {
        &self.species[usize::from(id.0)]
    }

    pub fn species_named(&self, key: &str) -> Option<SpeciesId> {
        self.species.iter().position(|species| species.key == key).map(|i| SpeciesId(i as u16))
    }

    pub fn faction(&self, id: FactionId) -> &str {
        &self.factions[usize::from(id.0)]
    }

    pub fn faction_named(&self, name: &str) -> Option<FactionId> {
        self.factions.iter().position(|faction| faction == name).map(|i| FactionId(i as u16))
    }

    /// Whether it has a crowd that a mob count could scale.
    pub fn can_scale(&self) -> bool {
        self.spawners.iter().any(|spawner| spawner.role == Role::Crowd && spawner.count > 0)
    }

    pub fn cue(&self, cue: Cue) -> &Arc<Clip> {
        &self.cues[cue as usize]
    }

    /// The distinct graphics of the mobs that the level spawns.
    pub fn graphics(&self) -> Vec<&Arc<Graphic>> {
        let mut seen = std::collections::HashSet::new();
        let graphics = self.spawners.iter().map(|spawner| &self.species(spawner.species).graphic);
        graphics.filter(|graphic| seen.insert(graphic.key)).collect()
    }

    /// All tiles of the pack are counted, so that one atlas serves all its maps.
    fn images_used(&self, library: &Library) -> Vec<Arc<Image>> {
        let cast = self
            .species
            .iter()
            .flat_map(|species| species.missile.iter().chain([&species.graphic]));
        let sheets = cast.chain(self.effects.values()).map(|graphic| &graphic.image);
        let tiles = library.tiles.values().flatten().filter_map(|tile| tile.image.as_ref());
        let mut seen = BTreeSet::new();
        let scenery = self.scenery.iter().flat_map(Scenery::images);
        sheets.chain(tiles).chain(scenery).filter(|image| seen.insert(image.key)).cloned().collect()
    }
}

/// The level's own species come first, so that their numbers, and with them the digest, do not
/// depend on what else the pack holds.
fn species_order<'a>(file: &'a LevelFile, library: &'a Library) -> Vec<&'a str> {
    let spawned = file.spawners.iter().map(|spawner| &spawner.species);
    let wanted = file.bounties.iter().map(|bounty| &bounty.species);
    let all = spawned.chain(wanted).chain(file.species.0.keys()).chain(library.species.keys());
    let mut seen = BTreeSet::new();
    let keys = [PLAYER].into_iter().chain(all.map(String::as_str));
    keys.filter(|&key| library.species.contains_key(key) && seen.insert(key)).collect()
}

fn cast(order: &[&str], library: &Library) -> Option<(Vec<Species>, Vec<String>, Stances)> {
    let mut factions = vec![PLAYER.to_owned()];
    let mut ids = HashMap::from([(PLAYER, FactionId(0))]);
    let mut species = Vec::new();
    for &key in order {
        let entry = &library.species[key];
        let name = Library::faction_of(key, entry);
        let faction = *ids.entry(name).or_insert_with(|| {
            factions.push(name.to_owned());
            FactionId((factions.len() - 1) as u16)
        });
        species.push(Species::new(key, entry, faction, library)?);
    }
    let mut stances =
        (factions.len() <= limits::FACTIONS).then(|| Stances::all_neutral(factions.len()))?;
    for (a, b, hostile) in &library.stances {
        if let (Some(&a), Some(&b)) = (ids.get(a.as_str()), ids.get(b.as_str())) {
            stances.set(a, b, *hostile);
        }
    }
    Some((species, factions, stances))
}

/// Resolves what a level places on its map. A broken map hides no problem of theirs.
struct Names<'a> {
    species: BTreeMap<&'a str, SpeciesId>,
    map: Option<&'a Map>,
}

impl Names<'_> {
    fn species(&self, name: &str, spot: &Spot) -> SpeciesId {
        self.species.get(name).copied().unwrap_or_else(|| {
            spot.at("species").unknown("species", name, self.species.keys());
            Level::PLAYER_SPECIES
        })
    }

    fn cell(&self, (x, y): Pair, what: &str, spot: &Spot) -> Cell {
        let whole = |index: usize, value: Number| {
            spot.at(index).whole(value, 0..=limits::MAP_SIDE - 1) as i16
        };
        let cell = Cell::new(whole(0, x), whole(1, y));
        let as_written = (f64::from(cell.x), f64::from(cell.y)) == (x.0, y.0);
        match self.map.filter(|map| as_written && !map.is_open(cell)) {
            Some(map) if map.index(cell).is_none() => {
                spot.error(format!(
                    "{what} is outside the map, which is {}x{}",
                    map.width, map.height
                ));
            }
            Some(map) => spot.report(|| {
                let near = map.open_near(cell, |_| true);
                let help = near.map(|Cell { x, y }| format!("the nearest open cell is ({x}, {y})"));
                spot.problem(format!("{what} is in a wall")).help(help)
            }),
            None => {}
        }
        cell
    }

    fn spawners(&self, file: &LevelFile, spot: &Spot) -> Vec<Spawner> {
        Vec::from_iter(file.spawners.iter().enumerate().map(|(index, entry)| {
            let spot = spot.at("spawners").at(index);
            let respawn = entry.respawn.map(|time| spot.at("respawn").number(time, 0.0..=1e6));
            Spawner {
                species: self.species(&entry.species, &spot),
                at: self.cell(entry.at, "this spawner", &spot.at("at")),
                count: entry
                    .count
                    .map_or(1, |count| spot.at("count").whole(count, 0..=limits::MOBS)),
                radius: distance(entry.radius, &spot.at("radius")).unwrap_or(0.0),
                facing: entry.facing,
                respawn: respawn.map_or(Spawner::RESPAWN, |seconds| ticks(seconds as f32)),
                max_player_distance: distance(
                    entry.max_player_distance,
                    &spot.at("max_player_distance"),
                ),
                role: Role::Crowd,
            }
        }))
    }

    fn bounties(&self, file: &LevelFile, spot: &Spot) -> Vec<(Spawner, Bounty)> {
        Vec::from_iter((0..).zip(&file.bounties).map(|(index, entry)| {
            let spot = spot.at("bounties").at(index);
            let bounty = Bounty {
                name: spot.at("name").text(&entry.name),
                species: self.species(&entry.species, &spot),
                reward: entry
                    .reward
                    .map_or(100, |reward| spot.at("reward").whole(reward, 0..=1_000_000)),
                hint: spot.at("hint").text(&entry.hint),
            };
            let spawner = Spawner {
                species: bounty.species,
                at: self.cell(entry.at, "this bounty", &spot.at("at")),
                count: 1,
                radius: distance(entry.radius, &spot.at("radius")).unwrap_or(0.0),
                facing: None,
                respawn: 0,
                max_player_distance: None,
                role: Role::Bounty(index),
            };
            (spawner, bounty)
        }))
    }

    fn portals(&self, file: &LevelFile, pack: &Pack, spot: &Spot) -> Vec<Portal> {
        Vec::from_iter(file.portals.iter().enumerate().map(|(index, entry)| {
            let spot = spot.at("portals").at(index);
            if pack.find(&entry.to).is_none() {
                spot.at("to").unknown("level", &entry.to, pack.level_names());
            }
            Portal { at: self.cell(entry.at, "this portal", &spot.at("at")), to: entry.to.clone() }
        }))
    }
}

fn distance(value: Option<Number>, spot: &Spot) -> Option<f32> {
    value.map(|value| spot.number(value, 0.0..=100_000.0) as f32)
}
