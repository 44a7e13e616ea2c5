//! The lines of chat that are shown over mobs.

use crate::content::{Tick, limits, ticks};
use crate::sim::{Event, Id, Slot, World};
use arrayvec::ArrayString;

const BUBBLE_TIME: Tick = ticks(3.0);
const MIN_BUBBLES: usize = 16;
/// There is room for one more bubble for every this many entities.
const ENTITIES_PER_EXTRA_BUBBLE: usize = 32;

/// A line of chat. A mob has at most one.
#[derive(Clone, Debug)]
pub struct Bubble {
    pub speaker: Id,
    pub until: Tick,
    pub text: ArrayString<{ limits::TEXT_BYTES }>,
}

impl World {
    pub(crate) fn max_bubbles(entities: usize) -> usize {
        MIN_BUBBLES + entities / ENTITIES_PER_EXTRA_BUBBLE
    }

    pub(crate) fn start_talking(&mut self, slot: Slot, text: &str) {
        if self.bubbles.len() >= Self::max_bubbles(self.mobs.len()) {
            return;
        }
        let Ok(text) = ArrayString::from(text) else { return };
        let until = self.tick + BUBBLE_TIME;
        self.mobs.mind[slot].talks_until = until;
        self.bubbles.push_back(Bubble { speaker: self.mobs.id[slot], until, text });

        let species = self.mobs.species[slot];
        self.events.push(Event::Said { species, at: self.mobs.position[slot] });
    }

    pub(crate) fn stop_talking(&mut self, slot: Slot) {
        let until = std::mem::take(&mut self.mobs.mind[slot].talks_until);
        if until <= self.tick {
            return;
        }
        // A large world has thousands of bubbles, but few that end in the same tick.
        let first = self.bubbles.partition_point(|bubble| bubble.until < until);
        let speaker = self.mobs.id[slot];
        let own = self.bubbles.range(first..).position(|bubble| bubble.speaker == speaker);
        if let Some(own) = own {
            self.bubbles.remove(first + own);
        }
    }

    pub(crate) fn expire_bubbles(&mut self) {
        while let Some(oldest) = self.bubbles.front()
            && oldest.until <= self.tick
        {
            self.bubbles.pop_front();
        }
    }
}
