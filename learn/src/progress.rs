//! How far the student is. It is kept in a few small files, in a folder that git ignores.

use crate::Outcome;
use crate::exercise::{Exercise, read, root, write};
use std::path::PathBuf;

pub fn path(name: &str) -> PathBuf {
    root().join("exercises/.progress").join(name)
}

/// Keeps a copy of an answer that has passed.
pub fn note_check(exercise: Exercise, answer: &[u8], has_passed: bool) -> Outcome {
    if has_passed {
        write(&passed_copy(exercise), answer)?;
    }
    write(&path("last"), exercise.to_string())
}

pub fn has_ever_passed(exercise: Exercise) -> bool {
    passed_copy(exercise).exists()
}

/// Whether its file has passed as it is now.
pub fn is_done(exercise: Exercise) -> bool {
    read(&passed_copy(exercise)).is_ok_and(|copy| Ok(copy) == exercise.answer())
}

pub fn next() -> Option<Exercise> {
    Exercise::all().find(|&exercise| !is_done(exercise))
}

pub fn last_checked() -> Option<Exercise> {
    let name = read(&path("last")).ok()?;
    Exercise::all().find(|exercise| exercise.to_string().as_bytes() == name)
}

/// The one that the student is working on.
pub fn current() -> Exercise {
    let unfinished = last_checked().filter(|&exercise| !is_done(exercise));
    unfinished.or_else(next).or_else(last_checked).unwrap_or(Exercise::Buckets)
}

/// Returns how many hints have now been asked for.
pub fn count_hint(exercise: Exercise) -> Outcome<usize> {
    let file = path(&format!("{exercise}.hints"));
    let count = read(&file).map_or(0, |marks| marks.len()) + 1;
    write(&file, "x".repeat(count))?;
    Ok(count)
}

fn passed_copy(exercise: Exercise) -> PathBuf {
    path(&format!("{exercise}.rs"))
}
