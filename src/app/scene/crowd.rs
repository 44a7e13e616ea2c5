//! The mobs in view, with their shadows, health bars and marks.

use super::{Layers, Shot, effects::looping};
use crate::app::gpu::{Atlas, Sprite};
use crate::content::{Area, Level, Point, Texels, Tick};
use crate::pose::{self, Pose};
use crate::sim::{DYING, Id, Slot, Status, World};

/// How long a mob is white after a blow.
const FLASH: Tick = 7;
/// With fewer pixels a cell, shadows and health bars would be specks.
const TRIMMINGS: f32 = 16.0;

/// How far above its cell's centre a portal's picture has its own.
pub const PORTAL_MIDDLE: Point = Point::new(0.0, 0.75);

/// The mobs that the user has singled out.
#[derive(Default)]
pub struct Marks {
    pub selected: Option<Id>,
    /// The bounties that hovering has found on this map.
    pub found: Vec<Id>,
}

#[derive(Default)]
pub struct Crowd {
    /// Where each species' image begins in the atlas.
    corners: Vec<Texels>,
    shadow: Option<Texels>,
    /// A bit for each slot near the view. Reading them in order settles ties as hover does.
    near: Vec<u64>,
}

impl Crowd {
    pub fn learn(&mut self, level: &Level, atlas: &Atlas) {
        let images = level.species.iter().map(|species| &species.graphic.image);
        self.corners = images.map(|image| atlas.locate(image, Texels::default())).collect();
        let shadow = level.effects.get("fx.shadow");
        self.shadow = shadow.map(|shadow| atlas.locate(&shadow.image, shadow.portrait()));
    }

    pub(super) fn add_to(&mut self, layers: &mut Layers, shot: Shot, marks: &Marks) {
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
                bits &= bits - 1;
                if area.contains(world.mobs.position[slot]) && pose::is_drawn(world, slot) {
                    self.add_mob(layers, shot, slot, Some(slot) == labelled);
                }
            }
        }
        add_marks(layers, shot, marks);
    }

    /// Where a mob's frame lies in the atlas.
    #[inline]
    pub fn texels(&self, world: &World, slot: Slot, pose: &Pose) -> Texels {
        let corner = self.corners[usize::from(world.mobs.species[slot].0)];
        Texels { x: corner.x + pose.frame.x, y: corner.y + pose.frame.y, ..pose.frame }
    }

    #[inline]
    fn add_mob(&self, layers: &mut Layers, shot: Shot, slot: Slot, is_labelled: bool) {
        let world = &shot.sandbox.world;
        let pose = Pose::of(world, slot, shot.blend);
        let texels = self.texels(world, slot, &pose);
        let mut sprite = Sprite::new(pose.area, texels).flipped(pose.mirrored, false, false);
        let hurt = pose::since(world, world.mobs.mind[slot].hurt_at, pose::HEALTH_BAR);
        sprite.flash = match hurt {
            Some(age) if age < FLASH => 230,
            _ => 40 * u8::from(is_labelled),
        };
        sprite.tint[3] = match world.mobs.status[slot] {
            Status::Exposed => 255,
            Status::Hidden => 130,
            Status::Dead => 255 - (255 * hurt.unwrap_or(0).min(DYING) / DYING) as u8,
        };
        layers.standing.push(pose::depth(pose.foot), sprite);

        if shot.camera.scale >= TRIMMINGS && world.mobs.is_alive(slot) {
            if let Some(shadow) = self.shadow.filter(|_| !pose.graphic.blank) {
                let size = Point::new(1.0, 0.375) * pose.graphic.stature.x.clamp(0.5, 3.0);
                layers
                    .floor
                    .push(Sprite::new(Area { corner: pose.foot - size * 0.5, size }, shadow));
            }
            layers.sky.extend(hurt.into_iter().flat_map(|age| health_bar(world, slot, &pose, age)));
        }
    }
}

/// It fades in the last third of its time.
fn health_bar(world: &World, slot: Slot, pose: &Pose, age: Tick) -> [Sprite; 2] {
    const PIXEL: f32 = 1.0 / 16.0;
    let alpha = (3 * 255 * (pose::HEALTH_BAR - age) / pose::HEALTH_BAR).min(255) as u8;
    let share = (world.mobs.mind[slot].health / world.full_health(slot)).clamp(0.0, 1.0);
    let corner = pose.foot - Point::new(6.0 * PIXEL, pose.graphic.stature.y + 4.0 * PIXEL);
    let whole = Area { corner, size: Point::new(12.0, 1.5) * PIXEL };
    let left = Area { corner, size: Point::new(whole.size.x * share, whole.size.y) };
    let [red, green, blue] = if world.is_foe(slot) { [240, 84, 72] } else { [165, 226, 104] };
    [
        Sprite::solid(whole.grown(PIXEL / 2.0), [29, 22, 38, alpha]),
        Sprite::solid(left, [red, green, blue, alpha]),
    ]
}

/// Portals, the lure, where the player is going, and the stars over bounties that were found.
fn add_marks(layers: &mut Layers, shot: Shot, marks: &Marks) {
    let world = &shot.sandbox.world;
    for portal in &world.level.portals {
        let at = portal.at.centre();
        let sprite = looping(shot, "fx.portal", at - PORTAL_MIDDLE);
        // It stands at the back of its cell, so that whoever steps in is before it.
        sprite.into_iter().for_each(|sprite| layers.standing.push(pose::depth(at) - 8, sprite));
    }
    layers.floor.extend(world.lure.and_then(|(cell, _)| looping(shot, "fx.lure", cell.centre())));

    let foot = |id: Id| world.mobs.find(id).map(|slot| pose::foot(world, slot, shot.blend));
    let goal = world.mobs.player().and_then(|player| Some(world.mobs.mind[player].goal?.centre()));
    let aims = [world.hero.prey.and_then(foot).or(goal), marks.selected.and_then(foot)];
    layers.floor.extend(aims.into_iter().flatten().filter_map(|at| looping(shot, "fx.target", at)));

    let found = marks.found.iter().filter_map(|&id| world.mobs.find(id));
    for slot in found.filter(|&slot| world.mobs.is_alive(slot)) {
        let above = Point::new(0.0, world.species(slot).graphic.stature.y + 0.75);
        layers.sky.extend(looping(shot, "fx.star", pose::foot(world, slot, shot.blend) - above));
    }
}
