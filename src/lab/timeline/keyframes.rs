//! Snapshots at regular intervals, within a budget of memory.
//!
//! When the budget is full, the interval doubles. The keyframes in between are then dropped one by
//! one, and each gives its memory to a new one.

use crate::content::Tick;
use crate::sandbox::{Sandbox, Snapshot};
use crate::sim::{Mobs, World};
use std::sync::Arc;

/// Doubled twice it is about three seconds, at which ten minutes of 10,000 mobs fit into 256 MB.
const FIRST_INTERVAL: Tick = 44;
/// A small game would take an hour to fill the budget, and gains nothing from so many.
const MOST_KEYFRAMES: usize = 400;
/// New memory for a keyframe is fetched over this many ticks.
const FETCHING_TICKS: usize = 40;

pub struct Keyframes {
    /// Before the first tick. Only the first mobs have spawned, and it is never dropped.
    start: Snapshot,
    /// Oldest first.
    later: Vec<Snapshot>,
    /// The memory for the next one. The first write to new memory is several times as slow as a
    /// later one, and would make a spike if it all came in one tick.
    spare: Mobs,
    interval: Tick,
    budget: u64,
}

impl Keyframes {
    pub fn new(start: Snapshot, megabytes: u32) -> Self {
        let budget = u64::from(megabytes) * 1_000_000;
        Self { start, later: Vec::new(), spare: Mobs::default(), interval: FIRST_INTERVAL, budget }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes_in_use() + self.spare.bytes() as u64
    }

    fn bytes_in_use(&self) -> u64 {
        let mut bytes = self.start.bytes();
        let mut before = &self.start;
        for keyframe in &self.later {
            bytes += keyframe.bytes() + bytes_of_own_map(&keyframe.world, &before.world);
            before = keyframe;
        }
        bytes
    }

    /// The last one that is earlier than `tick`, or else the start.
    pub fn before(&self, tick: Tick) -> &Snapshot {
        self.later.iter().rfind(|keyframe| keyframe.world.tick < tick).unwrap_or(&self.start)
    }

    /// Call it after each new tick.
    pub(super) fn observe(&mut self, sandbox: &Sandbox) {
        let world = &sandbox.world;
        let needed = world.keyframe_bytes() as u64;
        // One is always being prepared, so there must be room for two.
        if self.start.bytes() + 2 * needed > self.budget {
            self.spare = Mobs::default();
            return;
        }
        if world.tick.is_multiple_of(self.interval) {
            self.later.push(sandbox.keyframe(std::mem::take(&mut self.spare)));
            self.make_room(needed);
        } else if self.spare.len() < world.mobs.len() {
            self.make_room(needed);
            self.spare.grow_towards(&world.mobs, world.mobs.len().div_ceil(FETCHING_TICKS));
        }
    }

    /// Drops keyframes until one more of this size fits.
    fn make_room(&mut self, needed: u64) {
        while self.bytes_in_use() + needed > self.budget || self.later.len() > MOST_KEYFRAMES {
            let is_between =
                |keyframe: &Snapshot| !keyframe.world.tick.is_multiple_of(self.interval);
            match self.later.iter().position(is_between) {
                Some(index) => {
                    let dropped = self.later.remove(index).world.mobs;
                    if dropped.bytes() as u64 <= needed {
                        self.spare = dropped;
                    }
                }
                None => self.interval = self.interval.saturating_mul(2),
            }
        }
    }

    pub(super) fn cut(&mut self, now: Tick) {
        self.later.retain(|keyframe| keyframe.world.tick <= now);
    }
}

/// Worlds share one map, until a wall is built or the map changes.
fn bytes_of_own_map(world: &World, before: &World) -> u64 {
    if Arc::ptr_eq(&world.map, &before.map) { 0 } else { world.map.tiles.len() as u64 }
}
