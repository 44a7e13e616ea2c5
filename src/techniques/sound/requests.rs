//! From a tick's events to the sounds that the listener should hear.

use crate::content::{Clip, Cue, Point};
use crate::sim::{Event, Id, World};
use std::sync::Arc;

/// Nothing farther from the listener is heard, in cells.
const EARSHOT: f32 = 20.0;

#[derive(Clone, Debug)]
pub struct Request {
    pub clip: Arc<Clip>,
    pub volume: f32,
    /// The player's own sound: always heard, and first in line.
    pub own: bool,
}

/// Replaces `requests` with this tick's: the player's own first, then the loudest.
pub fn gather(world: &World, listener: Point, requests: &mut Vec<Request>) {
    let level = &world.level;
    let own = |cue: Cue| Some(Request { clip: level.cue(cue).clone(), volume: 1.0, own: true });
    let from = |at: Point, clip: &Arc<Clip>, loudness: f32| {
        at.within(EARSHOT, listener).then(|| {
            let nearness = 1.0 - 0.9 * at.distance_squared(listener).sqrt() / EARSHOT;
            Request { clip: clip.clone(), volume: loudness * nearness * nearness, own: false }
        })
    };
    requests.clear();
    requests.extend(world.events.iter().filter_map(|event| match *event {
        Event::Attacked { attacker: Id::PLAYER, .. } => own(Cue::Swing),
        Event::Attacked { species, from: at, .. } => {
            from(at, &level.species(species).attack_sound, 0.7)
        }
        Event::Hurt { victim: Id::PLAYER, .. } => own(Cue::Hurt),
        Event::Hurt { by_player: true, .. } => own(Cue::Strike),
        Event::Died { species, at } => from(at, &level.species(species).death_sound, 0.7),
        Event::Said { species, at } => from(at, &level.species(species).chat_sound, 0.35),
        Event::Alerted(_) => own(Cue::Alert),
        Event::Entered if world.tick > 0 => own(Cue::Portal),
        Event::Cue(cue, _) => own(cue),
        _ => None,
    }));
    // The name settles ties, so that the counts are the same whatever the sort does with equals.
    requests.sort_unstable_by(|a, b| {
        b.own
            .cmp(&a.own)
            .then(b.volume.total_cmp(&a.volume))
            .then_with(|| a.clip.name.cmp(&b.clip.name))
    });
}
