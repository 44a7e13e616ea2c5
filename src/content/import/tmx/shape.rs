//! Tiled's objects and placed tiles as plain geometry.

use crate::content::{Area, Point};
use std::f32::consts::TAU;
use tiled::{ObjectAlignment as Align, ObjectData, ObjectShape, TileRenderSize, Tileset};

/// A tile of a tileset, and how it is turned.
#[derive(Clone, Copy)]
pub struct Placed<'a> {
    pub set: &'a Tileset,
    pub id: u32,
    /// Across, down, and with x and y swapped.
    pub flips: [bool; 3],
}

impl<'a> Placed<'a> {
    /// The crate leaves the fourth flag, which only hexagonal maps use, in the id.
    const ID: u32 = 0x0fff_ffff;

    pub fn in_layer(tile: tiled::LayerTile<'a>) -> Self {
        let flips = [tile.flip_h, tile.flip_v, tile.flip_d];
        Self { set: tile.get_tileset(), id: tile.id() & Self::ID, flips }
    }

    pub fn of(object: &tiled::Object<'a>) -> Option<Self> {
        let tile = object.get_tile()?;
        let flips = [tile.flip_h, tile.flip_v, tile.flip_d];
        Some(Self { set: tile.get_tileset(), id: tile.id() & Self::ID, flips })
    }

    /// Equal for the same tile turned the same way.
    pub fn key(self) -> (*const Tileset, u32, [bool; 3]) {
        (self.set, self.id, self.flips)
    }

    /// Only a tile that has properties, shapes or an image of its own has any.
    pub fn data(self) -> Option<tiled::Tile<'a>> {
        self.set.get_tile(self.id)
    }

    pub fn name(self) -> String {
        format!("tile {} of {:?}", self.id, self.set.name)
    }

    /// In its image, in pixels.
    pub fn size(self) -> Point {
        match self.data().and_then(|data| data.image_rect) {
            Some(part) => Point::new(part.width as f32, part.height as f32),
            None => Point::new(self.set.tile_width as f32, self.set.tile_height as f32),
        }
    }

    /// In a tile layer whose cells have this size.
    pub fn size_in(self, cell: Point) -> Point {
        let size = self.size();
        match (self.set.tile_render_size, self.set.fill_mode) {
            (TileRenderSize::Tile, _) => size,
            (_, tiled::FillMode::Stretch) => cell,
            _ => size * (cell.x / size.x).min(cell.y / size.y),
        }
    }

    pub fn offset(self) -> Point {
        Point::new(self.set.offset_x as f32, self.set.offset_y as f32)
    }

    /// Where a pixel of the tile ends up when the tile is drawn over `area`.
    pub fn project(self, pixel: Point, area: Area) -> Point {
        let (size, [across, down, swapped]) = (self.size(), self.flips);
        let (x, y) = (pixel.x / size.x.max(1.0), pixel.y / size.y.max(1.0));
        let (x, y) = if swapped { (y, x) } else { (x, y) };
        let flip = |share: f32, flipped: bool| if flipped { 1.0 - share } else { share };
        area.corner + Point::new(flip(x, across) * area.size.x, flip(y, down) * area.size.y)
    }

    /// Where `object` draws this tile, before any rotation.
    pub fn area_of(self, object: &ObjectData) -> Area {
        let size = match object.shape {
            ObjectShape::Rect { width, height } if width.min(height) >= 0.1 => {
                Point::new(width, height)
            }
            _ => self.size(),
        };
        let (x, y) = match self.set.object_alignment {
            Align::TopLeft => (0.0, 0.0),
            Align::Top => (0.5, 0.0),
            Align::TopRight => (1.0, 0.0),
            Align::Left => (0.0, 0.5),
            Align::Center => (0.5, 0.5),
            Align::Right => (1.0, 0.5),
            Align::BottomLeft | Align::Unspecified => (0.0, 1.0),
            Align::Bottom => (0.5, 1.0),
            Align::BottomRight => (1.0, 1.0),
        };
        let corner = Point::new(object.x - x * size.x, object.y - y * size.y) + self.offset();
        Area { corner, size }
    }
}

pub fn corners(Area { corner, size }: Area) -> Vec<Point> {
    let shares = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
    shares.map(|(x, y)| corner + Point::new(x * size.x, y * size.y)).into()
}

/// Turns a point as `object` is turned.
pub fn rotated(point: Point, object: &ObjectData) -> Point {
    let (sine, cosine) = libm::sincosf(object.rotation.to_radians());
    let pivot = Point::new(object.x, object.y);
    let Point { x, y } = point - pivot;
    pivot + Point::new(x * cosine - y * sine, x * sine + y * cosine)
}

/// The shape as a polygon. A line goes there and back, and so encloses nothing.
pub fn outline(object: &ObjectData) -> Vec<Point> {
    let point = |&(x, y): &(f32, f32)| Point::new(x, y);
    let points = match &object.shape {
        &(ObjectShape::Rect { width, height }
        | ObjectShape::Capsule { width, height }
        | ObjectShape::Text { width, height, .. }) => {
            corners(Area { corner: Point::default(), size: Point::new(width, height) })
        }
        ObjectShape::Ellipse { width, height } => Vec::from_iter((0..32_u8).map(|step| {
            let (sine, cosine) = libm::sincosf(f32::from(step) * TAU / 32.0);
            Point::new((1.0 + cosine) * width, (1.0 + sine) * height) * 0.5
        })),
        ObjectShape::Polygon { points } => points.iter().map(point).collect(),
        ObjectShape::Polyline { points } => {
            points.iter().chain(points.iter().rev()).map(point).collect()
        }
        ObjectShape::Point(..) => vec![Point::default()],
    };
    let origin = Point::new(object.x, object.y);
    points.into_iter().map(|point| rotated(origin + point, object)).collect()
}

pub fn bounds<'a>(points: impl IntoIterator<Item = &'a Point>) -> Area {
    let ends = points.into_iter().map(|&point| (point, point)).reduce(|(low, high), (point, _)| {
        let low = Point::new(low.x.min(point.x), low.y.min(point.y));
        (low, Point::new(high.x.max(point.x), high.y.max(point.y)))
    });
    ends.map_or(Area::default(), |(low, high)| Area { corner: low, size: high - low })
}

pub fn edges(polygon: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

pub fn encloses(polygon: &[Point], Point { x, y }: Point) -> bool {
    let crosses = |(a, b): &(Point, Point)| {
        (a.y > y) != (b.y > y) && x < a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x)
    };
    edges(polygon).filter(crosses).count() % 2 == 1
}
