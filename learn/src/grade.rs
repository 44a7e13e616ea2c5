//! Marks a class: one folder for each student.

use crate::build::Library;
use crate::csv::csv_text;
use crate::exercise::{Exercise, write};
use crate::judge::{Audience, Verdict, judge};
use crate::{Outcome, print};
use serde::Serialize;
use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// A reason can quote a student's own panic message, which may have any length.
const LONGEST_REASON: usize = 1000;

#[derive(Serialize)]
struct Marks {
    name: String,
    passed: Vec<Exercise>,
    /// With the reasons.
    failed: BTreeMap<Exercise, String>,
}

pub fn grade(folders: &[PathBuf], seeds: &[u64], as_json: bool, csv: Option<&Path>) -> Outcome {
    if let Some(other) = folders.iter().find(|folder| !folder.is_dir()) {
        return Err(format!("{}: is not a folder", other.display()));
    }
    if let Some(path) = csv {
        // To find out now, and not after an hour, that it cannot be written. What it holds stays.
        let file = std::fs::File::options().create(true).append(true).open(path);
        file.map_err(|error| format!("{}: cannot be written: {error}", path.display()))?;
    }
    let library = Library::build(false)?;
    let mut class = Vec::new();
    for (folder, name) in folders.iter().zip(names(folders)) {
        eprintln!("marking {} ({} of {})", printable(&name), class.len() + 1, folders.len());
        class.push(mark(&library, folder, name, seeds)?);
    }

    if let Some(path) = csv {
        write(path, to_csv(&class))?;
    }
    if as_json {
        print(serde_json::to_string_pretty(&class).map_err(|error| error.to_string())?);
    } else {
        print_table(&class);
    }
    Ok(())
}

/// Each folder's own name. Where two have the same, as `ann/src` and `bo/src`, it is the whole path.
fn names(folders: &[PathBuf]) -> Vec<String> {
    let mut names = Vec::new();
    for folder in folders {
        let is_shared =
            folders.iter().filter(|other| other.file_name() == folder.file_name()).count() > 1;
        let name = folder.file_name().filter(|_| !is_shared).unwrap_or(folder.as_os_str());
        names.push(name.to_string_lossy().into_owned());
    }
    names
}

fn mark(library: &Library, folder: &Path, name: String, seeds: &[u64]) -> Outcome<Marks> {
    let mut marks = Marks { name, passed: Vec::new(), failed: BTreeMap::new() };
    for exercise in Exercise::all() {
        let file = format!("{exercise}.rs");
        let verdict = match std::fs::read(folder.join(&file)) {
            Ok(answer) => judge(library, exercise, &answer, Audience::Lecturer { seeds })?,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Verdict::Failed(format!("The file {file} is missing."))
            }
            Err(error) => Verdict::Failed(format!("The file {file} cannot be read: {error}")),
        };
        match verdict {
            Verdict::Passed => marks.passed.push(exercise),
            Verdict::Failed(reason) => {
                marks
                    .failed
                    .insert(exercise, printable(&reason).chars().take(LONGEST_REASON).collect());
            }
        }
    }
    Ok(marks)
}

/// One line, with nothing in it that a terminal would obey.
fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn to_csv(class: &[Marks]) -> String {
    let mut csv = "name,passed".to_owned();
    for exercise in Exercise::all() {
        csv += &format!(",{exercise}");
    }
    for marks in class {
        csv += &format!("\n{},{}", csv_text(&marks.name), marks.passed.len());
        for exercise in Exercise::all() {
            csv += &format!(
                ",{}",
                csv_text(marks.failed.get(&exercise).map_or("passed", String::as_str))
            );
        }
    }
    csv + "\n"
}

fn print_table(class: &[Marks]) {
    let width = class.iter().map(|marks| marks.name.chars().count()).max().unwrap_or(0);
    let head: String = Exercise::all().map(|exercise| format!("{exercise:>9}")).collect();
    print(format_args!("{:width$}{head}   passed", ""));
    for Marks { name, passed, .. } in class {
        let cell =
            |exercise| format!("{:>9}", if passed.contains(&exercise) { "pass" } else { "FAIL" });
        let cells: String = Exercise::all().map(cell).collect();
        print(format_args!("{:width$}{cells}{:>9}", printable(name), passed.len()));
    }
    for Marks { name, failed, .. } in class.iter().filter(|marks| !marks.failed.is_empty()) {
        print(format_args!("\n{}", printable(name)));
        for (exercise, reason) in failed {
            print(format_args!("  {exercise}: {reason}"));
        }
    }
}
