//! Turns notes into samples. It uses `libm`, whose results are the same on every machine.

use libm::{exp, pow, sin};
use std::f64::consts::{PI, TAU};

pub const RATE: f64 = 44_100.0;
/// Leaves room for several clips to sound at once.
const PEAK: f64 = 0.7;

#[derive(Clone, Copy)]
pub enum Timbre {
    Pure,
    /// Starts bright and mellows.
    Pluck,
    /// Sustained and buzzy, like a voice or a trumpet.
    Horn,
    /// Its overtones are not whole multiples of its pitch, which is what sounds like metal.
    Bell,
    /// Noise, filtered to a band round the pitch.
    Air,
}

impl Timbre {
    /// Each sine wave as (multiple of the pitch, loudness, how fast it dies away).
    fn partials(self) -> &'static [(f64, f64, f64)] {
        match self {
            Self::Pure => &[(1.0, 1.0, 2.0)],
            Self::Pluck => &[(1.0, 1.0, 2.5), (2.0, 0.5, 5.0), (3.0, 0.3, 8.0), (4.0, 0.15, 12.0)],
            Self::Horn => &[(1.0, 0.7, 0.5), (2.0, 0.4, 0.8), (3.0, 0.25, 1.2), (5.0, 0.08, 2.0)],
            Self::Bell => &[(1.0, 1.0, 3.0), (2.76, 0.35, 6.0), (5.4, 0.1, 12.0)],
            Self::Air => &[],
        }
    }
}

/// Times are in seconds and pitches in hertz.
#[derive(Clone, Copy)]
pub struct Note {
    timbre: Timbre,
    start: f64,
    length: f64,
    attack: f64,
    pitch: f64,
    last_pitch: f64,
    gain: f64,
    /// The depth of the vibrato, as a share of the pitch.
    wobble: f64,
}

pub fn note(timbre: Timbre, pitch: f64, length: f64) -> Note {
    let last_pitch = pitch;
    Note { timbre, start: 0.0, length, attack: 0.004, pitch, last_pitch, gain: 1.0, wobble: 0.0 }
}

impl Note {
    pub fn at(self, start: f64) -> Self {
        Self { start, ..self }
    }

    pub fn slide(self, last_pitch: f64) -> Self {
        Self { last_pitch, ..self }
    }

    pub fn gain(self, gain: f64) -> Self {
        Self { gain, ..self }
    }

    pub fn swell(self, attack: f64) -> Self {
        Self { attack, ..self }
    }

    pub fn wobble(self, wobble: f64) -> Self {
        Self { wobble, ..self }
    }

    fn samples(self) -> impl Iterator<Item = f64> {
        let mut phase = 0.0;
        let mut wind = Wind { seed: self.pitch as u32, ..Wind::default() };
        (0..(self.length * RATE) as u32).map(move |index| {
            let time = f64::from(index) / RATE;
            let progress = time / self.length;
            let vibrato = 1.0 + self.wobble * sin(TAU * 18.0 * time);
            let pitch = self.pitch * pow(self.last_pitch / self.pitch, progress) * vibrato;
            phase += TAU * pitch / RATE;
            let partial = |&(multiple, loudness, decay): &(f64, f64, f64)| {
                sin(phase * multiple) * loudness * exp(-decay * progress)
            };
            let wave = match self.timbre {
                Timbre::Air => wind.blow(pitch) * exp(-2.0 * progress),
                timbre => timbre.partials().iter().map(partial).sum(),
            };
            // A note that began or ended away from zero would click.
            wave * self.gain * (time / self.attack).min(1.0) * (1.0 - progress * progress)
        })
    }
}

/// White noise through a state-variable filter.
#[derive(Default)]
struct Wind {
    seed: u32,
    low: f64,
    band: f64,
    smooth: f64,
}

impl Wind {
    fn blow(&mut self, pitch: f64) -> f64 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let white = f64::from(self.seed as i32) / f64::from(i32::MAX);
        let step = 2.0 * sin(PI * pitch / RATE);
        self.low += step * self.band;
        self.band += step * (white - self.low - 0.5 * self.band);
        self.smooth += step * (self.band - self.smooth);
        // A low band is narrower, and would be quieter without the division.
        self.smooth / step.sqrt()
    }
}

/// Plays the notes together, at the common peak level.
pub fn mix(notes: &[Note]) -> Vec<f64> {
    let end = notes.iter().map(|note| note.start + note.length).fold(0.0, f64::max);
    let mut samples = vec![0.0; ((end + 0.01) * RATE) as usize];
    for note in notes {
        let from_start = &mut samples[(note.start * RATE) as usize..];
        from_start.iter_mut().zip(note.samples()).for_each(|(sum, sample)| *sum += sample);
    }
    let peak = samples.iter().map(|sample| sample.abs()).fold(0.0, f64::max);
    samples.iter().map(|sample| sample * PEAK / peak).collect()
}
