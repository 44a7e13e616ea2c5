//! An element of an XML file. It knows its place in the file, for errors.

use super::schema::{TagSpan, TiledColour};
use crate::content::{Problem, byte_offset, limits};
use crate::import::source_file::{Bounded, SourceFile, check_nesting, too_many_elements};
use roxmltree::{Document, Error, Node, ParsingOptions};

/// An element is one node, and the white space before its two tags may be two more.
const MOST_NODES: u32 = 3 * limits::IMPORT_ELEMENTS as u32;

#[derive(Clone, Copy)]
pub struct XmlElement<'a> {
    file: &'a SourceFile,
    node: Node<'a, 'a>,
}

pub fn parse_xml(file: &SourceFile) -> Result<Document<'_>, Problem> {
    // With entities, a small file can stand for a huge one.
    if let Some(at) = file.text.find("<!ENTITY") {
        return Err(file.problem_at(Some(at..at), "XML entities cannot be imported"));
    }
    // Old versions of Tiled write a DOCTYPE.
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MOST_NODES, ..Default::default() };
    let document =
        Document::parse_with_options(&file.text, options).map_err(|error| match error {
            Error::NodesLimitReached => file.problem(too_many_elements()),
            Error::UnclosedRootNode | Error::UnexpectedEndOfStream => {
                let end = file.text.len();
                file.problem_at(Some(end..end), "not well-formed XML: the file ends too soon")
            }
            _ => {
                let position = error.pos();
                let cause = error.to_string().replace(&format!(" at {position}"), "");
                let at = byte_offset(&file.text, position.row as usize, position.col as usize);
                file.problem_at(Some(at..at), format!("not well-formed XML: {cause:.200}"))
            }
        })?;
    for (count, node) in (1..).zip(document.descendants().filter(Node::is_element)) {
        let depth = node.ancestors().filter(Node::is_element).count();
        check_nesting(depth, count).map_err(|cause| XmlElement { file, node }.problem(cause))?;
    }
    Ok(document)
}

impl<'a> XmlElement<'a> {
    /// The outermost element of a file, which must have this name.
    pub fn root(file: &'a SourceFile, document: &'a Document, name: &str) -> Result<Self, Problem> {
        let root = Self { file, node: document.root_element() };
        if root.name() != name {
            return Err(
                file.problem(format!("not a Tiled {name}: it does not begin with <{name}>"))
            );
        }
        Ok(root)
    }

    pub fn name(&self) -> &'a str {
        self.node.tag_name().name()
    }

    /// A comment may cut it into several nodes.
    pub fn text(&self) -> String {
        self.node.children().filter(Node::is_text).filter_map(|node| node.text()).collect()
    }

    pub fn span(&self) -> TagSpan {
        Some(self.node.range())
    }

    pub fn problem(&self, cause: impl std::fmt::Display) -> Problem {
        self.file.problem_at(self.span(), cause)
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(Node::is_element).map(move |node| Self { node, ..self })
    }

    pub fn child(&self, name: &str) -> Option<Self> {
        self.children().find(|child| child.name() == name)
    }

    /// Reads each child that has this name.
    pub fn each<T>(
        &self,
        name: &str,
        read: impl Fn(Self) -> Result<T, Problem>,
    ) -> Result<Vec<T>, Problem> {
        self.children().filter(|child| child.name() == name).map(read).collect()
    }

    pub fn get(&self, key: &str) -> Option<String> {
        self.node.attribute(key).map(str::to_owned)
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
