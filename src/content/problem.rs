//! Errors and warnings about a user's file. Each says where, what is wrong, and what to do.

use super::one_line;
use std::collections::{BTreeMap, HashSet};
use std::fmt::{self, Display};

/// Characters shown on each side of a problem. A map's row can have thousands.
const CONTEXT_CHARS: usize = 60;
/// Stands where a part of a long line is left out.
const CUT_MARK: &str = "…";
/// With more known names than this, a suggestion does not list them.
const MOST_NAMES_LISTED: usize = 24;
/// Comparing names takes quadratic time, so a very long one is cut.
const MOST_CHARS_COMPARED: usize = 100;
/// A near miss may have one typing mistake, and one more for this many characters.
const CHARS_PER_MISTAKE: usize = 4;
/// How often one message is listed for different files.
const MOST_REPEATS: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    /// A warning is about something legal but suspicious.
    pub is_warning: bool,
    file: Option<String>,
    excerpt: Option<Box<Excerpt>>,
    message: String,
    help: Option<String>,
}

/// The source line of a problem, and the part of it to underline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Excerpt {
    line: usize,
    column: usize,
    before: String,
    underlined: String,
    after: String,
}

impl Excerpt {
    /// `part` must be a slice of `text`.
    fn new(text: &str, part: &str) -> Self {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        let rest_of_line = text[start..].lines().next().unwrap_or_default();
        let (underlined, after) = rest_of_line.split_at(part.len().min(rest_of_line.len()));
        let chars_before = before.chars().count();
        let is_underline_cut = underlined.chars().count() > CONTEXT_CHARS;
        Self {
            line: text[..start].matches('\n').count() + 1,
            column: chars_before + 1,
            before: beginning(before.chars().rev()).chars().rev().collect(),
            underlined: beginning(underlined.chars()),
            after: if is_underline_cut { String::new() } else { beginning(after.chars()) },
        }
    }
}

/// The first characters, with spaces for the control characters that would move the underline.
fn beginning(mut chars: impl Iterator<Item = char>) -> String {
    let first = chars.by_ref().take(CONTEXT_CHARS);
    let mut shown: String = first.map(|c| if c.is_control() { ' ' } else { c }).collect();
    if chars.next().is_some() {
        shown += CUT_MARK;
    }
    shown
}

impl Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { line, before, underlined, after, .. } = self;
        let indent = " ".repeat(before.chars().count());
        let underline = "^".repeat(underlined.chars().count().max(1));
        writeln!(f, "{line:>5} | {before}{underlined}{after}")?;
        write!(f, "      | {indent}{underline}")
    }
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self {
            is_warning: false,
            file: None,
            excerpt: None,
            message: one_line(message),
            help: None,
        }
    }

    pub fn in_file(file: impl Display, message: impl Display) -> Self {
        Self { file: Some(one_line(file)), ..Self::new(message) }
    }

    /// Points at `part`, which must be a slice of `text`, the whole file.
    pub fn at(self, text: &str, part: &str) -> Self {
        Self { excerpt: Some(Box::new(Excerpt::new(text, part))), ..self }
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into().map(one_line), ..self }
    }

    /// For sorting. A problem without a line comes last.
    pub(super) fn line(&self) -> usize {
        self.excerpt.as_ref().map_or(usize::MAX, |excerpt| excerpt.line)
    }

    pub fn warning(self) -> Self {
        Self { is_warning: true, ..self }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.is_warning { "warning: " } else { "error: " })?;
        match (&self.file, &self.excerpt) {
            (Some(file), Some(at)) => write!(f, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, _) => {}
        }
        f.write_str(&self.message)?;
        if let Some(excerpt) = &self.excerpt {
            write!(f, "\n{excerpt}")?;
        }
        match &self.help {
            Some(help) if self.excerpt.is_some() => write!(f, " {help}"),
            Some(help) => write!(f, "\n       {help}"),
            None => Ok(()),
        }
    }
}

impl std::error::Error for Problem {}

/// All the problems that one check found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// `Ok(value)` if there are no problems.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    /// A fault that many files have is listed for the first few, and counted for the others.
    pub fn without_repeats(self) -> Self {
        let mut seen = HashSet::new();
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        let mut kept = Vec::new();
        for problem in self.0.into_iter().filter(|problem| seen.insert(problem.clone())) {
            let count = counts.entry(problem.message.clone()).or_default();
            *count += 1;
            if *count <= MOST_REPEATS {
                kept.push(problem);
            }
        }
        for (message, count) in counts.into_iter().filter(|&(_, count)| count > MOST_REPEATS) {
            kept.push(Problem::new(format!(
                "and {} more like this: {message}",
                count - MOST_REPEATS
            )));
        }
        Self(kept)
    }

    /// The value of `result`. An error is added to this list, so that checking can continue.
    pub fn ok_or_record<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(error) => {
                let Problems(found) = error.into();
                self.0.extend(found);
                None
            }
        }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let texts: Vec<String> = self.0.iter().map(Problem::to_string).collect();
        f.write_str(&texts.join("\n"))
    }
}

/// Where a line's character is in `text`. Lines and columns count from 1, as parsers report them.
pub fn byte_offset(text: &str, line: usize, column: usize) -> usize {
    let lines_before = text.split_inclusive('\n').take(line.saturating_sub(1));
    let line_start: usize = lines_before.map(str::len).sum();
    let chars_before = text[line_start..].chars().take(column.saturating_sub(1));
    line_start + chars_before.map(char::len_utf8).sum::<usize>()
}

/// Help for a wrong name: the known name that is most like it, or else a short list of them all.
pub fn suggestion(wrong: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    if let Some(question) = did_you_mean(wrong, &known) {
        return Some(question);
    }
    if known.is_empty() || known.len() > MOST_NAMES_LISTED {
        return None;
    }
    Some(format!("expected one of: {}", known.join(", ")))
}

pub fn did_you_mean(wrong: &str, known: &[String]) -> Option<String> {
    let name = near_miss(wrong, known)?;
    Some(format!("did you mean {name:?}?"))
}

/// The known name that differs from `wrong` by only a few typing mistakes.
pub fn near_miss<'a>(wrong: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let wrong: String = wrong.to_lowercase().chars().take(MOST_CHARS_COMPARED).collect();
    let mistakes = |name: &str| strsim::osa_distance(&wrong, &name.to_lowercase());
    let nearest = known.iter().map(AsRef::as_ref).min_by_key(|name| mistakes(name))?;
    let allowed = 1 + wrong.chars().count() / CHARS_PER_MISTAKE;
    (mistakes(nearest) <= allowed).then_some(nearest)
}
