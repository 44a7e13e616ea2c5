//! The sight rule: a mob sees the nearest enemy that is in its view, alive and not in stealth.

use super::checks::Checks;
use super::scene::Scene;
use crate::content::{Eyes, Point};
use crate::sim::Slot;
use std::borrow::Borrow;

/// One mob's search for a target. It remembers the best of the entities that it has considered.
pub struct Gaze<'a> {
    scene: Scene<'a>,
    slot: Slot,
    position: Point,
    eyes: &'a Eyes,
    /// The square of the distance to beat: first the view distance, then that of the best so far.
    limit: f32,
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
        // The distance comes first, because it excludes nearly everyone.
        if self.position.distance_squared(self.scene.position(other)) <= self.limit {
            self.consider_near(other);
        }
    }

    fn consider_near(&mut self, other: Slot) {
        let scene = self.scene;
        let slot = self.slot;
        self.keep_if(other, || scene.is_target(slot, other));
    }

    /// Makes `other` the best, if it is nearer than the best so far, is wanted, and is in view.
    pub(crate) fn keep_if(&mut self, other: Slot, is_wanted: impl FnOnce() -> bool) {
        let there = self.scene.position(other);
        let distance_squared = self.position.distance_squared(there);
        // Of two that are equally near, the one in the lower slot wins.
        let wins_a_tie =
            distance_squared == self.limit && self.best.is_none_or(|best| other < best);
        let is_nearer = distance_squared < self.limit || wins_a_tie;
        let facing = self.scene.facing(self.slot);
        if is_nearer && is_wanted() && self.eyes.notice(there - self.position, facing) {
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

    pub(crate) fn new(scene: Scene<'a>, slot: Slot) -> Self {
        let eyes = scene.eyes(slot);
        let position = scene.position(slot);
        let limit = eyes.view_distance * eyes.view_distance;
        Self { scene, slot, position, eyes, limit, best: None, checks: Checks::default() }
    }
}
