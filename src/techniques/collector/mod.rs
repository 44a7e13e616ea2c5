//! The garbage collector behind `paths=collected` and `packets=collected`. It is the problem that
//! reuse solves, and not one of the five optimizations. In other modes it does not exist.

mod full;
mod heap;
mod incremental;

pub use heap::Heap;

use super::descriptor::{CounterInfo, Descriptor, Headline, Per, Variant, source_files};
use crate::measure::{Counter, Phase};

pub static DESCRIPTOR: Descriptor = Descriptor {
    name: "collector",
    phase: Phase::Collect,
    counters: &[
        CounterInfo::new(
            Counter::HeapObjects,
            "objects",
            "objects",
            Per::Now,
            "All objects on the collected heap: the live ones and the garbage.",
        ),
        CounterInfo::new(
            Counter::LiveObjects,
            "live",
            "objects",
            Per::Now,
            "The objects that were left after the last collection.",
        ),
        CounterInfo::new(
            Counter::Garbage,
            "garbage",
            "objects",
            Per::Total,
            "The objects that the collector has freed.",
        ),
        CounterInfo::new(
            Counter::Collections,
            "collections",
            "collections",
            Per::Total,
            "How often the collector has walked all live objects.",
        ),
    ],
    headline: Headline::Counter(Counter::HeapObjects, "objects on the heap"),
    variants: &[&FULL, &INCREMENTAL],
    naive: &FULL,
    optimized: &FULL,
    tuned: &FULL,
    shared_sources: source_files!["heap.rs"],
    overlays: &[],
    explain: |_, _, _| {},
};

const FULL: Variant = Variant {
    name: "full",
    summary: "stops the game until all garbage is freed",
    sources: source_files!["full.rs"],
    install: |active, _| active.collector = full::PACING,
};

const INCREMENTAL: Variant = Variant {
    name: "incremental",
    summary: "frees a little garbage in each tick",
    sources: source_files!["incremental.rs"],
    install: |active, _| active.collector = incremental::PACING,
};
