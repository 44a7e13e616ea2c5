//! The model's part of a frame: what happens as time passes, without the user asking.

use super::hints::Hint;
use super::{Departure, Dialog, Drawer, Model, Purpose, ending, shop};
use crate::app::game::{ExperimentResult, current_wave, wave_size};
use crate::content::{Cue, Point};
use crate::measure::Sample;
use crate::pose;
use crate::sandbox::Sandbox;
use crate::sim::{Command, Event, Slot, World};
use crate::techniques::hover::Pixels;
use std::mem::discriminant;

/// From this many mobs in a wave on, the camera shows more of the map.
const LARGE_WAVE: u32 = 500;
/// A card that opens by itself must not take the taps that were meant for walking.
const SECONDS_TO_NOTICE_A_CARD: f64 = 0.8;

impl Model {
    /// Says whether a file has changed. The game is reloaded only if it needs that file.
    pub fn reload_changed_files(&mut self, seconds: f64) -> bool {
        let Some(setup) = self.reloader.poll(&self.game, &self.start.setup, seconds) else {
            return false;
        };
        self.start.setup = setup;
        self.maps.take();
        // A second change is no answer to the question about the first.
        self.view.dialogs.close(|dialog| matches!(dialog, Dialog::ConfirmLoss(Departure::Reload)));
        // A lesson sets its own scene again.
        if self.reloader.is_behind && self.purpose != Purpose::Scenario {
            self.reload();
        }
        true
    }

    pub(super) fn reload(&mut self) {
        if self.confirm_loss(Departure::Reload) {
            self.reloader.reload(&mut self.game, &self.start);
            self.review_held();
            self.weigh_load();
        }
    }

    /// Plays the ticks that are due, and shows `observe` the sandbox after each.
    pub fn play(&mut self, seconds: f64, mut observe: impl FnMut(&Sandbox)) {
        self.game.pace.waits = self.waits_for_player();
        let card_before = self.view.dialogs.top_card().map(discriminant);
        let Self { game, view, .. } = self;
        if view.dialogs.stops_game() {
            return;
        }
        if view.dialogs.is_empty() && !game.is_replaying() {
            let keyboard = (!view.window.is_touch).then_some(&view.window.layout);
            view.hints.advance(game, keyboard, seconds);
        }
        // A following camera lags with the frame rate; the player's own place repeats exactly.
        game.sandbox.listener = if view.camera.follows { None } else { Some(view.camera.centre) };
        let is_live = !game.is_replaying() && !game.pace.lockstep;
        let mut has_wave_ended = false;
        let mut has_game_ended = false;
        let outcome = game.advance(seconds, |sandbox| {
            let world = &sandbox.world;
            has_wave_ended |= world.events.iter().any(|event| matches!(event, Event::WaveEnded(_)));
            has_game_ended |= world.events.iter().any(|event| ends_game(event, world));
            view.react(world);
            observe(sandbox);
        });
        if let Some(level) = self.game.stopped_trip.take()
            && self.confirm_loss(Departure::Travel(level.clone()))
        {
            self.send(Command::Warp(level));
        }
        shop::review_mark(self);
        if has_game_ended {
            ending::end_game(self, is_live);
        } else if has_wave_ended && is_live {
            shop::offer_upgrades(self);
        }
        if let Err(held) = outcome {
            self.show_held(held);
        }
        if self.view.dialogs.top_card().map(discriminant) != card_before {
            self.view.dialogs.ignore_clicks(SECONDS_TO_NOTICE_A_CARD);
        }
    }

    fn waits_for_player(&self) -> bool {
        let dialogs = &self.view.dialogs;
        // The card of the limits is about the crowd that moves behind it.
        let is_covered = dialogs.top().is_some_and(|top| !matches!(top, Dialog::Limits(_)))
            || self.view.drawer == Some(Drawer::Bounties);
        let is_shopping = dialogs.is_shopping() && !self.game.is_replaying();
        let must_wait = dialogs.shows_pause() || is_shopping || (is_covered && self.is_in_danger());
        must_wait && !self.game.pace.lockstep
    }

    /// Whether the player could come to harm in a game that they want to win.
    pub(super) fn is_in_danger(&self) -> bool {
        let world = &self.game.sandbox.world;
        let is_safe = self.view.dialogs.shows_difference()
            || (world.player.watching && !world.level.has_waves());
        self.has_game_in_progress() && !self.game.is_replaying() && !is_safe
    }

    /// Turns the game's news into toasts, and removes the toasts that have had their time.
    pub fn update_toasts(&mut self) {
        self.view.remove_old_toasts();
        for news in self.game.news.drain(..) {
            self.view.tell(news);
        }
    }

    /// `density` is the display's pixels for one pixel of the art at zoom 1.
    pub fn aim_camera(&mut self, seconds: f32, density: f32) {
        let world = &self.game.sandbox.world;
        let target = self.followed().map(|slot| pose::foot(world, slot, self.game.pace.blend()));
        let wave = current_wave(world).map_or(0, |wave| wave_size(&world.level, wave));
        self.view.camera.set_wide(wave >= LARGE_WAVE);
        self.view.camera.update(target, world.map.area(), seconds, density);
    }

    /// The camera follows a scenario's own mob until the player leaves their start.
    fn followed(&self) -> Option<Slot> {
        let world = &self.game.sandbox.world;
        if let Some(marked) = self.view.marked.iter().find_map(|&id| world.mobs.find(id)) {
            return Some(marked);
        }
        let player = world.mobs.player();
        let has_moved =
            |player: Slot| Some(world.mobs.position[player].cell()) != world.player.start;
        if player.is_some_and(has_moved) {
            return player;
        }
        self.view.focus.and_then(|focus| world.mobs.find(focus.mob)).or(player)
    }

    /// Finds the mob under the cursor. `mouse` is where the mouse or a finger points in the world.
    pub fn hover(&mut self, mouse: Option<Point>, mouse_is_idle: bool) {
        if mouse.is_none() || !self.view.window.is_touch {
            self.view.touched = None;
        }
        // The user's pin holds against the mouse. A scenario's holds only while the mouse rests.
        let is_free = mouse.is_none() || mouse_is_idle;
        let pin = if is_free { self.view.any_pin() } else { self.view.pin.or(self.view.touched) };
        let world = &self.game.sandbox.world;
        let pinned = pin.and_then(|pin| pin.cursor(world, self.game.pace.blend()));
        self.game.hover(pinned.or(mouse));
        self.notice_bounty();
    }

    fn notice_bounty(&mut self) {
        let world = &self.game.sandbox.world;
        let Some(slot) = self.game.sandbox.labelled() else { return };
        if self.view.find_bounty(world, slot) {
            let hint = if world.level.has_waves() { Hint::FindChampion } else { Hint::FindBounty };
            self.view.hints.follow(hint);
            self.view.note(format!("You have found {}!", world.name(slot)));
        }
    }

    /// Works on the user's experiment for one frame, and shows its result once it is done.
    pub fn measure(&mut self, pixels: &mut dyn Pixels, last_frame_ms: f64) {
        let Some(experiment) = self.view.dialogs.experiment_mut() else { return };
        match experiment.advance(&self.game, pixels, last_frame_ms) {
            None => {}
            Some(ExperimentResult::Fork(result)) => self.view.dialogs.open(Dialog::Verdict(result)),
            Some(ExperimentResult::Limits(limits)) => {
                let stress = limits.stress;
                self.view.dialogs.open(Dialog::Limits(limits));
                if let Some(mobs) = stress {
                    self.send(Command::Mobs(mobs));
                }
            }
        }
    }

    /// `window` is what drawing and the panels cost in a frame that took `ms` in all.
    pub fn end_frame(&mut self, ms: f64, window: &Sample) {
        self.game.end_frame(ms, window, self.view.dialogs.stops_game());
    }
}

fn ends_game(event: &Event, world: &World) -> bool {
    match event {
        Event::Cue(Cue::Victory, _) => true,
        Event::Cue(Cue::Fall, _) => world.quest.lost.is_some(),
        _ => false,
    }
}
