//! From the command line's options to an open window, and a plain message where that fails.

use super::audio::Mixer;
use super::game::{Game, News};
use super::gpu::{self, Atlas};
use super::lessons::{Crowds, Lesson};
use super::{App, First, camera::Camera, saving, scene::Scene, view::View, window::Window};
use crate::content::Problem;
use crate::content::files::{self, Existing};
use crate::lab::{Replay, Tally, Trace};
use crate::sandbox::Devices;
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::sound::{Silent, Speaker};
use macroquad::miniquad::{conf, window};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub struct Options {
    pub setup: Setup,
    pub replay: Replay,
    pub mode: Mode,
    pub settings: Settings,
    pub registry: Registry,
    pub size: (u16, u16),
    pub muted: bool,
    pub lesson: Option<Lesson>,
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

/// Returns when the window closes. On macOS and the web it may not return at all, so a failure
/// after the window has opened goes to `fail`, which must end the program.
pub fn play(options: Options, fail: fn(Problem) -> !) -> Result<(), Problem> {
    let size = options.size;
    open(size, async move {
        let mut window = Window::new(options).unwrap_or_else(|problem| fail(problem));
        loop {
            match panic::catch_unwind(AssertUnwindSafe(|| window.frame())) {
                Ok(true) => macroquad::window::next_frame().await,
                Ok(false) => break window.close().unwrap_or_else(|problem| fail(problem)),
                Err(_) => fail(crash_report(&window.app.game, &std::env::temp_dir())),
            }
        }
    })
}

/// miniquad panics when there is no display; that one panic is turned into a plain message.
pub(super) fn open(
    (width, height): (u16, u16),
    frames: impl Future<Output = ()> + 'static,
) -> Result<(), Problem> {
    static IS_OPEN: AtomicBool = AtomicBool::new(cfg!(target_arch = "wasm32"));
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if IS_OPEN.load(Relaxed) {
            report_panic(panic);
        }
    }));
    let conf = conf::Conf {
        window_title: "Throng".to_owned(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        sample_count: 0,
        // Instancing needs it.
        platform: conf::Platform {
            webgl_version: conf::WebGLVersion::WebGL2,
            ..Default::default()
        },
        ..Default::default()
    };
    let run = AssertUnwindSafe(|| {
        macroquad::Window::from_config(conf, async {
            IS_OPEN.store(true, Relaxed);
            // Not earlier, because miniquad sets a hook of its own as it opens.
            #[cfg(target_arch = "wasm32")]
            super::web::show_panics();
            frames.await;
            #[cfg(target_arch = "wasm32")]
            super::web::tell("The game has ended. Reload the page to play again.");
        });
    });
    panic::catch_unwind(run).map_err(|cause| {
        if IS_OPEN.swap(true, Relaxed) {
            panic::resume_unwind(cause);
        }
        Problem::new("no window could be opened: there is no display, or it has no OpenGL")
            .help("`throng run` plays without a window".to_owned())
    })
}

/// Leaves a replay that ends with the tick that was being played.
pub(super) fn crash_report(game: &Game, folder: &Path) -> Problem {
    let path = saving::vacant(folder, "throng-crash", "ron");
    let replay = game.journal.recorder.finished(game.sandbox.now() + 1);
    let help = match files::save(&path, replay.as_bytes(), Existing::Keep) {
        Ok(()) => format!(
            "to repeat it: throng --replay {} --mode {}",
            path.display(),
            game.journal.first_mode
        ),
        Err(problem) => format!("its replay was lost: {problem}"),
    };
    Problem::new(format!("Throng crashed at tick {}", game.sandbox.now())).help(help)
}

impl App {
    /// It needs an open window.
    pub(super) fn new(options: &mut Options) -> Result<Self, Problem> {
        let (atlas, mixer) = (Atlas::new(), Mixer::open());
        let shared = (atlas.clone(), mixer.clone());
        let devices = Box::new(move || {
            let mut speaker: Box<dyn Speaker> = match &shared.1 {
                Some(mixer) => Box::new(mixer.clone()),
                None => Box::new(Silent::default()),
            };
            speaker.free_all();
            Devices { pixels: Box::new(shared.0.clone()), speaker }
        });
        let mut game = Game::new(&options.setup, options.mode, options.settings, devices);
        game.replay = std::mem::take(&mut options.replay);
        game.pace.lockstep = options.frames.is_some();
        game.journal.tally = options.report.is_some().then(Tally::default);
        game.journal.trace = options.trace.as_deref().map(Trace::create).transpose()?;
        options.record.iter().try_for_each(|path| game.journal.recorder.write_to(path))?;
        if !game.pace.lockstep {
            game.weigh_start();
        }
        if mixer.is_none() {
            game.news.push(News::Warning(
                "No sound device was found, so the game is silent.".to_owned(),
            ));
        }

        let (width, height) = window::screen_size();
        let mut view = View::new(Camera::new(egui::Rect::from_min_size(
            egui::Pos2::ZERO,
            egui::vec2(width, height),
        )));
        view.camera.centre = game.sandbox.world.map.area().centre();
        (view.muted, view.is_software) = (options.muted, gpu::is_software());
        view.vsync = gpu::set_vsync(true).map(|()| true);
        let mut app = Self {
            game,
            view,
            scene: Scene::new(),
            atlas,
            mixer,
            experiment: None,
            reloader: Default::default(),
            registry: options.registry.clone(),
            first: First {
                setup: options.setup.clone(),
                mode: options.mode,
                settings: options.settings,
            },
            overlays: Default::default(),
            lecture: None,
            crowds: Crowds::new(options.setup.mobs),
            actions: Vec::new(),
        };
        options.lesson.take().into_iter().for_each(|lesson| app.teach(lesson));
        Ok(app)
    }
}
