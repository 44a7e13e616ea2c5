//! One mode in a race: its copy of the game, and how that is warmed up.

use super::script::Script;
use super::times::Times;
use crate::content::Tick;
use crate::measure::Counter;
use crate::sandbox::{Devices, Sandbox, Snapshot};
use crate::techniques::mode::{Mode, Settings};

/// A mode whose ticks take longer skips the warm-up, if its search remembers nothing anyway.
const SLOW_MS: f64 = 5.0;
/// Any mode does, if they take longer than this.
const VERY_SLOW_MS: f64 = 200.0;
/// This tick of the warm-up shows how slow a mode is. The first ones build its index.
const TICKS_TO_JUDGE: Tick = 2;
const FEWEST_COLLECTIONS: u64 = 2;

#[derive(Clone, Copy)]
pub struct Entrant {
    pub mode: Mode,
    pub settings: Settings,
}

/// What the passes start from.
pub struct Starts {
    /// A whole warm-up before the timed ticks.
    pub early: Snapshot,
    /// One tick before them, if a slow mode may start there.
    pub late: Option<Snapshot>,
}

pub struct Lane {
    entrant: Entrant,
    stage: Stage,
    starts_late: bool,
    /// Where its passes end. The first pass decides that.
    pub end: Option<Tick>,
    pub times: Times,
}

enum Stage {
    Ready,
    Running(Box<Sandbox>),
    Finished,
}

impl Lane {
    pub fn new(entrant: Entrant) -> Self {
        let times = Times::new(entrant.mode);
        Self { entrant, stage: Stage::Ready, starts_late: false, end: None, times }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running(_))
    }

    /// Whether it has yet to reach this tick in this pass.
    pub fn is_before(&self, tick: Tick) -> bool {
        match &self.stage {
            Stage::Ready => true,
            Stage::Running(game) => game.now() < tick,
            Stage::Finished => false,
        }
    }

    /// The time of this pass so far.
    pub fn pass_ms(&self) -> f64 {
        self.times.passes.last().map_or(0.0, |pass| pass.total.tick_cost().ms)
    }

    /// A pass that ends between two collections would leave out the pauses.
    pub fn has_met_its_collector(&self) -> bool {
        let collections =
            self.times.passes.last().map_or(0, |pass| pass.total.counters[Counter::Collections]);
        !self.entrant.mode.has_heap() || collections >= FEWEST_COLLECTIONS
    }

    /// Forks the game, or plays one tick that does not count.
    pub fn warm_up(&mut self, starts: &Starts, first_timed: Tick, script: &Script) {
        let Stage::Running(game) = &mut self.stage else {
            self.times.begin_pass(first_timed);
            return self.fork(starts);
        };
        let ms = script.step(game).tick_cost().ms;
        let slow_ms = if game.has_stateless_search() { SLOW_MS } else { VERY_SLOW_MS };
        let is_judged =
            self.end.is_none() && game.now() == starts.early.world.tick + TICKS_TO_JUDGE;
        if is_judged && ms > slow_ms && starts.late.is_some() {
            self.starts_late = true;
            self.fork(starts);
        }
    }

    pub fn play_timed_tick(&mut self, script: &Script) {
        let Stage::Running(game) = &mut self.stage else { return };
        let sample = script.step(game);
        self.times.add(sample, game);
    }

    pub fn note_digest(&mut self) {
        if let Stage::Running(game) = &self.stage {
            self.times.digests.push((game.now(), game.world.digest()));
        }
    }

    pub fn end_pass_if_due(&mut self) {
        if let Stage::Running(game) = &self.stage
            && Some(game.now()) == self.end
        {
            self.times.note_ending(game);
            self.stage = Stage::Finished;
        }
    }

    pub fn get_ready(&mut self) {
        self.stage = Stage::Ready;
    }

    fn fork(&mut self, starts: &Starts) {
        // The old copy goes first, because a large crowd needs the memory.
        self.stage = Stage::Ready;
        let late = starts.late.as_ref().filter(|_| self.starts_late);
        let Entrant { mode, settings } = self.entrant;
        let start = Snapshot { mode, settings, ..late.unwrap_or(&starts.early).clone() };
        self.stage = Stage::Running(Box::new(Sandbox::resume(start, Devices::headless())));
    }
}
