//! Finds the pack's species by the names that maps give them.

use crate::content::Pack;
use crate::content::library::{Library, PLAYER};
use crate::import::names::simplified;
use std::collections::{BTreeMap, BTreeSet};

pub struct PackSpecies {
    keys: BTreeSet<String>,
    keys_by_simple_name: BTreeMap<String, String>,
    /// The user's own species.
    pub own: Vec<String>,
    /// Those of them that are hostile to the player.
    pub own_foes: Vec<String>,
}

impl PackSpecies {
    pub fn of(pack: &Pack) -> Self {
        let keys: Vec<&str> = pack.species_names().filter(|&key| key != PLAYER).collect();
        // The user's own come last, so that their `Wolf` counts before the built-in `wolf`.
        let in_order = keys.iter().copied().chain(pack.own_species());
        Self {
            keys: keys.iter().map(|&key| key.to_owned()).collect(),
            keys_by_simple_name: in_order.map(|key| (simplified(key), key.to_owned())).collect(),
            own: pack.own_species().map(str::to_owned).collect(),
            own_foes: own_foes(pack),
        }
    }

    /// `Cave Bat` and `CaveBat` also find `cave_bat`.
    pub fn find(&self, name: &str) -> Option<&str> {
        let key = self.keys.get(name).or_else(|| self.keys_by_simple_name.get(&simplified(name)));
        key.filter(|_| !name.is_empty()).map(String::as_str)
    }
}

fn own_foes(pack: &Pack) -> Vec<String> {
    let library = &pack.library;
    let mut hostile_factions = BTreeSet::new();
    for rule in library.all_stance_rules() {
        let faction = match (rule.first.as_str(), rule.second.as_str()) {
            (PLAYER, other) | (other, PLAYER) => other,
            _ => continue,
        };
        if rule.hostile {
            hostile_factions.insert(faction);
        } else {
            hostile_factions.remove(faction);
        }
    }
    let is_foe = |key: &&str| {
        let entry = library.species.get(key);
        entry.is_some_and(|entry| hostile_factions.contains(Library::faction_of(key, entry)))
    };
    pack.own_species().filter(is_foe).map(str::to_owned).collect()
}
