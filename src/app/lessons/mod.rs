//! Lessons: steps that each set a whole scene, so that any can be reached from any other.

mod crowds;
mod file;
mod rehearsal;
mod text;

pub use crowds::Crowds;
pub use file::{Lesson, Step};
pub use rehearsal::rehearse;
pub use text::Figures;

use super::camera::Camera;
use super::experiment::Experiment;
use super::game::Game;
use super::view::Pin;
use crate::content::{Pack, Problem, Problems, suggestion};
use crate::sim::{Id, Scope, Setup, World};
use crate::techniques::mode::{Registry, Settings};
use std::{collections::BTreeMap, sync::Arc};

/// Steps repeat exactly.
const SEED: u64 = 7;

/// A lesson in progress.
pub struct Lecture {
    pub lesson: Lesson,
    pub index: usize,
    /// The mob that the step is about.
    pub focus: Option<Id>,
    /// The frames since the step began.
    pub age: u32,
    pack: Arc<Pack>,
    settings: Settings,
    /// The steps' forks. A finished one is kept, so that going back shows the same figures.
    forks: BTreeMap<usize, Experiment>,
}

impl Lesson {
    pub fn named(name: &str, pack: &Pack, registry: &Registry) -> Result<Self, Problems> {
        let files = pack.files("lessons");
        let unknown = || {
            Problem::new(format!("no lesson is named {name:?}"))
                .help(suggestion(name, files.keys()))
        };
        Self::load(files.get(name).ok_or_else(unknown)?, pack, registry)
    }

    /// The names and titles for a menu. One that does not load is listed too, and says why when chosen.
    pub fn all(pack: &Pack, registry: &Registry) -> Vec<(String, String)> {
        let mut all = Vec::from_iter(pack.files("lessons").into_iter().map(|(name, place)| {
            let lesson = Self::load(&place, pack, registry);
            let (order, title) =
                lesson.map_or((u32::MAX, "(it has errors)".to_owned()), |it| (it.order, it.title));
            (order, name, title)
        }));
        all.sort();
        all.into_iter().map(|(_, name, title)| (name, title)).collect()
    }
}

impl Lecture {
    pub fn new(lesson: Lesson, pack: Arc<Pack>, settings: Settings) -> Self {
        Self { lesson, index: 0, focus: None, age: 0, pack, settings, forks: BTreeMap::new() }
    }

    pub fn step(&self) -> &Step {
        &self.lesson.steps[self.index]
    }

    /// Sets the scene of a step. `camera` says where a fork of hover points, if the step does not.
    pub fn enter(&mut self, index: usize, game: &mut Game, crowds: &mut Crowds, camera: &Camera) {
        (self.index, self.age) = (index, 0);
        self.forks.retain(|_, fork| fork.progress().is_none());
        let step = &self.lesson.steps[index];
        let (pack, level) = (self.pack.clone(), step.level.clone());
        let mut setup = Setup { pack, level, seed: SEED, mobs: step.mobs, scope: Scope::Everyone };
        setup.mobs =
            step.mobs.or_else(|| Some(crowds.straining(step.strains?, &setup, self.settings)));
        game.begin(
            &setup,
            step.mode,
            Settings { cache: step.cache.unwrap_or(self.settings.cache), ..self.settings },
        );
        game.replay = step.replay.clone();
        (game.pace.paused, game.pace.slow) = (false, false);

        self.focus = focus(step, &game.sandbox.world);
        game.sandbox.listener = step.camera;
        // One tick, so that the scene is set before a fork makes it stand still.
        game.step();
        game.point(self.pin().and_then(|pin| pin.cursor(&game.sandbox.world, 1.0)));
        if let Some(modes) = step.fork().filter(|_| !self.forks.contains_key(&index)) {
            match modes.iter().find_map(|&mode| game.objection_to(mode)) {
                Some(reason) => {
                    game.news.push(super::game::News::Note(format!("No fork: {reason}")))
                }
                None if game.held.is_some() => {}
                None => drop(self.forks.insert(index, Experiment::fork(game, modes, camera))),
            }
        }
    }

    pub fn pin(&self) -> Option<Pin> {
        Some(Pin { mob: self.focus?, offset: self.step().pin? })
    }

    pub fn fork(&self) -> Option<&Experiment> {
        self.forks.get(&self.index)
    }

    pub fn fork_mut(&mut self) -> Option<&mut Experiment> {
        self.forks.get_mut(&self.index)
    }
}

/// The mob of the step's species that is nearest to its camera, or else to the map's centre.
fn focus(step: &Step, world: &World) -> Option<Id> {
    let species = world.level.species_named(step.focus.as_ref()?)?;
    let (mobs, centre) = (&world.mobs, step.camera.unwrap_or(world.map.area().centre()));
    mobs.nearest(centre, |slot| mobs.species[slot] == species).map(|slot| mobs.id[slot])
}
