//! Everything that opens over the game is on one stack: cards, menus and the source view.
//! The newest card is the one that shows, and Esc closes the top of the stack.

use super::{Departure, Menu, SaveForm, SourceView, Stutter};
use crate::app::game::{Experiment, ForkResult, Held, RunReport};
use crate::content::Power;
use crate::lab::Limits;
use crate::sandbox::Input;
use std::mem::discriminant;

/// A dialog owns its state, so closing it leaves nothing behind.
pub enum Dialog {
    Menu(Menu),
    Source(SourceView),
    Welcome,
    Pause,
    Settings,
    Games(Vec<GameListing>),
    Lessons,
    /// "See the difference" is running.
    Difference {
        stutter: Stutter,
        way_back: Vec<Input>,
    },
    Keys,
    Save(SaveForm),
    ConfirmLoss(Departure),
    /// The user wants to play while the past or a replay shows.
    PlayOn,
    /// The card of upgrades. Without a marked one, the way out is marked.
    Shop {
        marked: Option<Power>,
    },
    Ending(Ending),
    Held(Held),
    Measuring(Experiment),
    Verdict(Box<ForkResult>),
    Limits(Limits),
}

/// A game that the user can choose.
pub struct GameListing {
    /// The name of its first level.
    pub level: String,
    pub title: String,
    pub about: String,
    pub best: Option<u32>,
}

/// How a game has ended.
pub struct Ending {
    pub score: u32,
    pub kills: u32,
    pub best_before: Option<u32>,
    /// Why the score is no record, if it is none.
    pub no_record: Option<&'static str>,
    /// Only a level with waves has one.
    pub run: Option<RunReport>,
}

#[derive(Default)]
pub struct Dialogs {
    /// The bottom comes first.
    stack: Vec<Dialog>,
    /// In seconds. A click this soon was meant for something else.
    ignores_clicks_for: f64,
}

impl Dialog {
    fn is_card(&self) -> bool {
        !matches!(self, Self::Menu(_) | Self::Source(_))
    }

    fn is_experiment(&self) -> bool {
        matches!(self, Self::Measuring(_) | Self::Verdict(_) | Self::Limits(_))
    }

    /// Only one dialog of a kind is open at a time.
    fn is_same_kind(&self, other: &Self) -> bool {
        discriminant(self) == discriminant(other) || (self.is_experiment() && other.is_experiment())
    }
}

impl Dialogs {
    pub fn open(&mut self, dialog: Dialog) {
        self.close_menu();
        self.close(|open| open.is_same_kind(&dialog));
        match dialog {
            // It fills the window, so it lies under the cards.
            Dialog::Source(_) => self.stack.insert(0, dialog),
            _ => self.stack.push(dialog),
        }
    }

    /// Closes a card if it shows, and otherwise brings it to the top.
    pub fn toggle(&mut self, card: Dialog) {
        if self.top_card().is_some_and(|top| top.is_same_kind(&card)) {
            self.close(|open| open.is_same_kind(&card));
        } else {
            self.open(card);
        }
    }

    pub fn toggle_menu(&mut self, menu: Menu) {
        if self.menu() == Some(menu) {
            self.close_menu();
        } else {
            self.open(Dialog::Menu(menu));
        }
    }

    pub fn close(&mut self, which: impl Fn(&Dialog) -> bool) {
        self.stack.retain(|dialog| !which(dialog));
    }

    pub fn close_menu(&mut self) {
        self.close(|dialog| matches!(dialog, Dialog::Menu(_)));
    }

    /// A game that is stopped needs an answer, so that card stays.
    pub fn close_top(&mut self) {
        self.stack.pop_if(|top| !matches!(top, Dialog::Held(Held { stops_game: true, .. })));
    }

    pub fn ignore_clicks(&mut self, seconds: f64) {
        self.ignores_clicks_for = self.ignores_clicks_for.max(seconds);
    }

    /// Once a frame. A slow frame counts for less, because the user has seen nothing during it.
    pub fn pass_time(&mut self, seconds: f64) {
        self.ignores_clicks_for -= seconds.min(0.2);
    }

    pub fn takes_clicks(&self) -> bool {
        self.ignores_clicks_for <= 0.0
    }

    pub fn shows_pause(&self) -> bool {
        self.stack.iter().any(|dialog| matches!(dialog, Dialog::Pause))
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn top_card(&self) -> Option<&Dialog> {
        self.stack.iter().rfind(|dialog| dialog.is_card())
    }

    pub fn top_card_mut(&mut self) -> Option<&mut Dialog> {
        self.stack.iter_mut().rfind(|dialog| dialog.is_card())
    }

    pub fn menu(&self) -> Option<Menu> {
        match self.stack.last() {
            Some(Dialog::Menu(menu)) => Some(*menu),
            _ => None,
        }
    }

    pub fn source(&self) -> Option<&SourceView> {
        match self.stack.first() {
            Some(Dialog::Source(source)) => Some(source),
            _ => None,
        }
    }

    pub fn stops_game(&self) -> bool {
        self.stack.iter().any(|dialog| matches!(dialog, Dialog::Held(held) if held.stops_game))
    }

    pub fn is_shopping(&self) -> bool {
        self.stack.iter().any(|dialog| matches!(dialog, Dialog::Shop { .. }))
    }

    pub fn is_measuring(&self) -> bool {
        self.stack.iter().any(|dialog| matches!(dialog, Dialog::Measuring(_)))
    }

    pub fn experiment_mut(&mut self) -> Option<&mut Experiment> {
        self.stack.iter_mut().find_map(|dialog| match dialog {
            Dialog::Measuring(experiment) => Some(experiment),
            _ => None,
        })
    }

    pub fn shows_difference(&self) -> bool {
        self.stutter().is_some()
    }

    /// The one that "See the difference" shows.
    pub fn stutter(&self) -> Option<Stutter> {
        self.stack.iter().find_map(|dialog| match dialog {
            Dialog::Difference { stutter, .. } => Some(*stutter),
            _ => None,
        })
    }

    /// Closes "See the difference", and returns the inputs that lead back from it.
    pub fn take_way_back(&mut self) -> Option<Vec<Input>> {
        let is_difference = |dialog: &mut Dialog| matches!(dialog, Dialog::Difference { .. });
        match self.stack.extract_if(.., is_difference).next() {
            Some(Dialog::Difference { way_back, .. }) => Some(way_back),
            _ => None,
        }
    }

    pub fn top(&self) -> Option<&Dialog> {
        self.stack.last()
    }

    /// While a form shows, no key reaches the game.
    pub fn takes_keyboard(&self) -> bool {
        matches!(self.top_card(), Some(Dialog::Save(_)))
    }
}
