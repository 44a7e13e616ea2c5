//! The points of a lesson's plot of the search's time against the mob count.

use crate::app::game::ForkResult;
use crate::app::game::timing::Timing;
use crate::lab::{Trial, TrialLength};
use crate::measure::{Counter, Phase, clock};
use crate::sandbox::Sandbox;
use crate::sim::Setup;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};

const WARM_UP: TrialLength = TrialLength { ticks: 20, ms: 60.0 };
const TIMED: TrialLength = TrialLength { ticks: 60, ms: 300.0 };
/// How much of a frame goes to measuring.
const SLICE_MS: f64 = 80.0;

/// One search variant's cost for one tick.
#[derive(Clone, Copy)]
pub struct Measurement {
    pub variant: &'static str,
    pub mobs: usize,
    pub time: Timing,
    pub checks: f64,
}

/// Measures one point without drawing, so that nothing else competes for the processor.
pub struct PointTrial(Trial);

impl PointTrial {
    pub fn new(setup: &Setup, mode: Mode, settings: Settings) -> Self {
        Self(Trial::new(Sandbox::headless(setup, mode, settings), WARM_UP, TIMED))
    }

    /// Works for one frame.
    pub fn advance(&mut self) -> Option<Measurement> {
        let trial = &mut self.0;
        if !trial.advance(SLICE_MS) {
            return None;
        }
        Some(Measurement {
            variant: trial.sandbox.mode().name(Technique::Search),
            mobs: trial.sandbox.world.mob_count(),
            // On a busy machine, a median would leave the delays out of short ticks only.
            time: Timing::new(trial.summary(|tick| tick[Phase::Search].ms).mean, clock::step_ms()),
            checks: trial.summary(|tick| tick.counters[Counter::Checks] as f64).mean.round(),
        })
    }
}

impl Measurement {
    /// Both sides of a fork, with the very times that its step's text names.
    pub fn of_fork(fork: &ForkResult) -> Vec<Self> {
        let comparison = &fork.comparison;
        let mut rows = comparison.techniques.iter();
        let Some(row) = rows.find(|row| row.technique == Technique::Search) else { return vec![] };
        let Some(part) = fork.part(Technique::Search.key()) else { return vec![] };
        let checks = row.counters.iter().find(|(counter, _)| *counter == Counter::Checks);
        let checks = checks.map_or([0.0; 2], |(_, checks)| *checks);
        let times = [part.contrast.a, part.contrast.b];
        let side = |side: usize| Self {
            variant: row.variants[side],
            mobs: comparison.mobs,
            time: times[side],
            checks: checks[side],
        };
        vec![side(0), side(1)]
    }
}
