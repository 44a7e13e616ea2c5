//! The mobs in view, with their shadows and health bars.

use super::shot::{Shot, SpriteLists};
use crate::app::platform::gpu::{AtlasLayout, Sprite};
use crate::content::{Area, Level, Point, Texels, Tick};
use crate::pose::{self, Pose};
use crate::sim::{DYING_TIME, Slot, Status, World};

/// How long a mob is white after a blow.
const FLASH: Tick = 7;
/// With fewer pixels a cell, shadows and health bars would be too small to see.
const LEAST_SCALE_FOR_SHADOWS: f32 = 16.0;

#[derive(Default)]
pub struct Crowd {
    /// Where each species' image begins in the atlas.
    corners: Vec<Texels>,
    shadow: Option<Texels>,
    /// A bit for each slot near the view. The index lists them in no order, and reading the bits
    /// sorts them without comparing. So mobs at one depth overlap in the order that hover expects.
    near: Vec<u64>,
}

impl Crowd {
    pub fn prepare(&mut self, level: &Level, atlas: &AtlasLayout) {
        let images = level.species.iter().map(|species| &species.graphic.image);
        self.corners = images.map(|image| atlas.locate(image, Texels::default())).collect();
        let shadow = level.effects.get("fx.shadow");
        self.shadow = shadow.map(|shadow| atlas.locate(&shadow.image, shadow.portrait()));
    }

    pub(super) fn add_to(&mut self, sprites: &mut SpriteLists, shot: Shot) {
        let world = &shot.sandbox.world;
        let area = shot.camera.visible().grown(pose::reach(world));
        self.near.clear();
        self.near.resize(world.mobs.len().div_ceil(64), 0);
        for slot in shot.sandbox.nearby.around(area) {
            self.near[slot.index() / 64] |= 1 << (slot.index() % 64);
        }
        let labelled = shot.sandbox.labelled();
        for (word, mut bits) in self.near.iter().copied().enumerate() {
            while bits != 0 {
                let slot = Slot::new(word * 64 + bits.trailing_zeros() as usize);
                // This clears the lowest bit that is set.
                bits &= bits - 1;
                if area.contains(world.mobs.position[slot]) && pose::is_drawn(world, slot) {
                    self.add_mob(sprites, shot, slot, Some(slot) == labelled);
                }
            }
        }
    }

    /// Where a mob's frame lies in the atlas.
    #[inline]
    pub fn texels(&self, world: &World, slot: Slot, pose: &Pose) -> Texels {
        let corner = self.corners[usize::from(world.mobs.species[slot].0)];
        Texels { x: corner.x + pose.frame.x, y: corner.y + pose.frame.y, ..pose.frame }
    }

    #[inline]
    fn add_mob(&self, sprites: &mut SpriteLists, shot: Shot, slot: Slot, is_labelled: bool) {
        let world = &shot.sandbox.world;
        let pose = Pose::of(world, slot, shot.blend);
        let texels = self.texels(world, slot, &pose);
        let mut sprite = Sprite::new(pose.area, texels).flipped(pose.mirrored, false, false);
        let since_hurt =
            pose::ticks_since(world, world.mobs.mind[slot].hurt_at.tick(), pose::HEALTH_BAR_TIME);
        sprite.flash = match since_hurt {
            Some(age) if age < FLASH && !shot.is_calm => 230,
            _ if is_labelled => 40,
            _ => 0,
        };
        let alpha = match world.mobs.status[slot] {
            Status::Exposed => 255,
            Status::Hidden => 130,
            Status::Dead => {
                255 - (255 * since_hurt.unwrap_or(0).min(DYING_TIME) / DYING_TIME) as u8
            }
        };
        sprite.tint = [255, 255, 255, alpha];
        if world.mobs.player() == Some(slot) && world.mobs.is_alive(slot) {
            sprites.sky.extend(outlined(sprite, &pose));
        } else {
            sprites.standing.push(pose::depth(pose.foot), sprite);
        }

        if shot.camera.scale < LEAST_SCALE_FOR_SHADOWS || !world.mobs.is_alive(slot) {
            return;
        }
        if !pose.graphic.blank
            && let Some(shadow) = self.shadow
        {
            let size = Point::new(1.0, 0.375) * pose.graphic.body_size.x.clamp(0.5, 3.0);
            sprites.floor.push(Sprite::new(Area { corner: pose.foot - size * 0.5, size }, shadow));
        }
        if let Some(age) = since_hurt
            && shows_health(world, slot)
        {
            sprites.sky.extend(health_bar(world, slot, &pose, age));
        }
    }
}

/// In a run of waves, a bar for every hurt mob would hide the battle.
fn shows_health(world: &World, slot: Slot) -> bool {
    !world.level.has_waves() || world.mobs.player() == Some(slot) || world.bounty(slot).is_some()
}

/// The player is drawn over everyone else, with a white edge, so that no crowd can hide them.
fn outlined(sprite: Sprite, pose: &Pose) -> [Sprite; 5] {
    let texel = 1.0 / pose.graphic.pixels_per_cell;
    let edge = |x: f32, y: f32| {
        let mut edge = sprite.moved(Point::new(x, y));
        edge.flash = 255;
        edge
    };
    [edge(-texel, 0.0), edge(texel, 0.0), edge(0.0, -texel), edge(0.0, texel), sprite]
}

/// It fades in the last third of its time.
fn health_bar(world: &World, slot: Slot, pose: &Pose, age: Tick) -> [Sprite; 2] {
    const PIXEL: f32 = 1.0 / 16.0;
    let alpha = (3 * 255 * (pose::HEALTH_BAR_TIME - age) / pose::HEALTH_BAR_TIME).min(255) as u8;
    let share = (world.mobs.mind[slot].health / world.full_health(slot)).clamp(0.0, 1.0);
    let corner = pose.foot - Point::new(6.0 * PIXEL, pose.graphic.body_size.y + 4.0 * PIXEL);
    let whole = Area { corner, size: Point::new(12.0, 1.5) * PIXEL };
    let filled = Area { corner, size: Point::new(whole.size.x * share, whole.size.y) };
    let [red, green, blue] =
        if world.is_player_enemy(slot) { [240, 84, 72] } else { [165, 226, 104] };
    [
        Sprite::solid(whole.grown(PIXEL / 2.0), [29, 22, 38, alpha]),
        Sprite::solid(filled, [red, green, blue, alpha]),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::model::tests::{model, play};
    use crate::sim::Command;
    use crate::techniques::mode::Mode;
    use crate::tests::scene;

    #[test]
    fn a_mob_that_is_hit_flashes_unless_the_user_wants_calm() {
        let text = r#"Level(map: ["..."], spawners: [(species: "wolf", at: (1, 0))])"#;
        let mut model = model(scene::text(text), Mode::TUNED);
        model.game.apply(Command::Shockwave(0, 0).into());
        play(&mut model, 1);
        let (sandbox, camera) = (&model.game.sandbox, &model.view.camera);
        let atlas = &AtlasLayout::default();
        let mut crowd = Crowd::default();
        crowd.prepare(&sandbox.world.level, atlas);
        for is_calm in [false, true] {
            let mut sprites = SpriteLists::default();
            sprites.begin(camera);
            crowd.add_to(&mut sprites, Shot { sandbox, camera, atlas, blend: 1.0, is_calm });
            assert_eq!(sprites.finish().iter().any(|sprite| sprite.flash > 0), !is_calm);
        }
    }
}
