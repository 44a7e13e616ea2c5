//! Gives a bare map a player and spawners, so that it plays at once.

use crate::content::schema::{LevelFile, Number, SpawnerEntry, pair};
use crate::content::{Cell, Map};

/// Friends first, for the spawner nearest the player; each is hostile to the next.
const CAST: [&str; 6] = ["knight", "goblin", "wolf", "archer", "skeleton", "slime"];
const MOBS_A_SPAWNER: f64 = 12.0;
const MOST_SPAWNERS: usize = 30;
/// Spawners this many cells apart are close enough to fight.
const SPACING: i16 = 11;

/// Fills in only what the level lacks. In an imported map `.` and `S` are the open cells.
pub fn populate(level: &mut LevelFile) -> Result<(), &'static str> {
    let tiles = level
        .map
        .iter()
        .flat_map(|row| row.chars())
        .map(|glyph| u8::from(!".S".contains(glyph)))
        .collect();
    let (width, height) = (level.map[0].chars().count() as i16, level.map.len() as i16);
    let map = Map {
        width,
        height,
        diagonal_cost: 1.0,
        tiles,
        open: std::array::from_fn(|tile| tile == 0),
    };
    let given = level.player.map(|(x, y)| Cell::new(x.0 as i16, y.0 as i16));
    let start = given.or_else(|| roomy_start(&map)).ok_or("the map has no open ground")?;
    level.player = Some(pair(start.x, start.y));
    if !level.spawners.is_empty() {
        return Ok(());
    }
    let mut sites: Vec<Cell> = Vec::new();
    for cell in map.reachable(start) {
        if sites.len() == MOST_SPAWNERS {
            break;
        } else if sites.iter().all(|site| !site.centre().within(SPACING.into(), cell.centre())) {
            sites.push(cell);
        }
    }
    level.spawners =
        Vec::from_iter(sites.iter().zip(CAST.iter().cycle()).map(|(site, species)| SpawnerEntry {
            species: species.to_string(),
            at: pair(site.x, site.y),
            count: Some(Number(MOBS_A_SPAWNER)),
            radius: Some(Number(5.0)),
            facing: None,
            respawn: None,
            max_player_distance: None,
        }));
    Ok(())
}

/// An open cell near the middle; if there is one, not in a closet or a corridor.
fn roomy_start(map: &Map) -> Option<Cell> {
    let middle = map.area().centre().cell();
    let roomy = |cell: Cell| (-3..=3).all(|dx| (-3..=3).all(|dy| map.is_open(cell.step(dx, dy))));
    map.open_near(middle, roomy).or_else(|| map.open_near(middle, |_| true))
}
