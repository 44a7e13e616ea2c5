//! Sound does not change the game, so no digest can tell whether it is right. This listens to it.

use super::fault::Mistake;
use crate::content::{Clip, Tick, ticks};
use crate::sandbox::Sandbox;
use crate::techniques::sound::{ClipId, EXPIRY, HeldVoice, Request, Silent, SoundId, Speaker};
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

/// The same clip twice within this time sounds like one.
const SOUNDS_LIKE_ONE: Tick = ticks(0.1);
/// Among this many sounds, nobody misses another.
const CROWDED: usize = 24;
/// The size of the exercise's pool.
pub const POOL: usize = 48;

#[derive(Default)]
pub struct Listener {
    calls: Rc<RefCell<Vec<SpeakerCall>>>,
    /// The last play of each voice that exists.
    plays: HashMap<SoundId, HeldVoice>,
    last_start: HashMap<ClipId, Tick>,
    pub counts: SoundCounts,
}

#[derive(Clone, Copy, Default)]
pub struct SoundCounts {
    /// Plays of a clip that had only just started.
    pub repeats: u64,
    /// Plays on a voice that had not ended.
    pub overlaps: u64,
    pub most_voices: usize,
    /// Requests that were dropped although the pool had room, or could have made it.
    pub needless_drops: u64,
    /// Voices that were freed before their time although the pool had room.
    pub early_frees: u64,
}

enum SpeakerCall {
    Play(SoundId, Request),
    Free(SoundId),
    FreeAll,
}

impl Listener {
    /// For the game that it will listen to.
    pub fn speaker(&self) -> Box<dyn Speaker> {
        Box::new(TappedSpeaker { speaker: Silent::default(), calls: self.calls.clone() })
    }

    /// Call it after each tick.
    pub fn hear(&mut self, game: &Sandbox) -> Result<(), Mistake> {
        let now = game.now() - 1;
        let mut unplayed: Vec<&Request> = game.requests().iter().collect();
        let mut cut_off = Vec::new();
        for call in self.calls.take() {
            match call {
                SpeakerCall::Play(sound, request) => {
                    take_request(&mut unplayed, &request)?;
                    self.note_play(sound, &request, now);
                }
                SpeakerCall::Free(sound) => {
                    let has_room = self.plays.len() < POOL;
                    let Some(play) = self.plays.remove(&sound) else { continue };
                    self.counts.early_frees += u64::from(has_room && now < play.ends + EXPIRY);
                    if play.ends > now {
                        cut_off.push(play);
                    }
                }
                SpeakerCall::FreeAll => self.plays.clear(),
            }
        }
        self.counts.most_voices = self.counts.most_voices.max(game.voices().len());
        // A new map silences all sounds anyway.
        if !game.world.changes.reset {
            self.check_cut_off(&cut_off, now)?;
        }
        if self.plays.values().filter(|play| play.ends > now).count() < POOL {
            let dropped = unplayed.iter().filter(|request| !self.has_just_started(request, now));
            self.counts.needless_drops += dropped.count() as u64;
        }
        unplayed.into_iter().try_for_each(|request| self.check_skipped(request, now))
    }

    fn note_play(&mut self, sound: SoundId, request: &Request, now: Tick) {
        self.counts.repeats += u64::from(self.has_just_started(request, now));
        self.last_start.insert(request.clip(), now);
        let earlier = self.plays.insert(sound, HeldVoice::playing(sound, request, now));
        self.counts.overlaps += u64::from(earlier.is_some_and(|play| play.ends > now));
    }

    fn has_just_started(&self, request: &Request, now: Tick) -> bool {
        self.last_start.get(&request.clip()).is_some_and(|&start| now < start + SOUNDS_LIKE_ONE)
    }

    /// A mob's sound may make room for one of the player's own.
    fn check_cut_off(&self, cut_off: &[HeldVoice], now: Tick) -> Result<(), Mistake> {
        let Some(play) = cut_off.last() else { return Ok(()) };
        let own_starts = self.plays.values().filter(|play| play.own && play.started == now).count();
        if cut_off.len() <= own_starts && cut_off.iter().all(|play| !play.own) {
            return Ok(());
        }
        Err(Mistake::new(format!(
            "A voice of the clip {:?} was freed {} ticks before its end, so it was cut off. Only a \
             mob's sound may be cut off, and only to make room for the player's own.",
            play.clip.name,
            play.ends - now
        )))
    }

    fn check_skipped(&self, request: &Request, now: Tick) -> Result<(), Mistake> {
        let is_rival = |play: &&HeldVoice| play.ends > now && (play.own || !request.own);
        let rivals = self.plays.values().filter(is_rival).count();
        if self.has_just_started(request, now) || rivals >= CROWDED {
            return Ok(());
        }
        let name = &request.clip.name;
        let history = match self.last_start.get(&request.clip()) {
            Some(start) => format!("It last started {} ticks ago", now - start),
            None => "It has never been played".to_owned(),
        };
        let rule = if request.own {
            "It is the player's own sound, which may take the voice of a mob's.".to_owned()
        } else {
            format!("Only {rivals} sounds are playing, and none may be dropped below {CROWDED}.")
        };
        Err(Mistake::new(format!(
            "A request for the clip {name:?} was not played. {history}, and only a clip that \
             started less than {SOUNDS_LIKE_ONE} ticks ago may be throttled. {rule}"
        )))
    }
}

fn take_request(unplayed: &mut Vec<&Request>, played: &Request) -> Result<(), Mistake> {
    let is_it = |request: &&Request| request.clip() == played.clip() && request.own == played.own;
    let Some(index) = unplayed.iter().position(is_it) else {
        let name = &played.clip.name;
        let cause = format!("The clip {name:?} was played more often than this tick asked for it.");
        return Err(Mistake::new(cause));
    };
    unplayed.remove(index);
    Ok(())
}

struct TappedSpeaker {
    speaker: Silent,
    calls: Rc<RefCell<Vec<SpeakerCall>>>,
}

impl Speaker for TappedSpeaker {
    fn create(&mut self, clip: &Clip) -> SoundId {
        self.speaker.create(clip)
    }

    fn play(&mut self, sound: SoundId, request: &Request) {
        self.calls.borrow_mut().push(SpeakerCall::Play(sound, request.clone()));
    }

    fn free(&mut self, sound: SoundId) {
        self.calls.borrow_mut().push(SpeakerCall::Free(sound));
        self.speaker.free(sound);
    }

    fn free_all(&mut self) {
        self.calls.borrow_mut().push(SpeakerCall::FreeAll);
        self.speaker.free_all();
    }
}
