//! A log-log chart, as SVG.

use super::{grouped, heat::Point, page::escaped, results::Scene};
use crate::lab::limit::TICK_MS;
use crate::measure::statistics::three_figures;

/// Okabe and Ito's colours, which the colour-blind can tell apart. Markers differ too.
const COLOURS: [&str; 6] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const MARKERS: [&str; 4] = [
    "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0",
    "m-3.5 -3.5h7v7h-7z",
    "m0 -5l5 8.5h-10z",
    "m0 -5l5 5l-5 5l-5 -5z",
];
/// Room for the axes' labels: left, top, right and bottom.
const MARGINS: [f64; 4] = [76.0, 12.0, 28.0, 44.0];

pub struct Chart {
    pub title: &'static str,
    pub unit: &'static str,
    pub value: fn(&Point) -> f64,
    /// The main chart is larger, and marks the 60 Hz line and the crossovers.
    pub is_main: bool,
}

/// From values to pixels.
struct Axis {
    range: [f64; 2],
    pixels: [f64; 2],
}

impl Chart {
    pub fn figure(&self, scene: &Scene) -> String {
        let mut keys = String::new();
        for (index, series) in scene.lines.iter().enumerate() {
            // A logarithmic axis has no place for zero.
            let zeros = series.points.iter().filter(|point| (self.value)(point) <= 0.0).count();
            let note = match zeros {
                0 => "",
                _ if zeros == series.points.len() => " (always 0)",
                _ => " (0 where not drawn)",
            };
            let sample =
                line(index, &[(-20.0, 7.0), (14.0, 7.0), (48.0, 7.0)].map(|at| (at, None)));
            let label = escaped(&series.line.label);
            keys +=
                &format!("<span><svg width='28' height='14'>{sample}</svg>{label}{note}</span> ");
        }
        let (class, title) = (if self.is_main { "main" } else { "small" }, self.title);
        let svg = self.svg(scene).unwrap_or_default();
        format!(
            "<figure class='{class}'><figcaption><h3>{title}</h3>{keys}</figcaption>{svg}</figure>\n"
        )
    }

    fn svg(&self, scene: &Scene) -> Option<String> {
        let (width, height) = if self.is_main { (960.0, 420.0) } else { (470.0, 290.0) };
        let [left, top, right, bottom] = MARGINS;
        let points = || scene.lines.iter().flat_map(|series| &series.points);
        let values = points().map(self.value).chain(self.is_main.then_some(TICK_MS));
        let x = Axis::over(points().map(|point| point.mobs.into()), [left, width - right])?;
        let y = Axis::over(values, [height - bottom, top])?;

        let mut svg = grid(&x, &y, self.unit);
        if self.is_main {
            svg += &landmarks(scene, &x, &y);
        }
        for (index, series) in scene.lines.iter().enumerate() {
            let place = |point: &Point| {
                let (value, mobs) = ((self.value)(point), point.mobs);
                let (label, figure) = (&series.line.label, three_figures(value));
                let tip = format!("{label}, {} mobs: {figure} {}", grouped(mobs), self.unit);
                ((x.at(mobs.into()), y.at(value)), Some(tip))
            };
            for drawn in series.points.split(|point| (self.value)(point) <= 0.0) {
                svg += &line(index, &Vec::from_iter(drawn.iter().map(place)));
            }
        }
        let title = self.title;
        Some(format!(
            "<svg viewBox='0 0 {width} {height}' role='img' aria-label='{title}'>{svg}</svg>"
        ))
    }
}

fn grid(x: &Axis, y: &Axis, unit: &str) -> String {
    let ([left, right], [bottom, top]) = (x.pixels, y.pixels);
    let mut svg = format!("<path class='axis' d='M{left} {top}V{bottom}H{right}'/>");
    for (at, label) in x.marks(58.0) {
        svg += &format!("<path class='grid' d='M{at:.1} {top}V{bottom}'/>");
        svg += &text((at, bottom + 18.0), "middle", &label);
    }
    for (at, label) in y.marks(24.0) {
        svg += &format!("<path class='grid' d='M{left} {at:.1}H{right}'/>");
        svg += &text((left - 6.0, at + 4.0), "end", &label);
    }
    svg += &text((left.midpoint(right), bottom + 38.0), "middle", "mobs");
    let unit = text((-top.midpoint(bottom), 12.0), "middle", unit);
    svg + &format!("<g transform='rotate(-90)'>{unit}</g>")
}

fn landmarks(scene: &Scene, x: &Axis, y: &Axis) -> String {
    let ([left, right], [bottom, top], limit) = (x.pixels, y.pixels, y.at(TICK_MS));
    let mut svg = format!("<path class='landmark' d='M{left} {limit:.1}H{right}'/>");
    svg += &text((left + 8.0, limit - 6.0), "start", "16.7 ms: above this, the game misses 60 Hz");
    for (row, crossover) in scene.pairs.iter().flat_map(|pair| &pair.crossovers).enumerate() {
        let (at, label) = (x.at(crossover.mobs.into()), grouped(crossover.mobs));
        svg += &format!("<path class='landmark' d='M{at:.1} {top}V{bottom}'/>");
        let (beside, anchor) =
            if at < left.midpoint(right) { (5.0, "start") } else { (-5.0, "end") };
        let place = (at + beside, bottom - 8.0 - 16.0 * row as f64);
        svg += &text(place, anchor, &format!("{} ahead from {label}", crossover.faster_above));
    }
    svg
}

fn text((x, y): (f64, f64), anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{}</text>", escaped(words))
}

/// The line of series `index` through these places, each with its marker and tooltip.
fn line(index: usize, places: &[((f64, f64), Option<String>)]) -> String {
    let (colour, marker) = (COLOURS[index % COLOURS.len()], MARKERS[index % MARKERS.len()]);
    let corners: String = places.iter().map(|((x, y), _)| format!("{x:.1},{y:.1} ")).collect();
    let mut svg = format!("<polyline stroke='{colour}' points='{corners}'/>");
    for ((x, y), tip) in places {
        let tip =
            tip.as_deref().map_or(String::new(), |tip| format!("<title>{}</title>", escaped(tip)));
        svg += &format!("<path fill='{colour}' d='M{x:.1} {y:.1}{marker}'>{tip}</path>");
    }
    svg
}

impl Axis {
    /// Nothing without a value above zero. The range is wide enough to hold two marks.
    fn over(values: impl Iterator<Item = f64>, pixels: [f64; 2]) -> Option<Self> {
        let logs = values.filter(|&value| value > 0.0).map(f64::log10);
        let [low, high] =
            logs.map(|log| [log; 2]).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
        let padding = ((high - low) * 0.05).max(0.4 - (high - low) / 2.0);
        Some(Self { range: [low - padding, high + padding], pixels })
    }

    fn at(&self, value: f64) -> f64 {
        let ([low, high], [start, end]) = (self.range, self.pixels);
        start + (value.log10() - low) / (high - low) * (end - start)
    }

    /// The powers of ten, and their doubles and halves where those are `room` pixels apart.
    fn marks(&self, room: f64) -> impl Iterator<Item = (f64, String)> {
        let [low, high] = self.range;
        let steps: &[f64] =
            if (self.at(2.0) - self.at(1.0)).abs() >= room { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let powers = low.floor() as i32..=high.floor() as i32;
        powers.flat_map(move |power| steps.iter().map(move |step| (power, step))).filter_map(
            move |(power, step)| {
                let value = step * 10_f64.powi(power);
                let label = match power {
                    ..0 => format!("{value:.*}", -power as usize),
                    6.. => format!("{}M", grouped((value / 1e6) as u64)),
                    _ => grouped(value as u64),
                };
                (low..=high).contains(&value.log10()).then(|| (self.at(value), label))
            },
        )
    }
}
