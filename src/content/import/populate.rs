//! Gives a bare map a player and spawners, so that it plays at once.

use super::Notes;
use crate::content::schema::{LevelFile, Number, SpawnerEntry, pair};
use crate::content::{Cell, Map, Pack};

/// Open ground on which an imported map draws nothing.
pub const VOID: char = '_';

/// For a pack without species of its own. Friends first, for the spawner nearest the player; each
/// is hostile to the next.
const CAST: [&str; 6] = ["knight", "goblin", "wolf", "archer", "skeleton", "slime"];
const MOBS_A_SPAWNER: usize = 12;
const MOST_SPAWNERS: usize = 30;
/// Spawners this many cells apart are close enough to fight.
const SPACING: f32 = 11.0;
/// A region of fewer cells is a closet.
const ROOM: usize = 64;

/// Fills in only what the level lacks.
pub fn populate(level: &mut LevelFile, pack: &Pack, notes: &mut Notes) -> Result<(), &'static str> {
    let given = level.player.or(level.spawners.first().map(|spawner| spawner.at));
    let given = given.map(|(x, y)| Cell::new(x.0 as i16, y.0 as i16));
    let region_in = |map: Map| match given {
        Some(start) => Vec::from_iter(map.reachable(start)),
        None => largest_region(map),
    };
    let mut region = region_in(walls(&level.map, &['#', 'T', 'W', VOID]));
    if region.len() < ROOM {
        region = region_in(walls(&level.map, &['#', 'T', 'W']));
    }
    // Where the map has mobs, the player starts a few steps from them, and not on them.
    let nearby = if level.spawners.is_empty() { 1 } else { 2 * ROOM };
    let start = region.iter().take(nearby).next_back().ok_or("the map has no open ground")?;
    if level.player.is_none() {
        level.player = Some(pair(start.x, start.y));
        notes.add("added, since the map has none", "a player");
    }
    if level.spawners.is_empty() {
        level.spawners = spawners(&region, pack);
        notes.add("added, since the map has none", "spawners");
    }
    Ok(())
}

/// The rows of an imported map, in which only the `solid` glyphs block.
pub fn walls(rows: &[String], solid: &[char]) -> Map {
    let glyphs = rows.iter().flat_map(|row| row.chars());
    Map {
        width: rows[0].len() as i16,
        height: rows.len() as i16,
        diagonal_cost: 1.0,
        tiles: glyphs.map(|glyph| u8::from(solid.contains(&glyph))).collect(),
        open: std::array::from_fn(|tile| tile == usize::from(Map::GROUND)),
    }
}

fn spawners(region: &[Cell], pack: &Pack) -> Vec<SpawnerEntry> {
    let mut sites: Vec<Cell> = Vec::new();
    for cell in region {
        if sites.len() == MOST_SPAWNERS {
            break;
        } else if sites.iter().all(|site| !site.centre().within(SPACING, cell.centre())) {
            sites.push(*cell);
        }
    }
    let own = Vec::from_iter(pack.own_species());
    let cast = if own.is_empty() { &CAST } else { own.as_slice() };
    Vec::from_iter(sites.iter().zip(cast.iter().cycle()).map(|(site, species)| SpawnerEntry {
        species: species.to_string(),
        at: pair(site.x, site.y),
        count: Some(Number(MOBS_A_SPAWNER.min(region.len()) as f64)),
        radius: Some(Number(5.0)),
        facing: None,
        respawn: None,
        max_player_distance: None,
    }))
}

/// The largest of the first few regions round the middle, from a roomy cell of it outwards.
fn largest_region(mut map: Map) -> Vec<Cell> {
    let middle = map.area().centre().cell();
    let mut untried = map.tiles.iter().filter(|&&tile| tile == Map::GROUND).count();
    let mut largest = Vec::new();
    for _ in 0..16 {
        let roomy = |cell: Cell| (-3..=3).all(|x| (-3..=3).all(|y| map.is_open(cell.step(x, y))));
        let start = (untried > largest.len())
            .then(|| map.open_near(middle, roomy).or_else(|| map.open_near(middle, |_| true)));
        let Some(start) = start.flatten() else { break };
        let region = Vec::from_iter(map.reachable(start));
        for &cell in &region {
            map.index(cell).into_iter().for_each(|index| map.tiles[index] = Map::WALL);
        }
        untried -= region.len();
        largest = std::cmp::max_by_key(region, largest, Vec::len);
    }
    largest
}
