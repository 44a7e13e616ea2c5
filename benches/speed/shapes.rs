//! Times the fastest searches and kiddo in lopsided worlds, on one thread.

use crate::games::settled_game;
use crate::race::{phase_micros, race};
use crate::search::search_mode;
use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use crate::{kd_trees, lopsided};
use throng::internals::Phase;

const MOBS: u32 = 20_000;
const WIDE_MAP: u32 = 4096;
const SPECIES: u32 = 9000;
/// By then the mobs have found each other, and few have died.
const SETTLING_TICKS: u32 = 100;

pub fn run(targets: &mut Targets) {
    let columns = ["world", "kiddo", "grid", "patches", "shortlists"];
    print_header("Search in lopsided worlds: mean µs a tick", &columns);

    let town = measure_and_print("town", MOBS, lopsided::town(MOBS));
    let outliers = measure_and_print("outliers", MOBS + 4, lopsided::outliers(MOBS, WIDE_MAP));
    let towns = measure_and_print("towns", MOBS, lopsided::towns(MOBS, WIDE_MAP));
    targets.at_most("shortlists: outliers ÷ town", 1.5, outliers.shortlists / town.shortlists);
    targets.at_most("shortlists: towns ÷ town", 1.5, towns.shortlists / town.shortlists);

    let [few, many] =
        [MOBS / 10, MOBS].map(|mobs| measure_and_print("cell", mobs, lopsided::cell(mobs)));
    targets.at_most(
        "shortlists on one cell: 20,000 mobs ÷ 2,000",
        15.0,
        many.shortlists / few.shortlists,
    );

    for factions in [16, 100] {
        let name = format!("{factions} factions");
        let war = measure_and_print(&name, MOBS, lopsided::factions(MOBS, factions));
        targets.at_least(&format!("{name}: kiddo ÷ shortlists"), 5.0, war.kiddo / war.shortlists);
    }

    let [few, many] = [SPECIES / 10, SPECIES]
        .map(|species| measure_and_print("species", species, lopsided::species(species)));
    targets.at_most("shortlists: 9,000 species ÷ 900", 15.0, many.shortlists / few.shortlists);
}

/// In microseconds a tick.
struct ShapeTimes {
    kiddo: f64,
    shortlists: f64,
}

fn measure_and_print(name: &str, mobs: u32, level: String) -> ShapeTimes {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("lopsided.ron");
    std::fs::write(&file, level).unwrap();
    let game = settled_game(file.to_str().unwrap(), mobs, SETTLING_TICKS);

    let [grid, patches, shortlists] = ["grid", "patches", "shortlists"].map(search_mode);
    let results = race(&game, &[kd_trees::mode(), grid, patches, shortlists]);
    let times = [0, 1, 2, 3].map(|index| phase_micros(&results[index], Phase::Search));
    print_row(format!("{name}, {}", figure(mobs)), times.map(figure));
    let [kiddo, .., shortlists] = times;
    ShapeTimes { kiddo, shortlists }
}
