//! A search's notes in a flat array that never needs wiping: each note bears the number of the
//! search that wrote it, so those of earlier searches simply do not count.

use super::astar::{self, Note, Notes};
use super::open::Open;
use crate::content::{Cell, Map};
use crate::sim::Trip;

/// A note is packed as its search's number, then 45 bits of cost, then 3 of step.
const NUMBER_SHIFT: u32 = 48;

#[derive(Default)]
pub struct Scratch {
    notes: Vec<u64>,
    number: u16,
    /// The part of the map that this search may touch. Mobs' searches all use the array's first
    /// few kilobytes, which therefore stay in the cache.
    corner: Cell,
    width: usize,
    /// How much of the array has been used since it was last wiped.
    used: usize,
}

impl Scratch {
    /// Room for the player's search across the whole map. Memory that is never written is free.
    pub fn make_room(&mut self, map: &Map, open: &mut Open) {
        if self.notes.len() < map.tiles.len() {
            *self = Self { notes: vec![0; map.tiles.len()], ..Self::default() };
            *open = Open::with_capacity(map.tiles.len().clamp(1 << 10, 1 << 17));
        }
    }

    pub fn clear(&mut self, map: &Map, trip: Trip) {
        let (corner, far) = astar::window(map, trip);
        (self.corner, self.width) = (corner, (far.x - corner.x + 1) as usize);
        if self.number == u16::MAX {
            self.notes[..self.used].fill(0);
            (self.number, self.used) = (0, 0);
        }
        self.number += 1;
        self.used = self.used.max(self.index(far) + 1);
    }

    pub fn reached(&self) -> impl Iterator<Item = Cell> {
        let current = |(_, note): &(usize, &u64)| (**note >> NUMBER_SHIFT) as u16 == self.number;
        let notes = self.notes[..self.used].iter().enumerate().filter(current);
        notes.map(|(index, _)| {
            self.corner.step((index % self.width) as i16, (index / self.width) as i16)
        })
    }

    #[inline]
    fn index(&self, cell: Cell) -> usize {
        (cell.y - self.corner.y) as usize * self.width + (cell.x - self.corner.x) as usize
    }
}

impl Notes for Scratch {
    #[inline]
    fn get(&self, cell: Cell) -> Option<Note> {
        let note = self.notes[self.index(cell)];
        let cost = (note & ((1 << NUMBER_SHIFT) - 1)) >> 3;
        ((note >> NUMBER_SHIFT) as u16 == self.number)
            .then_some(Note { cost, step: note as u8 & 7 })
    }

    #[inline]
    fn set(&mut self, cell: Cell, Note { cost, step }: Note) {
        let index = self.index(cell);
        self.notes[index] = u64::from(self.number) << NUMBER_SHIFT | cost << 3 | u64::from(step);
    }
}
