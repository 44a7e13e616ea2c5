//! What is wrong with a user's file, told so that they can fix it: where, what, and what to do.

use std::fmt::{self, Display};

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    /// A warning is about something legal but suspicious.
    pub is_warning: bool,
    file: Option<String>,
    excerpt: Option<Box<Excerpt>>,
    message: String,
    help: Option<String>,
}

/// The source line of a problem, and the part of it to underline.
#[derive(Clone, Debug, PartialEq)]
struct Excerpt {
    line: usize,
    column: usize,
    before: String,
    culprit: String,
    after: String,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self {
            is_warning: false,
            file: None,
            excerpt: None,
            message: message.to_string(),
            help: None,
        }
    }

    pub fn in_file(file: impl Display, message: impl Display) -> Self {
        Self { file: Some(file.to_string()), ..Self::new(message) }
    }

    /// Points at `culprit`, which must be a slice of `text`, the whole file.
    pub fn at(mut self, text: &str, culprit: &str) -> Self {
        /// Characters shown on each side: a map's row can have thousands.
        const CONTEXT: usize = 60;
        let start = culprit.as_ptr().addr() - text.as_ptr().addr();
        let before = text[..start].rsplit('\n').next().unwrap_or_default();
        let rest = text[start..].lines().next().unwrap_or_default();
        let (culprit, after) = rest.split_at(culprit.len().min(rest.len()));
        let shown = |part: &str, skip: usize| -> String {
            let printable = |c: char| if c.is_control() { ' ' } else { c };
            part.chars().skip(skip).take(CONTEXT).map(printable).collect()
        };
        let column = before.chars().count();
        self.excerpt = Some(Box::new(Excerpt {
            line: text[..start].matches('\n').count() + 1,
            column: column + 1,
            before: shown(before, column.saturating_sub(CONTEXT)),
            culprit: shown(culprit, 0),
            after: shown(after, 0),
        }));
        self
    }

    pub fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }

    /// One without a line comes last.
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
        let Some(Excerpt { line, before, culprit, after, .. }) = self.excerpt.as_deref() else {
            return self.help.iter().try_for_each(|help| write!(f, "\n       {help}"));
        };
        let indent = " ".repeat(before.chars().count());
        let underline = "^".repeat(culprit.chars().count().max(1));
        write!(f, "\n{line:>5} | {before}{culprit}{after}\n      | {indent}{underline}")?;
        self.help.iter().try_for_each(|help| write!(f, " {help}"))
    }
}

impl std::error::Error for Problem {}

/// Everything that was found wrong in one go.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Problems(pub Vec<Problem>);

impl Problems {
    /// `value` if nothing was found.
    pub fn or<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }

    /// Notes a failure and carries on.
    pub fn keep<T>(&mut self, result: Result<T, impl Into<Problems>>) -> Option<T> {
        result.map_err(|found| self.0.extend(found.into().0)).ok()
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))
    }
}

/// The near miss among `known`; failing that, all of them, if they are few.
pub fn suggestion(wrong: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Option<String> {
    let known: Vec<String> = known.into_iter().map(|name| name.as_ref().to_owned()).collect();
    match near_miss(wrong, &known) {
        Some(name) => Some(format!("did you mean {name:?}?")),
        None if (1..=24).contains(&known.len()) => {
            Some(format!("expected one of: {}", known.join(", ")))
        }
        None => None,
    }
}

pub fn near_miss<'a>(wrong: &str, known: &'a [impl AsRef<str>]) -> Option<&'a str> {
    let wrong: String = wrong.to_lowercase().chars().take(100).collect();
    let edits = |name: &&str| strsim::osa_distance(&wrong, &name.to_lowercase());
    let nearest = known.iter().map(AsRef::as_ref).min_by_key(edits);
    nearest.filter(|name| edits(name) <= 1 + wrong.chars().count() / 4)
}
