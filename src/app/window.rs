//! The frame: input, ticks, drawing, hover and panels. And what is written when the last one ends.

use super::action::Action;
use super::experiment::Experiment;
use super::game::Game;
use super::gpu::{self, with_gl};
use super::hints::Deed;
use super::input::Controls;
use super::launch::Options;
use super::lessons::Lecture;
use super::scene::Shot;
use super::soak::Soak;
use super::{App, panels, theme};
use crate::content::files::{self, Existing};
use crate::content::{Point, Problem};
use crate::lab::{self, Limits};
use crate::measure::{Phase, Sample, Stopwatch, clock};
use crate::pose;
use crate::sim::Command;
use std::path::PathBuf;

/// How fast the walking keys pan where there is no player, in pixels a second.
const PAN_SPEED: f32 = 700.0;

pub(super) struct Window {
    pub app: App,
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
    pub fn new(mut options: Options) -> Result<Self, Problem> {
        macroquad::input::prevent_quit();
        let mut app = App::new(&mut options)?;
        let egui = with_gl(egui_miniquad::EguiMq::new);
        theme::apply(egui.egui_ctx());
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
    pub fn frame(&mut self) -> bool {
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
                view.react(&sandbox.world);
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

    pub fn close(&mut self) -> Result<(), Problem> {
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
