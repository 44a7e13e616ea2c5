//! All of the program that needs no graphics card. Each method is one step of a frame.

use crate::app::game::News;
use crate::app::input::Controls;
use crate::app::lessons::Course;
use crate::app::model::{Action, Model, WindowState};
use crate::app::overlays::ActiveOverlay;
use crate::app::panels;
use crate::app::platform::WindowEvent;
use crate::app::scene::Effects;
use crate::app::widgets::{self, Context, Graphics, theme};
use crate::techniques::hover::Pixels;
use emath::Pos2;

pub struct App {
    pub model: Model,
    pub course: Course,
    pub effects: Effects,
    /// What has been asked for, and not yet performed.
    pub actions: Vec<Action>,
    controls: Controls,
    overlay: Option<ActiveOverlay>,
    /// The settings as they were last stored.
    remembered: WindowState,
}

impl App {
    pub fn new(model: Model, course: Course) -> Self {
        Self {
            remembered: model.view.window,
            model,
            course,
            effects: Effects::default(),
            actions: Vec::new(),
            controls: Controls::default(),
            overlay: None,
        }
    }

    /// While an experiment measures, the user's or a lesson's, the game stands still.
    pub fn is_measuring(&self) -> bool {
        self.model.view.dialogs.is_measuring() || self.course.is_measuring()
    }

    /// Whether the keys belong to a text field, and not to the game.
    pub fn is_typing(&self, egui: &egui::Context) -> bool {
        let focused = egui.memory(|memory| memory.focused());
        let is_in_field = focused.is_some_and(|id| egui::TextEdit::load_state(egui, id).is_some());
        is_in_field || self.model.view.dialogs.takes_keyboard()
    }

    pub fn read_input(&mut self, events: &[WindowEvent], egui: &egui::Context, seconds: f64) {
        if let Some(is_touch) = events.iter().rev().find_map(WindowEvent::is_touch) {
            self.model.view.window.is_touch = is_touch;
        }
        keep_tooltips_working(events, egui);
        let model = &self.model;
        let is_over_world = |pixel: Pos2| is_over_world(model, egui, pixel);
        let density = egui.pixels_per_point();
        self.actions.extend(self.controls.actions(events, &is_over_world, model, density, seconds));
    }

    pub fn perform_actions(&mut self) {
        for action in self.actions.drain(..) {
            self.course.handle(&mut self.model, action);
        }
    }

    pub fn play(&mut self, seconds: f64) {
        if !self.is_measuring() && self.model.reload_changed_files(seconds) {
            self.course.reload(&mut self.model);
        }
        self.model.view.dialogs.pass_time(seconds);
        self.overlay = ActiveOverlay::next(self.overlay.take(), &self.model);
        self.model.game.sandbox.watch(self.overlay.as_ref().and_then(|overlay| overlay.mob));
        if !self.is_measuring() {
            let visible = self.model.view.camera.visible();
            self.model.play(seconds, |sandbox| {
                self.effects.observe(&sandbox.world, visible);
                if let Some(overlay) = &mut self.overlay {
                    overlay.observe(sandbox);
                }
            });
        }
        let shows_budget = self.course.open.is_none() && !self.model.view.hides_panels;
        if shows_budget && !self.is_measuring() {
            self.model.game.estimate_other_mode();
        }
        self.model.update_toasts();
    }

    /// It comes after the drawing, because what a GPU read costs is the wait for that drawing.
    /// An experiment takes its place, for the same reason.
    pub fn hover(&mut self, egui: &egui::Context, pixels: &mut dyn Pixels, last_frame_ms: f64) {
        if self.model.view.dialogs.is_measuring() {
            self.model.measure(pixels, last_frame_ms);
        } else if self.course.is_measuring() {
            self.course.measure(&mut self.model, pixels, last_frame_ms);
        } else {
            let pointer = self.controls.pointer();
            let in_world = pointer.filter(|&pixel| is_over_world(&self.model, egui, pixel));
            let mouse = in_world.map(|pixel| self.model.view.camera.to_world(pixel));
            self.model.hover(mouse, self.controls.pointer_is_idle());
        }
    }

    pub fn show_panels(&mut self, egui: &egui::Context, graphics: Graphics) {
        let Self { model, course, effects, .. } = self;
        if let Some(overlay) = &mut self.overlay {
            overlay.refresh(model);
        }
        theme::size_controls(egui, model.view.window.is_touch);
        widgets::set_keyboard(egui, &model.view.window);
        let pointer_is_idle = self.controls.pointer_is_idle();
        let context = Context { egui, model, course, effects, graphics, pointer_is_idle };
        self.actions.extend(panels::show(&context, self.overlay.as_ref()));
        // A slider is stored once, when it is let go.
        if !egui.input(|input| input.pointer.any_down()) {
            self.remember_settings();
        }
    }

    fn remember_settings(&mut self) {
        let Model { view, storage, .. } = &mut self.model;
        if let Err(problem) = view.window.remember(&self.remembered, storage) {
            view.tell(News::warning(problem));
        }
        self.remembered = view.window;
    }
}

/// After a click, egui shows no tooltip until the pointer has moved. It sees a move only in three
/// frames within 0.1 s. So where frames are slower, a move makes it forget the click.
fn keep_tooltips_working(events: &[WindowEvent], egui: &egui::Context) {
    const SLOW_FRAME_SECONDS: f32 = 0.04;
    let has_moved = events.iter().any(|event| matches!(event, WindowEvent::PointerMoved(_)));
    egui.input_mut(|input| {
        if has_moved && input.unstable_dt > SLOW_FRAME_SECONDS && !input.pointer.any_down() {
            input.pointer = egui::PointerState::default();
        }
    });
}

/// Whether this pixel shows the world, with no panel over it.
fn is_over_world(model: &Model, egui: &egui::Context, pixel: Pos2) -> bool {
    let layer = egui.layer_id_at(pixel / egui.pixels_per_point());
    model.view.camera.viewport.contains(pixel)
        && model.view.dialogs.source().is_none()
        && layer.is_none_or(|layer| layer.order == egui::Order::Background)
}
