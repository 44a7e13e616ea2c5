//! A level that is not in the pack yet.

use crate::content::files::Place;
use crate::content::schema::{LevelFile, Pair};
use crate::content::{Map, Point};

/// Open ground on which an imported map draws nothing.
pub const VOID: char = '_';
/// The glyphs that block, in the maps that an import writes.
pub const SOLID: &[char] = &['#', 'T', 'W'];

pub struct NewLevel {
    pub name: String,
    pub source: Place,
    pub file: LevelFile,
    pub wanted_portals: Vec<WantedPortal>,
    pub world_area: Option<WorldArea>,
}

/// A portal whose level may not exist.
pub struct WantedPortal {
    /// How a note refers to it.
    pub label: String,
    pub at: Pair,
    /// The name of a level, or the path of the map that becomes that level.
    pub to: String,
}

/// Where a level lies in its world, in pixels.
pub struct WorldArea {
    pub world: String,
    pub corner: Point,
    pub cell_size: Point,
}

impl NewLevel {
    pub fn new(name: String, source: Place, file: LevelFile) -> Self {
        Self { name, source, file, wanted_portals: Vec::new(), world_area: None }
    }

    pub fn has_open_ground(&self) -> bool {
        self.file.map.iter().any(|row| row.contains(|glyph| !SOLID.contains(&glyph)))
    }
}

/// A map of the rows, in which only the `solid` glyphs block.
pub fn wall_map(rows: &[String], solid: &[char]) -> Map {
    let glyphs = rows.iter().flat_map(|row| row.chars());
    let tile_of = |glyph| if solid.contains(&glyph) { Map::WALL } else { Map::GROUND };
    Map {
        width: rows[0].len() as i16,
        height: rows.len() as i16,
        diagonal_cost: 1.0,
        tiles: glyphs.map(tile_of).collect(),
        open: std::array::from_fn(|tile| tile == usize::from(Map::GROUND)),
    }
}
