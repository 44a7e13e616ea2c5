//! Adds up the pushes on a vector of mobs, with one lane for each.

use crate::content::Point;
use crate::sim::tuned::vectors::{WIDEST, higher, load, store};
use crate::sim::walking::spacing::{FIRMNESS, PushSum, UNITS_PER_CELL};
use crate::sim::{Slot, World};
use fearless_simd::{Select, Simd, SimdBase, SimdFloat, SimdMask};
use std::ops::Range;

/// Mobs, with an array for each field.
#[derive(Default)]
pub struct Columns {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub slots: Vec<u32>,
}

/// They have one length, so the compiler tests an index once.
pub struct ColumnSlices<'a> {
    x: &'a mut [f32],
    y: &'a mut [f32],
    slots: &'a mut [u32],
}

impl Columns {
    pub fn resize(&mut self, length: usize) {
        self.x.resize(length, 0.0);
        self.y.resize(length, 0.0);
        self.slots.resize(length, 0);
    }

    #[inline(always)]
    pub fn slices(&mut self) -> ColumnSlices<'_> {
        let length = self.x.len();
        ColumnSlices { x: &mut self.x, y: &mut self.y[..length], slots: &mut self.slots[..length] }
    }
}

impl ColumnSlices<'_> {
    #[inline(always)]
    pub fn set(&mut self, index: usize, position: Point, slot: u32) {
        self.x[index] = position.x;
        self.y[index] = position.y;
        self.slots[index] = slot;
    }
}

/// For the vector of `mobs` from `first` on, but only for those within `heights`. `near` is working
/// memory. It restates [`World::pushes_on`], and a test holds it against that.
#[inline(always)]
pub fn find_pushes<S: Simd>(
    simd: S,
    (mobs, first): (&Columns, usize),
    (pushers, stretch): (&Columns, Range<usize>),
    heights: &Range<f32>,
    world: &World,
    near: &mut [u32],
    shifts: &mut Vec<(Slot, Point)>,
) {
    let spacing = world.level.spacing;
    let x: S::f32s = load(simd, &mobs.x, first);
    let y: S::f32s = load(simd, &mobs.y, first);
    let slots: S::u32s = load(simd, &mobs.slots, first);
    let zero = S::f32s::splat(simd, 0.0);
    // Nothing is nearer than 0, so the other lanes never overlap anyone.
    let is_own = y.simd_ge(heights.start) & y.simd_lt(heights.end);
    let limit = is_own.select(S::f32s::splat(simd, spacing * spacing), zero);

    // The processor cannot predict who overlaps. So there is no `if`: each pusher is written to the
    // list, and the end of the list moves on only for those that do.
    let mut count = 0;
    let mut touched = 0;
    let places = pushers.x[stretch.clone()].iter().zip(&pushers.y[stretch.clone()]);
    for ((index, (&other_x, &other_y)), &other) in
        (stretch.start..).zip(places).zip(&pushers.slots[stretch])
    {
        let [dx, dy] = [x - other_x, y - other_y];
        let overlaps = ((dx * dx + dy * dy).simd_lt(limit) & !slots.simd_eq(other)).to_bitmask();
        near[count] = index as u32;
        count += usize::from(overlaps != 0);
        touched |= overlaps;
    }
    if touched == 0 {
        return;
    }

    let mut yielding = [[0.0; WIDEST]; 3];
    for lane in lanes(touched) {
        let own = world.yielding(Slot::new(mobs.slots[first + lane] as usize));
        yielding[0][lane] = own.velocity.x;
        yielding[1][lane] = own.velocity.y;
        yielding[2][lane] = own.readiness;
    }
    let velocity_x: S::f32s = load(simd, &yielding[0], 0);
    let velocity_y: S::f32s = load(simd, &yielding[1], 0);
    let readiness: S::f32s = load(simd, &yielding[2], 0);
    let limit = readiness.simd_gt(zero).select(limit, zero);

    let mut sum_x = S::i32s::splat(simd, 0);
    let mut sum_y = sum_x;
    let mut stacked = 0;
    for &index in &near[..count] {
        let index = index as usize;
        let slot = pushers.slots[index];
        let other = world.yielding(Slot::new(slot as usize));
        let dx = S::f32s::splat(simd, pushers.x[index]) - x;
        let dy = S::f32s::splat(simd, pushers.y[index]) - y;
        let squared = dx * dx + dy * dy;
        let overlaps = squared.simd_lt(limit) & !slots.simd_eq(slot);
        let is_apart = squared.simd_gt(zero);
        stacked |= (overlaps & !is_apart).to_bitmask();

        let distance = squared.sqrt();
        let inverse = S::f32s::splat(simd, 1.0) / distance;
        let [along_x, along_y] = [dx * inverse, dy * inverse];
        let own = higher(velocity_x * along_x + velocity_y * along_y, zero) + readiness;
        let others = higher(along_x * -other.velocity.x + along_y * -other.velocity.y, zero)
            + other.readiness;
        let depth = S::f32s::splat(simd, spacing) - distance;
        let length = depth * (FIRMNESS * UNITS_PER_CELL) * (own / (own + others));
        let counts = overlaps & is_apart;
        sum_x -= counts.select(along_x * length, zero).to_int::<S::i32s>();
        sum_y -= counts.select(along_y * length, zero).to_int::<S::i32s>();
    }

    let mut sums = [[0; WIDEST]; 2];
    store(sum_x, &mut sums[0], 0);
    store(sum_y, &mut sums[1], 0);
    let is_pushed = !(sum_x | sum_y).simd_eq(0);
    for lane in lanes(is_pushed.to_bitmask() | stacked) {
        let mob = Slot::new(mobs.slots[first + lane] as usize);
        let sum =
            PushSum { x: sums[0][lane], y: sums[1][lane], is_stacked: stacked & (1 << lane) != 0 };
        shifts.push((mob, world.shift_by(mob, sum)));
    }
}

/// The lanes whose bits are set.
#[inline(always)]
fn lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize % WIDEST);
        bits &= bits.wrapping_sub(1);
        lane
    })
}
