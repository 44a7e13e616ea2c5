//! Keeps the sounds that have ended and plays them again. Skips a clip that has only just started.
//!
//! To use it in another game, you need to know when a sound ends, and which sounds are the player's.
//!
//! It does not pay if your game has few clips and can play one object many times at once: then load
//! each clip once. And it can reuse only a sound that has ended, so a very long clip that starts
//! often is decoded again each time.

use throng::{Mixer, Request, Sound, Tick, Voice, ticks};

/// The same clip twice within this time sounds like one, only louder.
const THROTTLE: Tick = ticks(0.1);
/// An ended sound that has not been reused for this long is freed.
pub const EXPIRY: Tick = ticks(30.0);
/// The size of the pool: playing and ended sounds together.
const MAX_VOICES: usize = 48;

#[derive(Default)]
pub struct SoundPool {
    /// In the order in which they last started.
    voices: Vec<Voice>,
}

impl Sound for SoundPool {
    fn play(&mut self, requests: &[Request], mixer: &mut Mixer) {
        let now = mixer.now();
        for expired in self.voices.extract_if(.., |voice| voice.ends() + EXPIRY <= now) {
            mixer.free(expired);
        }
        for request in requests {
            // This test comes first. Otherwise a burst of hits would restart every ended sound.
            if self.has_just_started(request, now) {
                mixer.throttle(request);
            } else if let Some(voice) = self.take_ended(request, now) {
                self.start(voice, request, mixer);
            } else if self.make_room(request, mixer) {
                let voice = mixer.create(request);
                self.start(voice, request, mixer);
            }
        }
    }
}

impl SoundPool {
    fn start(&mut self, mut voice: Voice, request: &Request, mixer: &mut Mixer) {
        mixer.play(&mut voice, request);
        self.voices.push(voice);
    }

    fn has_just_started(&self, request: &Request, now: Tick) -> bool {
        let is_new = |voice: &Voice| now < voice.started() + THROTTLE;
        self.voices.iter().any(|voice| voice.clip() == request.clip() && is_new(voice))
    }

    /// Takes the sound that ended last, so that the spare ones stay unused and expire.
    fn take_ended(&mut self, request: &Request, now: Tick) -> Option<Voice> {
        let is_reusable = |voice: &Voice| voice.has_ended(now) && voice.clip() == request.clip();
        let index = self.voices.iter().rposition(is_reusable)?;
        Some(self.voices.remove(index))
    }

    /// Returns whether there is room for a new sound. A full pool frees its oldest ended sound.
    /// If none has ended, the player's own sound may replace a mob's that is still playing.
    fn make_room(&mut self, request: &Request, mixer: &mut Mixer) -> bool {
        if self.voices.len() < MAX_VOICES {
            return true;
        }
        let mut to_free = self.voices.iter().position(|voice| voice.has_ended(mixer.now()));
        if to_free.is_none() && request.is_own() {
            to_free = self.voices.iter().position(|voice| !voice.is_own());
        }
        let Some(index) = to_free else { return false };
        mixer.free(self.voices.remove(index));
        true
    }
}
