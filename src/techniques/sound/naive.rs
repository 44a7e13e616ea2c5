//! A new sound object for each request, freed when it has ended.

use throng::{Mixer, Request, Sound, Voice};

// These limits are high. They are only here so that a big battle does not freeze the game or
// fill its memory.
const MAX_PER_TICK: usize = 24;
const MAX_VOICES: usize = 256;
const MAX_BYTES: usize = 64 * 1024 * 1024;

#[derive(Default)]
pub struct NaiveSound {
    voices: Vec<Voice>,
}

impl Sound for NaiveSound {
    fn play(&mut self, requests: &[Request], mixer: &mut Mixer) {
        let now = mixer.now();
        for ended in self.voices.extract_if(.., |voice| voice.has_ended(now)) {
            mixer.free(ended);
        }
        let mut bytes: usize = self.voices.iter().map(Voice::bytes).sum();
        for request in requests.iter().take(MAX_PER_TICK) {
            if self.voices.len() >= MAX_VOICES || bytes > MAX_BYTES {
                break;
            }
            let mut voice = mixer.create(request);
            mixer.play(&mut voice, request);
            bytes += voice.bytes();
            self.voices.push(voice);
        }
    }
}
