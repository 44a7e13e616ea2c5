//! The measured figures that a step's text and claims can name.

use super::ladder::{gain, limit_in_words};
use super::plot::Measurement;
use crate::app::game::numbers::{count, figure};
use crate::app::game::timing::Timing;
use crate::app::game::{ForkResult, Game, MeanCost, Pauses, Reading};
use crate::content::{TICKS_PER_SECOND, ValueLocation};
use crate::lab::ModeLimit;
use crate::measure::{Counter, clock};
use crate::techniques::{Per, Technique, counter_info};
use crate::threads::Threads;
use std::collections::BTreeMap;
use strum::IntoEnumIterator;

/// What the names stand for at one moment.
#[derive(Default)]
pub struct Figures {
    numbers: BTreeMap<String, f64>,
    /// For the names that are more than a number: a time that may be a bound, or a verdict.
    words: BTreeMap<String, String>,
}

/// What a step measures, beyond the running game.
#[derive(Clone, Copy)]
pub struct Available {
    pub fork: bool,
    pub point: bool,
    pub rung: bool,
}

/// Reports a name that is no figure of this step.
pub fn check_name(name: &str, available: Available, location: &ValueLocation) {
    let is_among = |available: Available| names(available).iter().any(|known| known == name);
    if is_among(available) {
        return;
    }
    if is_among(Available { fork: true, ..available }) {
        location.error(format!(
            "the figure {name:?} needs a fork: give `versus`, and no `source` or `code`"
        ));
    } else if is_among(Available { point: true, ..available }) {
        location.error(format!("the figure {name:?} needs `plot: true`, and no `versus`"));
    } else if is_among(Available { rung: true, ..available }) {
        location.error(format!("the figure {name:?} needs a `rung`"));
    } else {
        location.unknown("figure", name, names(available));
    }
}

/// What a fork times.
pub fn parts() -> Vec<&'static str> {
    Technique::with_collector().map(Technique::key).chain(["tick", "worst", "frame"]).collect()
}

fn names(available: Available) -> Vec<String> {
    let mut measured = Vec::new();
    for part in parts() {
        measured.push(format!("{part}.ms"));
        if part != "frame" && part != "worst" {
            measured.push(format!("{part}.allocations"));
        }
    }
    measured.extend(Counter::iter().map(|counter| counter.key().to_owned()));
    measured.extend(["pause.ms", "pause.seconds", "pause.total"].map(str::to_owned));

    let mut names = measured.clone();
    names.extend(["names", "mobs", "graphics", "capacity", "threads", "ticks"].map(str::to_owned));
    if available.fork {
        for name in measured {
            names.push(format!("a.{name}"));
            names.push(format!("b.{name}"));
        }
        names.extend(parts().iter().map(|part| format!("verdict.{part}")));
    }
    if available.point {
        for group in ["point", "growth"] {
            names.extend(["mobs", "checks", "ms"].map(|name| format!("{group}.{name}")));
        }
    }
    if available.rung {
        names.extend(["limit", "limit.gain"].map(str::to_owned));
    }
    names
}

impl Figures {
    pub fn of(game: &Game, reading: Option<&Reading>, fork: Option<&ForkResult>) -> Self {
        let sandbox = &game.sandbox;
        let mut figures = Self::default();
        figures.add("names", sandbox.labelled().is_some().into());
        figures.add("mobs", sandbox.world.mob_count() as f64);
        figures.add("graphics", sandbox.world.level.graphics().len() as f64);
        let settings = sandbox.settings();
        figures.add("capacity", settings.cache.get() as f64);
        let threads = Threads::new(settings.threads).at_most(settings.most_threads);
        figures.add("threads", threads.working() as f64);
        if let Some(reading) = reading {
            figures.add_reading(reading);
        }
        if let Some(fork) = fork {
            figures.add_fork(fork);
        }
        figures
    }

    /// Growth is worked out from the figures as they are shown, so a reader can check it.
    pub fn add_point(&mut self, point: &Measurement, previous: Option<&Measurement>) {
        self.add("point.mobs", point.mobs as f64);
        self.add("point.checks", point.checks);
        self.add_time("point.ms", point.time.ms, point.time);
        let Some(previous) = previous else { return };
        self.add("growth.mobs", point.mobs as f64 / previous.mobs as f64);
        self.add("growth.checks", point.checks / previous.checks);
        let growth = point.time.ms / previous.time.ms;
        self.add("growth.ms", growth);
        let bound = match (previous.time.is_bound, point.time.is_bound) {
            (false, false) => return,
            (true, false) => format!("at least {}", figure(growth)),
            (false, true) => format!("at most {}", figure(growth)),
            (true, true) => "an unknown number of".to_owned(),
        };
        self.words.insert("growth.ms".to_owned(), bound);
    }

    pub fn add_limit(&mut self, limit: ModeLimit, below: Option<ModeLimit>) {
        if let Some(gain) = below.and_then(|below| gain(limit, below)) {
            self.add("limit.gain", gain);
            self.words.insert("limit.gain".to_owned(), format!("{gain:.1}"));
        }
        self.add("limit", limit.mobs.into());
        self.words.insert("limit".to_owned(), limit_in_words(limit));
    }

    fn add_reading(&mut self, reading: &Reading) {
        self.add("ticks", reading.ticks_a_second().round());
        self.add("frame.ms", reading.frame_ms());
        self.add_cost("tick", reading.tick(), reading.step_ms());
        self.add_single_time("worst.ms", reading.worst_tick_ms);
        self.add_pauses("", reading.pauses);
        for technique in Technique::with_collector() {
            self.add_cost(technique.key(), reading.phase(technique.phase()), reading.step_ms());
        }
        for counter in Counter::iter() {
            self.add(counter.key(), reading.counter(counter));
        }
    }

    fn add_fork(&mut self, fork: &ForkResult) {
        for part in fork.parts() {
            let name = part.name;
            let [a_ms, b_ms] = part.costs.ms;
            self.add_time(&format!("a.{name}.ms"), a_ms, part.contrast.a);
            self.add_time(&format!("b.{name}.ms"), b_ms, part.contrast.b);
            self.add_sides(&format!("{name}.allocations"), part.costs.allocations);
            self.words.insert(format!("verdict.{name}"), part.contrast.to_string());
        }
        for (side, ticks) in ["a.", "b."].into_iter().zip(&fork.ticks) {
            self.add_pauses(side, Pauses::of(ticks));
        }
        for &(counter, per_tick) in fork.comparison.techniques.iter().flat_map(|row| &row.counters)
        {
            let is_per_second = counter_info(counter).per == Per::Second;
            let scale = if is_per_second { TICKS_PER_SECOND.into() } else { 1.0 };
            self.add_sides(counter.key(), per_tick.map(|value| value * scale));
        }
    }

    fn add_cost(&mut self, part: &str, cost: MeanCost, step_ms: f64) {
        self.add_time(&format!("{part}.ms"), cost.ms, Timing::new(cost.ms, step_ms));
        self.add(&format!("{part}.allocations"), cost.allocations);
    }

    fn add_pauses(&mut self, side: &str, pauses: Pauses) {
        self.add_single_time(&format!("{side}pause.ms"), pauses.longest_ms);
        self.add(&format!("{side}pause.seconds"), pauses.seconds_apart);
        self.add_single_time(&format!("{side}pause.total"), pauses.ms_a_second);
    }

    /// For a time that is no mean of many readings of the clock.
    fn add_single_time(&mut self, name: &str, ms: f64) {
        if ms.is_finite() {
            self.add_time(name, ms, Timing::new(ms, clock::step_ms()));
        }
    }

    fn add_time(&mut self, name: &str, ms: f64, shown: Timing) {
        if ms.is_finite() {
            self.add(name, ms);
            self.words.insert(name.to_owned(), shown.to_string());
        }
    }

    fn add_sides(&mut self, name: &str, [a, b]: [f64; 2]) {
        self.add(&format!("a.{name}"), a);
        self.add(&format!("b.{name}"), b);
    }

    fn add(&mut self, name: &str, value: f64) {
        if value.is_finite() {
            self.numbers.insert(name.to_owned(), value);
        }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.numbers.get(name).copied()
    }

    pub fn in_words(&self, name: &str) -> Option<String> {
        if let Some(words) = self.words.get(name) {
            return Some(words.clone());
        }
        let value = self.number(name)?;
        Some(if value < 1e6 { figure(value) } else { count(value as u64) })
    }
}
