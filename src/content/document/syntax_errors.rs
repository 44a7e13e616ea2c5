//! Turns an error of the RON parser into a span of the text and a message in plain words.

use crate::content::{byte_offset, suggestion};
use ron::Error;
use ron::error::SpannedError;
use std::ops::Range;

pub struct SyntaxError {
    /// The bytes of the text to underline.
    pub span: Range<usize>,
    pub advice: SyntaxAdvice,
}

/// What is wrong, and what the user can do about it.
pub struct SyntaxAdvice {
    pub message: String,
    pub help: Option<String>,
}

impl SyntaxAdvice {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), help: None }
    }

    fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

/// The message and the help for an error of the parser.
pub fn describe(error: &Error) -> (String, Option<String>) {
    let SyntaxAdvice { message, help } = explain(error);
    (message, help)
}

pub fn explain(error: &Error) -> SyntaxAdvice {
    match error {
        Error::NoSuchStructField { expected, found, .. } => SyntaxAdvice {
            message: format!("unknown field `{found}`"),
            help: suggestion(found, *expected),
        },
        Error::NoSuchEnumVariant { expected, found, .. } => SyntaxAdvice {
            message: format!("unknown name `{found}`"),
            help: suggestion(found, *expected),
        },
        Error::DuplicateStructField { field, .. } => {
            SyntaxAdvice::new(format!("duplicate field `{field}`"))
        }
        Error::MissingStructField { field, .. } => {
            SyntaxAdvice::new(format!("`{field}` is missing"))
        }
        Error::InvalidEscape(_) => {
            SyntaxAdvice::new("a backslash starts an escape here").help(r"write / or \\")
        }
        Error::ExpectedFloat => SyntaxAdvice::new("expected a number"),
        Error::ExpectedString => {
            SyntaxAdvice::new("expected text").help("put it in straight \"quotes\"")
        }
        Error::ExpectedChar => {
            SyntaxAdvice::new("expected one character").help("write it as in '#'")
        }
        Error::ExpectedComma => SyntaxAdvice::new("expected a comma before this"),
        Error::ExpectedIdentifier | Error::SuggestRawIdentifier(_) => {
            SyntaxAdvice::new("expected a field's name")
                .help("a field, or a choice such as West, has no quotes")
        }
        Error::ExpectedAttribute => {
            SyntaxAdvice::new("a # cannot stand here").help("a comment begins with //")
        }
        Error::ExceededRecursionLimit => SyntaxAdvice::new("the brackets are nested too deeply"),
        Error::Eof => SyntaxAdvice::new("the file ends too soon"),
        other => SyntaxAdvice::new(other.to_string()),
    }
}

/// Text pasted from a web page or a word processor has characters that only look right. This
/// explains the first character of `text`, if it is one of those.
pub fn explain_look_alike(text: &str) -> Option<SyntaxAdvice> {
    let advice = |what: &str, replacement: &str| {
        SyntaxAdvice::new(format!("this is {what}")).help(format!("replace it with {replacement}"))
    };
    match text.chars().next()? {
        '“' | '”' | '„' | '‘' | '’' => Some(advice("a curly quote", "a straight one")),
        '−' | '–' => Some(advice("a dash", "a hyphen")),
        '\u{200b}' | '\u{feff}' => Some(advice("an invisible character", "nothing")),
        c if c.is_whitespace() && !c.is_ascii() => Some(advice("a no-break space", "a plain one")),
        _ => None,
    }
}

/// Whether the error comes from a [`Table`](crate::content::schema::Table) with a repeated key.
pub fn is_duplicate_key(error: &Error) -> bool {
    matches!(error, Error::Message(message) if message.starts_with("duplicate key"))
}

/// The bytes of `text` that caused `error`.
pub fn error_span(text: &str, error: &SpannedError) -> Range<usize> {
    let end = byte_offset(text, error.span.end.line, error.span.end.col);
    let start = byte_offset(text, error.span.start.line, error.span.start.col).min(end);
    let part = text[start..end].trim_ascii_start();
    // ron's span of a quoted key starts somewhere inside the quotes.
    if is_duplicate_key(&error.code)
        && let Some(quote @ ('"' | '\'')) = part.chars().last()
        && let Some(opening_quote) = text[..end - 1].rfind(quote)
    {
        return opening_quote..end;
    }
    end - part.len()..end
}
