//! Draws a log-log chart as SVG.

use super::point::SweepPoint;
use super::results::{Series, SweepScene};
use crate::lab::TICK_MS;
use crate::measure::statistics::{grouped, three_figures};

/// Okabe and Ito's colours, which colour-blind readers can tell apart. The markers differ too.
const COLOURS: [&str; 6] = ["#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];
const CIRCLE: &str = "m-4 0a4 4 0 1 0 8 0a4 4 0 1 0 -8 0";
const SQUARE: &str = "m-3.5 -3.5h7v7h-7z";
const TRIANGLE: &str = "m0 -5l5 8.5h-10z";
const DIAMOND: &str = "m0 -5l5 5l-5 5l-5 -5z";
const MARKERS: [&str; 4] = [CIRCLE, SQUARE, TRIANGLE, DIAMOND];

// Room for the labels of the axes, in pixels.
const LEFT_MARGIN: f64 = 76.0;
const TOP_MARGIN: f64 = 12.0;
const RIGHT_MARGIN: f64 = 28.0;
const BOTTOM_MARGIN: f64 = 44.0;

// The room that one label needs along its axis, in pixels.
const LABEL_WIDTH: f64 = 58.0;
const LABEL_HEIGHT: f64 = 24.0;

pub struct SweepChart<'a> {
    pub title: &'a str,
    pub unit: &'static str,
    pub value: &'a dyn Fn(&SweepPoint) -> f64,
    /// The main chart is larger, and marks the crossovers.
    pub is_main: bool,
    pub marks_60_hz: bool,
}

/// Turns values into pixels.
struct LogAxis {
    /// The logarithms of the values at its two ends.
    low: f64,
    high: f64,
    /// The pixels of `low` and of `high`.
    start: f64,
    end: f64,
}

struct AxisLabel {
    pixel: f64,
    text: String,
}

struct ChartMarker {
    x: f64,
    y: f64,
    tooltip: Option<String>,
}

impl SweepChart<'_> {
    pub fn figure(&self, scene: &SweepScene) -> String {
        let class = if self.is_main { "main" } else { "small" };
        let title = self.title;
        let legend = self.legend(scene);
        let svg = self.svg(scene).unwrap_or_default();
        format!(
            "<figure class='{class}'><figcaption><h3>{title}</h3>{legend}</figcaption>{svg}</figure>\n"
        )
    }

    /// A logarithmic axis has no place for zero.
    fn is_zero(&self, point: &SweepPoint) -> bool {
        (self.value)(point) <= 0.0
    }

    fn legend(&self, scene: &SweepScene) -> String {
        let mut html = String::new();
        for (index, series) in scene.lines.iter().enumerate() {
            let zeros = series.points.iter().filter(|point| self.is_zero(point)).count();
            let note = if zeros == 0 {
                ""
            } else if zeros == series.points.len() {
                " (always 0)"
            } else {
                " (0 where not drawn)"
            };
            // Only the middle marker is inside the small picture.
            let markers = [-20.0, 14.0, 48.0].map(|x| ChartMarker { x, y: 7.0, tooltip: None });
            let sample = line(index, &markers);
            let label = escaped(&series.line.label);
            html +=
                &format!("<span><svg width='28' height='14'>{sample}</svg>{label}{note}</span> ");
        }
        html
    }

    /// `None` if there is nothing to draw.
    fn svg(&self, scene: &SweepScene) -> Option<String> {
        let width = if self.is_main { 960.0 } else { 470.0 };
        let height = if self.is_main { 420.0 } else { 290.0 };
        let mut counts = Vec::new();
        let mut values = Vec::new();
        for point in scene.lines.iter().flat_map(|series| &series.points) {
            counts.push(f64::from(point.mobs));
            values.push((self.value)(point));
        }
        if self.marks_60_hz {
            values.push(TICK_MS);
        }
        let x = LogAxis::over(&counts, LEFT_MARGIN, width - RIGHT_MARGIN)?;
        let y = LogAxis::over(&values, height - BOTTOM_MARGIN, TOP_MARGIN)?;

        let mut svg = grid(&x, &y, self.unit);
        if self.marks_60_hz {
            svg += &limit_line(&x, &y);
        }
        if self.is_main {
            svg += &crossover_lines(scene, &x, &y);
        }
        for (index, series) in scene.lines.iter().enumerate() {
            for points in series.points.split(|point| self.is_zero(point)) {
                let markers: Vec<ChartMarker> =
                    points.iter().map(|point| self.marker(series, point, &x, &y)).collect();
                svg += &line(index, &markers);
            }
        }
        let title = self.title;
        Some(format!(
            "<svg viewBox='0 0 {width} {height}' role='img' aria-label='{title}'>{svg}</svg>"
        ))
    }

    fn marker(&self, series: &Series, point: &SweepPoint, x: &LogAxis, y: &LogAxis) -> ChartMarker {
        let value = (self.value)(point);
        let label = &series.line.label;
        let mobs = grouped(point.mobs);
        ChartMarker {
            x: x.pixel(point.mobs.into()),
            y: y.pixel(value),
            tooltip: Some(format!("{label}, {mobs} mobs: {} {}", three_figures(value), self.unit)),
        }
    }
}

fn grid(x: &LogAxis, y: &LogAxis, unit: &str) -> String {
    let LogAxis { start: left, end: right, .. } = *x;
    let LogAxis { start: bottom, end: top, .. } = *y;
    let mut svg = format!("<path class='axis' d='M{left} {top}V{bottom}H{right}'/>");
    for label in x.labels(LABEL_WIDTH) {
        svg += &format!("<path class='grid' d='M{:.1} {top}V{bottom}'/>", label.pixel);
        svg += &text(label.pixel, bottom + 18.0, "middle", &label.text);
    }
    for label in y.labels(LABEL_HEIGHT) {
        svg += &format!("<path class='grid' d='M{left} {:.1}H{right}'/>", label.pixel);
        svg += &text(left - 6.0, label.pixel + 4.0, "end", &label.text);
    }
    svg += &text(left.midpoint(right), bottom + 38.0, "middle", "mobs");
    let unit = text(-top.midpoint(bottom), 12.0, "middle", unit);
    svg + &format!("<g transform='rotate(-90)'>{unit}</g>")
}

fn limit_line(x: &LogAxis, y: &LogAxis) -> String {
    let LogAxis { start: left, end: right, .. } = *x;
    let limit = y.pixel(TICK_MS);
    let label =
        text(left + 8.0, limit - 6.0, "start", "16.7 ms: above this, the game misses 60 Hz");
    format!("<path class='landmark' d='M{left} {limit:.1}H{right}'/>{label}")
}

fn crossover_lines(scene: &SweepScene, x: &LogAxis, y: &LogAxis) -> String {
    let LogAxis { start: bottom, end: top, .. } = *y;
    let mut svg = String::new();
    for (row, crossover) in scene.pairs.iter().flat_map(|pair| &pair.crossovers).enumerate() {
        let [_, mobs] = crossover.between;
        let line_x = x.pixel(mobs.into());
        svg += &format!("<path class='landmark' d='M{line_x:.1} {top}V{bottom}'/>");
        let label = format!("{} ahead at {}", crossover.faster_above, grouped(mobs));
        let label_y = bottom - 8.0 - 16.0 * row as f64;
        // The label goes on the side that has more room.
        if line_x < x.start.midpoint(x.end) {
            svg += &text(line_x + 5.0, label_y, "start", &label);
        } else {
            svg += &text(line_x - 5.0, label_y, "end", &label);
        }
    }
    svg
}

fn text(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!("<text x='{x:.1}' y='{y:.1}' text-anchor='{anchor}'>{}</text>", escaped(words))
}

/// A line through these markers, in the colour and shape of series `index`.
fn line(index: usize, markers: &[ChartMarker]) -> String {
    let colour = COLOURS[index % COLOURS.len()];
    let shape = MARKERS[index % MARKERS.len()];
    let corners: String =
        markers.iter().map(|marker| format!("{:.1},{:.1} ", marker.x, marker.y)).collect();
    let mut svg = format!("<polyline stroke='{colour}' points='{corners}'/>");
    for ChartMarker { x, y, tooltip } in markers {
        svg += &format!("<path fill='{colour}' d='M{x:.1} {y:.1}{shape}'>");
        if let Some(tooltip) = tooltip {
            svg += &format!("<title>{}</title>", escaped(tooltip));
        }
        svg += "</path>";
    }
    svg
}

impl LogAxis {
    /// The room beyond the lowest and the highest value, as a share of their distance.
    const PADDING: f64 = 0.05;
    /// In powers of ten. An axis this long always has two labels.
    const SHORTEST: f64 = 0.8;

    /// `None` if no value is above zero.
    fn over(values: &[f64], start: f64, end: f64) -> Option<Self> {
        let logs = values.iter().filter(|&&value| value > 0.0).map(|value| value.log10());
        let low = logs.clone().reduce(f64::min)?;
        let high = logs.reduce(f64::max)?;
        let length = high - low;
        let padding = (length * Self::PADDING).max((Self::SHORTEST - length) / 2.0);
        Some(Self { low: low - padding, high: high + padding, start, end })
    }

    fn pixel(&self, value: f64) -> f64 {
        let share = (value.log10() - self.low) / (self.high - self.low);
        self.start + share * (self.end - self.start)
    }

    /// The powers of ten. Their doubles and halves are added if they are `room` pixels apart.
    fn labels(&self, room: f64) -> Vec<AxisLabel> {
        let pixels_per_doubling = (self.pixel(2.0) - self.pixel(1.0)).abs();
        let digits: &[f64] = if pixels_per_doubling >= room { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let mut labels = Vec::new();
        for power in self.low.floor() as i32..=self.high.floor() as i32 {
            for digit in digits {
                let value = digit * 10_f64.powi(power);
                if (self.low..=self.high).contains(&value.log10()) {
                    labels.push(AxisLabel {
                        pixel: self.pixel(value),
                        text: label_text(value, power),
                    });
                }
            }
        }
        labels
    }
}

/// `value` is one digit times ten to this power.
fn label_text(value: f64, power: i32) -> String {
    match power {
        ..0 => format!("{value:.decimals$}", decimals = -power as usize),
        0..6 => grouped(value as u64),
        6.. => format!("{}M", grouped((value / 1e6) as u64)),
    }
}

/// `text` as the content of an HTML or SVG element.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
