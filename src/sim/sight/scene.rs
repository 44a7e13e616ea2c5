//! What a search may know about the world.

use crate::content::{Eyes, Facing, FactionId, Map, Point, Species, SpeciesId, Stances};
use crate::sim::{Changes, Id, Mobs, Slot, Status, World};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Where everyone stands, who hates whom, and what has changed since the last tick.
///
/// An *entity* is a mob or the player. A new one gets a slot after all the others.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    /// Also in `mobs`. Having them here saves a load in every check.
    positions: &'a [Point],
    pub(crate) mobs: &'a Mobs,
    pub(crate) species: &'a [Species],
    /// The species of all the mobs, and perhaps of some that have left.
    pub(crate) spawned_species: &'a [SpeciesId],
    pub(crate) stances: &'a Stances,
    pub(crate) changes: &'a Changes,
    pub(crate) map: &'a Map,
    /// Counts the questions about factions and status, for the judge of the exercises.
    pub(crate) questions: Option<&'a AtomicU64>,
}

impl<'a> Scene<'a> {
    /// Every entity, the player and the dead included.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.mobs.slots()
    }

    /// How many entities there are.
    #[inline]
    pub fn count(&self) -> usize {
        self.positions.len()
    }

    /// The map's width and height. Everyone stands between (0, 0) and this point.
    pub fn size(&self) -> Point {
        self.map.area().size
    }

    /// Where an entity stands.
    #[inline]
    pub fn position(&self, slot: Slot) -> Point {
        self.positions[slot.index()]
    }

    /// Its view distance and a little more. So an index that rounds differently from
    /// [`Gaze::consider`](crate::Gaze::consider) still misses nobody, if it asks this far.
    #[inline]
    pub fn range(&self, slot: Slot) -> f32 {
        self.eyes(slot).range()
    }

    /// Unlike its slot, this never changes.
    #[inline]
    pub fn id(&self, slot: Slot) -> Id {
        self.mobs.id[slot]
    }

    /// The player does not search, but can be seen.
    #[inline]
    pub fn player(&self) -> Option<Slot> {
        self.mobs.player()
    }

    /// Whether an entity can be seen: it is alive, and not in stealth.
    #[inline]
    pub fn is_exposed(&self, slot: Slot) -> bool {
        self.count_question();
        self.mobs.status[slot] == Status::Exposed
    }

    /// The side that an entity fights for. It never changes.
    #[inline]
    pub fn faction(&self, slot: Slot) -> FactionId {
        self.count_question();
        self.mobs.faction[slot]
    }

    /// Whether two factions fight each other. A faction can be hostile to itself.
    #[inline]
    pub fn are_hostile(&self, a: FactionId, b: FactionId) -> bool {
        self.count_question();
        self.stances.hostile(a, b)
    }

    /// Whether the factions of two entities are hostile.
    #[inline]
    pub fn are_enemies(&self, a: Slot, b: Slot) -> bool {
        self.are_hostile(self.mobs.faction[a], self.mobs.faction[b])
    }

    /// The entities that were removed in this tick, by their old slots, in rising order. Those
    /// after them have moved up: see [`Slot::after_removing`] and [`remove_slots`](crate::remove_slots).
    pub fn removed(&self) -> &'a [Slot] {
        &self.changes.removed
    }

    /// The entities that died, came back, or entered or left stealth in this tick. One can be
    /// listed twice, and can be new.
    pub fn status_changes(&self) -> &'a [Slot] {
        &self.changes.status
    }

    /// Whether two factions have become hostile or neutral in this tick.
    pub fn have_stances_changed(&self) -> bool {
        self.changes.stances
    }

    #[inline]
    fn count_question(&self) {
        if let Some(questions) = self.questions {
            // A true atomic addition would slow down the search that is being timed.
            questions.store(questions.load(Relaxed) + 1, Relaxed);
        }
    }

    /// Whether `slot` would attack `other`, if it saw it.
    /// It is never inlined, for the same reason as [`Eyes::notice`].
    #[inline(never)]
    pub(crate) fn is_target(&self, slot: Slot, other: Slot) -> bool {
        let Mobs { status, faction, .. } = self.mobs;
        status[other] == Status::Exposed && self.stances.hostile(faction[slot], faction[other])
    }

    #[inline]
    pub(crate) fn eyes(&self, slot: Slot) -> &'a Eyes {
        &self.species[usize::from(self.mobs.species[slot].0)].eyes
    }

    #[inline]
    pub(crate) fn facing(&self, slot: Slot) -> Facing {
        self.mobs.facing[slot]
    }

    /// Whether this entity searches for a target. The player and the dead do not.
    #[inline]
    pub(crate) fn looks(&self, slot: Slot) -> bool {
        self.mobs.is_alive(slot) && self.mobs.player() != Some(slot)
    }
}

impl World {
    #[inline]
    pub fn scene(&self) -> Scene<'_> {
        Scene {
            positions: &self.mobs.position,
            mobs: &self.mobs,
            species: &self.level.species,
            spawned_species: &self.spawned_species,
            stances: &self.stances,
            changes: &self.changes,
            map: &self.map,
            questions: None,
        }
    }
}
