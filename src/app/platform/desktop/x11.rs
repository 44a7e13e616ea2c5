//! Linux: a second connection to the X server, which listens to the keys of miniquad's window,
//! and to what is dropped on it.

use super::interface::{Desktop, KeyEvent, Screen, TITLE, miniquad_drops};
use super::xdnd::DropTarget;
use crate::app::platform::keyboard::{Layout, PLACES};
use crate::app::platform::quirks::Quirks;
use emath::vec2;
use macroquad::miniquad::{KeyCode, KeyMods};
use std::path::PathBuf;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ClientMessageEvent, ConnectionExt, EventMask,
    KeyButMask, NotifyDetail, PropMode, Window,
};
use x11rb::resource_manager;
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use xkeysym::Keysym;

/// X11's key codes are the scan codes plus this.
const FIRST_CODE: u8 = 8;

/// The game's other keys go by meaning, so Caps Lock can be made an Esc key. miniquad numbers
/// them as X11 numbers its symbols.
#[rustfmt::skip]
const NAMED_KEYS: [KeyCode; 26] = [
    KeyCode::Escape, KeyCode::Tab, KeyCode::Backspace, KeyCode::Space, KeyCode::Enter,
    KeyCode::Up, KeyCode::Down, KeyCode::Left, KeyCode::Right, KeyCode::PageUp, KeyCode::PageDown,
    KeyCode::F1, KeyCode::F2, KeyCode::F11, KeyCode::KpAdd, KeyCode::KpSubtract,
    KeyCode::Kp1, KeyCode::Kp2, KeyCode::Kp3, KeyCode::Kp4, KeyCode::Kp5,
    KeyCode::Kp6, KeyCode::Kp7, KeyCode::Kp8, KeyCode::Kp9, KeyCode::KpEnter,
];

/// These keys type nothing until the next one is pressed.
const ACCENTS: [(Keysym, char); 5] = [
    (Keysym::dead_acute, '´'),
    (Keysym::dead_circumflex, '^'),
    (Keysym::dead_diaeresis, '¨'),
    (Keysym::dead_grave, '`'),
    (Keysym::dead_tilde, '~'),
];

/// A request fails only if the server is gone, and then miniquad ends the program.
struct X11 {
    server: RustConnection,
    screen: usize,
    window: Window,
    /// For each key code from the first: its symbols in the first layout, without and with Shift.
    symbols: Vec<Vec<u32>>,
    drop_target: Option<DropTarget>,
}

pub fn connect() -> Option<Box<dyn Desktop>> {
    let (server, screen) = x11rb::connect(None).ok()?;
    let mut desktop =
        X11 { server, screen, window: x11rb::NONE, symbols: Vec::new(), drop_target: None };
    desktop.read_symbols()?;
    Some(Box::new(desktop))
}

impl Desktop for X11 {
    fn quirks(&self) -> Quirks {
        Quirks::X11
    }

    fn layout(&self) -> Layout {
        Layout::new(|place| {
            let symbol = Keysym::new(*self.symbols.get(usize::from(place.scan_code))?.first()?);
            let accent = ACCENTS.iter().find(|(dead_key, _)| *dead_key == symbol);
            accent.map(|&(_, accent)| accent).or(symbol.key_char())
        })
    }

    /// miniquad can enter full screen, but not leave it.
    fn toggle_full_screen(&mut self) -> bool {
        self.ask_window_manager_to_toggle().unwrap_or(false)
    }

    fn screen(&self) -> Option<Screen> {
        let resources = resource_manager::new_from_resource_manager(&self.server).ok()??;
        let dpi: f32 = resources.get_value("Xft.dpi", "Xft.Dpi").ok()??;
        let screen = &self.server.setup().roots[self.screen];
        let size = vec2(screen.width_in_pixels.into(), screen.height_in_pixels.into());
        Some(Screen { size, density: dpi / 96.0 })
    }

    /// miniquad keeps its window's id to itself, so the window opens with a title that no other
    /// has. Each connection has its own range of ids.
    fn first_title(&self) -> String {
        format!("{TITLE} {}", self.server.setup().resource_id_base)
    }

    fn adopt_window(&mut self) {
        // A window manager must not move the window into its frame during the search.
        self.server.grab_server().ok();
        self.window = self.find_titled(self.root(), &self.first_title()).unwrap_or(x11rb::NONE);
        self.server.ungrab_server().ok();

        let events = EventMask::KEY_PRESS | EventMask::KEY_RELEASE | EventMask::FOCUS_CHANGE;
        let listening = ChangeWindowAttributesAux::new().event_mask(events);
        self.server.change_window_attributes(self.window, &listening).ok();
        self.drop_target = DropTarget::new(&self.server, self.window).ok();
        self.set_title();
        self.server.flush().ok();
    }

    fn key_events(&mut self) -> Vec<KeyEvent> {
        let mut events = Vec::new();
        let mut released = None;
        while let Some(event) = self.next_event(released.is_some()) {
            match event {
                Event::KeyPress(press) => {
                    // A held key repeats as a release and a press at the same moment.
                    if released.take() == Some((press.detail, press.time)) {
                        events.pop();
                    }
                    events.push(KeyEvent::Down(self.key(press.detail), modifiers(press.state)));
                }
                Event::KeyRelease(release) => {
                    released = Some((release.detail, release.time));
                    events.push(KeyEvent::Up(self.key(release.detail)));
                }
                // That detail also comes when the window under the pointer gets the focus.
                Event::FocusOut(out) if out.detail != NotifyDetail::POINTER => {
                    released = None;
                    events.push(KeyEvent::FocusLost);
                }
                Event::MappingNotify(_) => {
                    self.read_symbols();
                }
                other => {
                    if let Some(target) = &mut self.drop_target {
                        target.handle(&self.server, &other).ok();
                    }
                }
            }
        }
        events
    }

    /// A program that does not look for a proxy still reaches miniquad.
    fn dropped_files(&mut self) -> Vec<PathBuf> {
        let mut paths = miniquad_drops();
        if let Some(target) = &mut self.drop_target {
            paths.append(&mut target.dropped);
        }
        paths
    }

    /// macroquad gives up the pointer in every frame, and with it the release.
    fn buttons_are_up(&self) -> bool {
        let buttons = KeyButMask::BUTTON1 | KeyButMask::BUTTON2 | KeyButMask::BUTTON3;
        let pointer = self.server.query_pointer(self.root()).ok().and_then(|ask| ask.reply().ok());
        pointer.is_some_and(|pointer| !pointer.mask.intersects(buttons))
    }
}

impl X11 {
    fn root(&self) -> Window {
        self.server.setup().roots[self.screen].root
    }

    fn atom(&self, name: &str) -> Option<Atom> {
        Some(self.server.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    /// After a release, it waits for all that the server has sent, which may hold its press.
    fn next_event(&self, is_after_release: bool) -> Option<Event> {
        if is_after_release {
            self.server.sync().ok()?;
        }
        self.server.poll_for_event().ok()?
    }

    fn read_symbols(&mut self) -> Option<()> {
        let count = self.server.setup().max_keycode - FIRST_CODE + 1;
        let map = self.server.get_keyboard_mapping(FIRST_CODE, count).ok()?.reply().ok()?;
        let keys = map.keysyms.chunks(usize::from(map.keysyms_per_keycode).max(1));
        self.symbols = keys.map(|symbols| symbols.iter().copied().take(2).collect()).collect();
        Some(())
    }

    fn key(&self, code: u8) -> KeyCode {
        let scan_code = code.saturating_sub(FIRST_CODE);
        if let Some(place) = PLACES.iter().find(|place| place.scan_code == scan_code) {
            return place.key;
        }
        let Some(symbols) = self.symbols.get(usize::from(scan_code)) else {
            return KeyCode::Unknown;
        };
        let named = NAMED_KEYS.into_iter().find(|&key| symbols.contains(&(key as u32)));
        named.unwrap_or(KeyCode::Unknown)
    }

    fn find_titled(&self, window: Window, title: &str) -> Option<Window> {
        let name = self.server.get_property(false, window, AtomEnum::WM_NAME, AtomEnum::ANY, 0, 16);
        let tree = self.server.query_tree(window).ok()?;
        let is_match = name.ok()?.reply().ok()?.value == title.as_bytes();
        // The newest windows come last. A frame may copy its window's title, so look inside first.
        let mut children = tree.reply().ok()?.children.into_iter().rev();
        children.find_map(|child| self.find_titled(child, title)).or(is_match.then_some(window))
    }

    fn set_title(&self) -> Option<()> {
        let text = self.atom("UTF8_STRING")?;
        for name in ["WM_NAME", "WM_ICON_NAME", "_NET_WM_NAME", "_NET_WM_ICON_NAME"] {
            let name = self.atom(name)?;
            let title = TITLE.as_bytes();
            self.server.change_property8(PropMode::REPLACE, self.window, name, text, title).ok()?;
        }
        Some(())
    }

    fn ask_window_manager_to_toggle(&self) -> Option<bool> {
        let state = self.atom("_NET_WM_STATE")?;
        let full_screen = self.atom("_NET_WM_STATE_FULLSCREEN")?;
        let states = self.server.get_property(false, self.window, state, AtomEnum::ATOM, 0, 32);
        let states = states.ok()?.reply().ok()?;
        let wanted = !states.value32().into_iter().flatten().any(|atom| atom == full_screen);

        let request = [wanted.into(), full_screen, 0, 0, 0];
        let message = ClientMessageEvent::new(32, self.window, state, request);
        let to_manager = EventMask::SUBSTRUCTURE_REDIRECT | EventMask::SUBSTRUCTURE_NOTIFY;
        self.server.send_event(false, self.root(), to_manager, message).ok()?;
        self.server.flush().ok()?;
        Some(wanted)
    }
}

fn modifiers(state: KeyButMask) -> KeyMods {
    KeyMods {
        shift: state.contains(KeyButMask::SHIFT),
        ctrl: state.contains(KeyButMask::CONTROL),
        alt: state.contains(KeyButMask::MOD1),
        logo: state.contains(KeyButMask::MOD4),
    }
}
