//! The flags that several commands share.

use super::output::warn;
use super::{Failure, Outcome};
use crate::content::files::Place;
use crate::lab::{Replay, WorldChoice};
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry, Settings};
use clap::Args;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct WorldArgs {
    #[command(flatten)]
    pub choice: WorldChoice,
    /// Take inputs from a replay or a bundle; the flags above override the world that it names
    #[arg(long, value_name = "FILE")]
    pub replay: Option<PathBuf>,
}

impl WorldArgs {
    pub fn is_given(&self) -> bool {
        self.replay.is_some() || self.choice != WorldChoice::default()
    }

    pub fn open(&self, registry: &Registry) -> Outcome<(Setup, Replay)> {
        let Some(path) = &self.replay else { return Ok((self.choice.open()?, Replay::default())) };
        let (setup, replay) = Replay::open(path, &self.choice, registry)?;
        if let Some(warning) = replay.media_warning(&setup.pack) {
            warn(warning);
        }
        Ok((setup, replay))
    }

    /// Refuses an output file that would overwrite the level, the replay, a bundle or another output.
    pub fn check_outputs(&self, setup: &Setup, outputs: &[&Option<PathBuf>]) -> Outcome {
        let resolved = |path: &Path| {
            Place::Disk(std::path::absolute(path).unwrap_or(path.to_owned())).resolved()
        };
        let mut in_use = vec![setup.level.place.resolved()];
        for input in self.replay.iter().chain(&setup.pack.folder) {
            in_use.push(resolved(input));
        }
        for output in outputs {
            let Some(path) = output else { continue };
            // A device or a pipe may be named twice.
            if path.exists() && !path.is_file() {
                continue;
            }
            if in_use.contains(&resolved(path)) {
                let cause = "is read or written by this command already; choose another name";
                return Err(Failure::Usage(format!("{} {cause}", path.display())));
            }
            in_use.push(resolved(path));
        }
        Ok(())
    }
}

/// The files that both `run` and `play` can write.
#[derive(Args)]
pub struct FileArgs {
    /// Write the world after the last tick, as JSON
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Write a line of JSON for each tick
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Mode")]
pub struct ModeArgs {
    /// naive, optimized or tuned, then any technique=variant, as in naive,search=tracker [default: optimized]
    #[arg(long)]
    mode: Option<String>,
    #[command(flatten)]
    pub settings: SettingsArgs,
}

#[derive(Args)]
pub struct SettingsArgs {
    /// The alpha cache's capacity, in graphics
    #[arg(long, value_name = "N", default_value_t = Settings::default().cache, value_parser = one_or_more)]
    cache: NonZeroUsize,
    /// How many threads a mode with threads=on starts [default: one for each core]
    #[arg(long, value_name = "N", value_parser = one_or_more)]
    threads: Option<NonZeroUsize>,
}

fn one_or_more(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().or(Err("it must be a whole number, 1 or more"))
}

impl ModeArgs {
    pub fn given(&self, registry: &Registry) -> Outcome<Option<Mode>> {
        self.mode.as_deref().map(|text| parse_mode(text, registry)).transpose()
    }

    pub fn mode(&self, registry: &Registry) -> Outcome<Mode> {
        Ok(self.given(registry)?.unwrap_or(Mode::OPTIMIZED))
    }
}

impl SettingsArgs {
    pub fn get(&self) -> Settings {
        Settings { cache: self.cache, threads: self.threads, ..Settings::default() }
    }
}

pub fn parse_mode(text: &str, registry: &Registry) -> Outcome<Mode> {
    registry.parse(text).map_err(|cause| Failure::Usage(format!("invalid mode {text:?}: {cause}")))
}

pub fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    match text.parse() {
        Ok(seconds) if (0.01..=3600.0).contains(&seconds) => Ok(seconds),
        _ => Err("expected a number of seconds from 0.01 to 3600"),
    }
}
