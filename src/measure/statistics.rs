//! Summaries of timings.

use serde::Serialize;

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

#[cfg(test)]
mod tests {
    use super::*;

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
