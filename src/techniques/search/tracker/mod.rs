//! Every mob checks only its `eligible` list, and only events change that list.
//!
//! Each entity has an anchor, and stays within a margin of it. Who tracks whom depends only on the
//! anchors, so walking inside the margin changes no list.

mod anchors;
mod events;
mod explain;
mod lists;

pub use lists::MOST_ENTRIES;

use crate::sim::{OverBudget, Scene, Search, Sight};
use anchors::Anchors;
use lists::NeighbourLists;

#[derive(Default)]
pub struct Tracker {
    anchors: Anchors,
    lists: NeighbourLists,
}

impl Search for Tracker {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        if self.anchors.is_empty() {
            self.build_lists(sight.scene())?;
        } else {
            self.update_lists(sight.scene())?;
        }
        self.lists.report(sight.counters);

        sight.without_log().gaze(|gaze| {
            for &other in &self.lists.eligible[gaze.slot()] {
                gaze.consider(other);
            }
        });
        Ok(())
    }
}

impl Tracker {
    /// The events of one tick. A missed event would leave a list wrong.
    fn update_lists(&mut self, scene: Scene) -> Result<(), OverBudget> {
        self.handle_despawns(scene);
        self.handle_status_changes(scene); // Death, respawn, and stealth on or off.
        self.handle_stance_changes(scene);
        self.handle_spawns(scene)?;
        self.handle_moves(scene) // On foot or by teleport.
    }
}
