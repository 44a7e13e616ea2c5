//! A grid for worlds of any shape. The mobs are cut into patches: groups that stand near each
//! other and are on one side. Each patch has a small grid of its own, with cells that fit its
//! density. Empty land has no patch, and so costs nothing.
//!
//! A patch fits in the processor's cache, and is one job for a thread.
//!
//! The cut is kept while it is good, but it only decides the speed. Each patch measures its box
//! and sorts its members again in every tick, so a mob may walk or jump anywhere.
//!
//! Read `grid.rs` first. Then read how the mobs are cut (`sides`, `cut`), how a patch is sorted
//! (`grid`, `grids`, `sort`, `cells`, `piles`), and how its mobs look (`batch`, `lookers`, `aim`, `spans`,
//! `lanes`, `ranks`). `boxes` is a tool.

pub(super) mod aim;
pub(super) mod batch;
pub(super) mod boxes;
mod cells;
pub(super) mod cut;
mod explain;
pub(super) mod grid;
mod grids;
mod lanes;
mod lookers;
mod piles;
mod ranks;
mod sides;
mod sort;
pub(super) mod spans;

use crate::measure::Counter;
use crate::sim::{OverBudget, Search, Sight, Slot};
use crate::threads::{Threads, take_front};
use batch::{Batch, Outlook};
use cut::Cut;
use fearless_simd::Level;
use grids::Grids;
use spans::Effort;
use std::iter;

/// With fewer mobs than this for each thread, waking one costs more than it saves.
const MOBS_PER_THREAD: usize = 8000;

pub struct Patches {
    pub(super) cut: Cut,
    grids: Grids,
    /// Whom each member of a patch sees, and then one `None` for all who are in no patch.
    answers: Vec<Option<Slot>>,
    /// The answers of the tick before. A mob usually sees the same enemy again.
    guesses: Vec<Option<Slot>>,
    /// One for each thread.
    batches: Vec<Batch>,
    pub(crate) vectors: Level,
    /// Those of this tick.
    pub(super) threads: Threads,
}

impl Search for Patches {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        self.update_cut(sight);
        self.sort(sight, |_| true);
        let vectors = self.vectors;
        let mut batches = std::mem::take(&mut self.batches);
        self.find_answers(sight, iter::repeat(()), &mut batches, |(), outlook, batch, answers| {
            batch.look(vectors, outlook, answers)
        });
        self.batches = batches;
        Ok(())
    }
}

impl Default for Patches {
    fn default() -> Self {
        Self {
            cut: Cut::default(),
            grids: Grids::default(),
            answers: Vec::new(),
            guesses: Vec::new(),
            batches: Vec::new(),
            vectors: Level::new(),
            threads: Threads::ONE,
        }
    }
}

impl Patches {
    /// Returns whether the mobs were cut again.
    pub(super) fn update_cut(&mut self, sight: &mut Sight) -> bool {
        let scene = sight.scene();
        self.threads = sight.threads.for_mobs(scene.count(), MOBS_PER_THREAD);
        if self.cut.is_good_for(scene) {
            return false;
        }
        sight.counters[Counter::Upkeep] += self.cut.renew(scene);
        self.fetch_answers(sight.sees);
        true
    }

    /// Fills the grids of the patches that are needed. The others are left empty.
    pub(super) fn sort(&mut self, sight: &mut Sight, is_needed: impl Fn(usize) -> bool + Sync) {
        let Self { cut, grids, vectors, threads, .. } = self;
        let entries = grids.sort(cut, is_needed, sight.scene(), *vectors, threads);
        sight.counters[Counter::Upkeep] += entries;
    }

    /// Calls `look` for each patch, with that patch's item of `extras` and its thread's item of
    /// `scratch`. It must write the answers of the patch's members.
    pub(super) fn find_answers<Extra, Scratch: Default + Send>(
        &mut self,
        sight: &mut Sight,
        extras: impl Iterator<Item = Extra> + Send,
        scratch: &mut Vec<Scratch>,
        look: impl Fn(Extra, Outlook, &mut Scratch, &mut [Option<Slot>]) -> Effort + Sync,
    ) {
        std::mem::swap(&mut self.answers, &mut self.guesses);
        scratch.resize_with(self.threads.working(), Scratch::default);

        let scene = sight.scene();
        let mut answers = &mut self.answers[..];
        let patches = self.cut.patches.iter().zip(&self.grids.all);
        let jobs = patches.zip(extras).map(|((patch, own), extra)| {
            let members = &self.cut.members[patch.members.clone()];
            let guesses = &self.guesses[patch.members.clone()];
            let outlook =
                Outlook { members, guesses, own, cut: &self.cut, grids: &self.grids, scene };
            (extra, outlook, take_front(&mut answers, members.len()))
        });
        let effort: Effort =
            self.threads.sum_over(jobs, scratch, |(extra, outlook, answers), scratch| {
                look(extra, outlook, scratch, answers)
            });

        self.hand_out_answers(sight.sees);
        self.cut.note_effort(effort.checks + effort.rows);
        sight.counters[Counter::Checks] += effort.checks + effort.list_checks;
        sight.counters[Counter::Upkeep] += effort.upkeep;
    }

    /// A new cut has another order, so the last answers are fetched from the world.
    fn fetch_answers(&mut self, sees: &[Option<Slot>]) {
        self.answers.clear();
        self.answers.resize(sees.len() + 1, None);
        self.guesses.clone_from(&self.answers);
        for (answer, &slot) in self.answers.iter_mut().zip(&self.cut.members) {
            *answer = sees[slot as usize].filter(|seen| seen.index() < sees.len());
        }
    }

    /// The answers are in the order of the patches, and the world wants them in order of slot.
    fn hand_out_answers(&self, sees: &mut [Option<Slot>]) {
        self.threads.sum_over_chunks(sees, |first, sees| {
            let answers = &self.answers[..];
            for (seen, &place) in sees.iter_mut().zip(&self.cut.places[first..]) {
                *seen = answers[place as usize];
            }
            0
        });
    }
}
