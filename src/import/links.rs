//! Gives the new levels their portals: those that the maps have, those between maps that touch, and
//! those that an earlier import added.

use super::ImportNotes;
use super::borders::{Border, Crossing};
use super::new_level::{NewLevel, WantedPortal, cell_of};
use crate::content::files::{Place, loose_name};
use crate::content::schema::{LevelFile, PortalEntry};
use crate::content::{Document, Pack, Region};
use std::collections::HashMap;

/// A portal may name a file of one of these kinds instead of a level.
const MAP_EXTENSIONS: [&str; 6] = ["tmx", "tmj", "json", "ldtkl", "map", "ron"];

/// `pack` does not have the new levels yet.
pub fn add_own_portals(levels: &mut [NewLevel], pack: &Pack, notes: &mut ImportNotes) {
    let new_names: HashMap<String, String> =
        levels.iter().map(|level| (loose_name(&level.name), level.name.clone())).collect();
    for level in levels.iter_mut() {
        notes.begin_level(&level.name);
        for WantedPortal { label, at, to } in std::mem::take(&mut level.wanted_portals) {
            let name = level_name(&to);
            let in_pack = || pack.find(name).map(|_| name.to_owned());
            if let Some(to) = new_names.get(&loose_name(name)).cloned().or_else(in_pack) {
                level.file.portals.push(PortalEntry { at, to });
            } else {
                let reason = "portals left out, since their level is not in the pack; \
                              import the maps together";
                notes.add(reason, format!("{label} to {name:?}"));
            }
        }
    }
    notes.end_level();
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

/// Links the levels that touch where the player can walk on both sides. Then it links those that
/// the player could not get to at all.
pub fn link_neighbours(
    levels: &mut [NewLevel],
    borders: &[Border],
    homes: &[Region],
    notes: &mut ImportNotes,
) {
    // Levels that lead to each other have the same number.
    let mut groups: Vec<usize> = (0..levels.len()).collect();
    let mut ranked = Vec::new();
    for border in borders {
        let crossings = border.crossings.iter();
        let best = crossings.min_by_key(|it| blocked_sides(border, it, levels, homes));
        ranked.extend(best.map(|it| (blocked_sides(border, it, levels, homes), border, *it)));
    }
    ranked.sort_by_key(|&(blocked_sides, ..)| blocked_sides);

    for (blocked_sides, border, crossing) in ranked {
        let [first, second] = border.levels;
        let names = format!("{} and {}", levels[first].name, levels[second].name);
        let (kept, joined) = (groups[first], groups[second]);
        if blocked_sides > 0 && kept == joined {
            continue;
        }
        match link(border, crossing, levels, homes) {
            Link::WasThere => {}
            Link::Added if blocked_sides == 0 => {
                notes.add("portals added where two maps touch", names)
            }
            Link::Added => notes.add("portals added near where two maps touch behind walls", names),
            Link::NoRoom => {
                notes.add("portals left out, for lack of room", names);
                continue;
            }
        }
        for group in groups.iter_mut().filter(|group| **group == joined) {
            *group = kept;
        }
    }
}

/// On how many of its two sides the player cannot reach a crossing.
fn blocked_sides(
    border: &Border,
    crossing: &Crossing,
    levels: &[NewLevel],
    homes: &[Region],
) -> usize {
    let sides = border.levels.into_iter().zip(*crossing);
    sides
        .filter(|&(index, cell)| levels[index].ground.region_at(cell) != Some(homes[index]))
        .count()
}

enum Link {
    WasThere,
    Added,
    NoRoom,
}

/// One portal each way is enough, because a player always arrives at the first that leads back.
fn link(border: &Border, crossing: Crossing, levels: &mut [NewLevel], homes: &[Region]) -> Link {
    let [first, second] = border.levels;
    let mut portals = Vec::new();
    for (from, to, wanted) in [(first, second, crossing[0]), (second, first, crossing[1])] {
        if !levels[from].leads_to(&levels[to].name) {
            let Some(cell) = levels[from].free_cell_near(wanted, homes[from]) else {
                return Link::NoRoom;
            };
            portals.push((from, cell, levels[to].name.clone()));
        }
    }
    for (from, cell, to) in &portals {
        levels[*from].add_portal(*cell, to);
    }
    if portals.is_empty() { Link::WasThere } else { Link::Added }
}

/// A map that is imported again without its world does not know its neighbours. The level that it
/// replaces does: their levels lead back to it. If those are replaced too, it keeps the portals
/// on its edge.
pub fn find_old_portals(levels: &mut [NewLevel], pack: &Pack) {
    let is_in_world_by_name: HashMap<String, bool> =
        levels.iter().map(|level| (level.name.clone(), level.world_area.is_some())).collect();
    for level in levels {
        let Some(old) = old_file(&level.name, pack) else { continue };
        for portal in &old.portals {
            let is_kept = match is_in_world_by_name.get(&portal.to) {
                Some(true) if level.world_area.is_some() => false,
                Some(_) => is_on_edge(portal, &old),
                None => old_file(&portal.to, pack)
                    .is_some_and(|other| other.portals.iter().any(|back| back.to == level.name)),
            };
            if is_kept {
                level.old_portals.push(portal.clone());
            }
        }
    }
}

/// `None` unless the user's folder has a level of this name that can be read.
fn old_file(name: &str, pack: &Pack) -> Option<LevelFile> {
    let place = pack.find(name).filter(|place| matches!(place, Place::Disk(_)))?;
    Document::read(&place).ok()?.parse().ok()
}

fn is_on_edge(portal: &PortalEntry, level: &LevelFile) -> bool {
    let cell = cell_of(portal.at);
    let width = level.map.first().map_or(0, |row| row.chars().count());
    let is_end = |at: i16, length: usize| at == 0 || i64::from(at) + 1 == length as i64;
    is_end(cell.x, width) || is_end(cell.y, level.map.len())
}

/// The map may have changed, so a portal moves to the nearest cell that the player can reach.
pub fn keep_old_portals(level: &mut NewLevel, home: Region, notes: &mut ImportNotes) {
    for PortalEntry { at, to } in std::mem::take(&mut level.old_portals) {
        if level.leads_to(&to) {
            continue;
        }
        if let Some(cell) = level.free_cell_near(cell_of(at), home) {
            level.add_portal(cell, &to);
            notes.add("portals kept from the level that was replaced", format!("to {to:?}"));
        } else {
            notes.add("portals left out, for lack of room", format!("to {to:?}"));
        }
    }
}
