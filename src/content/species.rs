//! Kinds of mob, the factions that they belong to, and who fights whom.

use super::schema::{Number, SpeciesEntry};
use super::{
    Clip, Facing, Graphic, Point, Spot, TICKS_PER_SECOND, Tick,
    library::{Library, PLAYER},
    limits, ticks,
};
use std::sync::Arc;

/// An index into a level's species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpeciesId(pub u16);

/// An index into a level's factions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FactionId(pub u16);

#[derive(Debug)]
pub struct Species {
    /// What levels and replays call it.
    pub key: String,
    /// What the player sees.
    pub name: String,
    pub faction: FactionId,
    /// Cells a tick, on a straight step.
    pub speed: f32,
    pub health: f32,
    pub damage: f32,
    /// How far its attack carries, in cells.
    pub reach: f32,
    pub cooldown: Tick,
    pub eyes: Eyes,
    pub says: Vec<String>,
    pub graphic: Arc<Graphic>,
    pub missile: Option<Arc<Graphic>>,
    pub attack_sound: Arc<Clip>,
    pub death_sound: Arc<Clip>,
    pub chat_sound: Arc<Clip>,
}

#[derive(Clone, Copy, Debug)]
pub struct Eyes {
    pub view_distance: f32,
    /// Degrees to either side of the facing.
    pub view_angle: f32,
    pub auto_aggro: f32,
    /// The cosine of `view_angle`, squared but keeping its sign, so that looking needs no root.
    pub cone: f32,
}

impl Eyes {
    /// More than `f32` can be off by anywhere on the largest map, in cells.
    pub const ROUNDING: f32 = 0.01;

    /// Whether something at `offset` is close enough to sense, or inside the view cone.
    #[inline]
    pub fn notice(&self, offset: Point, facing: Facing) -> bool {
        let (distance, ahead) = (offset.x * offset.x + offset.y * offset.y, facing.vector());
        let along = offset.x * ahead.x + offset.y * ahead.y;
        distance <= self.auto_aggro * self.auto_aggro || along * along.abs() > self.cone * distance
    }
}

/// The bounds of each number of a species.
fn numbers(entry: &SpeciesEntry) -> [(&'static str, Option<Number>, f64, f64); 8] {
    [
        ("speed", entry.speed, 0.0, limits::SPEED),
        ("health", entry.health, 0.001, 1e9),
        ("damage", entry.damage, 0.0, 1e9),
        ("reach", entry.reach, 0.0, limits::VIEW_DISTANCE),
        ("cooldown", entry.cooldown, 0.0, 3600.0),
        ("view_distance", entry.view_distance, 0.0, limits::VIEW_DISTANCE),
        ("view_angle", entry.view_angle, 0.0, 360.0),
        ("auto_aggro", entry.auto_aggro, 0.0, limits::VIEW_DISTANCE),
    ]
}

impl Species {
    pub(super) fn check(entry: &SpeciesEntry, library: &Library, spot: &Spot) {
        for (field, value, low, high) in numbers(entry) {
            value.map(|value| spot.at(field).number(value, low..=high));
        }
        entry.name.as_ref().map(|name| spot.at("name").text(name));
        for (index, line) in entry.says.iter().enumerate() {
            spot.at("says").at(index).text(line);
        }
        for (field, name) in [("graphic", &entry.graphic), ("missile", &entry.missile)] {
            if let Some(name) = name.as_ref().filter(|name| !library.graphics.contains_key(*name)) {
                spot.at(field).unknown("graphic", name, library.graphics.keys());
            }
        }
        let sounds = &entry.sounds;
        for (field, name) in
            [("attack", &sounds.attack), ("death", &sounds.death), ("chat", &sounds.chat)]
        {
            if let Some(name) = name.as_ref().filter(|name| !library.clips.contains_key(*name)) {
                spot.at("sounds").at(field).unknown("clip", name, library.clips.keys());
            }
        }
    }

    /// Builds a species from an entry that has passed [`Self::check`].
    pub(super) fn new(
        key: &str,
        entry: &SpeciesEntry,
        faction: FactionId,
        library: &Library,
    ) -> Option<Self> {
        let or =
            |value: Option<Number>, default: f32| value.map_or(default, |value| value.0 as f32);
        let clip =
            |name: &Option<String>, default: &str| library.clip(name.as_deref().unwrap_or(default));
        let view_angle = or(entry.view_angle, 60.0);
        // libm, because the platform's own cosine differs from machine to machine.
        let cosine = libm::cos(f64::from(view_angle).to_radians());
        let cone = if view_angle > 180.0 { -2.0 } else { (cosine * cosine.abs()) as f32 };
        Some(Self {
            key: key.to_owned(),
            name: entry.name.as_deref().unwrap_or(key).to_owned(),
            faction,
            speed: or(entry.speed, 2.0) / TICKS_PER_SECOND as f32,
            health: or(entry.health, 10.0),
            damage: or(entry.damage, 1.0),
            reach: or(entry.reach, 1.3),
            cooldown: ticks(or(entry.cooldown, 1.0)).max(1),
            eyes: Eyes {
                view_distance: or(entry.view_distance, 8.0),
                auto_aggro: or(entry.auto_aggro, 2.0),
                view_angle,
                cone,
            },
            says: entry.says.clone(),
            graphic: library.graphic(entry.graphic.as_deref().unwrap_or(if key == PLAYER {
                PLAYER
            } else {
                "stranger"
            }))?,
            missile: entry.missile.as_deref().and_then(|name| library.graphic(name)),
            attack_sound: clip(&entry.sounds.attack, "hit")?,
            death_sound: clip(&entry.sounds.death, "death")?,
            chat_sound: clip(&entry.sounds.chat, "chat")?,
        })
    }
}

/// Which factions are hostile to which. Hostility is mutual, and a faction may fight itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Stances {
    factions: usize,
    hostile: Vec<bool>,
}

impl Stances {
    pub fn all_neutral(factions: usize) -> Self {
        Self { factions, hostile: vec![false; factions * factions] }
    }

    #[inline]
    pub fn hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.enemies_of(a)[usize::from(b.0)]
    }

    /// For each faction, whether it is hostile to this one.
    #[inline]
    pub fn enemies_of(&self, faction: FactionId) -> &[bool] {
        &self.hostile[usize::from(faction.0) * self.factions..][..self.factions]
    }

    pub fn set(&mut self, a: FactionId, b: FactionId, hostile: bool) {
        let (a, b) = (usize::from(a.0), usize::from(b.0));
        self.hostile[a * self.factions + b] = hostile;
        self.hostile[b * self.factions + a] = hostile;
    }

    /// Each hostile pair, once.
    pub fn pairs(&self) -> impl Iterator<Item = (FactionId, FactionId)> {
        let count = self.factions as u16;
        let pairs =
            (0..count).flat_map(move |a| (a..count).map(move |b| (FactionId(a), FactionId(b))));
        pairs.filter(|&(a, b)| self.hostile(a, b))
    }
}
