//! What a tick reports: events for graphics and sound, and changes for code that keeps an index.

use crate::content::{Cue, Point, SpeciesId};
use crate::sim::{Id, Slot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A map has begun.
    Entered,
    /// The first mob of this species has appeared on this map.
    FirstOfSpecies(SpeciesId),
    /// A mob has spawned or despawned here.
    SpawnedOrDespawned(Point),
    Attacked {
        attacker: Id,
        species: SpeciesId,
        from: Point,
        to: Point,
    },
    Hurt {
        victim: Id,
        at: Point,
        damage: f32,
        by_player: bool,
        ambush: bool,
    },
    Died {
        species: SpeciesId,
        at: Point,
    },
    Said {
        species: SpeciesId,
        at: Point,
    },
    /// A mob has begun to chase the player.
    Alerted(Id),
    /// Something that the player did, or that happened to them.
    Cue(Cue, Point),
    /// The player has killed a bounty.
    Claimed {
        bounty: u32,
        points: u32,
        ambushed: bool,
        at: Point,
    },
    Shockwave {
        at: Point,
        radius: f32,
    },
    /// These two have the wave's index.
    WaveBegan(usize),
    WaveEnded(usize),
    /// A command could not be carried out, for this reason.
    Refused(&'static str),
}

/// What changed in one tick. New entities are not listed: they are at the end of the arrays.
#[derive(Clone, Debug, Default)]
pub struct Changes {
    /// A new map has begun, so every index must be built again.
    pub reset: bool,
    /// Two factions have become hostile or neutral.
    pub stances: bool,
    /// Despawned, in rising order and numbered as before. The other lists use the new numbers.
    pub removed: Vec<Slot>,
    /// Perhaps in another bucket of [`crate::sim::Nearby`] now. One can be listed twice.
    pub left_bucket: Vec<Slot>,
    /// Died, came back, or entered or left stealth.
    pub status: Vec<Slot>,
}

impl Changes {
    pub(crate) fn clear(&mut self) {
        self.reset = false;
        self.stances = false;
        self.removed.clear();
        self.left_bucket.clear();
        self.status.clear();
    }
}
