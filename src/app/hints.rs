//! A few hints for a newcomer, one at a time. Each goes once it is heeded, or has had its time.

use super::action::Action;
use crate::sandbox::Input;
use crate::sim::{Command, World};

/// How long a hint stays at least and at most, in seconds.
const STAY: (f64, f64) = (6.0, 16.0);

#[derive(Clone, Copy, PartialEq)]
pub enum Deed {
    Walked,
    FoundBounty,
    Fought,
    Travelled,
    Flipped,
}

const HINTS: [(Deed, &str); 5] = [
    (
        Deed::Walked,
        "Walk with WASD or a click. Press Stress (X), then Tab, to see what the optimizations save.",
    ),
    (
        Deed::FoundBounty,
        "Point at a mob to read its name. The bounties on the board hide among their kind.",
    ),
    (
        Deed::Fought,
        "Click a foe, or press F, to strike. Q sneaks, and a blow from hiding hits much harder.",
    ),
    (Deed::Travelled, "Step into a portal to change the map."),
    (
        Deed::Flipped,
        "+ doubles the mobs, and Tab flips between naive and optimized. F1 lists all keys.",
    ),
];

#[derive(Default)]
pub struct Hints {
    next: usize,
    shown: f64,
    done: Vec<Deed>,
}

impl Deed {
    pub fn of(action: &Action) -> Option<Self> {
        match action {
            Action::Send(Input::Game(Command::Walk(..) | Command::Steer(..))) => Some(Self::Walked),
            Action::Send(Input::Game(Command::Attack(_))) | Action::Strike => Some(Self::Fought),
            Action::Send(Input::Mode(_)) | Action::Flip => Some(Self::Flipped),
            _ => None,
        }
    }

    fn is_possible(self, world: &World) -> bool {
        let has_player = world.mobs.player().is_some();
        match self {
            Self::Walked | Self::Fought => has_player,
            Self::FoundBounty => !world.level.bounties.is_empty(),
            Self::Travelled => has_player && !world.level.portals.is_empty(),
            Self::Flipped => true,
        }
    }
}

impl Hints {
    pub fn witness(&mut self, deed: Option<Deed>) {
        self.done.extend(deed.filter(|deed| !self.done.contains(deed)));
    }

    pub fn dismiss(&mut self) {
        self.next = HINTS.len();
    }

    pub fn advance(&mut self, world: &World, seconds: f64) {
        while let Some((deed, _)) = HINTS.get(self.next) {
            let is_heeded = self.done.contains(deed) && (self.shown == 0.0 || self.shown > STAY.0);
            if deed.is_possible(world) && !is_heeded && self.shown < STAY.1 {
                self.shown += seconds;
                break;
            }
            (self.next, self.shown) = (self.next + 1, 0.0);
        }
    }

    pub fn text(&self) -> Option<&'static str> {
        HINTS.get(self.next).map(|(_, text)| *text)
    }
}
