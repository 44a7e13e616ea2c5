//! Finds where the levels of a world touch, and where one can step from one into the other.

use super::ground::Ground;
use super::new_level::{NewLevel, WorldArea};
use crate::content::{Area, Cell, Point};
use std::cmp::Reverse;

/// Two open cells side by side, one in each of two levels.
pub type Crossing = [Cell; 2];

/// The edge that two levels share.
pub struct Border {
    /// Their indexes.
    pub levels: [usize; 2],
    /// The widest opening first, and each opening from its middle outwards. There is at least one.
    pub crossings: Vec<Crossing>,
}

pub fn borders_of(levels: &[NewLevel]) -> Vec<Border> {
    let mut borders = Vec::new();
    for second in 0..levels.len() {
        for first in 0..second {
            let crossings = crossings_between(&levels[first], &levels[second]);
            if !crossings.is_empty() {
                borders.push(Border { levels: [first, second], crossings });
            }
        }
    }
    borders
}

fn crossings_between(from: &NewLevel, to: &NewLevel) -> Vec<Crossing> {
    let (Some(here), Some(there)) = (PlacedLevel::of(from), PlacedLevel::of(to)) else {
        return Vec::new();
    };
    if !touch(here.area(), there.area()) || here.position.world != there.position.world {
        return Vec::new();
    }
    let mut ranked = Vec::new();
    for outwards in [Cell::new(0, -1), Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0)] {
        let edge = here.edge(outwards);
        let crossings: Vec<_> = edge.map(|cell| here.crossing(cell, outwards, &there)).collect();
        for opening in crossings.split(Option::is_none) {
            for (index, &crossing) in opening.iter().flatten().enumerate() {
                let from_middle = index.abs_diff(opening.len() / 2);
                ranked.push(((Reverse(opening.len()), from_middle), crossing));
            }
        }
    }
    ranked.sort_by_key(|&(rank, _)| rank);
    ranked.into_iter().map(|(_, crossing)| crossing).collect()
}

/// Whether two areas meet without lying on each other.
fn touch(a: Area, b: Area) -> bool {
    let overlap_x = a.far_corner().x.min(b.far_corner().x) - a.corner.x.max(b.corner.x);
    let overlap_y = a.far_corner().y.min(b.far_corner().y) - a.corner.y.max(b.corner.y);
    overlap_x.min(overlap_y) == 0.0
}

struct PlacedLevel<'a> {
    ground: &'a Ground,
    position: &'a WorldArea,
}

impl<'a> PlacedLevel<'a> {
    fn of(level: &'a NewLevel) -> Option<Self> {
        Some(Self { ground: &level.ground, position: level.world_area.as_ref()? })
    }

    fn last_cell(&self) -> Cell {
        Cell::new(self.ground.map.width - 1, self.ground.map.height - 1)
    }

    fn area(&self) -> Area {
        let size = self.ground.map.area().size;
        Area { corner: self.position.corner, size: self.in_pixels(size) }
    }

    fn in_pixels(&self, cells: Point) -> Point {
        Point::new(cells.x * self.position.cell_size.x, cells.y * self.position.cell_size.y)
    }

    /// The cells from which a step `outwards` leaves the level.
    fn edge(&self, outwards: Cell) -> impl Iterator<Item = Cell> {
        let last = self.last_cell();
        let line = |step, last| match step {
            -1 => 0..=0,
            1 => last..=last,
            _ => 0..=last,
        };
        line(outwards.y, last.y)
            .flat_map(move |y| line(outwards.x, last.x).map(move |x| Cell::new(x, y)))
    }

    fn crossing(&self, here: Cell, outwards: Cell, other: &Self) -> Option<Crossing> {
        /// In cells, from a cell's centre to just past its edge.
        const STEP: f32 = 0.51;
        let past_edge = here.centre() + Point::new(outwards.x.into(), outwards.y.into()) * STEP;
        let pixel = self.position.corner + self.in_pixels(past_edge) - other.position.corner;
        let cell_size = other.position.cell_size;
        let there = Point::new(pixel.x / cell_size.x, pixel.y / cell_size.y).cell();
        (self.ground.is_drawn(here) && other.ground.is_drawn(there)).then_some([here, there])
    }
}
