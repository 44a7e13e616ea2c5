//! A level that is not in the pack yet.

use super::ground::Ground;
use crate::content::files::Place;
use crate::content::schema::{LevelFile, Number, Pair, PortalEntry, pair};
use crate::content::{Cell, Point, Region};

pub struct NewLevel {
    pub name: String,
    pub source: Place,
    pub file: LevelFile,
    pub ground: Ground,
    pub wanted_portals: Vec<WantedPortal>,
    /// Those of the level that it replaces, which the map alone cannot bring back.
    pub old_portals: Vec<PortalEntry>,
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
    /// `file` must have its map already.
    pub fn new(name: String, source: Place, file: LevelFile) -> Self {
        Self {
            name,
            source,
            ground: Ground::of(&file.map),
            file,
            wanted_portals: Vec::new(),
            old_portals: Vec::new(),
            world_area: None,
        }
    }

    pub fn leads_to(&self, name: &str) -> bool {
        self.file.portals.iter().any(|portal| portal.to == name)
    }

    pub fn has_portal_at(&self, cell: Cell) -> bool {
        self.file.portals.iter().any(|portal| cell_of(portal.at) == cell)
    }

    /// The nearest cell of `region` that has no portal.
    pub fn free_cell_near(&self, wanted: Cell, region: Region) -> Option<Cell> {
        let is_free =
            |cell| self.ground.region_at(cell) == Some(region) && !self.has_portal_at(cell);
        self.ground.map.open_near(wanted, is_free)
    }

    pub fn add_portal(&mut self, at: Cell, to: &str) {
        self.file.portals.push(PortalEntry { at: pair(at.x, at.y), to: to.to_owned() });
    }
}

pub fn cell_of((Number(x), Number(y)): Pair) -> Cell {
    Cell::new(x as i16, y as i16)
}
