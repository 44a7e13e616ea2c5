//! Every mob asks an R-tree for its neighbours. Nearly everyone moves, so building the tree anew
//! each tick is cheaper than moving its entries.

use super::{Entry, entry, within};
use crate::sim::{OverBudget, Search, Sight};
use rstar::RTree;

#[derive(Default)]
pub struct Rtree {
    pub(super) tree: RTree<Entry>,
}

impl Search for Rtree {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        let exposed = scene.slots().filter(|&slot| scene.is_exposed(slot));
        self.tree =
            RTree::bulk_load(exposed.map(|slot| entry(scene.position(slot), slot)).collect());
        sight.count_upkeep(self.tree.size());

        sight.gaze(|gaze| {
            for neighbour in within(&self.tree, gaze.position(), gaze.range()) {
                gaze.consider(neighbour.data);
            }
        });
        Ok(())
    }
}
