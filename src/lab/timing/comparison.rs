//! What a race of two modes found: the figures side by side, and the verdict in words.

use super::race::Race;
use super::times::{TimedTick, Times, counter_value, ms_without_hover, per_tick};
use crate::content::{Tick, limits, one_line};
use crate::lab::Report;
use crate::measure::statistics::{Ratio, Verdict, three_figures};
use crate::measure::{Cost, Counter, Sample};
use crate::sim::{Digest, World};
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use serde::Serialize;
use std::{fmt, ops::Range};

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
    /// Each side's slowest tick, judged by the shortest of its times in all passes.
    pub worst: [TimedTick; 2],
    pub sentence: String,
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
    /// False for a hover that read pixels from the GPU. That read is not timed, so the verdict
    /// means nothing.
    pub timed: bool,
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
            if reads_back { Cost { ms: ms_without_hover(sample), ..cost } } else { cost }
        };
        let mut notices = [a.notices.clone(), b.notices.clone()].concat();
        notices.sort();
        notices.dedup();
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
            stretch,
            digests_after: a.digests[0].0,
            digests: sides.map(|side| side.digests[0].1),
            same_game: a.plays_same_game_as(b),
            tick: Costs::new(sides, &judged),
            worst: sides.map(|side| side.spikes()[0]),
            sentence: String::new(),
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
        let [a, b] = self.modes;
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
            .filter(|row| row.timed && row.differs() && row.costs.ratio.verdict == Verdict::Slower)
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
}

impl TechniqueRow {
    fn new(technique: Technique, sides: [&Times; 2]) -> Self {
        let totals = sides.map(Times::total);
        Self {
            technique,
            key: technique.key(),
            variants: sides.map(|side| side.mode.name(technique)),
            timed: technique != Technique::Hover || !sides.iter().any(|side| side.reads_back()),
            costs: Costs::new(sides, &|sample| sample[technique.phase()]),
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

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, mobs, seed, rounds, covered_ticks, modes: [a, b], .. } = self;
        let level = one_line(level);
        writeln!(f, "{level}: {mobs} mobs, seed {seed}, {covered_ticks} ticks, {rounds} passes")?;
        writeln!(f, "A: {a}\nB: {b}\n")?;

        writeln!(f, "{:<22}{:>12}{:>12}   B is", "each tick", "A", "B")?;
        write_line(f, "whole tick, ms", self.tick.ms, &ratio_remark(self.tick.ratio))?;
        write_line(f, "  allocations", self.tick.allocations, "")?;
        write_worst_ticks(f, self.worst)?;
        for row in &self.techniques {
            write_technique(f, row)?;
        }

        let Self { digests: [a, b], digests_after: after, .. } = self;
        if self.same_game {
            writeln!(f, "\nSame game: both have digest {a} after {after} ticks.")?;
        } else {
            writeln!(f, "\nDIFFERENT games: digests {a} and {b} after {after} ticks.")?;
        }
        write!(f, "{}", self.sentence)?;
        if let Some(note) = self.untimed {
            write!(f, "\n\n{note}")?;
        }
        Ok(())
    }
}

fn write_worst_ticks(f: &mut fmt::Formatter, [a, b]: [TimedTick; 2]) -> fmt::Result {
    write_line(f, "worst tick, ms", [a.ms, b.ms], "")?;
    writeln!(f, "{:<22}{:>12}{:>12}", "  its number", a.tick, b.tick)?;
    writeln!(f, "{:<22}{:>12}{:>12}", "  mostly", a.phase.key(), b.phase.key())
}

fn write_technique(f: &mut fmt::Formatter, row: &TechniqueRow) -> fmt::Result {
    let [a, b] = row.variants;
    writeln!(f, "{:<22}{a:>12}{b:>12}", row.key)?;
    let remark = if !row.timed {
        "not timed".to_owned()
    } else if row.costs.ms == [0.0, 0.0] {
        "not used".to_owned()
    } else {
        ratio_remark(row.costs.ratio)
    };
    write_line(f, "  ms", row.costs.ms, &remark)?;
    write_line(f, "  allocations", row.costs.allocations, "")?;
    for &(counter, values) in &row.counters {
        if values != [0.0, 0.0] {
            let now = if counter.is_level() { " now" } else { "" };
            write_line(f, &format!("  {}{now}", counter.key()), values, "")?;
        }
    }
    Ok(())
}

fn write_line(f: &mut fmt::Formatter, name: &str, values: [f64; 2], remark: &str) -> fmt::Result {
    let [a, b] = values.map(three_figures);
    let line = format!("{name:<22}{a:>12}{b:>12}   {remark}");
    writeln!(f, "{}", line.trim_end())
}

fn ratio_remark(ratio: Ratio) -> String {
    format!("{}: {ratio}", ratio.verdict.words())
}
