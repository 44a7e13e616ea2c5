use super::{assert_cheap, assert_wasteful, assert_wrong, makes};
use crate::techniques::sound::install;
use crate::{ClipId, Mixer, Request, Sound, Tick, Voice};
use std::collections::HashMap;

#[derive(Default)]
pub struct FirstFit {
    voices: Vec<Voice>,
    last_start: HashMap<ClipId, Tick>,
}

impl FirstFit {
    fn is_throttled(&self, request: &Request, now: Tick) -> bool {
        let pause = match () {
            _ if makes("plays each clip once") => 99_999,
            _ if makes("throttles too long") => 30,
            _ if makes("does not throttle") => 0,
            _ => 6,
        };
        let is_it = |clip: ClipId| clip == request.clip() || makes("throttles all clips together");
        self.last_start.iter().any(|(&clip, &start)| is_it(clip) && now < start + pause)
    }

    fn voice_for(&mut self, request: &Request, mixer: &mut Mixer) -> Option<Voice> {
        let now = mixer.now();
        let is_free = |voice: &Voice| voice.has_ended(now) || makes("reuses a busy voice");
        let fits = |voice: &Voice| voice.clip() == request.clip() || makes("reuses any clip");
        let reusable = self.voices.iter().position(|voice| is_free(voice) && fits(voice));
        if let Some(index) = reusable.filter(|_| !makes("never reuses")) {
            return Some(self.voices.remove(index));
        }
        let size = match () {
            _ if makes("is tiny") => 8,
            _ if makes("holds 40") => 40,
            _ => 48,
        };
        if self.voices.len() >= size && !makes("has no limit") {
            let may_cut =
                makes("cuts off for anyone") || (request.is_own() && !makes("drops own sounds"));
            let ended = self.voices.iter().position(|voice| voice.has_ended(now));
            let of_mob = self.voices.iter().position(|voice| may_cut && !voice.is_own());
            mixer.free(self.voices.remove(ended.or(of_mob)?));
        }
        Some(mixer.create(request))
    }
}

impl Sound for FirstFit {
    fn play(&mut self, requests: &[Request], mixer: &mut Mixer) {
        let now = mixer.now();
        let kept = if makes("frees after 5 seconds") { 300 } else { 1800 };
        for expired in self.voices.extract_if(.., |voice| now >= voice.ends() + kept) {
            if !makes("drops voices without freeing them") {
                mixer.free(expired);
            }
        }
        for request in requests {
            if !self.is_throttled(request, now)
                && let Some(mut voice) = self.voice_for(request, mixer)
            {
                mixer.play(&mut voice, request);
                self.voices.push(voice);
                self.last_start.insert(request.clip(), now);
            }
        }
    }
}

#[test]
fn a_pool_that_takes_the_first_voice_that_fits_reaches_the_marks() {
    assert_cheap("sound", install::<FirstFit>);
}

#[test]
fn each_mistake_is_caught_and_explained() {
    assert_wrong(
        "sound",
        install::<FirstFit>,
        &[
            ("plays each clip once", "was not played. It last started"),
            ("throttles too long", "less than 6 ticks ago may be throttled"),
            ("throttles all clips together", "was not played"),
            ("reuses any clip", "was played on a voice of the clip"),
            ("is tiny", "was not played"),
            ("cuts off for anyone", "was cut off"),
            ("drops own sounds", "the player's own sound"),
        ],
    );
}

#[test]
fn each_waste_misses_its_mark() {
    assert_wasteful(
        "sound",
        install::<FirstFit>,
        &[
            ("does not throttle", "repeats within 0.1 s"),
            ("never reuses", "voices made"),
            ("reuses a busy voice", "plays on a busy voice"),
            ("has no limit", "most voices at once"),
            ("drops voices without freeing them", "voices after silence"),
            ("holds 40", "dropped with room"),
            ("frees after 5 seconds", "freed too early"),
        ],
    );
}
