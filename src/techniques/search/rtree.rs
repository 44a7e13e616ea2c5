//! Every mob asks an R-tree for its neighbours. Nearly everyone moves, so it is cheaper to build
//! a new tree each tick than to move the entries of the old one.

use rstar::RTree;
use rstar::primitives::GeomWithData;
use throng::{OverBudget, Point, Search, Sight, Slot};

/// An entity's position, and its slot.
pub(super) type Entry = GeomWithData<[f32; 2], Slot>;

#[derive(Default)]
pub struct Rtree {
    pub(super) tree: RTree<Entry>,
}

impl Search for Rtree {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        let mut entries = Vec::with_capacity(scene.count());
        for slot in scene.slots().filter(|&slot| scene.is_exposed(slot)) {
            let Point { x, y } = scene.position(slot);
            entries.push(Entry::new([x, y], slot));
        }
        self.tree = RTree::bulk_load(entries);
        sight.count_upkeep(self.tree.size());

        sight.gaze(|gaze| {
            for neighbour in self.within(gaze.range(), gaze.position()) {
                gaze.consider(neighbour);
            }
        });
        Ok(())
    }
}

impl Rtree {
    pub(super) fn within(&self, range: f32, centre: Point) -> impl Iterator<Item = Slot> {
        let entries = self.tree.locate_within_distance([centre.x, centre.y], range * range);
        entries.map(|entry| entry.data)
    }
}
