//! The changes that a developer could make, and what each saves.

use crate::lab::timing::comparison::{self, NOT_TIMED, NOT_USED};
use crate::lab::{Costs, Times};
use crate::measure::statistics::Verdict;
use crate::measure::{Cost, Phase, Sample};
use crate::techniques::mode::{Mode, Registry};
use crate::techniques::{Technique, Variant};
use serde::Serialize;
use std::fmt;

/// Each with the exercise that teaches it. Of one technique, the simplest to write comes first.
const FIXES: &[(Technique, &str, Option<&str>)] = &[
    (Technique::Search, "enemies", None),
    (Technique::Search, "grid", Some("buckets")),
    (Technique::Search, "rtree", None),
    (Technique::Search, "tracker", Some("tracker")),
    (Technique::Search, "patches", None),
    (Technique::Search, "shortlists", None),
    (Technique::Hover, "cached", Some("hover")),
    (Technique::Sound, "preloaded", None),
    (Technique::Sound, "pooled", Some("sound")),
    (Technique::Paths, "reused", Some("paths")),
    (Technique::Paths, "packed", None),
    (Technique::Packets, "reused", Some("packets")),
    (Technique::Collector, "incremental", None),
];

#[derive(Clone, Copy)]
pub enum Change {
    Variant { technique: Technique, variant: &'static Variant, exercise: Option<&'static str> },
    Threads,
}

/// What one change does alone. All figures are for one tick, and a loss is negative.
#[derive(Clone, Serialize)]
pub struct Saving {
    pub change: Change,
    pub saves_ms: f64,
    /// A [`Verdict`] on the usual tick, or the reason why there is none.
    pub verdict: &'static str,
    /// In the slowest ticks.
    pub saves_spike_ms: f64,
    pub saves_allocations: f64,
    pub read: Option<String>,
    pub exercise: Option<&'static str>,
    /// The larger of the two savings, if it is more than noise.
    #[serde(skip)]
    pub gain_ms: f64,
}

impl Change {
    /// Those that `from` has not made yet. A program's own variants come last.
    pub fn all(from: Mode, registry: &Registry) -> Vec<Self> {
        let mut changes = Vec::new();
        for &(technique, name, exercise) in FIXES {
            let variants = technique.descriptor().variants.iter();
            for variant in variants.filter(|variant| variant.name == name) {
                changes.push(Self::Variant { technique, variant, exercise });
            }
        }
        for technique in from.techniques() {
            for mode in registry.choices(from, technique) {
                if mode.is_added(technique) {
                    let variant = mode.variant(technique);
                    changes.push(Self::Variant { technique, variant, exercise: None });
                }
            }
        }
        changes.push(Self::Threads);
        changes.retain(|change| change.apply(from) != from);
        changes
            .retain(|change| from.has_heap() || change.technique() != Some(Technique::Collector));
        changes
    }

    pub fn technique(self) -> Option<Technique> {
        match self {
            Self::Variant { technique, .. } => Some(technique),
            Self::Threads => None,
        }
    }

    pub fn apply(self, mut mode: Mode) -> Mode {
        match self {
            Self::Variant { technique, variant, .. } => mode = mode.with(technique, variant),
            Self::Threads => mode.threads = true,
        }
        mode
    }

    /// The part of a tick that it can change. The rest would only add noise.
    fn cost(self, sample: &Sample) -> Cost {
        let Some(technique) = self.technique() else {
            return Cost { ms: sample.ms_without_hover(), ..sample.tick_cost() };
        };
        let mut cost = sample[technique.phase()];
        if matches!(technique, Technique::Paths | Technique::Packets) {
            cost += sample[Phase::Collect];
        }
        cost
    }

    fn file(self) -> Option<String> {
        let Self::Variant { technique, variant, .. } = self else {
            return Some("src/threads.rs".to_owned());
        };
        let is_built_in = !self.apply(Mode::NAIVE).is_added(technique);
        is_built_in
            .then(|| format!("src/techniques/{}/{}", technique.key(), variant.sources[0].name))
    }

    fn exercise(self) -> Option<&'static str> {
        match self {
            Self::Variant { exercise, .. } => exercise,
            Self::Threads => None,
        }
    }
}

impl Saving {
    /// `race` has the times without a change, and then those with each.
    pub fn of_each(changes: &[Change], race: &[Times]) -> Vec<Self> {
        let mut savings = Vec::new();
        for (&change, times) in changes.iter().zip(&race[1..]) {
            savings.push(Self::new(change, [&race[0], times]));
        }
        savings
    }

    /// False if nothing can be said of it.
    pub fn is_measured(&self) -> bool {
        self.verdict != NOT_TIMED && self.verdict != NOT_USED
    }

    fn new(change: Change, sides: [&Times; 2]) -> Self {
        let mut saving = Self {
            change,
            saves_ms: 0.0,
            verdict: "",
            saves_spike_ms: 0.0,
            saves_allocations: 0.0,
            read: change.file(),
            exercise: change.exercise(),
            gain_ms: 0.0,
        };
        if let Some(reason) = why_no_verdict(change, sides) {
            saving.verdict = reason;
            return saving;
        }
        let usual = Costs::new(sides, &|sample| change.cost(sample));
        let spikes = Costs::of_spikes(sides);
        saving.saves_ms = usual.saved_ms();
        saving.verdict = usual.ratio.verdict.words();
        saving.saves_spike_ms = spikes.saved_ms();
        saving.saves_allocations = usual.allocations[0] - usual.allocations[1];
        for costs in [usual, spikes] {
            if costs.ratio.verdict == Verdict::Faster {
                saving.gain_ms = saving.gain_ms.max(costs.saved_ms());
            }
        }
        saving
    }
}

fn why_no_verdict(change: Change, sides: [&Times; 2]) -> Option<&'static str> {
    let technique = change.technique()?;
    if technique == Technique::Search && sides[1].ended_as != sides[1].mode {
        return Some("gave up");
    }
    comparison::why_no_verdict(technique, sides)
}

/// As in a mode's text.
impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Variant { technique, variant, .. } => {
                write!(f, "{}={}", technique.key(), variant.name)
            }
            Self::Threads => f.write_str("threads=on"),
        }
    }
}

impl Serialize for Change {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::EXERCISES;

    #[test]
    fn every_fix_names_a_file_that_exists_and_all_exercises_are_named() {
        let from = Registry::default().parse("naive,paths=collected").unwrap();
        let changes = Change::all(from, &Registry::default());
        assert_eq!(changes.len(), FIXES.len() + 1);
        for change in &changes {
            assert!(std::path::Path::new(&change.file().unwrap()).is_file(), "{change}");
        }
        let named: Vec<&str> = changes.iter().filter_map(|change| change.exercise()).collect();
        assert_eq!(named, EXERCISES.each_ref().map(|exercise| exercise.name));
    }
}
