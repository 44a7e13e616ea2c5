//! The texts of levels whose mobs are spread unevenly. They have no spacing, so that a pile
//! stays one. The tests use them too.

/// A town is made of square blocks. Each has this side, and this many mobs of two factions.
const BLOCK_SIDE: u32 = 8;
const MOBS_PER_BLOCK: u32 = 8;

/// One town of even density, on a map that just holds it.
pub fn town(mobs: u32) -> String {
    factions(mobs, 2)
}

/// That town, with this many factions all at war.
pub fn factions(mobs: u32, factions: u32) -> String {
    let mut level = Draft::at_war(factions);
    level.add_town(0, 0, mobs);
    level.text(town_side(mobs))
}

/// That town in the middle of a wide map, and a mob in each corner.
pub fn outliers(mobs: u32, side: u32) -> String {
    let mut level = Draft::at_war(2);
    let corner = (side - town_side(mobs)) / 2;
    level.add_town(corner, corner, mobs);
    let last = side - 1;
    for (faction, x, y) in [(0, 0, 0), (0, last, last), (1, last, 0), (1, 0, last)] {
        level.add_spawner(faction, (x, y), 1, 0);
    }
    level.text(side)
}

/// A quarter of that town in each corner of a wide map.
pub fn towns(mobs: u32, side: u32) -> String {
    let mut level = Draft::at_war(2);
    let far = side - town_side(mobs / 4);
    for (x, y) in [(0, 0), (0, far), (far, 0), (far, far)] {
        level.add_town(x, y, mobs / 4);
    }
    level.text(side)
}

/// Two factions on one cell.
pub fn cell(mobs: u32) -> String {
    let mut level = Draft::at_war(2);
    level.add_spawner(0, (9, 9), mobs / 2, 0);
    level.add_spawner(1, (9, 9), mobs / 2, 0);
    level.text(32)
}

/// One mob of each of many species, and nobody is hostile.
pub fn species(count: u32) -> String {
    const SIDE: u32 = 100;
    let mut level = Draft::default();
    for kind in 0..count {
        level.species.push(format!(r#""s{kind}": (faction: "peaceful")"#));
        level.add_spawner(kind, (kind % SIDE, kind / SIDE % SIDE), 1, 0);
    }
    level.text(SIDE)
}

fn blocks_across(mobs: u32) -> u32 {
    (f64::from(mobs) / f64::from(MOBS_PER_BLOCK)).sqrt().ceil() as u32
}

fn town_side(mobs: u32) -> u32 {
    (blocks_across(mobs) + 1) * BLOCK_SIDE
}

/// The entries of a level's lists.
#[derive(Default)]
struct Draft {
    species: Vec<String>,
    hostile: Vec<String>,
    spawners: Vec<String>,
}

impl Draft {
    /// Each species is a faction of its own, and lives long.
    fn at_war(factions: u32) -> Self {
        let mut level = Self::default();
        for kind in 0..factions {
            level.species.push(format!(r#""s{kind}": (health: 1000)"#));
            level.hostile.extend((0..kind).map(|other| format!(r#"("s{kind}", "s{other}")"#)));
        }
        level
    }

    fn add_spawner(&mut self, kind: u32, at: (u32, u32), count: u32, radius: u32) {
        self.spawners
            .push(format!(r#"(species: "s{kind}", at: {at:?}, count: {count}, radius: {radius})"#));
    }

    fn add_town(&mut self, left: u32, top: u32, mobs: u32) {
        let radius = BLOCK_SIDE / 2;
        for block in 0..mobs / MOBS_PER_BLOCK {
            let x = left + block % blocks_across(mobs) * BLOCK_SIDE + radius;
            let y = top + block / blocks_across(mobs) * BLOCK_SIDE + radius;
            for half in 0..2 {
                let kind = (2 * block + half) % self.species.len() as u32;
                self.add_spawner(kind, (x, y), MOBS_PER_BLOCK / 2, radius);
            }
        }
    }

    fn text(&self, side: u32) -> String {
        let species = self.species.join(",\n");
        let hostile = self.hostile.join(",\n");
        let spawners = self.spawners.join(",\n");
        let rows = format!("\"{}\",\n", ".".repeat(side as usize)).repeat(side as usize);
        format!(
            "Level(spacing: 0, species: {{{species}}}, hostile: [{hostile}], spawners: [{spawners}], map: [{rows}])"
        )
    }
}
