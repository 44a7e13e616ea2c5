//! The model's data, and the one way by which inputs go from it to the game.

use super::hints::Hint;
use super::{Departure, Dialog, Loss, Storage, View};
use crate::app::game::{Game, Held, News, Reloader, Start};
use crate::content::Level;
use crate::sandbox::{Devices, Input};
use crate::sim::{Command, Setup};
use crate::techniques::mode::Registry;
use std::cell::OnceCell;
use std::sync::Arc;

pub struct Model {
    pub game: Game,
    pub view: View,
    /// What a reset goes back to.
    pub start: Start,
    pub registry: Registry,
    pub reloader: Reloader,
    pub storage: Storage,
    pub purpose: Purpose,
    /// Read when first needed, because that loads every level.
    pub(super) maps: OnceCell<Vec<MapListing>>,
}

/// Why the present world is played.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Sandbox,
    /// The user has chosen a game.
    Game,
    /// It is a lesson's scene.
    Scenario,
}

pub struct MapListing {
    pub name: String,
    pub title: String,
}

impl Model {
    pub fn new(start: Start, registry: Registry, devices: Devices, view: View) -> Self {
        let game = Game::new(&start, devices);
        Self {
            game,
            view,
            start,
            registry,
            reloader: Reloader::default(),
            storage: Storage::default(),
            purpose: Purpose::Sandbox,
            maps: OnceCell::new(),
        }
    }

    /// The pack's maps, in the order of their titles. One that does not load goes by its name.
    pub fn maps(&self) -> &[MapListing] {
        self.maps.get_or_init(|| {
            let pack = &self.start.setup.pack;
            let mut maps = Vec::new();
            for name in pack.level_names() {
                let title = pack.preview(name).map_or(name.clone(), |level| level.title.clone());
                maps.push(MapListing { name: name.clone(), title });
            }
            maps.sort_by(|a, b| a.title.cmp(&b.title));
            maps
        })
    }

    /// A level, if it and all that its portals lead to load, so that nothing fails mid-game.
    pub(super) fn load_level(&mut self, name: &str) -> Option<Arc<Level>> {
        let Setup { pack, level: first, .. } = &self.start.setup;
        if first.key == name {
            return Some(first.clone());
        }
        let level = pack.level(name).and_then(|level| pack.reachable(&level).map(|_| level));
        level.map_err(|problems| self.view.tell(News::warning(problems))).ok()
    }

    /// Whether the world is the user's own game, and that has not ended.
    fn is_own_game(&self) -> bool {
        self.purpose != Purpose::Scenario
            && !self.game.is_only_watching()
            && !self.game.pace.lockstep
            && self.game.sandbox.world.quest.ended().is_none()
    }

    fn has_score(&self) -> bool {
        let quest = &self.game.sandbox.world.quest;
        // In the past, the score may be still to come.
        self.is_own_game() && (quest.score() > 0 || quest.rewards > 0 || self.game.is_replaying())
    }

    /// Whether the user plays to win, and does not only look around.
    pub fn has_game_in_progress(&self) -> bool {
        let is_chosen = self.purpose == Purpose::Game || self.game.sandbox.world.level.has_waves();
        self.has_score() || (is_chosen && self.is_own_game())
    }

    pub fn loss(&self, departure: &Departure) -> Loss {
        let game = &self.game;
        // A recording keeps the whole game.
        if *departure == Departure::Quit && game.journal.recorder.is_writing() {
            return Loss::default();
        }
        let keeps_edits =
            *departure == Departure::Reload && game.reload_keeps_edits(&self.start.setup.pack);
        Loss {
            score: self.has_score() && departure.ends_game(&game.sandbox.world),
            edits: game.has_unsaved_edits() && !keeps_edits,
        }
    }

    /// Whether `departure` may go ahead. If it loses a score or edits, this asks the user first.
    pub fn confirm_loss(&mut self, departure: Departure) -> bool {
        let is_answer = matches!(
            self.view.dialogs.top_card(),
            Some(Dialog::ConfirmLoss(asked)) if *asked == departure
        );
        if !is_answer && self.loss(&departure) != Loss::default() {
            self.view.dialogs.open(Dialog::ConfirmLoss(departure));
            return false;
        }
        self.view.dialogs.close(|dialog| matches!(dialog, Dialog::ConfirmLoss(_)));
        true
    }

    /// Whether `departure`, which sets the mob count to `mobs`, may go ahead.
    pub(super) fn confirm_resize(&mut self, mobs: u32, departure: Departure) -> bool {
        !self.game.sandbox.world.would_resize_map(mobs) || self.confirm_loss(departure)
    }

    /// Sends `input` to the game, or shows why it is held back: by the guard, or because a command
    /// would replace what comes after this moment.
    pub(super) fn send(&mut self, input: impl Into<Input>) {
        let input = input.into();
        if self.game.is_replaying()
            && let Some(command) = input.command()
        {
            // Letting go of a key is no wish to play.
            if *command != Command::Steer(0, 0) {
                self.view.dialogs.open(Dialog::PlayOn);
            }
            return;
        }
        if let Input::Game(Command::Mobs(mobs)) = input
            && !self.confirm_resize(mobs, Departure::SetMobs(mobs))
        {
            return;
        }
        // Nobody fights back there, so points from it would be unfair.
        if self.view.dialogs.shows_difference()
            && let Input::Game(Command::Strike | Command::Attack(_) | Command::Use(_)) = input
        {
            return;
        }
        self.note_intent(&input);
        let changes_load = matches!(
            input,
            Input::Mode(_) | Input::Game(Command::Mobs(_) | Command::Warp(_) | Command::Restart)
        );
        match self.game.request(input) {
            Ok(()) if changes_load => self.review_held(),
            Ok(()) => {}
            Err(held) => self.show_held(held),
        }
    }

    /// The hints learn what the user can do, and the camera returns to a player who moves.
    fn note_intent(&mut self, input: &Input) {
        let view = &mut self.view;
        match input {
            Input::Game(Command::Walk(..) | Command::Steer(..)) => {
                view.hints.follow(Hint::Walk);
                view.camera.follow();
            }
            Input::Game(Command::Attack(_)) => {
                view.hints.follow(Hint::Fight);
                view.camera.follow();
            }
            Input::Game(Command::Strike) => view.hints.follow(Hint::Fight),
            Input::Mode(_) => view.hints.follow(Hint::Flip),
            _ => {}
        }
    }

    /// Stops the game, and says why, if its next tick would take too long.
    pub fn weigh_load(&mut self) {
        if let Err(held) = self.game.weigh_load() {
            self.show_held(held);
        }
    }

    pub(super) fn show_held(&mut self, mut held: Held) {
        held.stops_game |= self.view.dialogs.stops_game();
        self.view.dialogs.open(Dialog::Held(held));
    }

    /// The load has changed, so what the guard said before no longer holds.
    pub(super) fn review_held(&mut self) {
        let was_stopped = self.view.dialogs.stops_game();
        self.view.dialogs.close(|dialog| matches!(dialog, Dialog::Held(_)));
        if was_stopped {
            self.weigh_load();
        }
    }
}
