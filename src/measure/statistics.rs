//! Summaries of timings, and whether two sets of them differ.

use serde::Serialize;
use std::fmt;

/// The typical value and the spikes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub mean: f64,
    pub median: f64,
    pub p99: f64,
    pub max: f64,
}

impl Summary {
    /// All zero for no values.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values: Vec<f64> = values.into_iter().collect();
        values.sort_unstable_by(f64::total_cmp);
        let count = values.len();
        let Some(&max) = values.last() else { return Self::default() };
        Self {
            mean: values.iter().sum::<f64>() / count as f64,
            median: (values[(count - 1) / 2] + values[count / 2]) / 2.0,
            p99: values[(count * 99).div_ceil(100) - 1],
            max,
        }
    }
}

/// How often the interval of a [`Ratio`] may miss by chance.
const RISK: f64 = 0.01;
/// What the interval is widened by. Where code and data happen to lie in memory moves a time by a
/// few percent, alike in every round, so no number of rounds would reveal it.
const BAND: f64 = 1.03;
/// Times are taken to be at least this many milliseconds, so that nothing over nothing is 1.
const LEAST_MS: f64 = 1e-6;

/// A's time over B's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Ratio {
    pub ratio: f64,
    pub interval: [f64; 2],
    pub verdict: Verdict,
}

/// Said of B.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Faster,
    Slower,
    WithinNoise,
}

impl Ratio {
    /// With fewer, even a clean sweep could be luck: the interval is then unbounded.
    pub const FEWEST_ROUNDS: usize = 8;

    /// From the times of rounds that were taken in pairs: the median of the pairs' ratios, and the
    /// sign test's interval round it. That assumes no bell curve, and a stall spoils only its round.
    pub fn paired(a: &[f64], b: &[f64]) -> Self {
        let logs = a.iter().zip(b).map(|(a, b)| (a.max(LEAST_MS) / b.max(LEAST_MS)).ln());
        let mut logs = Vec::from_iter(logs);
        logs.sort_unstable_by(f64::total_cmp);
        let interval = match outermost(logs.len()) {
            Some(rank) => [logs[rank].exp() / BAND, logs[logs.len() - 1 - rank].exp() * BAND],
            None => [0.0, f64::INFINITY],
        };
        let verdict = match interval {
            [low, _] if low > 1.0 => Verdict::Faster,
            [_, high] if high < 1.0 => Verdict::Slower,
            _ => Verdict::WithinNoise,
        };
        Self { ratio: Summary::of(logs).median.exp(), interval, verdict }
    }

    /// The interval is so wide that it would hide a real difference.
    pub fn is_vague(&self) -> bool {
        self.interval[1] > 2.0 * self.interval[0]
    }
}

/// How many of `count` sorted values may be left out at each end of an interval for their median:
/// the most heads in as many tosses of a coin that are still too few to be chance.
fn outermost(count: usize) -> Option<usize> {
    // In logarithms, because a half to the power of a few thousand is no `f64`.
    let (mut log_chance, mut tail) = (count as f64 * 0.5_f64.ln(), 0.0);
    let too_few = (0..count).take_while(|&heads| {
        tail += log_chance.exp();
        log_chance += ((count - heads) as f64 / (heads + 1) as f64).ln();
        2.0 * tail <= RISK
    });
    too_few.last()
}

/// Such as `3.20 times as fast (2.95 to 3.41)`, said of B.
impl fmt::Display for Ratio {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { ratio, interval: [low, high], verdict } = *self;
        let (words, numbers) = match verdict {
            Verdict::Slower => ("as slow", [ratio, high, low].map(f64::recip)),
            _ => ("as fast", [ratio, low, high]),
        };
        let [times, low, high] = numbers.map(three_figures);
        write!(f, "{times} times {words} ({low} to {high})")
    }
}

impl Verdict {
    pub fn words(self) -> &'static str {
        ["faster", "slower", "within noise"][self as usize]
    }
}

impl Serialize for Verdict {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.words())
    }
}

/// Such as `12,345`.
pub fn grouped(number: impl Into<u64>) -> String {
    let digits = number.into().to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

/// Three significant figures, or all those before the point.
pub fn three_figures(value: f64) -> String {
    let decimals = if value == 0.0 { 0.0 } else { 2.0 - value.abs().log10().floor() };
    format!("{value:.*}", decimals.clamp(0.0, 6.0) as usize)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ranks_are_those_of_the_sign_tests_table_for_one_percent() {
        let ranks = [0, 7, 8, 12, 20, 30, 100, 10_000].map(outermost);
        assert_eq!(ranks, [None, None, Some(0), Some(1), Some(3), Some(7), Some(36), Some(4870)]);
    }

    #[test]
    fn the_ratio_of_known_rounds_is_known_whichever_way_round() {
        let (slow, quick) = (Vec::from_iter((21..=40).map(f64::from)), [10.0; 20]);
        let ratio = Ratio::paired(&slow, &quick);
        assert_eq!(ratio.verdict, Verdict::Faster);
        // The 4th and the 17th of 2.1 to 4.0, and the band.
        assert_eq!(ratio.to_string(), "3.05 times as fast (2.33 to 3.81)");
        assert_eq!(Ratio::paired(&quick, &slow).to_string(), "3.05 times as slow (2.33 to 3.81)");
    }

    #[test]
    fn one_stall_does_not_change_the_verdict() {
        let mut quick = [1.0; 12];
        quick[5] = 500.0;
        assert_eq!(Ratio::paired(&[2.0; 12], &quick), Ratio::paired(&[2.0; 12], &[1.0; 12]));
    }

    #[test]
    fn a_stall_leaves_eight_rounds_vague_and_not_twelve() {
        let quick = Vec::from_iter([500.0].into_iter().chain([1.0; 11]));
        let is_vague = |rounds| Ratio::paired(&[2.0; 12][..rounds], &quick).is_vague();
        assert_eq!([8, 12].map(is_vague), [true, false]);
    }

    #[test]
    fn a_steady_two_percent_is_within_noise_and_four_are_not() {
        let verdict = |a: f64| Ratio::paired(&[a; 20], &[1.0; 20]).verdict;
        assert_eq!([1.02, 0.98].map(verdict), [Verdict::WithinNoise; 2]);
        assert_eq!([1.04, 0.96].map(verdict), [Verdict::Faster, Verdict::Slower]);
    }

    #[test]
    fn too_few_rounds_or_no_time_at_all_prove_nothing() {
        let of = |rounds: usize| Ratio::paired(&vec![9.0; rounds], &vec![1.0; rounds]).verdict;
        assert_eq!(of(Ratio::FEWEST_ROUNDS), Verdict::Faster);
        assert_eq!([0, Ratio::FEWEST_ROUNDS - 1].map(of), [Verdict::WithinNoise; 2]);
        let nothing = Ratio::paired(&[0.0; 20], &[0.0; 20]);
        assert_eq!((nothing.ratio, nothing.verdict), (1.0, Verdict::WithinNoise));
    }

    #[test]
    fn the_summary_of_one_to_two_hundred_is_known() {
        let summary = Summary::of((1..=200).rev().map(f64::from));
        assert_eq!(summary, Summary { mean: 100.5, median: 100.5, p99: 198.0, max: 200.0 });
    }

    #[test]
    fn one_spike_moves_the_mean_and_not_the_median() {
        let summary = Summary::of([1.0, 1.0, 100.0]);
        assert_eq!((summary.mean, summary.median), (34.0, 1.0));
    }
}
