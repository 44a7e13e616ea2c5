//! Keeps mobs apart: two that are nearer than the level's spacing are pushed away from each other.
//!
//! The one that walks into the other gives way. So a crowd does not crush its front row, and those
//! who come late slide around it and surround their target.
//!
//! Each push is found from where everyone stood before any push, and is a sum of whole numbers. So
//! no order, layout or number of threads can change it.

use crate::content::Point;
use crate::sim::{Random, Slot, World};

/// The share of an overlap that one tick removes. With all of it, several pushes would overshoot.
pub const FIRMNESS: f32 = 0.5;
/// In cells a tick. It is more than mobs walk, and too little to look like a jump.
const LONGEST_PUSH: f32 = 0.12;
/// A little readiness to give way, so that two mobs who stand still share a push.
const READINESS_WHEN_STANDING: f32 = 0.001;
/// Pushes are added up in these units.
pub const UNITS_PER_CELL: f32 = 65_536.0;
/// Of the mobs in one square, only so many push: those with the lowest ids. All are pushed. A pile
/// of thousands then costs no more for each mob than a crowd, and still comes apart. With half as
/// many, a large crowd presses its front row into one heap.
pub const PUSHERS_PER_SQUARE: usize = 12;

/// How a mob gives way. For one that cannot be pushed, all is zero.
#[derive(Clone, Copy, Default)]
pub struct Yielding {
    pub velocity: Point,
    pub readiness: f32,
}

/// The sum of the pushes on one mob.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PushSum {
    pub x: i32,
    pub y: i32,
    /// A pusher stands on the very same point, so its push has no direction.
    pub is_stacked: bool,
}

impl Yielding {
    /// Mostly its speed towards the other mob.
    fn towards(self, direction: Point) -> f32 {
        self.velocity.dot(direction).max(0.0) + self.readiness
    }
}

/// How many squares a cell has along one side. A square is at least as wide as the spacing, and the
/// number is a power of two, so nothing is rounded.
pub fn squares_per_cell(spacing: f32) -> f32 {
    if spacing > 0.5 {
        1.0
    } else if spacing > 0.25 {
        2.0
    } else {
        4.0
    }
}

impl World {
    /// The rule. It looks at every mob, so a large world uses `tuned/spacing/` instead.
    pub(crate) fn pushes_on(&self, mob: Slot) -> PushSum {
        let spacing = self.level.spacing;
        let yielding = self.yielding(mob);
        let mut sum = PushSum::default();
        if !self.mobs.is_alive(mob) || yielding.readiness == 0.0 {
            return sum;
        }
        for other in self.mobs.slots() {
            let offset = self.mobs.position[other] - self.mobs.position[mob];
            let overlaps = other != mob && offset.dot(offset) < spacing * spacing;
            if !overlaps || !self.is_pusher(other) {
                continue;
            }
            let distance = offset.length();
            if distance == 0.0 {
                sum.is_stacked = true;
                continue;
            }
            let direction = offset * (1.0 / distance);
            let own = yielding.towards(direction);
            let others = self.yielding(other).towards(direction * -1.0);
            let length =
                (spacing - distance) * (FIRMNESS * UNITS_PER_CELL) * (own / (own + others));
            sum.x -= (direction.x * length) as i32;
            sum.y -= (direction.y * length) as i32;
        }
        sum
    }

    fn is_pusher(&self, mob: Slot) -> bool {
        let scale = squares_per_cell(self.level.spacing);
        let square = |slot: Slot| (self.mobs.position[slot] * scale).cell();
        let earlier = self.mobs.slots().take(mob.index());
        let ahead =
            earlier.filter(|&other| self.mobs.is_alive(other) && square(other) == square(mob));
        self.mobs.is_alive(mob) && ahead.count() < PUSHERS_PER_SQUARE
    }

    #[inline]
    pub(crate) fn yielding(&self, mob: Slot) -> Yielding {
        if self.mobs.is_player(mob) || !self.can_move(mob) {
            return Yielding::default();
        }
        let is_walking = self.mobs.is_walking(mob);
        let velocity = if is_walking { self.mobs.motion[mob].velocity } else { Point::default() };
        Yielding { velocity, readiness: READINESS_WHEN_STANDING }
    }

    /// How far these pushes move a mob. If a wall is in the way, it slides along it.
    #[inline(always)]
    pub(crate) fn shift_by(&self, mob: Slot, sum: PushSum) -> Point {
        let mut push = Point::new(sum.x as f32, sum.y as f32) * (1.0 / UNITS_PER_CELL);
        if sum.is_stacked {
            push = push + Random(self.mobs.id[mob].0.into()).in_disc(LONGEST_PUSH);
        }
        push = push * (LONGEST_PUSH / push.length().max(LONGEST_PUSH));

        // The rest of a mob's step moves with it.
        let position = self.mobs.position[mob];
        let step_end = if self.mobs.is_walking(mob) { self.mobs.motion[mob].to } else { position };
        if stays_in_its_cell(position, push) && stays_in_its_cell(step_end, push) {
            return push;
        }
        for shift in [push, Point::new(push.x, 0.0), Point::new(0.0, push.y)] {
            let to = (position + shift).cell();
            if self.map.is_area_open(position.cell(), to)
                && self.map.is_area_open(to, (step_end + shift).cell())
            {
                return shift;
            }
        }
        Point::default()
    }

    #[inline]
    pub(crate) fn shift(&mut self, mob: Slot, shift: Point) {
        self.mobs.position[mob] = self.mobs.position[mob] + shift;
        self.mobs.motion[mob].to = self.mobs.motion[mob].to + shift;
    }
}

#[inline(always)]
fn stays_in_its_cell(point: Point, shift: Point) -> bool {
    let moved = point + shift;
    (moved.x.floor() == point.x.floor()) & (moved.y.floor() == point.y.floor())
}
