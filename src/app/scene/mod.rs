//! The world as a picture: terrain, mobs and effects, or from far away a map with dots.

mod crowd;
mod depth;
mod effects;
mod overview;
#[cfg(feature = "bench")]
mod race;
mod terrain;

pub use crowd::{Marks, PORTAL_MIDDLE};
pub use effects::{Effects, Kind};
pub use overview::Overview;
#[cfg(feature = "bench")]
pub use race::race_drawing;

use super::camera::Camera;
use super::gpu::{Atlas, Batch, Renderer, Sprite};
use super::theme;
use crate::content::{Level, Map, TICKS_PER_SECOND};
use crate::sandbox::Sandbox;
use crate::sim::World;
use std::sync::Arc;

/// With fewer pixels a cell, or more cells in view, single tiles and sprites are no longer drawn.
const DETAIL: (f32, f32) = (6.0, 100_000.0);

pub struct Scene {
    pub overview: Overview,
    pub effects: Effects,
    renderer: Renderer,
    terrain: terrain::Terrain,
    crowd: crowd::Crowd,
    layers: Layers,
    batch: Batch,
    /// What the caches were made from.
    source: Option<(Arc<Level>, Arc<Map>)>,
}

/// One frame's sprites above the ground.
#[derive(Default)]
struct Layers {
    /// Shadows and marks. The other two layers are then appended to it.
    floor: Vec<Sprite>,
    standing: depth::DepthOrder,
    /// Health bars and effects.
    sky: Vec<Sprite>,
}

/// What one frame is drawn from.
#[derive(Clone, Copy)]
pub struct Shot<'a> {
    pub sandbox: &'a Sandbox,
    pub camera: &'a Camera,
    pub atlas: &'a Atlas,
    /// How far the picture is from the tick before to the last one.
    pub blend: f32,
}

impl Scene {
    pub fn new() -> Self {
        Self {
            overview: Overview::new(),
            effects: Effects::default(),
            renderer: Renderer::new(),
            terrain: Default::default(),
            crowd: Default::default(),
            layers: Layers::default(),
            batch: Batch::default(),
            source: None,
        }
    }

    pub fn shows_detail(camera: &Camera, world: &World) -> bool {
        let (view, map) = (camera.visible().size, world.map.area().size);
        camera.scale >= DETAIL.0 && view.x.min(map.x) * view.y.min(map.y) <= DETAIL.1
    }

    pub fn draw(&mut self, shot: Shot, marks: &Marks) {
        self.notice_changes(shot);
        self.renderer.clear(theme::NIGHT);
        let Shot { sandbox: Sandbox { world, .. }, camera, atlas, .. } = shot;
        if !Self::shows_detail(camera, world) {
            return self.overview.draw(shot, &self.renderer);
        }
        self.layers.begin(camera);
        self.terrain.add_to(&mut self.layers, shot);
        self.crowd.add_to(&mut self.layers, shot, marks);
        self.effects.add_to(&mut self.layers, shot);
        self.batch.upload(self.layers.finish());

        // It wraps after an hour, before an `f32` grows too coarse for it.
        let seconds = (world.tick % (3600 * TICKS_PER_SECOND)) as f32 / TICKS_PER_SECOND as f32;
        atlas.texture.smooth(camera.scale < 16.0);
        self.renderer.draw(&self.terrain.ground, &atlas.texture, camera, seconds);
        self.renderer.draw(&self.batch, &atlas.texture, camera, seconds);
        atlas.texture.smooth(false);
    }

    /// An edited map is a new `Arc`, because this holds on to the old one.
    fn notice_changes(&mut self, shot: Shot) {
        let World { level, map, .. } = &shot.sandbox.world;
        let same =
            |old: &(Arc<Level>, Arc<Map>)| Arc::ptr_eq(&old.0, level) && Arc::ptr_eq(&old.1, map);
        if !self.source.as_ref().is_some_and(same) {
            self.source = Some((level.clone(), map.clone()));
            self.terrain.forget();
            self.crowd.learn(level, shot.atlas);
            self.overview.survey(&shot.sandbox.world);
        }
    }
}

impl Layers {
    fn begin(&mut self, camera: &Camera) {
        self.floor.clear();
        self.standing.begin(camera.visible());
        self.sky.clear();
    }

    fn finish(&mut self) -> &[Sprite] {
        self.standing.append_to(&mut self.floor);
        self.floor.extend(&self.sky);
        &self.floor
    }
}
