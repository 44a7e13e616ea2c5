//! What the mouse does in the world. Every tool ends in a command, so replays hold them.

use super::{action::Action, scene::PORTAL_MIDDLE};
use crate::content::{Cell, Point};
use crate::sandbox::Sandbox;
use crate::sim::{Command, ERASER_RADIUS, LURE_RADIUS, SHOCKWAVE_RADIUS};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tool {
    #[default]
    Play,
    Inspect,
    Paint,
    Erase,
    Wall,
    Dig,
    Lure,
    Shockwave,
}

pub struct Toolbox {
    pub tool: Tool,
    /// What the brush paints. Without it, the map's first species.
    pub species: Option<String>,
    pub count: u32,
    /// Where the stroke in progress last acted.
    last: Option<Cell>,
}

impl Tool {
    /// Each with its name and what it does.
    pub const ALL: [(Self, &str, &str); 8] = [
        (Self::Play, "Play", "Click to walk, or to attack a foe"),
        (Self::Inspect, "Inspect", "Click a mob to see what it sees"),
        (Self::Paint, "Spawn", "Paint mobs of any species"),
        (Self::Erase, "Erase", "Rub mobs out; bounties stay"),
        (Self::Wall, "Wall", "Draw walls; mobs find a way round"),
        (Self::Dig, "Dig", "Take walls away"),
        (Self::Lure, "Lure", "Drop a bait that mobs run to"),
        (Self::Shockwave, "Shock", "Set off a shockwave"),
    ];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()].0
    }

    /// How far it reaches, in cells, if beyond its own cell.
    pub fn radius(self) -> Option<f32> {
        match self {
            Self::Erase => Some(ERASER_RADIUS),
            Self::Lure => Some(LURE_RADIUS),
            Self::Shockwave => Some(SHOCKWAVE_RADIUS),
            _ => None,
        }
    }
}

impl Default for Toolbox {
    fn default() -> Self {
        Self { tool: Tool::Play, species: None, count: 10, last: None }
    }
}

impl Toolbox {
    /// The key of the species that the brush paints on this map.
    pub fn species<'a>(&self, sandbox: &'a Sandbox) -> Option<&'a str> {
        let level = &sandbox.world.level;
        let chosen = self.species.as_ref().and_then(|key| level.species_named(key));
        chosen
            .map(|id| level.species(id))
            .or(level.species.get(1))
            .map(|species| species.key.as_str())
    }

    /// The button went down at `at`, or is still held there.
    pub fn press(&mut self, at: Point, is_first: bool, sandbox: &Sandbox) -> Vec<Action> {
        let (world, cell @ Cell { x, y }) = (&sandbox.world, at.cell());
        let last = self.last.filter(|_| !is_first);
        let spacing = if self.tool == Tool::Paint { 2.0 } else { 0.5 };
        if last.is_some_and(|last| last.centre().within(spacing, cell.centre()))
            || (!is_first && last.is_none())
        {
            return Vec::new();
        }
        self.last = Some(cell);
        let foe = sandbox
            .hovered
            .filter(|&id| world.mobs.find(id).is_some_and(|slot| world.is_foe(slot)));
        let action = match (self.tool, foe) {
            (Tool::Play, _) if world.mobs.player().is_none() => is_first.then_some(Action::Inspect),
            (Tool::Play, Some(foe)) if is_first => {
                // The rest of this stroke must not call the attack off.
                self.last = None;
                Some(Command::Attack(foe.0).into())
            }
            (Tool::Play, _) => {
                // A portal's picture is taller and wider than its cell.
                let mut portals = world.level.portals.iter().map(|portal| portal.at);
                let portal =
                    portals.find(|portal| (portal.centre() - PORTAL_MIDDLE).within(1.3, at));
                let Cell { x, y } = portal.unwrap_or(cell);
                Some(Command::Walk(x, y).into())
            }
            (Tool::Inspect, _) => is_first.then_some(Action::Inspect),
            (Tool::Paint, _) => self
                .species(sandbox)
                .map(|key| Command::Spawn(key.to_owned(), x, y, self.count).into()),
            (Tool::Erase, _) => Some(Command::Erase(x, y).into()),
            (Tool::Lure, _) => is_first.then_some(Command::Lure(x, y).into()),
            (Tool::Shockwave, _) => is_first.then_some(Command::Shockwave(x, y).into()),
            (Tool::Wall | Tool::Dig, _) => {
                let solid = self.tool == Tool::Wall;
                let changes = |cell: &Cell| {
                    let is_portal = world.level.portals.iter().any(|portal| portal.at == *cell);
                    world.map.index(*cell).is_some()
                        && world.map.is_open(*cell) == solid
                        && !is_portal
                };
                let cells = line(last.unwrap_or(cell), cell).filter(changes);
                return cells.map(|Cell { x, y }| Command::Wall(x, y, solid).into()).collect();
            }
        };
        action.into_iter().collect()
    }
}

/// A quick stroke leaves no gap.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)).max(1);
    let along =
        move |step: u16| (to.centre() - from.centre()) * (f32::from(step) / f32::from(steps));
    (1..=steps).map(move |step| (from.centre() + along(step)).cell())
}
