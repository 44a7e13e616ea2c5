//! Which pack, level, seed and crowd to play.

use crate::content::{Pack, Problem, Problems, files, limits};
use crate::sim::{Scope, Setup, old_rules};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;

const DEFAULT_LEVEL: &str = "meadow";
/// A user's pack starts on the level with this name, if it has one.
const HOME_LEVEL: &str = "home";

/// A choice of world, from flags or from the head of a replay. Every part has a default.
#[derive(Clone, Debug, Default, PartialEq, clap::Args)]
#[command(next_help_heading = "World")]
pub struct WorldChoice {
    /// A folder with levels/ in it, or a bundle, used on top of the built-in pack
    #[arg(long, value_name = "DIR")]
    pub pack: Option<PathBuf>,
    /// A level's name or file [default: meadow, or a pack's home, or its first]
    #[arg(long, value_name = "NAME|FILE")]
    pub level: Option<String>,
    /// Scale the level's spawners to this many mobs in all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=i64::from(limits::MOBS)))]
    pub mobs: Option<u32>,
    /// The seed of the world's random numbers [default: 7]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Whom mobs look for; this changes the game [default: everyone]
    #[arg(long)]
    pub scope: Option<Scope>,
    /// The version of the rules. Only a replay asks for an older one.
    #[arg(skip)]
    pub rules: Option<u32>,
}

impl WorldChoice {
    /// Unless another is chosen.
    pub const SEED: u64 = 7;

    /// This choice, with `other` filling in what it leaves out.
    pub fn or(self, other: &Self) -> Self {
        Self {
            pack: self.pack.or(other.pack.clone()),
            level: self.level.or(other.level.clone()),
            mobs: self.mobs.or(other.mobs),
            seed: self.seed.or(other.seed),
            scope: self.scope.or(other.scope),
            rules: self.rules.or(other.rules),
        }
    }

    /// Whether these flags make another game of the one that `recorded` chooses. Another pack or
    /// another copy of the level does not: it may well hold the same.
    pub(crate) fn overrides(&self, recorded: &Self) -> bool {
        let stem = |level: &str| Path::new(level).file_stem().map(OsStr::to_owned);
        let is_other_level = match (&self.level, &recorded.level) {
            (Some(given), Some(recorded)) => stem(given) != stem(recorded),
            _ => false,
        };
        is_other_level
            || self.mobs.is_some_and(|mobs| Some(mobs) != recorded.mobs)
            || self.seed.is_some_and(|seed| seed != recorded.seed.unwrap_or(Self::SEED))
            || self.scope.is_some_and(|scope| scope != recorded.scope.unwrap_or_default())
    }

    /// Loads the level, and every level that its portals lead to, so that nothing fails mid-game.
    pub fn open(&self) -> Result<Setup, Problems> {
        if let Some(pack) = &self.pack {
            files::open_bundle(pack)?;
        }
        let (mut pack, mut level) = Pack::open_level(self.pack.as_deref(), &self.level_name())?;
        if let Some(rules) = self.rules.filter(|&rules| rules < limits::VERSION) {
            level = old_rules::go_back_to(rules, &mut pack, &level)?;
        }
        pack.reachable(&level)?;
        if let Some(mobs) = self.mobs
            && mobs > 0
            && !level.can_scale()
        {
            let message = format!("it has no spawner to scale to {mobs} mobs");
            let help = level.has_waves().then(|| "waves keep their own counts".to_owned());
            return Err(Problem::in_file(&level.place, message).help(help).into());
        }
        Ok(Setup {
            pack: Arc::new(pack),
            level,
            seed: self.seed.unwrap_or(Self::SEED),
            mobs: self.mobs,
            scope: self.scope.unwrap_or_default(),
        })
    }

    fn level_name(&self) -> String {
        if let Some(name) = &self.level {
            return name.clone();
        }
        let own_levels = self.pack.as_deref().map(Pack::own_levels).unwrap_or_default();
        let home = own_levels.iter().find(|name| *name == HOME_LEVEL);
        match home.or(own_levels.first()) {
            Some(name) => name.clone(),
            None => DEFAULT_LEVEL.to_owned(),
        }
    }
}
