//! `judge`: marks the variant named `mine` as the answer to an exercise. `learn/` builds a program
//! with a student's file in it, and runs this.
//!
//! That file can print anything, and end the program with any status. So the verdict goes to a file
//! whose name it cannot know: the name comes on standard input, before any of its code has run. The
//! file is empty for a pass, and else holds the reason.

use super::args::parse_mode;
use super::output::{print, shell_path};
use super::{Failure, Outcome};
use crate::content::Problem;
use crate::content::files::{self, Existing};
use crate::lab::{
    Attempt, Counted, EXERCISES, Fault, HardScene, MarkRow, SceneFault, WorldChoice, watchdog,
};
use crate::measure::statistics::{grouped, three_figures};
use crate::techniques::mode::Registry;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct JudgeArgs {
    exercise: String,
    #[arg(long, default_values_t = [WorldChoice::SEED])]
    seed: Vec<u64>,
    /// For a student: write the replay of a mistake here, and show the speed of a right answer
    #[arg(long, value_name = "FILE")]
    replay_to: Option<PathBuf>,
}

impl JudgeArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let Some(exercise) = EXERCISES.iter().find(|exercise| exercise.name == self.exercise)
        else {
            return Err(Failure::Usage(format!("no exercise is named {:?}", self.exercise)));
        };
        let mode = parse_mode(&format!("{}=mine", exercise.technique.key()), registry)?;
        let verdict_file = read_path()?;
        let file = verdict_file.clone();
        watchdog::start(move |scene, fault| {
            let reason = scene.and_then(HardScene::named).map(|scene| explain(scene, &fault));
            let reason = reason.unwrap_or(fault.mistake.cause);
            print(&reason).ok();
            files::save(&file, reason.as_bytes(), Existing::Replace).ok();
        });

        let mut reason = String::new();
        for &seed in &self.seed {
            if let Some(failure) = self.judge(&Attempt { exercise, mode, seed })? {
                let seed = if seed == WorldChoice::SEED {
                    String::new()
                } else {
                    format!("Seed {seed}. ")
                };
                reason = seed + &failure;
                break;
            }
        }
        Ok(files::save(&verdict_file, reason.as_bytes(), Existing::Replace)?)
    }

    /// Returns why it has failed, if it has.
    fn judge(&self, attempt: &Attempt) -> Outcome<Option<String>> {
        print("1. Is it right?")?;
        if let Err(fault) = attempt.play_hard_scenes() {
            return self.show_fault(&fault);
        }
        print("Yes, in every hard scene with up to 5,000 mobs.\n\n2. Does it do less work?")?;
        let counted = match attempt.count_work() {
            Ok(counted) => counted,
            Err(fault) => return self.show_fault(&fault),
        };
        print_marks(attempt, &counted.rows)?;
        let missed = counted.rows.iter().find(|row| !row.passes()).map(
            |MarkRow { mark, yours, limit, .. }| {
                let [yours, limit] = [*yours, *limit].map(grouped);
                format!(
                    "Too much work: {:?} is {yours}, and the limit is {limit}. {}",
                    mark.what, mark.advice
                )
            },
        );
        if let Some(missed) = &missed {
            print(missed)?;
        } else if let Err(fault) = attempt.play_huge_scene() {
            return self.show_fault(&fault);
        }
        if self.replay_to.is_some() {
            print_speed(attempt, &counted)?;
        }
        Ok(missed)
    }

    fn show_fault(
        &self,
        SceneFault { scene, fault, replay }: &SceneFault,
    ) -> Outcome<Option<String>> {
        let reason = explain(scene, fault);
        print(&reason)?;
        if let Some(path) = &self.replay_to {
            files::save(path, replay.as_bytes(), Existing::Replace)?;
            let (name, path, flags) = (&self.exercise, shell_path(path), fault.play_flags());
            print(format_args!(
                "\nSee it in the window:\n  scripts/learn play {name} --replay {path} {flags}"
            ))?;
        }
        Ok(Some(reason))
    }
}

fn read_path() -> Result<PathBuf, Problem> {
    let text = std::io::read_to_string(std::io::stdin());
    let text =
        text.map_err(|error| Problem::new(format!("standard input cannot be read: {error}")))?;
    Ok(Path::new(&text).to_owned())
}

fn explain(HardScene { name, about, .. }: &HardScene, fault: &Fault) -> String {
    format!(
        "Wrong at tick {} of the scene {name:?}.\n{}\nAbout that scene: {about}",
        fault.tick, fault.mistake.cause
    )
}

fn print_marks(attempt: &Attempt, rows: &[MarkRow]) -> Outcome {
    let scene = format!("in the scene {:?}", attempt.counted_scene().name);
    print(format_args!("{scene:<24}{:>11}{:>11}{:>11}{:>11}", "naive", "yours", "model", "limit"))?;
    for row in rows {
        let [naive, yours, model, limit] =
            [row.naive, row.yours, row.model, row.limit].map(grouped);
        let verdict = if row.passes() { "ok" } else { "TOO MANY" };
        let what = row.mark.what;
        print(format_args!("{what:<24}{naive:>11}{yours:>11}{model:>11}{limit:>11}  {verdict}"))?;
    }
    Ok(())
}

fn print_speed(attempt: &Attempt, counted: &Counted) -> Outcome {
    print("\n3. How fast is it? This decides no mark.")?;
    let times = attempt.time(counted);
    let mut line = format!("{:<24}", "ms a tick");
    for ms in &times {
        line += &format!("{:>11}", ms.map_or("not timed".to_owned(), three_figures));
    }
    if times.contains(&None) {
        line += "\nOnly the window can time the wait for the GPU: scripts/learn play hover";
    }
    print(line)
}
