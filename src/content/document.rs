//! Reading a RON file, and pointing at the place of any value in it.
//!
//! serde forgets where a value stood. So checks carry a [`Spot`], the path to their value, and
//! only a check that fails pays for walking the text along that path.

use super::files::Place;
use super::schema::Number;
use super::{Problem, Problems, limits, ron_options, suggestion, syntax};
use ron::value::RawValue;
use serde::de::{self, Deserialize, DeserializeOwned, MapAccess, SeqAccess, Visitor};
use std::fmt::{self, Display};
use std::{cell::Cell, cell::RefCell, collections::HashMap, ops::Range, ops::RangeInclusive};

/// The text of a RON file, and the problems found in it so far.
pub struct Document {
    pub place: Place,
    text: String,
    problems: RefCell<Vec<Problem>>,
    /// For each value that has been looked into, by where it starts: where its children are.
    outline: RefCell<HashMap<usize, HashMap<String, Range<usize>>>>,
    /// Some file that defines names could not be read, so an unknown name may well be right.
    names_are_missing: Cell<bool>,
}

impl Document {
    pub fn read(place: &Place) -> Result<Self, Problem> {
        Ok(Self::new(place.clone(), place.read_text()?))
    }

    pub fn new(place: Place, text: String) -> Self {
        let text = syntax::with_forward_slashes(text);
        Self {
            place,
            text,
            problems: RefCell::default(),
            outline: RefCell::default(),
            names_are_missing: Cell::new(false),
        }
    }

    /// Reads on past a misspelt or repeated name, which then waits in [`Self::problems`].
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Problems> {
        let (value, faults) = syntax::parse(&self.text, self.most_problems());
        // A newer format may have fields that this one lacks, so its version is the real cause.
        if let Some(newer) = faults.first().and_then(|_| self.newer_version()) {
            return Err(newer.into());
        }
        self.problems.borrow_mut().extend(faults.into_iter().map(|(culprit, (message, help))| {
            Problem::in_file(&self.place, message).at(&self.text, &self.text[culprit]).help(help)
        }));
        value.ok_or_else(|| self.problems())
    }

    /// The name before its opening bracket, such as `Level`. RON lets it be left out.
    pub fn kind(&self) -> Option<&str> {
        syntax::leading_name(&self.text)
    }

    pub fn has_field(&self, field: &str) -> bool {
        self.root().at(field).source().len() < self.text.len()
    }

    pub fn root(&self) -> Spot<'_> {
        Spot { document: self, path: Vec::new(), name: None }
    }

    /// Hands over the problems found since the last call.
    pub fn problems(&self) -> Problems {
        let mut problems = self.problems.take();
        problems.sort_by_key(Problem::line);
        Problems(problems)
    }

    fn newer_version(&self) -> Option<Problem> {
        let spot = self.root().at("version");
        let version: f64 = spot.source().trim().parse().ok()?;
        (version > f64::from(limits::VERSION)).then(|| spot.unknown_version(version))
    }

    fn child(&self, parent: Range<usize>, key: &str) -> Option<Range<usize>> {
        let mut outline = self.outline.borrow_mut();
        let children = outline.entry(parent.start).or_insert_with(|| {
            let children = ron_options().from_str(&self.text[parent]);
            // Of two with one key, the first counts.
            let children = children.map_or(Vec::new(), |Children(all)| all).into_iter().rev();
            HashMap::from_iter(children.map(|(key, child)| {
                let child = child.trim().get_ron();
                let start = child.as_ptr().addr() - self.text.as_ptr().addr();
                (key, start..start + child.len())
            }))
        });
        children.get(key).cloned()
    }

    /// Each costs a pass over the text, so a huge file gets fewer.
    fn most_problems(&self) -> usize {
        ((64 << 20) / self.text.len().max(1)).clamp(3, limits::PROBLEMS)
    }
}

/// A value's place in a document, as the field names, keys and indexes that lead to it.
#[derive(Clone)]
pub struct Spot<'a> {
    document: &'a Document,
    path: Vec<String>,
    name: Option<&'static str>,
}

impl<'a> Spot<'a> {
    pub fn at(&self, step: impl Display) -> Self {
        let path = self.path.iter().cloned().chain([step.to_string()]).collect();
        Self { document: self.document, path, name: None }
    }

    /// What messages call a value that has no field name of its own.
    pub fn called(self, name: &'static str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub fn file(&self) -> &'a Place {
        &self.document.place
    }

    pub fn problem(&self, message: impl Display) -> Problem {
        Problem::in_file(self.file(), message).at(&self.document.text, self.source())
    }

    pub fn error(&self, message: impl Display) {
        self.report(|| self.problem(message));
    }

    /// Notes the problem that `make` returns, unless the file has too many already.
    pub fn report(&self, make: impl FnOnce() -> Problem) {
        let mut problems = self.document.problems.borrow_mut();
        let most = self.document.most_problems();
        if problems.len() < most {
            problems.push(make());
        } else if problems.len() == most {
            problems
                .push(Problem::in_file(self.file(), "there are more problems; fix these first"));
        }
    }

    /// Reports that no `what` has this name.
    pub fn unknown(
        &self,
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) {
        let message = format!("no {what} is named {name:?}");
        if !self.document.names_are_missing.get() {
            self.report(|| self.problem(message).help(suggestion(name, known)));
        }
    }

    pub(super) fn excuse_unknown_names(&self) {
        self.document.names_are_missing.set(true);
    }

    /// Checks a number. One that fails gives a harmless stand-in, so that checking can go on.
    pub fn number(&self, Number(value): Number, range: RangeInclusive<f64>) -> f64 {
        if range.contains(&value) {
            return value;
        }
        let (low, high) = range.into_inner();
        self.error(format!("{} must be a number from {low} to {high}", self.name()));
        low
    }

    pub fn whole(&self, value: Number, range: RangeInclusive<u32>) -> u32 {
        let (low, high) = range.into_inner();
        if value.0.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&value.0) {
            return value.0 as u32;
        }
        self.error(format!("{} must be a whole number from {low} to {high}", self.name()));
        low
    }

    /// A name or a chat line.
    pub fn text(&self, text: &str) -> String {
        if text.len() > limits::TEXT_BYTES {
            self.error(format!("this is longer than the limit of {} bytes", limits::TEXT_BYTES));
        }
        text.to_owned()
    }

    /// Checks the `version` field below this spot.
    pub fn version(&self, version: Option<Number>) {
        if let Some(Number(version)) = version.filter(|v| v.0 != f64::from(limits::VERSION)) {
            self.report(|| self.at("version").unknown_version(version));
        }
    }

    fn unknown_version(&self, version: f64) -> Problem {
        let ours = limits::VERSION;
        self.problem(format!(
            "this file has format version {version}, and this Throng reads version {ours}"
        ))
        .help((version > f64::from(ours)).then(|| "it needs a newer Throng".to_owned()))
    }

    fn name(&self) -> String {
        let field = self.path.iter().rfind(|step| step.parse::<usize>().is_err());
        let field = field.map_or("this".to_owned(), |field| format!("`{field}`"));
        self.name.map_or(field, str::to_owned)
    }

    /// The value's text; for one that was left to its default, the text of what would hold it.
    pub fn source(&self) -> &'a str {
        let mut source = 0..self.document.text.len();
        for step in &self.path {
            let Some(child) = self.document.child(source.clone(), step) else { break };
            source = child;
        }
        &self.document.text[source]
    }
}

/// The fields, entries or items of a RON value, each as a slice of its text.
struct Children<'a>(Vec<(String, &'a RawValue)>);

impl<'de> Deserialize<'de> for Children<'de> {
    fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Children(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Children<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a struct, a map or a list")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((key, value)) = map.next_entry()? {
            match key {
                ron::Value::String(key) => self.0.push((key, value)),
                ron::Value::Char(key) => self.0.push((key.to_string(), value)),
                _ => {}
            }
        }
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(value) = items.next_element()? {
            self.0.push((self.0.len().to_string(), value));
        }
        Ok(self)
    }
}
