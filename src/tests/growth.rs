//! Within the limits, ten times the input costs about ten times the memory.

use super::importing;
use super::many::{CASES, PackDraft};
use super::scene::{self, for_any};
use crate::content::{Bitmap, Cell, Map, Pack, limits};
use crate::import::Import;
use crate::lab::{Replay, WorldChoice};
use crate::measure::allocations;
use crate::sim::Command;
use crate::techniques::mode::{Mode, Registry};
use proptest::collection::vec;

/// All bytes that importing, loading and playing allocate, even those that are freed again.
fn bytes_allocated(draft: &PackDraft) -> u64 {
    let folder = tempfile::tempdir().unwrap();
    let ticks = draft.write(folder.path());
    let choice = WorldChoice { pack: Some(folder.path().to_owned()), ..WorldChoice::default() };
    // The built-in assets are loaded only once, and must not count.
    Pack::open(None).unwrap();
    let options = importing::options(folder.path());
    let before = allocations::so_far();
    let file = draft.file_to_import(folder.path());
    let _import = file.map(|file| Import::prepare(&[file], &options).unwrap());
    let path = folder.path().join("replay.ron");
    let (setup, replay) = Replay::open(&path, &choice, &Registry::default()).unwrap();
    let mut game = scene::game(&setup, Mode::TUNED);
    for tick in 0..ticks {
        game.tick(replay.at(tick));
    }
    assert_eq!(game.notices, []);
    (allocations::so_far() - before).bytes
}

#[test]
fn ten_times_as_many_of_anything_allocate_at_most_fifteen_times_the_bytes() {
    for case in CASES {
        // Smaller than in the benchmark, so that the test is quick.
        let [few, many] = [40, 4].map(|part| bytes_allocated(&(case.draft)(case.count / part)));
        assert!(many <= 15 * few, "{}: {few} bytes, then {many}", case.name);
    }
}

#[test]
fn a_ring_of_1000_levels_with_9000_species_starts_in_under_200_mb() {
    let bytes = bytes_allocated(&(CASES[0].draft)(1000));
    assert!(bytes < 200_000_000, "{bytes}");
}

#[test]
fn levels_that_share_a_tileset_share_its_image() {
    let (shop, _) = importing::imported_case("world-again/a.world");
    let pack = Pack::open(Some(&shop.path("pack"))).unwrap();
    let image_of = |name| {
        let level = pack.preview(name).unwrap();
        level.scenery.as_ref().unwrap().images().next().unwrap().clone()
    };
    assert!(std::sync::Arc::ptr_eq(&image_of("m0"), &image_of("m1")));
}

#[test]
fn a_level_that_was_left_gives_its_species_back() {
    let pack = Pack::open(None).unwrap();
    let level = std::sync::Arc::downgrade(&pack.level("meadow").unwrap());
    assert!(level.upgrade().is_none());
    assert!(pack.preview("meadow").unwrap().species.len() < pack.species_names().count());
}

#[test]
fn twenty_huge_images_are_refused_before_any_is_decoded() {
    // Only the header is read, so the pixels need not fit it.
    let mut png = Bitmap { width: 1, height: 1, pixels: vec![[0; 4]] }.to_png();
    png[16..24].copy_from_slice([8000_u32.to_be_bytes(); 2].as_flattened());
    let checksum = crc32fast::hash(&png[12..29]);
    png[29..33].copy_from_slice(&checksum.to_be_bytes());

    let folder = tempfile::tempdir().unwrap();
    let mut graphics = String::new();
    for index in 0..20 {
        std::fs::write(folder.path().join(format!("{index}.png")), &png).unwrap();
        graphics += &format!(r#""g{index}": (image: "{index}.png"),"#);
    }
    let text = format!(r#"Level(map: ["."], graphics: {{{graphics}}})"#);
    Pack::open(None).unwrap();
    let before = allocations::so_far();
    let problems = scene::try_text(folder.path(), &text).err().unwrap();
    let bytes = (allocations::so_far() - before).bytes;
    assert!(problems.0.len() == 1 && problems.to_string().contains("atlas"), "{problems}");
    assert!(bytes < 10_000_000, "{bytes}");
}

#[test]
fn the_nearest_reachable_cell_is_the_one_that_a_whole_flood_finds_first() {
    let setup = scene::text(r#"Level(map: ["."])"#);
    let cases = (vec(0..3_u8, 64), 0..8_i16, 0..8_i16, -3..11_i16, -3..11_i16);
    for_any(2000, cases, |(dice, x, y, goal_x, goal_y)| {
        let tiles = dice.iter().map(|&die| if die == 0 { Map::WALL } else { Map::GROUND });
        let map = Map { width: 8, height: 8, tiles: tiles.collect(), ..*setup.level.map };
        let distance = |cell: &Cell| (cell.x - goal_x).pow(2) + (cell.y - goal_y).pow(2);
        let start = Cell::new(x, y);
        let expected = map.reachable(start).min_by_key(distance).unwrap();
        assert_eq!(map.nearest_reachable(start, Cell::new(goal_x, goal_y)), expected);
    });
}

#[test]
fn the_limit_of_mobs_holds_for_all_paint_of_one_tick() {
    let mut game = scene::game(&scene::text(r#"Level(map: ["..."])"#), Mode::TUNED);
    let spawn = |count| Command::Spawn("wolf".to_owned(), 1, 0, count);
    game.world.apply_commands(&[spawn(limits::MOBS - 5), spawn(6), spawn(5), spawn(1)]);
    assert_eq!(game.world.mobs_due(), limits::MOBS);
}
