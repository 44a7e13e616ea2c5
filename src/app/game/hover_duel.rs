//! Two hover variants take turns on real frames, since a GPU read costs what it waits for.

use super::Game;
use crate::content::Point;
use crate::lab::Costs;
use crate::measure::statistics::{Ratio, Summary};
use crate::measure::{Counter, Counters, Phase, Sample, Stopwatch, clock};
use crate::pose::{self, Pose};
use crate::sandbox::Sandbox;
use crate::sim::{Slot, World};
use crate::techniques::ActiveVariants;
use crate::techniques::Technique;
use crate::techniques::hover::{self, Decoded, Pixels, RunningHover};
use crate::techniques::mode::{Mode, Settings};
use std::num::NonZeroUsize;

/// In a round, each side has one turn.
const ROUNDS: usize = 14;
const FRAMES_A_TURN: usize = 3;
/// The smallest change that the mean of a turn can show.
pub fn step_ms() -> f64 {
    clock::step_ms() / FRAMES_A_TURN as f64
}

pub struct HoverDuel {
    sides: [RunningHover; 2],
    cursor: Point,
    scratch: Vec<(i32, Slot)>,
    frames: Vec<DuelFrame>,
}

struct DuelFrame {
    side: usize,
    hover: Sample,
    /// The whole frame's time. It is known only when the next frame begins.
    ms: f64,
}

/// For one frame; each pair is A's and then B's.
pub struct HoverTimes {
    pub hover: Costs,
    /// The whole frame's times, with hover's allocations.
    pub frame: Costs,
    pub readbacks: [f64; 2],
}

impl HoverDuel {
    /// Nothing if both sides hover alike, or if there is no mob to point at.
    pub fn new(
        sandbox: &Sandbox,
        modes: [Mode; 2],
        caches: [NonZeroUsize; 2],
        centre: Point,
    ) -> Option<Self> {
        let [a, b] = modes;
        if !a.differs(b, Technique::Hover) && caches[0] == caches[1] {
            return None;
        }
        let world = &sandbox.world;
        let cursor = match (sandbox.hovered, sandbox.cursor) {
            (Some(_), Some(cursor)) => cursor,
            _ => middle_of_nearest_mob(world, centre)?,
        };
        let mut sides = [0, 1].map(|side| {
            ActiveVariants::hover_alone(
                modes[side],
                Settings { cache: caches[side], ..sandbox.settings() },
            )
        });
        for side in &mut sides {
            for &species in &world.spawned_species {
                let graphic = &world.level.species(species).graphic;
                side.appear(graphic, &mut Decoded::default(), &mut Counters::default());
            }
        }
        let scratch = Vec::with_capacity(world.mobs.len());
        Some(Self { sides, cursor, scratch, frames: Vec::new() })
    }

    /// One frame more than the rounds have is played, to learn how long their last one took.
    pub fn progress(&self) -> f32 {
        self.frames.len() as f32 / (2 * ROUNDS * FRAMES_A_TURN + 1) as f32
    }

    pub fn play_frame(&mut self, game: &Game, pixels: &mut dyn Pixels, last_frame_ms: f64) {
        if let Some(last) = self.frames.last_mut() {
            last.ms = last_frame_ms;
        }
        // A B B A, so that neither side always follows the other.
        let turn = self.frames.len() / FRAMES_A_TURN;
        let side = turn.div_ceil(2) % 2;
        let mut sample = Sample::default();
        let mut watch = Stopwatch::start();
        hover::mob_under(
            &game.sandbox.world,
            &game.sandbox.nearby,
            self.cursor,
            game.pace.blend(),
            &mut self.scratch,
            |graphic, texel| self.sides[side].is_hit(graphic, texel, pixels, &mut sample.counters),
        );
        watch.lap(Phase::Hover, &mut sample);
        self.frames.push(DuelFrame { side, hover: sample, ms: 0.0 });
    }

    pub fn times(&self) -> HoverTimes {
        HoverTimes {
            hover: self.costs(|frame| frame.hover[Phase::Hover].ms),
            frame: self.costs(|frame| frame.ms),
            readbacks: self.means(|frame| frame.hover.counters[Counter::Readbacks] as f64),
        }
    }

    fn costs(&self, ms: fn(&DuelFrame) -> f64) -> Costs {
        let times = [self.turns(0, ms), self.turns(1, ms)];
        // A coarse clock reads 0 for a short turn. Dividing by that would invent a speed-up.
        let [a, b]: [Vec<f64>; 2] =
            times.each_ref().map(|times| times.iter().map(|ms| ms.max(step_ms())).collect());
        Costs {
            ratio: Ratio::paired(&a, &b),
            ms: times.map(|times| Summary::of(times).median),
            allocations: self.means(|frame| frame.hover[Phase::Hover].allocations as f64),
            bytes: self.means(|frame| frame.hover[Phase::Hover].bytes as f64),
        }
    }

    fn means(&self, value: fn(&DuelFrame) -> f64) -> [f64; 2] {
        [0, 1].map(|side| Summary::of(self.turns(side, value)).mean)
    }

    /// The mean of `value` in each of one side's turns.
    fn turns(&self, side: usize, value: fn(&DuelFrame) -> f64) -> Vec<f64> {
        let turns = self.frames.chunks_exact(FRAMES_A_TURN).filter(|turn| turn[0].side == side);
        turns.map(|turn| Summary::of(turn.iter().map(value)).mean).collect()
    }
}

fn middle_of_nearest_mob(world: &World, to: Point) -> Option<Point> {
    let has_pixels = |slot: Slot| {
        world.mobs.player() != Some(slot)
            && pose::is_drawn(world, slot)
            && !world.species(slot).graphic.blank
    };
    let slot = world.mobs.nearest(to, has_pixels)?;
    Some(Pose::of(world, slot, 1.0).area.centre())
}
