//! A prepared scene that replaces the game, as each step of a lesson does.

use super::view::Focus;
use crate::content::{Point, Tick};
use crate::sandbox::Input;
use crate::sim::World;
use crate::techniques::mode::{Mode, Settings};
use std::num::NonZeroUsize;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub level: String,
    /// Without it, the level's own count.
    pub mobs: Option<u32>,
    pub mode: Mode,
    pub cache: Option<NonZeroUsize>,
    /// The most threads. The user's own limit still holds.
    pub threads: Option<NonZeroUsize>,
    pub commands: Vec<(Tick, Input)>,
    /// The place that it is about. Without one, the map's centre.
    pub centre: Option<Point>,
    /// The species of the mob that it is about.
    pub focus: Option<String>,
    /// Where on that mob the cursor rests, in cells from its feet.
    pub pin: Option<Point>,
}

impl Scenario {
    /// A scenario repeats exactly.
    pub const SEED: u64 = 7;

    /// A scenario chooses its own cache and threads, so that it is the same for everyone.
    pub fn settings(&self, of_user: Settings) -> Settings {
        Settings {
            cache: self.cache.unwrap_or(Settings::default().cache),
            most_threads: self.threads.map_or(usize::MAX, usize::from),
            ..of_user
        }
    }

    /// The mob of its species that is nearest to its centre.
    pub(super) fn find_focus(&self, world: &World) -> Option<Focus> {
        let species = world.level.species_named(self.focus.as_ref()?)?;
        let centre = self.centre.unwrap_or(world.map.area().centre());
        let slot = world.mobs.nearest(centre, |slot| world.mobs.species[slot] == species)?;
        Some(Focus { mob: world.mobs.id[slot], pin: self.pin })
    }
}
