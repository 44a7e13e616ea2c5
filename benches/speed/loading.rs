//! From a level's file to its first tick, for maps of growing size.

use crate::moment::{ROUNDS, setup, threads, time};
use crate::table::{Targets, figure, head, row};
use throng::internals::*;

/// Each has ten times the cells of the one before.
const SIDES: [u32; 3] = [400, 1265, 4000];

pub fn run(targets: &mut Targets) {
    head("Loading a level and playing its first tick", &["cells", "ms", "MB allocated", "MB kept"]);
    let folder = tempfile::tempdir().unwrap();
    let [_, small, large] = SIDES.map(|side| {
        let file = folder.path().join(format!("square{side}.ron"));
        std::fs::write(&file, level(side)).unwrap();
        let mut memory = allocations::Allocated::default();
        let rounds = (0..ROUNDS).map(|_| {
            time(|| {
                let before = allocations::so_far();
                let setup = setup(file.to_str().unwrap(), 100);
                let mut game = Sandbox::headless(&setup, Mode::OPTIMIZED, threads(1));
                game.tick(&[]);
                memory = allocations::so_far() - before;
            })
        });
        let ms = rounds.fold(f64::MAX, f64::min) * 1000.0;
        let cells = [ms, memory.bytes as f64 / 1e6, memory.in_use() as f64 / 1e6];
        row(figure(side * side), cells.map(figure));
        cells
    });
    targets.at_most("loading 10× the cells: time", 12.0, large[0] / small[0]);
    targets.at_most("loading 10× the cells: bytes allocated", 12.0, large[1] / small[1]);
}

/// Open ground with scattered walls, a player and one spawner.
fn level(side: u32) -> String {
    let mut random = Random(1);
    let map = Vec::from_iter((0..side).map(|y| {
        let is_wall = (0..side).map(|x| x.max(y) > 20 && random.one_in(10));
        String::from_iter(is_wall.map(|is_wall| if is_wall { '#' } else { '.' }))
    }));
    let spawner = r#"(species: "wolf", at: (10, 10), count: 100, radius: 9)"#;
    format!("Level(player: (1, 1), spawners: [{spawner}], map: {map:#?})")
}
