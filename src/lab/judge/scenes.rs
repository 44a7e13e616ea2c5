//! The hard scenes, smallest first. Each adds one difficulty, so the first that fails names the cause.

use super::verify::Verification;
use crate::content::Tick;
use crate::lab::{Replay, WorldChoice};
use crate::sandbox::Input;
use crate::sim::{Command, Command::*, Random, Stance};
use crate::techniques::mode::{Mode, Registry, Settings};
use std::num::NonZeroUsize;

/// The size of the level `trials`, and of `crypt`.
const TRIALS: (i16, i16) = (47, 29);
const CRYPT: (i16, i16) = (80, 56);

pub struct HardScene {
    pub name: &'static str,
    /// What happens in it, as a clue for someone whose code has failed there.
    pub about: &'static str,
    level: &'static str,
    mobs: Option<u32>,
    pub ticks: Tick,
    /// Gives the inputs of one tick.
    script: fn(&mut Director),
    restarts: bool,
}

impl HardScene {
    const fn new(
        name: &'static str,
        level: &'static str,
        ticks: Tick,
        about: &'static str,
    ) -> Self {
        Self { name, about, level, mobs: None, ticks, script: |_| {}, restarts: false }
    }

    const fn mobs(self, mobs: u32) -> Self {
        Self { mobs: Some(mobs), ..self }
    }

    const fn script(self, script: fn(&mut Director)) -> Self {
        Self { script, ..self }
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        HARD_SCENES.iter().chain([&HUGE]).find(|scene| scene.name == name)
    }

    pub fn replay(&self, seed: u64) -> Replay {
        let mut director = Director { tick: 0, random: Random(seed), replay: Replay::default() };
        director.send(Watch(true));
        for tick in 0..self.ticks {
            director.tick = tick;
            (self.script)(&mut director);
        }
        director.replay.ticks = Some(self.ticks);
        director.replay
    }

    /// The arguments are those of [`Verification::new`].
    pub fn begin(
        &self,
        seed: u64,
        modes: &[Mode],
        settings: Settings,
        registry: &Registry,
    ) -> Verification {
        let level = Some(self.level.to_owned());
        let choice = WorldChoice { level, mobs: self.mobs, seed: Some(seed), ..Default::default() };
        let setup = choice.open().expect("a test opens each scene's built-in level");
        let mut verification =
            Verification::new(&setup, &self.replay(seed), modes, settings, registry);
        verification.scene = Some(self.name);
        verification.restarts = self.restarts;
        verification
    }
}

pub static HARD_SCENES: [HardScene; 22] = [
    HardScene::new(
        "a few mobs",
        "trials",
        300,
        "A few mobs walk about. Their views differ in length.",
    ),
    HardScene::new(
        "edges",
        "trials",
        200,
        "Mobs stand on the edges and in the corners of a map that is not square.",
    )
    .script(edges),
    HardScene::new(
        "borders",
        "trials",
        300,
        "Fast mobs cross the borders of cells and buckets in every tick.",
    )
    .mobs(60)
    .script(runners),
    HardScene::new("long views", "trials", 200, "Some mobs see 40 cells far.").script(long_views),
    HardScene::new(
        "spawns",
        "trials",
        200,
        "New mobs appear, and some see farther than any before them.",
    )
    .script(spawns),
    HardScene::new("deaths", "trials", 300, "Mobs die, and come back to life in another place.")
        .mobs(40)
        .script(deaths),
    HardScene::new(
        "teleports",
        "trials",
        200,
        "The player jumps across the map, and mobs are thrown back.",
    )
    .script(teleports),
    HardScene::new("stealth", "trials", 300, "The player enters and leaves stealth.")
        .script(stealth),
    HardScene::new("stances", "trials", 300, "Factions make war and peace, even with themselves.")
        .mobs(40)
        .script(stances),
    HardScene::new(
        "removals",
        "trials",
        300,
        "Mobs are removed, so those after them get new slots.",
    )
    .mobs(80)
    .script(removals),
    HardScene::new(
        "all at once",
        "trials",
        600,
        "Spawns, removals, deaths, teleports and new stances come in the same ticks.",
    )
    .mobs(60)
    .script(all_at_once),
    HardScene::new(
        "pointing",
        "gallery",
        400,
        "The cursor points at mobs with holes, and at an invisible one.",
    ),
    HardScene::new("chat", "trials", 900, "Short packets follow long ones.").script(chat),
    HardScene::new(
        "long walks",
        "crypt",
        600,
        "Short routes follow long ones, and some goals cannot be reached.",
    )
    .mobs(20)
    .script(long_walks),
    HardScene::new("walls", "trials", 400, "Walls are built and taken away.").script(walls),
    HardScene {
        restarts: true,
        ..HardScene::new(
            "switches",
            "meadow",
            400,
            "New variants take over in the middle of the game, with its routes in progress.",
        )
        .mobs(150)
    },
    HardScene::new(
        "maps",
        "trials",
        700,
        "The player visits maps of other sizes, with other graphics.",
    )
    .script(maps),
    HardScene::new(
        "full cache",
        "bazaar",
        300,
        "The map has more graphics than the cache has room for, and that room changes.",
    )
    .script(full_cache),
    HardScene::new(
        "battle", "trials",
        3100,
        "A brawl grows until a pool is full, while the player swings a sword. Then all is silent for 35 seconds.",
    )
    .script(battle),
    HardScene::new("field", "field", 420, "A thousand mobs roam and fight.").mobs(1000),
    HardScene::new("pile", "trials", 6, "Over a thousand mobs stand in one cell.").script(pile),
    HardScene::new("thousands", "field", 8, "There are 5,000 mobs.").mobs(5000),
];

/// Too large for the naive search. Here, code that visits every pair never ends, even if it makes
/// few checks.
pub static HUGE: HardScene =
    HardScene::new("huge", "field", 8, "There are 200,000 mobs.").mobs(200_000);

/// Writes a scene's replay.
struct Director {
    tick: Tick,
    random: Random,
    replay: Replay,
}

impl Director {
    fn send(&mut self, input: impl Into<Input>) {
        self.replay.push(self.tick, input.into());
    }

    /// Never in the first tick, where nobody exists yet.
    fn one_in(&mut self, times: u32) -> bool {
        self.tick > 0 && self.random.one_in(times)
    }

    fn cell(&mut self, (width, height): (i16, i16)) -> (i16, i16) {
        (self.random.within(0..width as u32) as i16, self.random.within(0..height as u32) as i16)
    }

    fn pick<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.random.within(0..N as u32) as usize]
    }

    fn somewhere(&mut self, command: fn(i16, i16) -> Command) {
        let (x, y) = self.cell(TRIALS);
        self.send(command(x, y));
    }

    fn spawn(&mut self, species: &str, count: u32) {
        let (x, y) = self.cell(TRIALS);
        self.send(Spawn(species.to_owned(), x, y, count));
    }

    fn show_player(&mut self) {
        if self.tick == 0 {
            self.send(Watch(false));
        }
    }
}

fn edges(director: &mut Director) {
    if director.tick > 0 {
        return;
    }
    let (right, bottom) = (TRIALS.0 - 1, TRIALS.1 - 1);
    for x in [0, right / 2, right] {
        for y in [0, bottom / 2, bottom] {
            director.send(Spawn("statue".to_owned(), x, y, 1));
            director.send(Spawn("blue knight".to_owned(), x, y, 3));
        }
    }
}

fn runners(director: &mut Director) {
    if director.tick == 0 {
        for _ in 0..4 {
            director.spawn("runner", 10);
        }
    }
}

fn long_views(director: &mut Director) {
    director.show_player();
    if director.tick == 0 {
        for _ in 0..12 {
            director.spawn("lookout", 1);
        }
    }
    if director.one_in(40) {
        director.somewhere(Walk);
    }
}

fn spawns(director: &mut Director) {
    director.show_player();
    if director.one_in(4) {
        let far_sighted = if director.tick > 100 { "lookout" } else { "statue" };
        let species = director.pick(["red", "blue knight", far_sighted]);
        director.spawn(species, 2);
    }
}

fn deaths(director: &mut Director) {
    director.show_player();
    if director.one_in(3) {
        let id = director.random.within(0..41);
        director.send(Kill(id));
    }
}

fn teleports(director: &mut Director) {
    director.show_player();
    if director.one_in(3) {
        director.somewhere(Teleport);
    }
    if director.one_in(60) {
        director.somewhere(Shockwave);
    }
}

fn stealth(director: &mut Director) {
    director.show_player();
    if director.one_in(30) {
        director.somewhere(Teleport);
    }
    // Sometimes twice in one tick.
    while director.one_in(6) {
        let is_hidden = director.one_in(2);
        director.send(Stealth(is_hidden));
    }
}

fn stances(director: &mut Director) {
    if director.one_in(15) {
        let [a, b] = [0; 2].map(|_| director.pick(["reds", "blues"]).to_owned());
        let stance = director.pick([Stance::Hostile, Stance::Neutral]);
        director.send(Command::Stance(a, b, stance));
    }
}

fn removals(director: &mut Director) {
    if director.one_in(3) {
        director.somewhere(Erase);
    }
    if director.one_in(12) {
        director.spawn("red", 1);
    }
    match director.tick {
        200 => director.send(Mobs(0)),
        230 => director.send(Mobs(40)),
        _ => {}
    }
}

fn all_at_once(director: &mut Director) {
    for script in [runners, spawns, deaths, teleports, stealth, stances, removals] {
        script(director);
    }
}

fn pile(director: &mut Director) {
    if director.tick == 0 {
        for species in ["red", "blue knight"].repeat(550) {
            director.send(Spawn(species.to_owned(), 20, 12, 1));
        }
    }
}

fn chat(director: &mut Director) {
    if director.tick == 0 {
        for _ in 0..10 {
            director.spawn("talker", 40);
        }
    }
    if director.one_in(20) {
        let mobs = director.pick([4, 30]);
        director.send(Mobs(mobs));
    }
}

fn long_walks(director: &mut Director) {
    if director.one_in(8) {
        let area = director.pick([CRYPT, (20, CRYPT.1)]);
        let (x, y) = director.cell(area);
        director.send(Walk(x, y));
    }
}

fn walls(director: &mut Director) {
    let (x, y) = director.cell(TRIALS);
    let is_built = !director.one_in(5);
    director.send(Wall(x, y, is_built));
    if director.one_in(20) {
        director.somewhere(Walk);
        director.somewhere(Lure);
    }
}

fn maps(director: &mut Director) {
    const TOUR: [&str; 9] =
        ["meadow", "crypt", "meadow", "lake", "siege", "lake", "crypt", "meadow", "crypt"];
    const STAY: Tick = 70;
    if director.tick > 0 && director.tick.is_multiple_of(STAY) {
        director.send(Warp(TOUR[(director.tick / STAY - 1) as usize].to_owned()));
    }
    long_walks(director);
}

fn full_cache(director: &mut Director) {
    if director.tick > 60 && director.one_in(20) {
        let capacity = director.pick([1, 2, 9, 32, 50]);
        director.send(Input::Cache(NonZeroUsize::new(capacity).unwrap_or(NonZeroUsize::MIN)));
    }
}

fn battle(director: &mut Director) {
    const SILENCE_FROM: Tick = 1000;
    director.show_player();
    let newcomers: &[&str] = match director.tick {
        0 => &["flute", "drum"],
        720 => &["bell", "gong", "horn", "harp", "lute"],
        _ => &[],
    };
    for &species in newcomers {
        let (x, y) = director.cell((20, 14));
        director.send(Spawn(species.to_owned(), 13 + x, 7 + y, 26));
    }
    if director.tick < SILENCE_FROM && director.one_in(10) {
        director.send(Strike);
    }
    // The pool is full by now, and these are new sounds of the player's own.
    if (900..SILENCE_FROM).contains(&director.tick) && director.tick.is_multiple_of(7) {
        let (x, y) = (TRIALS.0 - 1, TRIALS.1 - 1);
        director.send(Lure(x, y));
        director.send(Shockwave(x, y));
    }
    if director.tick == SILENCE_FROM {
        director.send(Warp("gallery".to_owned()));
    }
}
