//! Why a list misses no enemy.
//!
//! A list holds the enemies that were within a mob's view distance plus a margin. It is used for
//! [`LIFETIME`] ticks. In that time, two mobs that keep to the speed limit cannot cross the margin.
//!
//! Nothing relies on the game to keep that limit. A mob that breaks it is a *jumper*: it was pushed,
//! came back to life, or is the player. A jumper is added to the lists around it at once.

use crate::content::Eyes;
use crate::sim::Scene;
use std::f32::consts::SQRT_2;

/// For how many ticks a list is used. Longer means fewer renewals, but a wider margin.
pub const LIFETIME: u32 = 20;
/// The speed limit is this many times the fastest species' speed, because positions are rounded.
const SPEED_TOLERANCE: f32 = 1.03;
/// A mob loses part of a tick at the end of a step, and catches up in the next tick. So it can be
/// up to one tick ahead of its speed. This allows a little more.
const TICKS_AHEAD: f32 = 1.5;

/// All are in cells.
#[derive(Clone, Copy, Default)]
pub struct Limits {
    /// For each tick.
    pub speed: f32,
    /// A mob that gets farther ahead of the speed limit than this is a jumper.
    pub most_lead: f32,
    margin: f32,
    /// The longest view distance plus the margin.
    pub longest_range: f32,
}

impl Limits {
    pub fn of(scene: Scene) -> Self {
        // Where diagonal steps are cheap, a mob covers more ground than its speed says.
        let on_diagonal = (SQRT_2 / scene.map.diagonal_cost as f32).max(1.0);
        let mut speed: f32 = 0.0;
        let mut longest_view: f32 = 0.0;
        for id in scene.spawned_species {
            let species = &scene.species[usize::from(id.0)];
            speed = speed.max(species.speed * on_diagonal * SPEED_TOLERANCE);
            longest_view = longest_view.max(species.eyes.view_distance);
        }
        let most_lead = TICKS_AHEAD * speed + Eyes::ROUNDING;
        let longest_walk = (LIFETIME - 1) as f32 * speed + most_lead;
        let margin = 2.0 * longest_walk + Eyes::ROUNDING;
        Self { speed, most_lead, margin, longest_range: longest_view + margin }
    }

    /// How far the list of a mob with these eyes reaches.
    #[inline(always)]
    pub fn range(self, eyes: &Eyes) -> f32 {
        eyes.view_distance + self.margin
    }
}
