//! The flow field that waves march by: for each cell, the number of steps to one goal.
//!
//! One breadth-first search serves the whole horde. A route for each of 20,000 mobs, planned again
//! whenever the player moves, would cost far more than all the rest of a tick.

use crate::content::{Cell, Map, Point};
use std::collections::VecDeque;

const UNREACHED: u32 = u32::MAX;

#[derive(Clone, Default)]
pub struct FlowField {
    /// `None` until the first search.
    pub goal: Option<Cell>,
    /// The walls that the steps were counted for.
    walls_hash: u64,
    /// The first and last cell of the part of the map that it covers.
    first: Cell,
    last: Cell,
    steps: Vec<u32>,
    queue: VecDeque<Cell>,
}

impl FlowField {
    /// Its goal, unless the walls have changed since the steps were counted.
    pub fn goal_for(&self, walls_hash: u64) -> Option<Cell> {
        self.goal.filter(|_| self.walls_hash == walls_hash)
    }

    /// Whether it knows a way from this cell to its goal.
    pub fn reaches(&self, cell: Cell) -> bool {
        self.goal.is_some() && self.steps_from(cell) != UNREACHED
    }

    /// Counts the steps again, for the cells up to `range` to each side of the goal.
    pub fn lead_to(&mut self, goal: Cell, range: i16, map: &Map, walls_hash: u64) {
        self.goal = Some(goal);
        self.walls_hash = walls_hash;
        self.first = map.clamp(goal.step(-range, -range));
        self.last = map.clamp(goal.step(range, range));
        let height = (self.last.y - self.first.y + 1) as usize;
        self.steps.clear();
        self.steps.resize(self.width() * height, UNREACHED);

        self.reach(goal, 0);
        while let Some(cell) = self.queue.pop_front() {
            let steps = self.steps_from(cell) + 1;
            for next in cell.sides() {
                if map.is_open(next) {
                    self.reach(next, steps);
                }
            }
        }
    }

    /// Where a mob at `from` should step: straight at the goal if that is progress, or else into the
    /// neighbouring cell that is. `offset` is its place within a cell.
    pub fn next_step(&self, from: Point, offset: Point, map: &Map) -> Option<Point> {
        let here = from.cell();
        let goal = self.goal.filter(|&goal| goal != here)?;
        let steps_here = self.steps_from(here);

        let straight = from + (goal.centre() - from).unit();
        let ahead = straight.cell();
        let is_progress = ahead == here || self.steps_from(ahead) < steps_here;
        if (is_progress || steps_here == UNREACHED) && map.is_area_open(here, ahead) {
            return Some(straight);
        }
        let nearer = here.sides().into_iter().find(|&next| self.steps_from(next) < steps_here)?;
        map.is_open(nearer).then(|| nearer.centre() + offset)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.steps[..])
    }

    fn reach(&mut self, cell: Cell, steps: u32) {
        if let Some(index) = self.index(cell)
            && self.steps[index] == UNREACHED
        {
            self.steps[index] = steps;
            self.queue.push_back(cell);
        }
    }

    fn steps_from(&self, cell: Cell) -> u32 {
        self.index(cell).map_or(UNREACHED, |index| self.steps[index])
    }

    fn width(&self) -> usize {
        (self.last.x - self.first.x + 1) as usize
    }

    #[inline]
    fn index(&self, cell: Cell) -> Option<usize> {
        let is_inside = (self.first.x..=self.last.x).contains(&cell.x)
            && (self.first.y..=self.last.y).contains(&cell.y);
        is_inside.then(|| {
            (cell.y - self.first.y) as usize * self.width() + (cell.x - self.first.x) as usize
        })
    }
}
