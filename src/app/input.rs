//! Keys and the mouse. The mouse goes through egui, which knows what lies over what; keys go to
//! the game, unless a text field has them.

use super::action::Action;
use super::keys::{self, Key};
use crate::measure::clock;
use egui_miniquad::EguiMq;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};

/// A trackpad scrolls in many small events. One zoom step is taken this often at most, in seconds.
const WHEEL_EVERY: f64 = 0.08;

pub struct Controls {
    pub egui: EguiMq,
    /// In device pixels, once it has moved.
    pub mouse: Option<egui::Pos2>,
    /// Set for a frame in which the wheel turned: inwards or not.
    pub wheel: Option<bool>,
    /// A text field has the keyboard.
    pub is_typing: bool,
    held: Vec<KeyCode>,
    /// The keys pressed in this frame. A tap may be over before the frame looks.
    tapped: Vec<KeyCode>,
    actions: Vec<Action>,
    /// When the wheel last counted, and when the mouse last moved.
    wheeled: f64,
    moved: f64,
    subscriber: usize,
}

impl Controls {
    pub fn new(egui: EguiMq) -> Self {
        let (mouse, wheel, is_typing, held, tapped, actions, wheeled) = Default::default();
        Self {
            egui,
            mouse,
            wheel,
            is_typing,
            held,
            tapped,
            actions,
            wheeled,
            moved: f64::MIN,
            subscriber: register_input_subscriber(),
        }
    }

    /// Reads this frame's events, and returns what their keys ask for.
    pub fn read(&mut self) -> Vec<Action> {
        self.wheel = None;
        self.tapped.clear();
        repeat_all_miniquad_input(self, self.subscriber);
        std::mem::take(&mut self.actions)
    }

    pub fn mouse_is_idle(&self) -> bool {
        clock::now() > self.moved + 3.0
    }

    /// Where the walking keys point.
    pub fn heading(&self) -> (i8, i8) {
        use KeyCode::*;
        let down = |keys: [KeyCode; 2]| {
            i8::from(self.held.iter().chain(&self.tapped).any(|key| keys.contains(key)))
        };
        (down([D, Right]) - down([A, Left]), down([S, Down]) - down([W, Up]))
    }
}

impl EventHandler for Controls {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        (self.mouse, self.moved) = (Some(egui::pos2(x, y)), clock::now());
        self.egui.mouse_motion_event(x, y);
    }

    /// Systems differ a hundredfold in what one notch is, so only the direction counts.
    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 && clock::now() >= self.wheeled + WHEEL_EVERY {
            (self.wheel, self.wheeled) = (Some(y > 0.0), clock::now());
            self.egui.mouse_wheel_event(0.0, y.signum());
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        if button != MouseButton::Unknown {
            self.egui.mouse_button_down_event(button, x, y);
        }
    }

    /// Entering the window also arrives as this, with an unknown button.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse_motion_event(x, y);
        if button != MouseButton::Unknown {
            self.egui.mouse_button_up_event(button, x, y);
        }
    }

    fn char_event(&mut self, typed: char, _: KeyMods, repeat: bool) {
        if self.is_typing {
            self.egui.char_event(typed);
        } else if !repeat || "+=-_.".contains(typed) {
            self.actions.extend(keys::action_of(Key::Typed(typed)));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        let is_fresh = !self.held.contains(&key);
        // Menus close on it.
        if key == KeyCode::Escape && !self.is_typing {
            self.egui.key_down_event(key, modifiers);
        }
        if self.is_typing {
            self.egui.key_down_event(key, modifiers);
        } else if modifiers.ctrl || modifiers.logo || modifiers.alt {
            // These belong to the desktop: Alt+Tab must not flip the mode.
            self.actions.extend((key == KeyCode::Q && !modifiers.alt).then_some(Action::Quit));
        } else if is_fresh || key == KeyCode::F {
            self.held.extend(is_fresh.then_some(key));
            self.tapped.push(key);
            self.actions.extend(keys::action_of(Key::Code(key)));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.held.retain(|&held| held != key);
        self.egui.key_up_event(key, modifiers);
    }

    /// The window has lost the keyboard, and will not hear of the keys' release.
    fn window_minimized_event(&mut self) {
        self.held.clear();
    }
}
