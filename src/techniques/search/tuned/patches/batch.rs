//! The members of a patch look in batches. Each step is a short loop over the whole batch, so that
//! the processor can work on many mobs at once.

use super::aim::Aims;
use super::cut::{Cut, may_be_enemies};
use super::grid::PatchGrid;
use super::grids::Grids;
use super::lanes;
use super::lookers::Lookers;
use super::spans::{Effort, Spans, Visits};
use crate::sim::{Scene, Slot};
use crate::techniques::search::tuned::BATCH_SIZE;
use fearless_simd::{Level, Simd, dispatch};

/// With no guess, a mob first looks across the room that this many of its own patch take up.
const FIRST_REACH_IN_MOBS: f32 = 32.0;

pub struct Batch {
    lookers: Lookers,
    aims: Aims,
    spans: Spans,
}

/// Some members of one patch, and what they look out on.
#[derive(Clone, Copy)]
pub struct Outlook<'a> {
    pub members: &'a [u32],
    /// Whom each of them saw a tick ago.
    pub guesses: &'a [Option<Slot>],
    pub own: &'a PatchGrid,
    pub cut: &'a Cut,
    pub grids: &'a Grids,
    pub scene: Scene<'a>,
}

impl Default for Batch {
    fn default() -> Self {
        Self { lookers: Lookers::new(), aims: Aims::new(), spans: Spans::new() }
    }
}

impl Batch {
    /// Writes whom each member sees into `answers`.
    pub fn look(
        &mut self,
        vectors: Level,
        outlook: Outlook,
        answers: &mut [Option<Slot>],
    ) -> Effort {
        dispatch!(vectors, simd => self.look_with(simd, outlook, answers))
    }

    /// Lets the one member of `outlook` look, and returns what it has looked at.
    pub fn record(vectors: Level, outlook: Outlook) -> Visits {
        let mut batch = Self::default();
        batch.spans.visits = Some(Visits::default());
        batch.look(vectors, outlook, &mut [None]);
        batch.spans.visits.unwrap_or_default()
    }

    #[inline(always)]
    fn look_with<S: Simd>(
        &mut self,
        simd: S,
        outlook: Outlook,
        answers: &mut [Option<Slot>],
    ) -> Effort {
        let Outlook { members, guesses, own, grids, scene, .. } = outlook;
        let usual_reach = usual_reach(own);
        for (batch, answers) in answers.chunks_mut(BATCH_SIZE).enumerate() {
            let start = batch * BATCH_SIZE;
            let end = start + answers.len();
            self.lookers.fetch(&members[start..end], &guesses[start..end], scene);
            self.lookers.prepare(simd, scene, usual_reach);

            while self.lookers.count > 0 {
                let bounds = self.aims.take(simd, &self.lookers);
                for target in grids.touching(bounds) {
                    self.look_into(simd, target, outlook);
                }
                self.lookers.finish(simd, answers, usual_reach);
            }
        }
        std::mem::take(&mut self.spans.effort)
    }

    #[inline(always)]
    fn look_into<S: Simd>(&mut self, simd: S, target: &PatchGrid, outlook: Outlook) {
        let Outlook { own, grids, scene, .. } = outlook;
        if !may_be_enemies(own.leader, target.leader, scene) {
            return;
        }
        let entries = grids.entries(target);
        self.spans.begin(simd, &self.aims, self.lookers.count, target);
        while self.spans.has_rows() {
            self.spans.next_row(simd, target, entries);
            if own.leader.is_some() && target.leader.is_some() {
                lanes::check_enemies(simd, &mut self.lookers, &self.spans, entries);
            } else {
                lanes::check_anyone(simd, &mut self.lookers, &self.spans, entries, scene);
            }
        }
    }
}

/// It is squared, like an area. A mob on its own is given the room of a few cells.
fn usual_reach(own: &PatchGrid) -> f32 {
    let size = own.bounds.area().grown(1.0).size;
    FIRST_REACH_IN_MOBS * size.x * size.y / own.members as f32
}
