//! Skips a clip that has only just started, keeps ended sounds and plays them again.

use super::{Request, Sound, SoundId, Speaker, Voice};
use crate::content::{Tick, ticks};
use crate::measure::{Counter, Counters};
use std::sync::Arc;

/// The same clip twice within this time sounds like one, only louder.
const THROTTLE: Tick = ticks(0.1);
/// An ended sound that nobody has wanted for this long is freed.
pub const EXPIRY: Tick = ticks(30.0);
/// Playing and ended together.
const VOICES: usize = 48;

pub struct Pooled {
    voices: Vec<Voice>,
}

impl Sound for Pooled {
    fn play(
        &mut self,
        requests: &[Request],
        now: Tick,
        speaker: &mut dyn Speaker,
        counters: &mut Counters,
    ) {
        for unwanted in self.voices.extract_if(.., |voice| voice.ends + EXPIRY <= now) {
            speaker.free(unwanted.sound);
            counters[Counter::Expired] += 1;
        }
        for request in requests {
            let same = |voice: &&Voice| Arc::ptr_eq(&voice.clip, &request.clip);
            // Before looking for an ended sound, or a burst of hits would start all of those.
            if self.voices.iter().filter(same).any(|voice| now < voice.started + THROTTLE) {
                counters[Counter::Throttled] += 1;
            } else if let Some(sound) = self
                .reuse(request, now, counters)
                .or_else(|| self.create(request, now, speaker, counters))
            {
                self.voices.push(Voice::start(sound, request, now, speaker, counters));
            } else {
                counters[Counter::Dropped] += 1;
            }
        }
    }

    fn voices(&self) -> &[Voice] {
        &self.voices
    }
}

impl Pooled {
    pub fn new() -> Self {
        Self { voices: Vec::with_capacity(VOICES) }
    }

    /// Takes the sound that ended last, so that those no longer needed do grow old and expire.
    fn reuse(&mut self, request: &Request, now: Tick, counters: &mut Counters) -> Option<SoundId> {
        let at_hand = |voice: &Voice| voice.ends <= now && Arc::ptr_eq(&voice.clip, &request.clip);
        let index = self.voices.iter().rposition(at_hand)?;
        counters[Counter::Reused] += 1;
        Some(self.voices.remove(index).sound)
    }

    /// A full pool gives up its oldest ended sound; for the player's own, even a mob's that plays.
    fn create(
        &mut self,
        request: &Request,
        now: Tick,
        speaker: &mut dyn Speaker,
        counters: &mut Counters,
    ) -> Option<SoundId> {
        if self.voices.len() == VOICES {
            let ended = self.voices.iter().position(|voice| voice.ends <= now);
            let index =
                ended.or_else(|| self.voices.iter().position(|voice| request.own && !voice.own))?;
            speaker.free(self.voices.remove(index).sound);
        }
        counters[Counter::Created] += 1;
        Some(speaker.create(&request.clip))
    }
}
