//! The spacing of version 2. Its result depends on the order of the mobs, so it cannot use threads.

use crate::content::Point;
use crate::sim::{Id, Random, Slot, World};

/// The share of an overlap that one tick removes. With all of it, several pushes would overshoot.
const FIRMNESS: f32 = 0.5;
/// In cells a tick. It is more than mobs walk, and too little to look like a jump.
const LONGEST_PUSH: f32 = 0.12;
/// Of each bucket, a mob looks at no more mobs than this. A pile of thousands then costs no more
/// for each mob than a crowd, and still comes apart.
const MOST_PER_BUCKET: usize = 8;
const FEWEST_BUCKETS: usize = 64;
/// Rows of buckets start this far apart in the hash table. Any large odd number would do.
const ROW_STRIDE: u32 = 40_503;
/// A little readiness to give way, so that two mobs who stand still share a push.
const READINESS_WHEN_STANDING: f32 = 0.001;

/// Working memory: a spatial hash that is filled anew in each tick.
#[derive(Clone, Default)]
pub struct OldSpacing {
    /// For each bucket, the last mob that was put in.
    last: Vec<Option<Slot>>,
    bodies: Vec<Body>,
}

/// All that the pushes need of one mob, side by side in memory.
#[derive(Clone, Copy, Default)]
struct Body {
    position: Point,
    /// The mob that was put into its bucket before it.
    previous: Option<Slot>,
    can_be_pushed: bool,
    velocity: Point,
    push: Point,
}

impl Body {
    /// Mostly its speed towards the other mob.
    #[inline]
    fn readiness_to_give_way(&self, towards_other: Point) -> f32 {
        let speed = self.velocity.dot(towards_other).max(0.0);
        if self.can_be_pushed { speed + READINESS_WHEN_STANDING } else { 0.0 }
    }
}

impl OldSpacing {
    fn clear(&mut self, entities: usize) {
        self.last.clear();
        self.last.resize(bucket_count(entities), None);
        self.bodies.clear();
        self.bodies.resize(entities, Body::default());
    }

    /// A mob meets those that are already in the hash, and is then put in. So each pair meets once.
    fn add(&mut self, slot: Slot, id: Id, mut body: Body, distance: f32) {
        // A bucket is twice as wide as the spacing, so all neighbours are in the nearest four.
        let in_buckets = body.position * (0.5 / distance);
        let left = (in_buckets.x - 0.5) as u32;
        let top = (in_buckets.y - 0.5) as u32;

        // The processor cannot predict which mobs overlap. So there is no `if`: each one is written
        // to the list, and the end of the list moves on only for those that do.
        let mut overlapping = [slot; 4 * MOST_PER_BUCKET];
        let mut count = 0;
        for (right, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let mut next = self.last[self.bucket(left.wrapping_add(right), top.wrapping_add(down))];
            for _ in 0..MOST_PER_BUCKET {
                let Some(other) = next else { break };
                let Body { position, previous, .. } = self.bodies[other];
                overlapping[count] = other;
                count +=
                    usize::from(body.position.distance_squared(position) < distance * distance);
                next = previous;
            }
        }
        for &other in &overlapping[..count] {
            push_apart(&mut body, id, &mut self.bodies[other], distance);
        }

        let bucket = self.bucket(in_buckets.x as u32, in_buckets.y as u32);
        body.previous = self.last[bucket].replace(slot);
        self.bodies[slot] = body;
    }

    #[inline]
    fn bucket(&self, column: u32, row: u32) -> usize {
        column.wrapping_add(row.wrapping_mul(ROW_STRIDE)) as usize & (self.last.len() - 1)
    }
}

fn bucket_count(entities: usize) -> usize {
    (2 * entities).next_power_of_two().max(FEWEST_BUCKETS)
}

/// Adds to the pushes of two mobs that overlap. If they are at one point, `a`'s id picks a direction.
#[inline]
fn push_apart(a: &mut Body, id_of_a: Id, b: &mut Body, spacing: f32) {
    let offset = b.position - a.position;
    let distance = offset.length();
    let direction = if distance > 0.0 {
        offset * (1.0 / distance)
    } else {
        Random(id_of_a.0.into()).in_disc(1.0).unit()
    };
    let weight_a = a.readiness_to_give_way(direction);
    let weight_b = b.readiness_to_give_way(direction * -1.0);
    if weight_a + weight_b == 0.0 {
        return;
    }
    let push = direction * (FIRMNESS * (spacing - distance) / (weight_a + weight_b));
    a.push = a.push - push * weight_a;
    b.push = b.push + push * weight_b;
}

impl World {
    pub(crate) fn keep_mobs_apart_in_turn(&mut self) {
        self.old_spacing.clear(self.mobs.len());
        for slot in self.mobs.slots() {
            if self.mobs.is_alive(slot) {
                let body = self.old_body(slot);
                self.old_spacing.add(slot, self.mobs.id[slot], body, self.level.spacing);
            }
        }
        for slot in self.mobs.slots() {
            let push = self.old_spacing.bodies[slot].push;
            if push != Point::default() {
                self.old_push(slot, push);
            }
        }
    }

    fn old_body(&self, slot: Slot) -> Body {
        let is_walking = self.mobs.is_walking(slot);
        Body {
            position: self.mobs.position[slot],
            can_be_pushed: !self.mobs.is_player(slot) && self.can_move(slot),
            velocity: if is_walking { self.mobs.motion[slot].velocity } else { Point::default() },
            ..Body::default()
        }
    }

    /// Moves a mob together with the rest of its step. If a wall is in the way, it slides along it.
    fn old_push(&mut self, slot: Slot, push: Point) {
        let push = push * (LONGEST_PUSH / push.length()).min(1.0);
        let from = self.mobs.position[slot];
        let is_walking = self.mobs.is_walking(slot);
        let step_end = if is_walking { self.mobs.motion[slot].to } else { from };
        for shift in [push, Point::new(push.x, 0.0), Point::new(0.0, push.y)] {
            let to = from + shift;
            if self.map.is_area_open(from.cell(), to.cell())
                && self.map.is_area_open(to.cell(), (step_end + shift).cell())
            {
                self.mobs.position[slot] = to;
                self.mobs.motion[slot].to = step_end + shift;
                return;
            }
        }
    }
}
