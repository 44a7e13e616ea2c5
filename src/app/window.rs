//! Opens the window, runs its frames, and writes what was asked for when it closes.

use super::action::Action;
use super::audio::Mixer;
use super::experiment::Experiment;
use super::game::{Game, News};
use super::gpu::{self, Atlas, with_gl};
use super::hints::Deed;
use super::input::Controls;
use super::lessons::{Crowds, Lecture, Lesson};
use super::scene::{Scene, Shot};
use super::soak::Soak;
use super::view::{Panel, View};
use super::{App, First, camera::Camera, panels, saving, theme};
use crate::content::files::{self, Existing};
use crate::content::{Cue, Point, Problem};
use crate::lab::{self, Limits, Replay, Tally, Trace};
use crate::measure::{Phase, Sample, Stopwatch, clock};
use crate::pose;
use crate::sandbox::Devices;
use crate::sim::{Command, Event, Setup, World};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::sound::{Silent, Speaker};
use macroquad::miniquad::{conf, window};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How fast the walking keys pan where there is no player, in pixels a second.
const PAN_SPEED: f32 = 700.0;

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

struct Window {
    app: App,
    controls: Controls,
    options: Options,
    soak: Option<Soak>,
    frames: u32,
    /// When this frame began, and what its drawing and panels have cost.
    began: f64,
    costs: Sample,
    /// The heading that the world was last told.
    heading: (i8, i8),
}

impl Window {
    fn new(mut options: Options) -> Result<Self, Problem> {
        macroquad::input::prevent_quit();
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
        let egui = with_gl(egui_miniquad::EguiMq::new);
        theme::apply(egui.egui_ctx());
        let mut app = App {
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
        let soak = options.soak.map(|minutes| Soak::new(minutes, &mut app));
        let (controls, costs) = (Controls::new(egui), Sample::default());
        Ok(Self {
            app,
            controls,
            options,
            soak,
            frames: 0,
            began: clock::now(),
            costs,
            heading: (0, 0),
        })
    }

    /// Says whether there is to be another.
    fn frame(&mut self) -> bool {
        let seconds = self.end_last_frame();
        self.app.actions.extend(self.controls.read());
        let [photographs, quits] =
            [Action::Screenshot, Action::Quit].map(|action| self.app.actions.contains(&action));
        let has_soaked = self
            .soak
            .as_mut()
            .is_some_and(|soak| !soak.frame(&mut self.app, self.controls.egui.egui_ctx()));
        self.obey(seconds);
        self.play(seconds);
        self.aim_camera(seconds);
        self.draw_world();
        self.hover(seconds);
        self.draw_panels();
        if photographs {
            self.app.keep("throng", "png", &gpu::screenshot().to_png());
        }
        #[cfg(target_arch = "wasm32")]
        super::web::answer(&self.app);
        self.frames += 1;
        !quits
            && !has_soaked
            && !macroquad::input::is_quit_requested()
            && self.options.frames.is_none_or(|most| self.frames < most)
    }

    /// A frame lasts until the next begins, so that the driver's share of it counts too.
    fn end_last_frame(&mut self) -> f64 {
        let seconds = clock::now() - self.began;
        self.began += seconds;
        let costs = std::mem::take(&mut self.costs);
        if self.frames > 0 && !self.app.is_measuring() {
            self.app.game.end_frame(seconds * 1000.0, &costs);
        }
        seconds
    }

    fn obey(&mut self, seconds: f64) {
        let (app, heading) = (&mut self.app, self.controls.heading());
        let world = &app.game.sandbox.world;
        if world.mobs.player().is_none() && heading != (0, 0) {
            app.view
                .camera
                .pan(egui::vec2(heading.0.into(), heading.1.into()) * PAN_SPEED * seconds as f32);
        } else if heading != self.heading && !app.game.has_pending_steer() {
            self.heading = heading;
            app.view.camera.follows = true;
            app.actions.push(Command::Steer(heading.0, heading.1).into());
        }
        let map = world.map.area();
        if let Some((inwards, mouse)) = self.controls.wheel.zip(self.mouse_over_world()) {
            self.app.view.camera.zoom(inwards, Some(mouse), map);
        }
        let app = &mut self.app;
        std::mem::take(&mut app.actions).into_iter().for_each(|action| app.perform(action));
        if let Some(mixer) = &app.mixer {
            mixer.borrow_mut().set_volume(if app.view.muted { 0.0 } else { app.view.volume });
        }
    }

    fn play(&mut self, seconds: f64) {
        let is_measuring = self.app.is_measuring();
        if !is_measuring && self.app.reloader.poll(&mut self.app.game, seconds) {
            self.app.reload_lesson();
        }
        let App { game, view, scene, overlays, .. } = &mut self.app;
        if !is_measuring {
            view.hints.advance(&game.sandbox.world, seconds);
            overlays.choose_subject(&game.sandbox.world, view.marks.selected, view.camera.centre);
            // A following camera lags with the frame rate; the player's own place repeats exactly.
            game.sandbox.listener = (!view.camera.follows).then_some(view.camera.centre);
            game.advance(seconds, |sandbox| {
                scene.effects.observe(&sandbox.world, view.camera.visible());
                overlays.observe(sandbox);
                react(view, &sandbox.world);
            });
        }
        game.news.drain(..).for_each(|news| view.tell(news));
    }

    fn aim_camera(&mut self, seconds: f64) {
        let focus = self.app.frame_step(theme::pixels_per_point(1.0));
        let (Game { sandbox, pace, .. }, camera) = (&self.app.game, &mut self.app.view.camera);
        let player = sandbox
            .world
            .mobs
            .player()
            .map(|player| pose::foot(&sandbox.world, player, pace.blend()));
        let seconds = if self.frames < 3 || pace.lockstep { f32::INFINITY } else { seconds as f32 };
        camera.update(focus.or(player), sandbox.world.map.area(), seconds);
    }

    fn draw_world(&mut self) {
        let mut watch = Stopwatch::start();
        let App { game, view, scene, atlas, .. } = &mut self.app;
        let shot = Shot {
            sandbox: &game.sandbox,
            camera: &view.camera,
            atlas: &atlas.borrow(),
            blend: game.pace.blend(),
        };
        scene.draw(shot, &view.marks);
        watch.lap(Phase::Draw, &mut self.costs);
    }

    /// It comes after the drawing, as in a game that decides on a label while it draws.
    fn hover(&mut self, last_frame: f64) {
        let cursor = self.cursor();
        let App { game, view, atlas, experiment, lecture, .. } = &mut self.app;
        let mut experiments =
            experiment.iter_mut().chain(lecture.as_mut().and_then(Lecture::fork_mut));
        if let Some(experiment) = experiments.find(|experiment| experiment.progress().is_some()) {
            experiment.advance(game, atlas, last_frame * 1000.0);
            if let Experiment::Stressed(Limits { stress: Some(mobs), .. }) = *experiment {
                game.request(Command::Mobs(mobs));
            }
            return;
        }
        game.point(cursor);
        let world = &game.sandbox.world;
        let bounty = game.sandbox.labelled().filter(|&slot| world.bounty(slot).is_some());
        if let Some(slot) = bounty.filter(|&slot| !view.marks.found.contains(&world.mobs.id[slot]))
        {
            view.marks.found.push(world.mobs.id[slot]);
            view.hints.witness(Some(Deed::FoundBounty));
            view.note(format!(
                "You have found {}! Strike them down to claim the bounty.",
                world.name(slot)
            ));
        }
    }

    /// The user's pin holds against the mouse; a lesson's gives way while the mouse moves.
    fn cursor(&self) -> Option<Point> {
        let App { game, view, lecture, .. } = &self.app;
        let mouse = self.mouse_over_world().map(|mouse| view.camera.to_world(mouse));
        let is_idle = mouse.is_none() || self.controls.mouse_is_idle();
        let pin = view.pin.or(lecture.as_ref().and_then(Lecture::pin).filter(|_| is_idle));
        pin.and_then(|pin| pin.cursor(&game.sandbox.world, game.pace.blend())).or(mouse)
    }

    fn mouse_over_world(&self) -> Option<egui::Pos2> {
        let egui = self.controls.egui.egui_ctx();
        self.controls.mouse.filter(|&mouse| {
            let layer = egui.layer_id_at(mouse / egui.pixels_per_point());
            self.app.view.camera.viewport.contains(mouse)
                && layer.is_none_or(|layer| layer.order == egui::Order::Background)
        })
    }

    fn draw_panels(&mut self) {
        let mut watch = Stopwatch::start();
        let (app, controls) = (&mut self.app, &mut self.controls);
        controls.egui.egui_ctx().set_pixels_per_point(theme::pixels_per_point(app.view.scale));
        with_gl(|gl| {
            controls.egui.run(gl, |_, egui| panels::show(app, egui));
            controls.egui.draw(gl);
        });
        let egui = controls.egui.egui_ctx();
        let focused = egui.memory(|memory| memory.focused());
        controls.is_typing =
            focused.is_some_and(|id| egui::TextEdit::load_state(egui, id).is_some());
        watch.lap(Phase::Panels, &mut self.costs);
    }

    fn close(&mut self) -> Result<(), Problem> {
        self.end_last_frame();
        let (Game { sandbox, journal, .. }, options) = (&mut self.app.game, &self.options);
        let save = |path: &Option<PathBuf>, make: &dyn Fn() -> Vec<u8>| {
            path.iter().try_for_each(|path| files::save(path, &make(), Existing::Replace))
        };
        let outcomes = [
            journal.recorder.flush(sandbox.now()),
            self.soak.as_ref().map_or(Ok(()), Soak::verdict),
            save(&options.screenshot, &|| gpu::screenshot().to_png()),
            save(&options.state, &|| lab::state(&sandbox.world).into_bytes()),
            save(&options.report, &|| {
                let report = journal.tally.as_ref().map(|tally| tally.report(sandbox));
                serde_json::to_vec_pretty(&report).unwrap_or_default()
            }),
        ];
        outcomes.into_iter().collect()
    }
}

/// What the view does about a tick's events.
fn react(view: &mut View, world: &World) {
    if world.changes.reset && world.tick > 1 {
        (view.marks, view.pin) = Default::default();
        view.camera.follows = true;
    }
    for event in &world.events {
        match *event {
            Event::Entered if world.tick > 1 => view.hints.witness(Some(Deed::Travelled)),
            Event::Claimed { bounty, points, ambushed } => {
                let name =
                    world.level.bounties.get(bounty as usize).map_or("", |bounty| &bounty.name);
                let how = if ambushed { ", taken unawares" } else { "" };
                view.note(format!("Bounty claimed: {name}{how}. {points} points!"));
            }
            Event::Cue(Cue::Victory, _) => view.set_open(Panel::Ending, true),
            _ => {}
        }
    }
}
