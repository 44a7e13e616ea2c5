//! What should a developer do first, and when can they stop?
//!
//! Three races answer that. The first times each search, and the second each other `change`. The
//! third times the `ladder`: the changes that pay, one on top of the other.

mod change;
mod ladder;
mod text;

use super::{Entrant, Race, RaceRules, Report, Script, Times};
use crate::content::limits;
use crate::measure::{Counter, Phase, Sample};
use crate::sandbox::Snapshot;
use crate::sim::Setup;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry, Settings};
use change::{Change, Saving};
use ladder::Rung;
use serde::Serialize;

const RACES: u8 = 3;
/// A rung whose usual tick would be this many budgets long is not worth timing.
const HOPELESS: f64 = 3.0;

pub struct Adviser<'a> {
    pub setup: Setup,
    pub script: Script,
    pub settings: Settings,
    /// The mode that is most like the user's own game.
    pub from: Mode,
    /// The longest that a tick may take.
    pub budget_ms: f64,
    /// About how long to measure in all.
    pub seconds: f64,
    /// It is called with the share that is done.
    pub progress: &'a mut dyn FnMut(f32),
}

#[derive(Serialize)]
pub struct Advice {
    version: u32,
    level: String,
    seed: u64,
    mobs: usize,
    budget_ms: f64,
    from: TimedMode,
    /// The largest saving comes first.
    advice: Vec<Saving>,
    /// The changes that make `enough`, in the order in which to make them.
    steps: Vec<Saving>,
    /// The simplest mode that fits the budget. If none does, the nearest.
    enough: String,
    /// False also if the level's waves were not measured.
    fits: bool,
    after: TimedMode,
    /// The changes to other parts than the search were timed on top of this mode.
    others_timed_on: String,
    waves: Option<&'static str>,
    pauses: Option<Collections>,
    pub same_game: bool,
    pub left_recording: Option<String>,
    /// What these figures leave out.
    untimed: Vec<&'static str>,
}

#[derive(Clone, Serialize)]
struct TimedMode {
    /// As `--mode` takes it.
    #[serde(rename = "mode")]
    name: String,
    ms: f64,
    worst_ms: f64,
    worst_phase: Phase,
}

/// Of the garbage collector, in the mode that the advice starts from.
#[derive(Serialize)]
struct Collections {
    ticks: u32,
    collections: u64,
    longest_ms: f64,
    live_objects: u64,
}

impl Adviser<'_> {
    pub fn advise(mut self, registry: &Registry) -> Advice {
        let (searches, others): (Vec<Change>, Vec<Change>) = Change::all(self.from, registry)
            .into_iter()
            .partition(|change| change.technique() == Some(Technique::Search));

        let first_race = self.try_alone(0, self.from, &searches);
        let mut savings = Saving::of_each(&searches, &first_race);
        // Under a slow search few ticks can be timed, and the smaller savings would drown.
        let with_best_search = ladder::build(self.from, &savings, self.budget_ms);
        let base = with_best_search.last();
        let others_timed_on = self.name_of(base.map_or(&[], |rung| &rung.steps));
        let second_race = self.try_alone(1, base.map_or(self.from, |rung| rung.mode), &others);
        savings.extend(Saving::of_each(&others, &second_race));

        let from = TimedMode::of(self.from.to_string(), &first_race[0]);
        let (steps, after) = self.climb(&from, ladder::build(self.from, &savings, self.budget_ms));
        savings.sort_by(|a, b| b.saves_ms.total_cmp(&a.saves_ms));
        let waves = self.script.leaves_out(&self.setup.level);
        let agrees = |race: &[Times]| race.iter().all(|times| times.plays_same_game_as(&race[0]));
        Advice {
            version: limits::REPORT_VERSION,
            level: self.setup.level.key.clone(),
            seed: self.setup.seed,
            mobs: second_race[0].most_mobs,
            budget_ms: self.budget_ms,
            from,
            advice: savings,
            steps,
            enough: after.name.clone(),
            fits: waves.is_none() && after.worst_ms <= self.budget_ms,
            waves,
            after,
            others_timed_on,
            pauses: self.from.has_heap().then(|| Collections::of(&first_race[0])),
            same_game: agrees(&first_race) && agrees(&second_race),
            left_recording: None,
            untimed: self.untimed(),
        }
    }

    /// The times of `base`, and then those of `base` with each change.
    fn try_alone(&mut self, races_done: u8, base: Mode, changes: &[Change]) -> Vec<Times> {
        let mut modes = vec![base];
        modes.extend(changes.iter().map(|change| change.apply(base)));
        self.race(races_done, &modes)
    }

    /// Finds the lowest rung that fits the budget, or else the highest.
    fn climb(&mut self, from: &TimedMode, mut rungs: Vec<Rung>) -> (Vec<Saving>, TimedMode) {
        if from.worst_ms <= self.budget_ms || rungs.is_empty() {
            return (Vec::new(), from.clone());
        }
        while rungs.len() > 1 && from.ms - rungs[0].saves_ms() > HOPELESS * self.budget_ms {
            rungs.remove(0);
        }
        let modes: Vec<Mode> = rungs.iter().map(|rung| rung.mode).collect();
        let mut reached = (Vec::new(), from.clone());
        for (rung, times) in rungs.into_iter().zip(self.race(2, &modes)) {
            let timed = TimedMode::of(self.name_of(&rung.steps), &times);
            reached = (rung.steps, timed);
            if reached.1.worst_ms <= self.budget_ms {
                break;
            }
        }
        reached
    }

    /// The mode after these steps, written so that the steps show.
    fn name_of(&self, steps: &[Saving]) -> String {
        let mut name = self.from.to_string();
        for step in steps {
            name += &format!(",{}", step.change);
        }
        name
    }

    fn race(&mut self, races_done: u8, modes: &[Mode]) -> Vec<Times> {
        let settings = self.settings;
        let origin = Snapshot::start(&self.setup, modes[0], settings);
        let entrants: Vec<Entrant> = modes.iter().map(|&mode| Entrant { mode, settings }).collect();
        let rules = RaceRules::lasting(self.seconds / f64::from(RACES));
        let mut race = Race::of_script(origin, &entrants, self.script.clone(), rules);
        let progress = |share| (self.progress)((f32::from(races_done) + share) / f32::from(RACES));
        race.finish(progress).into_iter().cloned().collect()
    }

    fn untimed(&self) -> Vec<&'static str> {
        let mut untimed = vec!["Drawing is not timed."];
        if self.from.is_naive(Technique::Hover) {
            untimed.push(Report::UNTIMED);
        }
        if !matches!(self.script, Script::Replay(_)) {
            untimed.push(
                "Nobody played or pointed at a mob. For that, record a game and give --replay.",
            );
        }
        untimed
    }
}

impl TimedMode {
    fn of(name: String, times: &Times) -> Self {
        // Each tick counts with its fastest play, so other programs hardly change the advice.
        let ms = times.summary(&Sample::ms_without_hover).mean;
        let worst = times.spikes()[0];
        Self { name, ms, worst_ms: worst.ms, worst_phase: worst.phase }
    }
}

impl Collections {
    fn of(times: &Times) -> Self {
        let pass = &times.passes[0].total;
        Self {
            ticks: pass.ticks,
            collections: pass.counters[Counter::Collections],
            longest_ms: times.summary(&|sample| sample[Phase::Collect].ms).max,
            live_objects: pass.counters[Counter::LiveObjects],
        }
    }
}
