//! Looking inside a sandbox, for reports, the inspector and the overlays.

use super::Sandbox;
use crate::content::{Area, Tick};
use crate::measure::Sample;
use crate::pose;
use crate::sim::{Id, Slot, Steps};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::sketch::{Drawing, Subject};
use crate::techniques::sound::{HeldVoice, Request};

impl Sandbox {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn settings(&self) -> Settings {
        self.settings
    }

    pub fn now(&self) -> Tick {
        self.world.tick
    }

    /// All that was measured since [`Self::take_sample`].
    pub fn sample(&self) -> &Sample {
        &self.sample
    }

    /// The mob whose label shows.
    pub fn labelled(&self) -> Option<Slot> {
        let hovered = self.hovered?;
        let slot = self.world.mobs.find(hovered)?;
        if pose::may_show_label(&self.world, slot) { Some(slot) } else { None }
    }

    /// The steps that a walker still has to take after the one in progress.
    pub fn route(&self, slot: Slot) -> Steps {
        let has_goal = self.world.mobs.mind[slot].goal.is_some();
        if has_goal && self.world.mobs.is_walking(slot) {
            self.stored_steps(slot)
        } else {
            Steps::new()
        }
    }

    /// What the paths variant holds for a walker, even if nobody will walk it.
    pub fn stored_steps(&self, slot: Slot) -> Steps {
        self.active.paths.remaining(slot)
    }

    /// What the running variant of `technique` has stored, and what it did for `mob` in the last
    /// tick. A search that has not played a tick yet draws nothing.
    pub fn explain(&self, technique: Technique, mob: Option<Slot>, visible: Area) -> Drawing {
        let mut drawing = Drawing::default();
        if technique == Technique::Search && !self.search_has_run {
            return drawing;
        }
        let subject = Subject { world: &self.world, mob, visible };
        (technique.descriptor().explain)(&self.active, subject, &mut drawing);
        drawing
    }

    /// From the next tick on, an added search records whom this mob checks. For the other mobs
    /// it only counts the checks. The built-in searches can explain any mob without this.
    pub fn watch(&mut self, mob: Option<Id>) {
        self.watched = mob;
    }

    pub fn has_stateless_search(&self) -> bool {
        self.active.search.is_stateless()
    }

    pub fn search_questions(&self) -> u64 {
        self.active.search.questions()
    }

    pub fn voices(&self) -> &[HeldVoice] {
        &self.active.sound.held
    }

    /// The sounds that the last tick asked for.
    pub fn requests(&self) -> &[Request] {
        &self.requests
    }
}
