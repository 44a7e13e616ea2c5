//! What a tick has to tell the user.

use crate::content::Tick;
use crate::techniques::search::FALLBACK;
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    /// A command could not be carried out.
    Refused { tick: Tick, reason: &'static str },
    /// The search needed too much memory, and another has taken over.
    OverBudget { search: &'static str, megabytes: usize, mobs: usize },
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refused { tick, reason } => {
                write!(f, "tick {tick}: a command was refused: {reason}")
            }
            Self::OverBudget { search, megabytes, mobs } => write!(
                f,
                "search={search} would pass its memory budget of {megabytes} MB with {mobs} mobs \
                 this close together; switched to search={}. The game is the same.",
                FALLBACK.name
            ),
        }
    }
}
