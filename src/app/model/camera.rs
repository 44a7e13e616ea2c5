//! Which part of the world the window shows. Screen positions here are in device pixels.

use crate::content::{Area, Point};
use emath::{Pos2, Rect, Vec2, pos2, vec2};

/// Pixels a cell. From 16 up they are multiples of the art's own scale, so that pixels stay square.
const ZOOMS: &[f32] = &[
    0.0625, 0.078125, 0.09375, 0.125, 0.1875, 0.25, 0.375, 0.5, 0.75, 1., 1.5, 2., 3., 4., 6., 8.,
    10., 12., 16., 32., 48., 64., 96., 128., 192., 256.,
];
/// How far past the map's edge the camera may look, in cells, so that no corner hides under a panel.
const OVERHANG: f32 = 4.0;
/// A texel's edge that fell exactly on a pixel's centre could be rounded one way by the GPU and
/// the other by hover. This fraction of a pixel keeps the two apart.
const BIAS: f32 = 1.0 / 16.0;
/// The art has this many pixels a cell.
const ART_SCALE: f32 = 16.0;
/// At first, about this many cells fit across the shorter side of the view.
const FIRST_CELLS: f32 = 20.0;
/// The same for a wide view, which has room for thousands of mobs.
const WIDE_CELLS: f32 = 32.0;
/// A scenario's zoom is for a view of at least this many points. In a smaller one, it shrinks.
const SCENARIO_SIDE: f32 = 400.0;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    pub centre: Point,
    /// Pixels a cell.
    pub scale: f32,
    /// The part of the window that no panel covers.
    pub viewport: Rect,
    /// The first zoom goes by this, so that it does not depend on the panels that were open.
    pub window: Vec2,
    pub follows: bool,
    /// It holds while the panels and the window change size, until the user moves the camera.
    framing: Option<Framing>,
    is_wide: bool,
}

/// What a scenario wants in view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framing {
    WholeMap,
    /// The map covers all of the view, and as much of it shows as can.
    FilledByMap,
    /// `zoom` is a multiple of the art's size. Without a centre, the camera follows.
    Zoomed {
        zoom: f32,
        centre: Option<Point>,
    },
}

impl Camera {
    pub fn new(viewport: Rect) -> Self {
        let window = viewport.size();
        Self {
            centre: Point::default(),
            scale: scale_for(window, FIRST_CELLS),
            viewport,
            window,
            follows: true,
            framing: None,
            is_wide: false,
        }
    }

    /// Follows the player again, at the first zoom.
    pub fn reset(&mut self) {
        self.follow();
        self.is_wide = false;
        self.scale = scale_for(self.window, FIRST_CELLS);
    }

    /// Once a frame. The zoom changes only when `is_wide` does, so the user's own zoom stays.
    pub fn set_wide(&mut self, is_wide: bool) {
        if is_wide != self.is_wide && self.follows {
            self.is_wide = is_wide;
            self.scale = match is_wide {
                true => scale_for(self.viewport.size(), WIDE_CELLS),
                false => scale_for(self.window, FIRST_CELLS),
            };
        }
    }

    pub fn follow(&mut self) {
        self.follows = true;
        self.framing = None;
    }

    /// A new map has begun. A framing stays, since it was chosen for that map.
    pub fn arrive(&mut self) {
        if self.framing.is_none() {
            self.follows = true;
        }
    }

    pub fn hold(&mut self, framing: Framing) {
        self.framing = Some(framing);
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

    /// Once a frame. `target` is what it follows, if it follows.
    pub fn update(&mut self, target: Option<Point>, map: Area, seconds: f32, density: f32) {
        self.apply_framing(map, density);
        if self.follows
            && let Some(target) = target
        {
            self.ease_towards(target, seconds);
        }
        self.keep_map_in_view(map);
    }

    fn apply_framing(&mut self, map: Area, density: f32) {
        let centre = match self.framing {
            None => return,
            Some(Framing::WholeMap) => {
                self.scale = self.scale_that_fits(map);
                Some(map.centre())
            }
            Some(Framing::FilledByMap) => {
                let least = (self.viewport.size() / vec2(map.size.x, map.size.y)).max_elem();
                self.scale = ZOOMS.iter().copied().find(|&zoom| zoom >= least).unwrap_or(least);
                Some(map.centre())
            }
            Some(Framing::Zoomed { zoom, centre }) => {
                let fitting = self.viewport.size().min_elem() / SCENARIO_SIDE;
                self.scale = zoom_within(ART_SCALE * zoom * density.min(fitting));
                centre
            }
        };
        self.follows = centre.is_none();
        self.centre = centre.unwrap_or(self.centre);
    }

    fn ease_towards(&mut self, target: Point, seconds: f32) {
        let is_in_view = self.visible().contains(target);
        let share = if is_in_view { 1.0 - (-8.0 * seconds).exp() } else { 1.0 };
        self.centre = self.centre + (target - self.centre) * share;
    }

    /// A map that is smaller than the view stays in the middle.
    fn keep_map_in_view(&mut self, map: Area) {
        let half_view = self.visible().size * 0.5;
        let clamp = |centre: f32, half_view: f32, side: f32| {
            if side > 2.0 * half_view {
                centre.clamp(half_view - OVERHANG, side - half_view + OVERHANG)
            } else {
                side / 2.0
            }
        };
        self.centre.x = clamp(self.centre.x, half_view.x, map.size.x);
        self.centre.y = clamp(self.centre.y, half_view.y, map.size.y);
    }

    pub fn look_at(&mut self, centre: Point) {
        self.centre = centre;
        self.follows = false;
        self.framing = None;
    }

    pub fn pan(&mut self, pixels: Vec2) {
        self.look_at(self.centre + Point::new(pixels.x, pixels.y) * (1.0 / self.scale));
    }

    /// One step in or out, as far out as shows all of `map`. What is at `pivot` stays there.
    pub fn zoom(&mut self, inwards: bool, pivot: Option<Pos2>, map: Area) {
        let farthest = self.scale_that_fits(map).min(ART_SCALE);
        let next = if inwards {
            ZOOMS.iter().find(|&&zoom| zoom > self.scale)
        } else {
            ZOOMS.iter().rfind(|&&zoom| zoom < self.scale && zoom >= farthest)
        };
        let Some(&scale) = next else { return };
        let pivot = match pivot {
            Some(pivot) if !self.follows => self.to_world(pivot),
            _ => self.centre,
        };
        self.centre = pivot + (self.centre - pivot) * (self.scale / scale);
        self.scale = scale;
        self.framing = None;
    }

    /// The display's density has changed by `factor`. The view keeps its size as nearly as it can.
    pub fn rescale(&mut self, factor: f32) {
        let error = |zoom: f32| (zoom / (self.scale * factor)).ln().abs();
        let nearest = ZOOMS.iter().copied().min_by(|&a, &b| error(a).total_cmp(&error(b)));
        self.scale = nearest.unwrap_or(self.scale);
    }

    pub fn toggle_whole_map(&mut self, map: Area) {
        if self.shows_all_of(map) {
            self.reset();
        } else {
            self.scale = self.scale_that_fits(map);
            self.look_at(map.centre());
        }
    }

    pub fn shows_all_of(&self, map: Area) -> bool {
        self.scale <= self.scale_that_fits(map)
    }

    /// The closest zoom that shows all of `area`.
    fn scale_that_fits(&self, area: Area) -> f32 {
        zoom_within((self.viewport.width() / area.size.x).min(self.viewport.height() / area.size.y))
    }
}

/// The multiple of the art's scale at which about this many cells fit across the shorter side.
fn scale_for(view: Vec2, cells: f32) -> f32 {
    (view.min_elem() / cells / ART_SCALE).round().clamp(1.0, 8.0) * ART_SCALE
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
    fn the_view_keeps_its_size_on_a_denser_display_and_back() {
        let mut camera = Camera::new(Rect::from_min_max(pos2(0.0, 0.0), pos2(1280.0, 720.0)));
        camera.rescale(2.0);
        assert_eq!(camera.scale, 64.0);
        camera.rescale(0.5);
        assert_eq!(camera.scale, 32.0);
    }

    #[test]
    fn zooming_out_stops_at_the_whole_map() {
        let mut camera = Camera::new(Rect::from_min_max(pos2(0.0, 0.0), pos2(1000.0, 700.0)));
        for _ in 0..30 {
            camera.zoom(false, None, MAP);
        }
        camera.update(Some(Point::new(5.0, 5.0)), MAP, 1.0, 1.0);
        assert_eq!((camera.scale, camera.centre), (3.0, MAP.centre()));
    }
}
