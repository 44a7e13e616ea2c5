//! Everything that can be done to the world from outside. Replays store these as they are.

use super::Refusal;
use super::tools::{Blast, Lure};
use crate::content::schema::whole;
use crate::content::{Cell, Power, limits};
use crate::sim::{Event, Id, Slot, World};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[rustfmt::skip]
pub enum Command {
    /// The player walks to a cell, or as near to it as they can.
    Walk(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16),
    /// The player walks in a direction, each part -1, 0 or 1, until `Steer(0, 0)`.
    Steer(#[serde(with = "whole")] i8, #[serde(with = "whole")] i8),
    /// The player swings once, at the nearest enemy in reach.
    Strike,
    /// The player goes after the entity with this id until it is dead.
    Attack(#[serde(with = "whole")] u32),
    Stealth(bool),
    /// Buys the next rank of an upgrade.
    Buy(Power),
    /// Uses a power that the player has bought.
    Use(Power),
    /// Nobody sees the player, however long and fast they walk.
    Watch(bool),
    Teleport(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16),
    /// Species, x, y, count.
    Spawn(String, #[serde(with = "whole")] i16, #[serde(with = "whole")] i16, #[serde(with = "whole")] u32),
    Erase(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16),
    Kill(#[serde(with = "whole")] u32),
    /// Builds a wall, or takes one away.
    Wall(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16, bool),
    Lure(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16),
    Shockwave(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16),
    /// Sets how two factions treat each other.
    Stance(String, String, Stance),
    Scope(Scope),
    /// One `max_player_distance` for every spawner; with `None`, each uses its own.
    SpawnerDistance(Option<f32>),
    /// Scales the level's spawners to this many mobs in all.
    Mobs(#[serde(with = "whole")] u32),
    /// Goes straight to the level of this name.
    Warp(String),
    /// Cancels the journey through the portal that the player has just stepped on.
    Stay,
    /// Starts the game again from its first map.
    Restart,
}

impl Command {
    /// Whether it changes what a saved level holds.
    pub fn is_edit(&self) -> bool {
        matches!(self, Self::Wall(..) | Self::Spawn(..) | Self::Erase(..) | Self::Stance(..))
    }

    /// Whether it changes the game in a way that the player's own hands could not.
    pub fn is_tool(&self) -> bool {
        !matches!(
            self,
            Self::Walk(..)
                | Self::Steer(..)
                | Self::Strike
                | Self::Attack(_)
                | Self::Stealth(_)
                | Self::Buy(_)
                | Self::Use(_)
                | Self::Warp(_)
                | Self::Stay
                | Self::Restart
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub enum Stance {
    Hostile,
    Neutral,
}

/// Whom mobs look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize, clap::ValueEnum)]
pub enum Scope {
    #[default]
    Everyone,
    Player,
    Off,
}

impl World {
    /// The first stage of a tick.
    pub fn apply_commands<'a>(&mut self, commands: impl IntoIterator<Item = &'a Command>) {
        self.begin_tick();
        self.paint_left = 0;
        for command in commands {
            if !matches!(command, Command::Spawn(..) | Command::Erase(..)) {
                // Another command may bring more mobs, so they must be counted again.
                self.paint_left = 0;
            }
            match self.apply_command(command) {
                Ok(()) => self.note_use(command),
                Err(reason) => self.events.push(Event::Refused(reason)),
            }
        }
        // A portal works one tick late. That gives the window time to check whether the next level
        // would be too slow, and to send `Stay` or a smaller mob count.
        if let Some(level) = self.next_level.take() {
            self.enter_level(level);
        }
    }

    fn note_use(&mut self, command: &Command) {
        self.quest.used_tools |= command.is_tool();
        if command.is_edit() {
            self.edited_at = Some(self.tick);
        }
    }

    fn apply_command(&mut self, command: &Command) -> Result<(), Refusal> {
        match *command {
            Command::Walk(x, y) => self.set_player_goal(self.require_player()?, Cell::new(x, y)),
            Command::Steer(dx, dy) => self.steer((dx.signum(), dy.signum())),
            Command::Strike => self.player.striking = true,
            Command::Attack(id) => self.player.attack_target = Some(Id(id)),
            Command::Stealth(on) => self.set_stealth(self.require_player()?, on),
            Command::Buy(power) => self.buy(power)?,
            Command::Use(power) => self.use_power(power)?,
            Command::Watch(on) => self.set_watching(on),
            Command::Teleport(x, y) => self.teleport_player(Cell::new(x, y))?,
            Command::Spawn(ref name, x, y, count) => {
                self.paint_named(name, Cell::new(x, y), count)?
            }
            Command::Erase(x, y) => self.erase(Cell::new(x, y).centre()),
            Command::Kill(id) => self.kill(self.require_entity(Id(id))?),
            Command::Wall(x, y, solid) => self.set_wall(Cell::new(x, y), solid)?,
            Command::Lure(x, y) => {
                let at = self.require_open_cell(Cell::new(x, y))?;
                self.drop_lure(Lure::of_tool(at, self.tick));
            }
            Command::Shockwave(x, y) => self.shockwave(Cell::new(x, y).centre(), Blast::OF_TOOL),
            Command::Stance(ref a, ref b, stance) => self.set_stance(a, b, stance)?,
            Command::Scope(scope) => self.scope = scope,
            Command::SpawnerDistance(distance) => self.spawner_distance = distance,
            Command::Mobs(mobs) => self.set_mob_count(mobs.min(limits::MOBS)),
            Command::Warp(ref name) => self.warp(name)?,
            Command::Stay => self.next_level = None,
            Command::Restart => self.restart(),
        }
        Ok(())
    }

    fn teleport_player(&mut self, near: Cell) -> Result<(), Refusal> {
        let player = self.require_player()?;
        let cell = self.require_open_cell(near)?;
        self.teleport(player, cell.centre());
        Ok(())
    }

    fn paint_named(&mut self, name: &str, near: Cell, count: u32) -> Result<(), Refusal> {
        let species = self.level.species_named(name).ok_or("this level has no such species")?;
        let cell = self.require_open_cell(near)?;
        self.paint(species, cell, count)
    }

    fn set_stance(&mut self, a: &str, b: &str, stance: Stance) -> Result<(), Refusal> {
        const UNKNOWN: Refusal = "this level has no such faction";
        let a = self.level.faction_named(a).ok_or(UNKNOWN)?;
        let b = self.level.faction_named(b).ok_or(UNKNOWN)?;
        self.stances.set(a, b, stance == Stance::Hostile);
        self.changes.stances = true;
        Ok(())
    }

    fn warp(&mut self, name: &str) -> Result<(), Refusal> {
        let level = self.setup.pack.level(name).map_err(|_| "that level cannot be loaded")?;
        self.enter_level(level);
        Ok(())
    }

    pub(crate) fn require_player(&self) -> Result<Slot, Refusal> {
        self.mobs.player().ok_or("this level has no player")
    }

    fn require_entity(&self, id: Id) -> Result<Slot, Refusal> {
        self.mobs.find(id).ok_or("no entity has that id")
    }

    fn require_open_cell(&self, near: Cell) -> Result<Cell, Refusal> {
        self.nearest_open_cell(near).ok_or("the map has no open cell")
    }
}
