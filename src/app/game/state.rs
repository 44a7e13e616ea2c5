//! The game's data, and how it begins. `requests.rs`, `ticks.rs` and `rewind.rs` play it.

use super::estimate::Estimator;
use super::guard::Guard;
use super::{Journal, Meter, News, Pace, Start};
use crate::content::Tick;
use crate::lab::{Replay, Timeline};
use crate::measure::Sample;
use crate::sandbox::{Devices, Input, Sandbox};
use crate::techniques::mode::Mode;
use std::collections::BTreeMap;

pub struct Game {
    pub sandbox: Sandbox,
    pub pace: Pace,
    pub meter: Meter,
    pub journal: Journal,
    /// What the user should be told. Whoever shows it takes it.
    pub news: Vec<News>,
    /// Where Tab goes from naive.
    pub other_mode: Mode,
    pub timeline: Timeline,
    /// Inputs for the ticks to come: a replay's, or a lesson's, beside which the user may play.
    pub replay: Replay,
    /// How long a fork of this game measures.
    pub fork_seconds: f64,
    /// When the user last took over from a replay, or from the past.
    pub taken_over_at: Option<Tick>,
    /// The world's `edited_at` when the user last saved it as a level.
    pub(super) saved_edit: Option<Tick>,
    /// The edits of each map that was saved in this game. They are made again on a return to it.
    pub(super) saved_maps: BTreeMap<String, Vec<Input>>,
    /// The ticks in which the window, and not the player, has used tools.
    pub detours: Vec<Tick>,
    /// The games that have begun since the first, oldest first.
    pub(super) later_games: Vec<GameStart>,
    /// The level behind a portal that the player was kept from, because of unsaved edits.
    pub stopped_trip: Option<String>,
    /// Of every run of waves in the timeline, oldest first.
    pub(super) run_samples: Vec<RunSample>,
    /// Only if the user has opened a replay.
    pub(super) replay_length: Option<Tick>,
    pub(super) seek: Option<Seek>,
    pub(super) guard: Guard,
    pub(super) estimator: Estimator,
    /// The commands for the next tick.
    pub(super) queue: Vec<Input>,
    /// The mob count before rounding, so that halving and then doubling restores it.
    pub(super) exact_mobs: f64,
    /// The user holds a walking key.
    pub(super) is_steered: bool,
    /// A replay holds the cursor.
    pub(super) cursor_is_scripted: bool,
    /// The last tick has not been written down; it waits for this frame's hover.
    pub(super) tick_is_open: bool,
    /// All that this frame has cost so far.
    pub(super) frame: Sample,
}

pub struct GameStart {
    pub tick: Tick,
    pub level: String,
    pub is_run: bool,
}

/// Half a second of a run of waves.
#[derive(Clone, Copy, Debug)]
pub struct RunSample {
    /// The tick at which it ends.
    pub tick: Tick,
    pub wave: usize,
    pub alive: u32,
    /// Its median tick.
    pub ms: f64,
    /// All of it was played in the naive mode.
    pub is_naive: bool,
}

/// Where a seek is going.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    /// To the moment when this many ticks have been played.
    To(Tick),
    /// To just after the slowest tick. What is left of a replay is played and measured first.
    Worst,
}

impl Game {
    pub fn new(start: &Start, devices: Devices) -> Self {
        let fast_mode = if start.setup.level.has_waves() { Mode::TUNED } else { Mode::OPTIMIZED };
        Self {
            sandbox: Sandbox::resume(start.snapshot(), devices),
            pace: Pace::default(),
            meter: Meter::default(),
            journal: Journal::new(&start.setup, start.mode),
            news: Vec::new(),
            other_mode: if start.mode == Mode::NAIVE { fast_mode } else { start.mode },
            timeline: Timeline::new(start.snapshot(), start.keyframe_megabytes),
            replay: Replay::default(),
            taken_over_at: None,
            saved_edit: None,
            saved_maps: BTreeMap::new(),
            detours: Vec::new(),
            later_games: Vec::new(),
            stopped_trip: None,
            run_samples: Vec::new(),
            replay_length: None,
            seek: None,
            fork_seconds: 3.0,
            guard: Guard::default(),
            estimator: Estimator::default(),
            queue: Vec::new(),
            exact_mobs: 0.0,
            is_steered: false,
            cursor_is_scripted: false,
            tick_is_open: false,
            frame: Sample::default(),
        }
    }

    /// The name of the level on which the present game began.
    pub fn first_level(&self) -> &str {
        let start = self.later_games.iter().rfind(|start| start.tick < self.sandbox.now());
        start.map_or(&self.sandbox.world.setup.level.key, |start| &start.level)
    }

    /// Replaces the world. No replay can say that, so a recording ends here.
    pub fn begin(&mut self, start: &Start) {
        self.close_tick();
        if let Some(news) = self.journal.start_again(start, &self.sandbox.world) {
            self.news.push(news);
        }
        let snapshot = start.snapshot();
        self.sandbox.restore(&snapshot);
        self.timeline = Timeline::new(snapshot, start.keyframe_megabytes);
        self.replay = Replay::default();
        self.taken_over_at = None;
        self.saved_edit = None;
        self.saved_maps.clear();
        self.detours.clear();
        self.later_games.clear();
        self.run_samples.clear();
        self.replay_length = None;
        self.seek = None;
        self.queue.clear();
        self.is_steered = false;
        self.cursor_is_scripted = false;
        self.meter = Meter::default();
        self.estimator = Estimator::default();
        self.frame = Sample::default();
        if start.mode != Mode::NAIVE {
            self.other_mode = start.mode;
        }
    }
}
