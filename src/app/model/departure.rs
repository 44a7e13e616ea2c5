//! The ways to leave a game or a map, and what each of them ends.

use crate::sandbox::Input;
use crate::sim::World;
use std::path::PathBuf;

#[derive(Clone, PartialEq)]
pub enum Departure {
    Reset,
    Play(String),
    PlayAgain,
    Travel(String),
    SeeDifference,
    Lesson(String),
    Open(PathBuf),
    Reload,
    Quit,
    // These change the mob count so much that a growing map is built again.
    DoubleMobs,
    HalveMobs,
    SetMobs(u32),
    AcceptMobs(Vec<Input>),
}

/// What a departure would take from the user.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Loss {
    pub score: bool,
    pub edits: bool,
}

impl Departure {
    /// Every departure ends the map, but some keep the score.
    pub fn ends_game(&self, world: &World) -> bool {
        let is_run = world.level.has_waves();
        match self {
            Self::Travel(name) => {
                is_run || world.setup.pack.preview(name).is_ok_and(|level| level.has_waves())
            }
            Self::SeeDifference => is_run,
            Self::DoubleMobs | Self::HalveMobs | Self::SetMobs(_) | Self::AcceptMobs(_) => false,
            Self::Reset
            | Self::Play(_)
            | Self::PlayAgain
            | Self::Lesson(_)
            | Self::Open(_)
            | Self::Reload
            | Self::Quit => true,
        }
    }
}
