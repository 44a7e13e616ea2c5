//! What a student does: edit and check, ask for a hint, read the model answer, and play.

use crate::build::Library;
use crate::exercise::{Details, Exercise};
use crate::judge::{self, Audience, Verdict};
use crate::{Outcome, print, progress};
use std::ffi::OsString;
use std::io::IsTerminal;
use std::process::Command;
use std::time::Duration;

const LOOK_EVERY: Duration = Duration::from_millis(200);
const RULE: &str = "--------------------------------------------------------------------------";

/// Returns whether the exercise has passed, if it returns at all.
pub fn study(named: Option<Exercise>, once: bool) -> Outcome<bool> {
    eprintln!("Building the game. The first time, this takes a few minutes.");
    let library = Library::build(false)?;
    let mut exercise = named.unwrap_or_else(progress::current);
    if once || (named.is_some() && !std::io::stdout().is_terminal()) {
        return check(&library, exercise);
    }

    let mut seen = all_answers();
    introduce(exercise)?;
    loop {
        let has_passed = check(&library, exercise)?;
        match progress::next() {
            Some(next) if has_passed => introduce(next)?,
            None => {
                print("\nYou have passed all six. `scripts/learn play NAME` plays with your code.")
            }
            Some(_) => {}
        }
        print("\nWaiting for you to save a file in exercises/src. Ctrl+C ends this.");
        exercise = wait_for_save(&mut seen);
    }
}

fn introduce(exercise: Exercise) -> Outcome {
    let states = Exercise::all().map(|other| {
        let mark = if progress::is_done(other) { 'x' } else { ' ' };
        format!("[{mark}] {other}  ")
    });
    print(format_args!("\n{RULE}\n{}\n\n{}", String::from_iter(states), exercise.task()?));
    print(format_args!("Edit {}", exercise.file()));
    Ok(())
}

fn check(library: &Library, exercise: Exercise) -> Outcome<bool> {
    print(format_args!("\n{RULE}\nChecking {}\n", exercise.file()));
    let answer = exercise.answer()?;
    progress::note_check(exercise, &answer, false)?;
    let verdict = judge::judge(library, exercise, &answer, Audience::Student)?;
    let has_passed = matches!(verdict, Verdict::Passed);
    progress::note_check(exercise, &answer, has_passed)?;
    if has_passed {
        print(format_args!(
            "\nPASSED. To read the model answer: scripts/learn solution {exercise}"
        ));
    } else {
        print(format_args!("\nNOT PASSED YET. For a hint: scripts/learn hint {exercise}"));
    }
    Ok(has_passed)
}

fn all_answers() -> Vec<Vec<u8>> {
    Exercise::all().map(|exercise| exercise.answer().unwrap_or_default()).collect()
}

/// Returns an exercise whose file differs from what was `seen`.
fn wait_for_save(seen: &mut [Vec<u8>]) -> Exercise {
    loop {
        std::thread::sleep(LOOK_EVERY);
        for ((exercise, answer), seen) in Exercise::all().zip(all_answers()).zip(&mut *seen) {
            // While an editor saves a file, it can be missing or empty for a moment.
            if !answer.is_empty() && answer != *seen {
                *seen = answer;
                return exercise;
            }
        }
    }
}

pub fn hint(exercise: Exercise) -> Outcome {
    let hints = exercise.hints()?;
    let count = progress::count_hint(exercise)?.min(hints.len());
    print(hints[..count].join("\n\n"));
    if count < hints.len() {
        print(format_args!("\nFor the next hint, run `scripts/learn hint {exercise}` again."));
    } else {
        print(format_args!(
            "\nThat was the last hint. The answer: scripts/learn solution {exercise} --force"
        ));
    }
    Ok(())
}

pub fn solution(exercise: Exercise, force: bool) -> Outcome {
    if !force && !progress::has_ever_passed(exercise) {
        return Err(format!(
            "you have not passed {exercise} yet; add --force to read its answer anyway"
        ));
    }
    print(exercise.model_answer()?.trim_end());
    Ok(())
}

pub fn play(exercise: Exercise, flags: &[OsString]) -> Outcome<bool> {
    let library = Library::build(true)?;
    let workshop = library.workshop(exercise, &exercise.answer()?)?;
    if judge::compile(&library, &workshop, Audience::Student)?.is_some() {
        return Ok(false);
    }
    let Details { technique, level, .. } = exercise.details();
    let has_any = |names: &[&str]| {
        flags.iter().any(|flag| names.iter().any(|name| flag.to_string_lossy().starts_with(name)))
    };
    let mut game = Command::new(workshop.program());
    game.arg("play").args(flags);
    if !has_any(&["--mode"]) {
        // Tab switches to `naive`, so then only this technique differs.
        game.arg(format!("--mode=naive,{technique}=mine"));
    }
    if !has_any(&["--level", "--replay", "--pack", "--lesson"]) {
        game.args(["--level", level]);
    }
    Ok(judge::start(&mut game)?.wait().is_ok_and(|status| status.success()))
}
