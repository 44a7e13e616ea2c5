//! The whole map from far away: a pixel for each cell, and a dot for each mob. However many mobs
//! there are, the GPU draws two rectangles.

use super::Shot;
use crate::app::gpu::{Batch, Renderer, Sprite, Texture};
use crate::content::{Area, Bitmap, Cell, FactionId, Paving, Point, Texels};
use crate::sim::World;

/// A larger map is sampled down to this many pixels a side.
const LARGEST: u32 = 2048;

pub struct Overview {
    pub map: Texture,
    dots: (Texture, Bitmap),
    batches: [Batch; 2],
}

/// Bright enough to show on any ground, and apart for most kinds of colour blindness.
fn faction_colour(faction: FactionId) -> [u8; 4] {
    const COLOURS: [u32; 8] =
        [0xffffff, 0xffe14d, 0xff5c47, 0x62d0ff, 0xff9fdc, 0x2440e0, 0xffa030, 0x9c4dff];
    let [_, red, green, blue] = COLOURS[usize::from(faction.0) % COLOURS.len()].to_be_bytes();
    [red, green, blue, 255]
}

impl Overview {
    pub fn new() -> Self {
        let blank = Bitmap { width: 0, height: 0, pixels: Vec::new() };
        Self { map: Texture::new(), dots: (Texture::new(), blank), batches: Default::default() }
    }

    pub fn survey(&mut self, world: &World) {
        let (map, level) = (&world.map, &world.level);
        let palette = Vec::from_iter(level.legend.iter().map(colour));
        let step = (map.width.max(map.height) as u32).div_ceil(LARGEST);
        let [width, height] = [map.width, map.height].map(|side| (side as u32).div_ceil(step));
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
        let Shot { sandbox, camera, .. } = shot;
        // Dimmed, so that the dots stand out.
        let layers = [(sandbox.world.map.area(), 170), (self.plot(shot), 255)];
        let textures = [&self.map, &self.dots.0];
        self.map.smooth(camera.scale < 1.0);
        for ((batch, texture), (area, light)) in self.batches.iter_mut().zip(textures).zip(layers) {
            let (width, height) = texture.size;
            let mut sprite = Sprite::new(area, Texels { x: 0, y: 0, width, height });
            sprite.tint = [light, light, light, 255];
            batch.upload(&[sprite]);
            renderer.draw(batch, texture, camera, 0.0);
        }
    }

    /// Sets a pixel for each mob in view, and returns the area that the bitmap covers.
    fn plot(&mut self, Shot { sandbox, camera, .. }: Shot) -> Area {
        let (texture, bitmap) = &mut self.dots;
        let dot =
            (camera.viewport.height() / 1000.0).ceil() * if camera.scale < 1.0 { 1.0 } else { 2.0 };
        let (dots_a_cell, corner) = (camera.scale / dot, camera.to_world(camera.viewport.min));
        let size = (camera.viewport.size() / dot).ceil().max(egui::Vec2::splat(1.0));
        (bitmap.width, bitmap.height) = (size.x as u32, size.y as u32);
        bitmap.pixels.clear();
        bitmap.pixels.resize((bitmap.width * bitmap.height) as usize, [0; 4]);
        let mobs = &sandbox.world.mobs;
        for slot in mobs.slots() {
            let Point { x, y } = (mobs.position[slot] - corner) * dots_a_cell;
            if (0.0..size.x).contains(&x) && (0.0..size.y).contains(&y) && mobs.is_alive(slot) {
                bitmap.pixels[(y as u32 * bitmap.width + x as u32) as usize] =
                    faction_colour(mobs.faction[slot]);
            }
        }
        texture.replace(bitmap);
        Area { corner, size: Point::new(size.x, size.y) * (1.0 / dots_a_cell) }
    }
}

/// A wall or prop over its ground. What blocks the way is darker, so that the layout reads.
fn colour(Paving { tile, ground, .. }: &Paving) -> [u8; 4] {
    let blocks = tile.solid && !ground.solid;
    let cover =
        if tile.image.is_some() && blocks { 0.9 } else { f32::from(tile.colour[3]) / 255.0 };
    let light = if blocks { 0.75 } else { 1.0 };
    let mix =
        |i: usize| f32::from(ground.colour[i]) * (1.0 - cover) + f32::from(tile.colour[i]) * cover;
    let [red, green, blue] = [0, 1, 2].map(|i| (mix(i) * light) as u8);
    [red, green, blue, 255]
}
