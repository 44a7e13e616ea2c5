//! The numbers that a user can choose beside the mode.

use std::num::NonZeroUsize;

const DEFAULT_CACHE: NonZeroUsize = NonZeroUsize::new(32).unwrap();

/// What a variant is told when it is built.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The alpha cache's capacity, in graphics.
    pub cache: NonZeroUsize,
    /// How many threads are started, if the mode uses any. Without it, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// A lesson's step may use fewer of them.
    pub most_threads: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self { cache: DEFAULT_CACHE, threads: None, most_threads: usize::MAX }
    }
}
