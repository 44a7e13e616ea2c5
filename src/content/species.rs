//! Kinds of mob: how they move, fight, see, look and sound.

use super::library::{Library, PLAYER};
use super::schema::{Number, SoundsEntry, SpeciesEntry};
use super::{
    Clip, Facing, FactionId, Graphic, Point, TICKS_PER_SECOND, Tick, ValueLocation, limits, ticks,
};
use std::sync::Arc;

// What a species has where its entry says nothing. The units are cells, seconds and degrees.
const DEFAULT_SPEED: f32 = 2.0;
const DEFAULT_HEALTH: f32 = 10.0;
const DEFAULT_DAMAGE: f32 = 1.0;
const DEFAULT_REACH: f32 = 1.3;
const DEFAULT_COOLDOWN: f32 = 1.0;
const DEFAULT_VIEW_DISTANCE: f32 = 8.0;
const DEFAULT_VIEW_ANGLE: f32 = 60.0;
const DEFAULT_AUTO_AGGRO: f32 = 2.0;
const DEFAULT_GRAPHIC: &str = "stranger";

/// An index into a level's species.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpeciesId(pub u16);

#[derive(Clone, Debug)]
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
    /// How far its attack reaches, in cells.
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
    /// Within this distance it notices others in every direction.
    pub auto_aggro: f32,
    /// The cosine of `view_angle`, squared but keeping its sign, so that looking needs no root.
    pub cone: f32,
}

impl Eyes {
    /// More than `f32` can be off by anywhere on the largest map, in cells.
    pub const ROUNDING: f32 = 0.01;

    /// Lower than any real `cone`, so that every direction is inside it.
    const FULL_CIRCLE: f32 = -2.0;

    fn new(entry: &SpeciesEntry) -> Self {
        let view_angle = number_or(entry.view_angle, DEFAULT_VIEW_ANGLE);
        // libm, because the platform's own cosine differs from machine to machine.
        let cosine = libm::cos(f64::from(view_angle).to_radians());
        let cone =
            if view_angle > 180.0 { Self::FULL_CIRCLE } else { (cosine * cosine.abs()) as f32 };
        Self {
            view_distance: number_or(entry.view_distance, DEFAULT_VIEW_DISTANCE),
            auto_aggro: number_or(entry.auto_aggro, DEFAULT_AUTO_AGGRO),
            view_angle,
            cone,
        }
    }

    /// How far an index must look, so that its own rounding loses nobody.
    #[inline]
    pub fn range(&self) -> f32 {
        self.view_distance + Self::ROUNDING
    }

    /// Whether something at `offset` is close enough to sense, or inside the view cone.
    ///
    /// Searches call this often, so it compares squares and takes no root. It is never inlined, which
    /// leaves `Gaze::consider` small enough to become part of a search's loop.
    #[inline(never)]
    pub fn notice(&self, offset: Point, facing: Facing) -> bool {
        let distance_squared = offset.x * offset.x + offset.y * offset.y;
        let ahead = facing.vector();
        let along = offset.x * ahead.x + offset.y * ahead.y;
        distance_squared <= self.auto_aggro * self.auto_aggro
            || along * along.abs() > self.cone * distance_squared
    }
}

impl Species {
    /// Reports all that is wrong with an entry.
    pub(super) fn check(entry: &SpeciesEntry, library: &Library, location: &ValueLocation) {
        check_numbers(entry, location);
        check_texts(entry, location);
        check_graphics(entry, library, location);
        check_sounds(entry, library, &location.at("sounds"));
    }

    /// The graphics of its body and of its missile.
    pub(super) fn graphic_names<'a>(
        key: &str,
        entry: &'a SpeciesEntry,
    ) -> impl Iterator<Item = &'a str> {
        std::iter::once(graphic_name(key, entry)).chain(entry.missile.as_deref())
    }

    /// Builds a species from an entry that has passed [`Self::check`].
    pub(super) fn new(
        key: &str,
        entry: &SpeciesEntry,
        faction: FactionId,
        library: &Library,
    ) -> Option<Self> {
        let sounds = &entry.sounds;
        Some(Self {
            key: key.to_owned(),
            name: entry.name.as_deref().unwrap_or(key).to_owned(),
            faction,
            speed: number_or(entry.speed, DEFAULT_SPEED) / TICKS_PER_SECOND as f32,
            health: number_or(entry.health, DEFAULT_HEALTH),
            damage: number_or(entry.damage, DEFAULT_DAMAGE),
            reach: number_or(entry.reach, DEFAULT_REACH),
            cooldown: ticks(number_or(entry.cooldown, DEFAULT_COOLDOWN)).max(1),
            eyes: Eyes::new(entry),
            says: entry.says.clone(),
            graphic: library.graphic(graphic_name(key, entry))?,
            missile: entry.missile.as_deref().and_then(|name| library.graphic(name)),
            attack_sound: library.clip(sounds.attack.as_deref().unwrap_or("hit"))?,
            death_sound: library.clip(sounds.death.as_deref().unwrap_or("death"))?,
            chat_sound: library.clip(sounds.chat.as_deref().unwrap_or("chat"))?,
        })
    }
}

fn graphic_name<'a>(key: &str, entry: &'a SpeciesEntry) -> &'a str {
    let default = if key == PLAYER { PLAYER } else { DEFAULT_GRAPHIC };
    entry.graphic.as_deref().unwrap_or(default)
}

fn number_or(value: Option<Number>, default: f32) -> f32 {
    value.map_or(default, |Number(value)| value as f32)
}

fn check_numbers(entry: &SpeciesEntry, location: &ValueLocation) {
    let check = |field: &str, value: Option<Number>, range| {
        if let Some(value) = value {
            location.at(field).number(value, range);
        }
    };
    check("speed", entry.speed, 0.0..=limits::SPEED);
    check("health", entry.health, 0.001..=1e9);
    check("damage", entry.damage, 0.0..=1e9);
    check("reach", entry.reach, 0.0..=limits::VIEW_DISTANCE);
    check("cooldown", entry.cooldown, 0.0..=3600.0);
    check("view_distance", entry.view_distance, 0.0..=limits::VIEW_DISTANCE);
    check("view_angle", entry.view_angle, 0.0..=360.0);
    check("auto_aggro", entry.auto_aggro, 0.0..=limits::VIEW_DISTANCE);
}

fn check_texts(entry: &SpeciesEntry, location: &ValueLocation) {
    if let Some(name) = &entry.name {
        location.at("name").text(name);
    }
    for (index, line) in entry.says.iter().enumerate() {
        location.at("says").at(index).text(line);
    }
}

fn check_graphics(entry: &SpeciesEntry, library: &Library, location: &ValueLocation) {
    for (field, name) in [("graphic", &entry.graphic), ("missile", &entry.missile)] {
        if let Some(name) = name
            && !library.graphics.contains_key(name)
        {
            location.at(field).unknown("graphic", name, library.graphics.keys());
        }
    }
}

fn check_sounds(entry: &SpeciesEntry, library: &Library, location: &ValueLocation) {
    let SoundsEntry { attack, death, chat } = &entry.sounds;
    for (field, name) in [("attack", attack), ("death", death), ("chat", chat)] {
        if let Some(name) = name
            && !library.clips.contains_key(name)
        {
            location.at(field).unknown("clip", name, library.clips.keys());
        }
    }
}
