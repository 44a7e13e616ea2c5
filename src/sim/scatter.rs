//! Random places on the map.

use super::Random;
use crate::content::{Cell, Facing, Map, Point, Spawner};

/// How far from the centre of a cell a mob may stand, along each axis.
const MAX_OFFSET: f32 = 0.3;
/// How many random cells are tried in the search for an open one.
const RANDOM_CELL_TRIES: u32 = 64;

/// Where a spawner's next mob appears, and which way it faces.
pub fn pick_spawn_point(map: &Map, random: &mut Random, spawner: &Spawner) -> (Point, Facing) {
    let Spawner { at, radius, facing, .. } = *spawner;
    if radius == 0.0 {
        let cell = random_cell_near(map, random, at, 0.0);
        return (cell.centre(), facing.unwrap_or_default());
    }
    let offset = Point::new(random.signed(), random.signed()) * MAX_OFFSET;
    let cell = random_cell_near(map, random, at, radius);
    // Drawn even when it is not used: replays depend on how many random numbers are drawn.
    let random_facing = Facing::ALL[random.within(0..Facing::ALL.len() as u32) as usize];
    (cell.centre() + offset, facing.unwrap_or(random_facing))
}

/// A random open cell whose centre is within `radius`, or else the nearest open cell.
pub fn random_cell_near(map: &Map, random: &mut Random, middle: Cell, radius: f32) -> Cell {
    let radius = radius.min(f32::from(map.width) + f32::from(map.height));
    let centre = middle.centre();
    for _ in 0..RANDOM_CELL_TRIES {
        let cell = (centre + random.in_disc(radius)).cell();
        if map.is_open(cell) && cell.centre().within(radius, centre) {
            return cell;
        }
    }
    map.open_near(middle, |_| true).unwrap_or(middle)
}
