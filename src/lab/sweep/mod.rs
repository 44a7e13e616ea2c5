//! Times several modes at rising mob counts.
//!
//! A race times each count, and each line gets a `point`. `results` finds limits and crossovers.
//! `text`, `csv`, `page` and `chart` show the results.

mod chart;
mod csv;
mod page;
mod point;
mod results;
mod text;

use super::{Entrant, Forecast, Race, RaceRules, Script, Times, available_megabytes, interrupt};
use crate::measure::statistics::{grouped, three_figures};
use crate::sandbox::Snapshot;
use crate::sim::{Scope, Setup};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Settings};
use point::SweepPoint;
use results::{Series, SweepResults, SweepScene};

/// A crowd up to this size is played without a forecast, which would play such crowds itself.
const SAFE_CROWD: u32 = 2000;
/// The lines are forked from two copies of the world, which need memory too.
const EXTRA_WORLDS: usize = 2;
/// How often Ctrl+C is looked for.
const SLICE_MS: f64 = 50.0;

pub struct Sweep {
    pub setup: Setup,
    pub settings: Settings,
    /// In rising order.
    pub counts: Vec<u32>,
    pub lines: Vec<SweepLine>,
    pub scripts: Vec<Script>,
    /// About how long each count is timed, all lines together.
    pub seconds: f64,
    /// A line ends where its tick would take longer.
    pub slowest_ms: f64,
}

/// A line of the charts.
#[derive(Clone)]
pub struct SweepLine {
    pub label: String,
    pub mode: Mode,
    pub scope: Scope,
}

impl Sweep {
    /// `progress` is called with the share that is done, and with what is being played.
    /// After Ctrl+C, the results hold the counts that were finished.
    pub fn run(&self, command: String, progress: &mut dyn FnMut(f32, &str)) -> SweepResults {
        let steps = (self.scripts.len() * self.counts.len()) as f32;
        let mut steps_done = 0.0;
        let mut scenes = Vec::new();
        let mut partial = false;
        for script in &self.scripts {
            let mut all_series: Vec<Series> = self.lines.iter().cloned().map(Series::new).collect();
            for &mobs in &self.counts {
                let doing = format!("{}, {} mobs", script.name(), grouped(mobs));
                let mut step_progress = |share: f32| progress((steps_done + share) / steps, &doing);
                step_progress(0.0);
                partial = !self.add_points(&mut all_series, script, mobs, &mut step_progress);
                if partial {
                    break;
                }
                steps_done += 1.0;
            }
            if !partial || all_series.iter().any(|series| !series.points.is_empty()) {
                scenes.push(SweepScene::new(script, all_series));
            }
            if partial {
                break;
            }
        }
        SweepResults::new(self, command, scenes, partial)
    }

    /// Gives each line its point for this count, or its reason to stop. False after Ctrl+C.
    fn add_points(
        &self,
        all_series: &mut [Series],
        script: &Script,
        mobs: u32,
        progress: &mut dyn FnMut(f32),
    ) -> bool {
        let mut playing = Vec::new();
        for series in all_series.iter_mut().filter(|series| series.stopped.is_none()) {
            match too_large(mobs, playing.len() + 1).or_else(|| self.too_slow(series, mobs)) {
                Some(reason) => series.stop_before(mobs, &reason),
                None => playing.push(series),
            }
        }
        // Lines of another scope play another game, so they have a race of their own.
        let mut points = Vec::new();
        for same_game in playing.chunk_by(|a, b| a.line.scope == b.line.scope) {
            let lines: Vec<&SweepLine> = same_game.iter().map(|series| &series.line).collect();
            points.extend(self.time_lines(&lines, script, mobs, progress));
        }
        if interrupt::is_requested() {
            for series in playing {
                series.stop_before(mobs, "the sweep was interrupted");
            }
            return false;
        }
        for (series, point) in playing.into_iter().zip(points) {
            if let Some(point) = point {
                series.points.push(point);
            } else {
                let search = series.line.mode.name(Technique::Search);
                let reason = format!("too large, search={search} passed its memory budget");
                series.stop_before(mobs, &reason);
            }
        }
        true
    }

    /// A point for each line, or `None` where its search passed its memory budget. After Ctrl+C
    /// there are none.
    fn time_lines(
        &self,
        lines: &[&SweepLine],
        script: &Script,
        mobs: u32,
        progress: &mut dyn FnMut(f32),
    ) -> Vec<Option<SweepPoint>> {
        let settings = self.settings;
        let setup = Setup { mobs: Some(mobs), scope: lines[0].scope, ..self.setup.clone() };
        let origin = Snapshot::start(&setup, lines[0].mode, settings);
        let entrants: Vec<Entrant> =
            lines.iter().map(|line| Entrant { mode: line.mode, settings }).collect();
        let mut race =
            Race::of_script(origin, &entrants, script.clone(), RaceRules::lasting(self.seconds));
        while !interrupt::is_requested() {
            race.advance(SLICE_MS);
            progress(race.progress());
            if let Some(all_times) = race.times() {
                let reads_back = all_times.iter().any(|times| times.reads_back());
                let point = |times: &Times| {
                    (times.ended_as == times.mode).then(|| SweepPoint::new(mobs, times, reads_back))
                };
                return all_times.into_iter().map(point).collect();
            }
        }
        Vec::new()
    }

    /// The reason to stop, if this line's tick would take too long.
    fn too_slow(&self, series: &Series, mobs: u32) -> Option<String> {
        let last_ms = series.points.last().map_or(0.0, |point| point.ms);
        if last_ms > self.slowest_ms {
            return Some(format!("too slow, a tick already took {} ms", three_figures(last_ms)));
        }
        if mobs <= SAFE_CROWD {
            return None;
        }
        let setup = Setup { scope: series.line.scope, ..self.setup.clone() };
        let ms = Forecast::measure(&setup, series.line.mode, self.settings).tick_ms(mobs);
        (ms > self.slowest_ms)
            .then(|| format!("too slow, a tick would take about {} ms", three_figures(ms)))
    }
}

/// The reason to stop, if this many lines do not fit in memory. Each holds a copy of the world.
fn too_large(mobs: u32, lines: usize) -> Option<String> {
    let needed = Forecast::megabytes(mobs) * (lines + EXTRA_WORLDS) as f64;
    let free = available_megabytes();
    (needed > free).then(|| format!("too large, it needs {needed:.0} MB and {free:.0} MB are free"))
}
