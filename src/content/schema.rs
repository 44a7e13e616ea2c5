//! Levels and asset files exactly as they are written, before any check.

use super::{Facing, TileKind, ron_options};
use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt, marker::PhantomData};

/// Any number. Its range is checked after parsing, so that every bad number is reported and not
/// only the first. `2` and `2.0` are the same.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(transparent)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0.fract() == 0.0 {
            serializer.serialize_i64(self.0 as i64)
        } else {
            serializer.serialize_f64(self.0)
        }
    }
}

/// An x and a y, or a width and a height. It is a tuple because files write it as `(3, 4)`.
pub type Pair = (Number, Number);

pub fn pair(x: impl Into<f64>, y: impl Into<f64>) -> Pair {
    (Number(x.into()), Number(y.into()))
}

/// A map that refuses a key written twice, where ron would silently keep the last.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Table<K: Ord, V>(pub BTreeMap<K, V>);

impl<K: Ord, V> Default for Table<K, V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<'de, K, V> Deserialize<'de> for Table<K, V>
where
    K: Deserialize<'de> + Ord + fmt::Debug,
    V: Deserialize<'de>,
{
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}

struct TableVisitor<K, V>(PhantomData<(K, V)>);

impl<'de, K, V> Visitor<'de> for TableVisitor<K, V>
where
    K: Deserialize<'de> + Ord + fmt::Debug,
    V: Deserialize<'de>,
{
    type Value = Table<K, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some(key) = map.next_key::<K>()? {
            if entries.contains_key(&key) {
                return Err(de::Error::custom(format!("duplicate key {key:?}")));
            }
            entries.insert(key, map.next_value()?);
        }
        Ok(Table(entries))
    }
}

/// Declares a record of the format. Unknown fields are refused. The fields come in up to three
/// groups, separated by `;`:
///
/// 1. Required fields.
/// 2. Optional fields. One that has its default value is not written.
/// 3. One required field that is long, and so is written last.
macro_rules! record {
    ($(#[$meta:meta])* $name:ident {
        $($required:ident: $required_type:ty),*;
        $($optional:ident: $optional_type:ty),* $(,)?
        $(; $last:ident: $last_type:ty)?
    }) => {
        #[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
        #[serde(deny_unknown_fields)]
        $(#[$meta])*
        pub struct $name {
            $(pub $required: $required_type,)*
            $(
                #[serde(default, skip_serializing_if = "crate::content::schema::is_default")]
                pub $optional: $optional_type,
            )*
            $(pub $last: $last_type,)?
        }
    };
}

pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

record! {
    #[derive(Default)]
    #[serde(rename = "Level")]
    LevelFile {
        ;
        version: Option<Number>,
        name: Option<String>,
        about: String,
        stands_for: Option<String>,
        diagonal_cost: Option<Number>,
        stealth_limit: Option<Number>,
        spacing: Option<Number>,
        grow: bool,
        mobs: Option<Number>,
        player: Option<Pair>,
        graphics: Table<String, GraphicEntry>,
        tiles: Table<String, TileEntry>,
        clips: Table<String, String>,
        species: Table<String, SpeciesEntry>,
        hostile: Vec<(String, String)>,
        neutral: Vec<(String, String)>,
        upgrades: Table<String, UpgradeEntry>,
        spawners: Vec<SpawnerEntry>,
        waves: Vec<WaveEntry>,
        bounties: Vec<BountyEntry>,
        portals: Vec<PortalEntry>,
        legend: Table<char, String>,
        scenery: Option<SceneryEntry>;
        map: Vec<String>
    }
}

record! {
    /// What a pack's levels share. A level may hold the same fields.
    #[derive(Default)]
    #[serde(rename = "Assets")]
    AssetsFile {
        ;
        version: Option<Number>,
        graphics: Table<String, GraphicEntry>,
        tiles: Table<String, TileEntry>,
        clips: Table<String, String>,
        species: Table<String, SpeciesEntry>,
        hostile: Vec<(String, String)>,
        neutral: Vec<(String, String)>,
        upgrades: Table<String, UpgradeEntry>,
    }
}

record! {
    #[derive(Default)]
    GraphicEntry {
        image: String;
        frame: Option<Pair>,
        origin: Option<Pair>,
        spacing: Option<Number>,
        facings: Option<Layout>,
        mirror: Option<bool>,
        idle: Vec<Number>,
        walk: Vec<Number>,
        attack: Vec<Number>,
        fps: Option<Number>,
        foot: Option<Number>,
        pixels_per_cell: Option<Number>,
    }
}

/// Where a sheet keeps each facing's frames.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Layout {
    Rows(Vec<Facing>),
    Columns(Vec<Facing>),
    /// Each facing has its own corner and frame size; its frames run to the right.
    Strips(Vec<StripEntry>),
}

record! {
    StripEntry { facing: Facing, origin: Pair, frame: Pair; }
}

record! {
    #[derive(Default)]
    TileEntry {
        ;
        kind: TileKind,
        image: Option<String>,
        frame: Option<Pair>,
        on: Option<String>,
        solid: Option<bool>,
        layer: Option<Number>,
        fps: Option<Number>,
        pixels_per_cell: Option<Number>,
    }
}

record! {
    #[derive(Default)]
    SpeciesEntry {
        ;
        name: Option<String>,
        graphic: Option<String>,
        faction: Option<String>,
        speed: Option<Number>,
        health: Option<Number>,
        damage: Option<Number>,
        reach: Option<Number>,
        cooldown: Option<Number>,
        missile: Option<String>,
        view_distance: Option<Number>,
        view_angle: Option<Number>,
        auto_aggro: Option<Number>,
        says: Vec<String>,
        sounds: SoundsEntry,
    }
}

record! {
    #[derive(Default)]
    SoundsEntry { ; attack: Option<String>, death: Option<String>, chat: Option<String> }
}

record! {
    SpawnerEntry {
        species: String, at: Pair;
        count: Option<Number>,
        radius: Option<Number>,
        facing: Option<Facing>,
        respawn: Option<Number>,
        max_player_distance: Option<Number>,
    }
}

record! {
    BountyEntry {
        name: String, species: String, at: Pair;
        radius: Option<Number>,
        reward: Option<Number>,
        health: Option<Number>,
        damage: Option<Number>,
        wave: Option<Number>,
        hint: String,
    }
}

record! {
    WaveEntry { name: String, seconds: Number; about: String; spawners: Vec<SpawnerEntry> }
}

record! {
    UpgradeEntry { name: String; about: String; ranks: Vec<RankEntry> }
}

record! {
    RankEntry {
        cost: Number;
        radius: Option<Number>,
        damage: Option<Number>,
        seconds: Option<Number>,
        cooldown: Option<Number>,
    }
}

record! {
    PortalEntry { at: Pair, to: String; }
}

record! {
    SceneryEntry {
        cell: Pair, tilesets: Vec<TilesetEntry>;
        animations: Vec<AnimationEntry>;
        layers: Vec<LayerEntry>
    }
}

record! {
    /// Each frame is a tile's number, and how many seconds it shows.
    AnimationEntry { tile: Number, frames: Vec<Pair>; }
}

record! {
    #[derive(Default)]
    TilesetEntry {
        image: String;
        first: Option<Number>,
        frame: Option<Pair>,
        origin: Option<Pair>,
        spacing: Option<Number>,
        size: Option<Pair>,
        offset: Option<Pair>,
    }
}

record! {
    #[derive(Default)]
    LayerEntry {
        ;
        name: String,
        above: bool,
        tint: Option<[Number; 4]>,
        offset: Option<Pair>,
        rows: Vec<String>,
        stamps: Vec<StampEntry>,
    }
}

record! {
    StampEntry { tile: String, at: Pair; size: Option<Pair> }
}

impl AssetsFile {
    pub fn to_ron(&self) -> String {
        /// Each field of a graphic or a species gets a line.
        const DEPTH: usize = 3;
        format!("Assets{}\n", pretty(self, DEPTH))
    }
}

impl LevelFile {
    pub fn to_ron(&self) -> String {
        /// Values nested deeper than this share a line.
        const LEVEL_DEPTH: usize = 2;
        /// The scenery's rows are nested deeper than the map's, and also need a line each.
        const SCENERY_DEPTH: usize = 4;
        let level = pretty(&Self { scenery: None, ..self.clone() }, LEVEL_DEPTH);
        let Some(scenery) = &self.scenery else { return format!("Level{level}\n") };
        let scenery = pretty(scenery, SCENERY_DEPTH).replace('\n', "\n    ");
        let unclosed_level = level.trim_end_matches(')');
        format!("Level{unclosed_level}    scenery: {scenery},\n)\n")
    }

    /// The fields that a level has in common with a pack's asset files.
    pub fn assets(&self) -> AssetsFile {
        AssetsFile {
            version: self.version,
            graphics: self.graphics.clone(),
            tiles: self.tiles.clone(),
            clips: self.clips.clone(),
            species: self.species.clone(),
            hostile: self.hostile.clone(),
            neutral: self.neutral.clone(),
            upgrades: self.upgrades.clone(),
        }
    }

    /// Every path that the level names, so that a copy saved elsewhere can still find them.
    pub fn paths_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let sheets = self.graphics.0.values_mut().map(|graphic| &mut graphic.image);
        let tiles = self.tiles.0.values_mut().filter_map(|tile| tile.image.as_mut());
        let tilesets = self.scenery.iter_mut().flat_map(|scenery| &mut scenery.tilesets);
        let images = sheets.chain(tiles).chain(tilesets.map(|tileset| &mut tileset.image));
        images.chain(self.clips.0.values_mut())
    }
}

fn pretty(value: &impl Serialize, depth: usize) -> String {
    let style = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    ron_options().to_string_pretty(value, style).expect("a level is plain data, nested shallowly")
}

/// For `#[serde(with)]`: an integer that may also be written as `2.0`.
pub mod whole {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    pub fn deserialize<'de, D: Deserializer<'de>, T: TryFrom<i64>>(from: D) -> Result<T, D::Error> {
        let value = f64::deserialize(from)?;
        if value.fract() != 0.0 {
            return Err(Error::custom(format!("{value} is not a whole number")));
        }
        T::try_from(value as i64).map_err(|_| Error::custom(format!("{value:?} is out of range")))
    }

    pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        value.serialize(to)
    }
}
