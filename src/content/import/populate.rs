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
const CAMP: usize = 3;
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
    let sites = sites(region);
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

/// A large map gets small camps all over it. Spawners spread evenly would never meet, and packed
/// round the start they would leave the rest empty.
fn sites(region: &[Cell]) -> Vec<Cell> {
    let spread = (region.len() as f32 * CAMP as f32 / MOST_SPAWNERS as f32).sqrt() * 0.8;
    let (size, apart) = if spread > 3.0 * SPACING { (CAMP, spread) } else { (1, SPACING) };
    let mut camps: Vec<Vec<Cell>> = Vec::new();
    for &cell in region {
        let near = |site: &Cell, cells: f32| site.centre().within(cells, cell.centre());
        match camps.iter().position(|camp| near(&camp[0], apart)) {
            None if camps.len() < MOST_SPAWNERS / size => camps.push(vec![cell]),
            Some(index) if camps[index].len() < size => {
                let fits = near(&camps[index][0], 1.2 * SPACING)
                    && !camps[index].iter().any(|site| near(site, SPACING));
                camps[index].extend(fits.then_some(cell));
            }
            None if camps.iter().all(|camp| camp.len() == size) => break,
            _ => {}
        }
    }
    camps.concat()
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
