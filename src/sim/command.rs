//! Everything that can be done to the world from outside. Replays store these as they are.

use super::{Event, Id, World};
use crate::content::{Cell, limits, schema::whole};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[rustfmt::skip]
pub enum Command {
    /// The player walks to a cell, or as near to it as they can.
    Walk(#[serde(with = "whole")] i16, #[serde(with = "whole")] i16),
    /// The player walks in a direction, each part -1, 0 or 1, until `Steer(0, 0)`.
    Steer(#[serde(with = "whole")] i8, #[serde(with = "whole")] i8),
    /// The player swings once, at the nearest foe in reach.
    Strike,
    /// The player goes after the entity with this id until it is dead.
    Attack(#[serde(with = "whole")] u32),
    Stealth(bool),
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
    Stance(String, String, Stance),
    Scope(Scope),
    /// One `max_player_distance` for every spawner; `None` gives each its own back.
    SpawnerDistance(Option<f32>),
    /// Scales the level's spawners to this many mobs in all.
    Mobs(#[serde(with = "whole")] u32),
    Warp(String),
    /// Calls off the journey through the portal that the player has just stepped on.
    Stay,
    /// Starts the game again from its first map.
    Restart,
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
    pub fn obey<'a>(&mut self, commands: impl IntoIterator<Item = &'a Command>) {
        self.begin_tick();
        for command in commands {
            if let Err(reason) = self.obey_one(command) {
                self.events.push(Event::Refused(reason));
            }
        }
        // A portal leads away a tick late, so that the window can weigh what lies behind it.
        if let Some(level) = self.leaving.take() {
            self.enter(level);
        }
    }

    fn obey_one(&mut self, command: &Command) -> Result<(), &'static str> {
        let player = self.mobs.player().ok_or("this level has no player");
        match *command {
            Command::Walk(x, y) => self.send_player(player?, Cell::new(x, y)),
            Command::Steer(dx, dy) => self.steer((dx.signum(), dy.signum())),
            Command::Strike => self.hero.striking = true,
            Command::Attack(id) => self.hero.prey = Some(Id(id)),
            Command::Stealth(on) => self.set_stealth(player?, on),
            Command::Watch(on) => self.set_watching(on),
            Command::Teleport(x, y) => {
                self.place(player?, self.open_near(Cell::new(x, y))?.centre())
            }
            Command::Spawn(ref species, x, y, count) => {
                let species =
                    self.level.species_named(species).ok_or("this level has no such species")?;
                self.paint(species, self.open_near(Cell::new(x, y))?, count)?;
            }
            Command::Erase(x, y) => self.erase(Cell::new(x, y).centre()),
            Command::Kill(id) => self.kill(self.mobs.find(Id(id)).ok_or("no entity has that id")?),
            Command::Wall(x, y, solid) => self.set_wall(Cell::new(x, y), solid)?,
            Command::Lure(x, y) => self.drop_lure(self.open_near(Cell::new(x, y))?),
            Command::Shockwave(x, y) => self.shockwave(Cell::new(x, y).centre()),
            Command::Stance(ref a, ref b, stance) => {
                let faction = |name: &str| {
                    self.level.faction_named(name).ok_or("this level has no such faction")
                };
                self.stances.set(faction(a)?, faction(b)?, stance == Stance::Hostile);
                self.changes.stances = true;
            }
            Command::Scope(scope) => self.scope = scope,
            Command::SpawnerDistance(distance) => self.spawner_distance = distance,
            Command::Mobs(mobs) => self.scale_to(mobs.min(limits::MOBS)),
            Command::Warp(ref name) => {
                let level =
                    self.setup.pack.level(name).map_err(|_| "that level cannot be loaded")?;
                self.enter(level);
            }
            Command::Stay => self.leaving = None,
            Command::Restart => self.restart(),
        }
        Ok(())
    }

    fn open_near(&self, cell: Cell) -> Result<Cell, &'static str> {
        self.map.open_near(cell, |_| true).ok_or("the map has no open cell")
    }
}
