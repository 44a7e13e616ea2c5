//! The whole map from far away: a pixel for each cell, and a dot for each mob. However many mobs
//! there are, the GPU draws two rectangles.

use super::Shot;
use super::dots::Dots;
use crate::app::platform::gpu::{Renderer, Sprite, SpriteBatch, Texture};
use crate::content::{Area, Bitmap, Cell, LegendTile, Texels};
use crate::sim::World;

/// A larger map is sampled down to this many pixels a side.
const LARGEST: u32 = 2048;

pub struct Overview {
    pub map: Texture,
    map_batch: SpriteBatch,
    dots: Dots,
    dots_texture: Texture,
    dots_batch: SpriteBatch,
}

impl Overview {
    pub fn new() -> Self {
        Self {
            map: Texture::new(),
            map_batch: SpriteBatch::default(),
            dots: Dots::new(),
            dots_texture: Texture::new(),
            dots_batch: SpriteBatch::default(),
        }
    }

    pub fn prepare(&mut self, world: &World) {
        let World { map, level, .. } = world;
        let palette: Vec<[u8; 4]> = level.legend.iter().map(colour).collect();
        let step = (map.width.max(map.height) as u32).div_ceil(LARGEST);
        let width = (map.width as u32).div_ceil(step);
        let height = (map.height as u32).div_ceil(step);
        let pixels = Texels { x: 0, y: 0, width, height }.points().map(|(x, y)| {
            let cell = Cell::new((x * step) as i16, (y * step) as i16);
            match &level.scenery {
                Some(scenery) => scenery.colour(cell),
                None => palette[usize::from(map.tile(cell).unwrap_or_default())],
            }
        });
        self.map.replace(&Bitmap { width, height, pixels: pixels.collect() });
    }

    pub(super) fn draw(&mut self, shot: Shot, renderer: &Renderer) {
        let dots_area = self.dots.plot(&shot.sandbox.world, shot.camera);
        self.dots_texture.replace(&self.dots.bitmap);
        self.map.smooth(shot.camera.scale < 1.0);
        // The map is dimmed, so that the dots stand out.
        self.map_batch.upload(&[whole(&self.map, shot.sandbox.world.map.area(), 170)]);
        self.dots_batch.upload(&[whole(&self.dots_texture, dots_area, 255)]);
        renderer.draw(&self.map_batch, &self.map, shot.projection(), 0.0);
        renderer.draw(&self.dots_batch, &self.dots_texture, shot.projection(), 0.0);
    }
}

/// All of a texture, stretched over `area`.
fn whole(texture: &Texture, area: Area, brightness: u8) -> Sprite {
    let texels = Texels { x: 0, y: 0, width: texture.width, height: texture.height };
    let mut sprite = Sprite::new(area, texels);
    sprite.tint = [brightness, brightness, brightness, 255];
    sprite
}

/// A wall or prop over its ground. What blocks the way is darker, so that the layout reads.
fn colour(LegendTile { tile, ground, .. }: &LegendTile) -> [u8; 4] {
    let blocks = tile.solid && !ground.solid;
    let cover =
        if tile.image.is_some() && blocks { 0.9 } else { f32::from(tile.colour[3]) / 255.0 };
    let light = if blocks { 0.75 } else { 1.0 };
    let mix =
        |i: usize| f32::from(ground.colour[i]) * (1.0 - cover) + f32::from(tile.colour[i]) * cover;
    let [red, green, blue] = [0, 1, 2].map(|i| (mix(i) * light) as u8);
    [red, green, blue, 255]
}
