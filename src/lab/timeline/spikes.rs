//! The slowest ticks, each with what made it slow. That must be noted at once, because the next
//! tick replaces the counters, the events and the sounds.

use super::TickCost;
use crate::content::{Clip, Tick};
use crate::measure::{Counter, Phase};
use crate::sandbox::Sandbox;
use crate::sim::Event;
use crate::techniques::Technique;
use crate::techniques::mode::Mode;
use crate::techniques::sound::HeldVoice;
use enum_map::EnumMap;
use std::sync::Arc;
use strum::IntoEnumIterator;

/// A spike takes this many times as long as a usual tick, and at least this long.
const LEAST_FACTOR: f32 = 3.0;
const LEAST_MS: f32 = 2.0;
/// A counter has jumped if it is this many times its usual value.
const JUMP_FACTOR: f32 = 2.0;
/// Only the slowest are kept.
const MOST_SPIKES: usize = 50;
/// "Usual" is a mean of about this many ticks.
const MEMORY: Tick = 60;
/// A crowd that has grown or shrunk by this factor has other usual values.
const OTHER_CROWD: f32 = 1.5;

#[derive(Default)]
pub struct Spikes {
    /// Slowest first.
    slowest: Vec<Spike>,
    usual: Usual,
}

/// The ticks before this one. It begins anew when the mode or the size of the crowd changes.
#[derive(Default)]
struct Usual {
    mode: Option<Mode>,
    mobs: usize,
    ticks: Tick,
    cost: TickCost,
    counters: EnumMap<Counter, f32>,
}

#[derive(Clone, Debug)]
pub struct Spike {
    pub tick: Tick,
    pub ms: f32,
    pub usual_ms: f32,
    /// The phase that rose most, and its time.
    pub phase: Phase,
    pub phase_ms: f32,
    pub jump: Option<Jump>,
    pub suspect: Option<Suspect>,
}

/// A counter of the spike's phase that was far above its usual value.
#[derive(Clone, Copy, Debug)]
pub struct Jump {
    pub counter: Counter,
    pub value: u64,
    pub usual: f32,
}

/// What the phase was working on.
#[derive(Clone, Debug)]
pub enum Suspect {
    /// The longest clip that became a sound object.
    Clip(Arc<Clip>),
    /// The largest graphic that got a mask: its species, and its image's size.
    Graphic { species: String, width: u32, height: u32 },
    /// Mobs came or went, so the arrays and the indexes had to change.
    Mobs { added: usize, removed: usize },
}

impl Spikes {
    /// Slowest first.
    pub fn all(&self) -> &[Spike] {
        &self.slowest
    }

    pub fn at(&self, tick: Tick) -> Option<&Spike> {
        self.slowest.iter().find(|spike| spike.tick == tick)
    }

    pub(super) fn observe(&mut self, tick: Tick, sandbox: &Sandbox) {
        let cost = TickCost::of(sandbox.sample());
        // Another mode's ticks are no measure of this one.
        let has_usual = self.usual.ticks > 0 && self.usual.mode == Some(sandbox.mode());
        if has_usual && cost.total >= LEAST_MS.max(LEAST_FACTOR * self.usual.cost.total) {
            let place = self.slowest.partition_point(|spike| spike.ms >= cost.total);
            self.slowest.insert(place, self.explain(tick, &cost, sandbox));
            self.slowest.truncate(MOST_SPIKES);
        }
        self.usual.learn(&cost, sandbox);
    }

    fn explain(&self, tick: Tick, cost: &TickCost, sandbox: &Sandbox) -> Spike {
        let rise = |phase: Phase| cost.phases[phase] - self.usual.cost.phases[phase];
        let phase =
            Phase::iter().max_by(|&a, &b| rise(a).total_cmp(&rise(b))).unwrap_or(Phase::Decide);
        let suspect = match phase {
            Phase::Sound => longest_new_clip(sandbox),
            Phase::Hover => largest_new_graphic(sandbox),
            _ => added_and_removed_mobs(sandbox),
        };
        Spike {
            tick,
            ms: cost.total,
            usual_ms: self.usual.cost.total,
            phase,
            phase_ms: cost.phases[phase],
            jump: self.largest_jump(phase, sandbox),
            suspect,
        }
    }

    fn largest_jump(&self, phase: Phase, sandbox: &Sandbox) -> Option<Jump> {
        let technique = Technique::with_collector().find(|technique| technique.phase() == phase)?;
        let mut largest = None;
        let mut largest_factor = JUMP_FACTOR;
        for counter in technique.counters().filter(|counter| !counter.is_level()) {
            let value = sandbox.sample().counters[counter];
            let usual = self.usual.counters[counter];
            // A counter that is usually 0 must not divide by it.
            let factor = value as f32 / (usual + 0.01);
            if factor >= largest_factor {
                largest = Some(Jump { counter, value, usual });
                largest_factor = factor;
            }
        }
        largest
    }

    pub(super) fn cut(&mut self, now: Tick) {
        self.slowest.retain(|spike| spike.tick < now);
    }
}

impl Usual {
    /// Moves the usual values a little towards this tick's.
    fn learn(&mut self, cost: &TickCost, sandbox: &Sandbox) {
        let mode = Some(sandbox.mode());
        let mobs = sandbox.world.mob_count();
        let growth = (mobs + 1) as f32 / (self.mobs + 1) as f32;
        if mode != self.mode || !(1.0 / OTHER_CROWD..=OTHER_CROWD).contains(&growth) {
            // This tick has built indexes or mobs, so it is not a usual one itself.
            *self = Self { mode, mobs, ..Self::default() };
            return;
        }
        self.ticks += 1;
        let weight = 1.0 / self.ticks.min(MEMORY) as f32;
        // One spike must not make slow ticks usual.
        let most = if self.ticks == 1 { cost.total } else { LEAST_FACTOR * self.cost.total + 0.1 };
        let share = if cost.total > most { most / cost.total } else { 1.0 };
        for (phase, usual) in &mut self.cost.phases {
            *usual += weight * (share * cost.phases[phase] - *usual);
        }
        self.cost.total = self.cost.phases.values().sum();
        for (counter, usual) in &mut self.counters {
            *usual += weight * (sandbox.sample().counters[counter] as f32 - *usual);
        }
    }
}

fn longest_new_clip(sandbox: &Sandbox) -> Option<Suspect> {
    let created = sandbox.sample().counters[Counter::Created] as usize;
    // A newer sound object has a higher number.
    let mut voices: Vec<&HeldVoice> = sandbox.voices().iter().collect();
    voices.sort_by_key(|voice| voice.sound.0);
    let longest = voices.iter().rev().take(created).max_by_key(|voice| voice.clip.wav.len())?;
    Some(Suspect::Clip(longest.clip.clone()))
}

fn largest_new_graphic(sandbox: &Sandbox) -> Option<Suspect> {
    let world = &sandbox.world;
    let new_species = world.events.iter().filter_map(|event| match *event {
        Event::FirstOfSpecies(species) => Some(world.level.species(species)),
        _ => None,
    });
    let largest = new_species
        .max_by_key(|species| species.graphic.image.width * species.graphic.image.height)?;
    let image = &largest.graphic.image;
    Some(Suspect::Graphic {
        species: largest.name.clone(),
        width: image.width,
        height: image.height,
    })
}

fn added_and_removed_mobs(sandbox: &Sandbox) -> Option<Suspect> {
    let world = &sandbox.world;
    let is_change = |event: &&Event| matches!(event, Event::SpawnedOrDespawned(_));
    let changes = world.events.iter().filter(is_change).count();
    let removed = world.changes.removed.len();
    (changes > 0).then_some(Suspect::Mobs { added: changes.saturating_sub(removed), removed })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sandbox::Input;
    use crate::sim::Command;
    use crate::tests::scene::{game, level};

    #[test]
    fn the_usual_checks_are_those_of_the_present_mode_alone() {
        let mut game = game(&level("crowd", Some(300)), Mode::TUNED);
        let mut spikes = Spikes::default();
        for tick in 0..40 {
            let inputs = if tick == 30 { vec![Input::Mode(Mode::NAIVE)] } else { Vec::new() };
            game.take_sample();
            game.tick(&inputs);
            spikes.observe(tick, &game);
        }
        let checks = game.sample().counters[Counter::Checks] as f32;
        assert!((0.95..1.05).contains(&(spikes.usual.counters[Counter::Checks] / checks)));
        assert!(spikes.at(30).is_none());
    }

    #[test]
    fn a_tick_tells_how_many_mobs_came_and_went() {
        let mut game = game(&level("crowd", Some(100)), Mode::TUNED);
        for (mobs, expected) in [(100, None), (130, Some((30, 0))), (0, Some((0, 130)))] {
            game.with(Command::Mobs(mobs));
            let counts = match added_and_removed_mobs(&game) {
                Some(Suspect::Mobs { added, removed }) => Some((added, removed)),
                _ => None,
            };
            assert_eq!(counts, expected);
        }
    }
}
