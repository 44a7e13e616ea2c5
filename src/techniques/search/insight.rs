//! A look inside the searches, for the inspector and the overlays. It is kept out of the
//! variants' own files, which have a projector to fit on.

use super::{Entry, Grid, Naive, Rtree, Tracker, anchors::MARGIN, within};
use super::{cells::Span, lanes, layer::Sorted, look::Look};
use crate::content::{Area, Point};
use crate::sim::{Scene, Search, Slot};
use fearless_simd::{Level, dispatch};
use rstar::{ParentNode, RTreeNode};
use std::any::Any;

#[derive(Clone, Copy)]
pub struct Insight<'a> {
    search: &'a dyn Any,
    scene: Scene<'a>,
}

impl<'a> Insight<'a> {
    pub const MARGIN: f32 = MARGIN;

    pub fn new(search: &'a dyn Search, scene: Scene<'a>) -> Self {
        Self { search, scene }
    }

    /// A tracker that has caught up with the world.
    fn tracker(self) -> Option<&'a Tracker> {
        self.search
            .downcast_ref::<Tracker>()
            .filter(|tracker| tracker.anchors.len() == self.scene.mobs.len())
    }

    /// A mob's `tracked` and `eligible` lists, if the search keeps any.
    pub fn lists(self, slot: Slot) -> Option<(&'a [Slot], &'a [Slot])> {
        self.tracker()
            .map(|Tracker { lists, .. }| (&lists.tracked[slot][..], &lists.eligible[slot][..]))
    }

    pub fn anchor(self, slot: Slot) -> Option<Point> {
        self.tracker().map(|tracker| tracker.anchors.at[slot])
    }

    /// Whom a mob checked in the last tick.
    pub fn checked(self, slot: Slot) -> Vec<Slot> {
        let scene = self.scene;
        let mut checked: Vec<Slot> = if let Some(Rtree { tree }) = self.search.downcast_ref() {
            within(tree, scene.position(slot), scene.eyes(slot).view_distance)
                .map(|entry| entry.data)
                .collect()
        } else if let Some((layer, span)) = self.grid_look(slot) {
            let entries =
                (span.top..=span.bottom).flat_map(|row| &layer.slots[layer.run(span, row)]);
            entries.map(|&index| Slot::new(index as usize)).collect()
        } else if self.search.is::<Naive>() {
            scene.slots().collect()
        } else {
            self.lists(slot).map_or(Vec::new(), |(_, eligible)| eligible.to_vec())
        };
        checked.retain(|&other| other != slot && scene.looks(slot));
        checked
    }

    /// The cells in `visible` of the grid's layer that a mob searches, each with whether the mob
    /// looked into it in the last tick.
    pub fn cells(self, slot: Slot, visible: Area) -> impl Iterator<Item = (Area, bool)> {
        self.grid_look(slot).into_iter().flat_map(move |(Sorted { cells, .. }, span)| {
            let (low, high) = (visible.corner, visible.far_corner());
            let Span { left, top, right, bottom } =
                dispatch!(Level::baseline(), simd => cells.between(simd, low, high));
            let places = (top..=bottom).flat_map(move |row| (left..=right).map(move |x| (x, row)));
            places.map(move |(column, row)| {
                let offset = Point::new(column as f32 * cells.size.x, row as f32 * cells.size.y);
                let looked = (span.left..=span.right).contains(&column)
                    && (span.top..=span.bottom).contains(&row);
                (Area { corner: cells.corner + offset, size: cells.size }, looked)
            })
        })
    }

    /// The grid keeps no record of how far a mob looked, so this looks again.
    fn grid_look(self, slot: Slot) -> Option<(Sorted<'a>, Span)> {
        let layers = &self.search.downcast_ref::<Grid>()?.layers;
        let bit = *layers.searches.0.get(slot.index())?;
        let layer = layers.in_use().find(|layer| layer.bit == bit)?;
        let mut reach = Look::first_reach(layer);
        dispatch!(Level::baseline(), simd => loop {
            let look = Look::new(simd, layer, slot, reach, self.scene);
            let best = lanes::nearest(simd, layer, &look, self.scene);
            if look.is_sure_of(&best) {
                break Some((layer, look.span));
            }
            reach = look.next_reach(&best);
        })
    }

    /// The boxes of the search's index, each with its depth below the root.
    pub fn boxes(self) -> Vec<(Area, u32)> {
        let mut boxes = Vec::new();
        if let Some(Rtree { tree }) =
            self.search.downcast_ref::<Rtree>().filter(|rtree| rtree.tree.size() > 0)
        {
            collect_boxes(tree.root(), 0, &mut boxes);
        }
        boxes
    }
}

fn collect_boxes(node: &ParentNode<Entry>, depth: u32, boxes: &mut Vec<(Area, u32)>) {
    let [low, high] =
        [node.envelope().lower(), node.envelope().upper()].map(|[x, y]| Point::new(x, y));
    boxes.push((Area { corner: low, size: high - low }, depth));
    for child in node.children() {
        if let RTreeNode::Parent(child) = child {
            collect_boxes(child, depth + 1, boxes);
        }
    }
}
