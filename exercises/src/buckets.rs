//! Buckets: let each mob check only its neighbours.
//!
//! In each tick, every mob looks for the nearest enemy. The code below offers it every entity (a mob
//! or the player), so 1,000 mobs make a million checks.
//!
//! Divide the map into square buckets. In each tick, sort the entities into them, and offer each mob
//! only the buckets that its range touches. Keep the buckets' memory from tick to tick.
//!
//! - `scene.slots()` gives every entity, as a `Slot`. Slots change from tick to tick.
//! - `scene.position(slot)` is a `Point`, with `x` and `y` in cells. `scene.size()` is the map's.
//! - `gaze.position()` and `gaze.range()` belong to the mob that looks. Ranges differ.
//! - `gaze.consider(slot)` is one check. It applies the game's rule, so offering too many is only
//!   slow. Offering too few is wrong.
//!
//! At the end, the judge tries it with 200,000 mobs. So it must never visit every pair.

use throng::{OverBudget, Search, Sight};

#[derive(Default)]
pub struct Grid {}

impl Search for Grid {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        sight.gaze(|gaze| {
            for other in scene.slots() {
                gaze.consider(other);
            }
        });
        Ok(())
    }
}
