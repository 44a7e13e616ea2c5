//! Runs a search from outside the game. Nothing is known about its inside, so its checks are
//! recorded while it makes them, for the overlay.

use super::SearchVariant;
use crate::sim::{CheckLog, Id, OverBudget, Search, Sight};
use crate::techniques::sketch::{Fact, Meaning, Sketch, Subject};
use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub struct AddedSearch<S> {
    search: S,
    watched: Option<Id>,
    log: CheckLog,
    questions: AtomicU64,
}

impl<S: Search> Search for AddedSearch<S> {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let mobs = sight.scene().mobs;
        let watched = self.watched.and_then(|id| mobs.find(id));
        self.log.restart(mobs.len(), watched);
        self.search.look(&mut sight.with_log(&mut self.log, &self.questions))
    }
}

impl<S: Search> SearchVariant for AddedSearch<S> {
    fn watch(&mut self, mob: Option<Id>) {
        self.watched = mob;
    }

    fn questions(&self) -> u64 {
        self.questions.load(Ordering::Relaxed)
    }

    fn explain(&self, subject: Subject, sketch: &mut dyn Sketch) {
        let Some(mob) = subject.mob else { return };
        sketch.fact(Fact::Checks, self.log.counts[mob]);
        if self.log.watched == Some(mob) {
            for other in subject.world.mobs.slots() {
                if self.log.checked[other] {
                    sketch.link(other, Meaning::Checked);
                }
            }
        }
    }
}
