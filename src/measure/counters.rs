//! The things that are counted. A technique's descriptor says how to show its counters.

use enum_map::{Enum, EnumMap};
use std::ops::{AddAssign, Index, IndexMut};
use strum::{EnumIter, IntoStaticStr};

/// Reports list the counters in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumIter, IntoStaticStr)]
pub enum Counter {
    #[strum(serialize = "search.checks")]
    Checks,
    #[strum(serialize = "search.upkeep")]
    Upkeep,
    #[strum(serialize = "search.enters")]
    Enters,
    #[strum(serialize = "search.exits")]
    Exits,
    #[strum(serialize = "hover.readbacks")]
    Readbacks,
    #[strum(serialize = "cache.hits")]
    CacheHits,
    #[strum(serialize = "cache.loads")]
    CacheLoads,
    #[strum(serialize = "cache.evictions")]
    CacheEvictions,
    #[strum(serialize = "cache.forced")]
    CacheForced,
    #[strum(serialize = "cache.entries")]
    CacheEntries,
    #[strum(serialize = "cache.bytes")]
    CacheBytes,
    #[strum(serialize = "sound.requested")]
    Requested,
    #[strum(serialize = "sound.played")]
    Played,
    #[strum(serialize = "sound.throttled")]
    Throttled,
    #[strum(serialize = "sound.dropped")]
    Dropped,
    #[strum(serialize = "sound.created")]
    Created,
    #[strum(serialize = "sound.reused")]
    Reused,
    #[strum(serialize = "sound.expired")]
    Expired,
    #[strum(serialize = "sound.voices")]
    Voices,
    #[strum(serialize = "paths.searches")]
    Searches,
    #[strum(serialize = "packets.decoded")]
    Decoded,
    #[strum(serialize = "packets.bytes")]
    PacketBytes,
    #[strum(serialize = "heap.objects")]
    HeapObjects,
    #[strum(serialize = "heap.live")]
    LiveObjects,
    #[strum(serialize = "heap.garbage")]
    Garbage,
    #[strum(serialize = "heap.collections")]
    Collections,
}

impl Counter {
    /// Its name in JSON, in CSV and in lesson files.
    pub fn key(self) -> &'static str {
        self.into()
    }

    /// A level says how many there are now. Every other counter is a total.
    pub fn is_level(self) -> bool {
        matches!(
            self,
            Self::CacheEntries
                | Self::CacheBytes
                | Self::Voices
                | Self::HeapObjects
                | Self::LiveObjects
        )
    }
}

/// A value for each counter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counters(EnumMap<Counter, u64>);

impl Index<Counter> for Counters {
    type Output = u64;

    #[inline]
    fn index(&self, counter: Counter) -> &u64 {
        &self.0[counter]
    }
}

impl IndexMut<Counter> for Counters {
    #[inline]
    fn index_mut(&mut self, counter: Counter) -> &mut u64 {
        &mut self.0[counter]
    }
}

/// Totals add up; a level takes the later value.
impl AddAssign<&Counters> for Counters {
    fn add_assign(&mut self, later: &Self) {
        for (counter, value) in &mut self.0 {
            if counter.is_level() {
                *value = later[counter];
            } else {
                *value += later[counter];
            }
        }
    }
}

impl serde::Serialize for Counters {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(counter, value)| (counter.key(), value)))
    }
}
