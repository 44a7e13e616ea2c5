//! Random maps, species and commands, thrown at every variant and compared on every tick.

use super::scene::*;
use crate::content::{self, Map, Power, Regions};
use crate::lab::{Replay, Verification, WorldChoice};
use crate::sandbox::{Input, Sandbox};
use crate::sim::{Command, Scope, Setup, Slot, Stance, State, Status, World};
use crate::techniques::mode::{Registry, Settings};
use crate::techniques::sketch::{Fact, Meaning};
use proptest::{bool::weighted, collection::vec, option, prelude::*, sample::select};
use std::{cell::Cell, fs};
use strum::IntoEnumIterator;

/// The first wave begins after this many ticks.
const BREAK: u32 = 240;
pub const TICKS: u32 = 420;
const FACTIONS: [&str; 4] = ["player", "red", "green", "blue"];

/// The player outlives most games, and every power is free and soon ready again.
const PLAYER: &str = "(speed: 5, health: 400, damage: 4, reach: 1.8, cooldown: 0.35)";
const UPGRADES: &str = r#"{
    "Reach": (name: "R", ranks: [(cost: 0, radius: 3, damage: 5), (cost: 2, radius: 4, damage: 9)]),
    "Shockwave": (name: "S", ranks: [(cost: 0, radius: 6, damage: 2, seconds: 0.5, cooldown: 0.5)]),
    "Lure": (name: "L", ranks: [(cost: 0, radius: 9, seconds: 1, cooldown: 1)]),
    "Walls": (name: "W", ranks: [(cost: 0, radius: 2, seconds: 1.5, cooldown: 1),
        (cost: 0, radius: 4, seconds: 1, cooldown: 1)]),
    "Stealth": (name: "C", ranks: [(cost: 0, seconds: 1)]),
}"#;

fn any_species(faction: &'static str) -> impl Strategy<Value = String> {
    // Round values put mobs exactly on the edges of each other's views.
    let distance = || prop_oneof![(0..12_u8).prop_map(f32::from), 0.0..30.0_f32];
    let angle = prop_oneof![select(vec![0.0, 45.0, 90.0, 180.0, 360.0]), 0.0..200.0_f32];
    let body = (select(vec![0, 2, 5, 20, 60]), 1..20_u8, 0..8_u8, 0.5..4.0_f32);
    let graphic = select(vec!["bat", "troll", "wisp", "unseen", "pikeman", "slime"]);
    (body, distance(), angle, distance(), graphic).prop_map(
        move |((speed, health, damage, reach), view, angle, aggro, graphic)| {
            format!(
                "(faction: {faction:?}, graphic: {graphic:?}, speed: {speed}, health: {health}, \
                damage: {damage}, reach: {reach}, cooldown: 0.3, view_distance: {view}, \
                view_angle: {angle}, auto_aggro: {}, says: [\"Hm.\", \"Well, well, well.\"])",
                aggro / 4.0
            )
        },
    )
}

/// A cell, as a level file writes it.
type Coordinates = (usize, usize);

#[derive(Clone, Debug)]
struct RandomSpawner {
    species: u8,
    at: Coordinates,
    count: u8,
    radius: u8,
    respawn: f32,
    max_player_distance: Option<u8>,
}

impl RandomSpawner {
    fn to_ron(&self) -> String {
        let Self { species, at, count, radius, respawn, max_player_distance } = self;
        let distance = max_player_distance
            .map_or(String::new(), |cells| format!("max_player_distance: {cells}"));
        format!(
            "(species: \"s{species}\", at: {at:?}, count: {count}, radius: {radius}, \
            respawn: {respawn}, {distance}),"
        )
    }
}

fn any_spawner(width: usize, height: usize) -> impl Strategy<Value = RandomSpawner> {
    let distance = option::weighted(0.2, 0..30_u8);
    let fields = (0..4_u8, (0..width, 0..height), 0..12_u8, 0..8_u8, 0.0..2.0_f32, distance);
    fields.prop_map(|(species, at, count, radius, respawn, max_player_distance)| RandomSpawner {
        species,
        at,
        count,
        radius,
        respawn,
        max_player_distance,
    })
}

#[derive(Debug)]
struct RandomLevel {
    width: usize,
    /// One entry for each cell, row by row.
    walls: Vec<bool>,
    species: [String; 4],
    hostile: Vec<(&'static str, &'static str)>,
    spawners: Vec<RandomSpawner>,
    /// The spawners of each wave.
    waves: Vec<Vec<RandomSpawner>>,
    spacing: f32,
    player: Option<Coordinates>,
    portal: Coordinates,
    bounty: Coordinates,
}

impl RandomLevel {
    /// The rows of the map. Nothing may stand in a wall, so those walls are left out.
    fn map(&self) -> Vec<String> {
        let mut walls = self.walls.clone();
        let spawners =
            self.spawners.iter().chain(self.waves.iter().flatten()).map(|spawner| spawner.at);
        for (x, y) in spawners.chain(self.player).chain([self.portal, self.bounty]) {
            walls[y * self.width + x] = false;
        }
        let glyph = |&is_wall: &bool| if is_wall { '#' } else { '.' };
        walls.chunks(self.width).map(|row| row.iter().map(glyph).collect()).collect()
    }

    fn to_ron(&self, next: &str) -> String {
        let Self { species: [s0, s1, s2, s3], hostile, spacing, portal, bounty, .. } = self;
        let map = self.map();
        let list = |spawners: &[RandomSpawner]| -> String {
            spawners.iter().map(RandomSpawner::to_ron).collect()
        };
        let spawners = list(&self.spawners);
        let wave = |spawners: &Vec<_>| {
            format!("(name: \"W\", seconds: 2, spawners: [{}]),", list(spawners))
        };
        let waves: String = self.waves.iter().map(wave).collect();
        let champion = if self.waves.is_empty() { "" } else { "wave: 1" };
        let player = self.player.map_or(String::new(), |at| format!("player: {at:?},"));
        format!(
            r#"Level(map: {map:?}, {player} stealth_limit: 1, spacing: {spacing}, hostile: {hostile:?},
            species: {{"s0": {s0}, "s1": {s1}, "s2": {s2}, "s3": {s3}, "player": {PLAYER}}},
            upgrades: {UPGRADES}, spawners: [{spawners}], waves: [{waves}],
            portals: [(at: {portal:?}, to: {next:?})],
            bounties: [(name: "Wanted", species: "s0", at: {bounty:?}, radius: 3, {champion})])"#
        )
    }
}

/// A level with the species `s0` to `s3`, and a portal to the level `next`.
fn any_level(next: &'static str, has_waves: bool) -> impl Strategy<Value = String> {
    // With walls in two cells of five, the map falls apart into many closed rooms.
    (4..48_usize, 2..32_usize, select(vec![0.15, 0.15, 0.4])).prop_flat_map(
        move |(width, height, walled)| {
            let cell = || (0..width, 0..height);
            let walls = vec(weighted(walled), width * height);
            let species = ["red", "green", "blue", "red"].map(any_species);
            let hostile = vec((select(&FACTIONS[..]), select(&FACTIONS[..])), 0..8);
            let spawners = |most| vec(any_spawner(width, height), 1..most);
            let waves = vec(spawners(4), if has_waves { 1..3 } else { 0..1 });
            let spacing = select(vec![0.0, 0.3, 0.5, 1.0]);
            let places = (cell(), weighted(0.9), cell(), cell());
            let parts = (walls, species, hostile, spawners(7), waves, spacing, places);
            parts.prop_map(move |(walls, species, hostile, spawners, waves, spacing, places)| {
                let (start, has_player, portal, bounty) = places;
                let player = (has_player || has_waves).then_some(start);
                RandomLevel {
                    width,
                    walls,
                    species,
                    hostile,
                    spawners,
                    waves,
                    spacing,
                    player,
                    portal,
                    bounty,
                }
                .to_ron(next)
            })
        },
    )
}

fn any_input() -> impl Strategy<Value = Input> {
    use Command::*;
    let cell = || (-2..36_i16, -2..24_i16);
    let faction = || select(&FACTIONS[..]).prop_map(str::to_owned);
    let power = || select(Vec::from_iter(Power::iter().chain([Power::Walls])));
    let stance = select(vec![self::Stance::Hostile, self::Stance::Neutral]);
    let scope = select(vec![
        self::Scope::Player,
        self::Scope::Off,
        self::Scope::Everyone,
        self::Scope::Everyone,
    ]);
    let command = prop_oneof![
        4 => cell().prop_map(|(x, y)| Walk(x, y)),
        2 => (-1..=1_i8, -1..=1_i8).prop_map(|(dx, dy)| Steer(dx, dy)),
        2 => Just(Strike),
        2 => (0..60_u32).prop_map(Attack),
        8 => any::<bool>().prop_map(Stealth),
        1 => weighted(0.3).prop_map(Watch),
        8 => power().prop_map(Buy),
        12 => power().prop_map(Use),
        8 => cell().prop_map(|(x, y)| Teleport(x, y)),
        6 => (0..4, cell(), 0..6_u32).prop_map(|(s, (x, y), n)| Spawn(format!("s{s}"), x, y, n)),
        5 => cell().prop_map(|(x, y)| Erase(x, y)),
        10 => prop_oneof![Just(0), 0..60_u32, 0..200_u32].prop_map(Kill),
        20 => (cell(), weighted(0.7)).prop_map(|((x, y), solid)| Wall(x, y, solid)),
        2 => cell().prop_map(|(x, y)| Lure(x, y)),
        5 => cell().prop_map(|(x, y)| Shockwave(x, y)),
        8 => (faction(), faction(), stance).prop_map(|(a, b, to)| Stance(a, b, to)),
        1 => scope.prop_map(Scope),
        1 => option::weighted(0.3, 0.0..30.0_f32).prop_map(SpawnerDistance),
        2 => (0..90_u32).prop_map(Mobs),
        1 => select(vec![Warp("a".to_owned()), Warp("b".to_owned()), Restart, Stay]),
    ];
    prop_oneof![
        50 => command.prop_map(Input::Game),
        1 => (1..6_usize).prop_map(|size| Input::Cache(size.try_into().unwrap())),
    ]
}

/// Two levels that lead to each other, a seed, and timed inputs that often share a tick.
pub fn any_game() -> impl Strategy<Value = ([String; 2], u64, Vec<(u32, Input)>)> {
    any::<bool>().prop_flat_map(|is_run| {
        let tick = prop_oneof![0..TICKS, (0..TICKS / 20).prop_map(|burst| burst * 20)];
        let inputs = vec((tick, any_input()), 0..280).prop_map(move |mut inputs| {
            // A run must last until its first wave has come.
            inputs.retain(|(tick, input)| !is_run || *tick > BREAK + 90 || !ends_run(input));
            inputs.extend(Power::iter().map(|power| (0, Command::Buy(power).into())));
            inputs
        });
        ([any_level("b", is_run), any_level("a", false)], any::<u64>(), inputs)
    })
}

fn ends_run(input: &Input) -> bool {
    matches!(input.command(), Some(Command::Kill(0) | Command::Warp(_) | Command::Restart))
}

/// The folder must outlive the game, which may load the second level late.
pub fn open_game(levels: &[String; 2], seed: u64) -> (tempfile::TempDir, Setup) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("levels")).unwrap();
    for (file, text) in ["levels/a.ron", "levels/b.ron"].into_iter().zip(levels) {
        fs::write(folder.path().join(file), text).unwrap();
    }
    let choice =
        WorldChoice { pack: Some(folder.path().into()), seed: Some(seed), ..Default::default() };
    (folder, choice.open().unwrap_or_else(|problems| panic!("{problems}")))
}

/// The sight rule as the manual words it, in `f64` and with a real angle, sharing no code with the
/// searches. Returns the distance to `other` if `slot` can see it, every limit widened by `slack`.
fn distance_if_visible(world: &World, slot: Slot, other: Slot, slack: f64) -> Option<f64> {
    let mobs = &world.mobs;
    let eyes = world.species(slot).eyes;
    let here = mobs.position[slot];
    let there = mobs.position[other];
    let dx = f64::from(there.x) - f64::from(here.x);
    let dy = f64::from(there.y) - f64::from(here.y);
    let facing = mobs.facing[slot].vector();
    let fx = f64::from(facing.x);
    let fy = f64::from(facing.y);
    let distance = (dx * dx + dy * dy).sqrt();
    let angle = || (dx * fy - dy * fx).atan2(dx * fx + dy * fy).abs().to_degrees();
    let in_scope = match world.scope {
        Scope::Everyone => other != slot,
        Scope::Player => mobs.player() == Some(other),
        Scope::Off => false,
    };
    let visible = in_scope
        && mobs.is_alive(slot)
        && mobs.player() != Some(slot)
        && mobs.status[other] == Status::Exposed
        && world.stances.hostile(world.species(slot).faction, world.species(other).faction)
        && distance <= f64::from(eyes.view_distance) + slack
        && (distance <= f64::from(eyes.auto_aggro) + slack
            || angle() < f64::from(eyes.view_angle) + slack * 500.0);
    visible.then_some(distance)
}

fn assert_sight_rule(world: &World) {
    const ROUNDING: f64 = 1e-4;
    for slot in world.mobs.slots() {
        let context = || format!("mob {:?} after tick {}", world.mobs.id[slot], world.tick - 1);
        let seen = world.mobs.sees[slot].map(|seen| {
            let distance = distance_if_visible(world, slot, seen, ROUNDING);
            (seen, distance.unwrap_or_else(|| panic!("{} sees too much", context())))
        });
        for other in world.mobs.slots() {
            if let Some(distance) = distance_if_visible(world, slot, other, -ROUNDING) {
                let no_worse = |(seen, best): (Slot, f64)| {
                    best < distance + ROUNDING && (best != distance || seen <= other)
                };
                assert!(seen.is_some_and(no_worse), "{} overlooks {other:?}", context());
            }
        }
    }
}

fn assert_consistent_world(world: &World) {
    assert!(world.mobs.id.is_sorted_by(|a, b| a < b));
    let present: u32 = world.spawners.iter().map(|active| active.present).sum();
    assert_eq!(present as usize, world.mob_count());
    for slot in world.mobs.slots() {
        let id = world.mobs.id[slot];
        let at = world.mobs.position[slot];
        assert!(world.map.is_open(at.cell()), "{id:?} is in a wall after tick {}", world.tick - 1);
        assert_eq!(world.mobs.is_alive(slot), world.mobs.mind[slot].health > 0.0, "{id:?}");
    }
}

/// The regions of the world's map if the cells that pass `is_open` were the open ones.
fn regions_if(world: &World, is_open: impl Fn(content::Cell) -> bool) -> Regions {
    let Map { width, height, .. } = *world.map;
    let cells = (0..height).flat_map(|y| (0..width).map(move |x| content::Cell::new(x, y)));
    let tiles = cells.map(|cell| if is_open(cell) { Map::GROUND } else { Map::WALL }).collect();
    Regions::of(&Map { tiles, ..*world.map })
}

/// Nobody has crossed a wall, and nobody has appeared where they could not walk from their spawner.
fn assert_right_side_of_walls(before: &World, inputs: &[Input], world: &World) {
    if world.changes.reset {
        return;
    }
    let commands = || inputs.iter().filter_map(Input::command);
    let was_dug =
        |content::Cell { x, y }| commands().any(|other| *other == Command::Wall(x, y, false));
    let is_open = |cell| world.map.is_open(cell);
    // A new ring makes the old one fall first, and both may stand on the same cell.
    let has_new_ring = commands().any(|command| *command == Command::Use(Power::Walls));
    let was_ring = |cell| has_new_ring && world.is_open_in_level(cell);
    let was_open = |cell| before.map.is_open(cell) || was_dug(cell) || was_ring(cell);
    let walkable = regions_if(world, |cell| is_open(cell) || was_open(cell));
    let unbuilt = regions_if(world, |cell| is_open(cell) || world.is_open_in_level(cell));
    let has_jumped = commands().any(|command| matches!(command, Command::Teleport(..)));

    for slot in world.mobs.slots().filter(|&slot| world.mobs.is_alive(slot)) {
        let id = world.mobs.id[slot];
        let cell = world.mobs.position[slot].cell();
        let is_player = world.mobs.player() == Some(slot);
        let context = || format!("{id:?} at {cell:?} after tick {} with {inputs:?}", before.tick);
        if let Some(old) = before.mobs.find(id).filter(|&old| before.mobs.is_alive(old)) {
            let has_crossed = walkable.at(cell) != walkable.at(before.mobs.position[old].cell());
            let has_died = world.changes.status.contains(&slot);
            assert!(
                !has_crossed || has_died || (is_player && has_jumped),
                "{} crossed a wall from {:?}",
                context(),
                before.mobs.position[old]
            );
        } else if !is_player {
            let centre = world.spawners[world.mobs.spawner[slot] as usize].config.at;
            let is_lost = unbuilt.at(centre).is_some_and(|home| unbuilt.at(cell) != Some(home));
            assert!(!is_lost, "{} appeared behind a wall", context());
        }
    }
}

/// An `eligible` list is its `tracked` list without those who may not be attacked, each once.
///
/// Returns how many entries it compared, which is none unless the tracker is running.
fn assert_eligible_lists(game: &Sandbox) -> usize {
    let world = &game.world;
    let mobs = &world.mobs;
    if world.scope != Scope::Everyone {
        return 0;
    }
    let mut compared = 0;
    for slot in mobs.slots() {
        let drawing = game.explain_search(slot);
        if drawing.value(Fact::Tracked).is_none() {
            return compared;
        }
        let mut expected: Vec<Slot> = drawing.linked(Meaning::Tracked).collect();
        let mut eligible: Vec<Slot> = drawing.linked(Meaning::Eligible).collect();
        expected.retain(|&other| {
            mobs.status[other] == Status::Exposed
                && world.stances.hostile(mobs.faction[slot], mobs.faction[other])
        });
        expected.sort();
        expected.dedup();
        eligible.sort();
        assert_eq!(eligible, expected, "{:?} after tick {}", mobs.id[slot], world.tick - 1);
        compared += eligible.len();
    }
    compared
}

#[test]
fn whatever_happens_every_variant_plays_the_same_game_by_the_sight_rule() {
    let sightings = Cell::new(0);
    let maps = Cell::new(0);
    let list_entries = Cell::new(0);
    let marchers = Cell::new(0);
    let powers_used = Cell::new(0);
    let cases = std::env::var("PROPTEST_CASES").map_or(24, |cases| cases.parse().unwrap());
    for_any(cases, any_game(), |(levels, seed, inputs)| {
        let (_folder, setup) = open_game(&levels, seed);
        let replay = Replay::of(inputs);
        let registry = Registry::default();
        let mut all = Verification::new(&setup, &replay, &[], Settings::default(), &registry);
        for tick in 0..TICKS {
            let before = all.reference.world.clone();
            all.step().unwrap_or_else(|difference| panic!("{difference}"));
            let world = &all.reference.world;
            assert_sight_rule(world);
            assert_consistent_world(world);
            assert_right_side_of_walls(&before, replay.at(tick), world);
            let minds = world.mobs.mind.iter();
            marchers.update(|sum| {
                sum + minds.clone().filter(|mind| mind.state == State::Marching).count()
            });
            let is_used = |power| world.power_ready_in(power) > before.power_ready_in(power);
            powers_used.update(|sum| sum + Power::iter().filter(|&power| is_used(power)).count());
            let compared = assert_eligible_lists(&all.tested_modes.last().unwrap().sandbox);
            list_entries.update(|sum| sum + compared);
            sightings.update(|sum| sum + world.mobs.sees.iter().flatten().count());
            maps.update(|sum| sum + u32::from(world.changes.reset));
        }
        let digest = all.reference.world.digest();
        assert!(all.tested_modes.iter().all(|tested| tested.sandbox.world.digest() == digest));
    });
    assert!(sightings.get() > 10_000 && maps.get() > cases, "the games are too dull to prove much");
    assert!(
        marchers.get() > 1000 && powers_used.get() > 50,
        "{marchers:?} marched, {powers_used:?} powers"
    );
    assert!(list_entries.get() > 1000, "the tracker's lists were hardly ever compared");
}
