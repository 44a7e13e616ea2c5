//! Live reload: when a file that the game has read is saved, the map begins again from the files
//! as they are. If they do not load, the last good version plays on.

use super::guard::Guard;
use super::{Game, News, Start};
use crate::content::files::{self, Place};
use crate::content::{Cell, Level, Pack, Problems, Tick, UsedFile};
use crate::lab::WorldChoice;
use crate::sim::{Command, Setup, World};
use std::io::Write;
use std::sync::Arc;

/// How often the files are looked at, in seconds.
const INTERVAL: f64 = 0.4;

#[derive(Default)]
pub struct Reloader {
    /// What is wrong with the files as they are now.
    pub trouble: Option<Problems>,
    /// A file that the game needs has changed since the game read it.
    pub is_behind: bool,
    waited: f64,
    tried: Option<Situation>,
}

/// A changed file that does not matter now may matter on another map, or in another game.
#[derive(PartialEq)]
struct Situation {
    stamp: u64,
    level: String,
    game_began: Tick,
}

impl Reloader {
    /// Looks at the files now and then.
    pub fn poll(&mut self, game: &Game, start: &Setup, seconds: f64) -> Option<Setup> {
        self.waited += seconds;
        if self.waited < INTERVAL {
            return None;
        }
        self.waited = 0.0;
        self.look(game, start)
    }

    /// Opens the files again, if one has changed and they all load.
    pub fn look(&mut self, game: &Game, start: &Setup) -> Option<Setup> {
        let world = &game.sandbox.world;
        let stamp = world.setup.pack.change_stamp();
        let situation = (stamp != 0).then(|| Situation {
            stamp,
            level: world.level.key.clone(),
            game_began: world.quest.began,
        });
        if situation == self.tried {
            return None;
        }
        self.tried = situation;
        self.trouble = None;
        self.is_behind = stamp != 0;
        if stamp == 0 {
            return None;
        }
        let (setup, matters) = reopen_for(game, start).map_err(|it| self.report(it)).ok()?;
        self.is_behind = matters;
        Some(setup)
    }

    /// Standard error gets all of it; the screen has room for the beginning.
    pub fn report(&mut self, problems: Problems) {
        writeln!(std::io::stderr(), "{problems}").ok();
        self.trouble = Some(problems);
    }

    /// Begins the game again from `start`, on its present map.
    pub fn reload(&mut self, game: &mut Game, start: &Start) {
        *self = Self::default();
        match start.setup.pack.level(&game.sandbox.world.level.key) {
            Ok(here) => reload(game, start, &here),
            Err(problems) => self.report(problems),
        }
    }
}

/// Also says whether the change matters: the new pack reads only what the game needs.
fn reopen_for(game: &Game, start: &Setup) -> Result<(Setup, bool), Problems> {
    let world = &game.sandbox.world;
    let setup = reopen(start, start.pack.edition.version)?;
    let mut levels = setup.pack.reachable(&setup.level)?;
    levels.extend(setup.pack.reachable(&setup.pack.level(&world.level.key)?)?);
    for (_, input) in game.replay.inputs() {
        if let Some(Command::Warp(name)) = input.command() {
            levels.extend(setup.pack.reachable(&setup.pack.preview(name)?)?);
        }
    }
    let matters = differs(&world.setup.pack.used_files(), &setup.pack.used_files(), &levels);
    Ok((setup, matters))
}

/// Whether a file is new or has changed, or whether one that `levels` needed is gone.
fn differs(before: &[UsedFile], now: &[UsedFile], levels: &[Arc<Level>]) -> bool {
    let has = |files: &[UsedFile], file: &UsedFile| {
        files.iter().any(|other| other.name == file.name && other.checksum == file.checksum)
    };
    let was_needed = |file: &&UsedFile| {
        let is_level = levels.iter().any(|level| file.name == format!("levels/{}.ron", level.key));
        is_level || (file.name.starts_with("assets/") && !files::is_media(file.place.path()))
    };
    now.iter().any(|file| !has(before, file))
        || before.iter().filter(was_needed).any(|file| !has(now, file))
}

fn reload(game: &mut Game, start: &Start, here: &Level) {
    let commands = carry_over(game, &start.setup, here);
    game.guard = Guard::default();
    if game.has_replay() {
        let replay = game.replay.clone();
        game.begin(start);
        game.load_replay(replay);
        game.news.push(News::Note("Reloaded. The replay starts again.".to_owned()));
        return;
    }
    let walls = if has_same_size(&game.sandbox.world.level, here) { "stay" } else { "are gone" };
    game.begin(&Start {
        mode: game.sandbox.mode(),
        settings: game.sandbox.settings(),
        ..start.clone()
    });
    for command in commands {
        game.apply(command.into());
    }
    game.pace.allow_one_tick();
    game.news.push(News::Note(format!(
        "Reloaded {}. The mobs, the score and the timeline start again. Walls that you changed {walls}.",
        here.title
    )));
}

impl Game {
    /// Whether a reload from `pack` would make all edits of this map again.
    pub fn reload_keeps_edits(&self, pack: &Pack) -> bool {
        let here = &self.sandbox.world.level;
        pack.preview(&here.key).is_ok_and(|new| has_same_size(here, &new))
            && self.edits().all(|edit| matches!(edit, Command::Wall(..)))
    }
}

fn has_same_size(old: &Level, new: &Level) -> bool {
    old.map.width == new.map.width && old.map.height == new.map.height
}

/// Builds and digs again wherever the user has.
fn changed_walls(world: &World) -> Vec<Command> {
    let mut commands = Vec::new();
    for y in 0..world.map.height {
        for x in 0..world.map.width {
            let was_open = world.is_open_in_level(Cell::new(x, y));
            if world.is_open_for_good(Cell::new(x, y)) != was_open {
                commands.push(Command::Wall(x, y, was_open));
            }
        }
    }
    commands
}

/// The same setup, from the files as they are now, under this version of the rules.
pub fn reopen(setup: &Setup, rules: u32) -> Result<Setup, Problems> {
    let level = match &setup.level.place {
        Place::Disk(path) => path.display().to_string(),
        Place::BuiltIn(_) => setup.level.key.clone(),
    };
    let choice = WorldChoice {
        pack: setup.pack.folder.clone().or_else(|| Pack::folder_of(level.as_ref())),
        level: Some(level),
        seed: Some(setup.seed),
        scope: Some(setup.scope),
        mobs: None,
        rules: Some(rules),
    };
    let mut reopened = choice.open()?;
    if reopened.level.can_scale() {
        reopened.mobs = setup.mobs;
    }
    Ok(reopened)
}

/// What brings a game that begins with `setup` back to the present map, mob count, scope, walls
/// and place.
/// These are commands and no part of the setup, so that a reset undoes them.
fn carry_over(game: &Game, setup: &Setup, here: &Level) -> Vec<Command> {
    let world = &game.sandbox.world;
    let mut commands = Vec::new();
    let mobs = world.mobs_on(&setup.level);
    if setup.level.can_scale() && mobs != setup.mobs.unwrap_or(setup.level.mobs) {
        commands.push(Command::Mobs(mobs));
    }
    if world.scope != setup.scope {
        commands.push(Command::Scope(world.scope));
    }
    if world.level.key != setup.level.key {
        commands.push(Command::Warp(world.level.key.clone()));
    }
    if has_same_size(&world.level, here) {
        commands.extend(changed_walls(world));
    }
    if here.start.is_some()
        && let Some(player) = world.mobs.player()
    {
        let Cell { x, y } = world.mobs.position[player].cell();
        commands.push(Command::Teleport(x, y));
    }
    if world.player.watching {
        commands.push(Command::Watch(true));
    }
    commands
}
