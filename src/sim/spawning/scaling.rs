//! Fitting a level to any mob count: repeating its map, and dividing the mobs among its spawners.

use super::spawner_list::SpawnerList;
use crate::content::{Cell, Level, Role, Spawner, limits};
use crate::sim::World;
use std::sync::Arc;

/// How a level's map is repeated. More mobs get more map, so that the density stays the same.
#[derive(Clone, Copy, PartialEq)]
struct MapCopies {
    columns: i16,
    rows: i16,
    /// How many of the copies have mobs, counted row by row.
    populated: u32,
}

impl World {
    /// How many mobs `level` has at the present scale.
    pub fn mobs_on(&self, level: &Level) -> u32 {
        let scaled = (f64::from(level.mobs) * self.scale).round() as u32;
        scaled.min(limits::MOBS)
    }

    /// Whether this mob count would need another size of map, so that the map is built again.
    pub fn would_resize_map(&self, mobs: u32) -> bool {
        self.map_copies_for(mobs) != self.map_copies()
    }

    pub(crate) fn set_mob_count(&mut self, mobs: u32) {
        let copies_before = self.map_copies();
        // On a portal, the count is meant for the level behind it.
        let level = self.next_level.as_ref().unwrap_or(&self.level);
        self.scale = scale_for(mobs, level);

        if self.map_copies() == copies_before {
            self.divide_mobs_among_spawners();
        } else if self.next_level.is_none() {
            self.reset_map();
            self.add_player(self.player.start);
        }
    }

    /// Builds the map and its spawners for the present scale.
    pub(crate) fn build_map_and_spawners(&mut self) {
        let copies = self.map_copies();
        self.map = if copies.populated == 1 {
            self.level.map.clone()
        } else {
            Arc::new(self.level.map.repeated(copies.columns, copies.rows))
        };

        let middle_column = (copies.columns - 1) / 2;
        let middle_row = (copies.rows - 1) / 2;
        self.player.start =
            self.level.start.map(|start| self.cell_in_copy(start, middle_column, middle_row));

        self.spawners = SpawnerList::default();
        for copy in 0..copies.populated {
            let column = copy % copies.columns as u32;
            let row = copy / copies.columns as u32;
            self.add_spawners_of_copy(column as i16, row as i16);
        }
        self.divide_mobs_among_spawners();
    }

    fn map_copies(&self) -> MapCopies {
        self.map_copies_for(self.mobs_on(&self.level))
    }

    /// As nearly a square as the limit on a map's size allows.
    fn map_copies_for(&self, mobs: u32) -> MapCopies {
        let wanted = self.map_copies_wanted(mobs);
        let max_columns = limits::MAP_SIDE / self.level.map.width as u32;
        let max_rows = limits::MAP_SIDE / self.level.map.height as u32;

        let square_root_rounded_up = wanted.saturating_sub(1).isqrt() + 1;
        let columns = square_root_rounded_up.min(max_columns);
        let rows = wanted.div_ceil(columns).clamp(1, max_rows);
        let populated = wanted.clamp(1, columns * rows);
        MapCopies { columns: columns as i16, rows: rows as i16, populated }
    }

    fn map_copies_wanted(&self, mobs: u32) -> u32 {
        let level = &self.level;
        if !level.source.grow {
            return 1;
        }
        let mobs_per_copy: u32 = level.spawners.iter().map(|listed| listed.count).sum();
        divide_rounded(mobs.into(), mobs_per_copy.into()) as u32
    }

    fn cell_in_copy(&self, cell: Cell, column: i16, row: i16) -> Cell {
        cell.step(column * self.level.map.width, row * self.level.map.height)
    }

    fn add_spawners_of_copy(&mut self, column: i16, row: i16) {
        let is_first_copy = column == 0 && row == 0;
        for listed in &self.level.spawners {
            // The other spawners get their counts in `divide_mobs_among_spawners`, or from a wave.
            let mut wanted = 0;
            if let Role::Bounty(bounty) = listed.role {
                if !is_first_copy {
                    continue;
                }
                let comes_with_wave = self.level.bounties[bounty as usize].wave.is_some();
                if !comes_with_wave && !self.quest.is_claimed(&self.level, bounty) {
                    wanted = 1;
                }
            }
            let config = Spawner { at: self.cell_in_copy(listed.at, column, row), ..*listed };
            self.spawners.add(config, wanted);
        }
    }

    /// Gives each of the crowd's spawners its share of the mobs, in the level's own proportions.
    fn divide_mobs_among_spawners(&mut self) {
        let bounties = self.level.bounties.len() as u64;
        let mobs = u64::from(self.mobs_on(&self.level)).saturating_sub(bounties);
        let mut total_weight = 0;
        for active in self.spawners.iter() {
            if active.config.role == Role::Crowd {
                total_weight += u64::from(active.config.count);
            }
        }

        // Rounding the running total, and not each share, makes the shares add up exactly.
        let mut weight_so_far = 0;
        let mut mobs_given = 0;
        for active in self.spawners.edit() {
            if active.config.role == Role::Crowd {
                weight_so_far += u64::from(active.config.count);
                let running_total = divide_rounded(weight_so_far * mobs, total_weight);
                active.wanted = (running_total - mobs_given) as u32;
                mobs_given = running_total;
            }
        }
    }
}

/// The scale at which `level` has this many mobs.
pub(crate) fn scale_for(mobs: u32, level: &Level) -> f64 {
    f64::from(mobs) / f64::from(level.mobs.max(1))
}

/// Rounds to the nearest whole number. A divisor of 0 counts as 1.
fn divide_rounded(dividend: u64, divisor: u64) -> u64 {
    (dividend + divisor / 2) / divisor.max(1)
}
