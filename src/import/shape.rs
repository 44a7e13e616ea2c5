//! Polygons, and the cells that they touch.

use crate::content::{Area, Cell, Point};
use std::f32::consts::FRAC_PI_2;

/// A round corner is made of this many straight edges.
const STEPS_PER_CORNER: u8 = 8;
/// Where a cell is tested for cover: at these distances from its centre, in both x and y.
const SAMPLE_OFFSETS: [f32; 4] = [-0.375, -0.125, 0.125, 0.375];
const SAMPLES_PER_CELL: usize = SAMPLE_OFFSETS.len() * SAMPLE_OFFSETS.len();
const TRACE_STEPS_PER_CELL: f32 = 4.0;
const MOST_TRACE_STEPS: f32 = 1e5;
/// In cells. An edge on the border between two cells moves this far, to be in the inner one.
const INWARD_NUDGE: f32 = 0.01;

/// The corners of a closed shape, in order.
pub type Polygon = Vec<Point>;

pub fn corners(Area { corner, size }: Area) -> Polygon {
    vec![corner, corner + Point::new(size.x, 0.0), corner + size, corner + Point::new(0.0, size.y)]
}

/// A clockwise turn around a point.
#[derive(Clone, Copy, Default)]
pub struct Rotation {
    pub pivot: Point,
    pub degrees: f32,
}

impl Rotation {
    pub fn apply(self, point: Point) -> Point {
        let (sine, cosine) = libm::sincosf(self.degrees.to_radians());
        let Point { x, y } = point - self.pivot;
        self.pivot + Point::new(x * cosine - y * sine, x * sine + y * cosine)
    }
}

/// A rectangle whose corners are quarters of an ellipse with these radii.
pub fn rounded(size: Point, radii: Point) -> Polygon {
    let far = size - radii;
    let centres = [far, Point::new(radii.x, far.y), radii, Point::new(far.x, radii.y)];
    let mut polygon = Vec::new();
    for (quarter, centre) in (0..).zip(centres) {
        for step in 0..=STEPS_PER_CORNER {
            let turns = f32::from(quarter * STEPS_PER_CORNER + step) / f32::from(STEPS_PER_CORNER);
            let (sine, cosine) = libm::sincosf(turns * FRAC_PI_2);
            polygon.push(centre + Point::new(cosine * radii.x, sine * radii.y));
        }
    }
    polygon
}

/// The smallest area that holds all the points.
pub fn bounds(points: &[Point]) -> Area {
    let Some(&first) = points.first() else { return Area::default() };
    let mut low = first;
    let mut high = first;
    for point in points {
        low = Point::new(low.x.min(point.x), low.y.min(point.y));
        high = Point::new(high.x.max(point.x), high.y.max(point.y));
    }
    Area { corner: low, size: high - low }
}

/// The cells of `within` that are at least half covered. All positions are in cells.
pub fn covered_cells(polygons: &[Polygon], within: Area) -> Vec<Cell> {
    let bounds = bounds(&polygons.concat());
    let left = bounds.corner.cell().x.max(within.corner.cell().x);
    let top = bounds.corner.cell().y.max(within.corner.cell().y);
    let right = bounds.far_corner().cell().x.min(within.far_corner().cell().x);
    let bottom = bounds.far_corner().cell().y.min(within.far_corner().cell().y);
    let mut cells = Vec::new();
    for y in top..=bottom {
        for x in left..=right {
            let cell = Cell::new(x, y);
            if is_half_covered(cell, polygons) {
                cells.push(cell);
            }
        }
    }
    cells
}

fn is_half_covered(cell: Cell, polygons: &[Polygon]) -> bool {
    let mut covered_samples = 0;
    for y in SAMPLE_OFFSETS {
        for x in SAMPLE_OFFSETS {
            let sample = cell.centre() + Point::new(x, y);
            if polygons.iter().any(|polygon| encloses(polygon, sample)) {
                covered_samples += 1;
            }
            if covered_samples == SAMPLES_PER_CELL / 2 {
                return true;
            }
        }
    }
    false
}

/// The cells along an outline. This is for a line, or a wall that is too thin to cover any cell.
pub fn traced_cells(outline: &[Point]) -> Vec<Cell> {
    let centre = bounds(outline).centre();
    let mut cells = Vec::new();
    for (from, to) in edges(outline) {
        let length = from.distance_squared(to).sqrt();
        let steps = (length * TRACE_STEPS_PER_CELL).clamp(1.0, MOST_TRACE_STEPS) as u32;
        for step in 0..=steps {
            let point = from + (to - from) * (step as f32 / steps as f32);
            cells.push(nudged_towards(centre, point).cell());
        }
    }
    cells
}

fn nudged_towards(centre: Point, point: Point) -> Point {
    let x = (centre.x - point.x).clamp(-INWARD_NUDGE, INWARD_NUDGE);
    let y = (centre.y - point.y).clamp(-INWARD_NUDGE, INWARD_NUDGE);
    point + Point::new(x, y)
}

/// The two ends of each edge. The last edge leads back to the first corner.
fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    let next_corners = polygon.iter().copied().cycle().skip(1);
    polygon.iter().copied().zip(next_corners)
}

/// The even-odd rule: a ray from a point inside crosses the outline an odd number of times.
fn encloses(polygon: &[Point], point: Point) -> bool {
    let crossings = edges(polygon).filter(|&(a, b)| ray_to_the_right_crosses(point, a, b)).count();
    crossings % 2 == 1
}

fn ray_to_the_right_crosses(start: Point, a: Point, b: Point) -> bool {
    if (a.y > start.y) == (b.y > start.y) {
        return false;
    }
    let crossing_x = a.x + (start.y - a.y) / (b.y - a.y) * (b.x - a.x);
    start.x < crossing_x
}
