//! Target search: whom does a mob see?
//!
//! Read the variants in this order: `naive`, `enemies`, `grid`, `rtree`, `tracker`. You can skip `tuned/`. The
//! trait and the sight rule are in `sim/sight/`.

mod added;
mod enemies;
mod grid;
mod naive;
mod pictures;
mod rtree;
mod tracker;
mod tuned;

pub use grid::Grid;
pub use naive::NaiveSearch;
pub use rtree::Rtree;
pub use tracker::{MOST_ENTRIES, Tracker};
pub use tuned::patches::Patches;
pub use tuned::shortlists::Shortlists;

use super::ActiveVariants;
use super::descriptor::{CounterInfo, Descriptor, Headline, Per, Variant, source_files};
use super::settings::Settings;
use super::sketch::{Fact, Meaning, Sketch, Subject};
use crate::measure::{Counter, Phase};
use crate::sim::{Id, Scope, Search, Slot};

pub static DESCRIPTOR: Descriptor = Descriptor {
    name: "search",
    phase: Phase::Search,
    counters: &[
        CounterInfo::new(
            Counter::Checks,
            "checks",
            "candidates",
            Per::Tick,
            "How often a mob tests whether it sees another one.",
        ),
        CounterInfo::new(
            Counter::Upkeep,
            "upkeep",
            "entries",
            Per::Tick,
            "The entries that the search writes or visits to keep its index correct.",
        ),
        CounterInfo::new(
            Counter::Enters,
            "enters",
            "events",
            Per::Tick,
            "How often a mob is added to another's list of neighbours.",
        ),
        CounterInfo::new(
            Counter::Exits,
            "exits",
            "events",
            Per::Tick,
            "How often a mob is removed from another's list of neighbours.",
        ),
    ],
    headline: Headline::Counter(Counter::Checks, "checks a tick"),
    variants: &[&NAIVE, &RTREE, &TRACKER, &GRID, &PATCHES, &SHORTLISTS, &ENEMIES],
    naive: &NAIVE,
    optimized: &TRACKER,
    tuned: &SHORTLISTS,
    shared_sources: source_files!["../../sim/sight/gaze.rs"],
    overlays: &["Search"],
    explain,
};

const NAIVE: Variant = Variant {
    name: "naive",
    summary: "checks every pair of mobs",
    sources: source_files!["naive.rs"],
    install: |active, _| active.search = Box::new(NaiveSearch),
};

const ENEMIES: Variant = Variant {
    name: "enemies",
    summary: "checks every member of each hostile faction",
    sources: source_files!["enemies.rs"],
    install: |active, _| active.search = Box::new(enemies::EnemyLists::default()),
};

const RTREE: Variant = Variant {
    name: "rtree",
    summary: "asks a tree of boxes who is near",
    sources: source_files!["rtree.rs"],
    install: |active, _| active.search = Box::new(Rtree::default()),
};

const TRACKER: Variant = Variant {
    name: "tracker",
    summary: "remembers who is near each mob, and checks only those",
    sources: source_files!["tracker.rs"],
    install: |active, _| active.search = Box::new(Tracker::default()),
};

const GRID: Variant = Variant {
    name: "grid",
    summary: "sorts the mobs into buckets, and checks only those nearby",
    sources: source_files!["grid.rs"],
    install: |active, _| active.search = Box::new(Grid::default()),
};

const PATCHES: Variant = Variant {
    name: "patches",
    summary: "cuts the mobs into patches, each with a grid of its own",
    sources: source_files![
        "tuned/patches/mod.rs",
        "tuned/patches/sides.rs",
        "tuned/patches/cut.rs",
        "tuned/patches/grid.rs",
        "tuned/patches/grids.rs",
        "tuned/patches/sort.rs",
        "tuned/patches/cells.rs",
        "tuned/patches/piles.rs",
        "tuned/patches/batch.rs",
        "tuned/patches/lookers.rs",
        "tuned/patches/aim.rs",
        "tuned/patches/spans.rs",
        "tuned/patches/lanes.rs",
        "tuned/patches/ranks.rs",
        "tuned/patches/boxes.rs",
        "tuned/patches/explain.rs"
    ],
    install: |active, _| active.search = Box::new(Patches::default()),
};

const SHORTLISTS: Variant = Variant {
    name: "shortlists",
    summary: "uses the patches only now and then, to list the enemies near each mob",
    sources: source_files![
        "tuned/shortlists/mod.rs",
        "tuned/shortlists/limits.rs",
        "tuned/shortlists/bodies.rs",
        "tuned/shortlists/update.rs",
        "tuned/shortlists/lists.rs",
        "tuned/shortlists/look.rs",
        "tuned/shortlists/turn.rs",
        "tuned/shortlists/renew.rs",
        "tuned/shortlists/jumps.rs",
        "tuned/shortlists/explain.rs"
    ],
    install: |active, _| active.search = Box::new(Shortlists::default()),
};

/// Takes over from a search that has passed its memory budget.
pub const FALLBACK: &Variant = &SHORTLISTS;

pub fn install_added<S: Search + Default>(active: &mut ActiveVariants, _: Settings) {
    active.search = Box::new(added::AddedSearch::<S>::default());
}

/// A search that can show its work. [`Search`] is public and must stay small, so these methods are
/// in a separate trait.
pub trait SearchVariant: Search {
    /// Draws its index, and the subject's checks. It is called only after `look` on this world.
    fn explain(&self, _subject: Subject, _sketch: &mut dyn Sketch) {}

    /// Whether it costs the same on its second tick as later, so that it needs no warm-up.
    fn is_stateless(&self) -> bool {
        false
    }

    /// How often an added search has asked the scene about factions and status.
    fn questions(&self) -> u64 {
        0
    }

    /// Names the mob that will probably be the subject after the next tick.
    fn watch(&mut self, _mob: Option<Id>) {}
}

impl Default for Box<dyn SearchVariant> {
    fn default() -> Self {
        Box::new(NaiveSearch)
    }
}

/// The variant runs only when mobs look for everyone. Otherwise its index is out of date.
fn explain(active: &ActiveVariants, subject: Subject, sketch: &mut dyn Sketch) {
    match subject.world.scope {
        Scope::Everyone => active.search.explain(subject, sketch),
        Scope::Player => explain_checks(subject, subject.world.mobs.player(), sketch),
        Scope::Off => explain_checks(subject, [], sketch),
    }
}

/// Draws the subject's checks, given the entities that a search offered to it. As in the game, a
/// mob does not check itself, and the player and the dead check nobody.
fn explain_checks(
    subject: Subject,
    offered: impl IntoIterator<Item = Slot>,
    sketch: &mut dyn Sketch,
) {
    let Some(mob) = subject.mob else { return };
    let mut checks = 0;
    if subject.world.scene().looks(mob) {
        for other in offered {
            if other != mob {
                sketch.link(other, Meaning::Checked);
                checks += 1;
            }
        }
    }
    sketch.fact(Fact::Checks, checks);
}
