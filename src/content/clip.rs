//! Sound clips: checked, and converted once to the plain WAV that the mixer can take.

use super::{Tick, limits, ticks};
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

/// Decoded sound, one list of samples for each channel.
struct Audio {
    rate: u32,
    channels: Vec<Vec<f32>>,
}

impl Clip {
    pub fn new(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let audio = match bytes {
            [b'R', b'I', b'F', b'F', ..] => read_wav(bytes)?,
            [b'O', b'g', b'g', b'S', ..] => read_ogg(bytes)?,
            _ => return Err("not a WAV or OGG Vorbis file".to_owned()),
        };
        if audio.channels[0].is_empty() {
            return Err("it holds no sound".to_owned());
        }
        let channels = resample(audio)?;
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

impl Audio {
    /// Takes interleaved samples. More than two channels are mixed down to one.
    fn collect(
        rate: u32,
        channels: usize,
        samples: impl Iterator<Item = Result<f32, String>>,
    ) -> Result<Self, String> {
        if channels == 0 || !(1000..=768_000).contains(&rate) {
            return Err(format!("{channels} channels at {rate} Hz is not a playable format"));
        }
        let kept = if channels > 2 { 1 } else { channels };
        let mut audio = Self { rate, channels: vec![Vec::new(); kept] };
        for (index, sample) in samples.enumerate() {
            let (frame, sample) = (index / channels, sample?);
            if frame > (limits::CLIP_SECONDS * rate) as usize {
                return Err(format!("it is longer than the limit of {} s", limits::CLIP_SECONDS));
            } else if !sample.is_finite() {
                return Err(format!("sample {frame} is not a number"));
            }
            audio.channels.iter_mut().for_each(|channel| channel.resize(frame + 1, 0.0));
            audio.channels[index % kept][frame] += sample * kept as f32 / channels as f32;
        }
        Ok(audio)
    }
}

fn read_wav(bytes: &[u8]) -> Result<Audio, String> {
    let invalid = |error: hound::Error| format!("not a usable WAV file ({error})");
    let reader = hound::WavReader::new(bytes).map_err(invalid)?;
    let spec = reader.spec();
    let (rate, channels) = (spec.sample_rate, usize::from(spec.channels));
    if spec.sample_format == hound::SampleFormat::Float {
        return Audio::collect(rate, channels, reader.into_samples().map(|s| s.map_err(invalid)));
    }
    let full = 2.0_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples = reader.into_samples::<i32>().map(|s| Ok(s.map_err(invalid)? as f32 / full));
    Audio::collect(rate, channels, samples)
}

fn read_ogg(bytes: &[u8]) -> Result<Audio, String> {
    let invalid = |error: lewton::VorbisError| format!("not a usable OGG Vorbis file ({error})");
    let mut reader =
        lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes)).map_err(invalid)?;
    let (rate, channels) = (reader.ident_hdr.audio_sample_rate, reader.ident_hdr.audio_channels);
    let packets = std::iter::from_fn(|| reader.read_dec_packet_itl().transpose());
    let samples = packets.flat_map(|packet| match packet {
        Ok(samples) => samples.into_iter().map(|s| Ok(f32::from(s) / 32_768.0)).collect(),
        Err(error) => vec![Err(invalid(error))],
    });
    Audio::collect(rate, channels.into(), samples)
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
