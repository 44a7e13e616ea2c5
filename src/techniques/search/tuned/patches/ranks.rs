//! The nearest enemy that each mob of a batch has found so far.
//!
//! A rank is 64 bits: those of a squared distance, followed by those of a slot. So the lowest rank
//! is the nearest entity and, among equally near ones, the lowest slot. Ranks are compared as
//! `f64`, because positive floats have the same order as their bits, and have a quicker `min`.
//!
//! Finding the lowest lane of a vector is slow. So each mob keeps four ranks, and the lowest is
//! found only at the end, for many mobs at once.

use crate::sim::Slot;
use crate::sim::tuned::vectors::lower;
use crate::techniques::search::tuned::Each;
use fearless_simd::{Bytes, Select, Simd, SimdBase};
use fearless_simd::{f32x8, f64x4, f64x8, mask32x8, u32x8, u64x4};

const SLOT_BITS: u32 = 32;
const SLOT_MASK: u64 = (1 << SLOT_BITS) - 1;
/// Higher than every real slot, so it loses every tie.
const NOBODY: u32 = u32::MAX;

#[repr(C, align(64))]
pub struct Ranks {
    four: Each<[f64; 4]>,
    lowest: Each<f64>,
}

impl Ranks {
    pub fn new() -> Self {
        Self { four: [[0.0; 4]; _], lowest: [0.0; _] }
    }

    /// "Nobody" starts at the view distance, so an entity beyond the view never wins.
    #[inline(always)]
    pub fn start(&mut self, looker: usize, view: f32) {
        self.four[looker] = [rank(view, NOBODY); 4];
    }

    #[inline(always)]
    pub fn offer(&mut self, looker: usize, distance: f32, slot: u32) {
        let best = &mut self.four[looker][0];
        *best = f64::from_bits(best.to_bits().min(rank(distance, slot).to_bits()));
    }

    #[inline(always)]
    pub fn offer_four<S: Simd>(&mut self, looker: usize, ranks: f64x4<S>) {
        let best = &mut self.four[looker];
        lower(f64x4::from_slice(ranks.simd, best), ranks).store_slice(best);
    }

    /// Finds the lowest rank of each of the first `lookers`, for [`Self::nearest`].
    #[inline(always)]
    pub fn settle<S: Simd>(&mut self, simd: S, lookers: usize) {
        let fours = self.four.as_chunks::<8>().0;
        let lowest = self.lowest.as_chunks_mut::<8>().0;
        for (fours, lowest) in fours.iter().zip(lowest).take(lookers.div_ceil(8)) {
            let ranks = fours.as_flattened().as_chunks::<8>().0;
            let front = lower_of_pairs(
                f64x8::load_array(simd, ranks[0]),
                f64x8::load_array(simd, ranks[1]),
            );
            let back = lower_of_pairs(
                f64x8::load_array(simd, ranks[2]),
                f64x8::load_array(simd, ranks[3]),
            );
            lower_of_pairs(front, back).store_array(lowest);
        }
    }

    /// The nearest enemy and its squared distance; or nobody and the squared view distance.
    #[inline(always)]
    pub fn nearest(&self, looker: usize) -> (Option<Slot>, f32) {
        let rank = self.lowest[looker].to_bits();
        (Slot::checked(rank as u32), f32::from_bits((rank >> SLOT_BITS) as u32))
    }

    pub fn copy(&mut self, from: usize, to: usize) {
        self.four[to] = self.four[from];
    }
}

#[inline(always)]
fn rank(distance: f32, slot: u32) -> f64 {
    f64::from_bits(u64::from(distance.to_bits()) << SLOT_BITS | u64::from(slot))
}

/// Four ranks that include the best of these eight entries.
#[inline(always)]
pub fn of_eight<S: Simd>(distances: f32x8<S>, slots: u32x8<S>, counts: mask32x8<S>) -> f64x4<S> {
    let never_wins = f32x8::splat(distances.simd, f32::INFINITY);
    // Each 64-bit lane holds a pair: the even lane in its lower half, the odd one in its upper.
    let distances = counts.select(distances, never_wins).bitcast::<u64x4<S>>();
    let slots = slots.bitcast::<u64x4<S>>();
    let even_ranks = (distances << SLOT_BITS) | (slots & SLOT_MASK);
    let odd_ranks = (distances & !SLOT_MASK) | (slots >> SLOT_BITS);
    lower(even_ranks.bitcast::<f64x4<S>>(), odd_ranks.bitcast::<f64x4<S>>())
}

/// Of sixteen ranks, the lower of each two neighbours.
#[inline(always)]
fn lower_of_pairs<S: Simd>(front: f64x8<S>, back: f64x8<S>) -> f64x8<S> {
    let (even, odd) = front.deinterleave(back);
    lower(even, odd)
}
