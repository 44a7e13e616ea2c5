//! A game's past: its inputs, some snapshots, and what each tick cost when it was first played.
//!
//! The same inputs always make the same game. So to seek is to restore an earlier snapshot, and to
//! play forward from there.

mod costs;
mod keyframes;
mod spikes;

pub use costs::{TickCost, work_counter};
pub use spikes::{Spike, Suspect};

use super::Replay;
use crate::content::{Cue, Tick};
use crate::sandbox::{Input, Sandbox, Snapshot};
use crate::sim::Event;
use crate::techniques::mode::Mode;
use costs::TickCosts;
use keyframes::Keyframes;
use spikes::Spikes;
use std::num::NonZeroUsize;

pub struct Timeline {
    pub inputs: Replay,
    pub keyframes: Keyframes,
    pub costs: TickCosts,
    pub spikes: Spikes,
    /// Oldest first.
    pub marks: Vec<(Tick, Mark)>,
    // As they were after the last tick.
    mode: Mode,
    cache: NonZeroUsize,
}

/// Something that happened in a tick.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    Switch(Mode),
    /// The player's.
    Death,
    /// With the new map's title.
    Map(String),
}

impl Timeline {
    pub const KEYFRAME_MEGABYTES: u32 = 256;

    pub fn new(start: Snapshot, keyframe_megabytes: u32) -> Self {
        Self {
            inputs: Replay::default(),
            costs: TickCosts::default(),
            spikes: Spikes::default(),
            marks: Vec::new(),
            mode: start.mode,
            cache: start.settings.cache,
            keyframes: Keyframes::new(start, keyframe_megabytes),
        }
    }

    /// How many ticks have been played.
    pub fn length(&self) -> Tick {
        self.costs.length()
    }

    /// The mode in which that tick was first played.
    pub fn mode_at(&self, tick: Tick) -> Mode {
        let mut mode = self.keyframes.before(0).mode;
        for (at, mark) in &self.marks {
            if let Mark::Switch(next) = mark
                && *at <= tick
            {
                mode = *next;
            }
        }
        mode
    }

    /// What the user has switched since the last new tick, as inputs for the next one.
    pub fn switches(&self, sandbox: &Sandbox) -> Vec<Input> {
        let mut inputs = Vec::new();
        if sandbox.mode() != self.mode {
            inputs.push(Input::Mode(sandbox.mode()));
        }
        if sandbox.settings().cache != self.cache {
            inputs.push(Input::Cache(sandbox.settings().cache));
        }
        inputs
    }

    /// Adds the tick that `sandbox` has just played with `inputs`. Its sample must be of that tick.
    pub fn record(&mut self, inputs: &[Input], sandbox: &Sandbox) {
        let tick = self.length();
        assert_eq!(sandbox.now(), tick + 1, "only a new tick is recorded");
        for input in inputs {
            self.inputs.push(tick, input.clone());
        }
        self.add_marks(tick, sandbox);
        self.costs.push(TickCost::of(sandbox.sample()));
        self.spikes.observe(tick, sandbox);
        self.keyframes.observe(sandbox);
        self.mode = sandbox.mode();
        self.cache = sandbox.settings().cache;
    }

    fn add_marks(&mut self, tick: Tick, sandbox: &Sandbox) {
        let world = &sandbox.world;
        if sandbox.mode() != self.mode {
            self.marks.push((tick, Mark::Switch(sandbox.mode())));
        }
        if world.changes.reset && tick > 0 {
            self.marks.push((tick, Mark::Map(world.level.title.clone())));
        }
        if world.events.iter().any(|event| matches!(event, Event::Cue(Cue::Fall, _))) {
            self.marks.push((tick, Mark::Death));
        }
    }

    /// Begins a seek: afterwards `sandbox` is at `target`, or as shortly before it as a snapshot
    /// allows. A keyframe at `target` itself is not used, because it must play a tick before it shows.
    pub fn approach(&self, sandbox: &mut Sandbox, target: Tick) {
        let keyframe = self.keyframes.before(target.min(self.length()));
        let is_on_the_way = (keyframe.world.tick..=target).contains(&sandbox.now());
        if !is_on_the_way {
            sandbox.restore(keyframe);
        }
    }

    /// Forgets all that comes after the present moment of `sandbox`.
    pub fn cut(&mut self, sandbox: &Sandbox) {
        let now = sandbox.now();
        self.inputs.cut(now);
        self.keyframes.cut(now);
        self.costs.cut(now);
        self.spikes.cut(now);
        self.marks.retain(|(tick, _)| *tick < now);
        // The user may have switched in the past, so the sandbox cannot say what was recorded.
        let keyframe = self.keyframes.before(now);
        self.mode = keyframe.mode;
        self.cache = keyframe.settings.cache;
        for tick in keyframe.world.tick..now {
            for input in self.inputs.at(tick) {
                match *input {
                    Input::Mode(mode) => self.mode = mode,
                    Input::Cache(cache) => self.cache = cache,
                    Input::Game(_) | Input::Cursor(_) => {}
                }
            }
        }
    }
}
