//! The world's map, spawners and stances, written back as a level.

use crate::content::schema::{LevelFile, Number, Pair, SpawnerEntry, pair};
use crate::content::{Cell, Map, Role, Spawner, TICKS_PER_SECOND, limits};
use crate::sim::World;

impl World {
    /// Paths in the result are still relative to the original level's file.
    pub fn to_level(&self) -> LevelFile {
        let mut file = LevelFile::clone(&self.level.source);
        file.version = Some(Number(limits::VERSION.into()));
        file.map = self.map_as_text();
        file.player = self.player.start.map(|start| self.saved_position(start));
        // Each spawner is saved with its own count, so no total is needed.
        file.mobs = None;
        self.save_spawners(&mut file);
        self.save_changed_stances(&mut file);
        file
    }

    /// Whether a cell is open, or will be once the walls of the player's power have fallen.
    pub fn is_open_for_good(&self, cell: Cell) -> bool {
        self.map.is_open(cell) || self.ring.stands_on(cell)
    }

    fn map_as_text(&self) -> Vec<String> {
        let mut rows = Vec::new();
        for y in 0..self.map.height {
            let tiles = (0..self.map.width).map(|x| self.saved_tile(Cell::new(x, y)));
            rows.push(tiles.map(|tile| self.level.legend[usize::from(tile)].glyph).collect());
        }
        rows
    }

    fn saved_tile(&self, cell: Cell) -> u8 {
        let original = &self.level.map;
        let tile = if self.map.is_open(cell) || !self.ring.stands_on(cell) {
            self.map.tile(cell)
        } else if self.is_open_in_level(cell) {
            original.tile(Cell::new(cell.x % original.width, cell.y % original.height))
        } else {
            None
        };
        tile.unwrap_or(Map::GROUND)
    }

    fn save_spawners(&self, file: &mut LevelFile) {
        file.spawners.clear();
        for wave in &mut file.waves {
            wave.spawners.clear();
        }
        for active in self.spawners.iter() {
            let config = &active.config;
            match config.role {
                Role::Bounty(index) => {
                    file.bounties[index as usize].at = self.saved_position(config.at);
                }
                Role::Wave(index) => {
                    let entry = self.spawner_entry(config, config.count);
                    file.waves[index as usize].spawners.push(entry);
                }
                Role::Crowd | Role::Painted if active.wanted > 0 => {
                    file.spawners.push(self.spawner_entry(config, active.wanted));
                }
                Role::Crowd | Role::Painted => {}
            }
        }
    }

    fn spawner_entry(&self, config: &Spawner, count: u32) -> SpawnerEntry {
        let respawn_seconds = config.respawn as f32 / TICKS_PER_SECOND as f32;
        SpawnerEntry {
            species: self.level.species(config.species).key.clone(),
            at: self.saved_position(config.at),
            count: Some(Number(count.into())),
            radius: Some(to_three_decimals(config.radius)),
            facing: config.facing,
            respawn: Some(to_three_decimals(respawn_seconds)),
            max_player_distance: config.max_player_distance.map(to_three_decimals),
        }
    }

    fn save_changed_stances(&self, file: &mut LevelFile) {
        let level = &self.level;
        // A pair that has changed is hostile either now or in the level.
        for (a, b) in self.stances.pairs().chain(level.stances.pairs()) {
            let is_hostile = self.stances.hostile(a, b);
            if is_hostile == level.stances.hostile(a, b) {
                continue;
            }
            let names = (level.faction(a).to_owned(), level.faction(b).to_owned());
            let reversed = (level.faction(b).to_owned(), level.faction(a).to_owned());
            // `neutral` is read after `hostile`, so an old entry there would undo the change.
            file.neutral.retain(|entry| *entry != names && *entry != reversed);
            if is_hostile {
                file.hostile.push(names);
            } else {
                file.neutral.push(names);
            }
        }
    }

    /// A position that is now inside a wall moves to an open cell, so that the saved level loads.
    fn saved_position(&self, cell: Cell) -> Pair {
        let open =
            if self.is_open_for_good(cell) { cell } else { self.way_out(cell).unwrap_or(cell) };
        pair(open.x, open.y)
    }
}

fn to_three_decimals(value: f32) -> Number {
    Number((f64::from(value) * 1000.0).round() / 1000.0)
}
