//! The spawners of a running world. The list knows when it has been changed, so that a tick need
//! not ask each of them whether it has its mobs: a large map has more than 100,000.

use crate::content::{Role, Spawner};
use std::ops::Deref;

#[derive(Clone, Copy, Debug)]
pub struct ActiveSpawner {
    /// What it spawns, and where.
    pub config: Spawner,
    /// How many mobs it should have while the player is near enough.
    pub wanted: u32,
    /// How many it has now, the dead included.
    pub present: u32,
}

/// It can be read as a slice.
#[derive(Clone, Default)]
pub struct SpawnerList {
    all: Vec<ActiveSpawner>,
    /// The indexes, in rising order, without those of the painted spawners that were erased. Those
    /// must stay in `all`, because the digest covers them.
    in_use: Vec<u32>,
    /// Each has the mobs that it wants, wherever the player goes. Any change clears this.
    pub(crate) is_settled: bool,
}

impl Deref for SpawnerList {
    type Target = [ActiveSpawner];

    #[inline]
    fn deref(&self) -> &[ActiveSpawner] {
        &self.all
    }
}

impl SpawnerList {
    pub(crate) fn add(&mut self, config: Spawner, wanted: u32) {
        self.is_settled = false;
        self.in_use.push(self.all.len() as u32);
        self.all.push(ActiveSpawner { config, wanted, present: 0 });
        self.retire_if_spent(self.all.len() - 1);
    }

    pub(crate) fn edit(&mut self) -> &mut [ActiveSpawner] {
        self.is_settled = false;
        &mut self.all
    }

    pub(crate) fn in_use(&self) -> &[u32] {
        &self.in_use
    }

    /// A painted spawner without mobs never gets any again.
    pub(crate) fn retire_if_spent(&mut self, index: usize) {
        let ActiveSpawner { config, wanted, present } = self.all[index];
        let is_spent = config.role == Role::Painted && wanted == 0 && present == 0;
        if is_spent && let Ok(position) = self.in_use.binary_search(&(index as u32)) {
            self.in_use.remove(position);
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.all[..]) + size_of_val(&self.in_use[..])
    }
}
