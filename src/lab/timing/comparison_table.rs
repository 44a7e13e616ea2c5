//! A comparison as a table for the terminal.

use super::comparison::{Comparison, NOT_TIMED, NOT_USED, TechniqueRow};
use super::times::TimedTick;
use crate::content::one_line;
use crate::measure::statistics::{Ratio, three_figures};
use std::fmt;

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { level, mobs, seed, rounds, covered_ticks, modes: [a, b], .. } = self;
        let level = one_line(level);
        writeln!(f, "{level}: {mobs} mobs, seed {seed}, {covered_ticks} ticks, {rounds} passes")?;
        writeln!(f, "A: {a}\nB: {b}")?;
        let [a_ticks, b_ticks] = self.ticks_of_each;
        if a_ticks != b_ticks {
            let played = format!("A played {a_ticks} ticks in a pass, and B {b_ticks}");
            writeln!(f, "{played}, so even counts that the game sets can differ.")?;
        }
        writeln!(f)?;

        writeln!(f, "{:<22}{:>12}{:>12}   B is", "each tick", "A", "B")?;
        write_line(f, "whole tick, ms", self.tick.ms, &ratio_remark(self.tick.ratio))?;
        write_line(f, "  allocations", self.tick.allocations, "")?;
        write_line(f, "slowest 1%, ms", self.spikes.ms, &ratio_remark(self.spikes.ratio))?;
        write_worst_ticks(f, self.worst)?;
        for row in &self.techniques {
            write_technique(f, row)?;
        }

        let Self { digests: [a, b], digests_after: after, .. } = self;
        if self.same_game {
            writeln!(f, "\nSame game: both have digest {a} after {after} ticks.")?;
        } else {
            writeln!(f, "\nDIFFERENT games: digests {a} and {b} after {after} ticks.")?;
        }
        write!(f, "{}", self.sentence)?;
        if let Some(note) = self.untimed {
            write!(f, "\n\n{note}")?;
        }
        Ok(())
    }
}

fn write_worst_ticks(f: &mut fmt::Formatter, [a, b]: [TimedTick; 2]) -> fmt::Result {
    write_line(f, "worst tick, ms", [a.ms, b.ms], "")?;
    writeln!(f, "{:<22}{:>12}{:>12}", "  its number", a.tick, b.tick)?;
    writeln!(f, "{:<22}{:>12}{:>12}", "  mostly", a.phase.key(), b.phase.key())
}

fn write_technique(f: &mut fmt::Formatter, row: &TechniqueRow) -> fmt::Result {
    let [a, b] = row.variants;
    writeln!(f, "{:<22}{a:>12}{b:>12}", row.technique.key())?;
    let remark = if !row.timed {
        NOT_TIMED.to_owned()
    } else if !row.used {
        NOT_USED.to_owned()
    } else {
        ratio_remark(row.costs.ratio)
    };
    write_line(f, "  ms", row.costs.ms, &remark)?;
    write_line(f, "  allocations", row.costs.allocations, "")?;
    for &(counter, values) in &row.counters {
        if values != [0.0, 0.0] {
            let now = if counter.is_level() { " now" } else { "" };
            write_line(f, &format!("  {}{now}", counter.key()), values, "")?;
        }
    }
    Ok(())
}

fn write_line(f: &mut fmt::Formatter, name: &str, values: [f64; 2], remark: &str) -> fmt::Result {
    let [a, b] = values.map(three_figures);
    let line = format!("{name:<22}{a:>12}{b:>12}   {remark}");
    writeln!(f, "{}", line.trim_end())
}

fn ratio_remark(ratio: Ratio) -> String {
    format!("{}: {ratio}", ratio.verdict.words())
}
