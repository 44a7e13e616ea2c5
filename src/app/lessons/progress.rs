//! Where a lesson stands, what its steps have measured, and so what its present step says.

use super::figures::Figures;
use super::ladder::Ladder;
use super::plot::{Measurement, PointTrial};
use super::text::Phrase;
use super::{Lesson, Step};
use crate::app::game::timing::Conclusion;
use crate::app::game::{Experiment, ForkResult, Game};
use std::collections::BTreeMap;

pub struct OpenLesson {
    pub lesson: Lesson,
    pub index: usize,
    /// The present step's fork, while it measures.
    pub fork: Option<Experiment>,
    /// Why the present step's fork could not be made.
    pub refusal: Option<String>,
    /// The points that the plot still needs, each with its step.
    pub(super) trials: Vec<(usize, PointTrial)>,
    // What the steps have measured is kept, so that going back shows the same figures.
    pub(super) forks: BTreeMap<usize, Box<ForkResult>>,
    pub(super) points: BTreeMap<usize, Measurement>,
    pub ladder: Ladder,
}

impl OpenLesson {
    pub fn new(lesson: Lesson) -> Self {
        Self {
            lesson,
            index: 0,
            fork: None,
            refusal: None,
            trials: Vec::new(),
            forks: BTreeMap::new(),
            points: BTreeMap::new(),
            ladder: Ladder::default(),
        }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    pub fn is_measuring(&self) -> bool {
        self.fork.is_some() || !self.trials.is_empty() || self.ladder.is_measuring()
    }

    /// The present step's fork, once it is finished.
    pub fn result(&self) -> Option<&ForkResult> {
        self.forks.get(&self.index).map(Box::as_ref)
    }

    pub(super) fn has_different_games(&self) -> bool {
        self.result().is_some_and(|fork| !fork.comparison.same_game)
    }

    /// The commands of the lesson's exercises, on its last step.
    pub fn exercises(&self) -> Vec<String> {
        if self.index + 1 < self.lesson.steps.len() {
            return Vec::new();
        }
        self.lesson.exercises.iter().map(|name| format!("scripts/learn {name}")).collect()
    }

    /// The points of the steps so far. A later one replaces an earlier one of the same crowd.
    pub fn plot(&self) -> Vec<Measurement> {
        let mut measured: Vec<Measurement> =
            self.points.range(..=self.index).map(|(_, point)| *point).collect();
        for (&index, fork) in self.forks.range(..=self.index) {
            if self.lesson.steps[index].plot {
                measured.extend(Measurement::of_fork(fork));
            }
        }
        let mut plot: Vec<Measurement> = Vec::new();
        for point in measured {
            plot.retain(|old| old.variant != point.variant || old.mobs != point.mobs);
            plot.push(point);
        }
        plot
    }

    pub fn is_flipped(&self, game: &Game) -> bool {
        game.sandbox.mode() != self.step().scenario.mode
    }

    /// What the names in the present step's text stand for.
    pub fn figures(&self, game: &Game) -> Figures {
        // The words are about the step's own mode, so its figures stay while another mode runs.
        let reading = match self.is_flipped(game) {
            true => game.meter.latest(self.step().scenario.mode),
            false => game.meter.now.as_ref(),
        };
        let mut figures = Figures::of(game, reading, self.result());
        if let Some(point) = self.points.get(&self.index) {
            let previous = self.points.range(..self.index).next_back();
            figures.add_point(point, previous.map(|(_, previous)| previous));
        }
        if let Some(limit) = self.ladder.rung(self.index) {
            figures.add_limit(limit, self.ladder.below(self.index));
        }
        figures
    }

    /// The step's text, with its figures and the conclusion that they support.
    pub fn phrases(&self, game: &Game) -> Vec<Phrase> {
        let step = self.step();
        let figures = self.figures(game);
        if let Some(reason) = &self.refusal {
            let mut phrases = step.text.complete_phrases(&figures);
            phrases.push(Phrase::words(format!("This step cannot be measured here. {reason}")));
            return phrases;
        }
        let mut phrases = match self.is_flipped(game) && !self.is_measuring() {
            true => step.text.complete_phrases(&figures),
            false => step.text.phrases(&figures),
        };
        if self.has_different_games() {
            phrases.push(Phrase::words(
                "But the two sides played different games, so their times do not compare.",
            ));
            return phrases;
        }
        if let Some((_, text)) = step.cases.iter().find(|(condition, _)| condition.holds(&figures))
        {
            phrases.extend(text.phrases(&figures));
        }
        if let Some(endings) = &step.endings
            && let Some(part) = self.result().and_then(|fork| fork.part(&endings.part))
        {
            phrases.extend(match part.contrast.conclusion {
                Conclusion::Faster => endings.faster.phrases(&figures),
                Conclusion::Same => endings.same.phrases(&figures),
                Conclusion::Slower => endings.slower.phrases(&figures),
                Conclusion::Unclear => {
                    vec![Phrase::words("So this run proves nothing either way.")]
                }
            });
        }
        phrases
    }
}
