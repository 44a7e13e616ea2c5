//! What each event does to the tracker's anchors and lists.

use super::Tracker;
use super::anchors::MARGIN;
use crate::content::Point;
use crate::sim::{OverBudget, Scene, Slot};

/// An anchor that moves farther than this has teleported, in cells.
const LONGEST_STEP: f32 = 3.0 * MARGIN;

impl Tracker {
    /// On the first tick everyone is new, so each entity needs to fill only its own lists.
    pub(super) fn build_lists(&mut self, scene: Scene) -> Result<(), OverBudget> {
        self.anchors.add_all(scene);
        for slot in scene.slots() {
            self.lists.add_entity();
            self.fill_lists_of(slot, scene);
            self.lists.check_budget()?;
        }
        Ok(())
    }

    pub(super) fn handle_despawns(&mut self, scene: Scene) {
        let removed = &scene.changes.removed;
        if !removed.is_empty() {
            self.anchors.remove(removed);
            self.lists.remove_entities(removed);
        }
    }

    pub(super) fn handle_status_changes(&mut self, scene: Scene) {
        for &slot in &scene.changes.status {
            // An entity that spawned in this tick is on nobody's list yet.
            let has_anchor = slot.index() < self.anchors.len();
            if has_anchor {
                self.update_eligibility_of(slot, scene);
            }
        }
    }

    pub(super) fn handle_stance_changes(&mut self, scene: Scene) {
        if scene.changes.stances {
            self.lists.rebuild_eligible(scene);
        }
    }

    /// New entities have the highest slots, and no anchor yet.
    pub(super) fn handle_spawns(&mut self, scene: Scene) -> Result<(), OverBudget> {
        for index in self.anchors.len()..scene.mobs.len() {
            let slot = Slot::new(index);
            self.anchors.add(slot, scene);
            self.lists.add_entity();
            let anchor = self.anchors.positions[slot];
            self.enter_and_exit(slot, AnchorChange::arrival(anchor), scene);
            self.lists.check_budget()?;
        }
        Ok(())
    }

    /// Testing each margin takes one comparison. That is timed, but not counted as upkeep.
    pub(super) fn handle_moves(&mut self, scene: Scene) -> Result<(), OverBudget> {
        for slot in scene.slots() {
            let from = self.anchors.positions[slot];
            let position = scene.position(slot);
            if position.within(MARGIN, from) {
                continue;
            }
            let to = self.anchors.move_ahead_of(slot, position);
            // One lookup covers both ends of a step. A teleport needs one for each end.
            if from.within(LONGEST_STEP, to) {
                self.enter_and_exit(slot, AnchorChange::step(from, to), scene);
            } else {
                self.enter_and_exit(slot, AnchorChange::departure(from), scene);
                self.enter_and_exit(slot, AnchorChange::arrival(to), scene);
            }
            self.lists.check_budget()?;
        }
        Ok(())
    }

    fn fill_lists_of(&mut self, slot: Slot, scene: Scene) {
        let here = self.anchors.positions[slot];
        for other in self.anchors.near(here, 0.0) {
            if other.slot == slot {
                continue;
            }
            self.lists.count_upkeep();
            if self.anchors.tracks(slot, here.distance_squared(other.position)) {
                self.lists.enter(slot, other.slot, scene);
            }
        }
    }

    /// Puts an entity on the `eligible` lists of the enemies that track it, or takes it off them.
    /// It stays on their `tracked` lists.
    fn update_eligibility_of(&mut self, slot: Slot, scene: Scene) {
        let here = self.anchors.positions[slot];
        for watcher in self.anchors.near(here, 0.0) {
            if watcher.slot == slot {
                continue;
            }
            self.lists.count_upkeep();
            if scene.are_enemies(watcher.slot, slot)
                && self.anchors.tracks(watcher.slot, here.distance_squared(watcher.position))
            {
                self.lists.set_eligible(watcher.slot, slot, scene.is_exposed(slot));
            }
        }
    }

    /// An entity's anchor has changed. The entity enters and exits the lists of its neighbours,
    /// and they enter and exit its own.
    fn enter_and_exit(&mut self, slot: Slot, change: AnchorChange, scene: Scene) {
        for other in self.anchors.near(change.centre, change.radius) {
            if other.slot == slot {
                continue;
            }
            self.lists.count_upkeep();
            let distance_before = distance_squared(change.from, other.position);
            let distance_now = distance_squared(change.to, other.position);

            // View distances differ, so each of the two directions needs its own test.
            for (watcher, watched) in [(slot, other.slot), (other.slot, slot)] {
                let was_tracked = self.anchors.tracks(watcher, distance_before);
                let is_tracked = self.anchors.tracks(watcher, distance_now);
                if is_tracked && !was_tracked {
                    self.lists.enter(watcher, watched, scene);
                } else if was_tracked && !is_tracked {
                    self.lists.exit(watcher, watched, scene);
                }
            }
        }
    }
}

/// Where an anchor was and where it is now. `None` stands for "far from everyone".
#[derive(Clone, Copy)]
struct AnchorChange {
    from: Option<Point>,
    to: Option<Point>,
    /// With `radius`, the smallest circle that holds both ends.
    centre: Point,
    radius: f32,
}

impl AnchorChange {
    fn arrival(to: Point) -> Self {
        Self { from: None, to: Some(to), centre: to, radius: 0.0 }
    }

    fn departure(from: Point) -> Self {
        Self { from: Some(from), to: None, centre: from, radius: 0.0 }
    }

    fn step(from: Point, to: Point) -> Self {
        let centre = (from + to) * 0.5;
        let radius = centre.distance_squared(to).sqrt();
        Self { from: Some(from), to: Some(to), centre, radius }
    }
}

fn distance_squared(anchor: Option<Point>, other: Point) -> f32 {
    match anchor {
        Some(anchor) => anchor.distance_squared(other),
        None => f32::INFINITY,
    }
}
