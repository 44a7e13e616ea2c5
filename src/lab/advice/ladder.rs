//! The order in which to make the changes that pay.

use super::change::Saving;
use crate::techniques::mode::Mode;

/// A change must save this share of the budget. A cleverer variant must save that much more.
pub const WORTHWHILE: f64 = 0.1;

/// A mode on the way up, and the changes that it is made of.
pub struct Rung {
    pub mode: Mode,
    pub steps: Vec<Saving>,
}

impl Rung {
    /// In the usual tick.
    pub fn saves_ms(&self) -> f64 {
        self.steps.iter().map(|step| step.saves_ms).sum()
    }
}

/// Each rung makes the one change that gains most. Of one technique, the simpler variants are
/// tried first, and `savings` must have them first.
pub fn build(from: Mode, savings: &[Saving], budget_ms: f64) -> Vec<Rung> {
    let mut rungs = Vec::new();
    let mut mode = from;
    let mut steps: Vec<Saving> = Vec::new();
    while let Some(next) = best_next_step(&steps, savings, WORTHWHILE * budget_ms) {
        mode = next.change.apply(mode);
        match steps.iter_mut().find(|step| is_same_part(step, next)) {
            Some(simpler) => *simpler = next.clone(),
            None => steps.push(next.clone()),
        }
        rungs.push(Rung { mode, steps: steps.clone() });
    }
    rungs
}

fn best_next_step<'a>(
    steps: &[Saving],
    savings: &'a [Saving],
    least_ms: f64,
) -> Option<&'a Saving> {
    let more_ms = |saving: &Saving| {
        let made = steps.iter().find(|step| is_same_part(step, saving));
        saving.gain_ms - made.map_or(0.0, |step| step.gain_ms)
    };
    let mut simplest: Vec<&Saving> = Vec::new();
    for saving in savings {
        if more_ms(saving) > least_ms && !simplest.iter().any(|other| is_same_part(other, saving)) {
            simplest.push(saving);
        }
    }
    simplest.into_iter().max_by(|a, b| more_ms(a).total_cmp(&more_ms(b)))
}

pub fn is_same_part(a: &Saving, b: &Saving) -> bool {
    a.change.technique() == b.change.technique()
}

#[cfg(test)]
mod tests {
    use super::super::change::Change;
    use super::*;
    use crate::techniques::mode::Registry;

    /// The rungs under a budget of 10 ms, if the changes gain this much and no other gains.
    fn rungs(gains: &[(&str, f64)]) -> Vec<String> {
        let saving = |change: Change| {
            let gain = gains.iter().find(|(name, _)| *name == change.to_string());
            let gain_ms = gain.map_or(0.0, |(_, ms)| *ms);
            Saving {
                change,
                saves_ms: gain_ms,
                verdict: "",
                saves_spike_ms: 0.0,
                saves_allocations: 0.0,
                read: None,
                exercise: None,
                gain_ms,
            }
        };
        let changes = Change::all(Mode::NAIVE, &Registry::default());
        let savings: Vec<Saving> = changes.into_iter().map(saving).collect();
        build(Mode::NAIVE, &savings, 10.0).iter().map(|rung| rung.mode.to_string()).collect()
    }

    #[test]
    fn a_clever_search_that_gains_little_more_is_left_out() {
        let gains = [("search=enemies", 20.0), ("search=shortlists", 20.5), ("paths=reused", 0.5)];
        assert_eq!(rungs(&gains), ["naive,search=enemies"]);
    }

    #[test]
    fn the_largest_gain_comes_first_and_a_cleverer_variant_replaces_a_simpler_one() {
        let gains = [
            ("search=enemies", 300.0),
            ("search=grid", 595.0),
            ("search=patches", 599.0),
            ("sound=preloaded", 8.0),
        ];
        let expected = [
            "naive,search=enemies",
            "naive,search=grid",
            "naive,search=grid,sound=preloaded",
            "naive,search=patches,sound=preloaded",
        ];
        assert_eq!(rungs(&gains), expected);
    }
}
