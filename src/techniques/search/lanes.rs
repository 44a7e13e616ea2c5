//! One mob's look into the grid. It is the rule of [`crate::Gaze::consider`], on sixteen entities
//! at once: the same sums in the same order, so that they round the same way.

use super::layer::Layer;
use crate::content::{Eyes, Point};
use crate::sim::{Scene, Slot};
use fearless_simd::{f32x16, mask32x16, prelude::*, u32x16};
use std::ops::Range;

pub const LANES: usize = 16;
/// Loses every tie.
const NOBODY: u32 = u32::MAX;

pub struct Seen {
    pub nearest: Option<Slot>,
    pub checks: u64,
    /// The columns and rows of the cells that it came to.
    pub cells: (Range<u32>, Range<u32>),
}

/// Looks nearby first, and farther only while someone nearer than the best could be there.
#[inline(always)]
pub fn look<S: Simd>(simd: S, layer: &Layer, slot: Slot, scene: Scene) -> Seen {
    let (here, eyes) = (scene.position(slot), scene.eyes(slot));
    let ahead = scene.mobs.facing[slot].vector();
    // Each lane remembers the best of those that have passed through it.
    let mut limit = f32x16::splat(simd, eyes.view_distance * eyes.view_distance);
    let mut best = u32x16::splat(simd, NOBODY);
    let (mut reach, mut checks) = (eyes.view_distance.min(layer.cells.size.y / 2.0), 0);
    loop {
        let corner = Point::new(reach + Eyes::ROUNDING, reach + Eyes::ROUNDING);
        let (columns, rows) = layer.cells.between(here - corner, here + corner);
        for row in rows.clone() {
            let run = layer.run(row, &columns);
            checks += run.len() as u64;
            // Lanes past the run's end hold others of this layer, for whom the rule is as good.
            let mut first = run.start;
            loop {
                let lanes = first..first + LANES;
                let x = f32x16::from_slice(simd, &layer.x[lanes.clone()]) - here.x;
                let y = f32x16::from_slice(simd, &layer.y[lanes.clone()]) - here.y;
                let other = u32x16::from_slice(simd, &layer.slots[lanes]);
                let (distance, along) = (x * x + y * y, x * ahead.x + y * ahead.y);
                let noticed = distance.simd_le(eyes.auto_aggro * eyes.auto_aggro)
                    | (along * along.abs()).simd_gt(distance * eyes.cone);
                let nearer =
                    distance.simd_lt(limit) | (distance.simd_eq(limit) & other.simd_lt(best));
                let mut wins = noticed & nearer & other.simd_ne(slot.index() as u32);
                if layer.enemies_of.is_none() {
                    wins = only_enemies(simd, wins, other, slot, scene);
                }
                (limit, best) = (wins.select(distance, limit), wins.select(other, best));
                first += LANES;
                if first >= run.end {
                    break;
                }
            }
        }
        let least = limit.reduce_min();
        if reach >= eyes.view_distance || least <= reach * reach {
            let nearest =
                limit.simd_eq(least).select(best, u32x16::splat(simd, NOBODY)).reduce_min();
            let nearest = (nearest != NOBODY).then(|| Slot::new(nearest as usize));
            return Seen { nearest, checks, cells: (columns, rows) };
        }
        reach = (reach * 4.0).min(least.sqrt() + Eyes::ROUNDING).min(eyes.view_distance);
    }
}

/// In a layer that all factions share, the stances are looked up one lane at a time.
#[inline(always)]
fn only_enemies<S: Simd>(
    simd: S,
    lanes: mask32x16<S>,
    others: u32x16<S>,
    slot: Slot,
    scene: Scene,
) -> mask32x16<S> {
    let (mut left, mut enemies) = (lanes.to_bitmask(), 0);
    while left != 0 {
        let lane = left.trailing_zeros() as usize;
        enemies |= u64::from(scene.are_enemies(slot, Slot::new(others[lane] as usize))) << lane;
        left &= left - 1;
    }
    mask32x16::from_bitmask(simd, enemies)
}
