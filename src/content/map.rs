//! The grid of cells, and where one can step on it.

use super::{Area, Cell, Point, limits};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

/// A quick search gives up after this many cells for each cell of the map's width and height.
const QUICK_SEARCH_EFFORT: usize = 16;

/// The cells that a route may use.
#[derive(Clone, Debug, PartialEq)]
pub struct Map {
    pub(crate) width: i16,
    pub(crate) height: i16,
    /// How much longer a diagonal step takes than a straight one.
    pub diagonal_cost: f64,
    /// For each cell, row by row, its entry in the level's legend.
    pub(crate) tiles: Vec<u8>,
    /// For each legend entry, whether it can be walked on.
    pub(crate) open: [bool; limits::LEGEND],
}

impl Map {
    /// The legend entries of `.` and `#`, which every level has.
    pub(crate) const GROUND: u8 = 0;
    pub(crate) const WALL: u8 = 1;

    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (0..self.width).contains(&cell.x) && (0..self.height).contains(&cell.y);
        inside.then(|| cell.y as usize * self.width as usize + cell.x as usize)
    }

    #[inline]
    pub(crate) fn tile(&self, cell: Cell) -> Option<u8> {
        self.index(cell).map(|index| self.tiles[index])
    }

    #[inline]
    pub(crate) fn is_open(&self, cell: Cell) -> bool {
        self.tile(cell).is_some_and(|tile| self.open[usize::from(tile)])
    }

    /// Quicker, for a cell that is known to be on the map.
    #[inline]
    pub(crate) fn is_open_inside(&self, cell: Cell) -> bool {
        let tile = self.tiles[cell.y as usize * self.width as usize + cell.x as usize];
        self.open[usize::from(tile)]
    }

    /// Whether a step to a neighbouring cell is allowed: it never cuts a wall's corner.
    #[inline]
    pub fn can_step(&self, from: Cell, to: Cell) -> bool {
        if !self.is_open(to) {
            return false;
        }
        let is_straight = from.x == to.x || from.y == to.y;
        if is_straight {
            return true;
        }
        self.is_open(Cell::new(from.x, to.y)) && self.is_open(Cell::new(to.x, from.y))
    }

    /// Whether all cells of the rectangle with these two corners are open.
    #[inline]
    pub(crate) fn is_area_open(&self, a: Cell, b: Cell) -> bool {
        for y in a.y.min(b.y)..a.y.max(b.y).saturating_add(1) {
            for x in a.x.min(b.x)..a.x.max(b.x).saturating_add(1) {
                if !self.is_open(Cell::new(x, y)) {
                    return false;
                }
            }
        }
        true
    }

    /// Whether every cell that a straight line enters passes `test`.
    pub(crate) fn is_line_clear(from: Point, to: Point, test: impl Fn(Cell) -> bool) -> bool {
        let way = to - from;
        let last = to.cell();
        let mut cell = from.cell();
        while cell != last {
            // The line leaves the cell through the side that it reaches first.
            let dx = (last.x - cell.x).signum();
            let dy = (last.y - cell.y).signum();
            let corner = cell.centre() + Point::new(dx.into(), dy.into()) * 0.5 - from;
            let leaves_sideways = (corner.x * way.y).abs() < (corner.y * way.x).abs();
            cell = if dy == 0 || (dx != 0 && leaves_sideways) {
                cell.step(dx, 0)
            } else {
                cell.step(0, dy)
            };
            if !test(cell) {
                return false;
            }
        }
        true
    }

    pub(crate) fn area(&self) -> Area {
        Area { corner: Point::default(), size: Point::new(self.width.into(), self.height.into()) }
    }

    pub(crate) fn clamp(&self, cell: Cell) -> Cell {
        Cell::new(cell.x.clamp(0, self.width - 1), cell.y.clamp(0, self.height - 1))
    }

    /// An open cell that passes `test`, from the smallest ring around `centre` that has one.
    pub(crate) fn open_near(&self, centre: Cell, test: impl Fn(Cell) -> bool) -> Option<Cell> {
        let centre = self.clamp(centre);
        for radius in 0..self.width.max(self.height) {
            let candidates = ring(centre, radius).filter(|&cell| self.is_open(cell) && test(cell));
            if let Some(nearest) = candidates.min_by_key(|&cell| distance_squared(cell, centre)) {
                return Some(nearest);
            }
        }
        None
    }

    /// Every cell that can be walked to from `start`, nearest first.
    pub(crate) fn reachable(&self, start: Cell) -> impl Iterator<Item = Cell> {
        let mut seen = vec![false; self.tiles.len()];
        let mut queue = VecDeque::from([start]);
        std::iter::from_fn(move || {
            let cell = queue.pop_front()?;
            for next in cell.sides() {
                let Some(index) = self.index(next) else { continue };
                if !seen[index] && next != start && self.is_open(next) {
                    seen[index] = true;
                    queue.push_back(next);
                }
            }
            Some(cell)
        })
    }

    /// `goal` if it can be walked to from `start`, else the nearest cell to it that can.
    pub(crate) fn nearest_reachable(&self, start: Cell, goal: Cell) -> Cell {
        let on_map = self.clamp(goal);
        if self.is_open(on_map) && self.is_quickly_reached(start, on_map) {
            return on_map;
        }
        // No cell can be nearer than this.
        let least = distance_squared(on_map, goal).max((!self.is_open(goal)).into());
        let mut nearest = start;
        for cell in self.reachable(start) {
            if distance_squared(cell, goal) <= least {
                return cell;
            }
            if distance_squared(cell, goal) < distance_squared(nearest, goal) {
                nearest = cell;
            }
        }
        nearest
    }

    /// A search that always goes on from the cell nearest to the goal. On open ground it visits
    /// little more than the way there, where [`Self::reachable`] visits a whole disc.
    fn is_quickly_reached(&self, start: Cell, goal: Cell) -> bool {
        let mut seen = vec![false; self.tiles.len()];
        let mut open = BinaryHeap::from([(Reverse(0), start.x, start.y)]);
        for _ in 0..QUICK_SEARCH_EFFORT * (self.width + self.height) as usize {
            let Some((_, x, y)) = open.pop() else { break };
            let cell = Cell::new(x, y);
            if cell == goal {
                return true;
            }
            for next in cell.sides() {
                let Some(index) = self.index(next) else { continue };
                if !seen[index] && self.is_open(next) {
                    seen[index] = true;
                    open.push((Reverse(distance_squared(next, goal)), next.x, next.y));
                }
            }
        }
        false
    }

    /// This map laid out `across` by `down` times.
    pub(crate) fn repeated(&self, across: i16, down: i16) -> Self {
        let rows = self.tiles.chunks(self.width as usize);
        let band: Vec<u8> = rows.flat_map(|row| row.repeat(across as usize)).collect();
        let tiles = band.repeat(down as usize);
        Self { width: self.width * across, height: self.height * down, tiles, ..*self }
    }
}

/// The cells on the edge of a square around `centre`. Its corners come twice.
fn ring(centre: Cell, radius: i16) -> impl Iterator<Item = Cell> {
    (-radius..=radius).flat_map(move |along| {
        let bottom = centre.step(along, radius);
        let right = centre.step(radius, along);
        let left = centre.step(-radius, along);
        let top = centre.step(along, -radius);
        [bottom, right, left, top]
    })
}

fn distance_squared(a: Cell, b: Cell) -> i64 {
    let dx = i64::from(a.x) - i64::from(b.x);
    let dy = i64::from(a.y) - i64::from(b.y);
    dx * dx + dy * dy
}
