use super::{assert_cheap, assert_wasteful, assert_wrong, makes};
use crate::techniques::search::install_added;
use crate::{OverBudget, Point, Scene, Search, Sight, Slot};

const MARGIN: f32 = 2.0;

/// As the hints have it, but it finds neighbours by looking at every anchor. That is too slow only
/// for the huge scene.
#[derive(Default)]
pub struct Relinker {
    anchors: Vec<Point>,
    eligible: Vec<Vec<Slot>>,
}

impl Relinker {
    fn track(&mut self, watcher: Slot, other: Slot, scene: Scene) {
        let margins = if makes("adds one margin") { MARGIN } else { 2.0 * MARGIN };
        let ranged = if makes("takes ranges as equal") { watcher.min(other) } else { watcher };
        let is_near =
            self.anchors[watcher].within(scene.range(ranged) + margins, self.anchors[other]);
        let is_wanted = || scene.is_exposed(other) && scene.are_enemies(watcher, other);
        if is_near && (makes("lists friends too") || is_wanted()) {
            self.eligible[watcher].push(other);
        }
    }

    fn rebuild(&mut self, scene: Scene) {
        self.anchors = scene.slots().map(|slot| scene.position(slot)).collect();
        self.eligible = vec![Vec::new(); scene.count()];
        for watcher in scene.slots() {
            for other in scene.slots() {
                self.track(watcher, other, scene);
            }
        }
    }

    fn relink(&mut self, slot: Slot, scene: Scene) {
        self.anchors[slot] = scene.position(slot);
        self.eligible[slot].clear();
        for other in scene.slots() {
            self.eligible[other].retain(|&listed| listed != slot);
            self.track(slot, other, scene);
            if !makes("updates only the mover") {
                self.track(other, slot, scene);
            }
        }
    }
}

impl Search for Relinker {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        let has_spawns = scene.count() > self.anchors.len() && !makes("misses spawns");
        let has_removals = !scene.removed().is_empty() && !makes("misses removals");
        let has_stances = scene.have_stances_changed() && !makes("misses stances");
        if self.anchors.is_empty()
            || has_spawns
            || has_removals
            || has_stances
            || makes("always rebuilds")
        {
            self.rebuild(scene);
        }
        for slot in scene.slots() {
            let has_changed =
                scene.status_changes().contains(&slot) && !makes("misses changes of status");
            if has_changed || !scene.position(slot).within(MARGIN, self.anchors[slot]) {
                self.relink(slot, scene);
            }
        }
        sight.gaze(|gaze| {
            for other in &self.eligible[gaze.slot()] {
                gaze.consider(other);
            }
        });
        Ok(())
    }
}

#[test]
fn a_tracker_with_one_list_that_rebuilds_after_rare_events_reaches_the_marks() {
    assert_cheap("tracker", install_added::<Relinker>);
}

#[test]
fn each_mistake_is_caught_and_explained() {
    assert_wrong(
        "tracker",
        install_added::<Relinker>,
        &[
            ("adds one margin", "you did not offer"),
            ("takes ranges as equal", "you did not offer"),
            ("updates only the mover", "you did not offer"),
            ("misses spawns", "New mobs appear"),
            ("misses removals", "new slots"),
            ("misses stances", "war and peace"),
            ("misses changes of status", "stealth"),
        ],
    );
}

#[test]
fn each_waste_misses_its_mark() {
    assert_wasteful(
        "tracker",
        install_added::<Relinker>,
        &[("lists friends too", "checks a tick"), ("always rebuilds", "questions a tick")],
    );
}
