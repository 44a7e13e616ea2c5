//! Every mob checks only its `eligible` list, and only events change that list.
//!
//! Each entity has an anchor, and stays within a margin of it. Who tracks whom depends only on the
//! anchors, so walking inside the margin changes no list.
//!
//! To use it in another game, you need an event for every spawn, removal, death, change of stealth
//! and change of stance. A missed event leaves a list wrong. If your engine has trigger colliders,
//! their enter and exit events can replace the anchors.
//!
//! It does not pay in a dense crowd, where the lists grow with the square of the density, or where
//! many mobs are fast or teleport.

use rstar::RTree;
use rstar::primitives::GeomWithData;
use throng::{OverBudget, Point, Scene, Search, Sight, Slot, remove_slots};

/// How far a mob may drift before its neighbours are looked up again, in cells.
///
/// Wider means fewer lookups but longer lists. With no margin at all, every tick would need a
/// lookup, and this would be the R-tree variant again.
pub const MARGIN: f32 = 2.0;
/// A moved anchor is put this far ahead of its walker, so that the walker crosses nearly the whole
/// circle before it leaves again.
const LEAD: f32 = 0.8 * MARGIN;
/// An anchor that moves farther than this has teleported.
const LONGEST_STEP: f32 = 3.0 * MARGIN;
/// Where an anchor is before it arrives, and after it has left.
const NOWHERE: Point = Point::new(f32::INFINITY, f32::INFINITY);

/// Above this size, the tracker gives up.
const BUDGET_MB: usize = 256;
/// A list doubles when it is full, so about a quarter of its room is empty.
pub const MOST_ENTRIES: usize = (BUDGET_MB << 20) / size_of::<Slot>() * 3 / 4;

#[derive(Default)]
pub struct Tracker {
    pub(super) anchors: Anchors,
    pub(super) lists: Lists,
}

impl Search for Tracker {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        if self.anchors.positions.is_empty() {
            self.build_lists(sight.scene())?;
        } else {
            self.update_lists(sight.scene())?;
        }
        let Work { upkeep, enters, exits } = std::mem::take(&mut self.lists.work);
        sight.count_upkeep(upkeep);
        sight.count_list_changes(enters, exits);

        sight.gaze(|gaze| {
            for &enemy in &self.lists.eligible[gaze.slot()] {
                gaze.consider(enemy);
            }
        });
        Ok(())
    }
}

// What each event does.
impl Tracker {
    fn update_lists(&mut self, scene: Scene) -> Result<(), OverBudget> {
        self.handle_removals(scene);
        self.handle_status_changes(scene); // Death, respawn, and stealth on or off.
        self.handle_stance_changes(scene);
        self.handle_spawns(scene)?;
        self.handle_moves(scene) // On foot or by teleport.
    }

    /// On the first tick everyone is new, so each entity needs to fill only its own lists.
    fn build_lists(&mut self, scene: Scene) -> Result<(), OverBudget> {
        for slot in scene.slots() {
            self.anchors.push(slot, scene);
            self.lists.push();
        }
        self.anchors.build_tree(scene);
        for slot in scene.slots() {
            let here = self.anchors.positions[slot];
            for (other, there) in self.anchors.neighbours(slot, here, 0.0) {
                self.lists.work.upkeep += 1;
                if self.anchors.tracks(slot, here, there) {
                    self.lists.enter(slot, other, scene);
                }
            }
            self.lists.check_budget()?;
        }
        Ok(())
    }

    /// The entities after a removed one get new slots, so every stored slot must change.
    fn handle_removals(&mut self, scene: Scene) {
        let removed = scene.removed();
        if removed.is_empty() {
            return;
        }
        remove_slots(&mut self.anchors.positions, removed);
        remove_slots(&mut self.anchors.reaches, removed);
        self.anchors.build_tree(scene);
        self.lists.remove_entities(removed);
    }

    /// An entity stays on the `tracked` lists, but joins or leaves the `eligible` ones.
    fn handle_status_changes(&mut self, scene: Scene) {
        for &slot in scene.status_changes() {
            // One that has spawned in this tick has no anchor, and is on nobody's list yet.
            let Some(&here) = self.anchors.positions.get(slot.index()) else { continue };
            for (watcher, there) in self.anchors.neighbours(slot, here, 0.0) {
                self.lists.work.upkeep += 1;
                if scene.are_enemies(watcher, slot) && self.anchors.tracks(watcher, there, here) {
                    self.lists.remove_eligible(watcher, slot);
                    self.lists.add_if_eligible(watcher, slot, scene);
                }
            }
        }
    }

    fn handle_stance_changes(&mut self, scene: Scene) {
        if scene.have_stances_changed() {
            self.lists.rebuild_eligible(scene);
        }
    }

    /// New entities have the highest slots, and no anchor yet.
    fn handle_spawns(&mut self, scene: Scene) -> Result<(), OverBudget> {
        for slot in scene.slots().skip(self.anchors.positions.len()) {
            self.anchors.push(slot, scene);
            self.lists.push();
            let anchor = self.anchors.positions[slot];
            self.anchors.tree.insert(entry(anchor, slot));
            self.enter_and_exit(slot, NOWHERE, anchor, scene)?;
        }
        Ok(())
    }

    /// Testing each margin takes one comparison. That is timed, but not counted as upkeep.
    fn handle_moves(&mut self, scene: Scene) -> Result<(), OverBudget> {
        for slot in scene.slots() {
            let from = self.anchors.positions[slot];
            let position = scene.position(slot);
            if position.within(MARGIN, from) {
                continue;
            }
            let to = position + (position - from).unit() * LEAD;
            self.anchors.move_to(slot, to);
            // One lookup covers both ends of a step. A teleport needs one for each end.
            if from.within(LONGEST_STEP, to) {
                self.enter_and_exit(slot, from, to, scene)?;
            } else {
                self.enter_and_exit(slot, from, NOWHERE, scene)?;
                self.enter_and_exit(slot, NOWHERE, to, scene)?;
            }
        }
        Ok(())
    }

    /// An entity's anchor has moved. The entity enters and exits the lists of its neighbours, and
    /// they enter and exit its own.
    fn enter_and_exit(
        &mut self,
        slot: Slot,
        from: Point,
        to: Point,
        scene: Scene,
    ) -> Result<(), OverBudget> {
        let (centre, radius) = circle_around(from, to);
        for (other, there) in self.anchors.neighbours(slot, centre, radius) {
            self.lists.work.upkeep += 1;
            // View distances differ, so each of the two directions needs its own test.
            for (watcher, watched) in [(slot, other), (other, slot)] {
                let was_tracked = self.anchors.tracks(watcher, from, there);
                let is_tracked = self.anchors.tracks(watcher, to, there);
                if is_tracked && !was_tracked {
                    self.lists.enter(watcher, watched, scene);
                } else if was_tracked && !is_tracked {
                    self.lists.exit(watcher, watched, scene);
                }
            }
        }
        self.lists.check_budget()
    }
}

/// The centre and the radius of the smallest circle that holds both ends of a move.
fn circle_around(from: Point, to: Point) -> (Point, f32) {
    if from == NOWHERE {
        return (to, 0.0);
    }
    if to == NOWHERE {
        return (from, 0.0);
    }
    let centre = (from + to) * 0.5;
    (centre, centre.distance_squared(to).sqrt())
}

/// One point for each entity. They rarely move, so it is cheap to keep them in an R-tree.
#[derive(Default)]
pub(super) struct Anchors {
    pub positions: Vec<Point>,
    /// How far each entity tracks, from anchor to anchor: its view and both margins.
    reaches: Vec<f32>,
    longest_reach: f32,
    tree: RTree<Entry>,
}

type Entry = GeomWithData<[f32; 2], Slot>;

fn entry(anchor: Point, slot: Slot) -> Entry {
    Entry::new([anchor.x, anchor.y], slot)
}

impl Anchors {
    /// Whether `watcher` tracks the other one of these two anchors.
    fn tracks(&self, watcher: Slot, a: Point, b: Point) -> bool {
        let reach = self.reaches[watcher];
        a.distance_squared(b) < reach * reach
    }

    /// The others who could track, or be tracked by, an anchor within `radius` of `centre`.
    fn neighbours(
        &self,
        slot: Slot,
        centre: Point,
        radius: f32,
    ) -> impl Iterator<Item = (Slot, Point)> {
        // A little more than is needed, because the tree rounds its distances in its own way.
        let range = self.longest_reach + radius + 0.01;
        let entries = self.tree.locate_within_distance([centre.x, centre.y], range * range);
        let others = entries.filter(move |entry| entry.data != slot);
        others.map(|entry| (entry.data, Point::new(entry.geom()[0], entry.geom()[1])))
    }

    /// Adds an entity to the arrays, but not to the tree.
    fn push(&mut self, slot: Slot, scene: Scene) {
        // Each anchor gets one of 7 x 7 offsets. Otherwise mobs that start to walk together would all
        // leave their margins in the same tick.
        let offset = |number: usize| ((number % 7) as f32 - 3.0) * 0.2 * MARGIN;
        let offset = Point::new(offset(slot.index()), offset(slot.index() / 7));
        self.positions.push(scene.position(slot) + offset);

        let is_player = scene.player() == Some(slot);
        let reach = if is_player { 0.0 } else { scene.range(slot) + 2.0 * MARGIN };
        self.reaches.push(reach);
        self.longest_reach = self.longest_reach.max(reach);
    }

    fn move_to(&mut self, slot: Slot, to: Point) {
        self.tree.remove(&entry(self.positions[slot], slot));
        self.tree.insert(entry(to, slot));
        self.positions[slot] = to;
    }

    /// Building it in one go is faster than inserting each anchor.
    fn build_tree(&mut self, scene: Scene) {
        let anchors = self.positions.iter().zip(scene.slots());
        self.tree = RTree::bulk_load(anchors.map(|(&anchor, slot)| entry(anchor, slot)).collect());
    }
}

/// Two lists for each entity.
#[derive(Default)]
pub(super) struct Lists {
    /// Who is near. View distances differ, so one mob may track another that does not track it.
    pub tracked: Vec<Vec<Slot>>,
    /// Those of the tracked that are hostile, alive and not in stealth.
    pub eligible: Vec<Vec<Slot>>,
    /// In all the lists together.
    entries: usize,
    work: Work,
}

/// What was done in this tick.
#[derive(Default)]
struct Work {
    upkeep: usize,
    enters: usize,
    exits: usize,
}

impl Lists {
    fn push(&mut self) {
        // Room for a typical neighbourhood saves several small allocations later.
        self.tracked.push(Vec::with_capacity(16));
        self.eligible.push(Vec::with_capacity(16));
    }

    /// `other` has come within the reach of `watcher`.
    fn enter(&mut self, watcher: Slot, other: Slot, scene: Scene) {
        self.work.enters += 1;
        self.tracked[watcher].push(other);
        self.entries += 1;
        self.add_if_eligible(watcher, other, scene);
    }

    /// `other` has left the reach of `watcher`.
    fn exit(&mut self, watcher: Slot, other: Slot, scene: Scene) {
        self.work.exits += 1;
        self.entries -= remove_from(&mut self.tracked[watcher], other);
        if is_eligible(watcher, other, scene) {
            self.remove_eligible(watcher, other);
        }
    }

    fn add_if_eligible(&mut self, watcher: Slot, other: Slot, scene: Scene) {
        if is_eligible(watcher, other, scene) {
            self.eligible[watcher].push(other);
            self.entries += 1;
        }
    }

    fn remove_eligible(&mut self, watcher: Slot, other: Slot) {
        self.entries -= remove_from(&mut self.eligible[watcher], other);
    }

    fn rebuild_eligible(&mut self, scene: Scene) {
        for (watcher, tracked) in scene.slots().zip(&self.tracked) {
            let eligible = &mut self.eligible[watcher];
            eligible.clear();
            eligible.extend(tracked.iter().filter(|&&other| is_eligible(watcher, other, scene)));
            self.work.upkeep += tracked.len();
        }
        self.entries = count(&self.tracked) + count(&self.eligible);
    }

    fn remove_entities(&mut self, removed: &[Slot]) {
        let tracked_before = count(&self.tracked);
        for lists in [&mut self.tracked, &mut self.eligible] {
            remove_slots(lists, removed);
            for list in lists {
                list.retain_mut(|slot| slot.renumber(removed));
            }
        }
        self.work.upkeep += tracked_before;
        self.work.exits += tracked_before - count(&self.tracked);
        self.entries = count(&self.tracked) + count(&self.eligible);
    }

    fn check_budget(&self) -> Result<(), OverBudget> {
        if self.entries > MOST_ENTRIES {
            return Err(OverBudget { megabytes: BUDGET_MB });
        }
        Ok(())
    }
}

fn is_eligible(watcher: Slot, other: Slot, scene: Scene) -> bool {
    scene.is_exposed(other) && scene.are_enemies(watcher, other)
}

/// Returns how many entries it has removed: 1 or 0.
fn remove_from(list: &mut Vec<Slot>, slot: Slot) -> usize {
    let Some(index) = list.iter().position(|&listed| listed == slot) else { return 0 };
    list.swap_remove(index);
    1
}

fn count(lists: &[Vec<Slot>]) -> usize {
    lists.iter().map(Vec::len).sum()
}
