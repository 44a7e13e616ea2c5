//! A level, ready to play: its file is checked, and every name in it is resolved.

mod legend;
mod load;
mod placement;
mod roster;
mod warnings;
mod waves;

pub use waves::Wave;

use super::files::Place;
use super::library::Library;
use super::schema::LevelFile;
use super::{
    Cell, Clip, Cue, Facing, FactionId, Graphic, Image, LegendTile, Map, Power, Scenery, Species,
    SpeciesId, Stances, Tick, Upgrade, ticks,
};
use enum_map::EnumMap;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Level {
    /// The file's stem: what portals, replays and `--level` call it.
    pub key: String,
    pub place: Place,
    pub title: String,
    /// The version of the rules that it plays by. See [`super::Edition`].
    pub rules: u32,
    pub map: Arc<Map>,
    pub legend: Vec<LegendTile>,
    /// If there is any, it is drawn instead of the legend's tiles.
    pub scenery: Option<Arc<Scenery>>,
    pub start: Option<Cell>,
    /// The player's, those of the spawners, and then all others of the pack, for spawning by hand.
    pub species: Vec<Species>,
    pub factions: Vec<String>,
    pub stances: Stances,
    pub spawners: Vec<Spawner>,
    pub bounties: Vec<Bounty>,
    pub portals: Vec<Portal>,
    /// A level with waves is one run, which can be won and lost.
    pub waves: Vec<Wave>,
    pub upgrades: EnumMap<Power, Arc<Upgrade>>,
    /// How far apart mobs keep, in cells.
    pub spacing: f32,
    /// How many mobs it has unless told otherwise.
    pub mobs: u32,
    /// How long the player may walk in stealth.
    pub stealth_limit: Option<Tick>,
    /// The graphics named `fx.…`.
    pub effects: BTreeMap<String, Arc<Graphic>>,
    /// Everything that may be drawn here.
    pub images: Vec<Arc<Image>>,
    /// The file as written, without its map.
    pub source: Arc<LevelFile>,
    species_ids: BTreeMap<String, SpeciesId>,
    library: Library,
    pub cues: EnumMap<Cue, Arc<Clip>>,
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
    /// Spawns the level's bounty with this index: one mob, which never respawns.
    Bounty(u32),
    /// Spawns during the wave with this index. Its mobs march to the player.
    Wave(u32),
    /// Added while playing.
    Painted,
}

#[derive(Clone, Debug)]
pub struct Bounty {
    pub name: String,
    pub species: SpeciesId,
    pub reward: u32,
    /// These two replace its species' figures.
    pub health: Option<f32>,
    pub damage: Option<f32>,
    /// The index of the wave with which it appears. Without one, it is there from the start.
    pub wave: Option<u32>,
    pub hint: String,
    /// Tells it from every other bounty of the game.
    pub key: Arc<str>,
}

#[derive(Clone, Debug)]
pub struct Portal {
    pub at: Cell,
    pub to: String,
}

impl Spawner {
    /// The default time until a dead mob is replaced.
    pub const RESPAWN: Tick = ticks(10.0);
}

impl Level {
    pub const PLAYER_SPECIES: SpeciesId = SpeciesId(0);

    #[inline]
    pub fn species(&self, id: SpeciesId) -> &Species {
        &self.species[usize::from(id.0)]
    }

    pub fn species_named(&self, key: &str) -> Option<SpeciesId> {
        self.species_ids.get(key).copied()
    }

    pub fn faction(&self, id: FactionId) -> &str {
        &self.factions[usize::from(id.0)]
    }

    pub fn faction_named(&self, name: &str) -> Option<FactionId> {
        let index = self.factions.iter().position(|faction| faction == name)?;
        Some(FactionId(index as u16))
    }

    pub fn has_waves(&self) -> bool {
        !self.waves.is_empty()
    }

    /// Whether it has a crowd that a mob count could scale.
    pub fn can_scale(&self) -> bool {
        self.spawners.iter().any(|spawner| spawner.role == Role::Crowd && spawner.count > 0)
    }

    pub fn cue(&self, cue: Cue) -> &Arc<Clip> {
        &self.cues[cue]
    }

    /// The distinct graphics of the mobs that the level spawns.
    pub fn graphics(&self) -> Vec<&Arc<Graphic>> {
        let mut seen = HashSet::new();
        let mut graphics = Vec::new();
        for spawner in &self.spawners {
            let graphic = &self.species(spawner.species).graphic;
            if seen.insert(graphic.key) {
                graphics.push(graphic);
            }
        }
        graphics
    }
}
