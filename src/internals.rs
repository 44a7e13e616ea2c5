//! The internal items that the benchmarks use. The benchmarks are outside the crate, because the
//! game does not depend on the crates that they compare it with.

pub use crate::app::race_drawing;
pub use crate::content::files::Existing;
pub use crate::content::{Area, FactionId, Stances};
pub use crate::import::{Import, ImportOptions};
pub use crate::lab::{Entrant, Race, RaceRules, Script, Times};
pub use crate::lab::{Machine, Replay, Timeline, WorldChoice};
pub use crate::measure::statistics::Summary;
pub use crate::measure::{Cost, Counter, Phase, Sample, Stopwatch, allocations};
pub use crate::sandbox::{Devices, Sandbox};
pub use crate::sim::{Mobs, OverBudget, Random, Scene, Search, Setup, Sight, Slot, Status};
pub use crate::techniques::mode::{Mode, Registry, Settings};
pub use crate::techniques::paths::{ReusedPaths, install as install_paths};
pub use crate::techniques::search::SearchVariant;
pub use crate::techniques::{ActiveVariants, Technique, Variant};
pub use crate::threads::Threads;
pub use strum::IntoEnumIterator;

/// What the built-in searches know, so that a search from another crate can know the same.
pub fn behind(scene: Scene<'_>) -> (&Mobs, &Stances) {
    (scene.mobs, scene.stances)
}
