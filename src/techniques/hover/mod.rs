//! Hover: whose name shows under the cursor?

mod cached;
pub(super) mod mask;
mod naive;
mod pixels;
mod running;

pub use cached::MaskCache;
pub use mask::{AlphaBits, Mask};
pub use naive::NaiveHover;
pub use pixels::{Decoded, Pixels};
pub use running::{Hover, Images, RunningHover};

use super::ActiveVariants;
use super::descriptor::{CounterInfo, Descriptor, Headline, Per, Variant, source_files};
use super::settings::Settings;
use crate::content::{Area, Graphic, Point};
use crate::measure::{Counter, Phase};
use crate::pose::{self, Pose};
use crate::sim::{Nearby, Slot, World};
use std::sync::Arc;

pub static DESCRIPTOR: Descriptor = Descriptor {
    name: "hover",
    phase: Phase::Hover,
    counters: &[
        CounterInfo::new(
            Counter::Readbacks,
            "GPU reads",
            "pixels",
            Per::Frame,
            "The pixels that are read back from the graphics card. Point at a mob to see it.",
        ),
        CounterInfo::new(
            Counter::CacheHits,
            "cache hits",
            "lookups",
            Per::Frame,
            "How often the cache already had the mask that was needed.",
        ),
        CounterInfo::new(
            Counter::CacheLoads,
            "loads",
            "graphics",
            Per::Total,
            "The masks that were made from an image and put into the cache.",
        ),
        CounterInfo::new(
            Counter::CacheEvictions,
            "evictions",
            "graphics",
            Per::Total,
            "The masks that were removed from the cache to make room.",
        ),
        CounterInfo::new(
            Counter::CacheForced,
            "forced",
            "graphics",
            Per::Total,
            "The masks that were removed although this map still uses them.",
        ),
        CounterInfo::new(
            Counter::CacheEntries,
            "entries",
            "graphics",
            Per::Now,
            "The masks in the cache.",
        ),
        CounterInfo::new(
            Counter::CacheBytes,
            "cache bytes",
            "bytes",
            Per::Now,
            "The memory that the cache's masks take.",
        ),
    ],
    headline: Headline::Counter(Counter::Readbacks, "GPU reads a frame"),
    variants: &[&NAIVE, &CACHED],
    naive: &NAIVE,
    optimized: &CACHED,
    tuned: &CACHED,
    shared_sources: &[],
    overlays: &["Hover", "Eviction"],
    explain: |active, _, sketch| active.hover.explain(sketch),
};

const NAIVE: Variant = Variant {
    name: "naive",
    summary: "waits for the graphics card to give back a pixel",
    sources: source_files!["naive.rs"],
    install: install::<NaiveHover>,
};

const CACHED: Variant = Variant {
    name: "cached",
    summary: "looks the pixel up in a cache",
    sources: source_files!["cached.rs"],
    install: install::<MaskCache>,
};

pub fn install<H: Hover + Default + 'static>(active: &mut ActiveVariants, settings: Settings) {
    active.hover = RunningHover::new(Box::new(H::default()), settings.cache);
}

impl Default for RunningHover {
    fn default() -> Self {
        Self::new(Box::new(NaiveHover), Settings::default().cache)
    }
}

/// The topmost mob whose pixel under `cursor` passes `is_hit`.
///
/// `candidates` is working memory: the depth and slot of each mob whose rectangle is under the
/// cursor. With room for every mob in it, this does not allocate.
pub fn mob_under(
    world: &World,
    nearby: &Nearby,
    cursor: Point,
    blend: f32,
    candidates: &mut Vec<(i32, Slot)>,
    mut is_hit: impl FnMut(&Arc<Graphic>, (u32, u32)) -> bool,
) -> Option<Slot> {
    candidates.clear();
    for slot in nearby.around(Area::around(cursor, pose::reach(world))) {
        let pose = Pose::of(world, slot, blend);
        let is_player = world.mobs.player() == Some(slot);
        if pose.area.contains(cursor) && pose::is_drawn(world, slot) && !is_player {
            candidates.push((pose::depth(pose.foot), slot));
        }
    }

    // Sorted, they are in drawing order, so the last one is on top.
    candidates.sort_unstable();
    for &(_, slot) in candidates.iter().rev() {
        let pose = Pose::of(world, slot, blend);
        if let Some(texel) = pose.texel_at(cursor)
            && is_hit(pose.graphic, texel)
        {
            return Some(slot);
        }
    }
    None
}
