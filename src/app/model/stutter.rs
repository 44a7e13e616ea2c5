//! The two scenes of "See the difference".

use super::Framing;
use crate::app::game::freezing_crowd;
use crate::lab::stutter_crowd;
use crate::sim::Setup;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use strum::IntoEnumIterator;

/// On the fair, more would no longer look like single mobs.
const MOST_MOBS: u32 = 20_000;

/// The two ways in which a game is too slow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stutter {
    /// Every tick is slow.
    Search,
    /// Most ticks are quick, and then the collector freezes the game.
    Garbage,
}

impl Stutter {
    /// The mode that has it.
    pub fn mode(self) -> Mode {
        match self {
            Self::Search => Mode::NAIVE,
            Self::Garbage => Mode::MANAGED,
        }
    }

    /// Where Tab goes here. It switches all, whatever the user has mixed.
    pub fn flipped(self, mode: Mode) -> Mode {
        let has_some_off = Technique::iter().any(|technique| mode.is_naive(technique));
        if has_some_off || mode.has_heap() { Mode::OPTIMIZED } else { self.mode() }
    }

    pub(super) fn level(self) -> &'static str {
        match self {
            Self::Search => "fair",
            Self::Garbage => "field",
        }
    }

    pub(super) fn crowd(self, setup: &Setup, settings: Settings) -> u32 {
        match self {
            Self::Search => stutter_crowd(setup, self.mode(), settings).min(MOST_MOBS),
            Self::Garbage => freezing_crowd(setup, self.mode(), settings),
        }
    }

    /// A freeze is easiest to see on a few mobs that walk.
    pub(super) fn framing(self) -> Framing {
        match self {
            Self::Search => Framing::FilledByMap,
            Self::Garbage => Framing::Zoomed { zoom: 1.0, centre: None },
        }
    }
}
