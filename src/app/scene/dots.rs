//! The mobs from far away: a bitmap with one pixel for each mob in view, or for a sample of
//! a huge crowd.

use crate::app::model::Camera;
use crate::content::{Area, Bitmap, FactionId, Point};
use crate::sim::{Random, Status, World};
use fearless_simd::{Level, dispatch};

/// Few enough mobs that their pixels' indexes stay in the fastest cache.
const BATCH_SIZE: usize = 1024;
/// There are at most this many dots for each pixel of the whole map.
const MOST_COVER: f32 = 0.3;
/// A crowd of this size always gets all its dots.
const ALWAYS_SHOWN: usize = 50_000;

pub struct Dots {
    /// It is kept so that its memory is reused.
    pub bitmap: Bitmap,
}

/// How the bitmap lies on the map.
#[derive(Clone, Copy)]
struct Grid {
    corner: Point,
    dots_a_cell: f32,
    /// In dots. Both are whole numbers.
    size: Point,
}

impl Dots {
    pub fn new() -> Self {
        Self { bitmap: Bitmap { width: 0, height: 0, pixels: Vec::new() } }
    }

    /// Returns the area that the bitmap covers.
    pub fn plot(&mut self, world: &World, camera: &Camera) -> Area {
        let grid = Grid::new(camera, world.map.area());
        self.bitmap.width = grid.size.x as u32;
        self.bitmap.height = grid.size.y as u32;
        // Mobs that have no dot go to one spare pixel. That is quicker than an `if` for each mob.
        let spare = self.bitmap.width * self.bitmap.height;
        let pixels = &mut self.bitmap.pixels;
        pixels.clear();
        pixels.resize(spare as usize + 1, [0; 4]);

        let mobs = &world.mobs;
        let mobs_a_dot = grid.mobs_a_dot(world);
        let mut indexes = [0; BATCH_SIZE];
        for first in (0..mobs.len()).step_by(BATCH_SIZE) {
            let batch = first..mobs.len().min(first + BATCH_SIZE);
            let positions = &mobs.position[batch.clone()];
            let statuses = &mobs.status[batch.clone()];
            let is_any_in_view = dispatch!(Level::new(), _simd => {
                grid.find_pixels(positions, statuses, spare, &mut indexes)
            });
            if !is_any_in_view {
                continue;
            }
            // Each batch begins elsewhere, so that a repeated map gives no stripes.
            let skipped = Random(first as u64).within(0..mobs_a_dot as u32) as usize;
            let factions = &mobs.faction[batch];
            for mob in (skipped..factions.len()).step_by(mobs_a_dot) {
                pixels[indexes[mob] as usize] = faction_colour(factions[mob]);
            }
        }
        pixels.pop();
        Area { corner: grid.corner, size: grid.size * (1.0 / grid.dots_a_cell) }
    }
}

impl Grid {
    /// It covers the part of the screen that shows the map. Its dots lie on whole pixels of the screen.
    fn new(camera: &Camera, map: Area) -> Self {
        let small_dot = (camera.viewport.height() / 1000.0).ceil();
        let pixels_a_dot = if camera.scale < 1.0 { small_dot } else { 2.0 * small_dot };
        let dots_a_cell = camera.scale / pixels_a_dot;
        // If the dots' edges fell on the centres of pixels, the GPU would double some and drop others.
        let half_pixel = Point::new(0.5, 0.5) * (1.0 / camera.scale);
        let screen_corner = camera.to_world(camera.viewport.min) - half_pixel;
        let screen_size = (camera.viewport.size() / pixels_a_dot).ceil();

        let low = (map.corner - screen_corner) * dots_a_cell;
        let high = (map.far_corner() - screen_corner) * dots_a_cell;
        let first = Point::new(low.x.floor().max(0.0), low.y.floor().max(0.0));
        let width = high.x.ceil().min(screen_size.x) - first.x;
        let height = high.y.ceil().min(screen_size.y) - first.y;
        let corner = screen_corner + first * (1.0 / dots_a_cell);
        Self { corner, dots_a_cell, size: Point::new(width.max(1.0), height.max(1.0)) }
    }

    /// Usually 1. A huge crowd would hide the ground, so then only one mob in this many gets a dot.
    fn mobs_a_dot(self, world: &World) -> usize {
        let size = world.map.area().size * self.dots_a_cell;
        let most_dots = (MOST_COVER * size.x * size.y) as usize;
        world.mobs.len().div_ceil(most_dots.max(ALWAYS_SHOWN)).max(1)
    }

    /// Returns whether any of them is in view. It has no branch, so that the compiler can use vectors.
    #[inline(always)]
    fn find_pixels(
        self,
        positions: &[Point],
        statuses: &[Status],
        spare: u32,
        indexes: &mut [u32],
    ) -> bool {
        let mut is_any_in_view = false;
        let width = self.size.x as u32;
        for ((&position, &status), index) in positions.iter().zip(statuses).zip(indexes) {
            let Point { x, y } = (position - self.corner) * self.dots_a_cell;
            let is_in_view = (x >= 0.0) & (x < self.size.x) & (y >= 0.0) & (y < self.size.y);
            let pixel = whole_part(y).wrapping_mul(width).wrapping_add(whole_part(x));
            *index = if is_in_view & (status != Status::Dead) { pixel } else { spare };
            is_any_in_view |= is_in_view;
        }
        is_any_in_view
    }
}

/// Like `as u32` for a number from 0 to eight million, but without its slow test of the limits.
#[inline(always)]
fn whole_part(number: f32) -> u32 {
    /// From here on, the floats are the whole numbers, and their bits count up with them.
    const TWO_TO_THE_23: f32 = 8_388_608.0;
    (number.floor() + TWO_TO_THE_23).to_bits().wrapping_sub(TWO_TO_THE_23.to_bits())
}

/// Bright enough to show on any ground, and distinct for most kinds of colour blindness.
#[inline]
fn faction_colour(faction: FactionId) -> [u8; 4] {
    const COLOURS: [[u8; 4]; 8] = [
        [0xff, 0xff, 0xff, 255],
        [0xff, 0xe1, 0x4d, 255],
        [0xff, 0x5c, 0x47, 255],
        [0x62, 0xd0, 0xff, 255],
        [0xff, 0x9f, 0xdc, 255],
        [0x24, 0x40, 0xe0, 255],
        [0xff, 0xa0, 0x30, 255],
        [0x9c, 0x4d, 0xff, 255],
    ];
    COLOURS[usize::from(faction.0) % COLOURS.len()]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::scene::level;
    use emath::{Pos2, Rect, vec2};

    #[test]
    fn a_huge_crowd_leaves_the_ground_visible_and_shows_each_faction() {
        let world = World::new(&level("field", Some(400_000)));
        let mut camera = Camera::new(Rect::from_min_size(Pos2::ZERO, vec2(600.0, 600.0)));
        camera.scale = 0.125;
        camera.centre = world.map.area().centre();
        let mut dots = Dots::new();
        dots.plot(&world, &camera);
        let pixels = dots.bitmap.pixels;
        for faction in [1, 8, 15, 22].map(|slot| world.mobs.faction[slot]) {
            let lit = pixels.iter().filter(|&&pixel| pixel == faction_colour(faction)).count();
            let share = lit as f32 / pixels.len() as f32;
            assert!((0.04..0.09).contains(&share), "{share}");
        }
    }

    #[test]
    fn exactly_the_living_mobs_on_the_screen_get_a_dot_where_they_stand() {
        let mut world = World::new(&level("field", Some(3000)));
        world.mobs.status[100..900].fill(Status::Dead);
        let mut camera = Camera::new(Rect::from_min_size(Pos2::new(7.0, 30.0), vec2(400.0, 300.0)));
        for (scale, x) in [(0.5, 190.0), (3.0, 190.0), (3.0, 10.0), (3.0, 9000.0)] {
            camera.scale = scale;
            camera.centre = Point::new(x, 150.0);
            let mut dots = Dots::new();
            let area = dots.plot(&world, &camera);
            let Bitmap { width, pixels, .. } = dots.bitmap;
            let corner = camera.to_screen(area.corner);
            assert!(corner.distance(corner.round()) < 0.02, "{corner} at {scale}, {x}");
            let dot_size = area.size.x / width as f32;

            let mut lit = Vec::new();
            for (index, _) in (0..).zip(pixels).filter(|(_, pixel)| pixel[3] > 0) {
                let dot = Point::new((index % width) as f32 + 0.5, (index / width) as f32 + 0.5);
                lit.push(area.corner + dot * dot_size);
            }
            let living = world.mobs.slots().filter(|&slot| world.mobs.is_alive(slot));
            let living: Vec<Point> = living.map(|slot| world.mobs.position[slot]).collect();
            let is_near_one = |point: Point, others: &[Point]| {
                others.iter().any(|other| other.within(0.72 * dot_size, point))
            };
            let mut shown = living.iter().filter(|&&mob| camera.visible().contains(mob));
            assert!(shown.all(|&mob| is_near_one(mob, &lit)), "at {scale}, {x}");
            assert!(lit.iter().all(|&dot| is_near_one(dot, &living)), "at {scale}, {x}");
            assert_eq!(lit.is_empty(), x == 9000.0);
        }
    }
}
