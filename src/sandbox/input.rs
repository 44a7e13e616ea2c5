//! What a sandbox can be told, and what it does with the inputs that need no tick.

use super::Sandbox;
use crate::content::Point;
use crate::measure::Stopwatch;
use crate::sim::Command;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use std::num::NonZeroUsize;

/// A game command, or something that only the sandbox needs and that the digest never sees.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Game(Command),
    Mode(Mode),
    Cursor(Option<Point>),
    Cache(NonZeroUsize),
}

impl Input {
    pub fn command(&self) -> Option<&Command> {
        match self {
            Self::Game(command) => Some(command),
            _ => None,
        }
    }
}

impl From<Command> for Input {
    fn from(command: Command) -> Self {
        Self::Game(command)
    }
}

impl Sandbox {
    /// Applies an input that needs no tick; a game command is left for [`Self::tick`].
    pub fn adjust(&mut self, input: &Input) {
        match *input {
            Input::Game(_) => {}
            Input::Mode(mode) => self.switch_mode(mode),
            Input::Cursor(cursor) => self.cursor = cursor,
            Input::Cache(capacity) => {
                self.settings.cache = capacity;
                self.active.hover.resize(capacity, &mut self.sample.counters);
            }
        }
    }

    /// Builds each variant that differs, and charges that to its technique.
    fn switch_mode(&mut self, mode: Mode) {
        let old_mode = std::mem::replace(&mut self.mode, mode);
        let mut changed: Vec<Technique> = old_mode.differences(mode).collect();
        // Two variants can share the heap. If one changes, its objects must not stay alive there.
        let heap_users = [Technique::Paths, Technique::Packets];
        if (old_mode.has_heap() || mode.has_heap())
            && heap_users.iter().any(|user| changed.contains(user))
        {
            self.active.heap = None;
            changed.retain(|technique| !heap_users.contains(technique));
            changed.extend([Technique::Packets, Technique::Paths]);
        }
        for technique in changed {
            let mut stopwatch = Stopwatch::start();
            self.rebuild(technique);
            stopwatch.lap(technique.phase(), &mut self.sample);
        }
    }

    /// Builds a new instance of the mode's variant of `technique`, for the world as it is now.
    pub(super) fn rebuild(&mut self, technique: Technique) {
        let variant = self.mode.variant(technique);
        match technique {
            Technique::Search => {
                self.active.install(variant, self.settings);
                self.search_has_run = false;
            }
            Technique::Hover => {
                self.active.install(variant, self.settings);
                self.show_species_to_hover();
            }
            Technique::Sound => {
                self.devices.speaker.free_all();
                self.active.install(variant, self.settings);
                self.show_clips_to_sound();
            }
            Technique::Paths => {
                // Routes in progress are game state, so the new variant must take them over.
                let old_paths = std::mem::take(&mut self.active.paths);
                self.active.install(variant, self.settings);
                self.active.fit_to(&self.world);
                for slot in self.world.mobs.slots() {
                    self.active.paths.set(slot, &old_paths.remaining(slot));
                }
            }
            // Any other technique has nothing to take over from the old variant.
            _ => self.active.install(variant, self.settings),
        }
    }
}
