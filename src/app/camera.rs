//! Which part of the world the window shows. Screen positions here are in device pixels.

use crate::content::{Area, Point};
use egui::{Pos2, Rect, pos2, vec2};

/// Pixels a cell. From 16 up they are multiples of the art's own scale, so that pixels stay square.
const ZOOMS: &[f32] = &[
    0.0625, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1., 1.5, 2., 3., 4., 6., 8., 12., 16., 32., 48.,
    64., 96., 128., 192., 256.,
];
/// How far past the map's edge the camera may look, in cells, so that no corner hides under a panel.
const OVERHANG: f32 = 4.0;
/// A texel's edge that fell exactly on a pixel's centre could be rounded one way by the GPU and
/// the other by hover. This fraction of a pixel keeps the two apart.
const BIAS: f32 = 1.0 / 16.0;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub centre: Point,
    /// Pixels a cell.
    pub scale: f32,
    /// The part of the window that no panel covers.
    pub viewport: Rect,
    pub follows: bool,
}

impl Camera {
    pub fn new(viewport: Rect) -> Self {
        let mut camera = Self { centre: Point::default(), scale: 1.0, viewport, follows: true };
        camera.reset();
        camera
    }

    /// Follows the player again, with some twenty rows of cells in view.
    pub fn reset(&mut self) {
        self.scale = (self.viewport.height() / 20.0 / 16.0).round().clamp(1.0, 8.0) * 16.0;
        self.follows = true;
    }

    /// The world's point at the window's top left. It moves by whole pixels, so nothing shimmers.
    pub fn origin(&self) -> Point {
        let middle = self.viewport.center();
        let along =
            |centre: f32, middle: f32| ((centre * self.scale - middle).round() + BIAS) / self.scale;
        Point::new(along(self.centre.x, middle.x), along(self.centre.y, middle.y))
    }

    pub fn to_screen(self, point: Point) -> Pos2 {
        let Point { x, y } = (point - self.origin()) * self.scale;
        pos2(x, y)
    }

    /// What is drawn at the centre of that pixel.
    pub fn to_world(self, pixel: Pos2) -> Point {
        let Pos2 { x, y } = pixel.floor() + vec2(0.5, 0.5);
        self.origin() + Point::new(x, y) * (1.0 / self.scale)
    }

    pub fn visible(&self) -> Area {
        let size = Point::new(self.viewport.width(), self.viewport.height()) * (1.0 / self.scale);
        Area { corner: self.centre - size * 0.5, size }
    }

    /// Eases towards the player, if it follows them, and keeps the map in view.
    pub fn update(&mut self, player: Option<Point>, map: Area, seconds: f32) {
        if let Some(player) = player.filter(|_| self.follows) {
            let is_far = !self.visible().contains(player);
            let pull = if is_far { 1.0 } else { 1.0 - (-8.0 * seconds).exp() };
            self.centre = self.centre + (player - self.centre) * pull;
        }
        let half = self.visible().size * 0.5;
        let keep = |centre: f32, half: f32, side: f32| match side > 2.0 * half {
            true => centre.clamp(half - OVERHANG, side - half + OVERHANG),
            false => side / 2.0,
        };
        self.centre = Point::new(
            keep(self.centre.x, half.x, map.size.x),
            keep(self.centre.y, half.y, map.size.y),
        );
    }

    pub fn look_at(&mut self, centre: Point) {
        (self.centre, self.follows) = (centre, false);
    }

    pub fn pan(&mut self, pixels: egui::Vec2) {
        self.look_at(self.centre + Point::new(pixels.x, pixels.y) * (1.0 / self.scale));
    }

    /// One step in or out, as far out as shows all of `map`. What is at `pivot` stays there.
    pub fn zoom(&mut self, inwards: bool, pivot: Option<Pos2>, map: Area) {
        let next = match inwards {
            true => ZOOMS.iter().find(|&&zoom| zoom > self.scale),
            false => ZOOMS
                .iter()
                .rfind(|&&zoom| zoom < self.scale && zoom >= self.fitting(map).min(16.0)),
        };
        let pivot =
            pivot.filter(|_| !self.follows).map_or(self.centre, |pivot| self.to_world(pivot));
        let scale = next.copied().unwrap_or(self.scale);
        self.centre = pivot + (self.centre - pivot) * (self.scale / scale);
        self.scale = scale;
    }

    pub fn zoom_to(&mut self, scale: f32) {
        self.scale = zoom_within(scale);
    }

    /// The nearest zoom that shows all of `area`.
    pub fn fitting(&self, area: Area) -> f32 {
        zoom_within((self.viewport.width() / area.size.x).min(self.viewport.height() / area.size.y))
    }

    pub fn frame(&mut self, area: Area) {
        self.scale = self.fitting(area);
        self.look_at(area.centre());
    }
}

/// The closest of the zooms that is no closer than `most`.
fn zoom_within(most: f32) -> f32 {
    ZOOMS.iter().copied().rfind(|&zoom| zoom <= most).unwrap_or(ZOOMS[0])
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAP: Area = Area { corner: Point::new(0.0, 0.0), size: Point::new(300.0, 200.0) };

    #[test]
    fn a_pixel_maps_to_the_world_and_back_at_every_zoom_beside_a_panel() {
        let mut camera = Camera::new(Rect::from_min_max(pos2(0.0, 51.0), pos2(1471.0, 1080.0)));
        camera.look_at(Point::new(150.3, 99.9));
        for &zoom in ZOOMS {
            camera.scale = zoom;
            let back = camera.to_screen(camera.to_world(pos2(700.9, 333.0)));
            assert!(back.distance(pos2(700.5, 333.5)) < 0.02, "{back} at {zoom}");
        }
    }

    #[test]
    fn zooming_out_stops_at_the_whole_map() {
        let mut camera = Camera::new(Rect::from_min_max(pos2(0.0, 0.0), pos2(1000.0, 700.0)));
        (0..30).for_each(|_| camera.zoom(false, None, MAP));
        camera.update(Some(Point::new(5.0, 5.0)), MAP, 1.0);
        assert_eq!((camera.scale, camera.centre), (3.0, MAP.centre()));
    }
}
