//! A lesson and its steps, once they are loaded.

use super::claim::Claim;
use super::excerpt::CodeSlide;
use super::text::Text;
use crate::app::game::with_memory_of;
use crate::app::model::{Action, Framing, OverlayId, Panel, Scenario, SourceView};
use crate::content::files::Place;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use serde::Deserialize;
use std::num::NonZeroUsize;
use strum::{Display, EnumIter, IntoEnumIterator};

pub struct Lesson {
    pub place: Place,
    pub title: String,
    /// Its place in the menu.
    pub(super) order: u32,
    /// The exercises of the course that its last step names.
    pub exercises: Vec<String>,
    /// There is at least one.
    pub steps: Vec<Step>,
}

pub struct Step {
    pub stage: Option<Stage>,
    pub title: String,
    pub text: Text,
    pub endings: Option<Endings>,
    /// The first sentence whose condition holds ends the text.
    pub(super) cases: Vec<(Claim, Text)>,
    pub scenario: Scenario,
    /// In place of a mob count: as many mobs as make this mode stutter on this machine.
    pub(super) strains: Option<Mode>,
    /// The mode that the step compares with its own.
    pub(super) versus: Option<Mode>,
    /// The size of the cache on that side, if it is not the step's own.
    pub versus_cache: Option<NonZeroUsize>,
    pub(super) framing: Framing,
    pub(super) overlay: Option<OverlayId>,
    /// The step shows the two variants' files instead of forking.
    pub(super) source: Option<SourceView>,
    /// Or it shows a few lines of each.
    pub code: Option<CodeSlide>,
    /// It adds to the plot of the search's time against the mob count, and shows that.
    pub plot: bool,
    /// The name of the rung that it adds to the ladder. Its crowd is then the most that its mode
    /// keeps at 60 ticks a second.
    pub rung: Option<String>,
    /// That rung is judged by its slowest tick, and not by the usual one.
    pub smooth: bool,
    pub history: Option<HistoryChart>,
    pub(super) charts: bool,
    pub(super) claims: Vec<Claim>,
}

/// The parts of a lesson, in their usual order.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Display, EnumIter)]
pub enum Stage {
    Problem,
    Guess,
    Measure,
    Idea,
    Code,
    #[strum(to_string = "When it does not pay")]
    Limits,
}

/// A picture of the last seconds.
#[derive(Clone, Copy, Deserialize)]
pub enum HistoryChart {
    Frames,
    /// The frames, and the collected heap under them.
    Heap,
}

/// The last sentence of a step that forks. Which one shows depends on what the fork finds.
pub struct Endings {
    /// What is judged: `tick`, `worst`, `frame`, or a technique's name.
    pub part: String,
    pub(super) faster: Text,
    pub(super) same: Text,
    pub(super) slower: Text,
}

/// A line of the lessons' menu.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Listing {
    pub(super) order: u32,
    pub name: String,
    pub title: String,
}

impl Step {
    /// What sets its scene, with this many mobs.
    pub(super) fn actions(&self, mobs: Option<u32>) -> Vec<Action> {
        let mut actions = vec![
            Action::Begin(Scenario { mobs, ..self.scenario.clone() }),
            Action::Frame(self.framing),
            Action::ShowOverlay(self.overlay),
        ];
        if self.charts {
            actions.push(Action::Toggle(Panel::Charts));
        }
        if let Some(source) = &self.source {
            actions.push(Action::ShowSource(source.clone()));
        }
        actions
    }

    /// Where Tab goes from `mode`: to the other side of what the step teaches, and back.
    pub(super) fn flipped(&self, mode: Mode) -> Mode {
        let own = self.scenario.mode;
        if mode != own {
            return own;
        }
        if let Some(versus) = self.versus
            && versus != own
        {
            return versus;
        }
        if own.has_heap() {
            with_memory_of(Mode::OPTIMIZED, own)
        } else if !Technique::iter().any(|technique| own.is_naive(technique)) {
            Mode::NAIVE
        } else if !own.differs(Mode::TUNED, Technique::Search) {
            Mode::TUNED
        } else {
            Mode::OPTIMIZED
        }
    }

    /// Whether its fork is about single ticks, and not about their mean.
    pub fn compares_ticks(&self) -> bool {
        let is_about_worst = self.text.has_figure("a.worst.ms")
            || self.endings.as_ref().is_some_and(|endings| endings.part == "worst");
        self.fork().is_some_and(|modes| is_about_worst || modes.iter().any(Mode::has_heap))
    }

    /// The two modes that it times against each other, if it does.
    pub fn fork(&self) -> Option<[Mode; 2]> {
        if self.source.is_some() || self.code.is_some() {
            return None;
        }
        Some([self.versus?, self.scenario.mode])
    }
}
