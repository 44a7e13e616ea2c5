//! A sweep's results as sentences, and as a table for the terminal.

use super::point::SweepPoint;
use super::results::{LinePair, RatioAt, Series, SweepResults, SweepScene, leading_phase};
use crate::content::one_line;
use crate::measure::statistics::{grouped, three_figures};
use std::fmt;

const COUNT_COLUMN: usize = 9;
const NARROWEST_COLUMN: usize = 17;
const COLUMN_GAP: usize = 3;

impl SweepScene {
    pub fn headline(&self) -> String {
        format!("The phase that costs most is {}.", self.costliest_phase.key())
    }
}

impl SweepPoint {
    /// Such as `0.160 (27.4)`: the usual tick, and the p99.
    pub fn times_in_words(&self) -> String {
        format!("{} ({})", three_figures(self.ms), three_figures(self.tick_ms.p99))
    }
}

impl Series {
    /// Where the line's time goes. The words follow the line's label.
    pub fn costs_in_words(&self) -> String {
        let Some(last) = self.points.last() else { return "was not played.".to_owned() };
        let phase = leading_phase(self.points.iter());
        let shares = self.points.iter().map(|point| point.share(phase));
        let least = percent(shares.clone().fold(1.0, f64::min));
        let most = percent(shares.fold(0.0, f64::max));
        let range = if least == most { most } else { format!("{least} to {most}") };
        let mut words = format!("spends most on {}: {range} of a tick.", phase.key());
        let last_phase = last.costliest_phase();
        if last_phase != phase {
            let mobs = grouped(last.mobs);
            let share = percent(last.share(last_phase));
            words += &format!(" At {mobs} mobs, {} costs most ({share}).", last_phase.key());
        }
        words
    }

    /// How far the line keeps 60 Hz, and why it stopped. The words follow the line's label.
    pub fn in_words(&self) -> String {
        let mut words = self.limit_in_words();
        if let Some(point) = self.points.iter().find(|point| point.only_spikes_miss_60_hz()) {
            words += &format!(" {}", spikes_in_words(point));
        }
        if let Some(stopped) = &self.stopped {
            words += &format!(" It was {stopped}.");
        }
        words
    }

    fn limit_in_words(&self) -> String {
        let Some(first) = self.points.first() else { return "was not played.".to_owned() };
        let Some(fits) = self.fits_60_hz.map(grouped) else {
            return format!("misses 60 Hz already at {} mobs.", grouped(first.mobs));
        };
        match self.misses_60_hz_at.map(grouped) {
            Some(misses) => {
                format!("fits 60 Hz at {fits} mobs, and misses it from about {misses}.")
            }
            None => format!("fits 60 Hz at {fits} mobs, the most that it played."),
        }
    }
}

fn percent(share: f64) -> String {
    format!("{:.0}%", share * 100.0)
}

fn spikes_in_words(point: &SweepPoint) -> String {
    let mobs = grouped(point.mobs);
    let usual = three_figures(point.ms);
    let spikes = three_figures(point.spike_ms());
    let phase = point.spike_phase.key();
    format!(
        "At {mobs} mobs its usual tick fits ({usual} ms), but its spikes do not ({spikes} ms, \
         mostly {phase})."
    )
}

/// Such as `Against naive, tuned is slower at 20 mobs, then faster from 50 to 900 mobs. …`
impl fmt::Display for LinePair {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let same_verdicts = self.ratios.chunk_by(|a, b| a.ratio.verdict == b.ratio.verdict);
        let verdicts: Vec<String> = same_verdicts.map(verdict_in_words).collect();
        write!(f, "Against {}, {} is {}.", self.a, self.b, verdicts.join(", then "))?;
        if let Some(RatioAt { mobs, ratio }) = self.ratios.last() {
            write!(f, " At {} it is {ratio}.", grouped(*mobs))?;
        }
        let crossovers: Vec<String> = self
            .crossovers
            .iter()
            .map(|crossover| crossover.between.map(grouped).join(" and "))
            .collect();
        if crossovers.is_empty() {
            write!(f, " No crossover was found.")?;
        } else {
            write!(
                f,
                " The crossover is between {} mobs.",
                crossovers.join(", and again between ")
            )?;
        }
        if !self.same_game {
            write!(f, " The two did NOT play the same game, so the times do not compare.")?;
        }
        Ok(())
    }
}

/// `ratios` is not empty, and all of them have the same verdict.
fn verdict_in_words(ratios: &[RatioAt]) -> String {
    let verdict = ratios[0].ratio.verdict.words();
    let first = grouped(ratios[0].mobs);
    let last = grouped(ratios[ratios.len() - 1].mobs);
    if first == last {
        format!("{verdict} at {first} mobs")
    } else {
        format!("{verdict} from {first} to {last} mobs")
    }
}

impl SweepResults {
    /// What a reader must know before they trust the figures.
    pub(super) fn warnings(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        if self.partial {
            warnings.push("These results are partial: the sweep was interrupted.".to_owned());
        }
        if !self.same_game {
            warnings.push("The modes did NOT all play the same game.".to_owned());
        }
        if let Some(difference) = &self.left_recording {
            warnings.push(format!("This is not the recorded game: {}.", one_line(difference)));
        }
        warnings.extend(self.waves.map(str::to_owned));
        warnings
    }
}

impl fmt::Display for SweepResults {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for scene in &self.scenes {
            writeln!(f, "{}, {}. {}", one_line(&self.level), scene.name, scene.headline())?;
            for series in &scene.lines {
                writeln!(f, "{} {}", series.line.label, series.costs_in_words())?;
            }
            writeln!(f, "\nms a tick (and p99)")?;
            write_table(f, scene)?;
            writeln!(f)?;
            for series in &scene.lines {
                writeln!(f, "{} {}", series.line.label, series.in_words())?;
            }
            for pair in &scene.pairs {
                writeln!(f, "{pair}")?;
            }
            writeln!(f)?;
        }
        for warning in self.warnings() {
            writeln!(f, "{warning}\n")?;
        }
        if let Some(note) = self.untimed {
            writeln!(f, "{note}\n")?;
        }
        Ok(())
    }
}

fn write_table(f: &mut fmt::Formatter, scene: &SweepScene) -> fmt::Result {
    write!(f, "{:>COUNT_COLUMN$}", "mobs")?;
    for series in &scene.lines {
        write_cell(f, series, &series.line.label)?;
    }
    writeln!(f)?;
    for mobs in scene.counts() {
        write!(f, "{:>COUNT_COLUMN$}", grouped(mobs))?;
        for series in &scene.lines {
            let ms = series.point_at(mobs).map_or("-".to_owned(), SweepPoint::times_in_words);
            write_cell(f, series, &ms)?;
        }
        writeln!(f)?;
    }
    Ok(())
}

fn write_cell(f: &mut fmt::Formatter, column: &Series, text: &str) -> fmt::Result {
    let width = column.line.label.len().max(NARROWEST_COLUMN) + COLUMN_GAP;
    write!(f, "{text:>width$}")
}
