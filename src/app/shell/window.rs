//! The frame, in a real window, and what is written when the last one ends.

use super::app::App;
use super::link::SceneLink;
use super::soak::WindowSoak;
use super::{Options, screen_text};
use crate::app::game::{FrameClock, News, Seek, Start};
use crate::app::lessons::{Course, Crowds};
use crate::app::model::{Action, Dialog, FileAction, Model, Storage, View, saving};
use crate::app::platform::gpu::{self, Atlas, SharedAtlas};
use crate::app::platform::{Desktop, Gui, SharedSpeaker, WindowSpeaker, window};
use crate::app::scene::{Painter, Shot};
use crate::app::widgets::{Graphics, theme};
use crate::content::Problem;
use crate::content::files::{self, Existing};
use crate::lab::{self, ReportBuilder, Trace};
use crate::measure::{Phase, Sample, Stopwatch, clock};
use crate::sandbox::Devices;
use emath::{Pos2, Rect};
use std::path::PathBuf;

/// The panels find their size in the first frames, so the camera jumps and does not glide.
const SETTLING_FRAMES: u32 = 3;

pub struct Window {
    pub app: App,
    gui: Gui,
    painter: Painter,
    atlas: SharedAtlas,
    is_software: bool,
    speaker: SharedSpeaker,
    options: Options,
    soak: Option<WindowSoak>,
    #[cfg(target_arch = "wasm32")]
    page: super::page::Page,
    /// The display's, in the last frame.
    density: f32,
    /// The last frame worked on a seek.
    was_seeking: bool,
    frames: u32,
    clock: FrameClock,
    /// What this frame's drawing and panels have cost.
    costs: Sample,
}

impl Window {
    pub fn new(mut options: Options, desktop: Box<dyn Desktop>) -> Result<Self, Problem> {
        let atlas = Atlas::new();
        let speaker = WindowSpeaker::open();
        let devices =
            Devices { pixels: Box::new(atlas.clone()), speaker: Box::new(speaker.clone()) };
        let mut app = new_app(&mut options, devices)?;
        let gui = Gui::new(desktop);
        theme::apply(gui.context());
        Ok(Self {
            soak: options.soak.map(|minutes| WindowSoak::new(minutes, &mut app)),
            app,
            gui,
            painter: Painter::new(),
            atlas,
            is_software: gpu::is_software(),
            speaker,
            options,
            #[cfg(target_arch = "wasm32")]
            page: Default::default(),
            density: window::density(),
            was_seeking: false,
            frames: 0,
            clock: FrameClock::default(),
            costs: Sample::default(),
        })
    }

    pub fn frame(&mut self) {
        let seconds = self.end_last_frame();
        self.read_input(seconds);
        self.perform_actions();
        self.app.play(seconds);
        self.draw_world(seconds);
        self.app.hover(self.gui.context(), &mut self.atlas, seconds * 1000.0);
        self.show_panels();
        self.take_screenshot();
        self.copy_link();
        self.frames += 1;
        self.clock.work_ended = clock::now();
    }

    pub fn is_done(&self) -> bool {
        self.app.model.view.window.wants_to_quit
            || self.soak.as_ref().is_some_and(WindowSoak::is_done)
            || self.options.frames.is_some_and(|most| self.frames >= most)
    }

    /// A frame lasts until the next begins, so that the driver's share of it counts too.
    fn end_last_frame(&mut self) -> f64 {
        let costs = std::mem::take(&mut self.costs);
        let Some(seconds) = self.clock.begin_frame(clock::now()) else {
            self.app.model.game.forget_frame();
            return 0.0;
        };
        if !self.app.is_measuring() && !self.was_seeking {
            self.app.model.end_frame(seconds * 1000.0, &costs);
        }
        seconds
    }

    fn read_input(&mut self, seconds: f64) {
        let is_typing = self.app.is_typing(self.gui.context());
        let events = self.gui.read_events(is_typing);
        self.app.model.view.window.layout = self.gui.layout();
        self.app.read_input(&events, self.gui.context(), seconds);
        let dropped = FileAction::open_one_of(&self.gui.dropped_files());
        self.app.actions.extend(dropped.map(Action::File));
        if window::is_quit_requested() {
            self.app.actions.push(Action::Quit);
        }
        if let Some(soak) = &mut self.soak {
            let sounds = self.speaker.borrow().live_sounds();
            soak.frame(&mut self.app, self.gui.context(), sounds);
        }
    }

    /// Actions change only the model. The window and the speaker then follow it.
    fn perform_actions(&mut self) {
        let before = self.app.model.view.window;
        self.app.perform_actions();
        let wanted = &mut self.app.model.view.window;
        if wanted.full_screen != before.full_screen {
            wanted.full_screen = self.gui.toggle_full_screen();
        }
        if wanted.vsync != before.vsync {
            wanted.vsync = wanted.vsync.and_then(set_vsync);
        }
        // A seek plays many ticks at once, and nobody wants to hear them.
        self.was_seeking = self.app.model.game.is_seeking();
        let volume = if self.was_seeking { 0.0 } else { wanted.volume };
        if let Some(trouble) = self.speaker.borrow_mut().update(wanted.muted, volume) {
            self.app.model.view.tell(News::warning(trouble));
        }
        if let Some(trouble) = self.atlas.borrow_mut().trouble.take() {
            self.app.model.view.tell(News::warning(trouble));
        }
    }

    fn draw_world(&mut self, seconds: f64) {
        let model = &mut self.app.model;
        let density = window::density();
        if density != self.density {
            model.view.camera.rescale(density / self.density);
            self.density = density;
        }
        let jumps = self.frames < SETTLING_FRAMES || model.game.pace.lockstep;
        let density = pixels_per_point(model.view.window.is_touch);
        model.aim_camera(if jumps { f32::INFINITY } else { seconds as f32 }, density);

        let mut watch = Stopwatch::start();
        let atlas = self.atlas.borrow();
        let shot = Shot {
            sandbox: &model.game.sandbox,
            camera: &model.view.camera,
            atlas: &atlas.layout,
            blend: model.game.pace.blend(),
            is_calm: model.view.window.is_calm(),
        };
        self.painter.draw(shot, &atlas, &model.view.marks, &self.app.effects);
        watch.lap(Phase::Draw, &mut self.costs);
    }

    fn show_panels(&mut self) {
        let mut watch = Stopwatch::start();
        let wanted = self.app.model.view.window;
        self.gui
            .context()
            .set_pixels_per_point(pixels_per_point(wanted.is_touch) * wanted.interface_scale);
        let atlas = self.atlas.borrow();
        let graphics = Graphics {
            atlas: &atlas.layout,
            minimap: self.painter.minimap(),
            is_software: self.is_software,
        };
        self.gui.draw(|egui| {
            self.app.show_panels(egui, graphics);
            if wanted.wants_screenshot {
                screen_text::save_if_asked(egui);
            }
            #[cfg(target_arch = "wasm32")]
            self.page.update(&mut self.app, egui);
        });
        watch.lap(Phase::Panels, &mut self.costs);
    }

    fn take_screenshot(&mut self) {
        let view = &mut self.app.model.view;
        if view.window.wants_screenshot {
            view.window.wants_screenshot = false;
            view.tell(saving::save_new("throng", "png", &gpu::screenshot().to_png()));
        }
    }

    fn copy_link(&mut self) {
        if !self.app.model.view.window.wants_link {
            return;
        }
        self.app.model.view.window.wants_link = false;
        let link = SceneLink::of(&self.app);
        #[cfg(target_arch = "wasm32")]
        crate::app::platform::web::copy_link(&link.query());
        #[cfg(not(target_arch = "wasm32"))]
        {
            self.gui.context().copy_text(link.command());
            self.app.model.view.note(format!("Copied: {}", link.command()));
        }
    }

    /// Tries to write every file, and returns the first failure.
    pub fn close(&mut self) -> Result<(), Problem> {
        self.end_last_frame();
        let game = &mut self.app.model.game;
        let report = game
            .journal
            .report_builder
            .as_ref()
            .map(|report_builder| report_builder.report(&game.sandbox));
        let outcomes = [
            game.journal.recorder.finish(&game.sandbox.world),
            self.soak.as_ref().map_or(Ok(()), WindowSoak::verdict),
            save(&self.options.screenshot, || gpu::screenshot().to_png()),
            save(&self.options.state, || lab::state(&game.sandbox.world).into_bytes()),
            save(&self.options.report, || serde_json::to_vec_pretty(&report).unwrap_or_default()),
        ];
        outcomes.into_iter().collect()
    }
}

fn new_app(options: &mut Options, devices: Devices) -> Result<App, Problem> {
    let mut view = View::new(Rect::from_min_size(Pos2::ZERO, window::size()));
    view.camera.centre = options.setup.level.map.area().centre();
    // Whoever opens a pack with waves has chosen a game already.
    if options.shows_welcome && !options.setup.level.has_waves() {
        view.dialogs.open(Dialog::Welcome);
    }
    // A soak changes the settings at random.
    let storage = if options.soak.is_some() { Storage::default() } else { Storage::of_user() };
    if let Err(problem) = view.window.recall(&storage) {
        view.tell(News::warning(problem));
    }
    view.window.muted |= options.muted;
    view.window.is_touch = window::is_touch_screen();
    view.window.vsync = set_vsync(true);

    let start = Start {
        setup: options.setup.clone(),
        mode: options.mode,
        settings: options.settings,
        keyframe_megabytes: options.keyframe_megabytes,
    };
    let mut model = Model::new(start, options.registry.clone(), devices, view);
    model.storage = storage;
    let game = &mut model.game;
    if let Some(replay) = options.replay.take() {
        game.load_replay(replay);
    }
    game.pace.lockstep = options.frames.is_some();
    if options.report.is_some() {
        game.journal.report_builder = Some(ReportBuilder::default());
    }
    if let Some(path) = &options.trace {
        game.journal.trace = Some(Trace::create(path)?);
    }
    if let Some(path) = &options.record {
        game.journal.recorder.write_to(path)?;
    }

    if let Some(tick) = options.seek {
        game.seek(Seek::To(tick));
        // The frames that are counted begin after the seek.
        while game.pace.lockstep && game.is_seeking() {
            game.advance_seek();
            game.pace.run_normally();
        }
    }

    // A mob count that came without a lesson was meant for its own scene.
    let chosen_mobs = options.lesson.as_ref().and_then(|lesson| lesson.world.mobs);
    let mut course = Course::new(Crowds::in_cache_folder(chosen_mobs));
    if let Some(lesson) = options.lesson.take() {
        lesson.begin(&mut course, &mut model);
    } else if options.frames.is_none() {
        model.weigh_load();
    }
    model.view.marked = options.marked.clone();
    for warning in &options.warnings {
        model.view.tell(News::warning(warning));
    }
    Ok(App::new(model, course))
}

/// Returns the new state, or nothing if the driver has no switch.
fn set_vsync(is_on: bool) -> Option<bool> {
    gpu::set_vsync(is_on)?;
    Some(is_on)
}

fn pixels_per_point(is_touch: bool) -> f32 {
    theme::pixels_per_point(window::size(), window::density(), is_touch)
}

/// `bytes` is called only if there is a path.
fn save(path: &Option<PathBuf>, bytes: impl FnOnce() -> Vec<u8>) -> Result<(), Problem> {
    match path {
        Some(path) => files::save(path, &bytes(), Existing::Replace),
        None => Ok(()),
    }
}
