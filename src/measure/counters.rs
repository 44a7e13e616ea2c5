//! The one table of counters. It feeds the panel, the JSON, the CSV and the docs.

use super::Technique;
use std::ops::{AddAssign, Index, IndexMut};

/// A row of the table.
pub struct About {
    pub technique: Technique,
    pub key: &'static str,
    pub label: &'static str,
    pub unit: &'static str,
    /// A level, such as the voices alive, rather than a total.
    pub is_now: bool,
}

macro_rules! counters {
    ($($name:ident $technique:ident $key:literal $label:literal $unit:literal $is_now:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum Counter { $($name),* }

        impl Counter {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn about(self) -> About {
                match self {
                    $(Self::$name => About {
                        technique: Technique::$technique,
                        key: $key, label: $label, unit: $unit, is_now: $is_now,
                    }),*
                }
            }
        }
    };
}

counters! {
    Checks         Search  "search.checks"   "checks"         "candidates" false,
    Upkeep         Search  "search.upkeep"   "upkeep"         "entries"    false,
    Enters         Search  "search.enters"   "enters"         "events"     false,
    Exits          Search  "search.exits"    "exits"          "events"     false,
    Readbacks      Hover   "hover.readbacks" "GPU reads"      "pixels"     false,
    CacheHits      Hover   "cache.hits"      "cache hits"     "lookups"    false,
    CacheLoads     Hover   "cache.loads"     "loads"          "graphics"   false,
    CacheEvictions Hover   "cache.evictions" "evictions"      "graphics"   false,
    CacheForced    Hover   "cache.forced"    "forced"         "graphics"   false,
    CacheEntries   Hover   "cache.entries"   "entries"        "graphics"   true,
    CacheBytes     Hover   "cache.bytes"     "cache bytes"    "bytes"      true,
    Requested      Sound   "sound.requested" "requested"      "sounds"     false,
    Played         Sound   "sound.played"    "played"         "sounds"     false,
    Throttled      Sound   "sound.throttled" "throttled"      "sounds"     false,
    Dropped        Sound   "sound.dropped"   "dropped"        "sounds"     false,
    Created        Sound   "sound.created"   "created"        "voices"     false,
    Reused         Sound   "sound.reused"    "reused"         "voices"     false,
    Expired        Sound   "sound.expired"   "expired"        "voices"     false,
    Voices         Sound   "sound.voices"    "voices"         "voices"     true,
    Searches       Paths   "paths.searches"  "searches"       "routes"     false,
    Decoded        Packets "packets.decoded" "decoded"        "packets"    false,
    PacketBytes    Packets "packets.bytes"   "packet bytes"   "bytes"      false,
}

impl Counter {
    pub fn of(technique: Technique) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |counter| counter.about().technique == technique)
    }
}

/// A value for each counter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Counters([u64; Counter::ALL.len()]);

impl Index<Counter> for Counters {
    type Output = u64;
    fn index(&self, counter: Counter) -> &u64 {
        &self.0[counter as usize]
    }
}

impl IndexMut<Counter> for Counters {
    fn index_mut(&mut self, counter: Counter) -> &mut u64 {
        &mut self.0[counter as usize]
    }
}

/// Totals add up; a level takes the later value.
impl AddAssign<&Counters> for Counters {
    fn add_assign(&mut self, later: &Self) {
        for &counter in Counter::ALL {
            self[counter] = later[counter] + if counter.about().is_now { 0 } else { self[counter] };
        }
    }
}

impl serde::Serialize for Counters {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(Counter::ALL.iter().map(|&counter| (counter.about().key, self[counter])))
    }
}
