//! How a mob looks at one moment: its frame, rectangle and depth. Drawing and hover both ask
//! here, which is why the pixel tested is the pixel drawn.

use crate::content::{
    Animation, Area, Facing, Graphic, Point, TICKS_PER_SECOND, Texels, Tick, ticks,
};
use crate::sim::{DYING, Slot, World};
use std::sync::Arc;

/// How long a health bar shows after a hit.
pub const HEALTH_BAR: Tick = ticks(1.0);
const ATTACK: Tick = ticks(0.3);
const IDLE_FPS: f32 = 2.5;
/// Depth is counted in this many rows to a cell, so that drawing can order by counting.
pub const DEPTHS_A_CELL: f32 = 16.0;

#[derive(Clone, Copy)]
pub struct Pose<'a> {
    pub graphic: &'a Arc<Graphic>,
    pub frame: Texels,
    pub mirrored: bool,
    /// Where the frame is drawn.
    pub area: Area,
    /// Where the mob stands.
    pub foot: Point,
}

impl<'a> Pose<'a> {
    /// The pose at `blend` of the way from the tick before to the last one.
    #[inline]
    pub fn of(world: &'a World, slot: Slot, blend: f32) -> Self {
        let (mobs, graphic) = (&world.mobs, &world.species(slot).graphic);
        let facing = mobs.facing[slot];
        let frames = |animation: Animation| graphic.frames(animation, facing);
        // Each mob starts its loop elsewhere, so that a crowd does not march in step.
        let clock = world.tick.wrapping_add(mobs.id[slot].0.wrapping_mul(37)) % (1 << 20);
        let looped = |frames: &[Texels], fps: f32| {
            frames[(clock as f32 * fps / TICKS_PER_SECOND as f32) as usize % frames.len()]
        };
        let frame = match since(world, mobs.mind[slot].attacked_at, ATTACK) {
            Some(age) => frames(Animation::Attack)
                [frames(Animation::Attack).len() * age as usize / ATTACK as usize],
            None if mobs.is_walking(slot) => looped(frames(Animation::Walk), graphic.fps),
            None => looped(frames(Animation::Idle), IDLE_FPS),
        };
        Self::standing(graphic, frame, facing, foot(world, slot, blend))
    }

    pub fn standing(graphic: &'a Arc<Graphic>, frame: Texels, facing: Facing, foot: Point) -> Self {
        let scale = 1.0 / graphic.pixels_per_cell;
        let size = Point::new(frame.width as f32, frame.height as f32) * scale;
        let corner = foot - Point::new(size.x / 2.0, size.y - graphic.foot * scale);
        Self {
            graphic,
            frame,
            mirrored: graphic.is_mirrored(facing),
            area: Area { corner, size },
            foot,
        }
    }

    /// The pixel of the graphic's image that is drawn at `point`.
    pub fn texel_at(&self, point: Point) -> Option<(u32, u32)> {
        let Point { x, y } = (point - self.area.corner) * self.graphic.pixels_per_cell;
        let Texels { width, height, .. } = self.frame;
        let (x, y) = ((x as u32).min(width - 1), (y as u32).min(height - 1));
        let x = if self.mirrored { width - 1 - x } else { x };
        self.area.contains(point).then_some((self.frame.x + x, self.frame.y + y))
    }
}

#[inline]
pub fn foot(world: &World, slot: Slot, blend: f32) -> Point {
    let now = world.mobs.position[slot];
    now - (now - world.mobs.before[slot]) * (1.0 - blend)
}

/// Greater is nearer the viewer. Of two at one depth, the higher slot is on top.
#[inline]
pub fn depth(foot: Point) -> i32 {
    (foot.y * DEPTHS_A_CELL) as i32
}

/// The ticks since `moment`, while they are fewer than `span`.
#[inline]
pub fn since(world: &World, moment: Option<Tick>, span: Tick) -> Option<Tick> {
    moment.map(|tick| world.tick.saturating_sub(tick + 1)).filter(|&age| age < span)
}

/// Alive, or still dying.
#[inline]
pub fn is_drawn(world: &World, slot: Slot) -> bool {
    world.mobs.is_alive(slot) || since(world, world.mobs.mind[slot].hurt_at, DYING).is_some()
}

/// A label gives way to the health bar and the chat bubble, and to death.
pub fn may_show_label(world: &World, slot: Slot) -> bool {
    let mind = &world.mobs.mind[slot];
    world.mobs.is_alive(slot)
        && mind.talks_until < world.tick.max(1)
        && since(world, mind.hurt_at, HEALTH_BAR).is_none()
}

/// No frame of any mob on this map is drawn farther than this from where the mob is, in cells.
pub fn reach(world: &World) -> f32 {
    let cast = world.cast.iter().map(|&species| world.level.species(species).graphic.reach);
    // Between two ticks a mob is drawn up to a step behind.
    cast.fold(2.0, f32::max) + 1.5
}
