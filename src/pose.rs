//! How a mob looks at one moment: its frame, rectangle and depth. Drawing and hover both ask
//! here, which is why the pixel tested is the pixel drawn.

use crate::content::{
    Animation, Area, Facing, Graphic, Point, TICKS_PER_SECOND, Texels, Tick, ticks,
};
use crate::sim::{DYING_TIME, Slot, World};
use std::sync::Arc;

/// How long a health bar shows after a hit.
pub const HEALTH_BAR_TIME: Tick = ticks(1.0);
const ATTACK_TIME: Tick = ticks(0.3);
const IDLE_FPS: f32 = 2.5;
/// Depth is a small whole number, so that drawing can use a counting sort.
const DEPTHS_PER_CELL: f32 = 16.0;
/// Each id is this many ticks further into its animation, so that a crowd does not march in step.
const ANIMATION_OFFSET_PER_ID: Tick = 37;
/// The animation clock starts again after this many ticks, because a large `f32` is not exact.
const ANIMATION_CLOCK_PERIOD: Tick = 1 << 20;
/// In cells. The reach of a graphic is taken to be at least this.
const MIN_GRAPHIC_REACH: f32 = 2.0;
/// In cells. Between two ticks, a mob is drawn up to one step behind its position.
const MAX_STEP_LENGTH: f32 = 1.5;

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
    /// `blend` is the moment between two ticks: 0 is the tick before the last, and 1 is the last.
    #[inline]
    pub fn of(world: &'a World, slot: Slot, blend: f32) -> Self {
        let graphic = &world.species(slot).graphic;
        let frame = current_frame(world, slot, graphic);
        Self::standing(graphic, frame, world.mobs.facing[slot], foot(world, slot, blend))
    }

    /// The pose of any frame that stands at `foot`.
    pub fn standing(graphic: &'a Arc<Graphic>, frame: Texels, facing: Facing, foot: Point) -> Self {
        let cells_per_pixel = 1.0 / graphic.pixels_per_cell;
        let size = Point::new(frame.width as f32, frame.height as f32) * cells_per_pixel;
        let foot_in_frame = Point::new(size.x / 2.0, size.y - graphic.foot * cells_per_pixel);
        let area = Area { corner: foot - foot_in_frame, size };
        Self { graphic, frame, mirrored: graphic.is_mirrored(facing), area, foot }
    }

    /// The pixel of the graphic's image that is drawn at `point`, as x and y.
    pub fn texel_at(&self, point: Point) -> Option<(u32, u32)> {
        if !self.area.contains(point) {
            return None;
        }
        let in_frame = (point - self.area.corner) * self.graphic.pixels_per_cell;
        // Rounding can put a point on the edge just outside the frame.
        let last_column = self.frame.width - 1;
        let last_row = self.frame.height - 1;
        let mut column = (in_frame.x as u32).min(last_column);
        let row = (in_frame.y as u32).min(last_row);
        if self.mirrored {
            column = last_column - column;
        }
        Some((self.frame.x + column, self.frame.y + row))
    }
}

#[inline]
fn current_frame(world: &World, slot: Slot, graphic: &Graphic) -> Texels {
    let facing = world.mobs.facing[slot];
    if let Some(age) = ticks_since(world, world.mobs.mind[slot].attacked_at.tick(), ATTACK_TIME) {
        let frames = graphic.frames(Animation::Attack, facing);
        frames[frames.len() * age as usize / ATTACK_TIME as usize]
    } else if world.mobs.is_walking(slot) {
        frame_in_loop(world, slot, graphic.frames(Animation::Walk, facing), graphic.fps)
    } else {
        frame_in_loop(world, slot, graphic.frames(Animation::Idle, facing), IDLE_FPS)
    }
}

#[inline]
fn frame_in_loop(world: &World, slot: Slot, frames: &[Texels], fps: f32) -> Texels {
    let offset = world.mobs.id[slot].0.wrapping_mul(ANIMATION_OFFSET_PER_ID);
    let clock = world.tick.wrapping_add(offset) % ANIMATION_CLOCK_PERIOD;
    let frames_played = (clock as f32 * fps / TICKS_PER_SECOND as f32) as usize;
    frames[frames_played % frames.len()]
}

/// Where a mob stands at a moment between two ticks. See [`Pose::of`] for `blend`.
#[inline]
pub fn foot(world: &World, slot: Slot, blend: f32) -> Point {
    let position = world.mobs.position[slot];
    let last_move = position - world.mobs.previous_position[slot];
    position - last_move * (1.0 - blend)
}

/// Greater is nearer the viewer. Of two at one depth, the higher slot is on top.
#[inline]
pub fn depth(foot: Point) -> i32 {
    (foot.y * DEPTHS_PER_CELL) as i32
}

/// The ticks since `moment`, while they are fewer than `span`.
#[inline]
pub fn ticks_since(world: &World, moment: Option<Tick>, span: Tick) -> Option<Tick> {
    // Between ticks, `world.tick` is already one more than the number of the last tick.
    let age = world.tick.saturating_sub(moment? + 1);
    if age < span { Some(age) } else { None }
}

/// Alive, or still dying.
#[inline]
pub fn is_drawn(world: &World, slot: Slot) -> bool {
    world.mobs.is_alive(slot)
        || ticks_since(world, world.mobs.mind[slot].hurt_at.tick(), DYING_TIME).is_some()
}

/// A name label is hidden while its mob is dead, or shows a chat bubble or a health bar.
pub fn may_show_label(world: &World, slot: Slot) -> bool {
    let mind = &world.mobs.mind[slot];
    // `talks_until` is 0 for a mob that has never talked, which must not count in tick 0.
    let shows_bubble = mind.talks_until > 0 && mind.talks_until >= world.tick;
    let shows_health_bar = ticks_since(world, mind.hurt_at.tick(), HEALTH_BAR_TIME).is_some();
    world.mobs.is_alive(slot) && !shows_bubble && !shows_health_bar
}

/// No frame of any mob on this map is drawn farther than this from where the mob is, in cells.
pub fn reach(world: &World) -> f32 {
    let mut farthest = MIN_GRAPHIC_REACH;
    for &species in &world.spawned_species {
        farthest = farthest.max(world.level.species(species).graphic.reach);
    }
    farthest + MAX_STEP_LENGTH
}
