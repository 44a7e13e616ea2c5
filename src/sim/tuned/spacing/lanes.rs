//! Adds up the pushes in one band, for a vector of mobs at a time. It restates
//! [`World::pushes_on`], and a test holds it against that.

use super::band::{Sorted, SortedBand};
use crate::content::Point;
use crate::sim::tuned::prefetch::prefetch;
use crate::sim::tuned::vectors::{WIDEST, higher, load, store, width};
use crate::sim::walking::spacing::{FIRMNESS, PushSum, UNITS_PER_CELL};
use crate::sim::{Slot, World, reserve_total};
use fearless_simd::{Select, Simd, SimdBase, SimdFloat, SimdMask};
use std::ops::Range;

/// So many contacts are collected before they are worked off. Meanwhile the memory of their mobs
/// arrives in the cache.
const BATCH: usize = 256;
/// So many mobs stay in the cache anyway.
const MOST_IN_CACHE: usize = 10_000;

#[derive(Default)]
pub struct Contacts {
    /// The places of the pushers that overlap someone, vector by vector.
    pushers: Vec<u32>,
    vectors: Vec<Touched>,
    pub shifts: Vec<(Slot, Point)>,
}

/// A vector of mobs, of whom some overlap a pusher.
struct Touched {
    first: usize,
    /// A bit for each of those.
    lanes: u64,
    /// In [`Contacts::pushers`].
    pushers: Range<usize>,
}

/// The mobs of one vector.
struct Lanes<S: Simd> {
    x: S::f32s,
    y: S::f32s,
    slots: S::u32s,
    /// The square of the spacing. It is 0 for a mob of another band, so nobody overlaps that one.
    limit: S::f32s,
}

impl Contacts {
    pub fn make_room(&mut self, mobs: usize) {
        if self.pushers.len() < mobs + BATCH {
            self.pushers.resize(2 * mobs + 4 * BATCH, 0);
            reserve_total(&mut self.vectors, BATCH);
            reserve_total(&mut self.shifts, self.pushers.len());
        }
    }

    #[inline(always)]
    pub fn find_shifts<S: Simd>(&mut self, simd: S, band: &SortedBand, world: &World) {
        self.make_room(band.count());
        let mut count = 0;
        for first in (0..band.count()).step_by(width::<S>()) {
            let last = band.count().min(first + width::<S>()) - 1;
            let mobs = Lanes::load(simd, band, first, world.level.spacing);
            let mut found = 0;
            let mut lanes = 0;
            for stretch in band.stretches(first, last) {
                if !stretch.is_empty() {
                    let list = &mut self.pushers[count + found..];
                    let (more, more_lanes) = mobs.list_overlaps(band.pushers(), stretch, list);
                    found += more;
                    lanes |= more_lanes;
                }
            }
            if lanes != 0 {
                self.vectors.push(Touched { first, lanes, pushers: count..count + found });
                count += found;
            }
            if count >= BATCH || last + 1 == band.count() {
                self.work_off(simd, band, world);
                count = 0;
            }
        }
    }

    #[inline(always)]
    fn work_off<S: Simd>(&mut self, simd: S, band: &SortedBand, world: &World) {
        if world.mobs.len() > MOST_IN_CACHE {
            for touched in &self.vectors {
                for lane in set_bits(touched.lanes) {
                    let mob = Slot::new(band.all.slots[touched.first + lane] as usize);
                    prefetch(&world.mobs.species, mob);
                    prefetch(&world.mobs.ticks_left, mob);
                    prefetch(&world.mobs.motion, mob);
                    prefetch(&world.mobs.position, mob);
                }
            }
        }
        for touched in self.vectors.drain(..) {
            let mobs = Lanes::load(simd, band, touched.first, world.level.spacing);
            let slots = &band.all.slots[touched.first..][..WIDEST];
            let sums = mobs.add_pushes(
                simd,
                slots,
                touched.lanes,
                (band.pushers(), &self.pushers[touched.pushers]),
                world,
            );
            for lane in set_bits(sums.pushed) {
                let mob = Slot::new(slots[lane] as usize);
                let sum = PushSum {
                    x: sums.x[lane],
                    y: sums.y[lane],
                    is_stacked: sums.stacked & (1 << lane) != 0,
                };
                self.shifts.push((mob, world.shift_by(mob, sum)));
            }
        }
    }
}

struct Sums {
    x: [i32; WIDEST],
    y: [i32; WIDEST],
    /// A bit for each lane.
    stacked: u64,
    pushed: u64,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    fn load(simd: S, band: &SortedBand, first: usize, spacing: f32) -> Self {
        let y: S::f32s = load(simd, &band.all.y, first);
        let zero = S::f32s::splat(simd, 0.0);
        let limit = S::f32s::splat(simd, spacing * spacing);
        let limit = y.simd_ge(band.own_heights.start).select(limit, zero);
        let limit = y.simd_lt(band.own_heights.end).select(limit, zero);
        Self {
            x: load(simd, &band.all.x, first),
            y,
            slots: load(simd, &band.all.slots, first),
            limit,
        }
    }

    /// Writes the places of the pushers that overlap anyone to `list`. Returns how many those are,
    /// and a bit for each lane that is overlapped.
    #[inline(always)]
    fn list_overlaps(
        &self,
        pushers: &Sorted,
        stretch: Range<usize>,
        list: &mut [u32],
    ) -> (usize, u64) {
        let mut count = 0;
        let mut lanes = 0;
        let points = pushers.x[stretch.clone()].iter().zip(&pushers.y[stretch.clone()]);
        let others = points.zip(&pushers.slots[stretch.clone()]);
        // The processor cannot predict who overlaps. So there is no `if`: each pusher is written to
        // the list, and the end of the list moves on only for those that do.
        for (place, ((&x, &y), &slot)) in (stretch.start as u32..).zip(others) {
            let [dx, dy] = [self.x - x, self.y - y];
            let near = (dx * dx + dy * dy).simd_lt(self.limit).to_bitmask();
            let bits = near & !self.slots.simd_eq(slot).to_bitmask();
            list[count] = place;
            count += usize::from(bits != 0);
            lanes |= bits;
        }
        (count, lanes)
    }

    #[inline(always)]
    fn add_pushes(
        &self,
        simd: S,
        slots: &[u32],
        lanes: u64,
        (pushers, places): (&Sorted, &[u32]),
        world: &World,
    ) -> Sums {
        let mut yielding = [[0.0; WIDEST]; 3];
        for lane in set_bits(lanes) {
            let own = world.yielding(Slot::new(slots[lane] as usize));
            yielding[0][lane] = own.velocity.x;
            yielding[1][lane] = own.velocity.y;
            yielding[2][lane] = own.readiness;
        }
        let zero = S::f32s::splat(simd, 0.0);
        let velocity_x: S::f32s = load(simd, &yielding[0], 0);
        let velocity_y: S::f32s = load(simd, &yielding[1], 0);
        let readiness: S::f32s = load(simd, &yielding[2], 0);
        let limit = readiness.simd_gt(zero).select(self.limit, zero);
        let spacing = S::f32s::splat(simd, world.level.spacing);

        let mut sum_x = S::i32s::splat(simd, 0);
        let mut sum_y = sum_x;
        let mut stacked = 0;
        for place in places.iter().map(|&place| place as usize) {
            let slot = pushers.slots[place];
            let other = world.yielding(Slot::new(slot as usize));
            let dx = S::f32s::splat(simd, pushers.x[place]) - self.x;
            let dy = S::f32s::splat(simd, pushers.y[place]) - self.y;
            let squared = dx * dx + dy * dy;
            let overlaps = squared.simd_lt(self.slots.simd_eq(slot).select(zero, limit));
            let is_apart = squared.simd_gt(zero);
            stacked |= overlaps.to_bitmask() & !is_apart.to_bitmask();

            let distance = squared.sqrt();
            let inverse = S::f32s::splat(simd, 1.0) / distance;
            let [along_x, along_y] = [dx * inverse, dy * inverse];
            let own = higher(velocity_x * along_x + velocity_y * along_y, zero) + readiness;
            let others_speed = along_x * -other.velocity.x + along_y * -other.velocity.y;
            let others = higher(others_speed, zero) + other.readiness;
            let length =
                (spacing - distance) * (FIRMNESS * UNITS_PER_CELL) * (own / (own + others));
            let length = overlaps.select(length, zero);
            sum_x -= is_apart.select(along_x * length, zero).to_int::<S::i32s>();
            sum_y -= is_apart.select(along_y * length, zero).to_int::<S::i32s>();
        }

        let pushed = (!(sum_x | sum_y).simd_eq(0)).to_bitmask() | stacked;
        let mut sums = Sums { x: [0; WIDEST], y: [0; WIDEST], stacked, pushed };
        store(sum_x, &mut sums.x, 0);
        store(sum_y, &mut sums.y, 0);
        sums
    }
}

#[inline(always)]
fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDEST);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
