//! The world as a list of named numbers. Hashed, it is the digest; compared, it names a difference.

use super::{Random, Slot, World};
use crate::content::Map;
use std::fmt;

/// Equal for equal worlds, on every machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(pub u64);

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl serde::Serialize for Digest {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

fn hash(words: impl IntoIterator<Item = u64>) -> u64 {
    words.into_iter().fold(1, |hash, word| Random::scramble(hash ^ word).wrapping_add(1))
}

pub(super) fn of_map(map: &Map) -> u64 {
    let open = map.tiles.chunks(64).map(|cells| {
        cells.iter().fold(0, |bits, &tile| bits << 1 | u64::from(map.open[usize::from(tile)]))
    });
    hash([map.width as u64, map.diagonal_cost.to_bits()].into_iter().chain(open))
}

impl World {
    pub fn digest(&self) -> Digest {
        let field = |(_, value): (&str, Option<f64>)| value.map_or(u64::MAX, f64::to_bits);
        let entities = self.mobs.slots().flat_map(|slot| self.entity_fields(slot).map(field));
        Digest(hash(self.fields().map(|(_, value)| value).into_iter().chain(entities)))
    }

    /// What belongs to no one entity.
    pub fn fields(&self) -> [(&'static str, u64); 12] {
        let (hero, quest) = (&self.hero, &self.quest);
        let bubbles = self.bubbles.iter().flat_map(|bubble| {
            bubble.text.bytes().map(u64::from).chain([bubble.speaker.0.into(), bubble.until.into()])
        });
        let flags = [hero.sneaking, hero.watching, self.leaving.is_some()].map(u64::from);
        let intent = [
            hero.heading.0 as u32,
            hero.heading.1 as u32,
            hero.prey.map_or(0, |id| id.0),
            hero.stealth_spent,
        ];
        let distance = self.spawner_distance.map_or(u64::MAX, |distance| distance.to_bits().into());
        [
            ("tick", self.tick.into()),
            ("entities", self.mobs.len() as u64),
            ("random", self.random.0),
            ("terrain", self.terrain),
            ("score", quest.score().into()),
            ("quest", hash([quest.rewards, quest.kills, quest.deaths].map(u64::from))),
            ("player", hash(flags.into_iter().chain(intent.map(u64::from)))),
            ("chat", hash(bubbles)),
            ("stances", hash(self.feuds().iter().flat_map(|(a, b)| [a.0.into(), b.0.into()]))),
            ("rules", hash([self.scope as u64, distance, self.scale.to_bits()])),
            (
                "spawners",
                hash(
                    self.nests
                        .iter()
                        .map(|nest| u64::from(nest.wanted) << 32 | u64::from(nest.present)),
                ),
            ),
            ("queue", hash([self.next_id, self.first_in_line].map(u64::from))),
        ]
    }

    pub fn entity_fields(&self, slot: Slot) -> [(&'static str, Option<f64>); 21] {
        fn number(value: impl Into<f64>) -> Option<f64> {
            Some(value.into())
        }
        let mobs = &self.mobs;
        let (mind, stride) = (&mobs.mind[slot], mobs.stride[slot]);
        let id = |other: Option<Slot>| other.map(|other| mobs.id[other].0.into());
        [
            ("id", number(mobs.id[slot].0)),
            ("sees", id(mobs.sees[slot])),
            ("species", number(mobs.species[slot].0)),
            ("x", number(mobs.position[slot].x)),
            ("y", number(mobs.position[slot].y)),
            ("facing", number(mobs.facing[slot] as u8)),
            ("status", number(mobs.status[slot] as u8)),
            ("state", number(mind.state as u8)),
            ("health", number(mind.health)),
            ("target", id(mind.target)),
            ("goal x", mind.goal.map(|goal| goal.x.into())),
            ("goal y", mind.goal.map(|goal| goal.y.into())),
            ("step x", number(stride.to.x)),
            ("step y", number(stride.to.y)),
            ("step time", number(stride.left)),
            ("wake", number(mobs.wake[slot])),
            ("watchful", number(mobs.watchful[slot])),
            ("patience", number(mind.patience)),
            ("attacked at", mind.attacked_at.map(f64::from)),
            ("hurt at", mind.hurt_at.map(f64::from)),
            ("talks until", number(mind.talks_until)),
        ]
    }
}
