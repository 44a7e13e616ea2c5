//! Draws one mob's list, and how far it reaches. A mob without a list is drawn as in `patches`.

use super::Shortlists;
use crate::techniques::search::SearchVariant;
use crate::techniques::sketch::{Fact, Meaning, Sketch, Subject};

impl SearchVariant for Shortlists {
    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let Some(mob) = subject.mob else { return };
        let cut = &self.patches.cut;
        let place = cut.places[mob] as usize;
        let patch = cut.patch_at(place);
        let list = patch
            .and_then(|patch| self.lists.list(patch, place - cut.patches[patch].members.start));
        let Some(list) = list else {
            if patch.is_some() {
                sketch.fact(Fact::Shortlists, 0);
            }
            self.patches.explain(subject, sketch);
            return;
        };

        let scene = subject.world.scene();
        let range = self.limits.range(scene.eyes(mob));
        sketch.circle(scene.position(mob), range, Meaning::ListRange);
        sketch.fact(Fact::Shortlists, 1);
        sketch.fact(Fact::Checks, list.len() as u64);
        for place in list {
            sketch.link(cut.slot_at(place as usize), Meaning::Checked);
        }
    }
}
