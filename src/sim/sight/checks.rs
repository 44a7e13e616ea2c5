//! The game counts a search's checks, and can record whom one mob has checked.

use crate::sim::Slot;

/// Those of one mob.
#[derive(Default)]
pub struct Checks<'a> {
    pub count: u64,
    /// One for each entity if this mob is watched, and else none.
    pub marks: &'a mut [bool],
}

/// Those of one tick.
#[derive(Default)]
pub struct CheckLog {
    /// How many checks each entity made.
    pub counts: Vec<u64>,
    /// The one mob for which `checked` is kept.
    pub watched: Option<Slot>,
    /// For each entity, whether the watched mob checked it.
    pub checked: Vec<bool>,
}

impl Checks<'_> {
    #[inline(always)]
    pub fn add(&mut self, other: Slot) {
        self.count += 1;
        if let Some(mark) = self.marks.get_mut(other.index()) {
            std::hint::cold_path();
            *mark = true;
        }
    }
}

impl CheckLog {
    pub fn restart(&mut self, entities: usize, watched: Option<Slot>) {
        self.counts.clear();
        self.counts.resize(entities, 0);
        self.watched = watched;
        self.checked.clear();
        if watched.is_some() {
            self.checked.resize(entities, false);
        }
    }
}
