//! The course. It builds a student's file into a program with the game, and runs the game's judge.
//!
//! It does not link the game itself, so a hint needs no long build.

mod build;
#[path = "../../src/lab/reports/csv.rs"]
mod csv;
mod exercise;
mod grade;
mod judge;
mod progress;
mod study;

use clap::{Parser, Subcommand};
use exercise::Exercise;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

/// Six exercises: write each optimization yourself. Without a command, it shows the next exercise, and
/// checks your file again each time that you save it.
#[derive(Parser)]
#[command(
    name = "scripts/learn",
    bin_name = "scripts/learn",
    args_conflicts_with_subcommands = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Begin with this one
    exercise: Option<Exercise>,
    /// Check once and end. So does a named exercise, when the output is not a terminal
    #[arg(long)]
    once: bool,
}

#[derive(Subcommand)]
enum Command {
    /// Show one more hint
    Hint { exercise: Option<Exercise> },
    /// Print the model answer, once you have passed
    Solution {
        exercise: Option<Exercise>,
        /// Print it even if you have not
        #[arg(long)]
        force: bool,
    },
    /// Open the game with your code. Tab switches between it and the naive code
    Play {
        exercise: Option<Exercise>,
        /// Flags for the game, as in `--level fair --mobs 3000`
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        flags: Vec<OsString>,
    },
    /// Mark a class. This runs the students' code with your rights
    Grade {
        /// A folder for each student, with buckets.rs and the other files in it
        #[arg(required = true, value_name = "DIR")]
        folders: Vec<PathBuf>,
        /// Print the marks as JSON
        #[arg(long)]
        json: bool,
        /// Also write the marks to this file
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
        /// Play the scenes with these seeds [default: 7, as the students do]
        #[arg(long, value_name = "N", value_delimiter = ',')]
        seed: Vec<u64>,
    },
}

/// The error is a message for the user.
type Outcome<T = ()> = Result<T, String>;

fn main() -> ExitCode {
    match run(Cli::parse()) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(message) => {
            eprintln!("error: {message}");
            ExitCode::FAILURE
        }
    }
}

/// Returns false for a failed check.
fn run(cli: Cli) -> Outcome<bool> {
    let or_current = |exercise: Option<Exercise>| exercise.unwrap_or_else(progress::current);
    match cli.command {
        None => return study::study(cli.exercise, cli.once),
        Some(Command::Play { exercise, flags }) => {
            return study::play(or_current(exercise), &flags);
        }
        Some(Command::Hint { exercise }) => study::hint(or_current(exercise))?,
        Some(Command::Solution { exercise, force }) => {
            study::solution(
                exercise.or_else(progress::last_checked).unwrap_or(Exercise::Buckets),
                force,
            )?;
        }
        Some(Command::Grade { folders, json, csv, seed }) => {
            grade::grade(&folders, &seed, json, csv.as_deref())?;
        }
    }
    Ok(true)
}

/// Unlike `println!`, it does not panic when the pipe is closed.
fn print(text: impl std::fmt::Display) {
    use std::io::Write;
    if writeln!(std::io::stdout(), "{text}").is_err() {
        std::process::exit(0);
    }
}
