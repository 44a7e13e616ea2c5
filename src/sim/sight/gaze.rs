//! Whom does a mob see? The rule is only here. A [`Search`] chooses whom to apply it to.

use crate::content::{Eyes, Map, Point, Species, SpeciesId, Stances};
use crate::measure::{Counter, Counters};
use crate::sim::{Changes, Mobs, Scope, Slot, Status, World};

/// A way to find each mob's target.
pub trait Search: std::any::Any {
    /// Makes every mob consider at least everyone within its view distance: see [`Sight::gaze`].
    ///
    /// It is called once a tick. A search starts on a world in any state, and lives for one map.
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget>;
}

/// A search needs more memory than it allows itself. The game continues with another search.
#[derive(Debug)]
pub struct OverBudget {
    /// The most memory that it allows itself.
    pub megabytes: usize,
}

/// What a search may know about the world.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub(crate) mobs: &'a Mobs,
    pub(crate) species: &'a [Species],
    /// The species of all the mobs, and perhaps of some that have left.
    pub(crate) spawned_species: &'a [SpeciesId],
    pub(crate) stances: &'a Stances,
    pub(crate) changes: &'a Changes,
    pub(crate) map: &'a Map,
}

/// What a search works with during one tick: the scene, and a place for each mob's answer.
pub struct Sight<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) sees: &'a mut [Option<Slot>],
    pub(crate) counters: &'a mut Counters,
    log: Option<&'a mut CheckLog>,
}

/// The checks of one tick, recorded while a search makes them.
#[derive(Default)]
pub struct CheckLog {
    /// How many checks each entity made.
    pub counts: Vec<u64>,
    /// The one mob for which `checked` is kept.
    pub watched: Option<Slot>,
    /// For each entity, whether the watched mob checked it.
    pub checked: Vec<bool>,
}

impl CheckLog {
    pub fn restart(&mut self, entities: usize, watched: Option<Slot>) {
        self.counts.clear();
        self.counts.resize(entities, 0);
        self.watched = watched;
        self.checked.clear();
        if watched.is_some() {
            self.checked.resize(entities, false);
        }
    }
}

/// One mob's search for a target. It remembers the best of the entities that it has considered.
pub struct Gaze<'a> {
    scene: Scene<'a>,
    /// Also in `scene`. Having them here saves a load in every check.
    positions: &'a [Point],
    slot: Slot,
    position: Point,
    eyes: &'a Eyes,
    /// The square of the distance to beat: the view distance, then the best so far.
    limit: f32,
    /// A check ends at once beyond this squared distance. It equals `limit`, except for a watched
    /// mob: then it is infinite, so that every check reaches `checked`. With this second field, the
    /// other mobs pay nothing for the log in their quick exit.
    cutoff: f32,
    best: Option<Slot>,
    checks: u64,
    /// Where a watched mob's checks are marked; empty for any other mob. These are flags and not a
    /// list, because a call that might grow a list would slow down every search's loop.
    checked: &'a mut [bool],
}

impl<'a> Scene<'a> {
    /// Every entity, the player and the dead included.
    #[inline]
    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        self.mobs.slots()
    }

    /// Where an entity stands.
    #[inline]
    pub fn position(&self, slot: Slot) -> Point {
        self.mobs.position[slot]
    }

    #[inline]
    pub(crate) fn eyes(&self, slot: Slot) -> &'a Eyes {
        &self.species[usize::from(self.mobs.species[slot].0)].eyes
    }

    /// Whether this entity searches for a target. The player and the dead do not.
    #[inline]
    pub(crate) fn looks(&self, slot: Slot) -> bool {
        self.mobs.is_alive(slot) && self.mobs.player() != Some(slot)
    }

    #[inline]
    pub(crate) fn is_exposed(&self, slot: Slot) -> bool {
        self.mobs.status[slot] == Status::Exposed
    }

    #[inline(always)]
    pub(crate) fn are_enemies(&self, a: Slot, b: Slot) -> bool {
        self.stances.hostile(self.mobs.faction[a], self.mobs.faction[b])
    }
}

impl<'a> Sight<'a> {
    /// Where everyone stands.
    pub fn scene(&self) -> Scene<'a> {
        self.scene
    }

    /// Calls `search` for each mob that looks, and records what it saw.
    #[inline]
    pub fn gaze(&mut self, mut search: impl FnMut(&mut Gaze)) {
        let scene = self.scene;
        let positions = &scene.mobs.position[..];
        for (slot, sees) in scene.slots().zip(self.sees.iter_mut()) {
            *sees = None;
            if !scene.looks(slot) {
                continue;
            }
            let mut gaze = Gaze::new(scene, positions, slot);
            if let Some(log) = self.log.as_deref_mut()
                && log.watched == Some(slot)
            {
                gaze.cutoff = f32::INFINITY;
                gaze.checked = &mut log.checked;
            }
            search(&mut gaze);

            let checks = gaze.checks;
            *sees = gaze.best;
            self.counters[Counter::Checks] += checks;
            if let Some(log) = self.log.as_deref_mut() {
                log.counts[slot] += checks;
            }
        }
    }

    /// With only one entity to look for, no search is needed.
    fn look_only_for_player(&mut self) {
        match self.scene.mobs.player() {
            Some(player) => self.gaze(|gaze| gaze.consider(player)),
            None => self.sees.fill(None),
        }
    }

    /// The same sight, but it records its checks in `log`.
    pub(crate) fn with_log<'b>(&'b mut self, log: &'b mut CheckLog) -> Sight<'b> {
        Sight { scene: self.scene, sees: self.sees, counters: self.counters, log: Some(log) }
    }

    /// The same sight for a built-in search, which never has a log. Saying so lets the compiler
    /// remove the log's code from [`Self::gaze`]. That matters when a mob makes only a few checks.
    #[inline(always)]
    pub(crate) fn without_log(&mut self) -> Sight<'_> {
        Sight { scene: self.scene, sees: self.sees, counters: self.counters, log: None }
    }

    /// Adds to `search.upkeep`: the entries of an index that were written or visited to update it.
    pub fn count_upkeep(&mut self, entries: usize) {
        self.counters[Counter::Upkeep] += entries as u64;
    }
}

impl<'a> Gaze<'a> {
    #[inline(always)]
    fn new(scene: Scene<'a>, positions: &'a [Point], slot: Slot) -> Self {
        let eyes = scene.eyes(slot);
        let limit = eyes.view_distance * eyes.view_distance;
        Self {
            scene,
            positions,
            slot,
            position: scene.position(slot),
            eyes,
            limit,
            cutoff: limit,
            best: None,
            checks: 0,
            checked: &mut [],
        }
    }

    /// The mob that looks.
    pub fn slot(&self) -> Slot {
        self.slot
    }

    /// Where it stands.
    pub fn position(&self) -> Point {
        self.position
    }

    /// Its view distance and a little more: an index that rounds differently from
    /// [`Self::consider`] still misses nobody if it asks this far.
    pub fn range(&self) -> f32 {
        self.eyes.view_distance + Eyes::ROUNDING
    }

    /// One check. The order of calls does not matter, and the mob itself is skipped.
    #[inline(always)]
    pub fn consider(&mut self, other: Slot) {
        // This is the hottest code in the game. So it counts every call, and takes the count back
        // for the mob itself only after the quick exit.
        self.checks += 1;
        // The distance comes first: it excludes nearly everyone, and reads only one array.
        let there = self.positions[other.index()];
        let distance_squared = self.position.distance_squared(there);
        if distance_squared > self.cutoff {
            return;
        }
        if other == self.slot {
            self.checks -= 1;
            return;
        }
        if let Some(is_checked) = self.checked.get_mut(other.index()) {
            std::hint::cold_path();
            *is_checked = true;
            if distance_squared > self.limit {
                return;
            }
        }
        // Of two equally near entities, the one in the lower slot wins.
        let is_better = distance_squared < self.limit || self.best.is_none_or(|best| other < best);
        if is_better
            && self.scene.is_exposed(other)
            && self.scene.are_enemies(self.slot, other)
            && self.eyes.notice(there - self.position, self.scene.mobs.facing[self.slot])
        {
            self.best = Some(other);
            self.limit = distance_squared;
            if self.checked.is_empty() {
                self.cutoff = distance_squared;
            }
        }
    }
}

impl World {
    /// The last stage of a tick, so that what each mob sees agrees with where everyone stands.
    pub fn look(
        &mut self,
        search: &mut dyn Search,
        counters: &mut Counters,
    ) -> Result<(), OverBudget> {
        // The answers are taken out of the world, so that the scene can borrow all the rest.
        let mut sees = std::mem::take(&mut self.mobs.sees);
        let mut sight = Sight { scene: self.scene(), sees: &mut sees, counters, log: None };
        let mut outcome = Ok(());
        match self.scope {
            Scope::Everyone => outcome = search.look(&mut sight),
            Scope::Player => sight.look_only_for_player(),
            Scope::Off => sight.sees.fill(None),
        }
        self.mobs.sees = sees;
        outcome
    }

    pub fn scene(&self) -> Scene<'_> {
        Scene {
            mobs: &self.mobs,
            species: &self.level.species,
            spawned_species: &self.spawned_species,
            stances: &self.stances,
            changes: &self.changes,
            map: &self.map,
        }
    }
}
