//! Hover: whose name shows under the cursor?

mod cached;
mod mask;
mod naive;
mod pixels;

pub use cached::Cached;
pub use naive::Naive;
pub use pixels::{Decoded, Pixels};

use crate::content::{Area, Graphic, Point};
use crate::measure::Counters;
use crate::pose::{self, Pose};
use crate::sim::{Nearby, Slot, World};
use std::sync::Arc;

/// Answers one question: is this pixel of this graphic part of the mob?
pub trait Hover: std::any::Any {
    /// Yes if its alpha is above 0, or the whole graphic is blank: an invisible mob.
    fn is_hit(
        &mut self,
        graphic: &Arc<Graphic>,
        texel: (u32, u32),
        pixels: &mut dyn Pixels,
        counters: &mut Counters,
    ) -> bool;

    /// The first mob with this graphic has appeared.
    fn appear(&mut self, _graphic: &Arc<Graphic>, _counters: &mut Counters) {}

    /// A map has begun whose spawners use these graphics.
    fn change_map(&mut self, _graphics: &[&Arc<Graphic>]) {}

    /// Sets the counters that are levels.
    fn report(&self, _counters: &mut Counters) {}
}

/// The topmost mob whose pixel under `cursor` passes `is_hit`. `scratch` needs room for every mob.
pub fn mob_under(
    world: &World,
    nearby: &Nearby,
    (cursor, blend): (Point, f32),
    scratch: &mut Vec<(i32, Slot)>,
    mut is_hit: impl FnMut(&Arc<Graphic>, (u32, u32)) -> bool,
) -> Option<Slot> {
    scratch.clear();
    for slot in nearby.around(Area::around(cursor, pose::reach(world))) {
        let pose = Pose::of(world, slot, blend);
        if pose.area.contains(cursor)
            && pose::is_drawn(world, slot)
            && world.mobs.player() != Some(slot)
        {
            scratch.push((pose::depth(pose.foot), slot));
        }
    }
    scratch.sort_unstable();
    scratch.iter().rev().map(|&(_, slot)| slot).find(|&slot| {
        let pose = Pose::of(world, slot, blend);
        pose.texel_at(cursor).is_some_and(|texel| is_hit(pose.graphic, texel))
    })
}
