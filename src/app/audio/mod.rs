//! The real speaker: quad-snd, behind a limiter that it lacks.

mod device;

use crate::content::{Clip, TICKS_PER_SECOND};
use crate::measure::clock;
use crate::techniques::sound::{Request, SoundId, Speaker};
use quad_snd::{AudioContext, PlaySoundParams, Playback, Sound};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

/// The shares of full scale that the mobs' sounds and the player's own may fill. Sounds that start
/// in one block of the mixer add up peak on peak, so only a bound on the sum of peaks is safe.
const HEADROOM: [f32; 2] = [0.5, 0.45];
/// How late the mixer may start a sound, in seconds.
const LAG: f64 = 0.25;

pub struct Mixer {
    context: AudioContext,
    sounds: HashMap<SoundId, Sound>,
    created: u64,
    playing: Vec<Playing>,
    volume: f32,
}

/// The sandbox plays through it, and the volume control turns it down.
pub type SharedMixer = Rc<RefCell<Mixer>>;

struct Playing {
    sound: SoundId,
    /// None until the limiter has made room for it and, in a browser, until it has loaded.
    playback: Option<Playback>,
    own: bool,
    volume: f32,
    peak: f32,
    /// What the limiter has left it. It only falls: a tail that swelled again would be heard.
    gain: f32,
    /// By the clock and not by ticks, because the mixer plays on when the game slows.
    ends: f64,
}

impl Mixer {
    /// Nothing if there is no sound device that will do.
    pub fn open() -> Option<SharedMixer> {
        let context = device::works().then(AudioContext::new)?;
        let (sounds, playing) = Default::default();
        Some(Rc::new(RefCell::new(Self { context, sounds, created: 0, playing, volume: 0.0 })))
    }

    pub fn live_sounds(&self) -> usize {
        self.sounds.len()
    }

    /// From 0 to 1. At 0 nothing is left that could be heard later.
    pub fn set_volume(&mut self, volume: f32) {
        if volume == 0.0 {
            self.stop(|_| true);
        }
        if std::mem::replace(&mut self.volume, volume) != volume {
            self.playing.iter().for_each(|playing| playing.apply(&self.context, volume));
        }
    }

    fn stop(&mut self, which: impl Fn(&Playing) -> bool) {
        let stopped = self.playing.extract_if(.., |playing| which(playing));
        stopped
            .filter_map(|playing| playing.playback)
            .for_each(|playback| playback.stop(&self.context));
    }

    /// Turns down what plays before it starts what waits, so that the sum is never too loud.
    fn limit_and_start(&mut self) {
        let mut loads = [0.0; 2];
        for playing in &self.playing {
            loads[usize::from(playing.own)] += playing.volume * playing.peak;
        }
        // In steps, so that a steady battle does not retune every sound on every tick.
        let gains = [0, 1]
            .map(|i| ((HEADROOM[i] / loads[i]).min(1.0).log2() * 3.0).floor() / 3.0)
            .map(f32::exp2);
        for playing in &mut self.playing {
            if gains[usize::from(playing.own)] < playing.gain {
                playing.gain = gains[usize::from(playing.own)];
                playing.apply(&self.context, self.volume);
            }
        }
        for playing in self.playing.iter_mut().filter(|playing| playing.playback.is_none()) {
            let params = PlaySoundParams { looped: false, volume: playing.level(self.volume) };
            let sound = self.sounds.get(&playing.sound).filter(|sound| device::is_loaded(sound));
            playing.playback = sound.map(|sound| sound.play(&self.context, params));
        }
    }
}

impl Playing {
    fn level(&self, master: f32) -> f32 {
        self.volume * self.gain * master
    }

    fn apply(&self, context: &AudioContext, master: f32) {
        self.playback.iter().for_each(|playback| playback.set_volume(context, self.level(master)));
    }
}

impl Speaker for SharedMixer {
    fn create(&mut self, clip: &Clip) -> SoundId {
        let mixer = &mut *self.borrow_mut();
        mixer.created += 1;
        mixer.sounds.insert(SoundId(mixer.created), Sound::load(&mixer.context, &clip.wav));
        SoundId(mixer.created)
    }

    fn play(&mut self, sound: SoundId, Request { clip, volume, own }: &Request) {
        let mut mixer = self.borrow_mut();
        if mixer.volume > 0.0 {
            let ends = clock::now() + f64::from(clip.length) / f64::from(TICKS_PER_SECOND) + LAG;
            let (own, volume, peak) = (*own, *volume, clip.peak);
            mixer.playing.push(Playing {
                sound,
                playback: None,
                own,
                volume,
                peak,
                gain: 1.0,
                ends,
            });
        }
    }

    fn free(&mut self, sound: SoundId) {
        let mixer = &mut *self.borrow_mut();
        mixer.stop(|playing| playing.sound == sound);
        mixer.sounds.remove(&sound).into_iter().for_each(|sound| sound.delete(&mixer.context));
    }

    fn free_all(&mut self) {
        let mixer = &mut *self.borrow_mut();
        mixer.stop(|_| true);
        mixer.sounds.drain().for_each(|(_, sound)| sound.delete(&mixer.context));
    }

    fn silence(&mut self) {
        self.borrow_mut().stop(|_| true);
    }

    fn flush(&mut self) {
        let (mut mixer, now) = (self.borrow_mut(), clock::now());
        mixer.stop(|playing| playing.ends < now);
        mixer.limit_and_start();
    }
}
