//! A counting sort of one patch's members by cell.

use super::cells::Cells;
use super::grid::{LANES, PatchGrid};
use super::piles::{CROWDED_CELL, Piles};
use crate::content::Point;
use crate::sim::tuned::vectors::{WIDEST, load, load_points, store, width};
use crate::sim::{Mobs, Status};
use crate::techniques::search::tuned::bounds::Bounds;
use fearless_simd::{Select, Simd, SimdBase};

/// A patch's own part of the shared arrays.
pub struct Storage<'a> {
    pub x: &'a mut [f32],
    pub y: &'a mut [f32],
    pub slots: &'a mut [u32],
    pub starts: &'a mut [u32],
}

/// The members of one patch before they are sorted.
#[derive(Default)]
pub struct Sorter {
    positions: Vec<[f32; 2]>,
    /// A member that is not to be sorted gets the spare cell, which comes after all the others.
    cells: Vec<i32>,
}

impl Sorter {
    pub fn make_room(&mut self, members: usize) {
        let length = members.next_multiple_of(WIDEST).max(self.cells.len());
        self.positions.resize(length, [0.0; 2]);
        self.cells.resize(length, 0);
    }

    /// Fills `grid` and `storage`.
    #[inline(always)]
    pub fn sort<S: Simd>(
        &mut self,
        simd: S,
        members: &[u32],
        mobs: &Mobs,
        grid: &mut PatchGrid,
        storage: Storage,
    ) {
        let count = members.len();
        self.fetch(members, mobs);
        grid.bounds =
            Bounds::around(self.positions[..count].iter().map(|&[x, y]| Point::new(x, y)));
        grid.cells = Cells::new(grid.bounds, count);
        self.find_cells(simd, count, grid.cells);

        let spare_cell = grid.cells.count();
        let ends = &mut storage.starts[..=spare_cell];
        self.count_per_cell(count, ends);
        if ends[..spare_cell].iter().fold(0, |most, &in_cell| in_cell.max(most)) > CROWDED_CELL {
            grid.is_thinned = true;
            self.thin_piles(members, mobs, grid);
            self.count_per_cell(count, ends);
        }
        turn_counts_into_ends(ends);
        self.place(members, spare_cell, storage);
    }

    /// Until the cells are found, `cells` holds each member's status.
    #[inline(always)]
    fn fetch(&mut self, members: &[u32], mobs: &Mobs) {
        let positions = &mobs.position[..];
        let statuses = &mobs.status[..positions.len()];
        for ((&slot, position), status) in
            members.iter().zip(&mut self.positions).zip(&mut self.cells)
        {
            let Point { x, y } = positions[slot as usize];
            *status = statuses[slot as usize] as i32;
            *position = [x, y];
        }
    }

    #[inline(always)]
    fn find_cells<S: Simd>(&mut self, simd: S, count: usize, layout: Cells) {
        let spare_cell = S::i32s::splat(simd, layout.count() as i32);
        let (positions, cells) = (&self.positions[..], &mut self.cells[..]);
        for first in (0..count).step_by(width::<S>()) {
            let (x, y) = load_points(simd, positions, first);
            let is_exposed = load::<S, S::i32s>(simd, cells, first).simd_eq(Status::Exposed as i32);
            store(
                is_exposed.select(layout.row_start(simd, y) + layout.column(simd, x), spare_cell),
                cells,
                first,
            );
        }
    }

    #[inline(always)]
    fn count_per_cell(&self, count: usize, counts: &mut [u32]) {
        counts.fill(0);
        for &cell in &self.cells[..count] {
            counts[cell as usize] += 1;
        }
    }

    fn thin_piles(&mut self, members: &[u32], mobs: &Mobs, grid: &PatchGrid) {
        let spare_cell = grid.cells.count() as i32;
        let mut piles = Piles::new();
        for ((&slot, &[x, y]), cell) in members.iter().zip(&self.positions).zip(&mut self.cells) {
            let faction = grid.leader.unwrap_or_else(|| mobs.faction[slot as usize]);
            if *cell != spare_cell && !piles.add(Point::new(x, y), faction) {
                *cell = spare_cell;
            }
        }
    }

    /// Fills each cell backwards from its end. Afterwards `starts` says where each cell begins.
    #[inline(always)]
    fn place(&self, members: &[u32], spare_cell: usize, storage: Storage) {
        let Storage { x, y, slots, starts } = storage;
        let (y, slots) = (&mut y[..x.len()], &mut slots[..x.len()]);
        for ((&slot, &position), &cell) in members.iter().zip(&self.positions).zip(&self.cells) {
            let start = &mut starts[cell as usize];
            *start -= 1;
            let index = *start as usize;
            [x[index], y[index]] = position;
            slots[index] = slot;
        }
        // The last vector reads past the last cell. What it finds there must be out of range.
        x[starts[spare_cell] as usize..][..LANES].fill(f32::INFINITY);
    }
}

/// A running total of the counts says where each cell ends.
#[inline(always)]
fn turn_counts_into_ends(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}
