//! What a panel may know.

use crate::app::game::Game;
use crate::app::lessons::Course;
use crate::app::model::{Model, View};
use crate::app::platform::gpu::AtlasLayout;
use crate::app::scene::Effects;
use crate::content::Point;
use crate::pose;
use crate::sandbox::Sandbox;
use crate::sim::{Slot, World};
use egui::{Vec2, vec2};

/// The least room for the layout of a desktop, in points. Fingers need more than a mouse.
const LEAST_FOR_MOUSE: Vec2 = vec2(850.0, 470.0);
const LEAST_FOR_FINGERS: Vec2 = vec2(1200.0, 700.0);

/// A panel can change none of this. It returns actions instead.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub egui: &'a egui::Context,
    pub model: &'a Model,
    pub course: &'a Course,
    pub effects: &'a Effects,
    pub graphics: Graphics<'a>,
    /// The mouse has not moved for a few seconds.
    pub pointer_is_idle: bool,
}

/// What panels need to know about the graphics card.
#[derive(Clone, Copy)]
pub struct Graphics<'a> {
    pub atlas: &'a AtlasLayout,
    pub minimap: egui::TextureId,
    /// A processor stands in for the graphics card.
    pub is_software: bool,
}

impl<'a> Context<'a> {
    pub fn game(&self) -> &'a Game {
        &self.model.game
    }

    pub fn view(&self) -> &'a View {
        &self.model.view
    }

    pub fn sandbox(&self) -> &'a Sandbox {
        &self.model.game.sandbox
    }

    pub fn world(&self) -> &'a World {
        &self.model.game.sandbox.world
    }

    pub fn is_touch(&self) -> bool {
        self.view().window.is_touch
    }

    /// On a small screen, such as a phone's, panels become sheets that scroll.
    pub fn is_small(&self) -> bool {
        let least = if self.is_touch() { LEAST_FOR_FINGERS } else { LEAST_FOR_MOUSE };
        let size = self.egui.screen_rect().size();
        size.x < least.x || size.y < least.y
    }

    /// A phone held sideways has room beside the player, and none above or below.
    pub fn is_low(&self) -> bool {
        let size = self.egui.screen_rect().size();
        size.y < LEAST_FOR_MOUSE.y && size.x > 1.5 * size.y
    }

    /// Where a mob's feet are drawn in this frame.
    pub fn foot(&self, slot: Slot) -> Point {
        pose::foot(self.world(), slot, self.game().pace.blend())
    }

    /// The top of its head.
    pub fn head(&self, slot: Slot) -> Point {
        self.foot(slot) - Point::new(0.0, self.world().species(slot).graphic.body_size.y)
    }
}
