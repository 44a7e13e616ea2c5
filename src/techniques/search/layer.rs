//! One layer of the grid: entities in flat arrays, sorted by cell, so that cells side by side in a
//! row are one run of memory.

use super::{cells::Cells, lanes::LANES};
use crate::content::{Area, FactionId};
use crate::sim::{Scene, Slot};
use std::ops::Range;

#[derive(Default)]
pub struct Layer {
    /// Whose enemies it holds. Without a faction it holds everyone, and friends must be told apart.
    pub enemies_of: Option<FactionId>,
    pub cells: Cells,
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub slots: Vec<u32>,
    /// Where in those arrays each cell begins. It ends where the next begins.
    starts: Vec<u32>,
    /// The members before sorting, each as its slot and its cell.
    unsorted: Vec<(u32, u32)>,
}

impl Layer {
    /// A counting sort. Returns the number of members.
    pub fn sort(&mut self, scene: Scene, area: Area) -> usize {
        let count = self.pick_members(scene);
        let (members, positions) = (&mut self.unsorted[..count], &scene.mobs.position[..]);
        let cells = Cells::new(area, count);
        self.cells = cells;
        self.starts.clear();
        self.starts.resize(cells.count() + 1, 0);
        let starts = &mut self.starts[..];

        for (slot, cell) in members.iter_mut() {
            *cell = cells.index(positions[*slot as usize]);
            starts[*cell as usize] += 1;
        }
        // Running totals say where each cell ends; filling it backwards leaves where it begins.
        let mut total = 0;
        for start in starts.iter_mut() {
            total += *start;
            *start = total;
        }
        let (x, y, slots) = (&mut self.x[..], &mut self.y[..], &mut self.slots[..]);
        for &(slot, cell) in members.iter() {
            starts[cell as usize] -= 1;
            let (place, at) = (starts[cell as usize] as usize, positions[slot as usize]);
            (x[place], y[place], slots[place]) = (at.x, at.y, slot);
        }
        // The last vector of a run reads past its end. After the last run, nobody is ever in range.
        x[count..][..LANES].fill(f32::INFINITY);
        slots[count..][..LANES].fill(0);
        count
    }

    /// The entries in some neighbouring cells of one row.
    #[inline(always)]
    pub fn run(&self, row: u32, columns: &Range<u32>) -> Range<usize> {
        let start = |column| self.starts[(row * self.cells.columns + column) as usize] as usize;
        start(columns.start)..start(columns.end)
    }

    fn pick_members(&mut self, scene: Scene) -> usize {
        self.make_room(scene.mobs.len());
        let enemies = self.enemies_of.map(|faction| scene.stances.enemies_of(faction));
        let (unsorted, mut count) = (&mut self.unsorted[..], 0);
        for (index, faction) in scene.mobs.faction.iter().enumerate() {
            // Writing everyone, and moving on only past a member, leaves no branch to guess wrong.
            unsorted[count].0 = index as u32;
            let is_enemy = enemies.is_none_or(|enemies| enemies[usize::from(faction.0)]);
            count += usize::from(is_enemy & scene.is_exposed(Slot::new(index)));
        }
        count
    }

    /// Room for everyone, so that no turn of a battle makes it allocate.
    fn make_room(&mut self, entities: usize) {
        if self.x.len() < entities + LANES {
            self.x.resize(entities + LANES, 0.0);
            self.y.resize(entities + LANES, 0.0);
            self.slots.resize(entities + LANES, 0);
            self.unsorted.resize(entities, (0, 0));
            self.starts.reserve(Cells::most(entities) + 1);
        }
    }
}
