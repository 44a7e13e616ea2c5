//! The world's map, spawners and stances, written back as a level.

use super::World;
use crate::content::schema::{LevelFile, Number, Pair, SpawnerEntry, pair};
use crate::content::{Cell, Role, Spawner, TICKS_PER_SECOND, limits};

impl World {
    /// Paths in the result are still relative to the original level's file.
    pub fn to_level(&self) -> LevelFile {
        let level = &self.level;
        let glyphs =
            |row: &[u8]| row.iter().map(|&tile| level.legend[usize::from(tile)].glyph).collect();
        let mut file = LevelFile {
            version: Some(Number(limits::VERSION.into())),
            map: self.map.tiles.chunks(self.map.width as usize).map(glyphs).collect(),
            player: self.hero.start.map(|start| self.open_pair(start)),
            spawners: Vec::new(),
            mobs: None,
            ..level.source.clone()
        };
        for nest in &self.nests {
            match nest.spawner.role {
                Role::Bounty(index) => {
                    file.bounties[index as usize].at = self.open_pair(nest.spawner.at)
                }
                _ if nest.wanted > 0 => file.spawners.push(self.entry(&nest.spawner, nest.wanted)),
                _ => {}
            }
        }
        for (a, b) in self.stances.pairs().chain(level.stances.pairs()) {
            let (hostile, names) = (
                self.stances.hostile(a, b),
                (level.faction(a).to_owned(), level.faction(b).to_owned()),
            );
            if hostile != level.stances.hostile(a, b) {
                // `neutral` is read after `hostile`, so a pair must not stay in it.
                file.neutral.retain(|(a, b)| {
                    (a, b) != (&names.0, &names.1) && (b, a) != (&names.0, &names.1)
                });
                if hostile { &mut file.hostile } else { &mut file.neutral }.push(names);
            }
        }
        file
    }

    fn entry(&self, spawner: &Spawner, count: u32) -> SpawnerEntry {
        let rounded = |value: f32| Number((f64::from(value) * 1000.0).round() / 1000.0);
        SpawnerEntry {
            species: self.level.species(spawner.species).key.clone(),
            at: self.open_pair(spawner.at),
            count: Some(Number(count.into())),
            radius: Some(rounded(spawner.radius)),
            facing: spawner.facing,
            respawn: Some(rounded(spawner.respawn as f32 / TICKS_PER_SECOND as f32)),
            max_player_distance: spawner.max_player_distance.map(rounded),
        }
    }

    /// What has been walled over moves aside, so that the saved level loads.
    fn open_pair(&self, cell: Cell) -> Pair {
        let Cell { x, y } = self.map.open_near(cell, |_| true).unwrap_or(cell);
        pair(x, y)
    }
}
