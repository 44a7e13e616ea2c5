//! Throng: a sandbox game that switches five optimizations on and off while it runs.
//!
//! As a library it offers one thing: add a target search of your own, and get the whole game and
//! command line with it. See [`Throng`], [`Search`] and `examples/my_search.rs`.
//!
//! To read the game's own code, start with `docs/architecture.md`. It lists the modules, says what
//! each one does, and which others it may import.

#![cfg_attr(not(feature = "bench"), warn(missing_docs))]
// Parts of the lower rooms serve only the window, or only the importers.
#![cfg_attr(not(all(feature = "window", feature = "import")), allow(dead_code, unused_imports))]
// The feature `bench` exports internal types, and clippy then judges them as a public interface.
#![cfg_attr(feature = "bench", allow(clippy::len_without_is_empty, clippy::should_implement_trait))]

#[cfg(feature = "window")]
mod app;
mod cli;
mod content;
#[cfg(feature = "import")]
mod import;
#[cfg(feature = "bench")]
#[doc(hidden)]
pub mod internals;
mod lab;
mod measure;
mod pose;
mod sandbox;
mod sim;
mod techniques;
#[cfg(test)]
mod tests;
mod threads;

pub use content::Point;
pub use sim::{Gaze, OverBudget, Scene, Search, Sight, Slot};

use techniques::mode::Registry;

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
        mut self,
        name: &'static str,
        source: &'static str,
    ) -> Self {
        let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
        let is_taken = self.registry.parse(&format!("search={name}")).is_ok();
        assert!(is_word && !name.is_empty(), "a search's name must be one word, not {name:?}");
        assert!(!is_taken, "there is already a search named {name:?}");
        self.registry.add_search::<S>(name, source);
        self
    }

    /// Does what the program's arguments say.
    pub fn run(self) -> std::process::ExitCode {
        cli::main(self.registry)
    }
}
