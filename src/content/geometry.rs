//! Positions, rectangles and directions. The unit is the cell; x runs right and y runs down.

use enum_map::Enum;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};
use std::ops::{Add, Mul, Sub};

/// A square of the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Its column.
    pub x: i16,
    /// Its row.
    pub y: i16,
}

impl Cell {
    /// The cell in this column and row.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// The point in its middle.
    pub fn centre(self) -> Point {
        Point::new(f32::from(self.x) + 0.5, f32::from(self.y) + 0.5)
    }

    /// Whether `other` is this cell, or one of the eight around it.
    pub(crate) fn touches(self, other: Self) -> bool {
        self.x.abs_diff(other.x) <= 1 && self.y.abs_diff(other.y) <= 1
    }

    /// The cell that is this far to the right and down.
    pub fn step(self, dx: i16, dy: i16) -> Self {
        Self::new(self.x.saturating_add(dx), self.y.saturating_add(dy))
    }

    /// No step cuts a wall's corner, so these four neighbours lead to all that the eight do.
    pub(crate) fn sides(self) -> [Self; 4] {
        [self.step(1, 0), self.step(-1, 0), self.step(0, 1), self.step(0, -1)]
    }
}

/// A position, or the difference between two, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub struct Point {
    /// Rightwards.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The point with these coordinates.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    #[inline]
    pub(crate) fn cell(self) -> Cell {
        Cell::new(round_down(self.x), round_down(self.y))
    }

    /// The square of the distance to `other`, which orders as the distance does and needs no root.
    #[inline]
    pub fn distance_squared(self, other: Point) -> f32 {
        let Point { x, y } = other - self;
        x * x + y * y
    }

    /// Whether it is at most `distance` from `of`.
    #[inline]
    pub fn within(self, distance: f32, of: Point) -> bool {
        self.distance_squared(of) <= distance * distance
    }

    #[inline]
    pub(crate) fn length(self) -> f32 {
        self.distance_squared(Point::default()).sqrt()
    }

    #[inline]
    pub(crate) fn dot(self, other: Point) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// A vector of length 1 in the same direction; zero stays zero.
    pub fn unit(self) -> Self {
        let length = self.length();
        if length > 0.0 { self * (1.0 / length) } else { self }
    }
}

/// The same as `value.floor() as i16`. On the oldest x86 processors, for which the game is built,
/// `floor` is a call into a library.
#[inline]
fn round_down(value: f32) -> i16 {
    let towards_zero = value as i16;
    towards_zero.saturating_sub(i16::from(value < f32::from(towards_zero)))
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle of the world. It contains its top and left edges, but not the other two.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub corner: Point,
    pub size: Point,
}

impl Area {
    pub fn around(centre: Point, reach: f32) -> Self {
        Self { corner: centre, size: Point::default() }.grown(reach)
    }

    pub fn grown(self, margin: f32) -> Self {
        let margin = Point::new(margin, margin);
        Self { corner: self.corner - margin, size: self.size + margin * 2.0 }
    }

    pub fn far_corner(self) -> Point {
        self.corner + self.size
    }

    pub fn centre(self) -> Point {
        self.corner + self.size * 0.5
    }

    pub fn contains(self, point: Point) -> bool {
        let Point { x, y } = point - self.corner;
        (0.0..self.size.x).contains(&x) && (0.0..self.size.y).contains(&y)
    }
}

/// The size of an image or of a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PixelSize {
    pub width: u32,
    pub height: u32,
}

impl PixelSize {
    pub fn longest_side(self) -> u32 {
        self.width.max(self.height)
    }
}

impl Display for PixelSize {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// A rectangle of an image, in its pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texels {
    pub x: u32,
    pub y: u32,
    pub width: u32,
    pub height: u32,
}

impl Texels {
    pub fn size(self) -> PixelSize {
        PixelSize { width: self.width, height: self.height }
    }

    /// The smallest rectangle around both.
    pub fn union(self, other: Self) -> Self {
        let x = self.x.min(other.x);
        let y = self.y.min(other.y);
        let right = (self.x + self.width).max(other.x + other.width);
        let bottom = (self.y + self.height).max(other.y + other.height);
        Self { x, y, width: right - x, height: bottom - y }
    }

    /// The x and y of each pixel, row by row.
    pub fn points(self) -> impl Iterator<Item = (u32, u32)> {
        let Self { x, y, width, height } = self;
        (y..y + height).flat_map(move |row| (x..x + width).map(move |column| (column, row)))
    }
}

/// Four facings and not eight, so that a view cone always points where the sprite looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Enum, Deserialize, Serialize)]
#[allow(missing_docs)]
pub enum Facing {
    #[default]
    South,
    North,
    West,
    East,
}

impl Facing {
    /// In the order of declaration. Packets and random draws depend on this order.
    pub(crate) const ALL: [Self; 4] = [Self::South, Self::North, Self::West, Self::East];

    #[inline]
    pub(crate) fn vector(self) -> Point {
        match self {
            Self::South => Point::new(0.0, 1.0),
            Self::North => Point::new(0.0, -1.0),
            Self::West => Point::new(-1.0, 0.0),
            Self::East => Point::new(1.0, 0.0),
        }
    }

    /// The facing that is nearest to `direction`.
    pub(crate) fn towards(direction: Point) -> Self {
        /// Diagonals face sideways. Without a bias, a diagonal walk would flicker between two.
        const SIDEWAYS_BIAS: f32 = 1.2;
        let is_sideways = direction.x.abs() * SIDEWAYS_BIAS > direction.y.abs();
        if is_sideways {
            if direction.x < 0.0 { Self::West } else { Self::East }
        } else if direction.y < 0.0 {
            Self::North
        } else {
            Self::South
        }
    }

    pub(crate) fn opposite(self) -> Self {
        match self {
            Self::South => Self::North,
            Self::North => Self::South,
            Self::West => Self::East,
            Self::East => Self::West,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::round_down;

    #[test]
    fn rounding_down_agrees_with_floor() {
        let sizes = [0.0, 1e-30, 0.5, 1.0, 7.999_999, 32_767.5, 32_768.0, 32_768.5, 1e9];
        for size in sizes.into_iter().chain([f32::INFINITY, f32::NAN]) {
            for value in [size, -size] {
                assert_eq!(round_down(value), value.floor() as i16, "{value}");
            }
        }
    }
}
