//! Throng: a sandbox game that switches five optimizations on and off while it runs.
//!
//! As a library it offers one thing: add a variant of your own, and get the whole game and command
//! line with it. Start at [`Throng`]. Each technique has one small trait:
//!
//! | technique | you implement | you work with |
//! | --- | --- | --- |
//! | search | [`Search`] | [`Sight`], [`Scene`], [`Gaze`], [`Slot`] |
//! | hover | [`Hover`] | [`Images`], [`Graphic`], [`Mask`] |
//! | sound | [`Sound`] | [`Mixer`], [`Request`], [`Voice`] |
//! | paths | [`Paths`], [`Route`] | [`astar`], [`Trip`], [`Plan`] |
//! | packets | [`Packets`] | [`Reader`], [`Packet`] |
//!
//! To read the game's own code, start with `docs/architecture.md`. It lists the modules, says what
//! each one does, and which others it may import.

#![cfg_attr(not(feature = "bench"), warn(missing_docs))]
// Parts of the lower rooms serve only the window, or only the importers.
#![cfg_attr(not(all(feature = "window", feature = "import")), allow(dead_code, unused_imports))]
// The feature `bench` exports internal types, and clippy then judges them as a public interface.
#![cfg_attr(feature = "bench", allow(clippy::len_without_is_empty, clippy::should_implement_trait))]

// The plain variants name the game as yours do. So they use only what is public.
extern crate self as throng;

// The modules with a `warn` can reach a digest. See `clippy.toml`.
#[cfg(feature = "window")]
mod app;
mod cli;
#[warn(clippy::disallowed_methods, clippy::iter_over_hash_type)]
mod content;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod internals;
mod lab;
mod measure;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod pose;
mod sandbox;
#[warn(clippy::disallowed_methods, clippy::disallowed_types)]
mod sim;
#[warn(clippy::disallowed_methods, clippy::iter_over_hash_type)]
mod techniques;
#[cfg(test)]
mod tests;
mod threads;

pub use content::{Cell, Facing, FactionId, Graphic, GraphicKey, Map, Point, Tick, ticks};
pub use sim::{Gaze, Id, OverBudget, Scene, Search, Sight, Slot, remove_slots};
pub use sim::{MAX_STEPS, Malformed, Packet, PacketKind, Packets, Plan, Reader, Trip};
pub use techniques::hover::{Hover, Images, Mask};
pub use techniques::paths::{Paths, Route, astar};
pub use techniques::sound::{ClipId, Mixer, Request, Sound, Voice};

use techniques::mode::{Registry, Settings};
use techniques::{ActiveVariants, Technique, hover, packets, paths, search, sound};

/// The game and its command line.
///
/// A search only chooses whom each mob considers; the game's rule then picks the target. This one
/// is correct, and as slow as `naive`:
///
/// ```no_run
/// use throng::{OverBudget, Search, Sight, Throng};
///
/// #[derive(Default)]
/// struct Everyone;
///
/// impl Search for Everyone {
///     fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
///         let scene = sight.scene();
///         sight.gaze(|gaze| {
///             for other in scene.slots() {
///                 gaze.consider(other);
///             }
///         });
///         Ok(())
///     }
/// }
///
/// fn main() -> std::process::ExitCode {
///     Throng::new().with_search::<Everyone>("mine", "").run()
/// }
/// ```
///
/// That program's `verify --mode optimized,search=mine` says whether it plays the same game as
/// `naive`, and its `compare --b optimized,search=mine` whether it is faster.
#[derive(Default)]
pub struct Throng {
    registry: Registry,
}

impl Throng {
    /// With the built-in variants only.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a search, to be chosen with `--mode optimized,search=NAME` or in the window.
    /// `source` is the text that the side-by-side view shows for it. A new `S` is made at each
    /// switch and on each map, and all its time and allocations are charged to the search.
    ///
    /// # Panics
    ///
    /// If `name` is taken, or is not made of letters, digits, `_` and `-`.
    pub fn with_search<S: Search + Default>(
        self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        self.with(Technique::Search, name, source, search::install_added::<S>)
    }

    /// Adds `hover=NAME`, as [`Self::with_search`] adds a search. A new one is made at each switch.
    pub fn with_hover<H: Hover + Default + 'static>(
        self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        self.with(Technique::Hover, name, source, hover::install::<H>)
    }

    /// Adds `sound=NAME`, as [`Self::with_hover`] does.
    pub fn with_sound<S: Sound + Default + 'static>(
        self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        self.with(Technique::Sound, name, source, sound::install::<S>)
    }

    /// Adds `paths=NAME`, as [`Self::with_hover`] does.
    pub fn with_paths<P: Paths + Default + 'static>(
        self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        self.with(Technique::Paths, name, source, paths::install::<P>)
    }

    /// Adds `packets=NAME`, as [`Self::with_hover`] does.
    pub fn with_packets<P: Packets + Default + 'static>(
        self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        self.with(Technique::Packets, name, source, packets::install::<P>)
    }

    fn with(
        mut self,
        technique: Technique,
        name: &'static str,
        source: &'static str,
        install: fn(&mut ActiveVariants, Settings),
    ) -> Self {
        let key = technique.key();
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        let is_taken = self.registry.parse(&format!("{key}={name}")).is_ok();
        assert!(is_word && !name.is_empty(), "a variant's name must be one word, not {name:?}");
        assert!(!is_taken, "there is already a {key} variant named {name:?}");
        self.registry.add(technique, name, source, install);
        self
    }

    /// Does what the program's arguments say.
    pub fn run(self) -> std::process::ExitCode {
        cli::main(self.registry)
    }
}
