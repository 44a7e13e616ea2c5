//! Estimates the cost of a mode that has not run here, so that the screen can show both sides.

use super::guard::Guard;
use crate::lab::{Trial, TrialLength};
use crate::measure::Phase;
use crate::sandbox::{Devices, Sandbox};
use crate::sim::{Scope, World};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use enum_map::{EnumMap, enum_map};

/// Up to this many mobs, a copy of the game is played. More could stall a frame, so the guard's
/// forecast is used for them.
const MOST_MOBS_TO_PLAY: usize = 1500;
/// How much of a frame goes to that copy.
const SLICE_MS: f64 = 1.0;
/// An estimate is made again once the mob count has changed by this factor.
const MOBS_TOLERANCE: f64 = 1.2;

/// Milliseconds, by who spent them.
#[derive(Clone, Copy, Default)]
pub struct Shares {
    pub techniques: EnumMap<Technique, f64>,
    /// Deciding and walking, which are the same in every mode.
    pub rest: f64,
}

#[derive(Default)]
pub struct Estimator {
    question: Option<Question>,
    trial: Option<Trial>,
    answer: Option<Shares>,
}

struct Question {
    mode: Mode,
    level: String,
    mobs: usize,
    scope: Scope,
}

impl Shares {
    pub fn of(ms: impl Fn(Phase) -> f64) -> Self {
        Self {
            techniques: enum_map! { technique => ms(Technique::phase(technique)) },
            rest: ms(Phase::Decide) + ms(Phase::Walk),
        }
    }

    /// For an estimate: what it cannot see, or what no mode changes, is as `measured`.
    pub fn completed_by(mut self, measured: &Self) -> Self {
        self.techniques[Technique::Hover] = measured.techniques[Technique::Hover];
        self.rest = self.rest.max(measured.rest);
        self
    }

    pub fn total(&self) -> f64 {
        self.techniques.values().sum::<f64>() + self.rest
    }
}

impl Estimator {
    pub fn result(&self, mode: Mode, world: &World) -> Option<Shares> {
        if self.is_about(mode, world) { self.answer } else { None }
    }

    pub fn advance(&mut self, mode: Mode, sandbox: &Sandbox, guard: &mut Guard) {
        let world = &sandbox.world;
        if !self.is_about(mode, world) {
            let level = world.level.key.clone();
            let question = Question { mode, level, mobs: world.mob_count(), scope: world.scope };
            *self = Self { question: Some(question), ..Self::default() };
        }
        if world.mob_count() > MOST_MOBS_TO_PLAY {
            self.answer = Some(forecast(mode, sandbox, guard));
            return;
        }
        let trial = self.trial.get_or_insert_with(|| start_trial(mode, sandbox));
        // The real game plays one tick in a frame, after drawing has emptied the processor's caches.
        // Ticks in a row would be several times as fast.
        let slice_ms = if trial.is_warmed_up() { 0.0 } else { SLICE_MS };
        if !trial.advance(slice_ms) {
            return;
        }
        self.answer = Some(Shares::of(|phase| trial.summary(|tick| tick[phase].ms).mean));
        self.trial = None;
    }

    fn is_about(&self, mode: Mode, world: &World) -> bool {
        let Some(question) = &self.question else { return false };
        let growth = (world.mob_count() + 1) as f64 / (question.mobs + 1) as f64;
        question.mode == mode
            && question.level == world.level.key
            && question.scope == world.scope
            && (1.0 / MOBS_TOLERANCE..=MOBS_TOLERANCE).contains(&growth)
    }
}

fn start_trial(mode: Mode, sandbox: &Sandbox) -> Trial {
    let mut copy = sandbox.fork(mode, Devices::headless());
    // The copy has no GPU, so it cannot time a hover.
    copy.cursor = None;
    // Its sound pool starts empty, and must fill first.
    let warm_up = TrialLength { ticks: 120, ms: 50.0 };
    Trial::new(copy, warm_up, TrialLength { ticks: 60, ms: 25.0 })
}

/// A forecast tells only the search apart from the rest.
fn forecast(mode: Mode, sandbox: &Sandbox, guard: &mut Guard) -> Shares {
    let mobs = sandbox.world.mob_count() as u32;
    let forecast = guard.forecast_here(mode, sandbox);
    let search_ms = forecast.search_ms(mobs);
    let mut shares = Shares { rest: forecast.tick_ms(mobs) - search_ms, ..Shares::default() };
    shares.techniques[Technique::Search] = search_ms;
    shares
}
