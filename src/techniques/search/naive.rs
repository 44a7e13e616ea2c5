//! Every mob checks every entity: n(n-1) checks in each tick.

use throng::{OverBudget, Search, Sight};

#[derive(Default)]
pub struct NaiveSearch;

impl Search for NaiveSearch {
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
