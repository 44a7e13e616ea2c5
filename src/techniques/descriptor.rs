//! What a technique says about itself. The mode parser, the reports and the window read this, so
//! none of them needs its own list of techniques.

use super::ActiveVariants;
use super::settings::Settings;
use super::sketch::{Sketch, Subject};
use crate::measure::{Counter, Phase};

pub struct Descriptor {
    pub name: &'static str,
    /// The phase that its time and allocations are charged to.
    pub phase: Phase,
    pub counters: &'static [CounterInfo],
    /// The one figure that shows best what its variants save.
    pub headline: Headline,
    /// All built-in variants, in the order in which the user steps through them.
    pub variants: &'static [&'static Variant],
    /// The variant in the preset `naive`.
    pub naive: &'static Variant,
    /// The variant in the preset `optimized`.
    pub optimized: &'static Variant,
    /// The variant in the preset `tuned`.
    pub tuned: &'static Variant,
    /// The files that all its variants use.
    pub shared_sources: &'static [SourceFile],
    /// The names of the pictures that the window can draw of it.
    pub overlays: &'static [&'static str],
    /// Asks the running variant to draw what it has stored.
    pub explain: fn(&ActiveVariants, Subject, &mut dyn Sketch),
}

#[derive(Clone, Copy)]
pub enum Headline {
    /// A counter, and the words that follow its number.
    Counter(Counter, &'static str),
    Allocations,
}

/// One way to do a technique's job.
pub struct Variant {
    pub name: &'static str,
    /// What it does, as the end of a sentence that begins with "It".
    pub summary: &'static str,
    /// All its files, with the main one first.
    pub sources: &'static [SourceFile],
    /// The constructor. It stores the new variant and does not return it, so that the variants
    /// of all techniques can have this one type.
    pub install: fn(&mut ActiveVariants, Settings),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Its path inside the technique's folder.
    pub name: &'static str,
    pub text: &'static str,
}

/// Embeds the same files that were compiled. The paths start at the folder of the calling file.
macro_rules! source_files {
    ($($path:literal),+ $(,)?) => {
        &[$($crate::techniques::SourceFile { name: $path, text: include_str!($path) }),+]
    };
}
pub(super) use source_files;

pub struct CounterInfo {
    pub counter: Counter,
    /// A short name, for a panel.
    pub label: &'static str,
    /// What it counts, in the plural.
    pub unit: &'static str,
    pub per: Per,
    /// What it counts, in a plain sentence.
    pub meaning: &'static str,
}

impl CounterInfo {
    pub const fn new(
        counter: Counter,
        label: &'static str,
        unit: &'static str,
        per: Per,
        meaning: &'static str,
    ) -> Self {
        Self { counter, label, unit, per, meaning }
    }
}

/// How a counter is easiest to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Per {
    Tick,
    Frame,
    /// A second of game time.
    Second,
    /// Since the variant began, because it happens too rarely for a rate.
    Total,
    /// How many there are now: see [`Counter::is_level`].
    Now,
}
