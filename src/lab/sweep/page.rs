//! A sweep's results as one HTML page, with no script and nothing to fetch.

use super::chart::{SweepChart, escaped};
use super::point::SweepPoint;
use super::results::{Series, SweepResults, SweepScene};
use crate::lab::{Machine, TICK_MS};
use crate::measure::{Counter, Phase, statistics::grouped};

const MAIN_CHART: SweepChart = SweepChart {
    title: "The whole tick",
    unit: "ms a tick",
    value: &|point| point.ms,
    is_main: true,
    marks_60_hz: true,
};
const SPIKES_CHART: SweepChart = SweepChart {
    title: "The spikes: 99% of the ticks take at most this long",
    unit: "ms, p99",
    value: &|point| point.tick_ms.p99,
    is_main: false,
    marks_60_hz: true,
};
const CHECKS_CHART: SweepChart = SweepChart {
    title: "Candidates that the searches look at",
    unit: "checks a tick",
    value: &|point| point.counters[Counter::Checks.key()],
    is_main: false,
    marks_60_hz: false,
};
const ALLOCATIONS_CHART: SweepChart = SweepChart {
    title: "Heap allocations",
    unit: "allocations a tick",
    value: &|point| point.allocations,
    is_main: false,
    marks_60_hz: false,
};

impl SweepResults {
    pub fn html(&self) -> String {
        let title = escaped(&self.title);
        let level = escaped(&self.level);
        let machine = escaped(&self.machine.to_string());
        let command = escaped(&self.command);
        let style = include_str!("page.css");
        let seed = self.seed;
        let warnings = self.warnings_html();
        let scenes: String = self.scenes.iter().map(section).collect();
        let untimed = escaped(self.untimed.unwrap_or_default());
        format!(
            "<!DOCTYPE html>
<html lang='en'>
<meta charset='utf-8'>
<meta name='viewport' content='width=device-width, initial-scale=1'>
<title>Throng sweep: {title}</title>
<style>\n{style}</style>
<h1>{title}: what a tick costs as the crowd grows</h1>
<p>A tick is one step of the game Throng, without its drawing. To play at 60 Hz, it must take less
than 16.7 ms. Lower is better in every chart. Both axes are logarithmic, so a cost that grows with
the square of the crowd climbs twice as steeply as one that grows in step with it.</p>
{warnings}{scenes}<h2>How this was measured</h2>
<p>Level <code>{level}</code>, seed {seed}, on {machine}.</p>
<p>At each count, all lines play the same ticks from the same moment, in turns. They do that at least three
times, and a time is the mean tick of the median pass. With a replay, a pass is the whole replay. Without
one, it is up to ten seconds of the game, after a warm-up.
A line fits 60 Hz only if 99% of its ticks do (p99). One line is called faster than another only if
the 99% interval of their ratio, widened by 3%, leaves out 1; it stands in brackets. The 60 Hz limits are
interpolated between the counts that were played. {untimed}</p>
<p>To repeat it:</p>
<pre>{command}</pre>
</html>
"
        )
    }

    fn warnings_html(&self) -> String {
        let mut warnings = self.warnings();
        warnings.extend(Machine::CAVEAT.map(str::to_owned));
        let paragraph = |warning: &String| format!("<p class='warning'>{}</p>\n", escaped(warning));
        warnings.iter().map(paragraph).collect()
    }
}

fn section(scene: &SweepScene) -> String {
    let mut html = format!("<h2>{}</h2>\n<p>{}</p>\n", scene.name, scene.about);
    html += &line_list(&scene.headline(), scene, Series::costs_in_words);
    html += &MAIN_CHART.figure(scene);
    html += &line_list("How many mobs fit 60 Hz?", scene, Series::in_words);
    html += &pair_list(scene);
    html += "<div class='charts'>\n";
    html += &phase_figure(scene.costliest_phase, scene);
    html += &SPIKES_CHART.figure(scene);
    if scene.costliest_phase != Phase::Search {
        html += &phase_figure(Phase::Search, scene);
    }
    html += &CHECKS_CHART.figure(scene);
    html += &ALLOCATIONS_CHART.figure(scene);
    html += &table(scene);
    html + "</div>\n"
}

fn phase_figure(phase: Phase, scene: &SweepScene) -> String {
    let chart = SweepChart {
        title: &format!("The {} phase alone, on average", phase.key()),
        unit: "ms a tick",
        value: &|point| point.phase_mean_ms[phase.key()],
        is_main: false,
        marks_60_hz: false,
    };
    chart.figure(scene)
}

/// A sentence about each line.
fn line_list(heading: &str, scene: &SweepScene, words: fn(&Series) -> String) -> String {
    let mut html = format!("<h3>{heading}</h3><ul>\n");
    for series in &scene.lines {
        let label = escaped(&series.line.label);
        let words = escaped(&words(series));
        html += &format!("<li><b>{label}</b> {words}</li>\n");
    }
    html + "</ul>\n"
}

fn pair_list(scene: &SweepScene) -> String {
    let mut html = String::new();
    if !scene.pairs.is_empty() {
        html += "<h3>Which is faster, and from where?</h3>";
    }
    html += "<ul>\n";
    for pair in &scene.pairs {
        html += &format!("<li>{}</li>\n", escaped(&pair.to_string()));
    }
    html + "</ul>\n"
}

fn table(scene: &SweepScene) -> String {
    let mut html = "<div><h3>The tick in ms (and its p99); shaded ones miss 60 Hz</h3>".to_owned();
    html += "<table>\n<tr><th>mobs</th>";
    for series in &scene.lines {
        html += &format!("<th>{}</th>", escaped(&series.line.label));
    }
    html += "</tr>\n";
    for mobs in scene.counts() {
        html += &format!("<tr><th>{}</th>", grouped(mobs));
        for series in &scene.lines {
            html += &table_cell(series.point_at(mobs));
        }
        html += "</tr>\n";
    }
    html + "</table></div>\n"
}

fn table_cell(point: Option<&SweepPoint>) -> String {
    let Some(point) = point else { return "<td>stopped</td>".to_owned() };
    let class = if point.judged_ms() > TICK_MS { " class='misses'" } else { "" };
    format!("<td{class}>{}</td>", point.times_in_words())
}
