//! Factions that have the same enemies are one side: to the search, they are all alike.
//!
//! Only factions on this map count. One that has no enemy here is on no side, and costs nothing.

use crate::content::FactionId;
use crate::sim::Scene;

#[derive(Default)]
pub struct Sides {
    /// The factions that had an entity when the sides were found, in rising order.
    present: Vec<FactionId>,
    is_present: Vec<bool>,
    /// For each faction, its side.
    sides: Vec<Option<u16>>,
    leaders: Vec<Leader>,
}

/// The first faction of a side. Its stances are those of the whole side.
struct Leader {
    faction: FactionId,
    /// Sides with different hashes differ, so most pairs need no closer look.
    enemies_hash: u64,
}

impl Sides {
    /// Finding the sides tests every pair of factions, so it is done only after a change.
    pub fn update(&mut self, scene: Scene) {
        // A faction has a stance towards every faction, so any row has one entry for each.
        let faction_count = scene.stances.enemies_of(FactionId(0)).len();
        self.is_present.clear();
        self.is_present.resize(faction_count, false);
        for faction in &scene.mobs.faction {
            self.is_present[usize::from(faction.0)] = true;
        }

        let all = (0..faction_count as u16).map(FactionId);
        let present = all.filter(|faction| self.is_present[usize::from(faction.0)]);
        if scene.changes.stances || !present.clone().eq(self.present.iter().copied()) {
            self.present.clear();
            self.present.reserve(faction_count);
            self.present.extend(present);
            self.find(scene, faction_count);
        }
    }

    pub fn count(&self) -> usize {
        self.leaders.len()
    }

    /// A number below [`Self::count`].
    #[inline]
    pub fn of(&self, faction: FactionId) -> Option<usize> {
        self.sides[usize::from(faction.0)].map(usize::from)
    }

    pub fn leader(&self, side: usize) -> FactionId {
        self.leaders[side].faction
    }

    fn find(&mut self, scene: Scene, faction_count: usize) {
        self.sides.clear();
        self.sides.resize(faction_count, None);
        self.leaders.clear();
        self.leaders.reserve(faction_count);

        for &faction in &self.present {
            let enemies = enemies_among(&self.present, faction, scene);
            if enemies.clone().next().is_none() {
                continue;
            }
            let enemies_hash = hash(enemies.clone());
            let known_side = self.leaders.iter().position(|leader| {
                leader.enemies_hash == enemies_hash
                    && enemies_among(&self.present, leader.faction, scene).eq(enemies.clone())
            });
            let side = known_side.unwrap_or(self.leaders.len());
            if known_side.is_none() {
                self.leaders.push(Leader { faction, enemies_hash });
            }
            self.sides[usize::from(faction.0)] = Some(side as u16);
        }
    }
}

fn enemies_among<'a>(
    factions: &'a [FactionId],
    faction: FactionId,
    scene: Scene<'a>,
) -> impl Iterator<Item = FactionId> + Clone {
    factions.iter().copied().filter(move |&other| scene.stances.hostile(faction, other))
}

fn hash(factions: impl Iterator<Item = FactionId>) -> u64 {
    const PRIME: u64 = 1_000_003;
    factions.fold(1, |hash, faction| hash.wrapping_mul(PRIME).wrapping_add(faction.0.into()))
}
