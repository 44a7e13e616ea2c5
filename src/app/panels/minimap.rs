//! The minimap. A click on it moves the camera there.

use super::widgets::anchored;
use crate::app::{App, theme};
use crate::content::Point;
use egui::{Align2, Color32, Context, Mesh, Rect, Sense, Stroke, StrokeKind, pos2, vec2};

const SIZE: egui::Vec2 = vec2(168.0, 120.0);
/// Of a larger crowd an even sample is shown.
const DOTS: usize = 700;

pub fn show(app: &mut App, egui: &Context, room: Rect) {
    anchored("minimap", room, Align2::LEFT_BOTTOM).show(egui, |ui| {
        let world = &app.game.sandbox.world;
        let cells = vec2(world.map.width.into(), world.map.height.into());
        let scale = (SIZE / cells).min_elem();
        let (response, painter) =
            ui.allocate_painter(cells * scale + vec2(4.0, 4.0), Sense::click_and_drag());
        let map = response.rect.shrink(2.0);
        let place = |point: Point| map.min + vec2(point.x, point.y) * scale;
        painter.rect(
            response.rect,
            3,
            theme::INK,
            Stroke::new(1.0, theme::EDGE),
            StrokeKind::Inside,
        );
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        painter.image(app.scene.overview.map.egui, map, whole, Color32::from_gray(190));

        let mut dots = Mesh::default();
        let sample = world.mobs.slots().step_by(world.mobs.len().div_ceil(DOTS).max(1));
        for slot in
            sample.filter(|&slot| world.mobs.is_alive(slot) && !world.species(slot).graphic.blank)
        {
            let colour =
                if world.is_foe(slot) { Color32::from_rgb(255, 70, 60) } else { Color32::WHITE };
            dots.add_colored_rect(
                Rect::from_center_size(place(world.mobs.position[slot]), vec2(1.5, 1.5)),
                colour,
            );
        }
        painter.add(dots);
        let visible = app.view.camera.visible();
        let frame =
            Rect::from_min_max(place(visible.corner), place(visible.far_corner())).intersect(map);
        painter.rect_stroke(frame, 0, Stroke::new(1.0, theme::TEXT), StrokeKind::Inside);
        let portals =
            world.level.portals.iter().map(|portal| (portal.at.centre(), theme::OPTIMIZED));
        for (at, colour) in portals
            .chain(world.mobs.player().map(|player| (world.mobs.position[player], theme::GOLD)))
        {
            painter.circle(place(at), 3.0, colour, Stroke::new(1.0, theme::INK));
        }

        if let Some(pointer) = response.interact_pointer_pos() {
            let cell = (pointer - map.min) / scale;
            app.view.camera.look_at(Point::new(cell.x, cell.y));
        }
    });
}
