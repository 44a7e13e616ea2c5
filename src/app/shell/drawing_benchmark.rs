//! For the benchmark: the processor's time to get a frame's mobs ready, our way and the obvious way.
//! Neither side's time includes the drawing itself, which is the driver's.

use super::frame_benchmark::{ZoomFrames, time_frames};
use crate::app::model::{Camera, Framing};
use crate::app::platform::{gpu::Atlas, window};
use crate::app::scene::{Painter, Shot};
use crate::content::{Problem, Texels};
use crate::measure::clock;
use crate::pose::{self, Pose};
use crate::sandbox::Sandbox;
use crate::sim::{Setup, Slot};
use crate::techniques::hover::Pixels;
use macroquad::prelude::{DrawTextureParams, Rect, Texture2D, WHITE, draw_texture_ex, vec2};
use std::{cell::RefCell, rc::Rc};

#[derive(Default)]
pub struct Drawn {
    /// Each frame's two times in milliseconds, with the whole map in view.
    pub race: Vec<[f64; 2]>,
    pub mobs_in_race: usize,
    pub zooms: Vec<ZoomFrames>,
}

/// Races the two ways on `sandbox`, and then times whole frames of `setup`. It does both, because a
/// program can open only one window.
pub fn race_drawing(sandbox: Sandbox, setup: Setup, frames: usize) -> Result<Drawn, Problem> {
    let result = Rc::new(RefCell::new(Ok(Drawn::default())));
    let shared = result.clone();
    window::open(Some((1280, 720)), async move |desktop| {
        let (race, mobs_in_race) = race(&sandbox, frames).await;
        let zooms = time_frames(setup, frames, desktop).await;
        *shared.borrow_mut() = zooms.map(|zooms| Drawn { race, mobs_in_race, zooms });
    })?;
    result.replace(Ok(Drawn::default()))
}

async fn race(sandbox: &Sandbox, frames: usize) -> (Vec<[f64; 2]>, usize) {
    let mut atlas = Atlas::new();
    atlas.prepare(&sandbox.world.level);
    let texture = Texture2D::from_miniquad_texture(atlas.borrow().texture.id);
    let layout = std::mem::take(&mut atlas.borrow_mut().layout);
    let mut camera = Camera::new(emath::Rect::from_min_size(emath::Pos2::ZERO, window::size()));
    camera.hold(Framing::WholeMap);
    camera.update(None, sandbox.world.map.area(), 0.0, 1.0);
    let shot = Shot { sandbox, camera: &camera, atlas: &layout, blend: 0.5, is_calm: false };
    let mut painter = Painter::new();
    painter.prepare(shot);

    let mut times = Vec::new();
    let mut order = Vec::new();
    for _ in 0..frames {
        let start = clock::now();
        painter.upload_mobs(shot);
        let ours = clock::ms_since(start);
        let start = clock::now();
        sort_and_draw_each(shot, &painter, &texture, &mut order);
        times.push([ours, clock::ms_since(start)]);
        window::next_frame().await;
    }
    (times, order.len())
}

fn sort_and_draw_each(
    shot: Shot,
    painter: &Painter,
    texture: &Texture2D,
    order: &mut Vec<(i32, Slot)>,
) {
    let world = &shot.sandbox.world;
    let visible = shot.camera.visible().grown(2.0);
    order.clear();
    for slot in world.mobs.slots() {
        if visible.contains(world.mobs.position[slot]) && pose::is_drawn(world, slot) {
            order.push((pose::depth(pose::foot(world, slot, shot.blend)), slot));
        }
    }
    order.sort_unstable();
    let origin = shot.camera.origin();
    let scale = shot.camera.scale;
    for &(_, slot) in order.iter() {
        let pose = Pose::of(world, slot, shot.blend);
        let Texels { x, y, width, height } = painter.texels(world, slot, &pose);
        let at = (pose.area.corner - origin) * scale;
        let params = DrawTextureParams {
            dest_size: Some(vec2(pose.area.size.x, pose.area.size.y) * scale),
            source: Some(Rect::new(x as f32, y as f32, width as f32, height as f32)),
            flip_x: pose.mirrored,
            ..Default::default()
        };
        draw_texture_ex(texture, at.x, at.y, WHITE, params);
    }
}
