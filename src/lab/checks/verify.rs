//! Checks that a variant changes the cost and never the game. One world is played under the naive
//! mode and under other modes, and they are compared after every tick.

use crate::content::{Point, Tick};
use crate::lab::Replay;
use crate::pose::Pose;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Id, Random, Setup, Slot};
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry, Settings};
use std::fmt;
use strum::IntoEnumIterator;

/// On average.
const SWITCH_EVERY: Tick = 5;
/// The cursor lands up to this many cells from a sprite's centre, so it also misses.
const CURSOR_SCATTER: f32 = 0.6;

pub struct Verification {
    /// It plays under the naive mode.
    pub reference: Sandbox,
    pub tested_modes: Vec<TestedMode>,
    replay: Replay,
    /// If the replay has no cursor, one jumps from mob to mob, so that hover is checked too.
    moves_cursor: bool,
    registry: Registry,
    random: Random,
}

pub struct TestedMode {
    pub name: String,
    pub sandbox: Sandbox,
    switches_at_random: bool,
}

#[derive(Debug, PartialEq)]
pub struct Difference {
    tick: Tick,
    mode: String,
    field: DifferentField,
}

#[derive(Debug, PartialEq)]
struct DifferentField {
    /// `None` for a field of the world.
    mob: Option<Id>,
    name: &'static str,
    under_naive: String,
    under_mode: String,
}

impl Verification {
    /// Checks `mode`. Without one, it checks each variant, and random switching.
    pub fn new(
        setup: &Setup,
        replay: &Replay,
        mode: Option<Mode>,
        settings: Settings,
        registry: &Registry,
    ) -> Self {
        let modes = match mode {
            Some(mode) => vec![mode],
            None => a_mode_for_each_variant(registry),
        };
        let mut tested_modes = Vec::new();
        for mode in modes {
            tested_modes.push(TestedMode {
                name: mode.to_string(),
                sandbox: Sandbox::headless(setup, mode, settings),
                switches_at_random: false,
            });
        }
        if mode.is_none() {
            tested_modes.push(TestedMode {
                name: "random switching".to_owned(),
                sandbox: Sandbox::headless(setup, Mode::OPTIMIZED, settings),
                switches_at_random: true,
            });
        }
        Self {
            reference: Sandbox::headless(setup, Mode::NAIVE, settings),
            tested_modes,
            replay: replay.without_modes(),
            moves_cursor: !replay.has(|input| matches!(input, Input::Cursor(_))),
            registry: registry.clone(),
            random: Random(setup.seed),
        }
    }

    /// Plays one tick in every sandbox.
    pub fn step(&mut self) -> Result<(), Difference> {
        let tick = self.reference.now();
        let mut inputs = self.replay.at(tick).to_vec();
        if self.moves_cursor {
            inputs.push(Input::Cursor(self.point_at_someone()));
        }
        self.reference.step(&inputs);
        for tested in &mut self.tested_modes {
            if tested.switches_at_random && self.random.one_in(SWITCH_EVERY) {
                tested.switch_one_variant(&self.registry, &mut self.random);
            }
            tested.sandbox.step(&inputs);
            if let Some(field) = first_difference(&self.reference, &tested.sandbox) {
                return Err(Difference { tick, mode: tested.description(), field });
            }
        }
        Ok(())
    }

    fn point_at_someone(&mut self) -> Option<Point> {
        let world = &self.reference.world;
        let id = *self.random.pick(&world.mobs.id)?;
        let slot = world.mobs.find(id)?;
        Some(Pose::of(world, slot, 1.0).area.centre() + self.random.in_disc(CURSOR_SCATTER))
    }
}

/// The optimized mode, every mode that differs from it in one variant, and the tuned mode.
fn a_mode_for_each_variant(registry: &Registry) -> Vec<Mode> {
    let mut modes = Vec::new();
    for technique in Technique::iter() {
        for mode in registry.choices(Mode::OPTIMIZED, technique) {
            if !modes.contains(&mode) {
                modes.push(mode);
            }
        }
    }
    if !modes.contains(&Mode::TUNED) {
        modes.push(Mode::TUNED);
    }
    modes
}

impl TestedMode {
    fn switch_one_variant(&mut self, registry: &Registry, random: &mut Random) {
        let techniques: Vec<Technique> = Technique::iter().collect();
        let Some(&technique) = random.pick(&techniques) else { return };
        let choices = registry.choices(self.sandbox.mode(), technique);
        if let Some(&mode) = random.pick(&choices) {
            self.sandbox.adjust(&Input::Mode(mode));
        }
    }

    fn description(&self) -> String {
        if self.switches_at_random {
            format!("{} (by then {})", self.name, self.sandbox.mode())
        } else {
            self.name.clone()
        }
    }
}

fn first_difference(naive: &Sandbox, other: &Sandbox) -> Option<DifferentField> {
    let mobs_in_both = naive.world.mobs.len().min(other.world.mobs.len());
    (0..mobs_in_both)
        .find_map(|index| mob_difference(naive, other, Slot::new(index)))
        .or_else(|| world_difference(naive, other))
        .or_else(|| hover_difference(naive, other))
}

fn mob_difference(naive: &Sandbox, other: &Sandbox, slot: Slot) -> Option<DifferentField> {
    let mob = Some(naive.world.mobs.id[slot]);
    let naive_fields = naive.world.entity_fields(slot);
    let other_fields = other.world.entity_fields(slot);
    for ((name, expected), (_, actual)) in naive_fields.into_iter().zip(other_fields) {
        if expected != actual {
            return Some(DifferentField {
                mob,
                name,
                under_naive: text_or_none(expected),
                under_mode: text_or_none(actual),
            });
        }
    }
    if naive.route(slot) == other.route(slot) {
        return None;
    }
    Some(DifferentField {
        mob,
        name: "route",
        under_naive: format!("{:?}", naive.route(slot)),
        under_mode: format!("{:?}", other.route(slot)),
    })
}

fn world_difference(naive: &Sandbox, other: &Sandbox) -> Option<DifferentField> {
    let naive_fields = naive.world.fields();
    let other_fields = other.world.fields();
    for ((name, expected), (_, actual)) in naive_fields.into_iter().zip(other_fields) {
        if expected != actual {
            return Some(DifferentField {
                mob: None,
                name,
                under_naive: expected.to_string(),
                under_mode: actual.to_string(),
            });
        }
    }
    None
}

fn hover_difference(naive: &Sandbox, other: &Sandbox) -> Option<DifferentField> {
    if naive.hovered == other.hovered {
        return None;
    }
    Some(DifferentField {
        mob: naive.hovered.or(other.hovered),
        name: "hover",
        under_naive: text_or_none(naive.hovered.map(|Id(id)| id)),
        under_mode: text_or_none(other.hovered.map(|Id(id)| id)),
    })
}

fn text_or_none(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => "none".to_owned(),
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { tick, mode, field } = self;
        let DifferentField { mob, name, under_naive, under_mode } = field;
        let subject = match mob {
            Some(Id(id)) => format!("mob {id}"),
            None => "the world".to_owned(),
        };
        write!(
            f,
            "DIFFERENT at tick {tick}: {subject}, field `{name}`: \
             {under_naive} under naive, {under_mode} under {mode}"
        )
    }
}
