//! `shortlists` against the naive search. It remembers, so it is compared on every tick.

use super::lopsided;
use super::scene::{game, level, mode, open_map, text};
use super::search_copies::*;
use crate::content::{Facing, Point};
use crate::measure::Counter;
use crate::sandbox::Sandbox;
use crate::sim::{Command, Random, Setup, Slot, Stance, Status, World};
use crate::techniques::mode::Mode;
use crate::techniques::search::Shortlists;
use crate::techniques::sketch::Meaning;

/// By then every patch has had its first turn.
const TICKS_TO_FIRST_LISTS: u32 = 30;

fn searches() -> [SearchCopies; 1] {
    [copies_of(|vectors| {
        let mut search = Shortlists::default();
        search.patches.vectors = vectors;
        search
    })]
}

/// Plays `ticks` after each command, and compares every tick. Returns how often a mob saw someone.
fn compare(game: &mut Sandbox, commands: &[Command], ticks: u32) -> usize {
    let mut searches = searches();
    let mut sightings = 0;
    for command in commands {
        game.with(command.clone());
        for _ in 0..ticks {
            sightings += compare_in(&mut game.world.clone(), &mut searches);
            game.run(1);
        }
    }
    sightings
}

fn has_list(game: &Sandbox, slot: Slot) -> bool {
    let circles = game.explain_search(slot).circles;
    circles.iter().any(|&(.., meaning)| meaning == Meaning::ListRange)
}

fn share_with_lists(game: &Sandbox) -> f64 {
    let listed = game.world.mobs.slots().filter(|&slot| has_list(game, slot)).count();
    listed as f64 / game.world.mobs.len() as f64
}

/// Two factions with different eyes, thinly spread, so that their lists are short.
fn thin_war(mobs_each: u32) -> Setup {
    let map = open_map(160, 160);
    text(&format!(
        r#"Level(map: {map}, player: (80, 80), hostile: [("a", "b"), ("a", "player")],
           species: {{ "a": (faction: "a", speed: 6, view_angle: 360),
                       "b": (faction: "b", speed: 6, view_distance: 3),
                       "far": (faction: "b", speed: 6, view_distance: 20) }},
           spawners: [(species: "a", at: (80, 80), count: {mobs_each}, radius: 79),
                      (species: "b", at: (80, 80), count: {mobs_each}, radius: 79)])"#
    ))
}

#[test]
fn it_sees_what_naive_sees_while_mobs_fight_die_and_come_back_and_the_player_meddles() {
    let commands = [
        Command::Walk(40, 8),
        Command::Stealth(true),
        Command::Teleport(40, 40),
        Command::Stealth(false),
        Command::Shockwave(32, 24),
        Command::Stance("flock".to_owned(), "hounds".to_owned(), Stance::Hostile),
        Command::Spawn("raider".to_owned(), 8, 8, 5),
        Command::Erase(8, 8),
    ];
    let mut game = game(&level("field", Some(450)), Mode::TUNED);
    game.run(600);
    assert!(compare(&mut game, &commands, 50) > 30_000);
    assert!(share_with_lists(&game) > 0.9);
}

#[test]
fn it_sees_what_naive_sees_where_mobs_push_each_other_and_sides_share_patches() {
    for (name, mobs) in [("meadow", 300), ("siege", 300), ("field", 20)] {
        let mut game = game(&level(name, Some(mobs)), Mode::TUNED);
        game.run(300);
        assert!(compare(&mut game, &[Command::Walk(20, 20)], 120) > 100, "{name}");
    }
}

#[test]
fn it_sees_what_naive_sees_in_lopsided_worlds() {
    let worlds = [
        lopsided::town(400),
        lopsided::outliers(400, 600),
        lopsided::towns(400, 600),
        lopsided::factions(400, 16),
        lopsided::factions(400, 100),
        lopsided::cell(400),
    ];
    for world in worlds {
        let mut game = game(&text(&world), Mode::TUNED);
        assert!(compare(&mut game, &[Command::Stay], 50) > 10_000);
    }
}

/// Mobs are moved by hand, in straight lines. Those at the very limit are the hardest case: they
/// cross nearly all of the margin, and never count as jumpers.
#[test]
fn no_speed_and_no_jump_lets_an_enemy_slip_through_the_margin() {
    const SPEEDS: [f32; 8] = [0.0, 1.0, 1.029, 1.029, 1.029, 1.029, 1.1, 1.2];
    let mut world = World::new(&thin_war(130));
    let top_speed = world.species(Slot::new(1)).speed;
    let mut random = Random(1);
    let mut velocities = Vec::new();
    for _ in world.mobs.slots() {
        let speed = top_speed * random.pick(&SPEEDS).unwrap();
        velocities.push(random.pick(&Facing::ALL).unwrap().vector() * speed);
    }

    let mut searches = searches();
    let mut lone_search = Shortlists::default();
    let mut upkeeps = Vec::new();
    for _ in 0..400 {
        let mobs = &mut world.mobs;
        for (position, &velocity) in mobs.position.iter_mut().zip(&velocities) {
            let Point { x, y } = *position + velocity;
            *position = Point::new(x.rem_euclid(160.0), y.rem_euclid(160.0));
        }
        let mob = random.within(1..mobs.len() as u32) as usize;
        mobs.status[mob] = *random.pick(&[Status::Exposed, Status::Exposed, Status::Dead]).unwrap();
        mobs.facing[mob] = mobs.facing[mob].opposite();
        assert!(compare_in(&mut world, &mut searches) > 20);
        upkeeps.push(run_search(&mut world, &mut lone_search).upkeep);
    }
    // The lists were in use all the time: a renewal costs more than one for each entity.
    let entities = world.mobs.len() as u64;
    for ticks in upkeeps.chunks(20) {
        assert!(ticks.iter().any(|&upkeep| upkeep > 2 * entities), "{ticks:?}");
    }
}

#[test]
fn a_mob_that_takes_the_slot_and_the_place_of_another_looks_with_its_own_eyes() {
    let mut world = World::new(&thin_war(100));
    let mut searches = searches();
    for _ in 0..TICKS_TO_FIRST_LISTS {
        compare_in(&mut world, &mut searches);
    }
    let before = compare_in(&mut world, &mut searches);

    let far = world.level.species_named("far").unwrap();
    world.mobs.species[101..].fill(far);
    world.spawned_species.push(far);
    world.changes.removed = world.mobs.slots().skip(101).collect();
    assert!(compare_in(&mut world, &mut searches) > before + 30);
}

#[test]
fn when_the_lowest_ids_of_a_pile_die_the_next_one_is_seen() {
    let map = open_map(40, 40);
    let setup = text(&format!(
        r#"Level(map: {map}, hostile: [("a", "b")],
           species: {{ "a": (faction: "a", speed: 0, damage: 0),
                       "b": (faction: "b", speed: 0, damage: 0, view_angle: 360) }},
           spawners: [(species: "a", at: (9, 9), count: 100), (species: "b", at: (12, 9))])"#
    ));
    let mut game = game(&setup, Mode::TUNED);
    game.run(TICKS_TO_FIRST_LISTS);
    for id in 1..=10 {
        game.with(Command::Kill(id));
        assert_eq!(game.seen_by(101), Some(id + 1));
    }
}

#[test]
fn on_a_field_it_checks_less_than_patches_and_no_tick_renews_many_lists() {
    let setup = level("field", Some(60_000));
    let [mut patches, mut lists] =
        [mode("search=patches"), Mode::TUNED].map(|mode| game(&setup, mode));
    let [patch_checks, list_checks] = [&mut patches, &mut lists].map(|game| {
        game.run(TICKS_TO_FIRST_LISTS);
        game.run(1).counters[Counter::Checks]
    });
    assert!(3 * list_checks < 2 * patch_checks, "{list_checks} and {patch_checks}");

    let upkeeps: Vec<u64> = (0..20).map(|_| lists.run(1).counters[Counter::Upkeep]).collect();
    let total: u64 = upkeeps.iter().sum();
    assert!(upkeeps.iter().all(|&upkeep| upkeep < total / 10), "{upkeeps:?}");
}

#[test]
fn cheap_diagonal_steps_do_not_make_walkers_into_jumpers() {
    let map = open_map(400, 400);
    let setup = text(&format!(
        r#"Level(map: {map}, diagonal_cost: 1.0, hostile: [("a", "b")],
           species: {{ "a": (faction: "a"), "b": (faction: "b") }},
           spawners: [(species: "a", at: (200, 200), count: 1000, radius: 199),
                      (species: "b", at: (200, 200), count: 1000, radius: 199)])"#
    ));
    let mut game = game(&setup, Mode::TUNED);
    game.run(200);
    assert_eq!(share_with_lists(&game), 1.0);
}

#[test]
fn in_a_dense_crowd_it_keeps_no_lists_and_works_as_patches_does() {
    let setup = level("crowd", Some(2000));
    let [patches, lists] = [mode("search=patches"), Mode::TUNED].map(|mode| {
        let mut game = game(&setup, mode);
        game.run(TICKS_TO_FIRST_LISTS);
        assert_eq!(share_with_lists(&game), 0.0);
        let counters = game.run(100).counters;
        [counters[Counter::Checks], counters[Counter::Upkeep]]
    });
    assert_eq!(lists, patches);
}
