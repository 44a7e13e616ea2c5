//! The names, classes and properties that mean something to an import.

use super::Notes;
use tiled::{Properties, PropertyValue};

pub const WALL: &[&str] =
    &["collision", "collide", "collider", "collidable", "wall", "solid", "blocked", "obstacle"];
pub const START: &[&str] = &["player", "start", "playerstart", "playerspawn", "spawnpoint"];
pub const SPAWNER: &[&str] = &["spawner", "spawn", "mob", "enemy", "enemies", "monster", "npc"];
pub const PORTAL: &[&str] = &["portal"];

/// Whether `name` is one of `words`. `Collision Layer 2` and `walls` are.
pub fn is_one_of(name: &str, words: &[&str]) -> bool {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    let mut rests = words.iter().filter_map(|word| letters.strip_prefix(word));
    rests.any(|rest| ["", "s", "layer", "slayer"].contains(&rest))
}

/// A property as text, whatever type it was given in Tiled.
pub fn property(properties: &Properties, name: &str) -> Option<String> {
    let named = properties.iter().filter(|(key, _)| key.eq_ignore_ascii_case(name));
    named.min_by_key(|(key, _)| *key).map(|(_, value)| text(value)).filter(|text| !text.is_empty())
}

fn text(value: &PropertyValue) -> String {
    match value {
        PropertyValue::BoolValue(value) => value.to_string(),
        PropertyValue::FloatValue(value) => value.to_string(),
        PropertyValue::IntValue(value) => value.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.trim().to_owned(),
        other => format!("{other:?}"),
    }
}

/// Whether something is a wall, if it says. A property outranks its names.
pub fn solidity(properties: &Properties, names: &[&str]) -> Option<bool> {
    let said = properties.iter().filter(|(key, _)| is_one_of(key, WALL));
    let said = said.map(|(_, value)| ["true", "1", "yes"].contains(&&*text(value).to_lowercase()));
    said.max().or(names.iter().any(|name| is_one_of(name, WALL)).then_some(true))
}

pub fn note_unread(properties: &Properties, read: &[&str], notes: &mut Notes) {
    for key in properties.keys() {
        if !is_one_of(key, WALL) && !read.contains(&&*key.to_lowercase()) {
            notes.add("custom properties that mean nothing here", format!("{key:?}"));
        }
    }
}
