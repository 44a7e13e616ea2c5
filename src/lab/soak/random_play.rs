//! Makes seeded random inputs of every kind, for soaking a sandbox or the window.

use crate::content::{Cell, Point, Power, Tick};
use crate::pose::Pose;
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Random, Scope, Slot, Stance, World};
use crate::techniques::mode::{Mode, Registry};
use std::num::NonZeroUsize;
use strum::IntoEnumIterator;

/// This makes 1,000 warps in two hours.
const WARP_EVERY: Tick = 432;
/// This makes just over 10,000 switches in two hours.
const SWITCH_EVERY: Tick = 43;
/// On average.
const ACT_EVERY: Tick = 10;
/// A cell that is chosen beside a mob is at most this many cells from it.
const BESIDE_A_MOB: f32 = 3.0;
/// Any other cell may be this far outside the map, to test that it is refused.
const OUTSIDE_THE_MAP: i16 = 2;
/// The cursor lands up to this many cells from a sprite's centre, so it also misses.
const CURSOR_SCATTER: f32 = 0.6;

pub struct RandomPlay {
    random: Random,
    registry: Registry,
}

impl RandomPlay {
    pub fn new(seed: u64, registry: &Registry) -> Self {
        Self { random: Random(Random::scramble(seed)), registry: registry.clone() }
    }

    /// The inputs for the sandbox's next tick. They never ask for more mobs than its setup has.
    pub fn inputs(&mut self, sandbox: &Sandbox) -> Vec<Input> {
        let world = &sandbox.world;
        let mut inputs = Vec::new();
        if self.random.one_in(ACT_EVERY)
            && let Some(input) = self.any_input(world)
        {
            inputs.push(input);
        }
        if (world.tick + 1).is_multiple_of(SWITCH_EVERY)
            && let Some(mode) = self.another_mode(sandbox.mode())
        {
            inputs.push(Input::Mode(mode));
        }
        if (world.tick + 1).is_multiple_of(WARP_EVERY)
            && let Some(warp) = self.warp(world)
        {
            inputs.push(warp.into());
        }
        inputs
    }

    /// A preset, or `mode` with one variant changed. It is never `mode` itself.
    pub fn another_mode(&mut self, mode: Mode) -> Option<Mode> {
        let mut modes = Vec::new();
        for technique in mode.techniques() {
            modes.extend(self.registry.choices(mode, technique));
        }
        modes.extend(Mode::PRESETS.iter().map(|&(_, preset)| preset));
        modes.retain(|&other| other != mode);
        self.random.pick(&modes).copied()
    }

    /// Something that the player, a tool or a panel can do. Some of these are refused by the game.
    fn any_input(&mut self, world: &World) -> Option<Input> {
        let mob = self.random.pick(&world.mobs.id).and_then(|&id| world.mobs.find(id));
        let id = mob.map_or(u32::MAX, |slot| world.mobs.id[slot].0);
        let Cell { x, y } = self.cell(world, mob);
        // The width of each range is how often that input is chosen.
        let command = match self.random.within(0..35) {
            0..8 => return Some(Input::Cursor(mob.map(|slot| self.point_at(world, slot)))),
            8 => return Some(Input::Cursor(None)),
            9 => return NonZeroUsize::new(self.random.within(1..48) as usize).map(Input::Cache),
            10..13 => Command::Walk(x, y),
            13 => Command::Steer(self.direction(), self.direction()),
            14 => Command::Steer(0, 0),
            15 => Command::Strike,
            16 => Command::Attack(id),
            17 => Command::Stealth(self.random.one_in(3)),
            18 => Command::Watch(self.random.one_in(4)),
            19 => Command::Teleport(x, y),
            20 | 21 => Command::Spawn(self.species(world)?, x, y, self.random.within(1..30)),
            22 => Command::Erase(x, y),
            23 => Command::Kill(id),
            24 | 25 => Command::Wall(x, y, !self.random.one_in(3)),
            26 => Command::Lure(x, y),
            27 => Command::Shockwave(x, y),
            28 => self.stance(world)?,
            29 => Command::Scope(self.scope()),
            30 => Command::SpawnerDistance(self.spawner_distance()),
            31 => Command::Buy(self.power()?),
            32 | 33 => Command::Use(self.power()?),
            _ => Command::Mobs(self.mob_count(world)),
        };
        Some(command.into())
    }

    /// Usually a cell beside the mob, because more happens there.
    fn cell(&mut self, world: &World, mob: Option<Slot>) -> Cell {
        if let Some(slot) = mob
            && !self.random.one_in(4)
        {
            return (world.mobs.position[slot] + self.random.in_disc(BESIDE_A_MOB)).cell();
        }
        Cell::new(self.coordinate(world.map.width), self.coordinate(world.map.height))
    }

    fn coordinate(&mut self, map_side: i16) -> i16 {
        let choices = map_side as u32 + 2 * OUTSIDE_THE_MAP as u32;
        self.random.within(0..choices) as i16 - OUTSIDE_THE_MAP
    }

    fn point_at(&mut self, world: &World, slot: Slot) -> Point {
        Pose::of(world, slot, 1.0).area.centre() + self.random.in_disc(CURSOR_SCATTER)
    }

    fn power(&mut self) -> Option<Power> {
        Power::iter().nth(self.random.within(0..Power::iter().len() as u32) as usize)
    }

    /// -1, 0 or 1.
    fn direction(&mut self) -> i8 {
        self.random.within(0..3) as i8 - 1
    }

    /// Any species but the first, which is the player's.
    fn species(&mut self, world: &World) -> Option<String> {
        let others = world.level.species.get(1..)?;
        Some(self.random.pick(others)?.key.clone())
    }

    fn stance(&mut self, world: &World) -> Option<Command> {
        let factions = world.factions();
        let a = world.level.faction(*self.random.pick(&factions)?);
        let b = world.level.faction(*self.random.pick(&factions)?);
        let stance = *self.random.pick(&[Stance::Hostile, Stance::Neutral])?;
        Some(Command::Stance(a.to_owned(), b.to_owned(), stance))
    }

    fn scope(&mut self) -> Scope {
        match self.random.within(0..8) {
            0 => Scope::Off,
            1 => Scope::Player,
            _ => Scope::Everyone,
        }
    }

    fn spawner_distance(&mut self) -> Option<f32> {
        if self.random.one_in(4) { Some(self.random.within(0..40) as f32) } else { None }
    }

    /// At most this level's own count, scaled as `--mobs` scaled the first level.
    fn mob_count(&mut self, world: &World) -> u32 {
        let setup = &world.setup;
        let scale = match setup.mobs {
            Some(mobs) => f64::from(mobs) / f64::from(setup.level.mobs.max(1)),
            None => 1.0,
        };
        let most = f64::from(world.level.mobs) * scale;
        self.random.within(0..most as u32 + 1)
    }

    fn warp(&mut self, world: &World) -> Option<Command> {
        let levels: Vec<&String> = world.setup.pack.level_names().collect();
        let &name = self.random.pick(&levels)?;
        Some(Command::Warp(name.clone()))
    }
}
