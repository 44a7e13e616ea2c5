//! Sound clips: checked, and converted once to the plain WAV that the mixer can take.

use super::{Tick, audio::Audio, ticks};
use rubato::Resampler;
use std::io::Cursor;

/// The mixer's rate. Its own resampling is nearest-neighbour, so clips are converted here.
const RATE: u32 = 44_100;

#[derive(Debug)]
pub struct Clip {
    pub name: String,
    /// 16 bits, mono or stereo, at [`RATE`].
    pub wav: Vec<u8>,
    pub length: Tick,
    /// The largest sample, from 0 to 1.
    pub peak: f32,
}

/// The sounds that belong to the game rather than to a species. A pack replaces one by name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Swing,
    Strike,
    Hurt,
    Fall,
    Revive,
    Alert,
    Hide,
    Reveal,
    Portal,
    Bounty,
    Victory,
    Shockwave,
    Lure,
    Build,
}

impl Cue {
    /// The clips' names, in the order of the cues.
    pub const NAMES: [&str; 14] = [
        "swing",
        "strike",
        "hurt",
        "fall",
        "revive",
        "alert",
        "hide",
        "reveal",
        "portal",
        "bounty",
        "victory",
        "shockwave",
        "lure",
        "build",
    ];
}

impl Clip {
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let channels = resample(Audio::decode(bytes)?)?;
        let frames = channels[0].len();
        let peak = channels.iter().flatten().fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        Ok(Self {
            name: name.to_owned(),
            // Float files, and resampling, can pass full scale: turn those down rather than clip.
            wav: write_wav(&channels, 1.0 / peak.max(1.0)).map_err(|error| error.to_string())?,
            length: ticks(frames as f32 / RATE as f32) + 1,
            peak: peak.min(1.0),
        })
    }
}

fn resample(Audio { rate, mut channels }: Audio) -> Result<Vec<Vec<f32>>, String> {
    if rate == RATE {
        return Ok(channels);
    }
    let ratio = f64::from(RATE) / f64::from(rate);
    let frames = (channels[0].len() as f64 * ratio).ceil() as usize;
    let filter = rubato::SincInterpolationParameters {
        sinc_len: 128,
        f_cutoff: 0.92,
        oversampling_factor: 128,
        interpolation: rubato::SincInterpolationType::Linear,
        window: rubato::WindowFunction::BlackmanHarris2,
    };
    // Silence after the end lets the filter ring out.
    let padded = channels[0].len() + 2 * filter.sinc_len;
    channels.iter_mut().for_each(|channel| channel.resize(padded, 0.0));
    let mut resampler = rubato::SincFixedIn::<f32>::new(ratio, 1.0, filter, padded, channels.len())
        .map_err(|error| error.to_string())?;
    let mut channels = resampler.process(&channels, None).map_err(|error| error.to_string())?;
    channels.iter_mut().for_each(|channel| channel.resize(frames, 0.0));
    Ok(channels)
}

fn write_wav(channels: &[Vec<f32>], gain: f32) -> hound::Result<Vec<u8>> {
    let spec = hound::WavSpec {
        channels: channels.len() as u16,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut wav, spec)?;
    for frame in 0..channels[0].len() {
        for channel in channels {
            writer.write_sample((channel[frame] * gain * 32_767.0) as i16)?;
        }
    }
    writer.finalize()?;
    Ok(wav.into_inner())
}
