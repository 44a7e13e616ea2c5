//! Target search: whom does a mob see?
//!
//! The variants are `naive`, `rtree`, `tracker` (with `anchors` and `lists`) and `grid`. The grid
//! sorts (`layers`, `tags`, `layer`, `cells`), then looks (`look`, `lanes`, `batches`), on one
//! thread or more (`threads`); read its files in that order.

mod anchors;
mod batches;
mod cells;
mod grid;
mod insight;
mod lanes;
mod layer;
mod layers;
mod lists;
mod look;
mod naive;
mod rtree;
mod tags;
mod threads;
mod tracker;

pub use grid::Grid;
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
