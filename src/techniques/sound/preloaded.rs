//! Each clip is decoded once, when a map begins, and every request plays that one sound object.
//!
//! To use it in another game, your engine must be able to play one object many times at once.
//!
//! It does not pay if the decoded clips are too large to keep. And it skips nothing, so a big battle
//! is as loud as all its blows together.

use std::collections::BTreeMap;
use throng::{ClipId, Mixer, Request, Sound, Voice};

#[derive(Default)]
pub struct PreloadedSound {
    voices: BTreeMap<ClipId, Voice>,
}

impl Sound for PreloadedSound {
    fn change_map(&mut self, clips: &[Request], mixer: &mut Mixer) {
        let mut old_voices = std::mem::take(&mut self.voices);
        for request in clips {
            let voice = old_voices.remove(&request.clip()).unwrap_or_else(|| mixer.create(request));
            self.voices.insert(request.clip(), voice);
        }
        for unused in old_voices.into_values() {
            mixer.free(unused);
        }
    }

    fn play(&mut self, requests: &[Request], mixer: &mut Mixer) {
        for request in requests {
            if let Some(voice) = self.voices.get_mut(&request.clip()) {
                mixer.play(voice, request);
            }
        }
    }
}
