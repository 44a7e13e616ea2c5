//! Turns a tick's events into the sounds that the listener should hear.

use crate::content::{Clip, Cue, Level, Point};
use crate::sim::{Event, Id, World};
use std::cmp::Ordering;
use std::sync::Arc;

/// Nothing farther from the listener is heard, in cells.
const HEARING_RANGE: f32 = 20.0;
/// How much of a sound's nearness is lost at the edge of that range.
const FADE: f32 = 0.9;

// The volume of a mob's sound right beside the listener.
const FIGHT_VOLUME: f32 = 0.7;
const CHAT_VOLUME: f32 = 0.35;

/// The game wants a clip to be heard.
#[derive(Clone, Debug)]
pub struct Request {
    pub(crate) clip: Arc<Clip>,
    pub(crate) volume: f32,
    pub(crate) own: bool,
}

/// Tells one clip from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ClipId(usize);

impl ClipId {
    pub(crate) fn of(clip: &Arc<Clip>) -> Self {
        Self(Arc::as_ptr(clip).addr())
    }
}

impl Request {
    /// What is to be heard.
    pub fn clip(&self) -> ClipId {
        ClipId::of(&self.clip)
    }

    /// Whether it is the player's own sound. That is heard at any distance, and comes first.
    pub fn is_own(&self) -> bool {
        self.own
    }
}

/// Replaces `requests` with this tick's: the player's own first, then the loudest.
pub fn gather(world: &World, listener: Point, requests: &mut Vec<Request>) {
    requests.clear();
    for event in &world.events {
        if let Some(request) = request_for(event, world, listener) {
            requests.push(request);
        }
    }
    requests.sort_unstable_by(by_priority);
    // A swing that hits a hundred mobs is still one blow.
    requests.dedup_by(|a, b| a.own && b.own && Arc::ptr_eq(&a.clip, &b.clip));
}

pub(super) fn one_for_each_clip(level: &Level) -> Vec<Request> {
    let mut clips: Vec<&Arc<Clip>> = level.cues.values().collect();
    for species in &level.species {
        clips.extend([&species.attack_sound, &species.death_sound, &species.chat_sound]);
    }
    clips.sort_by_key(|clip| (&clip.name, ClipId::of(clip)));
    clips.dedup_by_key(|clip| ClipId::of(clip));
    clips.into_iter().map(|clip| Request { clip: clip.clone(), volume: 1.0, own: false }).collect()
}

fn request_for(event: &Event, world: &World, listener: Point) -> Option<Request> {
    let level = &world.level;
    match *event {
        Event::Attacked { attacker: Id::PLAYER, .. } => Some(own_sound(level, Cue::Swing)),
        Event::Attacked { species, from, .. } => {
            mob_sound(&level.species(species).attack_sound, FIGHT_VOLUME, from, listener)
        }
        Event::Hurt { victim: Id::PLAYER, .. } => Some(own_sound(level, Cue::Hurt)),
        Event::Hurt { victim, by_player: true, .. } => Some(blow_sound(world, victim)),
        // In a run of waves, thousands do these at once. They would drown out the player's fight.
        Event::Died { .. } | Event::Said { .. } | Event::Alerted(_) if level.has_waves() => None,
        Event::Died { species, at } => {
            mob_sound(&level.species(species).death_sound, FIGHT_VOLUME, at, listener)
        }
        Event::Said { species, at } => {
            mob_sound(&level.species(species).chat_sound, CHAT_VOLUME, at, listener)
        }
        Event::Alerted(_) => Some(own_sound(level, Cue::Alert)),
        // The first map of a game is not entered through a portal.
        Event::Entered if world.tick > 0 => Some(own_sound(level, Cue::Portal)),
        Event::Cue(cue, _) => Some(own_sound(level, cue)),
        _ => None,
    }
}

/// In a run of waves, the player's kills are the only deaths that are heard.
fn blow_sound(world: &World, victim: Id) -> Request {
    let strike = own_sound(&world.level, Cue::Strike);
    match world.mobs.find(victim) {
        Some(slot) if world.level.has_waves() && !world.mobs.is_alive(slot) => {
            Request { clip: world.species(slot).death_sound.clone(), ..strike }
        }
        _ => strike,
    }
}

fn own_sound(level: &Level, cue: Cue) -> Request {
    Request { clip: level.cue(cue).clone(), volume: 1.0, own: true }
}

/// A sound that gets quieter with distance. It is `None` if it is too far away to hear.
fn mob_sound(clip: &Arc<Clip>, volume: f32, source: Point, listener: Point) -> Option<Request> {
    if !source.within(HEARING_RANGE, listener) {
        return None;
    }
    let distance = source.distance_squared(listener).sqrt();
    let nearness = 1.0 - FADE * distance / HEARING_RANGE;
    Some(Request { clip: clip.clone(), volume: volume * nearness * nearness, own: false })
}

fn by_priority(a: &Request, b: &Request) -> Ordering {
    let own_first = b.own.cmp(&a.own);
    let loudest_first = b.volume.total_cmp(&a.volume);
    // The name breaks ties, so that the counts do not depend on how the sort treats equal items.
    own_first.then(loudest_first).then_with(|| a.clip.name.cmp(&b.clip.name))
}
