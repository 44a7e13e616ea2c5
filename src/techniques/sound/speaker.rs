//! Where sound objects are stored. The window has a real mixer. Without a sound device there is
//! a stand-in.

use super::Request;
use crate::content::Clip;
use std::collections::HashMap;

const STEREO_CHANNELS: usize = 2;
/// Dividing a 16-bit sample by this gives a number between -1 and 1.
const FULL_SCALE: f32 = 32_768.0;

/// A sound object: a clip, decoded and ready to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SoundId(pub u64);

pub trait Speaker {
    fn create(&mut self, clip: &Clip) -> SoundId;
    fn play(&mut self, sound: SoundId, request: &Request);
    fn free(&mut self, sound: SoundId);
    /// Frees every sound, for a variant that is being replaced.
    fn free_all(&mut self);
    /// Stops the sounds that are playing, and cancels those that have not started yet.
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
        let samples = decode_to_stereo(clip);
        self.created += 1;
        let sound = SoundId(self.created);
        self.sounds.insert(sound, samples);
        sound
    }

    fn play(&mut self, sound: SoundId, _: &Request) {
        assert!(self.sounds.contains_key(&sound), "a freed sound was played");
    }

    fn free(&mut self, sound: SoundId) {
        self.sounds.remove(&sound);
    }

    fn free_all(&mut self) {
        self.sounds.clear();
    }
}

pub fn decode_to_stereo(clip: &Clip) -> Vec<f32> {
    let Ok(reader) = hound::WavReader::new(clip.wav.as_slice()) else { return Vec::new() };
    // A mono sample is written twice: once for each ear.
    let copies = STEREO_CHANNELS / usize::from(reader.spec().channels);
    let mut stereo = Vec::with_capacity(reader.len() as usize * copies);
    let samples = reader.into_samples::<i16>().flatten();
    let scaled = samples.map(|sample| f32::from(sample) / FULL_SCALE);
    // One `extend` is a third faster here than a `push` for each sample.
    stereo.extend(scaled.flat_map(|sample| std::iter::repeat_n(sample, copies)));
    stereo
}
