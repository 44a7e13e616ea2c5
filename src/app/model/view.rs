//! How the user is looking at the game. None of it is in the world, the digest or a replay.

use super::dialogs::Dialogs;
use super::hints::Hints;
use super::toolbox::Toolbox;
use super::{Camera, Dialog, OverlayId, Tool};
use crate::app::game::News;
use crate::app::platform::Layout;
use crate::content::{Point, Tick};
use crate::measure::clock;
use crate::pose;
use crate::sim::{Event, Id, Slot, World};
use emath::Rect;
use enum_map::{Enum, EnumMap, enum_map};
use std::io::Write;

const MOST_TOASTS: usize = 3;
/// The least and the most.
pub(super) const INTERFACE_SCALES: [f32; 2] = [0.75, 1.5];

pub struct View {
    pub camera: Camera,
    pub open: EnumMap<Panel, bool>,
    pub drawer: Option<Drawer>,
    pub hides_panels: bool,
    pub dialogs: Dialogs,
    pub overlay: Option<OverlayId>,
    pub shows_cones: bool,
    pub toolbox: Toolbox,
    pub marks: Marks,
    /// The mobs that `--mark` names. The camera follows the first.
    pub marked: Vec<Id>,
    pub pin: Option<Pin>,
    /// A finger cannot follow a mob that walks, so the cursor rides on the one that it has touched.
    pub touched: Option<Pin>,
    pub focus: Option<Focus>,
    pub hints: Hints,
    /// Oldest first.
    pub toasts: Vec<Toast>,
    pub window: WindowState,
}

/// The panels that stay beside the game, and can be switched off.
#[derive(Clone, Copy, Debug, PartialEq, Enum)]
pub enum Panel {
    Bounties,
    Minimap,
    Charts,
    Timeline,
}

/// The panels that open at an edge of the window, one at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Drawer {
    Tools,
    Counters,
    /// On a small screen, the board has no room over the world.
    Bounties,
}

/// The mobs that the user has singled out.
#[derive(Default)]
pub struct Marks {
    pub selected: Option<Id>,
    /// The bounties on this map that the player has pointed at, or hit.
    pub found: Vec<Id>,
    /// The last defeat of a bounty.
    pub triumph: Option<Triumph>,
}

#[derive(Clone, Copy)]
pub struct Triumph {
    pub bounty: u32,
    pub points: u32,
    pub ambushed: bool,
    pub tick: Tick,
}

/// The cursor rides on a mob, this far from its feet.
#[derive(Clone, Copy)]
pub struct Pin {
    pub mob: Id,
    pub offset: Point,
}

/// The mob that a scenario is about, and where on it the cursor rests.
#[derive(Clone, Copy)]
pub struct Focus {
    pub mob: Id,
    pub pin: Option<Point>,
}

/// A message that goes away by itself.
pub struct Toast {
    pub news: News,
    until: f64,
}

/// What the user wants of the window and the speaker. A reset leaves it alone.
#[derive(Clone, Copy)]
pub struct WindowState {
    /// The size of the interface, on top of the display's own density.
    pub interface_scale: f32,
    pub volume: f32,
    pub muted: bool,
    /// "Reduce flashing and shaking". Until the user chooses, it follows the system.
    pub wants_calm: Option<bool>,
    pub system_wants_calm: bool,
    /// Nothing where the driver has no switch.
    pub vsync: Option<bool>,
    pub full_screen: bool,
    /// The user plays with fingers, and not with a mouse and keys.
    pub is_touch: bool,
    pub layout: Layout,
    pub wants_screenshot: bool,
    pub wants_link: bool,
    pub wants_file_picker: bool,
    pub wants_to_type: bool,
    pub wants_to_quit: bool,
}

impl View {
    pub fn new(viewport: Rect) -> Self {
        Self {
            camera: Camera::new(viewport),
            open: enum_map! { panel => matches!(panel, Panel::Bounties | Panel::Minimap) },
            drawer: None,
            hides_panels: false,
            dialogs: Dialogs::default(),
            overlay: None,
            shows_cones: false,
            toolbox: Toolbox::default(),
            marks: Marks::default(),
            marked: Vec::new(),
            pin: None,
            touched: None,
            focus: None,
            hints: Hints::default(),
            toasts: Vec::new(),
            window: WindowState::default(),
        }
    }

    /// Back to how it started, but for the window's state and the hints that were read.
    pub fn reset(&mut self) {
        let hints = std::mem::take(&mut self.hints);
        let mut camera = self.camera;
        camera.reset();
        *self = Self { camera, hints, window: self.window, ..Self::new(camera.viewport) };
    }

    /// A tool is put down when its drawer closes, because nothing else shows which one is held.
    pub fn set_drawer(&mut self, drawer: Option<Drawer>) {
        self.drawer = drawer;
        if drawer != Some(Drawer::Tools) {
            self.toolbox.tool = Tool::Play;
        }
    }

    /// The user's pin, or else the scenario's.
    pub fn any_pin(&self) -> Option<Pin> {
        let of_focus = |focus: Focus| Some(Pin { mob: focus.mob, offset: focus.pin? });
        self.pin.or(self.focus.and_then(of_focus))
    }

    /// What the view does about a tick's events.
    pub fn react(&mut self, world: &World) {
        let is_first_tick = world.tick <= 1;
        if world.changes.reset && !is_first_tick {
            self.marks = Marks::default();
            self.pin = None;
            self.dialogs.close(|dialog| matches!(dialog, Dialog::Shop { .. } | Dialog::Ending(_)));
            self.camera.arrive();
            // A button that is still held must not lead straight back through the portal.
            self.toolbox.end_stroke();
        }
        for event in &world.events {
            match *event {
                Event::Hurt { victim, by_player: true, .. } => {
                    if let Some(slot) = world.mobs.find(victim) {
                        self.find_bounty(world, slot);
                    }
                }
                Event::Claimed { bounty, points, ambushed, .. } => {
                    let tick = world.tick;
                    self.marks.triumph = Some(Triumph { bounty, points, ambushed, tick });
                }
                _ => {}
            }
        }
    }

    /// Marks the mob if it is a bounty. Returns whether that is news.
    pub fn find_bounty(&mut self, world: &World, slot: Slot) -> bool {
        let id = world.mobs.id[slot];
        let is_new = world.bounty(slot).is_some() && !self.marks.found.contains(&id);
        if is_new {
            self.marks.found.push(id);
        }
        is_new
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.tell(News::Note(text.into()));
    }

    /// Longer messages stay longer. One that is still showing is not printed again.
    pub fn tell(&mut self, news: News) {
        let (News::Note(text) | News::Warning(text)) = &news;
        let is_showing = self.toasts.iter().any(|toast| toast.news == news);
        if !is_showing && matches!(news, News::Warning(_)) {
            writeln!(std::io::stderr(), "warning: {text}").ok();
        }
        let until = clock::now() + 3.0 + text.len() as f64 / 20.0;
        self.toasts.retain(|toast| toast.news != news);
        self.toasts.push(Toast { news, until });
        if self.toasts.len() > MOST_TOASTS {
            self.toasts.remove(0);
        }
    }

    pub fn remove_old_toasts(&mut self) {
        self.toasts.retain(|toast| toast.until > clock::now());
    }
}

impl Drawer {
    pub fn title(self) -> &'static str {
        match self {
            Self::Tools => "Tools and rules",
            Self::Counters => "Counters and overlays",
            Self::Bounties => "Bounty board",
        }
    }
}

impl Pin {
    pub fn cursor(self, world: &World, blend: f32) -> Option<Point> {
        Some(pose::foot(world, world.mobs.find(self.mob)?, blend) + self.offset)
    }
}

impl Default for WindowState {
    fn default() -> Self {
        Self {
            interface_scale: 1.0,
            volume: 0.8,
            muted: false,
            wants_calm: None,
            system_wants_calm: false,
            vsync: None,
            full_screen: false,
            is_touch: false,
            layout: Layout::default(),
            wants_screenshot: false,
            wants_link: false,
            wants_file_picker: false,
            wants_to_type: false,
            wants_to_quit: false,
        }
    }
}

impl WindowState {
    pub fn resize_interface(&mut self, larger: bool) {
        let step = if larger { 0.125 } else { -0.125 };
        let [least, most] = INTERFACE_SCALES;
        self.interface_scale = (self.interface_scale + step).clamp(least, most);
    }

    pub fn is_calm(&self) -> bool {
        self.wants_calm.unwrap_or(self.system_wants_calm)
    }
}
