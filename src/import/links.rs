//! Gives the new levels their portals: those that the maps have, and those between maps that touch.

use super::ImportNotes;
use super::new_level::{NewLevel, WantedPortal, WorldArea};
use crate::content::schema::{PortalEntry, pair};
use crate::content::{Area, Cell, Pack, Point};
use std::collections::HashMap;

/// A portal may name a file of one of these kinds instead of a level.
const MAP_EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "ldtkl", "map", "ron"];

/// Two open cells side by side, one in each of two levels.
#[derive(Clone, Copy)]
struct Crossing {
    here: Cell,
    there: Cell,
}

/// `pack` does not have the new levels yet.
pub fn add_portals(levels: &mut [NewLevel], pack: &Pack, notes: &mut ImportNotes) {
    let new_names: HashMap<String, String> =
        levels.iter().map(|level| (level.name.to_lowercase(), level.name.clone())).collect();
    for level in levels.iter_mut() {
        notes.begin_level(&level.name);
        for WantedPortal { label, at, to } in std::mem::take(&mut level.wanted_portals) {
            let name = level_name(&to);
            let in_pack = || pack.find(name).map(|_| name.to_owned());
            if let Some(to) = new_names.get(&name.to_lowercase()).cloned().or_else(in_pack) {
                level.file.portals.push(PortalEntry { at, to });
            } else {
                let reason = "portals left out, since their level is not in the pack; \
                              import the maps together";
                notes.add(reason, format!("{label} to {name:?}"));
            }
        }
    }
    notes.end_level();
    for index in 1..levels.len() {
        let (earlier_levels, later_levels) = levels.split_at_mut(index);
        for earlier in earlier_levels {
            link_if_touching(earlier, &mut later_levels[0], notes);
        }
    }
}

fn level_name(to: &str) -> &str {
    let file_name = to.rsplit(['/', '\\']).next().unwrap_or(to);
    if let Some((stem, extension)) = file_name.rsplit_once('.')
        && MAP_EXTENSIONS.contains(&extension.to_lowercase().as_str())
    {
        return stem;
    }
    file_name
}

/// One portal each way is enough, because a player always arrives at the first that leads back.
fn link_if_touching(first: &mut NewLevel, second: &mut NewLevel, notes: &mut ImportNotes) {
    let leads_to =
        |from: &NewLevel, to: &NewLevel| from.file.portals.iter().any(|it| it.to == to.name);
    let Some(Crossing { here, there }) = widest_crossing(first, second) else { return };
    if leads_to(first, second) || leads_to(second, first) {
        return;
    }
    first.file.portals.push(PortalEntry { at: pair(here.x, here.y), to: second.name.clone() });
    second.file.portals.push(PortalEntry { at: pair(there.x, there.y), to: first.name.clone() });
    let names = format!("{} and {}", first.name, second.name);
    notes.add("portals added where two maps touch", names);
}

/// The middle of the widest opening in the edge that two levels share.
fn widest_crossing(from: &NewLevel, to: &NewLevel) -> Option<Crossing> {
    let here = PlacedLevel::of(from)?;
    let there = PlacedLevel::of(to)?;
    if here.position.world != there.position.world || !touch(here.area(), there.area()) {
        return None;
    }
    let mut widest: Vec<Crossing> = Vec::new();
    for outwards in [Cell::new(0, -1), Cell::new(1, 0), Cell::new(0, 1), Cell::new(-1, 0)] {
        let edge = here.edge(outwards);
        let crossings: Vec<_> = edge.map(|cell| here.crossing(cell, outwards, &there)).collect();
        for opening in crossings.split(Option::is_none) {
            if opening.len() > widest.len() {
                widest = opening.iter().flatten().copied().collect();
            }
        }
    }
    widest.get(widest.len() / 2).copied()
}

/// Whether two areas meet without lying on each other.
fn touch(a: Area, b: Area) -> bool {
    let overlap_x = a.far_corner().x.min(b.far_corner().x) - a.corner.x.max(b.corner.x);
    let overlap_y = a.far_corner().y.min(b.far_corner().y) - a.corner.y.max(b.corner.y);
    overlap_x.min(overlap_y) == 0.0
}

struct PlacedLevel<'a> {
    rows: &'a [String],
    position: &'a WorldArea,
}

impl<'a> PlacedLevel<'a> {
    fn of(level: &'a NewLevel) -> Option<Self> {
        Some(Self { rows: &level.file.map, position: level.world_area.as_ref()? })
    }

    fn last_cell(&self) -> Cell {
        Cell::new(self.rows[0].len() as i16 - 1, self.rows.len() as i16 - 1)
    }

    fn area(&self) -> Area {
        let size = Point::new(self.rows[0].len() as f32, self.rows.len() as f32);
        Area { corner: self.position.corner, size: self.in_pixels(size) }
    }

    fn in_pixels(&self, cells: Point) -> Point {
        Point::new(cells.x * self.position.cell_size.x, cells.y * self.position.cell_size.y)
    }

    /// The cells from which a step `outwards` leaves the level.
    fn edge(&self, outwards: Cell) -> impl Iterator<Item = Cell> {
        let last = self.last_cell();
        let line = |step, last| match step {
            -1 => 0..=0,
            1 => last..=last,
            _ => 0..=last,
        };
        line(outwards.y, last.y)
            .flat_map(move |y| line(outwards.x, last.x).map(move |x| Cell::new(x, y)))
    }

    fn crossing(&self, here: Cell, outwards: Cell, other: &Self) -> Option<Crossing> {
        /// In cells, from a cell's centre to just past its edge.
        const STEP: f32 = 0.51;
        let past_edge = here.centre() + Point::new(outwards.x.into(), outwards.y.into()) * STEP;
        let pixel = self.position.corner + self.in_pixels(past_edge) - other.position.corner;
        let cell_size = other.position.cell_size;
        let there = Point::new(pixel.x / cell_size.x, pixel.y / cell_size.y).cell();
        (self.is_ground(here) && other.is_ground(there)).then_some(Crossing { here, there })
    }

    fn is_ground(&self, cell: Cell) -> bool {
        let row = usize::try_from(cell.y).ok().and_then(|y| self.rows.get(y));
        let glyph = usize::try_from(cell.x).ok().and_then(|x| row?.as_bytes().get(x));
        glyph == Some(&b'.')
    }
}
