//! A mode is all that changes the cost of a game: one variant for each technique, and whether threads
//! may be used. The registry reads a mode from text.

use super::{ActiveVariants, SourceFile, Technique, Variant, packets, paths};
use crate::content::suggestion;
use enum_map::{EnumMap, enum_len};
use std::fmt;
use strum::IntoEnumIterator;

pub use super::settings::Settings;

const THREADS: &str = "threads";

#[derive(Clone, Copy)]
enum Preset {
    Naive,
    Optimized,
    Tuned,
    Managed,
}

/// A preset, and the variants that were chosen in place of the preset's own.
#[derive(Clone, Copy)]
pub struct Mode {
    preset: Preset,
    chosen: EnumMap<Technique, Option<&'static Variant>>,
    /// Whether any stage may use threads.
    pub threads: bool,
}

impl Mode {
    pub const NAIVE: Self = Self::of_preset(Preset::Naive);
    pub const OPTIMIZED: Self = Self::of_preset(Preset::Optimized);
    pub const TUNED: Self = Self::of_preset(Preset::Tuned);
    /// `optimized`, as it would be in a language with a garbage collector before any reuse.
    pub const MANAGED: Self = Self::of_preset(Preset::Managed);
    pub const PRESETS: &[(&str, Self)] = &[
        ("naive", Self::NAIVE),
        ("optimized", Self::OPTIMIZED),
        ("tuned", Self::TUNED),
        ("managed", Self::MANAGED),
    ];

    const fn of_preset(preset: Preset) -> Self {
        let chosen = EnumMap::from_array([None; enum_len::<Technique>()]);
        Self { preset, chosen, threads: matches!(preset, Preset::Tuned) }
    }

    pub fn variant(&self, technique: Technique) -> &'static Variant {
        let descriptor = technique.descriptor();
        let of_preset = match (self.preset, technique) {
            (Preset::Naive, _) => descriptor.naive,
            (Preset::Managed, Technique::Paths) => &paths::COLLECTED,
            (Preset::Managed, Technique::Packets) => &packets::COLLECTED,
            (Preset::Optimized | Preset::Managed, _) => descriptor.optimized,
            (Preset::Tuned, _) => descriptor.tuned,
        };
        self.chosen[technique].unwrap_or(of_preset)
    }

    /// This mode with another variant, which must be one of `technique`.
    pub fn with(mut self, technique: Technique, variant: &'static Variant) -> Self {
        self.chosen[technique] = Some(variant);
        self
    }

    pub fn name(&self, technique: Technique) -> &'static str {
        self.variant(technique).name
    }

    /// All files of the variant of `technique`, with the main one first.
    pub fn sources(&self, technique: Technique) -> impl Iterator<Item = SourceFile> + use<> {
        self.variant(technique).sources.iter().copied()
    }

    pub fn is_naive(&self, technique: Technique) -> bool {
        !self.differs(Self::NAIVE, technique)
    }

    pub fn has_heap(&self) -> bool {
        [Technique::Paths, Technique::Packets]
            .iter()
            .any(|&user| !self.differs(Self::MANAGED, user))
    }

    /// The five, and the collector if there is a heap for it.
    pub fn techniques(&self) -> impl Iterator<Item = Technique> + use<> {
        Technique::iter().chain(self.has_heap().then_some(Technique::Collector))
    }

    /// Whether a program has added the variant of `technique`.
    pub fn is_added(&self, technique: Technique) -> bool {
        technique.descriptor().variants.iter().all(|variant| variant.name != self.name(technique))
    }

    /// Whether `other` has another variant of `technique`.
    pub fn differs(&self, other: Self, technique: Technique) -> bool {
        self.name(technique) != other.name(technique)
    }

    /// The techniques whose variants differ.
    pub fn differences(self, other: Self) -> impl Iterator<Item = Technique> {
        Technique::with_collector().filter(move |&technique| self.differs(other, technique))
    }

    /// The name and the value of each part.
    fn parts(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let variants = Technique::with_collector()
            .map(move |technique| (technique.key(), self.name(technique)));
        variants.chain([(THREADS, if self.threads { "on" } else { "off" })])
    }

    fn parts_unlike(self, other: Self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.parts().zip(other.parts()).filter(|(own, other)| own != other).map(|(own, _)| own)
    }
}

/// Two modes are equal if their parts are, whichever presets they started from.
impl PartialEq for Mode {
    fn eq(&self, other: &Self) -> bool {
        self.parts().eq(other.parts())
    }
}

/// The shortest text that [`Registry::parse`] reads back.
impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let nearest =
            Self::PRESETS.iter().min_by_key(|(_, preset)| self.parts_unlike(*preset).count());
        let (name, preset) = nearest.ok_or(fmt::Error)?;
        f.write_str(name)?;
        for (part, value) in self.parts_unlike(*preset) {
            write!(f, ",{part}={value}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Mode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for Mode {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.parts())
    }
}

/// The variants that can be chosen: the game's own, and any that a program has added.
#[derive(Clone, Default)]
pub struct Registry {
    added: EnumMap<Technique, Vec<&'static Variant>>,
}

impl Registry {
    /// Offers a variant from outside the game. `source` is the text of its one file.
    pub fn add(
        &mut self,
        technique: Technique,
        name: &'static str,
        source: &'static str,
        install: fn(&mut ActiveVariants, Settings),
    ) -> &'static Variant {
        // A program adds a variant once and keeps it to the end, so this memory is never freed.
        let sources = vec![SourceFile { name: format!("{name}.rs").leak(), text: source }].leak();
        let variant = Variant { name, summary: "runs code of your own", sources, install };
        let variant = Box::leak(Box::new(variant));
        self.added[technique].push(variant);
        variant
    }

    /// `mode` with each variant of `technique` in turn.
    pub fn choices(&self, mode: Mode, technique: Technique) -> Vec<Mode> {
        let variants = technique.descriptor().variants.iter().chain(&self.added[technique]);
        variants.map(|variant| mode.with(technique, variant)).collect()
    }

    /// Reads `preset[,technique=variant]...`. Without a preset it starts from `optimized`.
    pub fn parse(&self, text: &str) -> Result<Mode, String> {
        let mut mode = Mode::OPTIMIZED;
        for (index, part) in text.split(',').map(str::trim).enumerate() {
            if let Some((technique, variant)) = part.split_once('=') {
                mode = self.with_part(mode, technique.trim(), variant.trim())?;
            } else if index == 0 {
                mode = find_by_name("preset", part, Mode::PRESETS)?;
            } else {
                return Err(format!("expected technique=variant, not {part:?}"));
            }
        }
        Ok(mode)
    }

    fn with_part(&self, mode: Mode, part: &str, value: &str) -> Result<Mode, String> {
        let mut parts = Vec::new();
        for technique in Technique::with_collector() {
            parts.push((technique.key(), self.choices(mode, technique)));
        }
        parts.push((THREADS, [true, false].map(|threads| Mode { threads, ..mode }).to_vec()));
        let choices = find_by_name("technique", part, &parts)?;

        let mut named = Vec::new();
        for choice in choices {
            let own_part = choice.parts().find(|&(name, _)| name == part);
            named.extend(own_part.map(|(_, value)| (value, choice)));
        }
        find_by_name(&format!("{part} variant"), value, &named)
    }
}

fn find_by_name<T: Clone>(what: &str, name: &str, choices: &[(&str, T)]) -> Result<T, String> {
    for (known_name, choice) in choices {
        if *known_name == name {
            return Ok(choice.clone());
        }
    }
    let known_names = choices.iter().map(|&(known_name, _)| known_name);
    let help = suggestion(name, known_names).unwrap_or_default();
    Err(format!("no {what} is named {name:?}; {help}"))
}
