//! Checks a value of a RON file, and points at it if it is wrong.
//!
//! serde forgets where a value was in the text. So checks carry a [`ValueLocation`], the path to their
//! value. Only a check that fails pays for following that path through the text.

use super::Document;
use crate::content::files::Place;
use crate::content::schema::{Number, Pair};
use crate::content::{PixelSize, Problem, limits, suggestion};
use std::fmt::Display;
use std::ops::RangeInclusive;

/// Where a value is in a document: the field names, keys and indexes that lead to it.
///
/// A check that fails reports a problem and returns a harmless value, so that checking continues.
#[derive(Clone)]
pub struct ValueLocation<'a> {
    document: &'a Document,
    path: Vec<String>,
    name: Option<&'static str>,
}

impl<'a> ValueLocation<'a> {
    pub(super) fn root(document: &'a Document) -> Self {
        Self { document, path: Vec::new(), name: None }
    }

    /// A part of this value. `step` is a field name, a key or an index.
    pub fn at(&self, step: impl Display) -> Self {
        let mut path = self.path.clone();
        path.push(step.to_string());
        Self { document: self.document, path, name: None }
    }

    /// Sets what messages call a value that has no field name of its own.
    pub fn called(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn file(&self) -> &'a Place {
        &self.document.place
    }

    /// The value's text. For a value that was left out, it is the text of what would contain it.
    pub fn source(&self) -> &'a str {
        let text = &self.document.text;
        let span = self.document.outline.borrow_mut().find(text, &self.path);
        &text[span]
    }

    /// Makes a problem that points here, without reporting it.
    pub fn problem(&self, message: impl Display) -> Problem {
        Problem::in_file(self.file(), message).at(&self.document.text, self.source())
    }

    /// Reports a problem that points here.
    pub fn error(&self, message: impl Display) {
        self.report(|| self.problem(message));
    }

    /// Reports the problem that `make` returns, unless the file has too many already.
    pub fn report(&self, make: impl FnOnce() -> Problem) {
        let mut problems = self.document.problems.borrow_mut();
        let limit = self.document.problem_limit();
        if problems.len() < limit {
            problems.push(make());
        } else if problems.len() == limit {
            let message = "there are more problems; fix these first";
            problems.push(Problem::in_file(self.file(), message));
        }
    }

    /// Reports that no `what` has this name.
    pub fn unknown(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        if self.document.names_are_missing.get() {
            return;
        }
        let message = format!("no {what} is named {name:?}");
        self.report(|| self.problem(message).help(suggestion(name, known)));
    }

    /// Stops reports of unknown names in the whole document.
    pub(in crate::content) fn allow_unknown_names(&self) {
        self.document.names_are_missing.set(true);
    }

    /// Checks that a number is in `range`.
    pub fn number(&self, Number(value): Number, range: RangeInclusive<f64>) -> f64 {
        if range.contains(&value) {
            return value;
        }
        let (low, high) = range.into_inner();
        self.error(format!("{} must be a number from {low} to {high}", self.name()));
        low
    }

    /// Checks a number that may be left out.
    pub fn number_or(
        &self,
        value: Option<Number>,
        range: RangeInclusive<f64>,
        default: f32,
    ) -> f32 {
        match value {
            Some(value) => self.number(value, range) as f32,
            None => default,
        }
    }

    /// Checks that a number is whole and in `range`.
    pub fn whole_number(&self, Number(value): Number, range: RangeInclusive<u32>) -> u32 {
        let (low, high) = range.into_inner();
        if value.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&value) {
            return value as u32;
        }
        self.error(format!("{} must be a whole number from {low} to {high}", self.name()));
        low
    }

    /// Checks a whole number that may be left out.
    pub fn whole_number_or(
        &self,
        value: Option<Number>,
        range: RangeInclusive<u32>,
        default: u32,
    ) -> u32 {
        match value {
            Some(value) => self.whole_number(value, range),
            None => default,
        }
    }

    /// Checks an x and a y in an image. If they are left out, they are its top left corner.
    pub fn pixel_position(&self, position: Option<Pair>) -> (u32, u32) {
        let Some((x, y)) = position else { return (0, 0) };
        let x = self.at(0).whole_number(x, 0..=limits::IMAGE_SIDE);
        let y = self.at(1).whole_number(y, 0..=limits::IMAGE_SIDE);
        (x, y)
    }

    /// Checks the size of a part of an image.
    pub fn pixel_size(&self, (width, height): Pair) -> PixelSize {
        PixelSize {
            width: self.at(0).whole_number(width, 1..=limits::IMAGE_SIDE),
            height: self.at(1).whole_number(height, 1..=limits::IMAGE_SIDE),
        }
    }

    /// Checks the length of a name or a chat line.
    pub fn text(&self, text: &str) -> String {
        if text.len() > limits::TEXT_BYTES {
            self.error(format!("this is longer than the limit of {} bytes", limits::TEXT_BYTES));
        }
        text.to_owned()
    }

    /// Reads the `version` field of this value. A file without one is of the newest version.
    pub fn version(&self, version: Option<Number>) -> u32 {
        let Some(Number(version)) = version else { return limits::VERSION };
        let known = (1..=limits::VERSION).find(|&known| f64::from(known) == version);
        if known.is_none() {
            self.report(|| self.at("version").unknown_version(version));
        }
        known.unwrap_or(limits::VERSION)
    }

    pub(super) fn unknown_version(&self, version: f64) -> Problem {
        let ours = limits::VERSION;
        let problem = self.problem(format!(
            "this file has format version {version}, and this Throng reads versions 1 to {ours}"
        ));
        if version > f64::from(ours) {
            return problem.help("it needs a newer Throng".to_owned());
        }
        problem
    }

    /// What messages call the value: usually the last step of its path that is not an index.
    fn name(&self) -> String {
        if let Some(name) = self.name {
            return name.to_owned();
        }
        match self.path.iter().rfind(|step| step.parse::<usize>().is_err()) {
            Some(field) => format!("`{field}`"),
            None => "this".to_owned(),
        }
    }
}
