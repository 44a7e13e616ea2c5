//! Draws the box of each patch, and the cells that one mob looked into.
//!
//! The search keeps no record of that, so the mob looks once more, in a batch of its own.

use super::Patches;
use super::batch::{Batch, Outlook};
use crate::techniques::search::SearchVariant;
use crate::techniques::search::tuned::bounds::Bounds;
use crate::techniques::sketch::{Fact, Meaning, Sketch, Subject};

impl SearchVariant for Patches {
    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let Some(mob) = subject.mob else { return };
        let visible = Bounds { low: subject.visible.corner, high: subject.visible.far_corner() };
        for grid in self.grids.touching(visible) {
            sketch.rectangle(grid.bounds.area(), Meaning::PatchBox);
        }

        let place = self.cut.places[mob] as usize;
        let Some(patch) = self.cut.patch_at(place) else {
            // It has no enemy on this map.
            sketch.fact(Fact::Checks, 0);
            return;
        };
        let outlook = Outlook {
            members: &self.cut.members[place..=place],
            guesses: &self.guesses[place..=place],
            own: &self.grids.all[patch],
            cut: &self.cut,
            grids: &self.grids,
            scene: subject.world.scene(),
        };
        let mut visits = Batch::record(self.vectors, outlook);

        sketch.fact(Fact::Checks, visits.checked.len() as u64);
        for cell in visits.cells {
            sketch.rectangle(cell, Meaning::VisitedGridCell);
        }
        // A mob that looked farther has checked the near ones twice.
        visits.checked.sort_unstable();
        visits.checked.dedup();
        for other in visits.checked {
            if other != mob {
                sketch.link(other, Meaning::Checked);
            }
        }
    }
}
