//! The coarse index that all modes share, so that drawing and hover never scan every mob.

use super::{Slot, World};
use crate::content::{Area, Point};

/// The side of a bucket, in cells.
const BUCKET: usize = 8;

/// Each bucket is a linked list threaded through the entities, so moving one allocates nothing.
#[derive(Default)]
pub struct Nearby {
    columns: usize,
    rows: usize,
    first: Vec<Option<Slot>>,
    bucket: Vec<u32>,
    /// The entities before and after each in its bucket.
    links: Vec<(Option<Slot>, Option<Slot>)>,
}

impl Nearby {
    pub fn of(world: &World) -> Self {
        let mut nearby = Self::default();
        nearby.rebuild(world);
        nearby
    }

    /// Catches up with the tick just played.
    pub fn update(&mut self, world: &World) {
        if world.changes.reset || !world.changes.removed.is_empty() {
            return self.rebuild(world);
        }
        self.add_newcomers(world);
        for &slot in &world.changes.moved {
            let bucket = self.bucket_at(world.mobs.position[slot]);
            if bucket != self.bucket[slot] {
                self.unlink(slot);
                self.link(slot, bucket);
            }
        }
    }

    /// Everyone in `area`, and some just outside it, in no useful order.
    pub fn around(&self, area: Area) -> impl Iterator<Item = Slot> {
        let ((left, top), (right, bottom)) =
            (self.place(area.corner), self.place(area.far_corner()));
        let firsts =
            (top..=bottom).flat_map(move |row| &self.first[row * self.columns..][left..=right]);
        firsts.flat_map(|&first| std::iter::successors(first, |&slot| self.links[slot].1))
    }

    fn rebuild(&mut self, world: &World) {
        let buckets = |cells: i16| (cells as usize).div_ceil(BUCKET);
        (self.columns, self.rows) = (buckets(world.map.width), buckets(world.map.height));
        self.first.clear();
        self.first.resize(self.columns * self.rows, None);
        self.bucket.clear();
        self.links.clear();
        self.add_newcomers(world);
    }

    fn add_newcomers(&mut self, world: &World) {
        let known = self.bucket.len();
        self.bucket.resize(world.mobs.len(), 0);
        self.links.resize(world.mobs.len(), (None, None));
        for slot in (known..world.mobs.len()).map(Slot::new) {
            self.link(slot, self.bucket_at(world.mobs.position[slot]));
        }
    }

    #[inline]
    fn place(&self, point: Point) -> (usize, usize) {
        (
            (usize::from(point.x as u16) / BUCKET).min(self.columns - 1),
            (usize::from(point.y as u16) / BUCKET).min(self.rows - 1),
        )
    }

    #[inline]
    fn bucket_at(&self, point: Point) -> u32 {
        let (column, row) = self.place(point);
        (row * self.columns + column) as u32
    }

    fn link(&mut self, slot: Slot, bucket: u32) {
        let next = self.first[bucket as usize].replace(slot);
        if let Some(next) = next {
            self.links[next].0 = Some(slot);
        }
        (self.links[slot], self.bucket[slot]) = ((None, next), bucket);
    }

    fn unlink(&mut self, slot: Slot) {
        let (previous, next) = self.links[slot];
        match previous {
            Some(previous) => self.links[previous].1 = next,
            None => self.first[self.bucket[slot] as usize] = next,
        }
        if let Some(next) = next {
            self.links[next].0 = previous;
        }
    }
}
