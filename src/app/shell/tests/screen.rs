//! A screen for tests: it runs frames, and finds controls by their names.

use crate::app::lessons::{Course, Crowds};
use crate::app::model::Action;
use crate::app::model::tests::model;
use crate::app::platform::gpu::AtlasLayout;
use crate::app::platform::{MouseButton, WindowEvent};
use crate::app::shell::app::App;
use crate::app::shell::screen_text::{self, ScreenText};
use crate::app::widgets::{Graphics, theme};
use crate::measure::Sample;
use crate::sim::Setup;
use crate::techniques::hover::Decoded;
use crate::techniques::mode::Mode;
use egui::{Pos2, RawInput, Rect, Vec2, vec2};

pub struct Screen {
    pub app: App,
    pub egui: egui::Context,
    /// In points.
    pub size: Vec2,
    pub is_touch: bool,
    /// Whether a processor stands in for the graphics card.
    pub is_software: bool,
    /// How long each frame takes.
    pub seconds: f64,
    pixels: Decoded,
    /// What the last frame wrote.
    pub texts: Vec<ScreenText>,
}

impl Screen {
    pub fn new(setup: Setup) -> Self {
        let course = Course::new(Crowds::new(None, Some(1000)));
        let mut app = App::new(model(setup, Mode::OPTIMIZED), course);
        app.model.game.fork_seconds = 0.05;
        let egui = egui::Context::default();
        theme::apply(&egui);
        let mut screen = Self {
            app,
            egui,
            size: vec2(1280.0, 720.0),
            is_touch: false,
            is_software: false,
            seconds: 1.0 / 59.99,
            pixels: Decoded::default(),
            texts: Vec::new(),
        };
        screen.settle();
        screen
    }

    /// The same steps as a real frame, but for drawing the world.
    pub fn frame(&mut self, events: &[WindowEvent], egui_events: Vec<egui::Event>) {
        let Self { app, egui, size, is_touch, is_software, pixels, texts, seconds } = self;
        let seconds = *seconds;
        app.read_input(events, egui, seconds);
        app.perform_actions();
        app.model.view.window.is_touch = *is_touch;
        app.play(seconds);
        app.model.aim_camera(f32::INFINITY, 1.0);
        app.hover(egui, pixels, 1000.0 * seconds);
        let atlas = AtlasLayout::default();
        let graphics =
            Graphics { atlas: &atlas, minimap: Default::default(), is_software: *is_software };
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, *size));
        let time = Some(egui.input(|input| input.time) + seconds);
        let input = RawInput { screen_rect, time, events: egui_events, ..RawInput::default() };
        let _ = egui.run(input, |egui| {
            app.show_panels(egui, graphics);
            *texts = screen_text::collect(egui);
        });
        app.model.end_frame(1000.0 * seconds, &Sample::default());
    }

    pub fn settle(&mut self) {
        for _ in 0..4 {
            self.frame(&[], Vec::new());
        }
    }

    pub fn perform(&mut self, action: impl Into<Action>) {
        self.app.actions.push(action.into());
        self.settle();
    }

    pub fn find(&self, text: &str) -> Option<Rect> {
        Some(self.texts.iter().rfind(|shown| shown.text == text)?.rect)
    }

    pub fn shows(&self, part: &str) -> bool {
        self.texts.iter().any(|text| text.text.contains(part))
    }

    /// As a user does who has looked at the card first.
    pub fn click(&mut self, text: &str) {
        while !self.app.model.view.dialogs.takes_clicks() {
            self.settle();
        }
        let rect = self.find(text).unwrap_or_else(|| panic!("{text:?} is not on the screen"));
        self.click_at(rect.center());
    }

    pub fn click_at(&mut self, pos: Pos2) {
        let button = |pressed| egui::Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Default::default(),
        };
        self.frame(&[WindowEvent::PointerMoved(pos)], vec![egui::Event::PointerMoved(pos)]);
        self.frame(&[WindowEvent::ButtonDown(MouseButton::Left)], vec![button(true)]);
        self.frame(&[WindowEvent::ButtonUp(MouseButton::Left)], vec![button(false)]);
        self.settle();
    }

    /// Plays until all is measured, and the figures have had time to show.
    pub fn finish_measuring(&mut self) {
        while self.app.is_measuring() {
            self.settle();
        }
        for _ in 0..6 {
            self.settle();
        }
    }

    /// The place of everything that can be clicked, but for the cards themselves and scroll bars.
    pub fn controls(&self) -> Vec<Rect> {
        let widgets = self.egui.viewport(|viewport| viewport.prev_pass.widgets.clone());
        let mut controls = Vec::new();
        for (layer, widgets) in widgets.layers() {
            let to_screen = self.egui.layer_transform_to_global(*layer).unwrap_or_default();
            for widget in widgets {
                let is_card = widget.id == layer.id.with("move");
                let is_scroll_bar =
                    widget.sense.senses_drag() && widget.rect.size().min_elem() < 12.0;
                let is_in_view = widget.interact_rect.is_positive();
                if widget.sense.senses_click() && is_in_view && !is_card && !is_scroll_bar {
                    controls.push(to_screen * widget.rect);
                }
            }
        }
        controls
    }

    /// All text but the labels in the world, which come and go with the mobs.
    pub fn panel_texts(&self) -> Vec<&ScreenText> {
        let lesson = self.app.course.open.as_ref();
        let shows_world = lesson.is_none_or(|open| open.step().code.is_none());
        let world = self.app.model.view.camera.viewport;
        let is_label = |text: &ScreenText| {
            shows_world && !text.floats && world.intersects(text.rect.shrink(1.0))
        };
        self.texts.iter().filter(|text| !is_label(text)).collect()
    }

    /// The panels' texts that are cut off, or that lie over another.
    pub fn faults(&self) -> Vec<String> {
        let texts = self.panel_texts();
        let mut faults = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            if text.is_clipped {
                faults.push(format!("{:?} is cut off", text.text));
                // The part that is cut off covers nothing.
                continue;
            }
            for other in &texts[..index] {
                if text.rect.shrink(2.0).intersects(other.rect.shrink(2.0)) {
                    faults.push(format!("{:?} covers {:?}", text.text, other.text));
                }
            }
        }
        faults
    }
}
