//! The registry of variants, and a mode: one variant for each technique.

use super::{hover, hover::Hover, packets, paths, search, sound, sound::Sound};
use crate::content::suggestion;
use crate::measure::Technique;
use crate::sim::{Packets, Paths, Search};
use std::{fmt, num::NonZeroUsize};

/// What a variant may be told when it is made.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The alpha cache's capacity, in graphics.
    pub cache: NonZeroUsize,
    /// The most threads that a search may use. Without it, as many as there are cores.
    pub threads: Option<NonZeroUsize>,
}

impl Default for Settings {
    fn default() -> Self {
        Self { cache: NonZeroUsize::MIN.saturating_add(31), threads: None }
    }
}

pub struct Variant<T: ?Sized> {
    pub name: &'static str,
    /// The very file that was compiled.
    pub source: &'static str,
    pub make: fn(Settings) -> Box<T>,
}

macro_rules! variant {
    ($technique:ident / $name:ident, $make:expr) => {
        Variant {
            name: stringify!($name),
            source: include_str!(concat!(stringify!($technique), "/", stringify!($name), ".rs")),
            make: $make,
        }
    };
}

const SEARCH: &[Variant<dyn Search>] = &[
    variant!(search / naive, |_| Box::new(search::Naive)),
    variant!(search / rtree, |_| Box::new(search::Rtree::default())),
    variant!(search / tracker, |_| Box::new(search::Tracker::default())),
    variant!(search / grid, |settings| Box::new(search::Grid::new(settings.threads))),
];
const HOVER: &[Variant<dyn Hover>] = &[
    variant!(hover / naive, |_| Box::new(hover::Naive)),
    variant!(hover / cached, |settings| Box::new(hover::Cached::new(settings.cache))),
];
const SOUND: &[Variant<dyn Sound>] = &[
    variant!(sound / naive, |_| Box::new(sound::Naive::default())),
    variant!(sound / pooled, |_| Box::new(sound::Pooled::new())),
];
const PATHS: &[Variant<dyn Paths>] = &[
    variant!(paths / naive, |_| Box::new(paths::Naive::default())),
    variant!(paths / reused, |_| Box::new(paths::Reused::default())),
];
const PACKETS: &[Variant<dyn Packets>] = &[
    variant!(packets / naive, |_| Box::new(packets::Naive::default())),
    variant!(packets / reused, |_| Box::new(packets::Reused::new())),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    pub search: Variant<dyn Search>,
    pub hover: Variant<dyn Hover>,
    pub sound: Variant<dyn Sound>,
    pub paths: Variant<dyn Paths>,
    pub packets: Variant<dyn Packets>,
}

impl Mode {
    pub const NAIVE: Self = Self {
        search: SEARCH[0],
        hover: HOVER[0],
        sound: SOUND[0],
        paths: PATHS[0],
        packets: PACKETS[0],
    };
    pub const OPTIMIZED: Self = Self {
        search: SEARCH[2],
        hover: HOVER[1],
        sound: SOUND[1],
        paths: PATHS[1],
        packets: PACKETS[1],
    };
    pub const TUNED: Self = Self { search: SEARCH[3], ..Self::OPTIMIZED };
    pub const PRESETS: &[(&str, Self)] =
        &[("naive", Self::NAIVE), ("optimized", Self::OPTIMIZED), ("tuned", Self::TUNED)];
    /// Takes over from a search that has passed its memory budget.
    pub const FALLBACK_SEARCH: Variant<dyn Search> = SEARCH[3];

    /// The name and source of the variant of `technique`.
    pub fn describe(&self, technique: Technique) -> (&'static str, &'static str) {
        match technique {
            Technique::Search => (self.search.name, self.search.source),
            Technique::Hover => (self.hover.name, self.hover.source),
            Technique::Sound => (self.sound.name, self.sound.source),
            Technique::Paths => (self.paths.name, self.paths.source),
            Technique::Packets => (self.packets.name, self.packets.source),
        }
    }

    pub fn name(&self, technique: Technique) -> &'static str {
        self.describe(technique).0
    }

    /// The techniques whose variants differ.
    pub fn differences(self, other: Self) -> impl Iterator<Item = Technique> {
        Technique::ALL
            .into_iter()
            .filter(move |&technique| self.name(technique) != other.name(technique))
    }
}

/// The variants on offer: the game's own, and any searches that a program has added.
#[derive(Clone, Default)]
pub struct Registry {
    pub added: Vec<Variant<dyn Search>>,
}

impl Registry {
    /// `mode` with each variant of `technique` in turn.
    pub fn choices(&self, mode: Mode, technique: Technique) -> Vec<Mode> {
        match technique {
            Technique::Search => {
                SEARCH.iter().chain(&self.added).map(|&search| Mode { search, ..mode }).collect()
            }
            Technique::Hover => HOVER.iter().map(|&hover| Mode { hover, ..mode }).collect(),
            Technique::Sound => SOUND.iter().map(|&sound| Mode { sound, ..mode }).collect(),
            Technique::Paths => PATHS.iter().map(|&paths| Mode { paths, ..mode }).collect(),
            Technique::Packets => PACKETS.iter().map(|&packets| Mode { packets, ..mode }).collect(),
        }
    }

    /// Reads `preset[,technique=variant]...`. Without a preset it starts from `optimized`.
    pub fn parse(&self, text: &str) -> Result<Mode, String> {
        let mut mode = Mode::OPTIMIZED;
        for (index, part) in text.split(',').map(str::trim).enumerate() {
            mode = match part.split_once('=') {
                None if index > 0 => {
                    return Err(format!("expected technique=variant, not {part:?}"));
                }
                None => choose("preset", part, Mode::PRESETS.to_vec())?,
                Some((technique, variant)) => {
                    let technique = choose(
                        "technique",
                        technique.trim(),
                        Technique::ALL.map(|t| (t.key(), t)).to_vec(),
                    )?;
                    let choices = self
                        .choices(mode, technique)
                        .into_iter()
                        .map(|mode| (mode.name(technique), mode));
                    choose(
                        &format!("{} variant", technique.key()),
                        variant.trim(),
                        choices.collect(),
                    )?
                }
            };
        }
        Ok(mode)
    }
}

fn choose<T: Copy>(what: &str, name: &str, choices: Vec<(&str, T)>) -> Result<T, String> {
    choices.iter().find(|choice| choice.0 == name).map(|choice| choice.1).ok_or_else(|| {
        let help = suggestion(name, choices.iter().map(|choice| choice.0)).unwrap_or_default();
        format!("no {what} is named {name:?}; {help}")
    })
}

/// The shortest text that [`Registry::parse`] reads back.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let nearest =
            Self::PRESETS.iter().min_by_key(|(_, preset)| self.differences(*preset).count());
        let (name, preset) = nearest.unwrap_or(&Self::PRESETS[0]);
        f.write_str(name)?;
        self.differences(*preset)
            .try_for_each(|technique| write!(f, ",{}={}", technique.key(), self.name(technique)))
    }
}

impl fmt::Debug for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Mode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_map(Technique::ALL.map(|technique| (technique.key(), self.name(technique))))
    }
}

// Written out, because deriving them would ask the same of `T`.
impl<T: ?Sized> Copy for Variant<T> {}

impl<T: ?Sized> Clone for Variant<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> PartialEq for Variant<T> {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}
