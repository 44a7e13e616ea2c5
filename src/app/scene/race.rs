//! For the benchmark: the processor's time to get a frame's mobs ready, our way and the obvious way.
//! Neither side's time includes the drawing itself, which is the driver's.

use super::{Marks, Scene, Shot};
use crate::app::camera::Camera;
use crate::app::gpu::Atlas;
use crate::app::launch;
use crate::content::Problem;
use crate::measure::clock;
use crate::pose::{self, Pose};
use crate::sandbox::Sandbox;
use crate::sim::Slot;
use crate::techniques::hover::Pixels;
use macroquad::prelude::{
    DrawTextureParams, Rect, Texture2D, WHITE, draw_texture_ex, next_frame, vec2,
};
use std::{cell::RefCell, rc::Rc};

/// Opens a window, with the whole map in view. Returns each frame's two times in milliseconds,
/// and how many mobs were drawn.
pub fn race_drawing(sandbox: Sandbox, frames: usize) -> Result<(Vec<[f64; 2]>, usize), Problem> {
    let result = Rc::new(RefCell::new((Vec::new(), 0)));
    let shared = result.clone();
    launch::open((1280, 720), async move {
        let (mut atlas, mut scene, mut order) = (Atlas::new(), Scene::new(), Vec::new());
        atlas.prepare(&sandbox.world.level);
        let mut camera =
            Camera::new(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1280.0, 720.0)));
        camera.frame(sandbox.world.map.area());
        let texture = Texture2D::from_miniquad_texture(atlas.borrow().texture.id);
        for _ in 0..frames {
            let times = {
                let shot =
                    Shot { sandbox: &sandbox, camera: &camera, atlas: &atlas.borrow(), blend: 0.5 };
                scene.notice_changes(shot);
                let start = clock::now();
                scene.layers.begin(&camera);
                scene.crowd.add_to(&mut scene.layers, shot, &Marks::default());
                scene.batch.upload(scene.layers.finish());
                let (ours, start) = (clock::ms_since(start), clock::now());
                sort_and_draw_each(shot, &scene, &texture, &mut order);
                [ours, clock::ms_since(start)]
            };
            shared.borrow_mut().0.push(times);
            shared.borrow_mut().1 = order.len();
            next_frame().await;
        }
    })?;
    Ok(result.take())
}

fn sort_and_draw_each(
    shot: Shot,
    scene: &Scene,
    texture: &Texture2D,
    order: &mut Vec<(i32, Slot)>,
) {
    let (world, visible) = (&shot.sandbox.world, shot.camera.visible().grown(2.0));
    let shown = world
        .mobs
        .slots()
        .filter(|&slot| visible.contains(world.mobs.position[slot]) && pose::is_drawn(world, slot));
    order.clear();
    order.extend(shown.map(|slot| (pose::depth(pose::foot(world, slot, shot.blend)), slot)));
    order.sort_unstable();
    let (origin, scale) = (shot.camera.origin(), shot.camera.scale);
    for &(_, slot) in order.iter() {
        let pose = Pose::of(world, slot, shot.blend);
        let (frame, at) =
            (scene.crowd.texels(world, slot, &pose), (pose.area.corner - origin) * scale);
        let params = DrawTextureParams {
            dest_size: Some(vec2(pose.area.size.x, pose.area.size.y) * scale),
            source: Some(Rect::new(
                frame.x as f32,
                frame.y as f32,
                frame.width as f32,
                frame.height as f32,
            )),
            flip_x: pose.mirrored,
            ..Default::default()
        };
        draw_texture_ex(texture, at.x, at.y, WHITE, params);
    }
}
