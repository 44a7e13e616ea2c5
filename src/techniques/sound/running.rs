//! The game's side of a sound variant. It counts what the variant does, and lists the sound objects
//! that it holds. So a variant reports nothing itself, and any pool can be drawn.

use super::pooled::EXPIRY;
use super::requests::{ClipId, Request, one_for_each_clip};
use super::speaker::{SoundId, Speaker};
use crate::content::{Clip, Tick, ticks};
use crate::measure::{Counter, Counters};
use crate::sim::World;
use std::sync::Arc;

/// A sound counts as playing for this long after its end. The mixer works in blocks, so it
/// starts a sound late. Freeing the sound on time would cut off its last part.
const MIXER_LAG: Tick = ticks(0.2);
/// More than any built-in variant holds. So the game's own list never grows.
const USUAL_MOST_VOICES: usize = 512;

/// Decides which sounds are played, and on which sound objects.
pub trait Sound {
    /// Called once a tick. The player's own requests come first, and then the loudest.
    fn play(&mut self, requests: &[Request], mixer: &mut Mixer);

    /// Called first, and when a map begins, with one example of a request for each clip of the map.
    fn change_map(&mut self, _clips: &[Request], _mixer: &mut Mixer) {}
}

/// A sound object: one clip, decoded and ready to play. It takes memory until [`Mixer::free`].
pub struct Voice(HeldVoice);

/// What the game knows about a sound object, and the last time that it was played.
#[derive(Clone, Debug)]
pub struct HeldVoice {
    pub sound: SoundId,
    pub clip: Arc<Clip>,
    pub started: Tick,
    pub ends: Tick,
    pub own: bool,
    has_played: bool,
}

impl HeldVoice {
    pub fn playing(sound: SoundId, request: &Request, now: Tick) -> Self {
        let clip = request.clip.clone();
        let ends = now + clip.length + MIXER_LAG;
        Self { sound, clip, started: now, ends, own: request.own, has_played: true }
    }
}

impl Voice {
    /// The one clip that it can play.
    pub fn clip(&self) -> ClipId {
        ClipId::of(&self.0.clip)
    }

    /// When it was last played.
    pub fn started(&self) -> Tick {
        self.0.started
    }

    /// When that play is over.
    pub fn ends(&self) -> Tick {
        self.0.ends
    }

    /// Whether it is silent.
    pub fn has_ended(&self, now: Tick) -> bool {
        self.0.ends <= now
    }

    /// Whether its last play was the player's own sound.
    pub fn is_own(&self) -> bool {
        self.0.own
    }

    /// The size of its clip.
    pub fn bytes(&self) -> usize {
        self.0.clip.wav.len()
    }
}

/// Makes, plays and frees sound objects. The game counts each call.
pub struct Mixer<'a> {
    now: Tick,
    speaker: &'a mut dyn Speaker,
    counters: &'a mut Counters,
    held: &'a mut Vec<HeldVoice>,
}

impl Mixer<'_> {
    /// The game's time. There are 60 ticks in a second.
    pub fn now(&self) -> Tick {
        self.now
    }

    /// Decodes the request's clip into a new sound object. This is slow.
    pub fn create(&mut self, request: &Request) -> Voice {
        self.counters[Counter::Created] += 1;
        let voice = HeldVoice {
            sound: self.speaker.create(&request.clip),
            clip: request.clip.clone(),
            started: self.now,
            ends: self.now,
            own: false,
            has_played: false,
        };
        self.held.push(voice.clone());
        Voice(voice)
    }

    /// Starts a sound. If the voice is still playing, both plays are heard.
    ///
    /// # Panics
    ///
    /// If the voice has another clip than the request.
    pub fn play(&mut self, voice: &mut Voice, request: &Request) {
        let Voice(voice) = voice;
        let (wanted, got) = (&request.clip, &voice.clip);
        assert!(
            Arc::ptr_eq(wanted, got),
            "a request for the clip {:?} was played on a voice of the clip {:?}",
            wanted.name,
            got.name
        );
        self.speaker.play(voice.sound, request);
        self.counters[Counter::Played] += 1;
        self.counters[Counter::Reused] += u64::from(voice.has_played);
        *voice = HeldVoice::playing(voice.sound, request, self.now);
        self.forget(voice.sound);
        self.held.push(voice.clone());
    }

    /// Gives a sound object's memory back. If it is still playing, it is cut off.
    pub fn free(&mut self, Voice(voice): Voice) {
        self.counters[Counter::Expired] += u64::from(voice.ends + EXPIRY <= self.now);
        self.speaker.free(voice.sound);
        self.forget(voice.sound);
    }

    /// Says that a request is skipped because its clip has only just started. Any other request that
    /// is not played counts as dropped.
    pub fn throttle(&mut self, _request: &Request) {
        self.counters[Counter::Throttled] += 1;
    }

    fn forget(&mut self, sound: SoundId) {
        if let Some(index) = self.held.iter().rposition(|held| held.sound == sound) {
            self.held.remove(index);
        }
    }
}

pub struct RunningSound {
    variant: Box<dyn Sound>,
    /// In the order in which they last started.
    pub held: Vec<HeldVoice>,
}

impl RunningSound {
    pub fn new(variant: Box<dyn Sound>) -> Self {
        Self { variant, held: Vec::with_capacity(USUAL_MOST_VOICES) }
    }

    pub fn change_map(
        &mut self,
        world: &World,
        speaker: &mut dyn Speaker,
        counters: &mut Counters,
    ) {
        let mut mixer = Mixer { now: world.tick, speaker, counters, held: &mut self.held };
        self.variant.change_map(&one_for_each_clip(&world.level), &mut mixer);
    }

    pub fn play(
        &mut self,
        requests: &[Request],
        now: Tick,
        speaker: &mut dyn Speaker,
        counters: &mut Counters,
    ) {
        let handled =
            |counters: &Counters| counters[Counter::Played] + counters[Counter::Throttled];
        let handled_before = handled(counters);
        self.variant.play(requests, &mut Mixer { now, speaker, counters, held: &mut self.held });
        let requested = requests.len() as u64;
        counters[Counter::Requested] += requested;
        counters[Counter::Dropped] += requested.saturating_sub(handled(counters) - handled_before);
    }
}
