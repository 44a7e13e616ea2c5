//! Live reload: when a file of the user's is saved, the map begins again from the files as they
//! are. If they do not load, the last good version plays on.

use super::game::{Game, News};
use crate::content::files::Place;
use crate::content::{Cell, Pack, Problems};
use crate::lab::WorldChoice;
use crate::sim::{Command, Setup};
use std::io::Write;

/// How often the files are looked at, in seconds.
const EVERY: f64 = 0.4;

#[derive(Default)]
pub struct Reloader {
    /// What is wrong with the files as they are now.
    pub trouble: Option<Problems>,
    waited: f64,
    /// The pack's stamp when loading it was last tried; 0 is what plays.
    tried: u64,
}

impl Reloader {
    /// Says whether the game was reloaded.
    pub fn poll(&mut self, game: &mut Game, seconds: f64) -> bool {
        self.waited += seconds;
        if self.waited < EVERY {
            return false;
        }
        self.waited = 0.0;
        let stamp = game.sandbox.world.setup.pack.stamp();
        if std::mem::replace(&mut self.tried, stamp) == stamp {
            return false;
        }
        self.trouble = reload(game).err();
        // Standard error gets all of it; the screen has room for the beginning.
        self.trouble.iter().for_each(|problems| _ = writeln!(std::io::stderr(), "{problems}"));
        self.tried = if self.trouble.is_some() { stamp } else { 0 };
        self.trouble.is_none()
    }

    /// The game has saved a file itself, which must not cost the user the scene that it holds.
    pub fn overlook_changes(&mut self, game: &Game) {
        self.tried = game.sandbox.world.setup.pack.stamp();
    }
}

/// The mode, the mob count's scale and the player's place carry over.
fn reload(game: &mut Game) -> Result<(), Problems> {
    let world = &game.sandbox.world;
    let Setup { pack, level: first, seed, .. } = &world.setup;
    let name = match &first.place {
        Place::Disk(path) => path.display().to_string(),
        Place::BuiltIn(_) => first.key.clone(),
    };
    let folder = pack.folder.clone().or_else(|| Pack::folder_of(name.as_ref()));
    let choice = WorldChoice {
        pack: folder,
        level: Some(name),
        seed: Some(*seed),
        scope: Some(world.scope),
        mobs: None,
    };
    let mut setup = choice.open()?;
    let here = setup.pack.level(&world.level.key)?;
    setup.pack.reachable(&here)?;
    setup.mobs =
        (world.scale != 1.0 && setup.level.can_scale()).then(|| world.mobs_on(&setup.level));

    let player = world.mobs.player().map(|player| world.mobs.position[player].cell());
    let back = [
        (here.key != setup.level.key).then(|| Command::Warp(here.key.clone())),
        player.filter(|_| here.start.is_some()).map(|Cell { x, y }| Command::Teleport(x, y)),
        world.hero.watching.then_some(Command::Watch(true)),
    ];
    game.begin(&setup, game.sandbox.mode(), game.sandbox.settings());
    back.into_iter().flatten().for_each(|command| _ = game.request(command));
    game.pace.nudge();
    game.news.push(News::Note(format!("Reloaded {}.", here.title)));
    Ok(())
}
