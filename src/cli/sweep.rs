//! `throng sweep`: time modes at rising mob counts, and chart them.

use super::args::{SettingsArgs, WorldArgs, parse_mode, parse_seconds};
use super::output::{print, shell_word, to_json, warn, warn_of_a_debug_build};
use super::progress::ProgressBar;
use super::{Failure, Outcome};
use crate::content::files::{self, Existing};
use crate::content::{limits, one_line};
use crate::lab::{Script, Sweep, SweepLine, interrupt};
use crate::sim::Scope;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry};
use std::path::{Path, PathBuf};

const COUNTS: &[u32] = &[20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000, 100_000];
/// The counts of the target-search article, and then larger ones.
const ARTICLE_COUNTS: &[u32] = &[20, 40, 60, 80, 100, 120, 250, 500, 1000, 2000, 4000, 8000];
const JSON_FILE: &str = "results.json";
const CSV_FILE: &str = "results.csv";
const PAGE_FILE: &str = "report.html";
const SLOWEST_MS: u32 = 500;
/// A replay is played whole, so slower ticks than this would take hours.
const SLOWEST_REPLAY_MS: u32 = 50;

#[derive(clap::Args)]
pub struct SweepArgs {
    /// The folder for report.html, results.csv and results.json
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The mob counts, as in 20,100,1000 [default: from 20 to 100000, or to --mobs]
    #[arg(long, value_name = "N,N", value_delimiter = ',', conflicts_with = "mobs")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(limits::MOBS)))]
    counts: Vec<u32>,
    /// A mode to time; give it once for each [default: naive, optimized and tuned]
    #[arg(long, value_name = "MODE", num_args = 1.., alias = "mode")]
    modes: Vec<String>,
    /// Run the target-search article's experiment: its level, its two scenes and its three lines
    #[arg(long, conflicts_with_all = ["pack", "level", "scope", "replay", "modes"])]
    article: bool,
    /// About how long to measure at each count; a replay is always played whole, at least three times
    #[arg(long, value_name = "N", default_value_t = 3.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Give a mode no more mobs once its tick would take longer than this [default: 500, or 50 with --replay]
    #[arg(long, value_name = "MS")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    slowest: Option<u32>,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl SweepArgs {
    pub(super) fn run(mut self, registry: &Registry) -> Outcome {
        // Here --mobs is the largest count, and no change to the recorded game.
        let counts = self.counts();
        self.world.choice.mobs = None;
        let left_recording = self.world.left_recording(registry)?;
        let sweep = self.plan(counts, registry)?;
        // A bad folder is reported now, and not after minutes of measuring.
        std::fs::create_dir_all(&self.out).map_err(|error| files::unwritable(&self.out, &error))?;
        for name in [JSON_FILE, CSV_FILE, PAGE_FILE] {
            files::check_writable(&self.out.join(name))?;
        }
        warn_of_a_debug_build();
        interrupt::listen();
        let mut bar = ProgressBar::default();
        let mut results = sweep.run(this_command(), &mut |share, doing| bar.show(share, doing));
        bar.clear();
        results.left_recording = left_recording;
        if results.partial && results.is_empty() {
            warn("interrupted before anything was measured, so no file was written");
            return Err(Failure::Interrupted);
        }
        self.save(JSON_FILE, &(to_json(&results) + "\n"))?;
        self.save(CSV_FILE, &results.csv())?;
        let page = self.save(PAGE_FILE, &results.html())?;
        let printed =
            print(format_args!("{results}The charts are in {}", one_line(page.display())));
        if results.partial {
            return Err(Failure::Interrupted);
        }
        if results.same_game { printed } else { Err(Failure::Check) }
    }

    /// Writes a file in the output folder, and returns its path.
    fn save(&self, name: &str, text: &str) -> Outcome<PathBuf> {
        let path = self.out.join(name);
        files::save(&path, text.as_bytes(), Existing::Replace)?;
        Ok(path)
    }

    fn plan(&mut self, counts: Vec<u32>, registry: &Registry) -> Outcome<Sweep> {
        let modes = self.modes(registry)?;
        self.world.choice.mobs = counts.last().copied();
        if self.article {
            self.world.choice.level = Some("article".to_owned());
        }
        let (setup, replay) = self.world.open(registry)?;
        let lines = if self.article { article_lines() } else { mode_lines(&modes, setup.scope) };
        let scripts = if self.article {
            vec![Script::Rest, Script::Run]
        } else {
            vec![self.world.script(&replay)]
        };
        let usual_slowest =
            if self.world.replay.is_some() { SLOWEST_REPLAY_MS } else { SLOWEST_MS };
        Ok(Sweep {
            setup,
            settings: self.settings.get(),
            counts,
            lines,
            scripts,
            seconds: self.seconds,
            slowest_ms: self.slowest.unwrap_or(usual_slowest).into(),
        })
    }

    fn counts(&self) -> Vec<u32> {
        let usual = if self.article { ARTICLE_COUNTS } else { COUNTS };
        let mut counts = if self.counts.is_empty() { usual.to_vec() } else { self.counts.clone() };
        if let Some(most) = self.world.choice.mobs {
            counts.retain(|&count| count < most);
            counts.push(most.max(1));
        }
        counts.sort_unstable();
        counts.dedup();
        counts
    }

    fn modes(&self, registry: &Registry) -> Outcome<Vec<Mode>> {
        if self.modes.is_empty() {
            return Ok(vec![Mode::NAIVE, Mode::OPTIMIZED, Mode::TUNED]);
        }
        self.modes.iter().map(|text| parse_mode(text, registry)).collect()
    }
}

fn mode_lines(modes: &[Mode], scope: Scope) -> Vec<SweepLine> {
    modes.iter().map(|&mode| SweepLine { label: mode.to_string(), mode, scope }).collect()
}

/// The lines differ only in the search.
fn article_lines() -> Vec<SweepLine> {
    let naive_search =
        Mode::OPTIMIZED.with(Technique::Search, Mode::NAIVE.variant(Technique::Search));
    vec![
        SweepLine { label: "naive".to_owned(), mode: naive_search, scope: Scope::Everyone },
        SweepLine { label: "tracker".to_owned(), mode: Mode::OPTIMIZED, scope: Scope::Everyone },
        SweepLine { label: "search off".to_owned(), mode: Mode::OPTIMIZED, scope: Scope::Off },
    ]
}

/// The command line, written so that it can be pasted into a shell.
fn this_command() -> String {
    let mut arguments = std::env::args_os();
    let path = arguments.next().unwrap_or_default();
    let program = Path::new(&path).file_stem().unwrap_or("throng".as_ref());
    let mut words = vec![shell_word(&program.to_string_lossy())];
    for argument in arguments {
        words.push(shell_word(&argument.to_string_lossy()));
    }
    words.join(" ")
}
