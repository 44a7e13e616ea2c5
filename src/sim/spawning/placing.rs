//! Where a mob is put: at a random place near its spawner, and never on the wrong side of a wall.

use crate::content::{Cell, Facing, Map, Point, Regions, Spawner};
use crate::sim::old_rules::OldRule;
use crate::sim::{Random, World};
use std::collections::{BTreeSet, VecDeque};

/// How far from the centre of a cell a mob may stand, along each axis.
const MAX_OFFSET: f32 = 0.3;
/// How many random cells are tried in the search for a good one.
const RANDOM_CELL_TRIES: u32 = 64;

impl World {
    /// Where a spawner's next mob appears, and which way it faces.
    pub(crate) fn pick_spawn_point(
        &self,
        spawner: &Spawner,
        random: &mut Random,
    ) -> (Point, Facing) {
        if spawner.radius == 0.0 {
            let cell = self.pick_spawn_cell(spawner, random);
            return (cell.centre(), spawner.facing.unwrap_or_default());
        }
        let offset = Point::new(random.signed(), random.signed()) * MAX_OFFSET;
        let cell = self.pick_spawn_cell(spawner, random);
        // Drawn even when it is not used: replays depend on how many random numbers are drawn.
        let random_facing = Facing::ALL[random.within(0..Facing::ALL.len() as u32) as usize];
        (cell.centre() + offset, spawner.facing.unwrap_or(random_facing))
    }

    /// A cell within the spawner's radius that can be walked to from its centre.
    fn pick_spawn_cell(&self, spawner: &Spawner, random: &mut Random) -> Cell {
        if self.keeps(OldRule::PlacesAcrossWalls) {
            return random_cell_near(&self.map, random, spawner.at, spawner.radius);
        }
        let centre = self.way_out(spawner.at).unwrap_or(spawner.at);
        let regions = self.regions.get_or_init(|| Regions::of(&self.map));
        let own_region = regions.at(centre);
        let can_walk_to = |cell| regions.at(cell) == own_region;

        let mut radius = spawner.radius;
        while radius >= 1.0 {
            if let Some(cell) = try_cells_near(&self.map, random, spawner.at, radius, can_walk_to) {
                return cell;
            }
            // The room is much smaller than the circle.
            radius /= 2.0;
        }
        centre
    }

    /// `cell`, or else the nearest cell beside what has been built on it. It is never beyond one of
    /// the level's own walls, and only inside the player's ring if that fills the room.
    pub(crate) fn way_out(&self, cell: Cell) -> Option<Cell> {
        if self.keeps(OldRule::PlacesAcrossWalls) {
            return self.nearest_open_cell(cell);
        }
        let is_free = |cell| self.map.is_open(cell) || self.ring.stands_on(cell);
        let was_free = |cell| is_free(cell) || self.is_open_in_level(cell);
        let Some(free) = nearest(cell, was_free, is_free) else {
            return self.nearest_open_cell(cell);
        };

        let is_off_ring = |cell| self.map.is_open(cell) && !self.ring.stands_on(cell);
        let is_outside = |cell| is_off_ring(cell) && !self.ring.encloses(cell);
        nearest(free, is_free, is_outside).or_else(|| nearest(free, is_free, is_off_ring))
    }

    /// Where a player stands who has come through the portal on this cell.
    pub(crate) fn cell_beside_portal(&self, portal: Cell) -> Option<Cell> {
        if self.keeps(OldRule::PlacesAcrossWalls) {
            return self.old_arrival(portal);
        }
        let is_open = |cell| self.map.is_open(cell);
        let is_free = |cell| is_open(cell) && !self.has_portal_at(cell);
        let below = portal.step(0, 1);
        if is_free(below) { Some(below) } else { nearest(portal, is_open, is_free) }
    }
}

/// A random open cell whose centre is within `radius`, or else the nearest open cell.
pub fn random_cell_near(map: &Map, random: &mut Random, middle: Cell, radius: f32) -> Cell {
    let found = try_cells_near(map, random, middle, radius, |_| true);
    found.or_else(|| map.open_near(middle, |_| true)).unwrap_or(middle)
}

/// A random open cell whose centre is within `radius`, and that passes `test`.
fn try_cells_near(
    map: &Map,
    random: &mut Random,
    middle: Cell,
    radius: f32,
    test: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    let radius = radius.min(f32::from(map.width) + f32::from(map.height));
    let centre = middle.centre();
    for _ in 0..RANDOM_CELL_TRIES {
        let cell = (centre + random.in_disc(radius)).cell();
        if map.is_open(cell) && cell.centre().within(radius, centre) && test(cell) {
            return Some(cell);
        }
    }
    None
}

/// The goal that is the fewest steps from `start`, by a breadth-first search.
fn nearest(
    start: Cell,
    can_enter: impl Fn(Cell) -> bool,
    is_goal: impl Fn(Cell) -> bool,
) -> Option<Cell> {
    // This is the usual case, and it must not allocate.
    if is_goal(start) {
        return Some(start);
    }
    let mut seen = BTreeSet::from([start]);
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        if is_goal(cell) {
            return Some(cell);
        }
        for next in cell.sides() {
            if can_enter(next) && seen.insert(next) {
                queue.push_back(next);
            }
        }
    }
    None
}
