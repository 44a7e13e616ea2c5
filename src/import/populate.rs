//! Gives an empty map a player and spawners, so that it can be played at once.

use super::ImportNotes;
use super::ground::Ground;
use super::new_level::{NewLevel, cell_of};
use super::species::PackSpecies;
use crate::content::schema::{Number, SpawnerEntry, pair};
use crate::content::{Cell, Region};

/// For a pack without species of its own. The first is friendly, because it gets the spawner
/// nearest the player. Each is hostile to the next.
const DEFAULT_SPECIES: [&str; 6] = ["knight", "goblin", "wolf", "archer", "skeleton", "slime"];
const MOBS_PER_SPAWNER: usize = 12;
const MOST_SPAWNERS: usize = 30;
const SPAWNER_RADIUS: f32 = 5.0;
/// Spawners this many cells apart are close enough to fight.
const SPAWNER_SPACING: f32 = 11.0;
const SPAWNERS_PER_CAMP: usize = 3;
/// How far a spawner may be from the first one of its camp.
const CAMP_RADIUS: f32 = 1.2 * SPAWNER_SPACING;
/// Camps that would be closer together than this are not worth making.
const LEAST_CAMP_SPACING: f32 = 3.0 * SPAWNER_SPACING;
/// With fewer drawn cells than this, spawners go on void ones too.
const LEAST_DRAWN_CELLS: usize = 64;
/// In cells, from where the player appears to the edge of a spawner.
const SAFE_GAP: f32 = 4.0;
/// From where the player appears to the centre of a spawner. A small map has room for a fight only
/// with a later one, and its spawners then shrink.
const SPAWNER_GAPS: [f32; 3] = [SPAWNER_RADIUS + SAFE_GAP, 6.0, 4.0];
/// The search for a safe start stops after this many cells.
const MOST_STARTS_TRIED: usize = 10_000;
/// A good start has this many open cells on every side.
const START_CLEARANCE: i16 = 3;

/// A place to keep away from, and its radius.
type Circle = (Cell, f32);

/// Fills in only what the level lacks, and all of it in its `home`.
pub fn populate(level: &mut NewLevel, home: Region, pack: &PackSpecies, notes: &mut ImportNotes) {
    let NewLevel { file, ground, .. } = level;
    let mut taken: Vec<Circle> = file.portals.iter().map(|it| (cell_of(it.at), 0.0)).collect();
    for spawner in &file.spawners {
        taken.push((cell_of(spawner.at), spawner.radius.map_or(0.0, |radius| radius.0 as f32)));
    }

    let start = file.player.map(cell_of).unwrap_or_else(|| {
        // The player should be a few steps from the map's own mobs.
        let mut spawners = file.spawners.iter().map(|spawner| cell_of(spawner.at));
        let near = spawners.find(|&cell| ground.region_at(cell) == Some(home));
        notes.add("added, since the map has none", "a player");
        safe_start(ground, near.unwrap_or_else(|| middle_of(ground, home)), &taken)
    });
    file.player = Some(pair(start.x, start.y));

    if file.spawners.is_empty() {
        taken.push((start, 0.0));
        file.spawners = spawners(&playing_cells(ground, start), &taken, pack);
        if !file.spawners.is_empty() {
            notes.add("added, since the map has none", "spawners");
        }
    }
}

/// The cell of `home` that is nearest to the middle of the map, if possible with free space around.
fn middle_of(ground: &Ground, home: Region) -> Cell {
    let is_home = |cell| ground.region_at(cell) == Some(home);
    let has_clearance = |cell: Cell| {
        let steps = || -START_CLEARANCE..=START_CLEARANCE;
        steps().all(|x| steps().all(|y| ground.is_drawn(cell.step(x, y))))
    };
    let middle = ground.map.area().centre().cell();
    let best = ground.map.open_near(middle, |cell| has_clearance(cell) && is_home(cell));
    best.or_else(|| ground.map.open_near(middle, |cell| ground.is_drawn(cell) && is_home(cell)))
        .or_else(|| ground.map.open_near(middle, is_home))
        .expect("a region has a cell")
}

/// The first cell on the way from `near` that is clear of all that is `taken`, or else the clearest.
fn safe_start(ground: &Ground, near: Cell, taken: &[Circle]) -> Cell {
    let merit = |cell| (ground.is_drawn(cell), gap(cell, taken).min(SAFE_GAP));
    let mut best = (near, merit(near));
    for cell in ground.map.reachable(near).take(MOST_STARTS_TRIED) {
        if best.1 == (true, SAFE_GAP) {
            break;
        }
        if merit(cell) > best.1 {
            best = (cell, merit(cell));
        }
    }
    best.0
}

/// How far a cell is from the nearest circle. Inside one, it is negative.
fn gap(cell: Cell, circles: &[Circle]) -> f32 {
    let gap_to = |&(centre, radius): &Circle| (cell.centre() - centre.centre()).length() - radius;
    circles.iter().map(gap_to).fold(f32::INFINITY, f32::min)
}

/// Nearest the start first. It avoids cells that show nothing, unless too few would be left.
fn playing_cells(ground: &Ground, start: Cell) -> Vec<Cell> {
    let mut cells: Vec<Cell> = ground.map.reachable(start).collect();
    if cells.iter().filter(|&&cell| ground.is_drawn(cell)).count() >= LEAST_DRAWN_CELLS {
        cells.retain(|&cell| ground.is_drawn(cell));
    }
    cells
}

/// None of them covers the start or a portal, which are the cells that are `taken`.
fn spawners(region: &[Cell], taken: &[Circle], pack: &PackSpecies) -> Vec<SpawnerEntry> {
    let mut species: Vec<&str> = pack.own.iter().map(String::as_str).collect();
    if species.is_empty() {
        species = DEFAULT_SPECIES.to_vec();
    }
    let mut sites = Vec::new();
    for least_gap in SPAWNER_GAPS {
        let nearer_sites = spawner_sites(region, |cell| gap(cell, taken) >= least_gap);
        if nearer_sites.len() > sites.len() {
            sites = nearer_sites;
        }
        if sites.len() >= SPAWNERS_PER_CAMP {
            break;
        }
    }
    if sites.is_empty() {
        // A tiny map gets one spawner, as far away as it can be.
        let free_cells = region.iter().filter(|&&cell| gap(cell, taken) > 0.0);
        sites.extend(free_cells.max_by(|&&a, &&b| gap(a, taken).total_cmp(&gap(b, taken))));
    }
    let count = MOBS_PER_SPAWNER.min(region.len());
    let mut spawners = Vec::new();
    for (index, site) in sites.into_iter().enumerate() {
        let radius = (gap(site, taken) - SAFE_GAP).max(gap(site, taken) / 2.0).floor();
        spawners.push(SpawnerEntry {
            species: species[index % species.len()].to_owned(),
            at: pair(site.x, site.y),
            count: Some(Number(count as f64)),
            radius: Some(Number(radius.min(SPAWNER_RADIUS).into())),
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

fn spawner_sites(region: &[Cell], is_clear: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let layout = CampLayout::for_region(region);
    let most_camps = MOST_SPAWNERS / layout.spawners_per_camp;
    let is_full = |camp: &[Cell]| camp.len() == layout.spawners_per_camp;
    let mut camps: Vec<Vec<Cell>> = Vec::new();
    for &cell in region {
        let nearby_camp = camps.iter_mut().find(|camp| is_within(layout.spacing, camp[0], cell));
        if let Some(camp) = nearby_camp {
            if !is_full(camp) && fits_in_camp(camp, cell) && is_clear(cell) {
                camp.push(cell);
            }
        } else if camps.len() < most_camps {
            if is_clear(cell) {
                camps.push(vec![cell]);
            }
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
