//! Where the player can walk in a new level, and how much room each part of it has.

use crate::content::{Cell, Map, Region, Regions};

/// Open ground on which an imported map draws nothing.
pub const VOID: char = '_';
/// The glyphs that block, in the maps that an import writes.
const SOLID: [char; 3] = ['#', 'T', 'W'];
/// The legend entry of [`VOID`].
const UNDRAWN: u8 = 2;
/// A drawn cell counts as this many void ones, which are often only the space around a map.
const DRAWN_WEIGHT: u32 = 16;
/// A region with this many drawn cells is large enough to play in.
const ROOMY_CELLS: u32 = 64;

pub struct Ground {
    pub map: Map,
    regions: Regions,
    /// By the number of a region.
    sizes: Vec<u32>,
    /// `None` if all cells are walls.
    pub largest: Option<Region>,
}

impl Ground {
    pub fn of(rows: &[String]) -> Self {
        let tile_of = |glyph| match glyph {
            VOID => UNDRAWN,
            _ if SOLID.contains(&glyph) => Map::WALL,
            _ => Map::GROUND,
        };
        let map = Map {
            width: rows[0].len() as i16,
            height: rows.len() as i16,
            diagonal_cost: 1.0,
            tiles: rows.iter().flat_map(|row| row.chars()).map(tile_of).collect(),
            open: std::array::from_fn(|tile| tile != usize::from(Map::WALL)),
        };
        let regions = Regions::of(&map);
        let sizes = region_sizes(&map, &regions);
        // Of several that are equally large, this finds the first.
        let largest = (0..sizes.len()).rev().max_by_key(|&number| sizes[number]);
        Self { map, regions, sizes, largest: largest.map(|number| Region(number as u32)) }
    }

    pub fn region_at(&self, cell: Cell) -> Option<Region> {
        self.regions.at(cell)
    }

    /// Whether it is open, and shows something.
    pub fn is_drawn(&self, cell: Cell) -> bool {
        self.map.tile(cell) == Some(Map::GROUND)
    }

    /// Only for comparing regions.
    pub fn size(&self, region: Region) -> u32 {
        self.sizes[region.0 as usize]
    }

    /// Whether it is large enough to play in, or at least nearly as large as any.
    pub fn is_roomy(&self, region: Region) -> bool {
        let largest = self.largest.map_or(0, |largest| self.size(largest));
        self.size(region) >= (ROOMY_CELLS * DRAWN_WEIGHT).min(largest / 2)
    }
}

fn region_sizes(map: &Map, regions: &Regions) -> Vec<u32> {
    let mut sizes = Vec::new();
    for (y, row) in (0..).zip(map.tiles.chunks(map.width as usize)) {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a == b) {
            if let Some(Region(number)) = regions.at(Cell::new(x, y)) {
                let number = number as usize;
                sizes.resize(sizes.len().max(number + 1), 0);
                let weight = if run[0] == UNDRAWN { 1 } else { DRAWN_WEIGHT };
                sizes[number] += weight * run.len() as u32;
            }
            x += run.len() as i16;
        }
    }
    sizes
}
