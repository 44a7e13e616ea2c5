//! The sight rule: a mob sees the nearest enemy that is in its view, alive and not in stealth.

use super::checks::Checks;
use super::scene::Scene;
use crate::content::{Eyes, Facing, Point};
use crate::sim::Slot;
use std::borrow::Borrow;

/// One mob's search for a target. It remembers the best of the entities that it has considered.
pub struct Gaze<'a> {
    pub(super) scene: &'a Scene<'a>,
    pub(super) slot: Slot,
    pub(super) position: Point,
    pub(super) facing: Facing,
    pub(super) eyes: &'a Eyes,
    /// The square of the distance to beat: first the view distance, then that of the best so far.
    pub(super) limit: f32,
    pub(crate) best: Option<Slot>,
    pub(crate) checks: Checks<'a>,
}

impl<'a> Gaze<'a> {
    /// One check. The order of calls does not matter, and the mob itself is skipped.
    pub fn consider(&mut self, other: impl Borrow<Slot>) {
        let other = *other.borrow();
        if other == self.slot {
            return;
        }
        self.checks.add(other);
        let (scene, slot) = (self.scene, self.slot);
        self.keep_if(other, || scene.is_target(slot, other));
    }

    /// Makes `other` the best, if it is nearer than the best so far, is in view, and is wanted.
    pub(crate) fn keep_if(&mut self, other: Slot, is_wanted: impl FnOnce() -> bool) {
        // The distance comes first, because it excludes nearly everyone.
        let there = self.scene.position(other);
        let distance_squared = self.position.distance_squared(there);
        if distance_squared > self.limit {
            return;
        }
        // Of two that are equally near, the one in the lower slot wins.
        let is_better = distance_squared < self.limit || self.best.is_none_or(|best| other < best);
        if is_better && self.eyes.notice(there - self.position, self.facing) && is_wanted() {
            self.best = Some(other);
            self.limit = distance_squared;
        }
    }

    /// The mob that looks.
    pub fn slot(&self) -> Slot {
        self.slot
    }

    /// Where it stands.
    pub fn position(&self) -> Point {
        self.position
    }

    /// How far a search must look for this mob. See [`Scene::range`].
    pub fn range(&self) -> f32 {
        self.eyes.range()
    }
}
