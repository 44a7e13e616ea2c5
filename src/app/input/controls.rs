//! Turns gestures into actions.

use super::gestures::{Gesture, Heading, Recognizer};
use super::keys;
use super::touch::Fingers;
use crate::app::model::{Action, Model};
use crate::app::platform::WindowEvent;
use crate::sim::Command;
use emath::{Pos2, vec2};

/// How fast the walking keys pan where there is no player, in pixels a second.
const PAN_SPEED: f32 = 700.0;

#[derive(Default)]
pub struct Controls {
    recognizer: Recognizer,
    fingers: Fingers,
    /// The heading that the game was last told.
    heading: Heading,
}

impl Controls {
    /// What one frame's events ask for. `is_over_world` is false for a pixel that a panel covers.
    /// `density` is device pixels for one point.
    pub fn actions(
        &mut self,
        events: &[WindowEvent],
        is_over_world: &dyn Fn(Pos2) -> bool,
        model: &Model,
        density: f32,
        seconds: f64,
    ) -> Vec<Action> {
        let mut gestures = self.recognizer.read(events, is_over_world);
        let mut touches = Vec::new();
        for event in events {
            match event {
                WindowEvent::Touch(touch) => touches.push(*touch),
                WindowEvent::FocusLost => self.fingers.cancel(),
                _ => {}
            }
        }
        // A touch beside an open menu only closes it.
        let takes_touch = |pixel| is_over_world(pixel) && model.view.dialogs.menu().is_none();
        gestures.extend(self.fingers.read(&touches, &takes_touch, density, seconds));

        let mut actions: Vec<Action> =
            gestures.into_iter().filter_map(|gesture| action_of(gesture, model)).collect();
        if events.contains(&WindowEvent::FocusLost) {
            actions.push(Action::LoseFocus);
        }
        if let Some(action) = self.walk(model, seconds) {
            actions.push(action);
        }
        actions
    }

    /// In device pixels, once the mouse has moved, or while a finger points.
    pub fn pointer(&self) -> Option<Pos2> {
        self.recognizer.pointer.or(self.fingers.cursor())
    }

    pub fn pointer_is_idle(&self) -> bool {
        self.recognizer.pointer_is_idle() && self.fingers.cursor().is_none()
    }

    /// The walking keys steer the player. Without a player, they pan.
    fn walk(&mut self, model: &Model, seconds: f64) -> Option<Action> {
        let heading = self.recognizer.heading();
        if model.game.sandbox.world.mobs.player().is_none() && heading != Heading::default() {
            let direction = vec2(heading.x.into(), heading.y.into());
            return Some(Action::Pan(direction * PAN_SPEED * seconds as f32));
        }
        if heading == self.heading || model.game.has_pending_steer() {
            return None;
        }
        self.heading = heading;
        Some(Command::Steer(heading.x, heading.y).into())
    }
}

fn action_of(gesture: Gesture, model: &Model) -> Option<Action> {
    let camera = &model.view.camera;
    Some(match gesture {
        Gesture::Key(key) => keys::action_of(key)?,
        Gesture::Press(pixel) => Action::Press(camera.to_world(pixel)),
        Gesture::Drag(pixel) => Action::Drag(camera.to_world(pixel)),
        Gesture::SecondaryClick(pixel) => Action::InspectAt(camera.to_world(pixel)),
        Gesture::Read(pixel) => Action::ReadAt(camera.to_world(pixel)),
        Gesture::Pan(pixels) => Action::Pan(-pixels),
        Gesture::Zoom { inwards, pivot } => Action::Zoom { inwards, pivot: Some(pivot) },
    })
}
