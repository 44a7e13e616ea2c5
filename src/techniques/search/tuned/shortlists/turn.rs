//! When a patch renews its lists. The patches take turns in their order, so that those of one tick
//! are near each other and need the same grids.

use super::limits::LIFETIME;

/// While mobs keep arriving, each tick has a new cut, and lists would be made in vain.
const TICKS_BEFORE_FIRST_LISTS: u32 = 4;
/// After lists were too long, the next try waits for this many ticks.
const TICKS_BEFORE_RETRY: u32 = 16 * LIFETIME;

pub struct Turn {
    stage: Stage,
    ticks_to_renewal: u32,
    /// How many ticks its turn comes after that of the first patch.
    delay: u32,
}

#[derive(PartialEq)]
enum Stage {
    Waiting,
    HasLists,
    Failed,
}

impl Turn {
    /// For the patch that begins at `first_place` of all the `places`.
    pub fn first(first_place: usize, places: usize) -> Self {
        let delay = (u64::from(LIFETIME) * first_place as u64 / places as u64) as u32;
        Self { stage: Stage::Waiting, ticks_to_renewal: TICKS_BEFORE_FIRST_LISTS + delay, delay }
    }

    pub fn begin_tick(&mut self) {
        self.ticks_to_renewal -= 1;
        if self.is_due() {
            self.stage = Stage::Waiting;
        }
    }

    pub fn is_due(&self) -> bool {
        self.ticks_to_renewal == 0
    }

    pub fn has_lists(&self) -> bool {
        self.stage == Stage::HasLists
    }

    pub fn has_failed(&self) -> bool {
        self.stage == Stage::Failed
    }

    pub fn renew(&mut self) {
        self.stage = Stage::HasLists;
        self.ticks_to_renewal = LIFETIME;
    }

    pub fn fail(&mut self) {
        self.stage = Stage::Failed;
        self.ticks_to_renewal = TICKS_BEFORE_RETRY + self.delay;
    }

    /// All patches do without lists for a while, and then begin again.
    pub fn pause(&mut self) {
        self.stage = Stage::Waiting;
        self.ticks_to_renewal = TICKS_BEFORE_RETRY + self.delay;
    }
}
