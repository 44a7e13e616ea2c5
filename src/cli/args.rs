//! The flags that several commands share.

use super::output::warn;
use super::{Failure, Outcome};
use crate::content::files::{self, Place};
use crate::content::{Document, Pack};
use crate::lab::{self, Replay, Script, WorldChoice};
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry, Settings};
use clap::Args;
use std::ffi::OsStr;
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

    /// What a race plays. `replay` is that of [`Self::open`].
    pub fn script(&self, replay: &Replay) -> Script {
        if self.replay.is_some() { Script::of(replay) } else { Script::Play }
    }

    /// Plays the replay once, and warns if it differs from its digests.
    pub fn left_recording(&self, registry: &Registry) -> Outcome<Option<String>> {
        let Some(path) = &self.replay else { return Ok(None) };
        let (setup, replay) = Replay::open(path, &self.choice, registry)?;
        Ok(replay.check(&setup).inspect(|difference| warn(difference)))
    }

    /// Refuses an output that would replace a file of the game, a recording or another output.
    pub fn check_outputs(&self, setup: &Setup, outputs: &[&Option<PathBuf>]) -> Outcome {
        let mut written = Vec::new();
        for path in outputs.iter().copied().flatten() {
            // A device or a pipe may be named twice.
            if path.exists() && !path.is_file() {
                continue;
            }
            if written.contains(&resolved(path)) {
                return Err(refusal(path, "is written by this command already"));
            }
            written.push(resolved(path));
            check_is_no_input(path, &setup.pack, self.replay.as_deref())?;
            if holds_recording(path) {
                return Err(refusal(path, "holds a recording, which cannot be made again"));
            }
            if is_content(path) {
                return Err(refusal(path, "is a level, a map or an asset"));
            }
        }
        Ok(())
    }
}

/// Refuses an output that would replace the replay, or any file of the pack.
pub fn check_is_no_input(output: &Path, pack: &Pack, replay: Option<&Path>) -> Outcome {
    if !output.exists() {
        return Ok(());
    }
    let mut used = pack.used_files();
    let mut inputs: Vec<PathBuf> = replay.into_iter().map(Path::to_owned).collect();
    if let Some(folder) = &pack.folder {
        inputs.extend(files::PACK_FOLDERS.map(|name| folder.join(name)));
        // The other levels may use files that lie outside the pack's folder.
        let whole = Pack::open(Some(folder))?;
        whole.load_own_levels().ok();
        used.extend(whole.used_files());
    }
    inputs.extend(used.iter().map(|file| file.place.path().to_owned()));
    for input in &inputs {
        if resolved(output).starts_with(resolved(files::bundle_of(input).unwrap_or(input))) {
            return Err(refusal(output, "belongs to the game that this command reads"));
        }
    }
    Ok(())
}

fn holds_recording(path: &Path) -> bool {
    let document = lab::find_replay(path).and_then(|place| Document::read(&place));
    document.is_ok_and(|document| document.is_replay() && document.has_field("commands"))
}

/// Whether it is a file that no output can be, or lies where a pack keeps its own files.
fn is_content(path: &Path) -> bool {
    const EXTENSIONS: [&str; 10] =
        ["tmx", "tmj", "tsx", "tsj", "ldtk", "ldtkl", "world", "aseprite", "wav", "ogg"];
    let folder = resolved(path).parent().and_then(Path::file_name).map(OsStr::to_owned);
    let is_in_a_pack =
        files::PACK_FOLDERS.iter().any(|&name| folder.as_deref() == Some(name.as_ref()));
    let is_other_ron = || {
        Document::read(&Place::Disk(path.to_owned()))
            .is_ok_and(|document| document.kind().is_some_and(|kind| kind != "Replay"))
    };
    path.is_file()
        && (is_in_a_pack
            || EXTENSIONS.iter().any(|extension| files::has_extension(path, extension))
            || (files::has_extension(path, "ron") && is_other_ron()))
}

fn resolved(path: &Path) -> PathBuf {
    files::real_path(path).or_else(|| std::path::absolute(path).ok()).unwrap_or(path.to_owned())
}

pub fn refusal(output: &Path, cause: &str) -> Failure {
    Failure::Usage(format!("{} {cause}; choose another name", output.display()))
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
    /// naive, optimized, tuned or managed, then any technique=variant, as in naive,search=tracker [default: optimized]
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
