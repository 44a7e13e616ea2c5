//! Makes the same events of what miniquad and the desktop report on each system.

use super::desktop::{Desktop, KeyEvent};
use super::events::{Touch, WindowEvent};
use super::keyboard::Layout;
use super::wheel::Wheel;
use emath::pos2;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

pub struct Translator {
    pub desktop: Box<dyn Desktop>,
    /// Read again at each press, since few systems say when it changes.
    pub layout: Layout,
    /// A text field has the keyboard, so the game gets no keys.
    pub is_typing: bool,
    events: Vec<WindowEvent>,
    wheel: Wheel,
    /// Those that are down.
    buttons: Vec<MouseButton>,
    /// In the last frame, the desktop said that none is.
    buttons_seemed_up: bool,
}

impl Translator {
    pub fn new(desktop: Box<dyn Desktop>) -> Self {
        Self {
            layout: desktop.layout(),
            desktop,
            is_typing: false,
            events: Vec::new(),
            wheel: Wheel::default(),
            buttons: Vec::new(),
            buttons_seemed_up: false,
        }
    }

    /// Call it once a frame, after miniquad's events.
    pub fn take_events(&mut self, now: f64) -> Vec<WindowEvent> {
        for event in self.desktop.key_events() {
            match event {
                KeyEvent::Down(key, modifiers) => self.game_key_down(key, modifiers),
                KeyEvent::Up(key) => self.events.push(WindowEvent::KeyUp(key)),
                KeyEvent::FocusLost => self.events.push(WindowEvent::FocusLost),
            }
        }
        self.notice_release_outside();
        self.wheel.end_frame(now);
        std::mem::take(&mut self.events)
    }

    /// It waits one frame, because a release inside the window may still be on its way.
    fn notice_release_outside(&mut self) {
        if self.buttons_seemed_up {
            self.release_buttons();
        }
        self.buttons_seemed_up = !self.buttons.is_empty() && self.desktop.buttons_are_up();
    }

    fn release_buttons(&mut self) {
        self.events.extend(self.buttons.drain(..).map(WindowEvent::ButtonUp));
    }

    fn game_key_down(&mut self, key: KeyCode, modifiers: KeyMods) {
        // Alt belongs to the desktop: Alt+Tab must not flip the mode.
        if self.is_typing || modifiers.alt || key == KeyCode::Unknown {
            return;
        }
        self.layout = self.desktop.layout();
        if is_shortcut(modifiers) {
            self.events.extend(self.layout.letter(key).map(WindowEvent::Shortcut));
        } else {
            self.events.push(WindowEvent::KeyDown(key));
        }
    }

    fn edit_key_down(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.layout = self.desktop.layout();
        let is_place = self.desktop.quirks().codes_are_places;
        let printed = if is_place { self.layout.letter(key) } else { Some(key) };
        let modifiers = KeyMods { ctrl: modifiers.ctrl && is_shortcut(modifiers), ..modifiers };
        self.events.extend(printed.map(|key| WindowEvent::EditKey(key, modifiers)));
    }
}

/// Windows reports AltGr as Ctrl and Alt together. That types a character.
fn is_shortcut(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

impl EventHandler for Translator {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.events.push(WindowEvent::PointerMoved(pos2(x, y)));
    }

    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y == 0.0 {
            return;
        }
        let quirks = self.desktop.quirks();
        self.events.push(WindowEvent::Scroll(y / quirks.notch));
        for _ in 0..self.wheel.turn(y, quirks) {
            self.events.push(WindowEvent::Wheel { is_up: y > 0.0 });
        }
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.layout = self.desktop.layout();
        self.mouse_motion_event(x, y);
        if button != MouseButton::Unknown {
            self.buttons.push(button);
            self.buttons_seemed_up = false;
            self.events.push(WindowEvent::ButtonDown(button));
        }
    }

    /// Entering the window with no button down also arrives as this, with an unknown button.
    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Unknown {
            self.release_buttons();
        }
        self.mouse_motion_event(x, y);
        if self.buttons.contains(&button) {
            self.buttons.retain(|&down| down != button);
            self.events.push(WindowEvent::ButtonUp(button));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        self.events.push(WindowEvent::Touch(Touch { phase, id, at: pos2(x, y) }));
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, _: bool) {
        if self.is_typing && !is_shortcut(modifiers) {
            self.events.push(WindowEvent::Typed(character));
        }
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, _: bool) {
        if self.is_typing {
            self.edit_key_down(key, modifiers);
        } else if self.desktop.quirks().codes_are_places {
            self.game_key_down(key, modifiers);
        }
    }

    fn key_up_event(&mut self, key: KeyCode, _: KeyMods) {
        if self.desktop.quirks().codes_are_places {
            self.events.push(WindowEvent::KeyUp(key));
        }
    }

    fn window_minimized_event(&mut self) {
        self.release_buttons();
        // A desktop that reports the keys itself also reports their loss.
        if self.desktop.quirks().codes_are_places {
            self.events.push(WindowEvent::FocusLost);
        }
    }
}
