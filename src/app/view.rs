//! How the user is looking at the game. None of it is in the world, the digest or a replay.

use super::camera::Camera;
use super::game::News;
use super::hints::{Deed, Hints};
use super::scene::Marks;
use super::tools::Toolbox;
use crate::content::{Cue, Point};
use crate::measure::clock;
use crate::pose;
use crate::sim::{Event, Id, World};
use std::io::Write;

/// The most messages on the screen at once.
const TOASTS: usize = 3;

pub struct View {
    pub camera: Camera,
    pub open: Vec<Panel>,
    pub hides_panels: bool,
    pub shows_cones: bool,
    /// The size of the interface, on top of the display's own density.
    pub scale: f32,
    pub volume: f32,
    pub muted: bool,
    /// Nothing where the driver has no switch.
    pub vsync: Option<bool>,
    pub full_screen: bool,
    pub is_software: bool,
    pub toolbox: Toolbox,
    pub marks: Marks,
    pub pin: Option<Pin>,
    /// It takes the world's place while it shows.
    pub source: Option<super::panels::Source>,
    pub hints: Hints,
    /// Messages, oldest first, each with the time at which it goes.
    pub toasts: Vec<(News, f64)>,
    /// Until when the before and after of a switch shows.
    pub compares_until: f64,
    pub save_form: Option<super::saving::Form>,
}

/// The cursor rides on a mob, this far from its feet.
#[derive(Clone, Copy)]
pub struct Pin {
    pub mob: Id,
    pub offset: Point,
}

impl Pin {
    pub fn cursor(self, world: &World, blend: f32) -> Option<Point> {
        Some(pose::foot(world, world.mobs.find(self.mob)?, blend) + self.offset)
    }
}

/// What can be opened and closed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Counters,
    Bounties,
    Minimap,
    Charts,
    Rules,
    Save,
    Keys,
    Ending,
}

impl View {
    pub fn new(camera: Camera) -> Self {
        Self {
            camera,
            open: Panel::AT_FIRST.to_vec(),
            hides_panels: false,
            shows_cones: false,
            scale: 1.0,
            volume: 0.8,
            muted: false,
            vsync: None,
            full_screen: false,
            is_software: false,
            toolbox: Toolbox::default(),
            marks: Marks::default(),
            pin: None,
            source: None,
            hints: Hints::default(),
            toasts: Vec::new(),
            compares_until: 0.0,
            save_form: Default::default(),
        }
    }

    pub fn is_open(&self, panel: Panel) -> bool {
        self.open.contains(&panel)
    }

    pub fn set_open(&mut self, panel: Panel, open: bool) {
        self.open.retain(|&other| other != panel);
        self.open.extend(open.then_some(panel));
    }

    /// What the view does about a tick's events.
    pub fn react(&mut self, world: &World) {
        if world.changes.reset && world.tick > 1 {
            (self.marks, self.pin) = Default::default();
            self.camera.follows = true;
        }
        for event in &world.events {
            match *event {
                Event::Entered if world.tick > 1 => self.hints.witness(Some(Deed::Travelled)),
                Event::Claimed { bounty, points, ambushed } => {
                    let name =
                        world.level.bounties.get(bounty as usize).map_or("", |bounty| &bounty.name);
                    let how = if ambushed { ", taken unawares" } else { "" };
                    self.note(format!("Bounty claimed: {name}{how}. {points} points!"));
                }
                Event::Cue(Cue::Victory, _) => self.set_open(Panel::Ending, true),
                _ => {}
            }
        }
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.tell(News::Note(text.into()));
    }

    /// Longer messages stay longer. One that is still showing is not said again.
    pub fn tell(&mut self, news: News) {
        let is_new = self.toasts.iter().all(|(shown, _)| *shown != news);
        let (News::Note(text) | News::Warning(text)) = &news;
        if is_new && matches!(news, News::Warning(_)) {
            writeln!(std::io::stderr(), "warning: {text}").ok();
        }
        let until = clock::now() + 3.0 + text.len() as f64 / 20.0;
        self.toasts.retain(|(shown, _)| *shown != news);
        self.toasts.push((news, until));
        self.toasts.drain(..self.toasts.len().saturating_sub(TOASTS));
    }
}

impl Panel {
    pub const AT_FIRST: [Self; 3] = [Self::Counters, Self::Bounties, Self::Minimap];
}
