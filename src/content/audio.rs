//! WAV and OGG Vorbis files, decoded to samples.

use super::limits;
use std::io::Cursor;

/// Decoded sound, one list of samples for each channel; never empty.
pub struct Audio {
    pub rate: u32,
    pub channels: Vec<Vec<f32>>,
}

impl Audio {
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        match (bytes.get(..4), bytes.get(8..12)) {
            (Some(b"RIFF"), Some(b"WAVE")) => read_wav(&bytes[12..]),
            (Some(b"OggS"), _) => read_ogg(bytes),
            _ => Err("not a WAV or OGG Vorbis file".to_owned()),
        }
    }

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
            if frame >= (limits::CLIP_SECONDS * rate) as usize {
                return Err(format!("it is longer than the limit of {} s", limits::CLIP_SECONDS));
            } else if !(-1e6..=1e6).contains(&sample) {
                return Err(format!("sample {frame} is {sample}, where full scale is 1"));
            }
            audio.channels.iter_mut().for_each(|channel| channel.resize(frame + 1, 0.0));
            audio.channels[index % kept][frame] += sample * kept as f32 / channels as f32;
        }
        if audio.channels[0].is_empty() { Err("it holds no sound".to_owned()) } else { Ok(audio) }
    }
}

/// Read here because hound refuses 64-bit floats, chunks of odd length and streamed files.
fn read_wav(chunks: &[u8]) -> Result<Audio, String> {
    const INTEGER: u32 = 1;
    const FLOAT: u32 = 3;
    const EXTENSIBLE: u32 = 0xfffe;
    let format = chunk(chunks, "fmt ")?;
    let field = |at: usize, length: usize| {
        let bytes = format.get(at..at + length).ok_or("its `fmt ` chunk is too short");
        bytes.map(|bytes| little_endian(bytes) as u32)
    };
    let (channels, rate, bits) = (field(2, 2)? as usize, field(4, 4)?, field(14, 2)?);
    let width = field(12, 2)? as usize / channels.max(1);
    let extensible = field(0, 2)? == EXTENSIBLE;
    let sample: fn(u64, usize) -> f32 = match (field(if extensible { 24 } else { 0 }, 2)?, width) {
        (INTEGER, 1) => |raw, _| (raw as f32 - 128.0) / 128.0,
        // ALSA's recorder leaves the top byte empty; the standard, the bottom one.
        (INTEGER, 4) if bits == 24 && !extensible => |raw, _| signed(raw, 3),
        (INTEGER, 2..=4) => signed,
        (FLOAT, 4) => |raw, _| f32::from_bits(raw as u32),
        (FLOAT, 8) => |raw, _| f64::from_bits(raw) as f32,
        (kind, _) => {
            let name = match kind {
                INTEGER | FLOAT => format!("{width} bytes wide"),
                2 | 17 => "ADPCM".to_owned(),
                6 => "A-law".to_owned(),
                7 => "µ-law".to_owned(),
                _ => format!("compressed (format {kind})"),
            };
            return Err(format!("its samples are {name}; export it as 16-bit PCM"));
        }
    };
    let samples = chunk(chunks, "data")?.chunks_exact(width);
    Audio::collect(rate, channels, samples.map(|bytes| Ok(sample(little_endian(bytes), width))))
}

fn chunk<'a>(mut chunks: &'a [u8], name: &str) -> Result<&'a [u8], String> {
    /// A program that writes to a pipe cannot know the length, and claims about the most it can.
    const STREAMED: usize = 0x7fff_0000;
    while let Some((head, rest)) = chunks.split_first_chunk::<8>() {
        let length = little_endian(&head[4..]) as usize;
        if &head[..4] == name.as_bytes() {
            let body = if length >= STREAMED { Some(rest) } else { rest.get(..length) };
            return body.ok_or_else(|| format!("the file is cut short in its `{name}` chunk"));
        }
        chunks = rest.get(length.saturating_add(length % 2)..).unwrap_or_default();
    }
    Err(format!("not a whole WAV file: it has no `{name}` chunk"))
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
}

fn signed(raw: u64, width: usize) -> f32 {
    (raw << (32 - 8 * width)) as i32 as f32 / 2_147_483_648.0
}

fn read_ogg(bytes: &[u8]) -> Result<Audio, String> {
    let invalid = |error: lewton::VorbisError| format!("not a whole OGG Vorbis file ({error})");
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
