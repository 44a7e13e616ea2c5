//! The world as a list of named numbers.
//!
//! The hash of the list is the digest. When two digests differ, the lists show which field differs.

use crate::content::Map;
use crate::sim::old_rules::OldRule;
use crate::sim::{Random, Slot, World};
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

/// What is hashed in place of a value that is `None`.
const MISSING: u64 = u64::MAX;

/// The standard library's hasher may change between Rust versions, and a digest must not.
struct StableHasher(u64);

impl StableHasher {
    fn new() -> Self {
        Self(1)
    }

    fn add(&mut self, value: impl Into<u64>) {
        self.0 = Random::scramble(self.0 ^ value.into()).wrapping_add(1);
    }

    fn finish(self) -> u64 {
        self.0
    }
}

pub(crate) fn hash_walls(map: &Map) -> u64 {
    let mut hasher = StableHasher::new();
    hasher.add(map.width as u64);
    hasher.add(map.diagonal_cost.to_bits());
    for tiles in map.tiles.chunks(u64::BITS as usize) {
        let mut open_bits = 0;
        for &tile in tiles {
            open_bits = (open_bits << 1) | u64::from(map.open[usize::from(tile)]);
        }
        hasher.add(open_bits);
    }
    hasher.finish()
}

impl World {
    pub fn digest(&self) -> Digest {
        let mut hasher = StableHasher::new();
        for (_name, value) in self.fields() {
            hasher.add(value);
        }
        for slot in self.mobs.slots() {
            for (_name, value) in self.entity_fields(slot) {
                hasher.add(value.map_or(MISSING, f64::to_bits));
            }
        }
        Digest(hasher.finish())
    }

    /// The fields that do not belong to any one entity.
    pub fn fields(&self) -> [(&'static str, u64); 12] {
        [
            ("tick", self.tick.into()),
            ("entities", self.mobs.len() as u64),
            ("random", self.random.0),
            ("terrain", self.walls_hash),
            ("score", self.quest.score().into()),
            ("quest", self.hash_quest()),
            ("player", self.hash_player()),
            ("chat", self.hash_chat()),
            ("stances", self.hash_stances()),
            ("rules", self.hash_rules()),
            ("spawners", self.hash_spawners()),
            ("queue", self.hash_queue()),
        ]
    }

    pub fn entity_fields(&self, slot: Slot) -> [(&'static str, Option<f64>); 21] {
        fn number(value: impl Into<f64>) -> Option<f64> {
            Some(value.into())
        }
        let mobs = &self.mobs;
        let mind = &mobs.mind[slot];
        let motion = mobs.motion[slot];
        let id_of = |other: Option<Slot>| other.map(|other| mobs.id[other].0.into());
        [
            ("id", number(mobs.id[slot].0)),
            ("sees", id_of(mobs.sees[slot])),
            ("species", number(mobs.species[slot].0)),
            ("x", number(mobs.position[slot].x)),
            ("y", number(mobs.position[slot].y)),
            ("facing", number(mobs.facing[slot] as u8)),
            ("status", number(mobs.status[slot] as u8)),
            ("state", number(mind.state as u8)),
            ("health", number(mind.health)),
            ("target", id_of(mind.target)),
            ("goal x", mind.goal.map(|goal| goal.x.into())),
            ("goal y", mind.goal.map(|goal| goal.y.into())),
            ("step x", number(motion.to.x)),
            ("step y", number(motion.to.y)),
            ("step time", number(mobs.ticks_left[slot])),
            ("wake", number(mobs.wake_at[slot])),
            ("watchful", number(mobs.wakes_on_sight[slot])),
            ("patience", number(mind.gives_up_at)),
            ("attacked at", mind.attacked_at.tick().map(f64::from)),
            ("hurt at", mind.hurt_at.tick().map(f64::from)),
            ("talks until", number(mind.talks_until)),
        ]
    }

    fn hash_quest(&self) -> u64 {
        let mut hasher = StableHasher::new();
        hasher.add(self.quest.rewards);
        hasher.add(self.quest.kills);
        hasher.add(self.quest.deaths);
        if !self.keeps(OldRule::ShortDigest) {
            hasher.add(self.quest.spent);
            hasher.add(self.quest.ended().map_or(MISSING, u64::from));
            for (power, &rank) in &self.quest.ranks {
                hasher.add(rank);
                hasher.add(self.player.power_ready_at[power]);
            }
        }
        hasher.finish()
    }

    fn hash_player(&self) -> u64 {
        let player = &self.player;
        let (dx, dy) = player.heading;
        let mut hasher = StableHasher::new();
        hasher.add(player.sneaking);
        hasher.add(player.watching);
        hasher.add(self.next_level.is_some());
        hasher.add(dx as u32);
        hasher.add(dy as u32);
        hasher.add(player.attack_target.map_or(0, |id| id.0));
        hasher.add(player.stealth_spent);
        hasher.finish()
    }

    fn hash_chat(&self) -> u64 {
        let mut hasher = StableHasher::new();
        for bubble in &self.bubbles {
            for byte in bubble.text.bytes() {
                hasher.add(byte);
            }
            hasher.add(bubble.speaker.0);
            hasher.add(bubble.until);
        }
        hasher.finish()
    }

    fn hash_stances(&self) -> u64 {
        let mut hasher = StableHasher::new();
        for (a, b) in self.hostile_pairs() {
            hasher.add(a.0);
            hasher.add(b.0);
        }
        hasher.finish()
    }

    fn hash_rules(&self) -> u64 {
        let mut hasher = StableHasher::new();
        hasher.add(self.scope as u64);
        hasher.add(self.spawner_distance.map_or(MISSING, |distance| distance.to_bits().into()));
        hasher.add(self.scale.to_bits());
        hasher.finish()
    }

    fn hash_spawners(&self) -> u64 {
        let mut hasher = StableHasher::new();
        for active in self.spawners.iter() {
            hasher.add((u64::from(active.wanted) << 32) | u64::from(active.present));
        }
        hasher.finish()
    }

    fn hash_queue(&self) -> u64 {
        let mut hasher = StableHasher::new();
        hasher.add(self.next_id);
        hasher.add(self.first_waiting);
        hasher.finish()
    }
}
