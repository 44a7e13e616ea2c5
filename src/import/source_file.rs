//! The text of another program's file, and what reading JSON needs.

use crate::content::files::{self, Place};
use crate::content::schema::whole;
use crate::content::{Problem, byte_offset, limits};
use serde::de::{DeserializeOwned, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::marker::PhantomData;
use std::ops::Range;

/// Larger numbers could overflow in the arithmetic on positions and sizes.
const LARGEST_NUMBER: f64 = 1e7;

pub struct SourceFile {
    pub place: Place,
    pub text: String,
}

impl SourceFile {
    pub fn read(place: &Place) -> Result<Self, Problem> {
        let text = place.read_text()?;
        if text.trim().is_empty() {
            return Err(Problem::in_file(place, "the file is empty"));
        }
        Ok(Self { place: place.clone(), text })
    }

    /// Reads the file that this one names at `span`.
    pub fn read_beside(&self, path: &str, span: Option<Range<usize>>) -> Result<Self, Problem> {
        let place = self.place.sibling(path);
        if !files::is_file(place.path()) {
            return Err(self.problem_at(span, format!("there is no file {place}")));
        }
        Self::read(&place)
    }

    /// If the text is neither JSON nor XML, its extension says which it was meant to be.
    pub fn is_json(&self) -> bool {
        let text = self.text.trim_start();
        let extensions = ["json", "tmj", "tsj", "tj"];
        let is_named_json = extensions.iter().any(|it| files::has_extension(self.place.path(), it));
        text.starts_with('{') || (is_named_json && !text.starts_with('<') && !text.starts_with('['))
    }

    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        Problem::in_file(&self.place, cause)
    }

    /// Points at these bytes of the text, if they are known.
    pub fn problem_at(&self, span: Option<Range<usize>>, cause: impl std::fmt::Display) -> Problem {
        match span.and_then(|span| self.text.get(span)) {
            Some(part) => self.problem(cause).at(&self.text, part),
            None => self.problem(cause),
        }
    }

    /// `kind` is what the file should be, such as "Tiled map".
    pub fn parse_json<T: DeserializeOwned>(&self, kind: &str) -> Result<T, Problem> {
        self.check_json_limits()?;
        serde_json::from_str(&self.text).map_err(|error| {
            let message = error.to_string().replace("expected f64", "expected a number");
            let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
            // serde_json counts the columns in bytes.
            let at = byte_offset(&self.text, error.line(), 1) + error.column().saturating_sub(1);
            let at = self.text.floor_char_boundary(at);
            self.problem_at(Some(at..at), format!("not a valid {kind}: {cause:.200}"))
        })
    }

    /// A record takes far more memory than its text, so records are counted before any is made.
    fn check_json_limits(&self) -> Result<(), Problem> {
        let mut depth = 0_usize;
        let mut records = 0;
        let mut is_in_string = false;
        let mut bytes = self.text.bytes().enumerate();
        while let Some((at, byte)) = bytes.next() {
            match byte {
                b'"' => is_in_string = !is_in_string,
                b'\\' => drop(bytes.next()),
                b'{' | b'[' if !is_in_string => {
                    depth += 1;
                    records += usize::from(byte == b'{');
                    check_nesting(depth, records)
                        .map_err(|cause| self.problem_at(Some(at..at + 1), cause))?;
                }
                b'}' | b']' if !is_in_string => depth = depth.saturating_sub(1),
                _ => {}
            }
        }
        Ok(())
    }
}

/// For XML elements and for JSON objects.
pub fn check_nesting(depth: usize, elements: usize) -> Result<(), String> {
    if depth > limits::IMPORT_DEPTH {
        return Err(format!("this is nested deeper than the limit of {}", limits::IMPORT_DEPTH));
    }
    if elements > limits::IMPORT_ELEMENTS {
        return Err(too_many_elements());
    }
    Ok(())
}

pub fn too_many_elements() -> String {
    format!("there are more elements than the limit of {}", limits::IMPORT_ELEMENTS)
}

pub fn too_many_cells() -> String {
    format!("the tile layers have more than the limit of {} cells in all", limits::LAYER_CELLS)
}

/// A number that is small enough to compute with.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Bounded(pub f32);

impl Bounded {
    /// A number of pixels or of tiles. It is never negative.
    pub fn count(self) -> u32 {
        self.0 as u32
    }

    /// A width or a height, which the file calls `name`.
    pub fn side(self, name: &str) -> Result<u32, String> {
        let limit = limits::MAP_SIDE;
        if self.0.fract() != 0.0 || !(1..=limit).contains(&self.count()) {
            return Err(format!("`{name}` must be a whole number from 1 to the limit of {limit}"));
        }
        Ok(self.count())
    }
}

impl TryFrom<f64> for Bounded {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number.abs() <= LARGEST_NUMBER {
            return Ok(Self(number as f32));
        }
        Err(format!("must be a number from -{LARGEST_NUMBER} to {LARGEST_NUMBER}"))
    }
}

/// An id or an index in a list. Programs that rewrite JSON may spell it `55.0`.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(transparent)]
pub struct Whole(#[serde(with = "whole")] pub u32);

/// The items of a JSON array or object, in the file's order. An object's items have their keys.
pub struct ListOrTable<T>(pub Vec<(Option<String>, T)>);

impl<T> Default for ListOrTable<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for ListOrTable<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListOrTableVisitor(PhantomData))
    }
}

struct ListOrTableVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListOrTableVisitor<T> {
    type Value = ListOrTable<T>;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(ListOrTable::default())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push((None, item));
        }
        Ok(ListOrTable(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut table: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some((key, item)) = table.next_entry()? {
            items.push((Some(key), item));
        }
        Ok(ListOrTable(items))
    }
}

/// A property's value as Tiled's XML writes it. A value that has parts has no text.
pub fn value_as_text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Bool(_) | Value::Number(_) => value.to_string(),
        Value::Null | Value::Array(_) | Value::Object(_) => String::new(),
    }
}
