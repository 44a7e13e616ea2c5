//! Building walls, and digging them away.

use super::Refusal;
use crate::content::{Area, Cell, Cue, LegendTile, Map, Point, Tick, TileKind};
use crate::sim::old_rules::OldRule;
use crate::sim::{Event, Random, Slot, World};
use std::sync::Arc;

/// A new wall can be in the way of anyone who is this many cells from it, or nearer.
const WALL_MARGIN: f32 = 1.5;
/// How far the cells of a building's footprint are looked for from its picture's cell.
const BUILDING_RANGE: i16 = 8;

/// The walls that the player's power has raised, and when they fall.
#[derive(Clone, Default)]
pub(crate) struct Ring {
    cells: Vec<Cell>,
    until: Tick,
    centre: Cell,
    /// Of the cells inside it.
    inner_radius: f32,
}

impl Ring {
    pub fn stands_on(&self, cell: Cell) -> bool {
        self.cells.contains(&cell)
    }

    pub fn encloses(&self, cell: Cell) -> bool {
        !self.cells.is_empty() && self.is_inside(cell)
    }

    fn is_inside(&self, cell: Cell) -> bool {
        cell.centre().within(self.inner_radius, self.centre.centre())
    }

    /// Its cells touch side by side, so that nothing passes between two corners.
    fn is_on_line(&self, cell: Cell) -> bool {
        !self.is_inside(cell) && cells_around(cell, 1).any(|other| self.is_inside(other))
    }
}

impl World {
    pub(crate) fn set_wall(&mut self, cell: Cell, solid: bool) -> Result<(), Refusal> {
        let index = self.map.index(cell).ok_or("that is outside the map")?;
        let is_open = self.map.is_open(cell);
        if solid && is_open {
            let refuges = self.refuges_beside(cell).ok_or("a wall cannot stand there")?;
            self.build_wall(cell, &refuges);
        } else if !solid && !is_open {
            self.dig(cell, index)?;
        }
        Ok(())
    }

    /// A closed ring. Those who stand on its line go outside.
    pub(crate) fn raise_ring(&mut self, centre: Cell, radius: f32, until: Tick) {
        self.lower_ring();
        self.ring =
            Ring { cells: Vec::new(), until, centre, inner_radius: (radius - 0.5).max(0.0) };
        for cell in cells_around(centre, radius as i16 + 1) {
            if self.ring.is_on_line(cell) && self.map.is_open(cell) && !self.has_portal_at(cell) {
                self.ring.cells.push(cell);
            }
        }
        for cell in self.ring.cells.clone() {
            let is_old = self.keeps(OldRule::PlacesAcrossWalls);
            let refuge = if is_old { self.old_refuge(cell) } else { self.way_out(cell) };
            match refuge {
                Some(refuge) => self.build_wall(cell, &[refuge]),
                // It is in a closed room that lies wholly on the line.
                None => self.ring.cells.retain(|&other| other != cell),
            }
        }
    }

    pub(crate) fn expire_ring(&mut self) {
        if self.ring.until <= self.tick {
            self.lower_ring();
        }
    }

    fn lower_ring(&mut self) {
        while let Some(cell) = self.ring.cells.pop() {
            self.clear_cell(cell);
        }
    }

    fn dig(&mut self, cell: Cell, index: usize) -> Result<(), Refusal> {
        if self.keeps(OldRule::DigsOneCell) {
            self.clear_cell(cell);
            return Ok(());
        }
        if !self.level.legend[usize::from(self.map.tiles[index])].is_cover() {
            return Err("water cannot be dug away");
        }
        let building = self.building_at(cell);
        let footprint = cells_around(building, BUILDING_RANGE);
        let footprint: Vec<Cell> =
            footprint.filter(|&part| self.building_at(part) == building).collect();
        for part in footprint {
            self.clear_cell(part);
        }
        Ok(())
    }

    /// A building is one cell with a picture, and invisible solid cells for the rest of its footprint.
    /// Such a cell belongs to the largest picture that covers it. Any other belongs to itself.
    fn building_at(&self, cell: Cell) -> Cell {
        let is_invisible = |entry: &LegendTile| entry.tile.solid && entry.tile.image.is_none();
        let mut building = cell;
        if !self.legend_at(cell).is_some_and(is_invisible) {
            return building;
        }
        let mut widest = 0.0;
        for other in cells_around(cell, BUILDING_RANGE) {
            if let Some(picture) = self.prop_picture_at(other)
                && picture.contains(cell.centre())
                && picture.size.x > widest
            {
                building = other;
                widest = picture.size.x;
            }
        }
        building
    }

    /// A solid prop's picture stands on the bottom middle of its cell.
    fn prop_picture_at(&self, cell: Cell) -> Option<Area> {
        let tile = &self.legend_at(cell)?.tile;
        if tile.kind != TileKind::Prop || !tile.solid || tile.image.is_none() {
            return None;
        }
        let (width, height) = tile.frame;
        let size = Point::new(width as f32, height as f32) * (1.0 / tile.pixels_per_cell);
        Some(Area { corner: cell.centre() + Point::new(-size.x / 2.0, 0.5 - size.y), size })
    }

    fn legend_at(&self, cell: Cell) -> Option<&LegendTile> {
        Some(&self.level.legend[usize::from(self.map.tile(cell)?)])
    }

    /// Makes a solid cell open. Under a wall that was built, the level's own tile comes back.
    fn clear_cell(&mut self, cell: Cell) {
        let Some(index) = self.map.index(cell).filter(|_| !self.map.is_open(cell)) else { return };
        let own_tile = self.tile_in_level(cell).filter(|_| self.is_open_in_level(cell));
        self.set_tile(cell, own_tile.unwrap_or(self.ground_under(index)));
    }

    /// A map that grows with its mobs repeats the level's.
    fn tile_in_level(&self, cell: Cell) -> Option<u8> {
        self.map.index(cell)?;
        let original = &self.level.map;
        original.tile(Cell::new(cell.x % original.width, cell.y % original.height))
    }

    /// Whether this cell was open before anything was built or dug.
    pub fn is_open_in_level(&self, cell: Cell) -> bool {
        self.tile_in_level(cell).is_some_and(|tile| self.map.open[usize::from(tile)])
    }

    /// Where those who stand on `cell` can go when a wall is built there. `None` if it cannot be.
    fn refuges_beside(&self, cell: Cell) -> Option<Vec<Cell>> {
        if self.has_portal_at(cell) {
            return None;
        }
        if self.keeps(OldRule::PlacesAcrossWalls) {
            return Some(vec![self.old_refuge(cell)?]);
        }
        let mut sides = cell.sides().to_vec();
        sides.retain(|&side| self.map.is_open(side));
        if !sides.is_empty() {
            return Some(sides);
        }
        let is_there = |slot| self.mobs.is_alive(slot) && self.mobs.position[slot].cell() == cell;
        if self.mobs.slots().any(is_there) {
            return None;
        }
        // The dead may lie anywhere, because they come back at their spawners.
        Some(vec![self.map.open_near(cell, |other| other != cell)?])
    }

    /// Whoever stands on `cell` goes to the nearest of `refuges`.
    fn build_wall(&mut self, cell: Cell, refuges: &[Cell]) {
        self.set_tile(cell, Map::WALL);
        for slot in self.mobs.slots() {
            if self.could_touch(slot, cell) {
                self.keep_out_of_wall(slot, cell, refuges);
            }
        }
    }

    /// The tile that is left when the wall at `index` is taken away.
    fn ground_under(&self, index: usize) -> u8 {
        let legend = &self.level.legend;
        let ground = &legend[usize::from(self.map.tiles[index])].ground;
        if ground.solid {
            return Map::GROUND;
        }
        match legend.iter().position(|entry| Arc::ptr_eq(&entry.tile, ground)) {
            Some(tile) => tile as u8,
            None => Map::GROUND,
        }
    }

    fn set_tile(&mut self, cell: Cell, tile: u8) {
        let Some(index) = self.map.index(cell) else { return };
        Arc::make_mut(&mut self.map).tiles[index] = tile;
        self.regions = Arc::default();
        self.walls_hash = Random::scramble(self.walls_hash ^ (index as u64 + 1));
        self.events.push(Event::Cue(Cue::Build, cell.centre()));
    }

    /// Whether an entity could touch `cell` before its motion ends. A knockback can go far.
    fn could_touch(&self, slot: Slot, cell: Cell) -> bool {
        let way_left = self.mobs.motion[slot].velocity * self.mobs.ticks_left[slot];
        let distance_left = way_left.length();
        self.mobs.position[slot].within(WALL_MARGIN + distance_left, cell.centre())
    }

    /// Stops an entity, moves it out of the new wall if it is inside, and has it plan again.
    fn keep_out_of_wall(&mut self, slot: Slot, wall: Cell, refuges: &[Cell]) {
        let goal = self.mobs.mind[slot].goal;
        let mut position = self.mobs.position[slot];
        let distance = |refuge: &&Cell| refuge.centre().distance_squared(position).to_bits();
        if position.cell() == wall
            && let Some(refuge) = refuges.iter().min_by_key(distance)
        {
            position = refuge.centre() + self.mobs.mind[slot].offset;
        }
        self.teleport(slot, position);
        // Teleporting clears the goal.
        if goal.is_some() {
            self.mobs.mind[slot].goal = goal;
            self.mobs.wake_at[slot] = self.tick;
        }
    }
}

/// The square of cells that reaches `range` cells to each side of `centre`.
fn cells_around(centre: Cell, range: i16) -> impl Iterator<Item = Cell> {
    (-range..=range).flat_map(move |dy| (-range..=range).map(move |dx| centre.step(dx, dy)))
}
