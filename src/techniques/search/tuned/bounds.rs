//! A box that is given by its edges, which is the quickest form to test and to join.

use crate::content::{Area, Point};

/// It includes all four of its edges.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: Point,
    pub high: Point,
}

impl Bounds {
    /// It touches nothing, and joining it to a box gives that box.
    pub const EMPTY: Self =
        Self { low: Point::new(f32::MAX, f32::MAX), high: Point::new(f32::MIN, f32::MIN) };

    #[inline(always)]
    pub fn around(points: impl Iterator<Item = Point>) -> Self {
        // Whole numbers are faster to compare than floats. No position is negative, so the bits
        // of the coordinates have the same order as the coordinates themselves.
        let mut left = i32::MAX;
        let mut top = i32::MAX;
        let mut right = i32::MIN;
        let mut bottom = i32::MIN;
        for point in points {
            let x = point.x.to_bits() as i32;
            let y = point.y.to_bits() as i32;
            left = left.min(x);
            top = top.min(y);
            right = right.max(x);
            bottom = bottom.max(y);
        }
        if left > right {
            return Self::EMPTY;
        }
        let point = |x: i32, y: i32| Point::new(f32::from_bits(x as u32), f32::from_bits(y as u32));
        Self { low: point(left, top), high: point(right, bottom) }
    }

    pub fn joined(self, other: Self) -> Self {
        Self {
            low: Point::new(self.low.x.min(other.low.x), self.low.y.min(other.low.y)),
            high: Point::new(self.high.x.max(other.high.x), self.high.y.max(other.high.y)),
        }
    }

    #[inline(always)]
    pub fn touches(self, other: Self) -> bool {
        (self.low.x <= other.high.x)
            & (other.low.x <= self.high.x)
            & (self.low.y <= other.high.y)
            & (other.low.y <= self.high.y)
    }

    #[inline(always)]
    pub fn square(centre: Point, half_side: f32) -> Self {
        Self { low: centre, high: centre }.grown(half_side)
    }

    #[inline(always)]
    pub fn grown(self, margin: f32) -> Self {
        let margin = Point::new(margin, margin);
        Self { low: self.low - margin, high: self.high + margin }
    }

    pub fn area(self) -> Area {
        Area { corner: self.low, size: self.high - self.low }
    }
}
