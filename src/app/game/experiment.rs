//! The lab inside the window: a fork or a stress test, worked on for a slice of each frame while
//! the game stands still.

use super::Game;
use super::hover_duel::{self, HoverDuel, HoverTimes};
use super::timing::Contrast;
use crate::content::{Point, Tick, limits, ticks};
use crate::lab::{
    Comparison, Costs, Entrant, Limit, Limits, Race, RaceRules, Script, Spike, TimedTick,
};
use crate::measure::{Phase, Sample, clock, statistics::Verdict};
use crate::sandbox::Sandbox;
use crate::sim::Setup;
use crate::techniques::hover::Pixels;
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::{Technique, sound};
use std::num::NonZeroUsize;

// How much of a frame goes to measuring. Where drawing is slow it is more, since those frames only
// show progress.
const SHORTEST_SLICE_MS: f64 = 80.0;
const LONGEST_SLICE_MS: f64 = 400.0;

/// A keyframe holds no sounds. The longest clip, and then its time in the pool, last this long.
const LONGEST_WARM_UP: Tick = ticks(limits::CLIP_SECONDS as f32) + sound::EXPIRY;
/// A larger crowd gets a shorter warm-up: its mobs times its ticks are at most this many.
const WARM_UP_MOB_TICKS: Tick = 200_000;

/// A pause that is this many times the other side's slowest tick needs no statistics.
const CLEAR_PAUSE: f64 = 2.0;

pub enum Experiment {
    Fork { ticks: Box<Race>, hover: Option<HoverDuel>, spike: Option<Box<Spike>> },
    Stress(Box<Limit>),
}

/// What an experiment found.
pub enum ExperimentResult {
    Fork(Box<ForkResult>),
    Limits(Limits),
}

pub struct ForkResult {
    pub comparison: Comparison,
    /// The timed ticks of A and of B, each from the pass in which it was fastest.
    pub ticks: [Vec<Sample>; 2],
    /// The slowest of those.
    pub worst: [TimedTick; 2],
    /// Only if the two sides hover differently, and there was a mob to point at.
    pub hover: Option<HoverTimes>,
    /// The slowest spike that the game had in the same ticks.
    pub spike: Option<ReplayedSpike>,
}

pub struct ReplayedSpike {
    pub tick: Tick,
    pub first_ms: f64,
    /// Under A and under B.
    pub again_ms: [f64; 2],
}

/// One thing that a fork has timed: `tick`, `spikes`, `worst`, `frame`, or a technique by its name.
pub struct TimedPart {
    pub name: &'static str,
    pub costs: Costs,
    pub contrast: Contrast,
}

impl ForkResult {
    pub fn parts(&self) -> Vec<TimedPart> {
        let comparison = &self.comparison;
        // The clock is read for a pass as a whole.
        let step_ms =
            clock::step_ms() * comparison.rounds as f64 / f64::from(comparison.ticks.max(1));
        let part = |name: &'static str, costs: Costs, step_ms: f64| TimedPart {
            name,
            costs,
            contrast: Contrast::new(&costs, step_ms),
        };
        let mut parts = vec![
            part("tick", comparison.tick, step_ms),
            part("spikes", comparison.spikes, clock::step_ms()),
            part("worst", self.worst_ticks(), clock::step_ms()),
        ];
        for row in &comparison.techniques {
            let name = row.technique.key();
            match &self.hover {
                // Real frames replace the ticks, which have no GPU.
                Some(times) if row.technique == Technique::Hover => {
                    parts.push(part(name, times.hover, hover_duel::step_ms()));
                    parts.push(part("frame", times.frame, hover_duel::step_ms()));
                }
                _ => parts.push(part(name, row.costs, step_ms)),
            }
        }
        parts
    }

    /// One tick is too few for a verdict of its own, so it has that of all the spikes. But a pause
    /// of the collector is no noise: it came in every pass, and its shortest time is used.
    fn worst_ticks(&self) -> Costs {
        let [a, b] = self.worst;
        let mut costs = Costs { ms: [a.ms, b.ms], ..self.comparison.spikes };
        if a.phase == Phase::Collect && a.ms > CLEAR_PAUSE * b.ms {
            costs.ratio.verdict = Verdict::Faster;
        } else if b.phase == Phase::Collect && b.ms > CLEAR_PAUSE * a.ms {
            costs.ratio.verdict = Verdict::Slower;
        }
        costs
    }

    pub fn part(&self, name: &str) -> Option<TimedPart> {
        self.parts().into_iter().find(|part| part.name == name)
    }
}

impl Experiment {
    /// Hover is timed on the mob under the cursor, or else on the one nearest to `centre`.
    pub fn fork(game: &Game, modes: [Mode; 2], caches: [NonZeroUsize; 2], centre: Point) -> Self {
        let settings = caches.map(|cache| Settings { cache, ..game.sandbox.settings() });
        let entrants = [0, 1].map(|side| Entrant { mode: modes[side], settings: settings[side] });
        let script = Script::of(&game.known_inputs());
        let rules = RaceRules::lasting(game.fork_seconds);
        Self::Fork {
            ticks: Box::new(Race::steady(game.sandbox.snapshot(), &entrants, script, rules)),
            hover: HoverDuel::new(&game.sandbox, modes, caches, centre),
            spike: None,
        }
    }

    /// Plays the ticks around the present moment again. The ticks before them warm both sides up.
    pub fn fork_stretch(game: &Game, modes: [Mode; 2]) -> Self {
        let stretch = game.stretch();
        let mobs = game.sandbox.world.mob_count().max(1) as Tick;
        let warm_up = (WARM_UP_MOB_TICKS / mobs).min(LONGEST_WARM_UP);
        let keyframe = game.timeline.keyframes.before(stretch.start.saturating_sub(warm_up));
        let entrants = modes.map(|mode| Entrant { mode, settings: keyframe.settings });
        let script = Script::of(&game.known_inputs());
        let rules = RaceRules::lasting(game.fork_seconds);
        let spike = game.timeline.spikes.all().iter().find(|spike| stretch.contains(&spike.tick));
        let race = Race::covering(stretch, keyframe.clone(), &entrants, script, rules);
        Self::Fork { ticks: Box::new(race), hover: None, spike: spike.cloned().map(Box::new) }
    }

    pub fn stress(sandbox: &Sandbox) -> Self {
        let world = &sandbox.world;
        let setup = Setup { level: world.level.clone(), scope: world.scope, ..world.setup.clone() };
        let modes = [Mode::NAIVE, Mode::OPTIMIZED, Mode::TUNED];
        Self::Stress(Box::new(Limit::new(&setup, &modes, sandbox.settings())))
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        match self {
            Self::Fork { ticks, hover: None, .. } => ticks.progress(),
            Self::Fork { ticks, hover: Some(hover), .. } => {
                0.7 * ticks.progress() + 0.3 * hover.progress()
            }
            Self::Stress(limit) => limit.progress(),
        }
    }

    /// Works for one frame. Call it where the frame would hover, after drawing.
    pub fn advance(
        &mut self,
        game: &Game,
        pixels: &mut dyn Pixels,
        last_frame_ms: f64,
    ) -> Option<ExperimentResult> {
        let slice_ms = (0.75 * last_frame_ms).clamp(SHORTEST_SLICE_MS, LONGEST_SLICE_MS);
        match self {
            Self::Fork { ticks, hover, spike } => {
                let Some(comparison) = Comparison::of(ticks) else {
                    ticks.advance(slice_ms);
                    return None;
                };
                if let Some(hover) = hover
                    && hover.progress() < 1.0
                {
                    hover.play_frame(game, pixels, last_frame_ms);
                    return None;
                }
                let hover = hover.as_ref().map(HoverDuel::times);
                let times = ticks.times()?;
                let spike = spike.as_ref().map(|spike| ReplayedSpike {
                    tick: spike.tick,
                    first_ms: spike.ms.into(),
                    again_ms: [0, 1].map(|side| times[side].ms_of(spike.tick)),
                });
                let ticks = [0, 1].map(|side| times[side].fastest.clone());
                let worst = [0, 1].map(|side| times[side].spikes()[0]);
                let result = ForkResult { comparison, ticks, worst, hover, spike };
                Some(ExperimentResult::Fork(Box::new(result)))
            }
            Self::Stress(limit) => {
                limit.advance(slice_ms);
                limit.result().map(ExperimentResult::Limits)
            }
        }
    }
}
