//! Path reuse: where does a mob walk?
//!
//! All variants run the same A* in [`astar`], so they pick the same one of two equally short
//! routes. They differ mostly in where they store the visited cells and the finished route.

pub mod astar;
mod collected;
mod naive;
mod open;
mod pictures;
mod reused;
mod table;
mod tuned;

pub use naive::NaivePaths;
pub use pictures::searched_cells;
pub use reused::ReusedPaths;
pub use table::{Paths, Route, RouteTable};
pub use tuned::PackedPaths;

use super::ActiveVariants;
use super::descriptor::{CounterInfo, Descriptor, Headline, Per, Variant, source_files};
use super::settings::Settings;
use crate::measure::{Counter, Phase};
use crate::sim::RouteStore;

pub static DESCRIPTOR: Descriptor = Descriptor {
    name: "paths",
    phase: Phase::Paths,
    counters: &[CounterInfo::new(
        Counter::Searches,
        "searches",
        "routes",
        Per::Second,
        "The routes that are planned.",
    )],
    headline: Headline::Allocations,
    variants: &[&NAIVE, &REUSED, &PACKED, &COLLECTED],
    naive: &NAIVE,
    optimized: &REUSED,
    tuned: &PACKED,
    shared_sources: source_files!["astar.rs"],
    overlays: &["Paths"],
    explain: |active, subject, sketch| pictures::explain(&*active.paths, subject, sketch),
};

const NAIVE: Variant = Variant {
    name: "naive",
    summary: "asks for new memory for each route",
    sources: source_files!["naive.rs"],
    install: install::<NaivePaths>,
};

const REUSED: Variant = Variant {
    name: "reused",
    summary: "reuses the same memory for all routes",
    sources: source_files!["reused.rs"],
    install: install::<ReusedPaths>,
};

const PACKED: Variant = Variant {
    name: "packed",
    summary: "packs each route into 16 bytes, and searches only around walls",
    sources: source_files!["tuned/mod.rs", "tuned/route.rs", "tuned/straight.rs"],
    install: |active, _| active.paths = Box::new(PackedPaths::default()),
};

pub const COLLECTED: Variant = Variant {
    name: "collected",
    summary: "makes new objects for each route, and leaves the old ones to a garbage collector",
    sources: source_files!["collected.rs"],
    install: |active, _| active.paths = Box::new(collected::CollectedPaths { heap: active.heap() }),
};

pub fn install<P: Paths + Default + 'static>(active: &mut ActiveVariants, _: Settings) {
    active.paths = Box::new(RouteTable::<P>::default());
}

impl Default for Box<dyn RouteStore> {
    fn default() -> Self {
        Box::new(RouteTable::<NaivePaths>::default())
    }
}
