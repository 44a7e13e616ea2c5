//! Every mob checks every entity: n(n-1) checks a tick.

use crate::sim::{OverBudget, Search, Sight};

pub struct Naive;

impl Search for Naive {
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
