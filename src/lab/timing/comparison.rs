//! What a race of two modes found: the figures side by side, and the verdict in words.

use super::race::Race;
use super::times::{TimedTick, Times, counter_value, per_tick};
use crate::content::{Tick, limits};
use crate::lab::Report;
use crate::measure::statistics::{Ratio, Summary, Verdict, three_figures};
use crate::measure::{Cost, Counter, Sample};
use crate::sim::{Digest, World};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use serde::Serialize;
use std::ops::Range;

pub const NOT_TIMED: &str = "not timed";
pub const NOT_USED: &str = "not used";

/// In each array of two, A comes first and B second.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    version: u32,
    pub level: String,
    pub seed: u64,
    /// At the start of the warm-up.
    pub mobs: usize,
    /// On the timed ticks.
    pub most_mobs: usize,
    pub modes: [Mode; 2],
    /// These differ from `modes` where a search passed its memory budget and was replaced.
    pub ended_as: [Mode; 2],
    /// The passes.
    pub rounds: usize,
    /// The timed ticks of the side that played fewer. A tick of the game counts once for each pass.
    #[serde(rename = "timed_ticks")]
    pub ticks: u32,
    /// The ticks of the game that the verdict is about.
    #[serde(rename = "ticks")]
    pub covered_ticks: Tick,
    /// The ticks of a pass. A side that is far ahead plays more, to reach its steady state.
    pub ticks_of_each: [Tick; 2],
    /// Which ticks those are, if the race was told to cover them.
    #[serde(skip)]
    pub stretch: Option<Range<Tick>>,
    /// The digests are those of the worlds after this many ticks of the game.
    pub digests_after: Tick,
    pub digests: [Digest; 2],
    pub same_game: bool,
    /// The whole tick.
    #[serde(flatten)]
    pub tick: Costs,
    /// Each side's slowest ticks: one in a hundred.
    pub spikes: Costs,
    pub worst: [TimedTick; 2],
    pub sentence: String,
    /// Where the game first differed from its replay's digests.
    pub left_recording: Option<String>,
    pub techniques: Vec<TechniqueRow>,
    /// Warnings from the two sandboxes.
    pub notices: Vec<String>,
    /// What these figures leave out.
    pub untimed: Option<&'static str>,
}

/// For one tick. A time is the mean in the median pass.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Costs {
    pub ms: [f64; 2],
    pub allocations: [f64; 2],
    pub bytes: [f64; 2],
    #[serde(flatten)]
    pub ratio: Ratio,
}

#[derive(Clone, Debug, Serialize)]
pub struct TechniqueRow {
    #[serde(skip)]
    pub technique: Technique,
    #[serde(rename = "technique")]
    key: &'static str,
    pub variants: [&'static str; 2],
    /// False for a hover that read pixels from the GPU, because that read is not timed.
    pub timed: bool,
    /// False if the game asked nothing of it.
    pub used: bool,
    #[serde(flatten)]
    pub costs: Costs,
    /// See [`counter_value`].
    #[serde(serialize_with = "by_key")]
    pub counters: Vec<(Counter, [f64; 2])>,
}

fn by_key<S: serde::Serializer>(rows: &[(Counter, [f64; 2])], to: S) -> Result<S::Ok, S::Error> {
    to.collect_map(rows.iter().map(|(counter, values)| (counter.key(), values)))
}

impl Comparison {
    /// Of the first two entrants, once the race is over.
    pub fn of(race: &Race) -> Option<Self> {
        let times = race.times()?;
        Some(Self::new([times[0], times[1]], &race.start().world, race.stretch()))
    }

    pub fn new(sides: [&Times; 2], start: &World, stretch: Option<Range<Tick>>) -> Self {
        let [a, b] = sides;
        let with_heap = if a.mode.has_heap() { a.mode } else { b.mode };
        let techniques: Vec<TechniqueRow> =
            with_heap.techniques().map(|technique| TechniqueRow::new(technique, sides)).collect();
        let reads_back = a.reads_back() || b.reads_back();
        // A phase that is timed on one side only must decide nothing.
        let judged = |sample: &Sample| {
            let cost = sample.tick_cost();
            if reads_back { Cost { ms: sample.ms_without_hover(), ..cost } } else { cost }
        };
        let mut notices = [a.notices.clone(), b.notices.clone()].concat();
        notices.sort();
        notices.dedup();
        let tick = Costs::new(sides, &judged);
        let mut spikes = Costs::of_spikes(sides);
        let mut worst = sides.map(Times::worst);
        // Medians of different things need not be in order. But no mean is above its slowest tick.
        for (side, worst) in worst.iter_mut().enumerate() {
            spikes.ms[side] = spikes.ms[side].max(tick.ms[side]);
            worst.ms = worst.ms.max(spikes.ms[side]);
        }
        let mut comparison = Self {
            version: limits::REPORT_VERSION,
            level: start.level.key.clone(),
            seed: start.setup.seed,
            mobs: start.mob_count(),
            most_mobs: a.most_mobs.max(b.most_mobs),
            modes: [a.mode, b.mode],
            ended_as: [a.ended_as, b.ended_as],
            rounds: a.passes.len(),
            ticks: a.tick_count().min(b.tick_count()) * a.passes.len() as Tick,
            covered_ticks: a.tick_count().min(b.tick_count()),
            ticks_of_each: sides.map(Times::tick_count),
            stretch,
            digests_after: a.digests[0].0,
            digests: sides.map(|side| side.digests[0].1),
            same_game: a.plays_same_game_as(b),
            tick,
            spikes,
            worst,
            sentence: String::new(),
            left_recording: None,
            techniques,
            notices,
            untimed: (reads_back || a.mode.differs(b.mode, Technique::Hover))
                .then_some(Report::UNTIMED),
        };
        comparison.sentence = comparison.in_words();
        comparison
    }

    fn in_words(&self) -> String {
        let mut words = self.verdict_in_words();
        words += &format!(" {}", self.spikes_in_words());
        if let Some(saving) = self.largest_saving_in_words() {
            words += &format!(" {saving}");
        }
        let losses = self.techniques_where_b_is_slower();
        if !losses.is_empty() && self.tick.ratio.verdict != Verdict::Slower {
            words += &format!(" It loses on {}.", losses.join(" and "));
        }
        for (mode, ended) in self.modes.into_iter().zip(self.ended_as) {
            if mode != ended {
                words += &format!(
                    " Under {mode}, search={} passed its memory budget, so search={} was timed.",
                    mode.name(Technique::Search),
                    ended.name(Technique::Search)
                );
            }
        }
        if !self.same_game {
            words += " The two did NOT play the same game, so the times do not compare.";
        }
        words
    }

    fn verdict_in_words(&self) -> String {
        let [a, b] = self.ended_as;
        let scene = self.scene_in_words();
        let ratio = self.tick.ratio;
        let [a_ms, b_ms] = self.tick.ms.map(three_figures);
        let times = format!("{b_ms} ms a tick against {a_ms}");
        match ratio.verdict {
            Verdict::WithinNoise if ratio.is_vague() => format!(
                "{scene}, the times scatter too widely to tell {b} from {a}: {ratio} is \
                 within noise. Measure for longer, or on a quieter machine."
            ),
            Verdict::WithinNoise => format!(
                "{scene}, {b} is neither faster nor slower than {a}: {times} is within noise."
            ),
            verdict => {
                format!("{scene}, {b} is {} than {a}: {times}, {ratio}.", verdict.words())
            }
        }
    }

    fn spikes_in_words(&self) -> String {
        let [a_ms, b_ms] = self.spikes.ms.map(three_figures);
        let verdict = self.spikes.ratio.verdict.words();
        format!("Its slowest ticks are {verdict}: {b_ms} ms against {a_ms}.")
    }

    /// Nothing if no technique is clearly faster under B.
    pub fn largest_saving_in_words(&self) -> Option<String> {
        let is_changed =
            |row: &&TechniqueRow| row.differs() || row.technique == Technique::Collector;
        let rows = self.techniques.iter().filter(is_changed);
        let faster = rows.filter(|row| row.costs.ratio.verdict == Verdict::Faster);
        let best = faster.max_by(|a, b| a.costs.saved_ms().total_cmp(&b.costs.saved_ms()))?;
        let ms = three_figures(best.costs.saved_ms());
        Some(format!("It saves most on the {}: {ms} ms a tick.", best.key))
    }

    fn scene_in_words(&self) -> String {
        let Self { mobs, most_mobs, .. } = self;
        match &self.stretch {
            Some(Range { start, end }) => {
                format!("Over ticks {start} to {}, with up to {most_mobs} mobs", end - 1)
            }
            None => format!("With {mobs} mobs"),
        }
    }

    fn techniques_where_b_is_slower(&self) -> Vec<&'static str> {
        self.techniques
            .iter()
            .filter(|row| row.differs() && row.costs.ratio.verdict == Verdict::Slower)
            .map(|row| row.key)
            .collect()
    }
}

impl Costs {
    /// `cost` picks the part of a sample to compare: one phase, or the whole tick.
    pub fn new(sides: [&Times; 2], cost: &dyn Fn(&Sample) -> Cost) -> Self {
        let ms = |sample: &Sample| cost(sample).ms;
        let totals = sides.map(Times::total);
        Self {
            ratio: sides[0].ratio(sides[1], &ms),
            ms: sides.map(|side| side.ms(&ms)),
            allocations: totals.map(|total| per_tick(cost(&total).allocations, &total)),
            bytes: totals.map(|total| per_tick(cost(&total).bytes, &total)),
        }
    }

    /// The mean of each side's slowest ticks. They need not be the same ticks.
    pub fn of_spikes(sides: [&Times; 2]) -> Self {
        let passes = sides.map(Times::spike_ms_in_each_pass);
        let totals = sides.map(Times::total_of_spikes);
        Self {
            ratio: Ratio::of_totals(&passes[0], &passes[1]),
            ms: passes.map(|means| Summary::of(means).median),
            allocations: totals.map(|total| per_tick(total.tick_cost().allocations, &total)),
            bytes: totals.map(|total| per_tick(total.tick_cost().bytes, &total)),
        }
    }

    /// By B. A loss is negative.
    pub fn saved_ms(&self) -> f64 {
        self.ms[0] - self.ms[1]
    }
}

/// [`NOT_TIMED`] or [`NOT_USED`], if the times of this technique say nothing about it.
pub fn why_no_verdict(technique: Technique, sides: [&Times; 2]) -> Option<&'static str> {
    if technique == Technique::Hover && sides.iter().any(|side| side.reads_back()) {
        return Some(NOT_TIMED);
    }
    let is_idle = |side: &&Times| {
        let total = side.total();
        let has_counted = |counter: Counter| !counter.is_level() && total.counters[counter] > 0;
        !technique.counters().any(has_counted)
    };
    // A search keeps its index, and mobs follow their routes, even where nothing is counted.
    let works_unasked = matches!(technique, Technique::Search | Technique::Paths);
    (!works_unasked && sides.iter().all(is_idle)).then_some(NOT_USED)
}

impl TechniqueRow {
    fn new(technique: Technique, sides: [&Times; 2]) -> Self {
        let totals = sides.map(Times::total);
        let mut costs = Costs::new(sides, &|sample| sample[technique.phase()]);
        let excuse = why_no_verdict(technique, sides);
        if excuse.is_some() {
            costs.ratio.verdict = Verdict::WithinNoise;
        }
        Self {
            technique,
            key: technique.key(),
            variants: sides.map(|side| side.mode.name(technique)),
            timed: excuse != Some(NOT_TIMED),
            used: excuse != Some(NOT_USED),
            costs,
            counters: technique
                .counters()
                .map(|counter| (counter, totals.map(|total| counter_value(counter, &total))))
                .collect(),
        }
    }

    pub fn differs(&self) -> bool {
        self.variants[0] != self.variants[1]
    }
}
