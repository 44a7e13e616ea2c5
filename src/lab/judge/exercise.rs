//! The marks of each exercise. They are counts, so they are the same on every machine.

use super::listener::{POOL, SoundCounts};
use super::verify::TestedMode;
use crate::content::Tick;
use crate::measure::{Counter, Phase, Sample};
use crate::techniques::mode::Settings;
use crate::techniques::{ActiveVariants, Technique, hover, packets, paths, search, sound};

/// By then the lists and the buffers have reached their sizes.
const WARM: Tick = 240;

pub struct Exercise {
    pub name: &'static str,
    pub technique: Technique,
    /// Installs the model answer in the same way as a student's.
    pub model: fn(&mut ActiveVariants, Settings),
    /// The hard scene in which the work is counted, and the first tick that counts.
    pub scene: &'static str,
    pub counted_from: Tick,
    pub marks: &'static [Mark],
}

pub struct Mark {
    pub what: &'static str,
    pub count: fn(&Work) -> u64,
    /// The most that passes, from the counts of the naive variant and of the model answer.
    pub limit: fn(u64, u64) -> u64,
    /// For someone who is over the limit.
    pub advice: &'static str,
}

/// What one mode did in the ticks that count.
pub struct Work {
    total: Sample,
    questions: u64,
    sound: SoundCounts,
    bytes_held: i64,
}

impl Work {
    /// `earlier_questions` are those from before the ticks that count.
    pub fn of(tested: &TestedMode, earlier_questions: u64) -> Self {
        Self {
            total: tested.total,
            questions: tested.sandbox.search_questions() - earlier_questions,
            sound: tested.listener.counts,
            bytes_held: tested.bytes_held,
        }
    }

    fn per_tick(&self, total: u64) -> u64 {
        total / u64::from(self.total.ticks)
    }
}

pub static EXERCISES: [Exercise; 6] = [
    Exercise {
        name: "buckets",
        technique: Technique::Search,
        model: search::install_added::<search::Grid>,
        scene: "field",
        counted_from: WARM,
        marks: &[
            Mark {
                limit: |_, model| 5 * model,
                advice: "Offer each mob only the entities in the buckets that its range touches.",
                ..CHECKS
            },
            Mark {
                what: "allocations a tick",
                count: |work| work.per_tick(work.total[Phase::Search].allocations),
                limit: |_, _| 50,
                advice: "Keep your buckets from tick to tick. `clear` empties a `Vec`, and keeps its memory.",
            },
            MEMORY,
        ],
    },
    Exercise {
        name: "tracker",
        technique: Technique::Search,
        model: search::install_added::<search::Tracker>,
        scene: "field",
        counted_from: WARM,
        marks: &[
            CHECKS,
            Mark {
                what: "questions a tick",
                count: |work| work.per_tick(work.questions),
                limit: |_, _| 800,
                advice: "Each call of `is_exposed`, `are_enemies`, `are_hostile` or `faction` is a \
                         question. Remember the answers, and ask again only after an event.",
            },
            MEMORY,
        ],
    },
    Exercise {
        name: "hover",
        technique: Technique::Hover,
        model: hover::install::<hover::MaskCache>,
        scene: "maps",
        counted_from: 0,
        marks: &[
            Mark {
                what: "GPU reads",
                count: |work| work.total.counters[Counter::Readbacks],
                limit: |_, _| 0,
                advice: "Answer from a mask, which `images.load_mask` makes.",
            },
            Mark {
                what: "masks loaded",
                count: |work| work.total.counters[Counter::CacheLoads],
                limit: |_, model| model + model / 4,
                advice: "Keep each mask until its room is needed, even after a change of map.",
            },
            Mark {
                what: "evicted while needed",
                count: |work| work.total.counters[Counter::CacheForced],
                limit: |_, _| 0,
                advice: "Every map here fits into the cache. `change_map` names the graphics that \
                         the new map needs: evict one of the others.",
            },
            MEMORY,
        ],
    },
    Exercise {
        name: "sound",
        technique: Technique::Sound,
        model: sound::install::<sound::SoundPool>,
        scene: "battle",
        counted_from: 0,
        marks: &[
            Mark {
                what: "repeats within 0.1 s",
                count: |work| work.sound.repeats,
                limit: |_, _| 0,
                advice: "Throttle a clip that started less than 6 ticks ago. Test that before you reuse a voice.",
            },
            Mark {
                what: "voices made",
                count: |work| work.total.counters[Counter::Created],
                limit: |_, model| model + model / 2,
                advice: "Keep a voice that has ended, and play it again for the same clip.",
            },
            Mark {
                what: "plays on a busy voice",
                count: |work| work.sound.overlaps,
                limit: |_, _| 0,
                advice: "Reuse a voice only when it `has_ended`.",
            },
            Mark {
                what: "most voices at once",
                count: |work| work.sound.most_voices as u64,
                limit: |_, _| POOL as u64,
                advice: "When the pool is full, free a voice before you make one.",
            },
            Mark {
                what: "voices after silence",
                count: |work| work.total.counters[Counter::Voices],
                limit: |_, _| 0,
                advice: "Give a voice to `mixer.free` 30 seconds after its end, even in a tick \
                         without requests. Dropping it does not free it.",
            },
            Mark {
                what: "dropped with room",
                count: |work| work.sound.needless_drops,
                limit: |_, _| 0,
                advice: "Drop a request only while 48 voices are playing. Free one that has ended.",
            },
            Mark {
                what: "freed too early",
                count: |work| work.sound.early_frees,
                limit: |_, _| 0,
                advice: "Unless its room is needed, keep a voice for 1,800 ticks after its end.",
            },
        ],
    },
    Exercise {
        name: "paths",
        technique: Technique::Paths,
        model: paths::install::<paths::ReusedPaths>,
        scene: "field",
        counted_from: WARM,
        marks: &[
            Mark {
                what: "allocations",
                count: |work| work.total[Phase::Paths].allocations,
                limit: |naive, _| naive / 20,
                advice: "Keep the open set, the visited cells and each walker's steps. Empty them, \
                         and make no new ones. `collect` and `to_vec` allocate too.",
            },
            MEMORY,
        ],
    },
    Exercise {
        name: "packets",
        technique: Technique::Packets,
        model: packets::install::<packets::ReusedPackets>,
        scene: "chat",
        counted_from: WARM,
        marks: &[
            Mark {
                what: "allocations",
                count: |work| work.total[Phase::Packets].allocations,
                limit: |_, model| model + 10,
                advice: "Keep one packet of each kind, and write into its fields. A `String` keeps \
                         its memory after `clear`, and loses it when you assign a new one.",
            },
            MEMORY,
        ],
    },
];

const CHECKS: Mark = Mark {
    what: "checks a tick",
    count: |work| work.per_tick(work.total.counters[Counter::Checks]),
    limit: |_, model| 2 * model,
    advice: "Offer each mob only the enemies near it that can be seen. Take the others off its list.",
};

const MEMORY: Mark = Mark {
    what: "KB that the game holds",
    count: |work| work.bytes_held.max(0) as u64 / 1024,
    limit: |_, model| model + 1024,
    advice: "Something is far larger than it must be, or grows without end.",
};
