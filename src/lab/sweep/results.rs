//! What a sweep found: its points, where each line misses 60 Hz, and where two lines cross.

use super::{Sweep, SweepLine, point::SweepPoint};
use crate::content::limits;
use crate::lab::timing::curve::CostCurve;
use crate::lab::timing::times::costliest_phase;
use crate::lab::{Machine, Report, Script, TICK_MS, two_figures};
use crate::measure::Phase;
use crate::measure::statistics::{Ratio, Verdict, grouped};
use crate::techniques::Technique;
use serde::Serialize;

#[derive(Serialize)]
pub struct SweepResults {
    version: u32,
    pub(super) level: String,
    pub(super) title: String,
    pub(super) seed: u64,
    pub(super) machine: Machine,
    pub(super) command: String,
    /// At every count, all lines of one scope ended with the same digest.
    pub same_game: bool,
    /// It was interrupted, and holds only the counts that were finished by then.
    pub partial: bool,
    /// Where the game first differed from its replay's digests.
    pub left_recording: Option<String>,
    /// Set if the level has waves that were not played.
    pub(super) waves: Option<&'static str>,
    pub(super) scenes: Vec<SweepScene>,
    /// What these figures leave out.
    pub(super) untimed: Option<&'static str>,
}

#[derive(Serialize)]
pub(super) struct SweepScene {
    pub name: &'static str,
    pub about: &'static str,
    /// See [`leading_phase`].
    pub costliest_phase: Phase,
    pub lines: Vec<Series>,
    pub pairs: Vec<LinePair>,
}

#[derive(Serialize)]
pub(super) struct Series {
    #[serde(flatten)]
    pub line: SweepLine,
    /// The largest count that fits 60 Hz with its spikes, as all smaller ones did.
    pub fits_60_hz: Option<u32>,
    /// Where the line reaches 16.7 ms, between that count and the next.
    pub misses_60_hz_at: Option<u32>,
    pub stopped: Option<String>,
    pub points: Vec<SweepPoint>,
}

/// Two lines that play the same game, count by count. As in `compare`, a verdict is about B.
#[derive(Serialize)]
pub(super) struct LinePair {
    pub a: String,
    pub b: String,
    pub same_game: bool,
    pub ratios: Vec<RatioAt>,
    pub crossovers: Vec<Crossover>,
}

#[derive(Serialize)]
pub(super) struct RatioAt {
    pub mobs: u32,
    #[serde(flatten)]
    pub ratio: Ratio,
}

#[derive(Debug, PartialEq, Serialize)]
pub(super) struct Crossover {
    /// Only a guess, from a straight line between the two counts.
    pub mobs: u32,
    /// The counts on either side whose verdicts are clear.
    pub between: [u32; 2],
    pub faster_above: String,
}

impl SweepResults {
    pub fn is_empty(&self) -> bool {
        self.scenes.is_empty()
    }

    pub(super) fn new(
        sweep: &Sweep,
        command: String,
        scenes: Vec<SweepScene>,
        partial: bool,
    ) -> Self {
        let setup = &sweep.setup;
        let mut lines = scenes.iter().flat_map(|scene| &scene.lines);
        let reads_back = lines.any(|series| series.line.mode.is_naive(Technique::Hover));
        Self {
            version: limits::REPORT_VERSION,
            level: setup.level.key.clone(),
            title: setup.level.title.clone(),
            seed: setup.seed,
            machine: Machine::this(),
            command,
            same_game: scenes.iter().flat_map(|scene| &scene.pairs).all(|pair| pair.same_game),
            untimed: reads_back.then_some(Report::UNTIMED),
            partial,
            left_recording: None,
            waves: sweep.scripts.iter().find_map(|script| script.leaves_out(&setup.level)),
            scenes,
        }
    }
}

impl SweepLine {
    pub(super) fn scope_name(&self) -> String {
        format!("{:?}", self.scope).to_lowercase()
    }
}

impl Serialize for SweepLine {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { label, mode, .. } = self;
        serde_json::json!({ "label": label, "mode": mode, "scope": self.scope_name() })
            .serialize(to)
    }
}

impl SweepScene {
    pub fn new(script: &Script, mut lines: Vec<Series>) -> Self {
        for series in &mut lines {
            series.find_limit();
        }
        let mut pairs = Vec::new();
        for (index, b) in lines.iter().enumerate() {
            for a in &lines[..index] {
                let both_were_played = !a.points.is_empty() && !b.points.is_empty();
                if both_were_played && a.line.scope == b.line.scope {
                    pairs.push(LinePair::new(a, b));
                }
            }
        }
        let costliest_phase = leading_phase(lines.iter().flat_map(|series| &series.points));
        Self { name: script.name(), about: script.about(), costliest_phase, lines, pairs }
    }

    /// Each mob count that at least one line has played.
    pub fn counts(&self) -> Vec<u32> {
        let Some(longest) = self.lines.iter().max_by_key(|series| series.points.len()) else {
            return Vec::new();
        };
        longest.points.iter().map(|point| point.mobs).collect()
    }
}

impl Series {
    pub fn new(line: SweepLine) -> Self {
        Self { line, fits_60_hz: None, misses_60_hz_at: None, stopped: None, points: Vec::new() }
    }

    pub fn stop_before(&mut self, mobs: u32, reason: &str) {
        self.stopped = Some(format!("stopped before {} mobs: {reason}", grouped(mobs)));
    }

    /// `None` if the line stopped earlier.
    pub fn point_at(&self, mobs: u32) -> Option<&SweepPoint> {
        self.points.iter().find(|point| point.mobs == mobs)
    }

    fn find_limit(&mut self) {
        let fitting = self.points.iter().take_while(|point| point.judged_ms() <= TICK_MS).count();
        let Some(last) = self.points[..fitting].last() else { return };
        self.fits_60_hz = Some(last.mobs);
        if let Some(next) = self.points.get(fitting) {
            let [below, above] = [last, next].map(|point| (point.mobs.into(), point.judged_ms()));
            let most = CostCurve::through(below, above).most_within(TICK_MS);
            self.misses_60_hz_at = Some(two_figures(most.into()).clamp(last.mobs, next.mobs));
        }
    }
}

impl LinePair {
    fn new(a: &Series, b: &Series) -> Self {
        let mut same_game = true;
        let mut ratios = Vec::new();
        for (a, b) in a.points.iter().zip(&b.points) {
            same_game &= a.digest == b.digest;
            ratios.push(RatioAt { mobs: a.mobs, ratio: Ratio::of_totals(&a.passes, &b.passes) });
        }
        let crossovers = find_crossovers(&ratios, &a.line.label, &b.line.label);
        Self { a: a.line.label.clone(), b: b.line.label.clone(), same_game, ratios, crossovers }
    }
}

/// The phase with the largest share of a tick. Every point counts equally, or the largest crowd
/// would decide alone.
pub(super) fn leading_phase<'a>(points: impl Iterator<Item = &'a SweepPoint> + Clone) -> Phase {
    costliest_phase(|phase| points.clone().map(|point| point.share(phase)).sum())
}

/// Two lines cross where one clear verdict is followed by the opposite one.
fn find_crossovers(ratios: &[RatioAt], a_label: &str, b_label: &str) -> Vec<Crossover> {
    let clear: Vec<&RatioAt> =
        ratios.iter().filter(|at| at.ratio.verdict != Verdict::WithinNoise).collect();
    let mut crossovers = Vec::new();
    for [below, above] in clear.array_windows() {
        if below.ratio.verdict == above.ratio.verdict {
            continue;
        }
        let faster_above = if above.ratio.verdict == Verdict::Faster { b_label } else { a_label };
        crossovers.push(Crossover {
            mobs: count_where_factor_is_one(
                FactorAt { mobs: below.mobs, factor: below.ratio.ratio },
                FactorAt { mobs: above.mobs, factor: above.ratio.ratio },
            ),
            between: [below.mobs, above.mobs],
            faster_above: faster_above.to_owned(),
        });
    }
    crossovers
}

/// One time divided by another, at one mob count.
struct FactorAt {
    mobs: u32,
    factor: f64,
}

/// Follows a straight line from `low` to `high` on a log-log chart.
fn count_where_factor_is_one(low: FactorAt, high: FactorAt) -> u32 {
    let share_of_the_way = low.factor.ln() / (low.factor / high.factor).ln();
    let growth = f64::from(high.mobs) / f64::from(low.mobs);
    let mobs = f64::from(low.mobs) * growth.powf(share_of_the_way);
    two_figures(mobs).clamp(low.mobs, high.mobs)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::measure::statistics::Summary;
    use crate::sim::{Digest, Scope};
    use crate::techniques::mode::Mode;
    use std::collections::BTreeMap;

    /// All of `ms` goes to the `busy` phase.
    fn phases(busy: Phase, ms: f64) -> BTreeMap<&'static str, f64> {
        Phase::TICK
            .iter()
            .map(|&phase| (phase.key(), if phase == busy { ms } else { 0.0 }))
            .collect()
    }

    fn series(label: &str, ms: fn(f64) -> f64) -> Series {
        let point = |mobs: u32| SweepPoint {
            mobs,
            present: mobs as usize,
            ticks: 12,
            ms: ms(mobs.into()),
            tick_ms: Summary::default(),
            phase_ms: [].into(),
            phase_mean_ms: phases(Phase::Search, ms(mobs.into())),
            pause_ms: 0.0,
            spike_phase: Phase::Sound,
            allocations: 0.0,
            counters: [].into(),
            digest: Digest(0),
            passes: vec![ms(mobs.into()); 12],
        };
        let line = SweepLine { label: label.to_owned(), mode: Mode::NAIVE, scope: Scope::Everyone };
        Series { points: [10, 100, 1000, 10_000].map(point).into(), ..Series::new(line) }
    }

    fn against_the_square(b: Series) -> SweepScene {
        SweepScene::new(&Script::Rest, vec![series("square", |mobs| mobs * mobs * 1e-6), b])
    }

    #[test]
    fn a_square_and_a_line_cross_and_miss_60_hz_where_algebra_says() {
        let scene = against_the_square(series("line", |mobs| mobs * 300e-6));
        let crossover = Crossover { mobs: 300, between: [100, 1000], faster_above: "line".into() };
        assert_eq!(scene.pairs[0].crossovers, [crossover]);
        assert_eq!(
            scene.pairs[0].to_string(),
            "Against square, line is slower from 10 to 100 mobs, then faster from 1,000 to 10,000 \
             mobs. At 10,000 it is 33.3 times as fast (32.4 to 34.3). The crossover is between 100 and 1,000 mobs."
        );
        let [square, line] = [0, 1].map(|line| scene.lines[line].in_words());
        assert_eq!(square, "fits 60 Hz at 1,000 mobs, and misses it from about 4,100.");
        assert_eq!(line, "fits 60 Hz at 10,000 mobs, the most that it played.");
    }

    #[test]
    fn a_line_whose_usual_tick_fits_60_hz_misses_it_by_its_spikes_and_says_so() {
        let mut spiky = series("spiky", |_| TICK_MS / 2.0);
        spiky.points[3].tick_ms.p99 = TICK_MS * 2.0;
        assert_eq!(
            against_the_square(spiky).lines[1].in_words(),
            "fits 60 Hz at 1,000 mobs, and misses it from about 3,200. At 10,000 mobs its usual \
             tick fits (8.33 ms), but its spikes do not (33.3 ms, mostly sound)."
        );
    }

    #[test]
    fn a_pause_that_is_too_rare_for_the_p99_still_misses_60_hz() {
        let mut managed = series("managed", |_| 1.0);
        managed.points[3].pause_ms = TICK_MS * 2.0;
        assert_eq!(against_the_square(managed).lines[1].fits_60_hz, Some(1000));
    }

    #[test]
    fn the_phase_that_leads_at_most_counts_leads_the_scene() {
        let mut loud = series("loud", |mobs| mobs);
        for point in &mut loud.points[..3] {
            point.phase_mean_ms = phases(Phase::Sound, point.ms);
        }
        let scene = SweepScene::new(&Script::Play, vec![loud]);
        assert_eq!(scene.costliest_phase, Phase::Sound);
        assert_eq!(
            scene.lines[0].costs_in_words(),
            "spends most on sound: 0% to 100% of a tick. At 10,000 mobs, search costs most (100%)."
        );
    }

    #[test]
    fn lines_that_cross_within_noise_have_no_crossover() {
        let wobbling =
            series("b", |mobs| mobs * mobs * if mobs < 500.0 { 1.02e-6 } else { 0.98e-6 });
        assert_eq!(against_the_square(wobbling).pairs[0].crossovers, []);
    }

    #[test]
    fn one_different_digest_voids_the_comparison() {
        let mut cheat = series("cheat", |_| 0.001);
        cheat.points[2].digest = Digest(1);
        assert!(against_the_square(cheat).pairs[0].to_string().contains("NOT play the same game"));
    }
}
