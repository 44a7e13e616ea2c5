//! `grid` and `patches` against the naive search, on every kind of vector and any number of
//! threads, and what the tuned tick may allocate.

use super::lopsided;
use super::scene::{game, level, mode, text};
use super::search_copies::*;
use crate::content::Point;
use crate::measure::{Counter, Phase, allocations};
use crate::sandbox::Sandbox;
use crate::sim::{Random, Setup, World};
use crate::techniques::mode::{Mode, Settings};
use crate::techniques::search::{Grid, Patches};
use crate::techniques::sketch::Meaning;
use crate::threads::Threads;
use std::num::NonZeroUsize;

const BOTH: [&str; 2] = ["search=grid", "search=patches"];

fn searches() -> [SearchCopies; 2] {
    let grid: SearchCopies = vec![("grid".to_owned(), Threads::ONE, Box::new(Grid::default()))];
    let patches = copies_of(|vectors| {
        let mut patches = Patches::default();
        patches.vectors = vectors;
        patches
    });
    [grid, patches]
}

/// Compares `moments` moments, half a second apart. Returns how often a mob saw someone.
fn compare(setup: &Setup, moments: u32) -> usize {
    let mut game = game(setup, Mode::TUNED);
    let mut searches = searches();
    let mut sightings = 0;
    for _ in 0..moments {
        sightings += compare_in(&mut game.world.clone(), &mut searches);
        game.run(30);
    }
    sightings
}

/// The mean checks for each mob in a tick, over the first second.
fn checks_per_mob(level: &str) -> f64 {
    const TICKS: u32 = 60;
    let mut game = game(&text(level), mode("search=patches"));
    let checks = game.run(TICKS).counters[Counter::Checks];
    checks as f64 / f64::from(TICKS) / game.world.mob_count() as f64
}

/// An open map, with the player in its corner.
fn arena(width: u32, height: u32, fields: &str) -> Setup {
    let map = vec![".".repeat(width as usize); height as usize];
    text(&format!("Level(map: {map:?}, player: (0, 0), {fields})"))
}

#[test]
fn both_grids_see_what_naive_sees_on_the_built_in_levels() {
    for (name, mobs) in [("field", 900), ("crowd", 1200), ("meadow", 700), ("siege", 500)] {
        assert!(compare(&level(name, Some(mobs)), 8) > 100, "{name} is too peaceful to tell");
    }
}

#[test]
fn both_grids_are_right_for_every_count_around_a_vector_s_length() {
    let sightings: usize = (0..70).map(|mobs| compare(&level("crowd", Some(mobs)), 2)).sum();
    assert!(sightings > 500);
}

#[test]
fn with_all_mobs_on_one_cell_the_lowest_id_wins() {
    // Without a radius they stand on the very same point, so every distance is a tie.
    for radius in [0.0, 0.5] {
        let fields = format!(
            r#"species: {{ "a": (faction: "a", speed: 0) }}, hostile: [("a", "a")],
               spawners: [(species: "a", at: (90, 90), count: 500, radius: {radius})]"#
        );
        let setup = arena(100, 100, &fields);
        assert!(compare(&setup, 4) >= 500);
        if radius == 0.0 {
            let mut game = game(&setup, Mode::TUNED);
            game.run(1);
            assert_eq!([1, 2, 500].map(|id| game.seen_by(id)), [Some(2), Some(1), Some(1)]);
        }
    }
}

#[test]
fn both_grids_see_what_naive_sees_whatever_the_map_the_eyes_and_the_factions() {
    let mut sightings = 0;
    for seed in 0..24 {
        let mut random = Random(seed);
        let (width, height) = *random.pick(&[(1, 300), (8000, 2), (12, 12), (200, 200)]).unwrap();
        // With many factions at war, they share a layer or a patch.
        let factions = *random.pick(&[1, 3, 20]).unwrap();
        let mut species = String::new();
        let mut spawners = String::new();
        let mut hostile = String::new();
        for kind in 0..factions {
            let mut any = |values: &[f32]| *random.pick(values).unwrap();
            let view = any(&[0., 1., 5., 8., 40., 1000.]);
            let angle = any(&[0., 1., 45., 90., 135., 360.]);
            let aggro = any(&[0., 2., 50.]);
            let radius = any(&[0., 3., 100.]);
            let at = (random.within(0..width), random.within(0..height));
            let count = random.within(50..400) / factions;
            let enemy = random.within(0..factions);
            species += &format!(
                r#""s{kind}": (faction: "f{kind}", view_distance: {view}, view_angle: {angle},
                              auto_aggro: {aggro}),"#
            );
            spawners +=
                &format!(r#"(species: "s{kind}", at: {at:?}, count: {count}, radius: {radius}),"#);
            hostile += &format!(r#"("f{kind}", "f{enemy}"), ("f{kind}", "player"),"#);
        }
        let fields =
            format!("species: {{{species}}}, spawners: [{spawners}], hostile: [{hostile}]");
        sightings += compare(&arena(width, height, &fields), 4);
    }
    assert!(sightings > 2000);
}

#[test]
fn both_grids_see_what_naive_sees_in_lopsided_worlds() {
    let worlds = [
        lopsided::town(1200),
        lopsided::outliers(1200, 600),
        lopsided::towns(1200, 600),
        lopsided::factions(1200, 16),
        lopsided::factions(1200, 100),
        lopsided::cell(1200),
    ];
    for world in worlds {
        assert!(compare(&text(&world), 4) > 2400);
    }
}

#[test]
fn both_grids_see_what_naive_sees_across_the_borders_of_large_regions() {
    // This many mobs are too many for one region of `patches`.
    assert!(compare(&level("crowd", Some(12_000)), 1) > 3000);
}

#[test]
fn patches_stay_right_when_all_mobs_change_places_and_are_then_cut_again() {
    let mut world = World::new(&text(&lopsided::towns(1280, 600)));
    let mut searches = searches();
    let mut patches = Patches::default();
    compare_in(&mut world, &mut searches);
    run_search(&mut world, &mut patches);
    assert_eq!(run_search(&mut world, &mut patches).upkeep, 1280);

    let mut random = Random(1);
    for index in 1..world.mobs.len() {
        world.mobs.position.swap(index, random.within(0..index as u32) as usize);
    }
    assert!(compare_in(&mut world, &mut searches) > 600);
    // Each tick sorts everyone, and a cut visits everyone once more.
    let answers = [0; 4].map(|_| run_search(&mut world, &mut patches));
    assert_eq!(answers.each_ref().map(|answer| answer.upkeep), [1280, 2560, 1280, 1280]);
    assert!(answers[3].checks * 3 < answers[0].checks);
}

#[test]
fn piles_keep_the_lowest_ids_of_each_side_wherever_they_stand() {
    let mut world = World::new(&text(&lopsided::factions(1600, 16)));
    let mut random = Random(1);
    for position in &mut world.mobs.position {
        *position = Point::new(random.within(0..3) as f32 * 0.004 + 5.0, 5.0);
    }
    assert_eq!(compare_in(&mut world, &mut searches()), 1600);
}

#[test]
fn the_checks_for_each_mob_do_not_grow_with_the_crowd() {
    for (search, most) in [("search=grid", 250.0), ("search=patches", 40.0)] {
        for name in ["field", "crowd"] {
            let [few, many] = [2000, 20_000].map(|mobs| {
                let mut game = game(&level(name, Some(mobs)), mode(search));
                game.run(1);
                game.run(1).counters[Counter::Checks] as f64 / f64::from(mobs)
            });
            assert!(many < 1.3 * few && many < most, "{search}, {name}: from {few} to {many}");
        }
    }
}

#[test]
fn no_shape_of_world_costs_patches_many_more_checks_than_an_even_town() {
    let town = checks_per_mob(&lopsided::town(4000));
    assert!((1.0..10.0).contains(&town), "{town}");
    let worlds = [
        ("outliers", 1.25, lopsided::outliers(4000, 1024)),
        ("towns", 1.25, lopsided::towns(4000, 1024)),
        ("cell", 1.0, lopsided::cell(20_000)),
        ("16 factions", 2.5, lopsided::factions(4000, 16)),
        ("100 factions", 2.5, lopsided::factions(4000, 100)),
    ];
    for (name, most, world) in worlds {
        let checks = checks_per_mob(&world);
        assert!(checks <= most * town, "{name}: {checks} checks a mob, and {town} in a town");
    }
}

#[test]
fn mobs_without_enemies_cost_patches_no_work_however_many_species_they_have() {
    let setup = text(&lopsided::species(900));
    let counters = game(&setup, mode("search=patches")).run(3).counters;
    assert_eq!([counters[Counter::Checks], counters[Counter::Upkeep]], [0, 0]);
}

#[test]
fn a_horde_of_many_factions_checks_only_the_player() {
    let mut species = String::new();
    let mut spawners = String::new();
    let mut hostile = String::new();
    for kind in 0..20 {
        species += &format!(r#""s{kind}": (faction: "f{kind}"),"#);
        spawners += &format!(r#"(species: "s{kind}", at: (4, 4), count: 200, radius: 4),"#);
        hostile += &format!(r#"("f{kind}", "player"),"#);
    }
    let fields = format!("species: {{{species}}}, spawners: [{spawners}], hostile: [{hostile}]");
    let mut game = game(&arena(30, 30, &fields), Mode::TUNED);
    game.run(1);
    let checks = game.run(1).counters[Counter::Checks];
    assert!((100..=2 * 4000).contains(&checks), "{checks}");
}

#[test]
fn the_inspector_shows_a_mob_s_target_among_those_checked_and_in_a_cell_looked_into() {
    for search in BOTH {
        let mut game = game(&level("crowd", Some(600)), mode(search));
        game.run(60);
        let mobs = &game.world.mobs;
        let sightings: Vec<_> =
            mobs.slots().filter_map(|slot| Some((slot, mobs.sees[slot]?))).collect();
        assert!(sightings.len() > 100);
        for (slot, seen) in sightings {
            let drawing = game.explain_search(slot);
            assert!(drawing.linked(Meaning::Checked).any(|other| other == seen), "{search}");
            let mut cells = drawing.rectangles.into_iter();
            assert!(cells.any(|(cell, meaning)| meaning == Meaning::VisitedGridCell
                && cell.grown(0.01).contains(mobs.position[seen])));
        }
    }
}

#[test]
fn field_keeps_about_6_mobs_in_view_and_crowd_about_100() {
    for (name, expected) in [("field", 4.5..7.5), ("crowd", 80.0..125.0)] {
        for mobs in [1000, 3000, 50_000] {
            let World { mobs: all, .. } = World::new(&level(name, Some(mobs)));
            let in_view = |&at| all.position.iter().filter(|other| other.within(8.0, at)).count();
            let sample = all.position.iter().step_by(mobs as usize / 250).take(250);
            let mean = sample.map(in_view).sum::<usize>() as f64 / 250.0 - 1.0;
            assert!(expected.contains(&mean), "{name} with {mobs} mobs has {mean} in view");
        }
    }
}

#[test]
fn after_600_ticks_a_tuned_tick_allocates_only_for_new_sounds() {
    // The largest is enough for a second thread.
    for (name, mobs) in [("field", 17_000), ("field", 20), ("crowd", 2000), ("meadow", 2000)] {
        let settings = Settings { threads: NonZeroUsize::new(2), ..Settings::default() };
        let mut game = Sandbox::headless(&level(name, Some(mobs)), Mode::TUNED, settings);
        game.run(600);
        for _ in 0..300 {
            let before = allocations::so_far();
            let sample = game.step(&[]);
            let new_sounds = u64::from(sample.counters[Counter::Created] > 0);
            let allowed = new_sounds * sample[Phase::Sound].allocations;
            let count = (allocations::so_far() - before).count;
            assert_eq!(count, allowed, "{name}, tick {}: {sample:?}", game.now());
        }
    }
}

#[test]
fn a_tuned_game_of_100_000_keeps_at_most_1_kb_a_mob() {
    let setup = level("field", Some(100_000));
    let before = allocations::so_far();
    let mut game = game(&setup, Mode::TUNED);
    game.run(10);
    let bytes = (allocations::so_far() - before).in_use() / 100_000;
    assert!((100..=1000).contains(&bytes), "{bytes} bytes a mob");
}
