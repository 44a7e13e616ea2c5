//! What the mobs of one batch need to know about themselves, copied side by side.
//!
//! A mob first looks only as far as the enemy that it saw a tick ago. That is a guess: if it finds
//! nobody so near, it looks again, and farther.

use super::ranks::Ranks;
use crate::content::{Point, Species};
use crate::sim::tuned::vectors::{WIDEST, load, load_points, lower, store, width};
use crate::sim::{Scene, Slot, Status};
use crate::techniques::search::tuned::eyes::{eyes_of, facing_vectors};
use crate::techniques::search::tuned::{BATCH_SIZE, Each};
use fearless_simd::{Select, Simd, SimdBase};

/// Each further look reaches at most four times as far.
const REACH_GROWTH: f32 = 4.0 * 4.0;
/// The reach of one that does not look.
const BLIND: f32 = -1.0;

/// All distances here are squared. The arrays are aligned so that no vector crosses a cache line.
#[repr(C, align(64))]
pub struct Lookers {
    pub positions: Each<[f32; 2]>,
    pub facing_x: Each<f32>,
    pub facing_y: Each<f32>,
    pub aggro: Each<f32>,
    pub cone: Each<f32>,
    pub slots: Each<u32>,
    /// How far each one looks this time.
    pub reach: Each<f32>,
    pub ranks: Ranks,
    view: Each<f32>,
    species: Each<u32>,
    facings: Each<u32>,
    statuses: Each<u32>,
    /// Where the enemy that it saw a tick ago stands now; or its own position.
    guesses: Each<[f32; 2]>,
    /// Each one's index in the batch as it was fetched.
    members: Each<u8>,
    pub count: usize,
}

impl Lookers {
    pub fn new() -> Self {
        Self {
            positions: [[0.0; 2]; _],
            facing_x: [0.0; _],
            facing_y: [0.0; _],
            aggro: [0.0; _],
            cone: [0.0; _],
            slots: [0; _],
            reach: [0.0; _],
            ranks: Ranks::new(),
            view: [0.0; _],
            species: [0; _],
            facings: [0; _],
            statuses: [0; _],
            guesses: [[0.0; 2]; _],
            members: [0; _],
            count: 0,
        }
    }

    /// Only copies. The calculations are left to [`Self::prepare`], which has vectors.
    #[inline(always)]
    pub fn fetch(&mut self, members: &[u32], guesses: &[Option<Slot>], scene: Scene) {
        // When it knows that the arrays are equally long, the compiler tests an index once.
        let positions = &scene.mobs.position[..];
        let facings = &scene.mobs.facing[..positions.len()];
        let statuses = &scene.mobs.status[..positions.len()];
        let species = &scene.mobs.species[..positions.len()];
        let pair = |point: Point| [point.x, point.y];

        self.count = members.len();
        self.slots[..self.count].copy_from_slice(members);
        self.members = std::array::from_fn(|index| index as u8);
        for (index, (&slot, guess)) in members.iter().zip(guesses).enumerate() {
            let slot = slot as usize;
            self.positions[index] = pair(positions[slot]);
            self.facings[index] = facings[slot] as u32;
            self.statuses[index] = statuses[slot] as u32;
            self.species[index] = species[slot].0.into();
            self.guesses[index] = pair(positions[guess.map_or(slot, Slot::index)]);
        }
    }

    /// `usual_reach` is for those who have no guess.
    #[inline(always)]
    pub fn prepare<S: Simd>(&mut self, simd: S, scene: Scene, usual_reach: f32) {
        let count = self.count.min(BATCH_SIZE);
        for first in (0..count).step_by(width::<S>()) {
            self.look_up_eyes(simd, first, scene.species);
            self.look_up_facings(simd, first);
            self.choose_reach(simd, first, scene.mobs.player(), usual_reach);
        }
        for index in 0..count {
            self.ranks.start(index, self.view[index]);
        }
        self.blind_the_unused();
    }

    /// Writes the answers, and keeps the mobs that must look farther.
    #[inline(always)]
    pub fn finish<S: Simd>(&mut self, simd: S, answers: &mut [Option<Slot>], usual_reach: f32) {
        self.ranks.settle(simd, self.count);
        let mut kept = 0;
        for index in 0..self.count.min(BATCH_SIZE) {
            let (nearest, distance) = self.ranks.nearest(index);
            answers[usize::from(self.members[index])] = nearest;
            // Floats that are not negative have the order of their bits. `BLIND` is above them all.
            let reach = self.reach[index];
            if distance.to_bits() > reach.to_bits() {
                std::hint::cold_path();
                self.copy(index, kept);
                self.reach[kept] = (reach * REACH_GROWTH).max(usual_reach).min(distance);
                kept += 1;
            }
        }
        self.count = kept;
        self.blind_the_unused();
    }

    #[inline(always)]
    fn look_up_eyes<S: Simd>(&mut self, simd: S, first: usize, all_species: &[Species]) {
        let [view, aggro, cone] = eyes_of(simd, load(simd, &self.species, first), all_species);
        store(view * view, &mut self.view, first);
        store(aggro * aggro, &mut self.aggro, first);
        store(cone, &mut self.cone, first);
    }

    #[inline(always)]
    fn look_up_facings<S: Simd>(&mut self, simd: S, first: usize) {
        let (x, y) = facing_vectors(simd, load(simd, &self.facings, first));
        store(x, &mut self.facing_x, first);
        store(y, &mut self.facing_y, first);
    }

    #[inline(always)]
    fn choose_reach<S: Simd>(&mut self, simd: S, first: usize, player: Option<Slot>, usual: f32) {
        let (x, y) = load_points(simd, &self.positions, first);
        let (guess_x, guess_y) = load_points(simd, &self.guesses, first);
        let dx = guess_x - x;
        let dy = guess_y - y;
        let to_guess = dx * dx + dy * dy;
        let wanted = to_guess.simd_gt(0.0).select(to_guess, S::f32s::splat(simd, usual));
        let reach = lower(wanted, load(simd, &self.view, first));

        let slots: S::u32s = load(simd, &self.slots, first);
        let statuses: S::u32s = load(simd, &self.statuses, first);
        let player = player.map_or(u32::MAX, |player| player.index() as u32);
        let looks = statuses.simd_ne(Status::Dead as u32) & slots.simd_ne(player);
        store(looks.select(reach, S::f32s::splat(simd, BLIND)), &mut self.reach, first);
    }

    /// The last vector has lanes past the last mob.
    #[inline(always)]
    fn blind_the_unused(&mut self) {
        self.reach[self.count..self.count.next_multiple_of(WIDEST)].fill(BLIND);
    }

    fn copy(&mut self, from: usize, to: usize) {
        self.positions[to] = self.positions[from];
        self.facing_x[to] = self.facing_x[from];
        self.facing_y[to] = self.facing_y[from];
        self.aggro[to] = self.aggro[from];
        self.cone[to] = self.cone[from];
        self.slots[to] = self.slots[from];
        self.members[to] = self.members[from];
        self.ranks.copy(from, to);
    }
}
