//! Prints results to standard output, and everything else to standard error.

use super::{Failure, Outcome};
use crate::content::{Problem, one_line, plain_lines};
use crate::lab::Machine;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Prints a result. Unlike `println!`, it does not panic when the pipe is closed.
pub fn print(result: impl Display) -> Outcome {
    writeln!(io::stdout(), "{}", plain_lines(result)).map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Problem::new(format!("standard output cannot be written: {error}")).into(),
    })
}

pub fn print_text_or_json(result: &(impl Display + Serialize), as_json: bool) -> Outcome {
    if as_json { print(to_json(result)) } else { print(result) }
}

/// Prints progress, a warning or an error. A web page shows it, because it has no standard error.
pub fn eprint(message: impl Display) {
    #[cfg(not(target_arch = "wasm32"))]
    writeln!(io::stderr(), "{}", plain_lines(message)).ok();
    #[cfg(target_arch = "wasm32")]
    crate::app::web::tell(message);
}

pub fn warn(message: impl Display) {
    eprint(format_args!("warning: {message}"));
}

pub fn note(message: impl Display) {
    eprint(format_args!("note: {}", one_line(message)));
}

pub fn warn_of_a_debug_build() {
    if let Some(caveat) = Machine::CAVEAT {
        warn(caveat);
    }
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("a report is plain data with text for keys")
}

/// Lists the files that were written, and a command that plays them.
pub fn print_written_files(files: &[PathBuf], flag: &str, path: &Path) -> Outcome {
    for file in files {
        print(format_args!("wrote {}", one_line(file.display())))?;
    }
    let path = shell_path(path);
    print(format_args!("play it with: throng {flag} {path}"))
}

pub fn shell_path(path: &Path) -> String {
    let path = path.display().to_string();
    // With a dash in front, it would be read as a flag.
    shell_word(&if path.starts_with('-') { format!("./{path}") } else { path })
}

/// A word as it must be typed in this system's shell.
pub fn shell_word(word: &str) -> String {
    let is_plain =
        |c: char| c.is_alphanumeric() || std::path::is_separator(c) || "._-:=,+".contains(c);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else if cfg!(unix) && word.contains(char::is_control) {
        // Only inside these quotes does a shell read escapes.
        format!("$'{}'", word.as_bytes().escape_ascii())
    } else if cfg!(windows) || !word.contains(['$', '`', '\\', '"', '!']) {
        format!("\"{word}\"")
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}
