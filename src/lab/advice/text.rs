//! The advice as a table and as sentences.

use super::change::Saving;
use super::ladder::{WORTHWHILE, is_same_part};
use super::{Advice, Collections, TimedMode};
use crate::content::one_line;
use crate::measure::statistics::{grouped, three_figures};
use std::fmt;

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mobs = grouped(self.mobs as u64);
        writeln!(f, "{}: up to {mobs} mobs, seed {}", one_line(&self.level), self.seed)?;
        writeln!(f, "The budget is {} ms a tick. {}", self.budget_ms, self.from)?;
        if let Some(pauses) = &self.pauses {
            writeln!(f, "{pauses}")?;
        }
        self.write_table(f)?;
        self.write_steps(f)?;
        if self.waves.is_none() {
            self.write_what_to_leave(f)?;
        }
        if !self.same_game {
            writeln!(
                f,
                "\nThe modes did NOT all play the same game, so the times do not compare."
            )?;
        }
        write!(f, "\nNot measured")?;
        for note in &self.untimed {
            write!(f, "\n  {note}")?;
        }
        Ok(())
    }
}

impl Advice {
    fn write_table(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let head = ["usual tick", "slowest 1%", "garbage"].map(str::to_owned);
        writeln!(f)?;
        write_row(f, "each change alone saves", head, "")?;
        write_row(f, "", ["ms", "ms", "allocations"].map(str::to_owned), "the usual tick is")?;
        for saving in &self.advice {
            let figures = [saving.saves_ms, saving.saves_spike_ms, saving.saves_allocations];
            write_row(f, &saving.change.to_string(), figures.map(three_figures), saving.verdict)?;
        }
        if self.others_timed_on != self.from.name {
            writeln!(f, "All but the searches were timed on top of {}.", self.others_timed_on)?;
        }
        Ok(())
    }

    fn write_steps(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "\nWhat to do")?;
        if let Some(waves) = self.waves {
            return writeln!(f, "  {waves}");
        }
        for (number, step) in (1..).zip(&self.steps) {
            write!(f, "  {number}. {}", step.change)?;
            if let Some(file) = &step.read {
                write!(f, ": read {file}")?;
            }
            if let Some(exercise) = step.exercise {
                write!(f, ", and try `scripts/learn {exercise}`")?;
            }
            writeln!(f)?;
            self.write_why_it_is_enough(f, step)?;
        }
        match (self.fits, self.steps.is_empty()) {
            (true, true) => writeln!(f, "  Nothing: {} fits the budget already.", self.enough),
            (true, false) => writeln!(f, "  Then you can stop. {}", self.after),
            (false, true) => writeln!(f, "  No change saves enough to matter."),
            (false, false) => writeln!(f, "  That still misses the budget. {}", self.after),
        }
    }

    fn write_why_it_is_enough(&self, f: &mut fmt::Formatter, step: &Saving) -> fmt::Result {
        let (Some(technique), Some(best)) =
            (step.change.technique(), self.advice.iter().find(|other| is_same_part(other, step)))
        else {
            return Ok(());
        };
        if !self.fits {
            return Ok(());
        }
        write!(f, "     {} is enough for the {}.", step.change, technique.key())?;
        if best.saves_ms > step.saves_ms {
            let more = three_figures(best.saves_ms - step.saves_ms);
            write!(f, " The fastest, {}, saves {more} ms more.", best.change)?;
        }
        writeln!(f)
    }

    fn write_what_to_leave(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let least_ms = WORTHWHILE * self.budget_ms;
        let mut later = Vec::new();
        let mut never = Vec::new();
        for saving in &self.advice {
            let is_settled = self.steps.iter().any(|step| is_same_part(step, saving));
            if is_settled || !saving.is_measured() {
                continue;
            }
            let list = if saving.gain_ms > least_ms { &mut later } else { &mut never };
            list.push(saving.change.to_string());
        }
        if !later.is_empty() {
            writeln!(f, "\nNot needed yet\n  {}", later.join(", "))?;
        }
        if !never.is_empty() {
            let least = three_figures(least_ms);
            writeln!(
                f,
                "\nNot worth doing: none clearly saves {least} ms\n  {}",
                never.join(", ")
            )?;
        }
        Ok(())
    }
}

fn write_row(f: &mut fmt::Formatter, name: &str, cells: [String; 3], remark: &str) -> fmt::Result {
    let [usual, slowest, garbage] = cells;
    let line = format!("{name:<24}{usual:>12}{slowest:>12}{garbage:>13}   {remark}");
    writeln!(f, "{}", line.trim_end())
}

impl fmt::Display for TimedMode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [usual, worst] = [self.ms, self.worst_ms].map(three_figures);
        let phase = self.worst_phase.key();
        write!(
            f,
            "Under {}, a usual tick takes {usual} ms, and the worst {worst} ms, mostly {phase}.",
            self.name
        )
    }
}

impl fmt::Display for Collections {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { ticks, collections, .. } = *self;
        if collections == 0 {
            return write!(f, "The collector finished no collection in {ticks} ticks.");
        }
        let longest = three_figures(self.longest_ms);
        let live = grouped(self.live_objects);
        write!(
            f,
            "The collector pauses the game for up to {longest} ms. It walks {live} live objects. \
             Collections in {ticks} ticks: {collections}."
        )
    }
}
