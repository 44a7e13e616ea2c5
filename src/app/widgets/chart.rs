//! The chart of anything over time: columns of stacked colours, with words above them.

use super::theme;
use crate::measure::Phase;
use egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Response, Sense, Shape, Stroke, Ui, pos2,
    vec2,
};
use std::ops::Range;
use strum::IntoEnumIterator;

/// The words above the columns need this much more room than their size.
const WORDS_MARGIN: f32 = 3.0;

pub struct Chart {
    /// From the left edge to the right, in any unit.
    pub times: Range<f64>,
    pub scale: Scale,
    /// Of the columns.
    pub height: f32,
    pub sense: Sense,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// Linear, from zero.
    UpTo(f64),
    /// Milliseconds on the budget bar's logarithmic scale, so that 0.03 ms and 100 ms both show.
    Budget,
}

/// One colour of a column.
#[derive(Clone, Copy)]
pub struct Part {
    pub value: f64,
    pub colour: Color32,
}

/// A chart that has its place on the screen.
pub struct Plot {
    pub response: Response,
    chart: Chart,
    painter: Painter,
    area: Rect,
    text_size: f32,
    /// A word that would cover an earlier one is left out.
    words: Vec<Rect>,
}

impl Part {
    /// A part for each phase, in its own colour.
    pub fn of_phases(value: impl Fn(Phase) -> f64) -> Vec<Self> {
        Phase::iter().map(|it| Self { value: value(it), colour: theme::of_phase(it) }).collect()
    }

    pub fn total(parts: &[Self]) -> f64 {
        parts.iter().map(|part| part.value).sum()
    }
}

impl Scale {
    /// How far along the scale a value is, from 0 to 1.
    pub fn share(self, value: f64) -> f32 {
        const LEAST_MS: f64 = 0.003;
        const MOST_MS: f64 = 300.0;
        let share = match self {
            Self::UpTo(top) => (value / top).min(1.0),
            Self::Budget => ((value / LEAST_MS).ln() / (MOST_MS / LEAST_MS).ln()).clamp(0.01, 1.0),
        };
        share as f32
    }
}

impl Chart {
    pub const TEXT_SIZE: f32 = 14.0;

    /// A chart that is only looked at.
    pub fn linear(times: Range<f64>, top: f64, height: f32) -> Self {
        Self { times, scale: Scale::UpTo(top), height, sense: Sense::hover() }
    }

    pub fn show(self, ui: &mut Ui) -> Plot {
        self.show_with_text_size(ui, Self::TEXT_SIZE)
    }

    pub fn show_with_text_size(self, ui: &mut Ui, text_size: f32) -> Plot {
        let words_height = text_size + WORDS_MARGIN;
        let size = vec2(ui.available_width(), words_height + self.height);
        let (whole, response) = ui.allocate_exact_size(size, self.sense);
        let area = whole.with_min_y(whole.top() + words_height);
        let painter = ui.painter().clone();
        painter.rect_filled(area, 3, theme::NIGHT);
        Plot { response, chart: self, painter, area, text_size, words: Vec::new() }
    }
}

impl Plot {
    pub fn x(&self, time: f64) -> f32 {
        let times = &self.chart.times;
        let share = (time - times.start) / (times.end - times.start);
        self.area.left() + self.area.width() * share.clamp(0.0, 1.0) as f32
    }

    pub fn time_at(&self, x: f32) -> f64 {
        let times = &self.chart.times;
        let share = ((x - self.area.left()) / self.area.width()).clamp(0.0, 1.0);
        times.start + f64::from(share) * (times.end - times.start)
    }

    fn y(&self, value: f64) -> f32 {
        self.area.bottom() - self.area.height() * self.chart.scale.share(value)
    }

    /// A column is as high as the sum of its parts, and they divide it by their shares.
    pub fn columns(&self, columns: impl IntoIterator<Item = (Range<f64>, Vec<Part>)>) {
        let mut mesh = Mesh::default();
        for (times, parts) in columns {
            let sides = self.x(times.start)..=self.x(times.end);
            let total = Part::total(&parts);
            let height = (self.area.bottom() - self.y(total)).max(1.0);
            let mut bottom = self.area.bottom();
            for Part { value, colour } in parts.into_iter().filter(|part| part.value > 0.0) {
                let top = bottom - height * (value / total) as f32;
                mesh.add_colored_rect(Rect::from_x_y_ranges(sides.clone(), top..=bottom), colour);
                bottom = top;
            }
        }
        self.painter.add(mesh);
    }

    /// Joins pairs of a time and a value.
    pub fn line(&self, points: impl IntoIterator<Item = (f64, f64)>, colour: Color32) {
        let points = points.into_iter().map(|(time, value)| pos2(self.x(time), self.y(value)));
        self.painter.add(Shape::line(points.collect(), Stroke::new(1.0, colour)));
    }

    /// A line across the chart at this value, unless its label has no room.
    pub fn level(&mut self, value: f64, label: &str, colour: Color32) {
        let y = self.y(value);
        let at = pos2(self.area.left(), y.max(self.area.top() + self.text_size + WORDS_MARGIN));
        if self.write(at, Align2::LEFT_BOTTOM, label, colour) {
            self.painter.hline(self.area.x_range(), y, (1.0, colour.gamma_multiply(0.6)));
        }
    }

    /// A line down the chart at this time.
    pub fn moment(&self, time: f64, stroke: impl Into<Stroke>) {
        self.painter.vline(self.x(time), self.area.y_range(), stroke);
    }

    /// A word above this time.
    pub fn mark(&mut self, time: f64, word: &str, colour: Color32) {
        let at = pos2(self.x(time), self.area.top());
        self.painter.vline(at.x, at.y..=at.y + 6.0, (2.0, colour));
        self.write(at, Align2::CENTER_BOTTOM, word, colour);
    }

    /// Words inside the chart, beside a line at this time.
    pub fn note(&mut self, time: f64, words: &str, colour: Color32) {
        self.moment(time, (1.0, colour));
        self.write(pos2(self.x(time), self.area.top() + 8.0), Align2::CENTER_TOP, words, colour);
    }

    /// Says whether there was room.
    fn write(&mut self, at: Pos2, anchor: Align2, word: &str, colour: Color32) -> bool {
        let font = FontId::proportional(self.text_size);
        let text = self.painter.layout_no_wrap(word.to_owned(), font, colour);
        let rect = anchor.anchor_size(at, text.size());
        let left = rect.left().min(self.area.right() - rect.width()).max(self.area.left());
        let rect = Rect::from_min_size(pos2(left, rect.top()), rect.size());
        if self.words.iter().any(|other| other.intersects(rect)) {
            return false;
        }
        self.painter.rect_filled(rect, 2, theme::PANEL.gamma_multiply(0.85));
        self.painter.galley(rect.min, text, colour);
        self.words.push(rect.expand2(vec2(4.0, -1.0)));
        true
    }
}
