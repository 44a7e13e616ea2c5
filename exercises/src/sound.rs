//! Sound: keep the sound objects in a pool.
//!
//! A voice is a clip that has been decoded, and is ready to play. The code below makes a new voice for
//! each request, and frees it when it has ended. Write a pool with these rules:
//!
//! 1. Skip a request if its clip started less than 6 ticks (0.1 seconds) ago.
//! 2. Else play a voice of that clip again, if one has ended. A voice plays one sound at a time.
//! 3. Else make a new voice. Hold 48 at most. In a full pool, free a voice that has ended. If all are
//!    playing, drop the request, unless it is the player's own: that replaces a mob's sound.
//! 4. Free a voice 30 seconds after its end.
//!
//! - `request.clip()` and `voice.clip()` are `ClipId`s. Both have `is_own()` too.
//! - `mixer.now()`, `voice.started()` and `voice.ends()` are ticks. There are 60 in a second.
//! - `mixer.throttle(request)` tells the game's counters that rule 1 has skipped a request.

use throng::{Mixer, Request, Sound, Voice};

#[derive(Default)]
pub struct SoundPool {
    voices: Vec<Voice>,
}

impl Sound for SoundPool {
    /// Called once in every tick. The player's own requests come first, and then the loudest.
    fn play(&mut self, requests: &[Request], mixer: &mut Mixer) {
        let now = mixer.now();
        for ended in self.voices.extract_if(.., |voice| voice.has_ended(now)) {
            mixer.free(ended);
        }
        for request in requests {
            let mut voice = mixer.create(request);
            mixer.play(&mut voice, request);
            self.voices.push(voice);
        }
    }
}
