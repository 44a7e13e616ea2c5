//! Gives an empty map a player and spawners, so that it can be played at once.

use super::ImportNotes;
use super::new_level::{SOLID, VOID, wall_map};
use super::species::PackSpecies;
use crate::content::schema::{LevelFile, Number, SpawnerEntry, pair};
use crate::content::{Cell, Map};

/// For a pack without species of its own. The first is friendly, because it gets the spawner
/// nearest the player. Each is hostile to the next.
const DEFAULT_SPECIES: [&str; 6] = ["knight", "goblin", "wolf", "archer", "skeleton", "slime"];
const MOBS_PER_SPAWNER: usize = 12;
const MOST_SPAWNERS: usize = 30;
const SPAWNER_RADIUS: f64 = 5.0;
/// Spawners this many cells apart are close enough to fight.
const SPAWNER_SPACING: f32 = 11.0;
const SPAWNERS_PER_CAMP: usize = 3;
/// How far a spawner may be from the first one of its camp.
const CAMP_RADIUS: f32 = 1.2 * SPAWNER_SPACING;
/// Camps that would be closer together than this are not worth making.
const LEAST_CAMP_SPACING: f32 = 3.0 * SPAWNER_SPACING;
/// A region with fewer cells is too small to play in.
const LEAST_REGION_CELLS: usize = 64;
/// The player starts outside this many cells, those nearest to a map's own spawner or portal.
const CELLS_LEFT_TO_SPAWNER: usize = 128;
/// The search for the largest region stops after this many, since a map may have thousands.
const MOST_REGIONS_TRIED: usize = 16;
/// A good start has this many open cells on every side.
const START_CLEARANCE: i16 = 3;

/// Fills in only what the level lacks. It must have open ground.
pub fn populate(level: &mut LevelFile, pack: &PackSpecies, notes: &mut ImportNotes) {
    let region = playing_region(level);
    if level.player.is_none() {
        let start = if level.spawners.is_empty() && level.portals.is_empty() {
            region[0]
        } else {
            // The region starts at a spawner or a portal, and the player should be a few steps away.
            region[CELLS_LEFT_TO_SPAWNER.min(region.len()) - 1]
        };
        level.player = Some(pair(start.x, start.y));
        notes.add("added, since the map has none", "a player");
    }
    if level.spawners.is_empty() {
        level.spawners = spawners(&region, pack);
        notes.add("added, since the map has none", "spawners");
    }
}

/// The connected cells to play in, nearest the start first. It avoids cells that show nothing,
/// unless too few would be left.
fn playing_region(level: &LevelFile) -> Vec<Cell> {
    let drawn = region_around_start(level, &[SOLID, &[VOID]].concat());
    if drawn.len() >= LEAST_REGION_CELLS {
        return drawn;
    }
    region_around_start(level, SOLID)
}

fn region_around_start(level: &LevelFile, solid: &[char]) -> Vec<Cell> {
    let map = wall_map(&level.map, solid);
    let first_spawner = level.spawners.first().map(|spawner| spawner.at);
    let first_portal = level.portals.first().map(|portal| portal.at);
    match level.player.or(first_spawner).or(first_portal) {
        Some((Number(x), Number(y))) => map.reachable(Cell::new(x as i16, y as i16)).collect(),
        None => largest_region(map),
    }
}

/// The largest of the first few regions around the middle of the map.
fn largest_region(mut map: Map) -> Vec<Cell> {
    let middle = map.area().centre().cell();
    let mut untried_cells = map.tiles.iter().filter(|&&tile| tile == Map::GROUND).count();
    let mut largest = Vec::new();
    for _ in 0..MOST_REGIONS_TRIED {
        if untried_cells <= largest.len() {
            break;
        }
        let Some(start) = start_near(&map, middle) else { break };
        let region: Vec<Cell> = map.reachable(start).collect();
        // With this region filled, the next search finds another one.
        fill_with_walls(&mut map, &region);
        untried_cells -= region.len();
        if region.len() > largest.len() {
            largest = region;
        }
    }
    largest
}

/// The nearest cell with free space around it, or else the nearest open cell.
fn start_near(map: &Map, wanted: Cell) -> Option<Cell> {
    let has_clearance = |cell: Cell| {
        let steps = || -START_CLEARANCE..=START_CLEARANCE;
        steps().all(|x| steps().all(|y| map.is_open(cell.step(x, y))))
    };
    map.open_near(wanted, has_clearance).or_else(|| map.open_near(wanted, |_| true))
}

fn fill_with_walls(map: &mut Map, cells: &[Cell]) {
    for &cell in cells {
        if let Some(index) = map.index(cell) {
            map.tiles[index] = Map::WALL;
        }
    }
}

fn spawners(region: &[Cell], pack: &PackSpecies) -> Vec<SpawnerEntry> {
    let mut species: Vec<&str> = pack.own.iter().map(String::as_str).collect();
    if species.is_empty() {
        species = DEFAULT_SPECIES.to_vec();
    }
    let count = MOBS_PER_SPAWNER.min(region.len());
    let mut spawners = Vec::new();
    let mut sites = spawner_sites(region);
    // The first site is where the player starts.
    if sites.len() > 1 && pack.own_foes.iter().any(|foe| foe == species[0]) {
        sites.remove(0);
    }
    for (index, site) in sites.into_iter().enumerate() {
        spawners.push(SpawnerEntry {
            species: species[index % species.len()].to_owned(),
            at: pair(site.x, site.y),
            count: Some(Number(count as f64)),
            radius: Some(Number(SPAWNER_RADIUS)),
            facing: None,
            respawn: None,
            max_player_distance: None,
        });
    }
    spawners
}

/// How the spawners are grouped.
///
/// A large map gets small camps all over it. The mobs of evenly spread spawners would never meet,
/// and spawners packed around the start would leave the rest of the map empty.
struct CampLayout {
    spawners_per_camp: usize,
    /// In cells.
    spacing: f32,
}

impl CampLayout {
    fn for_region(region: &[Cell]) -> Self {
        let cells_per_camp = region.len() as f32 * SPAWNERS_PER_CAMP as f32 / MOST_SPAWNERS as f32;
        // A little less than an even spread, because camps do not pack perfectly.
        let spacing = cells_per_camp.sqrt() * 0.8;
        if spacing > LEAST_CAMP_SPACING {
            Self { spawners_per_camp: SPAWNERS_PER_CAMP, spacing }
        } else {
            Self { spawners_per_camp: 1, spacing: SPAWNER_SPACING }
        }
    }
}

fn spawner_sites(region: &[Cell]) -> Vec<Cell> {
    let layout = CampLayout::for_region(region);
    let most_camps = MOST_SPAWNERS / layout.spawners_per_camp;
    let is_full = |camp: &[Cell]| camp.len() == layout.spawners_per_camp;
    let mut camps: Vec<Vec<Cell>> = Vec::new();
    for &cell in region {
        let nearby_camp = camps.iter_mut().find(|camp| is_within(layout.spacing, camp[0], cell));
        if let Some(camp) = nearby_camp {
            if !is_full(camp) && fits_in_camp(camp, cell) {
                camp.push(cell);
            }
        } else if camps.len() < most_camps {
            camps.push(vec![cell]);
        } else if camps.iter().all(|camp| is_full(camp)) {
            break;
        }
    }
    camps.concat()
}

fn fits_in_camp(camp: &[Cell], cell: Cell) -> bool {
    is_within(CAMP_RADIUS, camp[0], cell)
        && !camp.iter().any(|&site| is_within(SPAWNER_SPACING, site, cell))
}

fn is_within(distance: f32, a: Cell, b: Cell) -> bool {
    a.centre().within(distance, b.centre())
}
