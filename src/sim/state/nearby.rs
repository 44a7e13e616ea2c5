//! The coarse index that all modes share, so that drawing and hover never scan every mob.

use crate::content::{Area, Point};
use crate::sim::{Slot, World};

/// The side of a bucket, in cells.
pub(crate) const BUCKET_SIDE: usize = 8;

/// A grid of buckets. Each bucket is a doubly linked list of entities, and the links are stored by
/// slot, so moving an entity to another bucket allocates nothing.
#[derive(Default)]
pub struct Nearby {
    columns: usize,
    rows: usize,
    /// For each bucket, the first entity in it.
    first: Vec<Option<Slot>>,
    /// For each entity, the bucket that it is in.
    pub(crate) bucket: Vec<u32>,
    /// For each entity, its neighbours in the bucket's list.
    pub(crate) links: Vec<ListLinks>,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct ListLinks {
    previous: Option<Slot>,
    next: Option<Slot>,
}

impl Nearby {
    pub fn of(world: &World) -> Self {
        let mut nearby = Self::default();
        nearby.rebuild(world);
        nearby
    }

    /// Catches up with the tick just played.
    pub fn update(&mut self, world: &World) {
        let slots_have_changed = world.changes.reset || !world.changes.removed.is_empty();
        if slots_have_changed {
            self.rebuild(world);
            return;
        }
        self.add_new_entities(world);
        self.move_each(&world.changes.left_bucket, &world.mobs.position);
    }

    pub(crate) fn move_to(&mut self, slot: Slot, position: Point) {
        self.unlink(slot);
        self.link(slot, self.bucket_at(position));
    }

    /// Whether a move on the map ends in another bucket.
    pub(crate) fn leaves_bucket(from: Point, to: Point) -> bool {
        let bucket = |coordinate: f32| coordinate as usize / BUCKET_SIDE;
        bucket(from.x) != bucket(to.x) || bucket(from.y) != bucket(to.y)
    }

    /// Everyone in `area`, and some just outside it, in no useful order.
    pub fn around(&self, area: Area) -> impl Iterator<Item = Slot> {
        let left = self.column_at(area.corner);
        let top = self.row_at(area.corner);
        let right = self.column_at(area.far_corner());
        let bottom = self.row_at(area.far_corner());
        let firsts = (top..=bottom).flat_map(move |row| {
            let row_start = row * self.columns;
            &self.first[row_start + left..=row_start + right]
        });
        firsts.flat_map(|&first| self.list_from(first))
    }

    fn list_from(&self, first: Option<Slot>) -> impl Iterator<Item = Slot> {
        std::iter::successors(first, |&slot| self.links[slot].next)
    }

    fn rebuild(&mut self, world: &World) {
        self.columns = (world.map.width as usize).div_ceil(BUCKET_SIDE);
        self.rows = (world.map.height as usize).div_ceil(BUCKET_SIDE);
        self.first.clear();
        self.first.resize(self.columns * self.rows, None);
        self.bucket.clear();
        self.links.clear();
        self.add_new_entities(world);
    }

    fn add_new_entities(&mut self, world: &World) {
        let known = self.bucket.len();
        self.bucket.resize(world.mobs.len(), 0);
        self.links.resize(world.mobs.len(), ListLinks::default());
        for index in known..world.mobs.len() {
            let slot = Slot::new(index);
            self.link(slot, self.bucket_at(world.mobs.position[slot]));
        }
    }

    // These two go through `u16`, because a float converts to it faster than to `usize`.
    #[inline]
    fn column_at(&self, point: Point) -> usize {
        (usize::from(point.x as u16) / BUCKET_SIDE).min(self.columns - 1)
    }

    #[inline]
    fn row_at(&self, point: Point) -> usize {
        (usize::from(point.y as u16) / BUCKET_SIDE).min(self.rows - 1)
    }

    #[inline]
    fn bucket_at(&self, point: Point) -> u32 {
        (self.row_at(point) * self.columns + self.column_at(point)) as u32
    }

    /// Puts an entity at the front of a bucket's list.
    fn link(&mut self, slot: Slot, bucket: u32) {
        let next = self.first[bucket as usize];
        self.first[bucket as usize] = Some(slot);
        if let Some(next) = next {
            self.links[next].previous = Some(slot);
        }
        self.links[slot] = ListLinks { previous: None, next };
        self.bucket[slot] = bucket;
    }

    fn unlink(&mut self, slot: Slot) {
        let ListLinks { previous, next } = self.links[slot];
        match previous {
            Some(previous) => self.links[previous].next = next,
            None => self.first[self.bucket[slot] as usize] = next,
        }
        if let Some(next) = next {
            self.links[next].previous = previous;
        }
    }
}
