//! Decides which values of an LDtk project's IntGrid layers are walls.

use super::schema::{IntGridValue, LayerDefinition};
use crate::import::ImportNotes;
use crate::import::names::{self, has_one_of};
use std::collections::BTreeSet;

/// Besides the wall words, these name a value that blocks.
const BLOCKING: &[&str] = &["block", "rock", "cliff", "tree", "fence", "water", "lava", "pit"];
/// These name a value that does not block, even on a layer of collisions.
const PASSABLE: &[&str] = &[
    "ladder", "stair", "floor", "grass", "path", "road", "bridge", "door", "platform", "empty",
    "open", "walkable",
];
/// For `--walls`.
const NO_VALUE: &str = "none";

/// Each is a layer definition's uid, and a value of that layer.
pub struct WallValues(BTreeSet<(i64, u32)>);

#[derive(Clone, Copy)]
struct LayerValue<'a> {
    layer: &'a LayerDefinition,
    value: &'a IntGridValue,
}

impl WallValues {
    /// Without `chosen`, the words of `--walls`, it guesses from the names.
    pub fn new(
        layers: &[LayerDefinition],
        chosen: Option<&[String]>,
        notes: &mut ImportNotes,
    ) -> Result<Self, String> {
        let mut all = Vec::new();
        for layer in layers.iter().filter(|layer| layer.kind == "IntGrid") {
            all.extend(layer.int_grid_values.iter().map(|value| LayerValue { layer, value }));
        }
        let walls = match chosen {
            Some(words) => chosen_values(&all, words)?,
            None => guessed_values(&all),
        };
        let walls = Self(walls.iter().map(|wall| (wall.layer.uid, wall.value.value)).collect());
        for value in all {
            if walls.contains(value.layer.uid, value.value.value) {
                notes.add("IntGrid values taken for walls (--walls corrects this)", value.label());
            } else {
                notes.add("IntGrid values taken for open ground", value.label());
            }
        }
        Ok(walls)
    }

    pub fn contains(&self, layer_uid: i64, value: u32) -> bool {
        self.0.contains(&(layer_uid, value))
    }

    pub fn has_layer(&self, layer_uid: i64) -> bool {
        self.0.iter().any(|&(uid, _)| uid == layer_uid)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

fn chosen_values<'a>(
    all: &[LayerValue<'a>],
    words: &[String],
) -> Result<Vec<LayerValue<'a>>, String> {
    let mut walls = Vec::new();
    for word in words.iter().map(|word| word.trim()).filter(|&word| word != NO_VALUE) {
        let count_before = walls.len();
        walls.extend(all.iter().filter(|value| value.is_called(word)));
        if walls.len() == count_before {
            let labels: Vec<String> = all.iter().map(LayerValue::label).collect();
            let known = if labels.is_empty() { NO_VALUE.to_owned() } else { labels.join(", ") };
            return Err(format!("--walls: no IntGrid value is {word:?}; it has {known}"));
        }
    }
    Ok(walls)
}

fn guessed_values<'a>(all: &[LayerValue<'a>]) -> Vec<LayerValue<'a>> {
    let walls: Vec<LayerValue> = all.iter().copied().filter(LayerValue::looks_solid).collect();
    if !walls.is_empty() {
        return walls;
    }
    // A new IntGrid layer has one value without a name, and most people paint their walls with it.
    all.iter().copied().find(|value| value.name().is_empty()).into_iter().collect()
}

impl LayerValue<'_> {
    fn name(&self) -> &str {
        self.value.identifier.as_deref().unwrap_or_default()
    }

    fn group_name(&self) -> &str {
        let groups = &self.layer.int_grid_values_groups;
        let group = groups.iter().find(|group| group.uid == self.value.group_uid);
        group.and_then(|group| group.identifier.as_deref()).unwrap_or_default()
    }

    /// As `--walls` takes it, and then its name.
    fn label(&self) -> String {
        let address = format!("{}:{}", self.layer.identifier, self.value.value);
        if self.name().is_empty() { address } else { format!("{address} ({})", self.name()) }
    }

    /// `word` is a number, a name, either of them after `LAYER:`, or a layer's name alone.
    fn is_called(&self, word: &str) -> bool {
        let is_layer = |name: &str| name.eq_ignore_ascii_case(&self.layer.identifier);
        let is_value = |name: &str| {
            name.parse() == Ok(self.value.value) || name.eq_ignore_ascii_case(self.name())
        };
        match word.split_once(':') {
            Some((layer, value)) => is_layer(layer) && is_value(value),
            None => is_layer(word) || is_value(word),
        }
    }

    fn looks_solid(&self) -> bool {
        if has_one_of(self.name(), names::WALL) {
            return true;
        }
        let is_among_walls = [&self.layer.identifier, self.group_name()]
            .iter()
            .any(|it| has_one_of(it, names::WALL));
        (is_among_walls || has_one_of(self.name(), BLOCKING)) && !has_one_of(self.name(), PASSABLE)
    }
}
