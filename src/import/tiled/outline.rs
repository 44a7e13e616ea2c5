//! The shape of a Tiled object.

use super::schema::{TiledObject, TiledPoint};
use crate::content::{Area, Point};
use crate::import::shape::{self, Polygon, Rotation};

/// The object's shape before its rotation. A line goes there and back, and so encloses nothing.
pub fn outline_of(object: &TiledObject) -> Polygon {
    let to_point = |point: &TiledPoint| Point::new(point.x.0, point.y.0);
    let size = Point::new(object.width.0, object.height.0);
    let mut points = if let Some(points) = &object.polygon {
        points.iter().map(to_point).collect()
    } else if let Some(points) = &object.polyline {
        points.iter().chain(points.iter().rev()).map(to_point).collect()
    } else if object.point {
        Vec::new()
    } else if object.ellipse {
        shape::rounded(size, size * 0.5)
    } else if object.capsule {
        let radius = size.x.min(size.y) / 2.0;
        shape::rounded(size, Point::new(radius, radius))
    } else {
        shape::corners(Area { corner: Point::default(), size })
    };
    if points.is_empty() {
        points.push(Point::default());
    }
    let origin = Point::new(object.x.0, object.y.0);
    points.into_iter().map(|point| origin + point).collect()
}

pub fn rotation_of(object: &TiledObject) -> Rotation {
    let pivot = Point::new(object.x.0, object.y.0);
    Rotation { pivot, degrees: object.rotation.unwrap_or_default().0 }
}
