//! Each mob checks every member of the factions that it is hostile to, and nobody else.
//!
//! To use it in another game, keep a list for each faction. If foes hate only the player, that is one
//! check for each mob, and no index can do better.
//!
//! It does not pay when large factions fight each other. Then the checks still grow with n².

use std::collections::BTreeMap;
use throng::{FactionId, OverBudget, Search, Sight, Slot};

#[derive(Default)]
pub struct EnemyLists {
    members: BTreeMap<FactionId, Vec<Slot>>,
}

impl Search for EnemyLists {
    fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
        let scene = sight.scene();
        for members in self.members.values_mut() {
            members.clear();
        }
        for slot in scene.slots() {
            self.members.entry(scene.faction(slot)).or_default().push(slot);
        }
        sight.count_upkeep(scene.count());

        sight.gaze(|gaze| {
            let own_faction = scene.faction(gaze.slot());
            for (&faction, members) in &self.members {
                if scene.are_hostile(own_faction, faction) {
                    for &enemy in members {
                        gaze.consider(enemy);
                    }
                }
            }
        });
        Ok(())
    }
}
