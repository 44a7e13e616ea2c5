//! RON as people write it: a parse that reads on past slips, and says what each one was.

use super::{files::has_extension, problem::near_miss, suggestion};
use ron::{Error, error::Position, error::SpannedError, extensions::Extensions};
use serde::de::{Deserialize, DeserializeOwned, IgnoredAny};
use std::{borrow::Cow, ops::Range, path::Path};

/// What went wrong, and what might be done about it.
type Cause = (String, Option<String>);

pub fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// The value, if there is one to be had, and up to `most` faults with their places in `text`.
///
/// serde stops at its first error. So each slip is mended in a copy, which is then read again.
pub fn parse<T: DeserializeOwned>(
    text: &str,
    most: usize,
) -> (Option<T>, Vec<(Range<usize>, Cause)>) {
    if text.trim().is_empty() {
        return (None, vec![(0..0, ("the file is empty".to_owned(), None))]);
    }
    let (mut copy, mut faults) = (Cow::Borrowed(text), Vec::new());
    while faults.len() < most {
        let error = match ron_options().from_str(&copy) {
            Ok(value) => return (Some(value), faults),
            Err(error) => error,
        };
        let Range { start, end } = culprit(&copy, &error);
        // Faults come in order, so from this one on the copy and the text are the same.
        let in_text =
            |at: usize| text.floor_char_boundary(text.len().saturating_sub(copy.len() - at));
        let culprit = in_text(start)..in_text(end);
        if faults.last().is_none_or(|(last, _): &(Range<usize>, _)| last.end != culprit.end) {
            let cause = look_alike(&text[culprit.start..]).unwrap_or_else(|| describe(&error.code));
            faults.push((culprit, cause));
        } else if !matches!(error.code, Error::DuplicateStructField { .. }) {
            break;
        }
        let Some((wrong, right)) = mend(&error.code, &copy, start..end) else { break };
        copy.to_mut().replace_range(wrong, right);
    }
    (None, faults)
}

/// A part of `text` and what to put in its place, so that reading can go on.
fn mend(error: &Error, text: &str, name: Range<usize>) -> Option<(Range<usize>, &'static str)> {
    let rename = |found: &str, expected| {
        let meant = near_miss(found, expected).filter(|_| text[..name.end].ends_with(found))?;
        Some((name.end - found.len()..name.end, meant))
    };
    let leave_out = || {
        let value = text[name.end..].trim_start().strip_prefix(':')?;
        let mut reader = ron::Deserializer::from_str(value).ok()?;
        IgnoredAny::deserialize(&mut reader).ok()?;
        let rest = reader.remainder().trim_start();
        Some((name.start..text.len() - rest.strip_prefix(',').unwrap_or(rest).len(), ""))
    };
    match error {
        Error::NoSuchStructField { found, expected, .. } => {
            rename(found, *expected).or_else(leave_out)
        }
        Error::NoSuchEnumVariant { found, expected, .. } => rename(found, *expected),
        Error::DuplicateStructField { .. } => leave_out(),
        _ if is_duplicate_key(error) => leave_out(),
        _ => None,
    }
}

fn culprit(text: &str, error: &SpannedError) -> Range<usize> {
    let end = offset(text, error.span.end);
    let part = text[offset(text, error.span.start).min(end)..end].trim_ascii_start();
    // ron's span of a quoted key starts somewhere inside the quotes.
    let quote =
        part.chars().last().filter(|&it| is_duplicate_key(&error.code) && "\"'".contains(it));
    quote.and_then(|quote| text[..end - 1].rfind(quote)).unwrap_or(end - part.len())..end
}

fn is_duplicate_key(error: &Error) -> bool {
    matches!(error, Error::Message(message) if message.starts_with("duplicate key"))
}

fn offset(text: &str, at: Position) -> usize {
    let start: usize =
        text.split_inclusive('\n').take(at.line.saturating_sub(1)).map(str::len).sum();
    let columns = text[start..].chars().take(at.col.saturating_sub(1));
    start + columns.map(char::len_utf8).sum::<usize>()
}

/// Text pasted from a web page or a word processor has characters that only look right.
fn look_alike(rest: &str) -> Option<Cause> {
    let (what, plain) = match rest.chars().next()? {
        '“' | '”' | '„' | '‘' | '’' => ("a curly quote", "a straight one"),
        '−' | '–' => ("a dash", "a hyphen"),
        '\u{200b}' | '\u{feff}' => ("an invisible character", "nothing"),
        space if space.is_whitespace() && !space.is_ascii() => ("a no-break space", "a plain one"),
        _ => return None,
    };
    Some((format!("this is {what}"), Some(format!("replace it with {plain}"))))
}

pub fn describe(error: &Error) -> Cause {
    let (message, help) = match error {
        Error::NoSuchStructField { expected, found, .. } => {
            return (format!("unknown field `{found}`"), suggestion(found, *expected));
        }
        Error::NoSuchEnumVariant { expected, found, .. } => {
            return (format!("unknown name `{found}`"), suggestion(found, *expected));
        }
        Error::DuplicateStructField { field, .. } => (format!("duplicate field `{field}`"), None),
        Error::MissingStructField { field, .. } => (format!("`{field}` is missing"), None),
        Error::InvalidEscape(_) => {
            ("a backslash starts an escape here".to_owned(), Some(r"write / or \\"))
        }
        Error::ExpectedFloat => ("expected a number".to_owned(), None),
        Error::ExpectedString => {
            ("expected text".to_owned(), Some("put it in straight \"quotes\""))
        }
        Error::ExpectedChar => ("expected one character".to_owned(), Some("write it as in '#'")),
        Error::ExpectedComma => ("expected a comma before this".to_owned(), None),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => (
            "expected a field's name".to_owned(),
            Some("a field, or a choice such as West, has no quotes"),
        ),
        Error::ExpectedAttribute => {
            ("a # cannot stand here".to_owned(), Some("a comment begins with //"))
        }
        Error::Eof => ("the file ends too soon".to_owned(), None),
        other => (other.to_string(), None),
    };
    (message, help.map(str::to_owned))
}

/// To RON, the pasted Windows path `"art\newt.png"` has a line break in it. Slashes take the
/// backslashes' place one for one, so every column stays where it was.
pub fn with_forward_slashes(text: String) -> String {
    if !text.contains('\\') {
        return text;
    }
    let is_path = |quoted: &str| {
        let named =
            ["png", "wav", "ogg", "ron"].iter().any(|it| has_extension(Path::new(quoted), it));
        // Whoever writes one of these escapes knows about escapes.
        named && ![r"\\", r"\'", r"\u{"].iter().any(|escape| quoted.contains(escape))
    };
    let mend = |part| if is_path(part) { part.replace('\\', "/").into() } else { Cow::from(part) };
    Vec::from_iter(text.split('"').map(mend)).join("\"")
}

pub fn leading_name(text: &str) -> Option<&str> {
    // Making a reader skips comments and attributes.
    let rest = &text[text.len() - ron::Deserializer::from_str(text).ok()?.remainder().len()..];
    rest.split(|c: char| !c.is_alphabetic()).next().filter(|name| !name.is_empty())
}
