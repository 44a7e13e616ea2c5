//! A byte for each entity, with a bit for each layer of the grid.

use fearless_simd::{prelude::*, u8x64};

/// Calls `visit` with the index of each byte that has `bit` set.
///
/// An `if` on each byte would be a coin toss, and the processor loses some 20 cycles for each
/// branch that it guesses wrong. This tests 64 bytes at once, and then visits only the hits.
#[inline(always)]
pub fn each_with<S: Simd>(simd: S, tags: &[u8], bit: u8, mut visit: impl FnMut(usize)) {
    for (first, chunk) in (0..).step_by(64).zip(tags.chunks(64)) {
        let mut hits = match chunk.len() {
            64 => (u8x64::from_slice(simd, chunk) & bit).simd_eq(bit).to_bitmask(),
            _ => chunk.iter().rev().fold(0, |hits, tag| hits << 1 | u64::from(tag & bit != 0)),
        };
        while hits != 0 {
            visit(first + hits.trailing_zeros() as usize);
            hits &= hits - 1;
        }
    }
}
