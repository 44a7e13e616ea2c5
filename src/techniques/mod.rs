//! The techniques. Each has a folder with its variants and its [`Descriptor`].
//! A [`mode::Mode`] picks one variant of each.
//!
//! A variant changes what the game costs, never the game.

pub mod collector;
mod descriptor;
pub mod hover;
pub mod mode;
pub mod packets;
pub mod paths;
pub mod search;
mod settings;
pub mod sketch;
pub mod sound;

pub use descriptor::{CounterInfo, Descriptor, Headline, Per, SourceFile, Variant};

use crate::measure::{Counter, Phase};
use crate::sim::{Packets, RouteStore, World};
use collector::Heap;
use enum_map::Enum;
use gc_arena::metrics::Pacing;
use mode::{Mode, Settings};
use strum::{EnumCount, EnumIter, IntoEnumIterator};

/// Reports and panels list the techniques in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Enum, EnumCount, EnumIter)]
pub enum Technique {
    Search,
    Hover,
    Sound,
    Paths,
    Packets,
    /// Not one of the five, so `iter` leaves it out. It is chosen and measured in the same way.
    #[strum(disabled)]
    Collector,
}

impl Technique {
    pub fn with_collector() -> impl Iterator<Item = Self> {
        Self::iter().chain([Self::Collector])
    }

    pub fn descriptor(self) -> &'static Descriptor {
        match self {
            Self::Search => &search::DESCRIPTOR,
            Self::Hover => &hover::DESCRIPTOR,
            Self::Sound => &sound::DESCRIPTOR,
            Self::Paths => &paths::DESCRIPTOR,
            Self::Packets => &packets::DESCRIPTOR,
            Self::Collector => &collector::DESCRIPTOR,
        }
    }

    /// Its name in a mode's text and in JSON.
    pub fn key(self) -> &'static str {
        self.descriptor().name
    }

    pub fn phase(self) -> Phase {
        self.descriptor().phase
    }

    pub fn counters(self) -> impl Iterator<Item = Counter> {
        self.descriptor().counters.iter().map(|info| info.counter)
    }
}

/// The variant of each technique that is running, with all that it has stored.
/// By default, these are the naive variants.
#[derive(Default)]
pub struct ActiveVariants {
    pub search: Box<dyn search::SearchVariant>,
    pub hover: hover::RunningHover,
    pub sound: sound::RunningSound,
    pub paths: Box<dyn RouteStore>,
    pub packets: Box<dyn Packets>,
    pub collector: Pacing,
    /// Only while a collected variant runs.
    pub heap: Option<Heap>,
}

impl ActiveVariants {
    pub fn new(mode: Mode, settings: Settings) -> Self {
        let mut active = Self::default();
        for technique in Technique::with_collector() {
            active.install(mode.variant(technique), settings);
        }
        active
    }

    /// The hover variant of `mode` on its own, for timing it outside a sandbox.
    pub fn hover_alone(mode: Mode, settings: Settings) -> hover::RunningHover {
        let mut active = Self::default();
        active.install(mode.variant(Technique::Hover), settings);
        active.hover
    }

    fn heap(&mut self) -> Heap {
        self.heap.get_or_insert_default().clone()
    }

    /// Makes room for the routes of a world that these variants have not seen yet.
    pub fn fit_to(&mut self, world: &World) {
        if let Some(heap) = &self.heap {
            heap.add_new_mobs(world);
        }
        self.paths.fit(&[], world.mobs.len());
    }

    /// Builds a new `variant`, in place of the running variant of its technique.
    pub fn install(&mut self, variant: &Variant, settings: Settings) {
        (variant.install)(self, settings);
    }
}

/// How to show a counter.
pub fn counter_info(counter: Counter) -> &'static CounterInfo {
    Technique::with_collector()
        .flat_map(|technique| technique.descriptor().counters)
        .find(|info| info.counter == counter)
        .expect("a test checks that every counter is in a descriptor")
}
