//! The last stage of a tick: a search offers candidates to each mob.

use super::checks::{CheckLog, Checks};
use super::gaze::Gaze;
use super::scene::Scene;
use crate::measure::{Counter, Counters};
use crate::sim::{Scope, Slot, World};
use crate::threads::Threads;
use std::sync::atomic::AtomicU64;

/// A way to find each mob's target.
pub trait Search: std::any::Any {
    /// Makes every mob consider at least the enemies within its range: see [`Sight::gaze`].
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

/// What a search works with during one tick: the scene, and a place for each mob's answer.
pub struct Sight<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) sees: &'a mut [Option<Slot>],
    pub(crate) counters: &'a mut Counters,
    /// Those that the mode allows.
    pub(crate) threads: Threads,
    pub(crate) log: Option<&'a mut CheckLog>,
}

impl<'a> Sight<'a> {
    /// Where everyone stands.
    pub fn scene(&self) -> Scene<'a> {
        self.scene
    }

    /// Calls `search` for each mob that looks, and records what it saw.
    #[inline]
    pub fn gaze(&mut self, search: impl FnMut(&mut Gaze)) {
        // Two calls give two loops, and the usual one has none of the log's code.
        self.counters[Counter::Checks] += match self.log.as_deref_mut() {
            None => gaze_with_each(&self.scene, self.sees, None, search),
            Some(log) => gaze_with_each(&self.scene, self.sees, Some(log), search),
        };
    }

    /// Adds to `search.upkeep`: the entries of an index that were written or visited to update it.
    /// It is shown beside the checks, and decides no mark.
    pub fn count_upkeep(&mut self, entries: usize) {
        self.counters[Counter::Upkeep] += entries as u64;
    }

    /// Adds to `search.enters` and `search.exits`, for a search that keeps lists of neighbours.
    pub fn count_list_changes(&mut self, enters: usize, exits: usize) {
        self.counters[Counter::Enters] += enters as u64;
        self.counters[Counter::Exits] += exits as u64;
    }

    /// The same sight, but it records its checks in `log`, and counts the scene's `questions`.
    pub(crate) fn with_log<'b>(
        &'b mut self,
        log: &'b mut CheckLog,
        questions: &'b AtomicU64,
    ) -> Sight<'b> {
        let mut scene = self.scene;
        scene.questions = Some(questions);
        let threads = self.threads;
        Sight { scene, sees: self.sees, counters: self.counters, threads, log: Some(log) }
    }

    /// With only one entity to look for, no search is needed.
    fn look_only_for_player(&mut self) {
        match self.scene.player() {
            Some(player) => self.gaze(|gaze| gaze.consider(player)),
            None => self.sees.fill(None),
        }
    }
}

impl<'a> Gaze<'a> {
    #[inline(always)]
    pub(crate) fn new(scene: &'a Scene<'a>, slot: Slot) -> Self {
        let eyes = scene.eyes(slot);
        Self {
            scene,
            slot,
            position: scene.position(slot),
            facing: scene.facing(slot),
            eyes,
            limit: eyes.view_distance * eyes.view_distance,
            best: None,
            checks: Checks::default(),
        }
    }
}

/// Returns the number of checks.
#[inline(always)]
fn gaze_with_each(
    scene: &Scene,
    answers: &mut [Option<Slot>],
    mut log: Option<&mut CheckLog>,
    mut search: impl FnMut(&mut Gaze),
) -> u64 {
    let mut all_checks = 0;
    for (slot, sees) in scene.slots().zip(answers) {
        *sees = None;
        if !scene.looks(slot) {
            continue;
        }
        let mut gaze = Gaze::new(scene, slot);
        if let Some(log) = log.as_deref_mut()
            && log.watched == Some(slot)
        {
            gaze.checks.marks = &mut log.checked;
        }
        search(&mut gaze);

        let checks = gaze.checks.count;
        *sees = gaze.best;
        all_checks += checks;
        if let Some(log) = log.as_deref_mut() {
            log.counts[slot] += checks;
        }
    }
    all_checks
}

impl World {
    /// It comes last, so that what each mob sees agrees with where everyone stands.
    pub fn look(
        &mut self,
        search: &mut dyn Search,
        threads: Threads,
        counters: &mut Counters,
    ) -> Result<(), OverBudget> {
        // The answers are taken out of the world, so that the scene can borrow all the rest.
        let mut sees = std::mem::take(&mut self.mobs.sees);
        let mut sight =
            Sight { scene: self.scene(), sees: &mut sees, counters, threads, log: None };
        let mut outcome = Ok(());
        match self.scope {
            Scope::Everyone => outcome = search.look(&mut sight),
            Scope::Player => sight.look_only_for_player(),
            Scope::Off => sight.sees.fill(None),
        }
        self.mobs.sees = sees;
        outcome
    }
}
