//! Live reload: when a file of the user's is saved, the map begins again from the files as they
//! are. If they do not load, the last good version plays on.

use super::guard::Guard;
use super::{Game, News, Start};
use crate::content::files::Place;
use crate::content::{Cell, Level, Pack, Problems};
use crate::lab::WorldChoice;
use crate::sim::{Command, Setup, World};
use std::io::Write;

/// How often the files are looked at, in seconds.
const INTERVAL: f64 = 0.4;

#[derive(Default)]
pub struct Reloader {
    /// What is wrong with the files as they are now.
    pub trouble: Option<Problems>,
    waited: f64,
    /// The pack's stamp when loading it was last tried. A pack that was just loaded has 0.
    tried: u64,
}

impl Reloader {
    /// Reloads `start` and the game if a file has changed, and says whether it did.
    pub fn poll(&mut self, game: &mut Game, start: &mut Start, seconds: f64) -> bool {
        self.waited += seconds;
        if self.waited < INTERVAL {
            return false;
        }
        self.waited = 0.0;
        let stamp = start.setup.pack.change_stamp();
        if stamp == self.tried {
            return false;
        }
        if let Err(problems) = reload(game, start) {
            self.tried = stamp;
            self.report(problems);
            return false;
        }
        self.tried = 0;
        self.trouble = None;
        true
    }

    /// Standard error gets all of it; the screen has room for the beginning.
    pub fn report(&mut self, problems: Problems) {
        writeln!(std::io::stderr(), "{problems}").ok();
        self.trouble = Some(problems);
    }

    /// The game has saved a file itself, which must not cost the user the scene that it holds.
    pub fn ignore_changes(&mut self, pack: &Pack) {
        self.tried = pack.change_stamp();
    }
}

fn reload(game: &mut Game, start: &mut Start) -> Result<(), Problems> {
    let setup = reopen(&start.setup, start.setup.pack.edition.version)?;
    let here = setup.pack.level(&game.sandbox.world.level.key)?;
    setup.pack.reachable(&here)?;
    let commands = carry_over(game, &setup, &here);
    let replay = game.has_replay().then(|| game.replay.clone());

    start.setup = setup;
    game.guard = Guard::default();
    if let Some(replay) = replay {
        game.begin(start);
        game.load_replay(replay);
        game.news.push(News::Note("Reloaded. The replay starts again.".to_owned()));
        return Ok(());
    }
    let walls = if has_same_size(&game.sandbox.world.level, &here) { "stay" } else { "are gone" };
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
    Ok(())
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
            if world.map.is_open(Cell::new(x, y)) != was_open {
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
