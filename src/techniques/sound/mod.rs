//! Sound pooling: what does a hit cost?
//!
//! All variants get the same requests and run on game time, so their counts are the same in
//! every run.

mod naive;
mod pooled;
mod preloaded;
mod requests;
mod running;
mod speaker;

pub use naive::NaiveSound;
pub use pooled::{EXPIRY, SoundPool};
pub use requests::{ClipId, Request, gather};
pub use running::{HeldVoice, Mixer, RunningSound, Sound, Voice};
pub use speaker::{Silent, SoundId, Speaker, decode_to_stereo};

use super::ActiveVariants;
use super::descriptor::{CounterInfo, Descriptor, Headline, Per, Variant, source_files};
use super::settings::Settings;
use crate::measure::{Counter, Phase};

pub static DESCRIPTOR: Descriptor = Descriptor {
    name: "sound",
    phase: Phase::Sound,
    counters: &[
        CounterInfo::new(
            Counter::Requested,
            "requested",
            "sounds",
            Per::Second,
            "The sounds that the game asks for, near enough to be heard.",
        ),
        CounterInfo::new(
            Counter::Played,
            "played",
            "sounds",
            Per::Second,
            "The sounds that start to play.",
        ),
        CounterInfo::new(
            Counter::Throttled,
            "throttled",
            "sounds",
            Per::Second,
            "The sounds that are skipped, because the same clip has just started.",
        ),
        CounterInfo::new(
            Counter::Dropped,
            "dropped",
            "sounds",
            Per::Second,
            "The sounds that are skipped, because too many are playing.",
        ),
        CounterInfo::new(
            Counter::Created,
            "created",
            "voices",
            Per::Second,
            "The new sound objects. Each is a decoded copy of a clip.",
        ),
        CounterInfo::new(
            Counter::Reused,
            "reused",
            "voices",
            Per::Second,
            "The sound objects that had ended, and are played again.",
        ),
        CounterInfo::new(
            Counter::Expired,
            "expired",
            "voices",
            Per::Second,
            "The sound objects that are freed, because nobody used them.",
        ),
        CounterInfo::new(
            Counter::Voices,
            "voices",
            "voices",
            Per::Now,
            "The sound objects that exist, playing or not.",
        ),
    ],
    headline: Headline::Counter(Counter::Created, "sounds made a second"),
    variants: &[&NAIVE, &POOLED, &PRELOADED],
    naive: &NAIVE,
    optimized: &POOLED,
    tuned: &POOLED,
    shared_sources: &[],
    overlays: &["Sound"],
    explain: |_, _, _| {},
};

const NAIVE: Variant = Variant {
    name: "naive",
    summary: "makes a new sound object for each hit",
    sources: source_files!["naive.rs"],
    install: install::<NaiveSound>,
};

const POOLED: Variant = Variant {
    name: "pooled",
    summary: "skips repeated sounds, and reuses those that have ended",
    sources: source_files!["pooled.rs"],
    install: install::<SoundPool>,
};

const PRELOADED: Variant = Variant {
    name: "preloaded",
    summary: "decodes each clip once, and plays it for every request",
    sources: source_files!["preloaded.rs"],
    install: install::<preloaded::PreloadedSound>,
};

pub fn install<S: Sound + Default + 'static>(active: &mut ActiveVariants, _: Settings) {
    active.sound = RunningSound::new(Box::new(S::default()));
}

impl Default for RunningSound {
    fn default() -> Self {
        Self::new(Box::new(NaiveSound::default()))
    }
}
