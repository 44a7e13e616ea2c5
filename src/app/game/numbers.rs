//! Numbers as people read them at a glance.

pub use crate::measure::statistics::grouped as count;
use crate::measure::statistics::three_figures;

/// About three figures, in at most seven characters. NaN is a dash.
pub fn figure(value: f64) -> String {
    match value {
        _ if !value.is_finite() => "–".to_owned(),
        1e9.. => format!("{}G", three_figures(value / 1e9)),
        999_999.5.. => format!("{}M", three_figures(value / 1e6)),
        _ if value >= 99.95 || value.fract() == 0.0 => count(value.round() as u64),
        0.1.. => three_figures(value),
        0.01.. => format!("{value:.3}"),
        _ => format!("{value:.4}"),
    }
}

/// Such as `1 point` or `2,500 points`.
pub fn counted(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{} {noun}s", count(number)),
    }
}

pub fn duration(ms: f64) -> String {
    let seconds = ms / 1000.0;
    if seconds >= 120.0 {
        format!("{:.0} min", seconds / 60.0)
    } else if seconds >= 1.0 {
        format!("{seconds:.1} s")
    } else {
        format!("{} ms", figure(ms))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_keep_three_digits_where_they_can() {
        let values =
            [0.0, 0.00042, 0.0456, 0.456, 7.0, 12.34, 342.0, 9900.4, 193_999.6, 2.5e7, f64::NAN];
        let texts =
            ["0", "0.0004", "0.046", "0.456", "7", "12.3", "342", "9,900", "194,000", "25.0M", "–"];
        assert_eq!(values.map(figure), texts);
        assert_eq!([16.67, 2840.0, 1_119_600.0].map(duration), ["16.7 ms", "2.8 s", "19 min"]);
    }
}
