//! For the benchmark: what the real window does in a frame, besides the tick.

use super::Options;
use super::window::Window;
use crate::app::model::{Action, Framing};
use crate::app::platform::{Desktop, gpu, window};
use crate::content::{Problem, Tick};
use crate::lab::{Replay, Timeline};
use crate::measure::clock;
use crate::sandbox::Input;
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry, Settings};

/// From the whole map to the usual view. 0.375 is the widest view that shows sprites.
const ZOOMS: [Option<f32>; 5] = [None, Some(0.125), Some(0.375), Some(1.0), Some(3.0)];
const SETTLING_TICKS: Tick = 200;

/// The frames at one zoom. Each has one tick.
pub struct ZoomFrames {
    /// `None` for the whole map.
    pub zoom: Option<f32>,
    pub tick_ms: Vec<f64>,
    /// With the uploads to the driver, but without its drawing of the world.
    pub rest_ms: Vec<f64>,
}

pub(super) async fn time_frames(
    setup: Setup,
    frames: usize,
    desktop: Box<dyn Desktop>,
) -> Result<Vec<ZoomFrames>, Problem> {
    let mut game_window = Window::new(options(setup), desktop)?;
    let mut all = Vec::new();
    for zoom in ZOOMS {
        let model = &mut game_window.app.model;
        let centre = Some(model.game.sandbox.world.map.area().centre());
        let framing = zoom.map_or(Framing::WholeMap, |zoom| Framing::Zoomed { zoom, centre });
        // With a cursor in the world, hover has work to do.
        model.game.replay = Replay::of([(model.game.sandbox.now(), Input::Cursor(centre))]);
        game_window.app.actions.push(Action::Frame(framing));

        let mut times = ZoomFrames { zoom, tick_ms: Vec::new(), rest_ms: Vec::new() };
        for _ in 0..frames {
            let start = clock::now();
            game_window.frame();
            let frame_ms = clock::ms_since(start);
            let sample = game_window.app.model.game.frame_so_far();
            let tick_ms = sample.ms_without_hover();
            times.tick_ms.push(tick_ms);
            times.rest_ms.push(frame_ms - tick_ms - gpu::DRAW_CALLS_MS.take());
            window::next_frame().await;
        }
        all.push(times);
    }
    Ok(all)
}

fn options(setup: Setup) -> Options {
    Options {
        setup,
        replay: None,
        seek: Some(SETTLING_TICKS),
        marked: Vec::new(),
        keyframe_megabytes: Timeline::KEYFRAME_MEGABYTES,
        mode: Mode::TUNED,
        settings: Settings::default(),
        registry: Registry::default(),
        size: None,
        muted: true,
        lesson: None,
        shows_welcome: false,
        warnings: Vec::new(),
        frames: Some(u32::MAX),
        soak: None,
        record: None,
        trace: None,
        screenshot: None,
        report: None,
        state: None,
    }
}
