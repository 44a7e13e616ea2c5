//! The names, classes and properties that mean something to an import.

use super::ImportNotes;
use super::description::Properties;
use crate::content::Facing;

pub const WALL: &[&str] =
    &["collision", "collide", "collider", "collidable", "wall", "solid", "blocked", "obstacle"];
/// A layer whose name has one of these words is drawn above the mobs.
const ABOVE: &[&str] = &[
    "above",
    "overhead",
    "roof",
    "rooftop",
    "ceiling",
    "canopy",
    "treetop",
    "foreground",
    "overplayer",
];
const ABOVE_PROPERTY: &str = "above";
/// The reason of a note.
pub const UNUSED_PROPERTIES: &str = "custom properties that mean nothing here";

/// What may follow a known word: a plural `s`, `layer`, or both.
const SUFFIXES: [&str; 4] = ["", "s", "layer", "slayer"];

/// Whether `name` is one of `words`. Only letters count, so `Collision Layer 2` is `collision`.
pub fn is_one_of(name: &str, words: &[&str]) -> bool {
    let letters: String = name.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    words.iter().filter_map(|word| letters.strip_prefix(word)).any(|rest| SUFFIXES.contains(&rest))
}

/// Whether any word of `name` is one of `words`.
pub fn has_one_of(name: &str, words: &[&str]) -> bool {
    words_of(name).iter().any(|word| is_one_of(word, words))
}

/// The words of a name in lower case. `NPCSpawn_2` has `npc` and `spawn`.
pub fn words_of(name: &str) -> Vec<String> {
    let mut words = Vec::new();
    for part in name.split(|c: char| !c.is_alphabetic()).filter(|part| !part.is_empty()) {
        let letters: Vec<char> = part.chars().collect();
        let mut word = String::new();
        for (index, letter) in letters.iter().enumerate() {
            if starts_a_word(&letters, index) {
                words.push(std::mem::take(&mut word));
            }
            word.extend(letter.to_lowercase());
        }
        words.push(word);
    }
    words
}

/// A capital starts a word after a small letter, or at the end of a row of capitals.
fn starts_a_word(letters: &[char], index: usize) -> bool {
    if index == 0 || !letters[index].is_uppercase() {
        return false;
    }
    // One small letter after a row of capitals is a plural, as in `NPCs`.
    let is_before_small_letters = letters.len() > index + 2 && letters[index + 1].is_lowercase();
    letters[index - 1].is_lowercase() || is_before_small_letters
}

/// `max_player_distance` also finds `maxPlayerDistance`. An empty value counts as missing.
pub fn property<'a>(properties: &'a Properties, name: &str) -> Option<&'a str> {
    let matching = properties.iter().filter(|(key, _)| is_same_key(key, name));
    matching.map(|(_, value)| value.trim()).find(|value| !value.is_empty())
}

/// Its letters and digits in lower case, so that `Cave Bat` and `cave_bat` are the same.
pub fn simplified(name: &str) -> String {
    name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
}

/// Whether something is a wall, or `None` if it does not say. A property counts before a name.
pub fn solidity(properties: &Properties, names: &[&str]) -> Option<bool> {
    let answers: Vec<bool> =
        properties.iter().filter_map(|(key, value)| wall_answer(key, value)).collect();
    if !answers.is_empty() {
        return Some(answers.contains(&true));
    }
    names.iter().any(|name| is_one_of(name, WALL)).then_some(true)
}

/// Whether a layer is above the mobs, or `None` if it does not say.
pub fn is_above(properties: &Properties, names: &[&str]) -> Option<bool> {
    if let Some(answer) = property(properties, ABOVE_PROPERTY).and_then(yes_or_no) {
        return Some(answer);
    }
    names.iter().any(|name| is_one_of(name, ABOVE) || has_one_of(name, ABOVE)).then_some(true)
}

/// The facing that a word in lower case stands for.
pub fn facing_named(word: &str) -> Option<Facing> {
    match word {
        "south" | "down" | "front" | "s" | "d" => Some(Facing::South),
        "north" | "up" | "back" | "n" | "u" => Some(Facing::North),
        "west" | "left" | "w" | "l" => Some(Facing::West),
        "east" | "right" | "side" | "e" | "r" => Some(Facing::East),
        _ => None,
    }
}

pub fn note_unused_layer_properties(properties: &Properties, notes: &mut ImportNotes) {
    note_unused_properties(properties, &[ABOVE_PROPERTY], notes);
}

/// Notes each property that is not in `used` and says nothing about walls.
pub fn note_unused_properties(properties: &Properties, used: &[&str], notes: &mut ImportNotes) {
    for (key, value) in properties {
        if wall_answer(key, value).is_none() && !used.iter().any(|name| is_same_key(key, name)) {
            notes.add(UNUSED_PROPERTIES, format!("{key:?}"));
        }
    }
}

fn is_same_key(key: &str, name: &str) -> bool {
    simplified(key) == simplified(name)
}

/// Whether a property makes a wall, or `None` if it does not say.
fn wall_answer(key: &str, value: &str) -> Option<bool> {
    if !is_one_of(key, WALL) {
        return None;
    }
    // In many engines, `collision_layer` is the number of a group of things that collide.
    if has_one_of(key, &["layer"]) && value.trim().parse::<f64>().is_ok() {
        return None;
    }
    let names_a_wall = is_one_of(value, WALL) || is_one_of(value, &["full", "all", "block"]);
    if names_a_wall { Some(true) } else { yes_or_no(value) }
}

fn yes_or_no(value: &str) -> Option<bool> {
    match value.trim().to_lowercase().as_str() {
        "true" | "yes" | "on" => Some(true),
        "false" | "no" | "off" | "none" => Some(false),
        other => other.parse::<f64>().ok().map(|number| number != 0.0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_splits_into_words_in_each_usual_style() {
        for name in ["NPCSpawn", "npc_spawn_2", "npcSpawn", "NPC SPAWN", "Npc-Spawn"] {
            assert_eq!(words_of(name), ["npc", "spawn"], "{name}");
        }
        assert_eq!(words_of("NPCs"), ["npcs"]);
    }
}
