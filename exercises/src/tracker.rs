//! Tracker: remember who is near, and react to events.
//!
//! Buckets forget everything in each tick. Here, keep two lists for each mob: who is near it
//! (tracked), and which of those it could attack (eligible). Offer it only the eligible ones, and
//! change a list only when something has happened.
//!
//! So that walking is not an event in each tick, give each entity an anchor: the place where its
//! neighbours were last looked up. Track everyone whose anchor is within the mob's range plus two
//! margins of about 2 cells. Then the lists stay right until someone is a margin from its anchor.
//!
//! - `other` is eligible if `scene.is_exposed(other) && scene.are_enemies(mob, other)`. Each such
//!   call is a question. The judge counts them, so do not ask about everyone in each tick.
//! - `scene.removed()` has the slots that were removed in this tick. The later ones have moved up:
//!   `throng::remove_slots(&mut list, removed)` mends a `Vec` with one item for each entity, and
//!   `slots.retain_mut(|slot| slot.renumber(removed))` mends a `Vec` of slots.
//! - New entities have the highest slots, up to `scene.count()`. In your first tick, all are new.
//! - `scene.status_changes()` has those that died, came back, or entered or left stealth.
//! - `scene.have_stances_changed()` says whether any factions made war or peace.
//! - `scene.range(slot)` is how far an entity sees, and `gaze.slot()` is the mob that looks. A `Slot`
//!   can index a `Vec`. To find neighbours, use buckets or the crate `rstar`.
//!
//! At the end, the judge tries it with 200,000 mobs. So it must never visit every pair.

use throng::{OverBudget, Search, Sight};

#[derive(Default)]
pub struct Tracker {}

impl Search for Tracker {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        sight.gaze(|gaze| {
            for other in scene.slots() {
                gaze.consider(other);
            }
        });
        Ok(())
    }
}
