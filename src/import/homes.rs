//! Chooses the *home* of each new level: the region that the player walks in.
//!
//! Walls cut most maps into several regions, such as a building and the space around it. All that
//! an import adds goes into the home, so that the player can reach it.

use super::borders::Border;
use super::new_level::{NewLevel, cell_of};
use crate::content::Region;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

/// What makes a region a good home, the most important first.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Merits {
    is_roomy: bool,
    portals: usize,
    /// The neighbours whose homes it opens into.
    sure_links: usize,
    /// The neighbours without a home yet that it opens into.
    possible_links: usize,
    has_spawner: bool,
    size: u32,
}

/// A level with a start has its home there. From those, the choice spreads over the world.
pub fn choose_homes(levels: &[NewLevel], borders: &[Border]) -> Vec<Region> {
    let start_region = |level: &NewLevel| level.ground.region_at(cell_of(level.file.player?));
    let mut homes: Vec<Option<Region>> = levels.iter().map(start_region).collect();
    let mut borders_by_level: Vec<Vec<&Border>> = vec![Vec::new(); levels.len()];
    for border in borders {
        for index in border.levels {
            borders_by_level[index].push(border);
        }
    }

    let mut queue: VecDeque<usize> = (0..levels.len()).filter(|&it| homes[it].is_some()).collect();
    let mut seen: BTreeSet<usize> = queue.iter().copied().collect();
    let mut others = 0..levels.len();
    while let Some(index) = queue.pop_front().or_else(|| others.find(|&it| seen.insert(it))) {
        if homes[index].is_none() {
            homes[index] = best_region(index, levels, &borders_by_level[index], &homes);
        }
        let neighbours = borders_by_level[index].iter().flat_map(|border| border.levels);
        queue.extend(neighbours.filter(|&neighbour| seen.insert(neighbour)));
    }
    homes.into_iter().map(|home| home.expect("each level has open ground")).collect()
}

fn best_region(
    index: usize,
    levels: &[NewLevel],
    borders: &[&Border],
    homes: &[Option<Region>],
) -> Option<Region> {
    let NewLevel { ground, file, old_portals, .. } = &levels[index];
    // By the number of each region that is worth a look.
    let mut candidates = BTreeMap::from([(ground.largest?.0, Merits::default())]);
    let number_at = |cell| ground.region_at(cell).map(|Region(number)| number);

    for portal in file.portals.iter().chain(old_portals) {
        if let Some(number) = number_at(cell_of(portal.at)) {
            candidates.entry(number).or_default().portals += 1;
        }
    }
    for number in file.spawners.iter().filter_map(|spawner| number_at(cell_of(spawner.at))) {
        candidates.entry(number).or_default().has_spawner = true;
    }
    for border in borders {
        let (own_side, far_side) = if border.levels[0] == index { (0, 1) } else { (1, 0) };
        let neighbour = border.levels[far_side];
        let mut linked = BTreeSet::new();
        for crossing in &border.crossings {
            let arrival = levels[neighbour].ground.region_at(crossing[far_side]);
            if homes[neighbour].is_none() || homes[neighbour] == arrival {
                linked.extend(number_at(crossing[own_side]));
            }
        }
        for number in linked {
            let merits = candidates.entry(number).or_default();
            merits.sure_links += usize::from(homes[neighbour].is_some());
            merits.possible_links += usize::from(homes[neighbour].is_none());
        }
    }
    for (&number, merits) in &mut candidates {
        merits.is_roomy = ground.is_roomy(Region(number));
        merits.size = ground.size(Region(number));
    }
    let (&best, _) = candidates.iter().rev().max_by_key(|&(_, merits)| merits)?;
    Some(Region(best))
}
