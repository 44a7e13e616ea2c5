//! Checks the sizes and offsets of a scenery. They are in its pixels.

use crate::content::schema::Pair;
use crate::content::{Point, ValueLocation};
use std::ops::RangeInclusive;

const SIZES: RangeInclusive<f64> = 0.01..=1e6;
const OFFSETS: RangeInclusive<f64> = -1e7..=1e7;

pub fn read_size(size: Pair, location: &ValueLocation) -> Point {
    read_point(size, SIZES, location)
}

pub fn read_offset(offset: Option<Pair>, location: &ValueLocation) -> Point {
    match offset {
        Some(offset) => read_point(offset, OFFSETS, location),
        None => Point::default(),
    }
}

fn read_point((x, y): Pair, range: RangeInclusive<f64>, location: &ValueLocation) -> Point {
    let x = location.at(0).number(x, range.clone());
    let y = location.at(1).number(y, range);
    Point::new(x as f32, y as f32)
}
