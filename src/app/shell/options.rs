//! What the command line says about the window.

use super::LessonStart;
use crate::lab::Replay;
use crate::sim::{Id, Setup};
use crate::techniques::mode::{Mode, Registry, Settings};
use std::path::PathBuf;

pub struct Options {
    pub setup: Setup,
    pub replay: Option<Replay>,
    /// Start with this many ticks played.
    pub seek: Option<u32>,
    /// The mobs to label.
    pub marked: Vec<Id>,
    pub keyframe_megabytes: u32,
    pub mode: Mode,
    pub settings: Settings,
    pub registry: Registry,
    /// In device pixels. Nothing for the usual size.
    pub size: Option<(u16, u16)>,
    pub muted: bool,
    pub lesson: Option<LessonStart>,
    pub shows_welcome: bool,
    /// Shown as the game starts.
    pub warnings: Vec<String>,
    /// Quit after this many frames, of one tick each.
    pub frames: Option<u32>,
    /// Play at random for this many minutes, and fail if anything grows.
    pub soak: Option<u32>,
    pub record: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub report: Option<PathBuf>,
    pub state: Option<PathBuf>,
}
