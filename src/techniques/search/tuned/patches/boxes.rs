//! Finds the patches in a part of the map.

use crate::sim::reserve_total;
use crate::techniques::search::tuned::bounds::Bounds;

/// The box of each patch, and the box around each run of them. Patches that follow each other are
/// near each other, so one test rules out a whole run.
#[derive(Default)]
pub struct PatchBoxes {
    patches: Vec<Bounds>,
    runs: Vec<Bounds>,
    run_length: usize,
}

impl PatchBoxes {
    pub fn reserve(&mut self, patches: usize) {
        reserve_total(&mut self.patches, patches);
        reserve_total(&mut self.runs, patches);
    }

    pub fn fill(&mut self, boxes: impl Iterator<Item = Bounds>) {
        self.patches.clear();
        self.patches.extend(boxes);
        self.run_length = self.patches.len().isqrt().max(1);
        self.runs.clear();
        for run in self.patches.chunks(self.run_length) {
            self.runs.push(run.iter().copied().fold(Bounds::EMPTY, Bounds::joined));
        }
    }

    /// The index of each patch whose box touches `bounds`.
    #[inline(always)]
    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = usize> {
        let near_runs = (0..self.runs.len()).filter(move |&run| self.runs[run].touches(bounds));
        let patches = near_runs.flat_map(|run| {
            let first = run * self.run_length;
            first..self.patches.len().min(first + self.run_length)
        });
        patches.filter(move |&patch| self.patches[patch].touches(bounds))
    }
}
