//! What one frame is drawn from, and the lists that its sprites are gathered in.

use super::depth::DepthOrder;
use crate::app::model::Camera;
use crate::app::platform::gpu::{AtlasLayout, Projection, Sprite};
use crate::sandbox::Sandbox;

/// One frame's sprites above the ground.
#[derive(Default)]
pub struct SpriteLists {
    /// Shadows and markers. The other two lists are then appended to it.
    pub floor: Vec<Sprite>,
    pub standing: DepthOrder,
    /// Roofs, health bars and effects.
    pub sky: Vec<Sprite>,
}

/// What one frame is drawn from.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub sandbox: &'a Sandbox,
    pub camera: &'a Camera,
    pub atlas: &'a AtlasLayout,
    /// How far the picture is from the tick before to the last one.
    pub blend: f32,
    /// Nothing may flash.
    pub is_calm: bool,
}

impl Shot<'_> {
    pub fn projection(self) -> Projection {
        let camera = self.camera;
        Projection { origin: camera.origin(), scale: camera.scale, viewport: camera.viewport }
    }
}

impl SpriteLists {
    pub fn begin(&mut self, camera: &Camera) {
        self.floor.clear();
        self.standing.begin(camera.visible());
        self.sky.clear();
    }

    pub fn finish(&mut self) -> &[Sprite] {
        self.standing.append_to(&mut self.floor);
        self.floor.extend(&self.sky);
        &self.floor
    }
}
