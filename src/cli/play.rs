//! `throng play`: the game, in a window.

use super::args::{FileArgs, ModeArgs, WorldArgs};
use super::{Failure, Outcome, output::eprint};
use crate::app::{self, Lesson, LessonStart, Options};
use crate::content::limits;
use crate::lab::Timeline;
use crate::sim::Id;
use crate::techniques::mode::Registry;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct PlayArgs {
    /// Start without sound; M turns it on
    #[arg(long)]
    pub mute: bool,
    /// The window's size in pixels; 1280x720 by default, and more on a dense display
    #[arg(long, value_name = "WxH", value_parser = parse_window_size)]
    window: Option<(u16, u16)>,
    /// Record the game as a replay, in a new file
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Begin with a lesson; `throng list` names them
    #[arg(long, value_name = "NAME")]
    lesson: Option<String>,
    /// Begin the lesson at this step; a mode that is given then replaces the step's own
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    step: Option<u32>,
    /// Start with this many ticks of the replay played, and paused unless frames are counted
    #[arg(long, value_name = "TICK", conflicts_with = "lesson", value_parser = clap::value_parser!(u32).range(..=i64::from(limits::REPLAY_TICKS)))]
    seek: Option<u32>,
    /// Label the mob with this id, and look at it; give it once for each mob
    #[arg(long, value_name = "ID")]
    mark: Vec<u32>,
    /// The most memory for the timeline's keyframes; with less, a seek takes longer
    #[arg(long, value_name = "MB", default_value_t = Timeline::KEYFRAME_MEGABYTES)]
    keyframe_memory: u32,
    /// Quit after this many frames, of one tick each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Play at random for this many minutes, and fail unless memory, textures and sounds stay flat
    #[arg(long, value_name = "MINUTES", value_parser = clap::value_parser!(u32).range(1..))]
    soak: Option<u32>,
    /// Save the last frame as a PNG image
    #[arg(long, value_name = "FILE")]
    screenshot: Option<PathBuf>,
    /// Write what `run --json` prints, with the frames' times too
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    mode: ModeArgs,
}

impl PlayArgs {
    /// The game shows `warnings` as it starts.
    pub(super) fn run(self, registry: &Registry, mut warnings: Vec<String>) -> Outcome {
        if self.step.is_some() && self.lesson.is_none() {
            return Err(Failure::Usage("a step is given, but no lesson".to_owned()));
        }
        let mode = self.mode.mode(registry)?;
        let (setup, replay) = self.world.open(registry)?;
        if let Some(path) = &self.record
            && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        {
            let cause = "exists already, and --record replaces no file; to watch a recording, \
                         use --replay; to record, choose another name";
            return Err(Failure::Usage(format!("{} {cause}", path.display())));
        }
        let FileArgs { state, trace } = &self.files;
        let outputs = [state, trace, &self.record, &self.report, &self.screenshot];
        self.world.check_outputs(&setup, &outputs)?;
        let lesson = match &self.lesson {
            Some(name) => Some(LessonStart {
                lesson: Lesson::named(name, &setup.pack, registry)?,
                step: self.step,
                mode: self.mode.given(registry)?,
                world: self.world.choice.clone(),
            }),
            None => None,
        };
        if self.world.replay.is_some() && self.seek > Some(replay.length()) {
            let ticks = replay.length();
            warnings.push(format!(
                "The replay ends after {ticks} ticks. The seek goes on without inputs."
            ));
        }
        let has_own_start = lesson.is_some()
            || self.world.choice.level.is_some()
            || self.world.replay.is_some()
            || self.seek.is_some()
            || self.frames.is_some()
            || self.soak.is_some();
        let options = Options {
            setup,
            replay: self.world.replay.is_some().then_some(replay),
            seek: self.seek,
            marked: self.mark.into_iter().map(Id).collect(),
            keyframe_megabytes: self.keyframe_memory,
            mode,
            settings: self.mode.settings.get(),
            registry: registry.clone(),
            size: self.window,
            muted: self.mute,
            lesson,
            shows_welcome: !has_own_start,
            warnings,
            soak: self.soak,
            frames: self.frames,
            record: self.record,
            trace: self.files.trace,
            screenshot: self.screenshot,
            report: self.report,
            state: self.files.state,
        };
        Ok(app::play(options, |problem| {
            eprint(problem);
            std::process::exit(1)
        })?)
    }
}

fn parse_window_size(text: &str) -> Result<(u16, u16), &'static str> {
    const EXPECTED: &str = "expected a width and a height from 200 to 8192, as in 1280x720";
    let parse_side = |text: &str| match text.trim().parse() {
        Ok(side) if (200..=8192).contains(&side) => Ok(side),
        _ => Err(EXPECTED),
    };
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or(EXPECTED)?;
    Ok((parse_side(width)?, parse_side(height)?))
}
