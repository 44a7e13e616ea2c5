//! An XML file as a tree of elements. Each knows its place in the file, for errors.

use super::schema::{TagSpan, TiledColour};
use crate::content::Problem;
use crate::import::source_file::{Bounded, SourceFile, check_nesting};
use quick_xml::events::{BytesStart, Event};
use std::ops::Range;

pub struct XmlElement<'a> {
    file: &'a SourceFile,
    /// Of its start tag.
    span: Range<usize>,
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<XmlElement<'a>>,
    pub text: String,
}

/// The elements that the reader is inside, outermost first. The first stands for the whole file.
struct OpenElements<'a> {
    stack: Vec<XmlElement<'a>>,
    closed_count: usize,
}

impl<'a> XmlElement<'a> {
    /// The outermost element of a file, which must have this name.
    pub fn root(file: &'a SourceFile, name: &str) -> Result<Self, Problem> {
        let mut reader = quick_xml::Reader::from_str(&file.text);
        let mut open = OpenElements { stack: vec![Self::empty(file, 0..0)], closed_count: 0 };
        loop {
            let start = reader.buffer_position();
            let event = reader.read_event();
            let span = start..reader.buffer_position();
            let result = match event {
                Ok(Event::Eof) => break,
                Ok(event) => open.take(event, file, span.clone()),
                Err(error) => Err(malformed(error)),
            };
            result.map_err(|cause| file.problem_at(Some(span), cause))?;
        }
        let innermost = open.stack.pop().expect("the whole file is never closed");
        if !open.stack.is_empty() {
            return Err(innermost.problem(format!("the file ends inside <{}>", innermost.name)));
        }
        match innermost.children.into_iter().next() {
            Some(root) if root.name == name => Ok(root),
            _ => Err(file.problem(format!("not a Tiled {name}: it does not begin with <{name}>"))),
        }
    }

    fn empty(file: &'a SourceFile, span: Range<usize>) -> Self {
        let name = String::new();
        Self { file, span, name, attributes: Vec::new(), children: Vec::new(), text: String::new() }
    }

    fn new(tag: &BytesStart, file: &'a SourceFile, span: Range<usize>) -> Result<Self, String> {
        let mut element = Self::empty(file, span);
        element.name = String::from_utf8_lossy(tag.local_name().as_ref()).into_owned();
        // The check for a repeated name takes quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(malformed)?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            let value = attribute.unescape_value().map_err(malformed)?.into_owned();
            element.attributes.push((key, value));
        }
        Ok(element)
    }

    pub fn span(&self) -> TagSpan {
        Some(self.span.clone())
    }

    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        self.file.problem_at(self.span(), cause)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Reads each child that has this name.
    pub fn each<T>(
        &self,
        name: &str,
        read: impl Fn(&Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        self.children.iter().filter(|child| child.name == name).map(read).collect()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.attributes.iter().find(|(name, _)| name == key).map(|(_, value)| value.clone())
    }

    pub fn string(&self, key: &str) -> String {
        self.get(key).unwrap_or_default()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.get(key).map(|text| text == "1" || text == "true")
    }

    pub fn optional_number(&self, key: &str) -> Result<Option<Bounded>, Problem> {
        self.get(key).map(|text| self.parse_number(key, &text)).transpose()
    }

    /// 0 if it is missing.
    pub fn number(&self, key: &str) -> Result<Bounded, Problem> {
        Ok(self.optional_number(key)?.unwrap_or_default())
    }

    pub fn parse_number(&self, key: &str, text: &str) -> Result<Bounded, Problem> {
        let number = text.trim().parse().unwrap_or(f64::NAN);
        Bounded::try_from(number).map_err(|cause| self.problem(format!("`{key}` {cause}")))
    }

    /// The number of a tile or of an object. 0 if it is missing.
    pub fn id(&self, key: &str) -> Result<u32, Problem> {
        let Some(text) = self.get(key) else { return Ok(0) };
        text.trim().parse().map_err(|_| self.problem(format!("`{key}` must be a whole number")))
    }

    pub fn colour(&self, key: &str) -> Result<TiledColour, Problem> {
        self.string(key).try_into().map_err(|cause: String| self.problem(cause))
    }
}

impl<'a> OpenElements<'a> {
    fn take(
        &mut self,
        event: Event,
        file: &'a SourceFile,
        span: Range<usize>,
    ) -> Result<(), String> {
        match event {
            Event::Start(tag) => self.stack.push(XmlElement::new(&tag, file, span)?),
            Event::Empty(tag) => self.add_child(XmlElement::new(&tag, file, span)?),
            Event::End(_) if self.stack.len() > 1 => {
                let element = self.stack.pop().expect("an element is open");
                self.add_child(element);
            }
            Event::Text(text) => self.innermost().text += &text.unescape().map_err(malformed)?,
            Event::CData(text) => self.innermost().text += &String::from_utf8_lossy(&text),
            _ => {}
        }
        check_nesting(self.stack.len() - 1, self.closed_count)
    }

    fn add_child(&mut self, child: XmlElement<'a>) {
        let parent = self.innermost();
        // The oldest format has an element for each cell. As CSV they take far less memory.
        if child.name == "tile" && matches!(parent.name.as_str(), "data" | "chunk") {
            parent.text += child.get("gid").as_deref().unwrap_or("0");
            parent.text.push(',');
            return;
        }
        parent.children.push(child);
        self.closed_count += 1;
    }

    fn innermost(&mut self) -> &mut XmlElement<'a> {
        self.stack.last_mut().expect("the whole file is never closed")
    }
}

fn malformed(error: impl std::fmt::Display) -> String {
    format!("not well-formed XML ({error})")
}
