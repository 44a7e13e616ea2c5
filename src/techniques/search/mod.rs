//! Target search: whom does a mob see?

mod anchors;
mod insight;
mod lists;
mod naive;
mod rtree;
mod tracker;

pub use insight::Insight;
pub use naive::Naive;
pub use rtree::Rtree;
pub use tracker::Tracker;

use crate::content::Point;
use crate::sim::Slot;

/// An entity as an R-tree holds it.
type Entry = rstar::primitives::GeomWithData<[f32; 2], Slot>;

fn entry(at: Point, slot: Slot) -> Entry {
    Entry::new([at.x, at.y], slot)
}

/// The entries at most `range` from `at`.
fn within(tree: &rstar::RTree<Entry>, at: Point, range: f32) -> impl Iterator<Item = &Entry> {
    tree.locate_within_distance([at.x, at.y], range * range)
}
