//! Where sound objects live. The window has a real mixer; without a device there is a stand-in.

use super::Request;
use crate::content::Clip;
use std::collections::HashMap;

/// A sound object: a clip, decoded and ready to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundId(pub u64);

pub trait Speaker {
    fn create(&mut self, clip: &Clip) -> SoundId;
    fn play(&mut self, sound: SoundId, request: &Request);
    fn free(&mut self, sound: SoundId);
    /// Frees every sound, for a variant that is being replaced.
    fn free_all(&mut self);
    /// Stops what plays, and forgets what was about to.
    fn silence(&mut self) {}
    /// This tick's sounds have all been asked for.
    fn flush(&mut self) {}
}

/// The stand-in. It decodes a clip as the mixer would, to stereo floats, so the cost is real.
#[derive(Default)]
pub struct Silent {
    sounds: HashMap<SoundId, Vec<f32>>,
    created: u64,
}

impl Speaker for Silent {
    fn create(&mut self, clip: &Clip) -> SoundId {
        let mut stereo = Vec::new();
        if let Ok(reader) = hound::WavReader::new(clip.wav.as_slice()) {
            let copies = 2 / usize::from(reader.spec().channels);
            stereo.reserve(reader.len() as usize * copies);
            let samples =
                reader.into_samples::<i16>().flatten().map(|sample| f32::from(sample) / 32_768.0);
            stereo.extend(samples.flat_map(|sample| std::iter::repeat_n(sample, copies)));
        }
        self.created += 1;
        self.sounds.insert(SoundId(self.created), stereo);
        SoundId(self.created)
    }

    fn play(&mut self, sound: SoundId, _: &Request) {
        debug_assert!(self.sounds.contains_key(&sound), "a freed sound was played");
    }

    fn free(&mut self, sound: SoundId) {
        self.sounds.remove(&sound);
    }

    fn free_all(&mut self) {
        self.sounds.clear();
    }
}
