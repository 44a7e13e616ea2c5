//! The grids of all the patches. They share a few long arrays, in which each has its own part.

use super::boxes::PatchBoxes;
use super::cells::{Cells, MOST_CELLS_EACH};
use super::cut::{Cut, MOST_IN_REGION, Patch};
use super::grid::{Entries, LANES, PatchGrid};
use super::sort::{Sorter, Storage};
use crate::sim::Scene;
use crate::techniques::search::tuned::bounds::Bounds;
use crate::threads::{Threads, take_front};
use fearless_simd::{Level, dispatch};
use std::ops::Range;

#[derive(Default)]
pub struct Grids {
    /// One for each patch.
    pub all: Vec<PatchGrid>,
    boxes: PatchBoxes,
    x: Vec<f32>,
    y: Vec<f32>,
    slots: Vec<u32>,
    starts: Vec<u32>,
    /// One for each thread.
    sorters: Vec<Sorter>,
}

impl Grids {
    /// Sorts the patches that are needed, and returns how many entries they hold.
    pub fn sort(
        &mut self,
        cut: &Cut,
        is_needed: impl Fn(usize) -> bool + Sync,
        scene: Scene,
        vectors: Level,
        threads: &Threads,
    ) -> u64 {
        self.make_room(cut, scene.mobs.len(), threads.working());

        let mut x = &mut self.x[..];
        let mut y = &mut self.y[..];
        let mut slots = &mut self.slots[..];
        let mut starts = &mut self.starts[..];
        let jobs = self.all.iter_mut().enumerate().map(|(patch, grid)| {
            let storage = Storage {
                x: take_front(&mut x, grid.entries.len()),
                y: take_front(&mut y, grid.entries.len()),
                slots: take_front(&mut slots, grid.entries.len()),
                starts: take_front(&mut starts, grid.starts.len()),
            };
            (patch, grid, storage)
        });
        let jobs = jobs.filter(|(patch, ..)| is_needed(*patch));
        let entries =
            threads.sum_over(jobs, &mut self.sorters, |(patch, grid, storage), sorter| {
                let members = cut.members_of(patch);
                dispatch!(vectors, simd => sorter.sort(simd, members, scene.mobs, grid, storage));
                members.len() as u64
            });
        self.boxes.fill(self.all.iter().map(|grid| grid.bounds));
        entries
    }

    /// The patches that have a member in `bounds`, and perhaps a few more.
    #[inline(always)]
    pub fn touching(&self, bounds: Bounds) -> impl Iterator<Item = &PatchGrid> {
        self.boxes.touching(bounds).map(|patch| &self.all[patch])
    }

    #[inline(always)]
    pub fn entries(&self, grid: &PatchGrid) -> Entries<'_> {
        // When it knows that the three arrays are equally long, the compiler tests an index once.
        let Range { start, end } = grid.entries;
        Entries {
            x: &self.x[start..end],
            y: &self.y[start..end],
            slots: &self.slots[start..end],
            starts: &self.starts[grid.starts.clone()],
        }
    }

    fn make_room(&mut self, cut: &Cut, entities: usize, threads: usize) {
        let patches = cut.most_patches(entities);
        self.all.clear();
        self.all.reserve(patches);
        self.all.extend(cut.patches.iter().enumerate().map(PatchGrid::empty));
        self.boxes.reserve(patches);

        let entries = entries_before(patches, entities);
        self.x.resize(entries, 0.0);
        self.y.resize(entries, 0.0);
        self.slots.resize(entries, 0);
        self.starts.resize(starts_before(patches, entities), 0);

        let largest = self.all.iter().map(|grid| grid.members).max().unwrap_or(0);
        self.sorters.resize_with(threads, Sorter::default);
        for sorter in &mut self.sorters {
            sorter.make_room(largest.max(entities.min(MOST_IN_REGION)));
        }
    }
}

impl PatchGrid {
    fn empty((index, patch): (usize, &Patch)) -> Self {
        let Range { start, end } = patch.members;
        Self {
            bounds: Bounds::EMPTY,
            cells: Cells::default(),
            leader: patch.leader,
            members: end - start,
            is_thinned: false,
            entries: entries_before(index, start)..entries_before(index + 1, end),
            starts: starts_before(index, start)..starts_before(index + 1, end),
        }
    }
}

/// The last vector of each patch reads past its last member.
fn entries_before(patches: usize, members: usize) -> usize {
    members + patches * LANES
}

/// Each patch also stores where its last cell ends.
fn starts_before(patches: usize, members: usize) -> usize {
    members * MOST_CELLS_EACH + patches
}
