//! The lesson in progress. It turns "next step" into the actions that set that step's scene.

use super::plot::PointTrial;
use super::{Crowds, Lesson, Listing, OpenLesson, Step};
use crate::app::game::{Experiment, ExperimentResult, HARMLESS_MOBS, News};
use crate::app::model::{Action, Departure, Dialog, LessonAction, Model, Scenario, perform};
use crate::lab::Limit;
use crate::sandbox::Input;
use crate::sim::{Scope, Setup};
use crate::techniques::hover::Pixels;
use std::cell::OnceCell;
use std::sync::Arc;

pub struct Course {
    pub open: Option<OpenLesson>,
    crowds: Crowds,
    /// Read when first needed, because that loads every lesson's levels.
    listings: OnceCell<Vec<Listing>>,
}

impl Course {
    pub fn new(crowds: Crowds) -> Self {
        Self { open: None, crowds, listings: OnceCell::new() }
    }

    pub fn listings(&self, model: &Model) -> &[Listing] {
        self.listings.get_or_init(|| Lesson::list(&model.start.setup.pack, &model.registry))
    }

    /// The mob count that was given with the lesson, in place of those that it would measure.
    pub fn chosen_mobs(&self) -> Option<u32> {
        self.crowds.chosen
    }

    pub fn is_measuring(&self) -> bool {
        self.open.as_ref().is_some_and(OpenLesson::is_measuring)
    }

    /// Every action passes through here on its way to [`perform`]. A lesson changes a few.
    pub fn handle(&mut self, model: &mut Model, action: Action) {
        if action == Action::Confirm
            && let Some(Dialog::ConfirmLoss(departure)) = model.view.dialogs.top_card()
        {
            return self.handle(model, departure.clone().into());
        }
        match (action, &self.open) {
            (Action::Lesson(LessonAction::Open(name)), _) => self.open_named(model, &name, 0),
            (Action::Lesson(LessonAction::NextStep), _) => self.next_step(model),
            (Action::Lesson(LessonAction::PreviousStep), _) => self.previous_step(model),
            (Action::Lesson(LessonAction::MeasureAgain), _) => self.measure_again(model),
            (Action::FlipMode, Some(open)) => {
                let mode = open.step().flipped(model.game.sandbox.mode());
                perform(model, Action::Send(Input::Mode(mode)));
            }
            (Action::Reset | Action::ReturnToStart, Some(_)) => self.leave(model),
            (action @ (Action::SeeDifference | Action::Play(_)), Some(_)) => {
                self.leave(model);
                perform(model, action);
            }
            // The source view is this step's picture.
            (Action::Back, Some(open))
                if open.step().source.is_some()
                    && matches!(model.view.dialogs.top(), Some(Dialog::Source(_))) =>
            {
                perform(model, Action::ShowPause);
            }
            (action @ Action::File(_), _) => self.follow_file(model, action),
            (action, _) => perform(model, action),
        }
    }

    /// Begins a lesson at a step; past its end, at its last.
    pub fn begin(&mut self, model: &mut Model, lesson: Lesson, index: usize) {
        let index = index.min(lesson.steps.len() - 1);
        self.open = Some(OpenLesson::new(lesson));
        self.enter_step(model, index);
    }

    /// After a live reload, the step begins again from the files as they are.
    pub fn reload(&mut self, model: &mut Model) {
        self.listings = OnceCell::new();
        let Some(open) = &self.open else { return };
        let name = open.lesson.place.stem();
        match Lesson::named(&name, &model.start.setup.pack, &model.registry) {
            Ok(lesson) => self.begin(model, lesson, open.index),
            Err(problems) => model.reloader.report(problems),
        }
    }

    /// Works for one frame on what the step has to measure.
    pub fn measure(&mut self, model: &mut Model, pixels: &mut dyn Pixels, last_frame_ms: f64) {
        let Some(open) = &mut self.open else { return };
        if open.ladder.is_measuring() {
            open.ladder.advance();
            if !open.ladder.is_measuring() {
                // The step's crowd is known now. A mode that the user has chosen stays.
                let index = open.index;
                let chosen =
                    Some(model.game.sandbox.mode()).filter(|_| open.is_flipped(&model.game));
                self.set_scene(model, index);
                if let Some(mode) = chosen {
                    perform(model, Action::Send(Input::Mode(mode)));
                }
            }
        } else if let Some((index, trial)) = open.trials.last_mut() {
            if let Some(point) = trial.advance() {
                open.points.insert(*index, point);
                open.trials.pop();
            }
        } else if let Some(fork) = &mut open.fork
            && let Some(ExperimentResult::Fork(result)) =
                fork.advance(&model.game, pixels, last_frame_ms)
        {
            open.forks.insert(open.index, result);
            open.fork = None;
        }
    }

    /// A file that opens ends the lesson, and brings a pack with lessons of its own.
    fn follow_file(&mut self, model: &mut Model, action: Action) {
        let pack_before = model.start.setup.pack.clone();
        perform(model, action);
        if !Arc::ptr_eq(&pack_before, &model.start.setup.pack) {
            self.open = None;
            self.listings = OnceCell::new();
        }
    }

    fn leave(&mut self, model: &mut Model) {
        self.open = None;
        perform(model, Action::ReturnToStart);
    }

    fn measure_again(&mut self, model: &mut Model) {
        let Some(open) = &mut self.open else { return };
        let index = open.index;
        open.forks.remove(&index);
        open.points.remove(&index);
        open.ladder.rungs.remove(&index);
        self.enter_step(model, index);
    }

    fn open_named(&mut self, model: &mut Model, name: &str, index: usize) {
        let replaces_own_game = self.open.is_none();
        if replaces_own_game && !model.confirm_loss(Departure::Lesson(name.to_owned())) {
            return;
        }
        match Lesson::named(name, &model.start.setup.pack, &model.registry) {
            Ok(lesson) => self.begin(model, lesson, index),
            Err(problems) => perform(model, Action::Tell(News::warning(problems))),
        }
    }

    /// After a lesson's last step comes the next lesson, so a clicker alone is enough.
    fn next_step(&mut self, model: &mut Model) {
        if let Some(open) = &self.open
            && open.index + 1 < open.lesson.steps.len()
        {
            return self.enter_step(model, open.index + 1);
        }
        let next = self.position(model).map_or(0, |position| position + 1);
        if let Some(listing) = self.listings(model).get(next) {
            let name = listing.name.clone();
            self.open_named(model, &name, 0);
        } else {
            model.view.note("That was the last step of the last lesson.");
        }
    }

    fn previous_step(&mut self, model: &mut Model) {
        if let Some(open) = &self.open
            && open.index > 0
        {
            return self.enter_step(model, open.index - 1);
        }
        if let Some(position @ 1..) = self.position(model) {
            let name = self.listings(model)[position - 1].name.clone();
            self.open_named(model, &name, usize::MAX);
        } else if self.open.is_some() {
            model.view.note("This is the first step of the first lesson.");
        }
    }

    /// Where the open lesson stands among all.
    fn position(&self, model: &Model) -> Option<usize> {
        let name = self.open.as_ref()?.lesson.place.stem();
        self.listings(model).iter().position(|listing| listing.name == name)
    }

    pub(super) fn enter_step(&mut self, model: &mut Model, index: usize) {
        self.set_scene(model, index);
        let Some(open) = &mut self.open else { return };
        open.index = index;
        open.fork = None;
        open.refusal = None;
        open.trials.clear();
        open.ladder.to_measure.clear();
        if open.step().rung.is_some() {
            start_missing_rungs(open, &self.crowds, model);
        } else if let Err(reason) = start_measuring(open, &mut self.crowds, model) {
            open.refusal = Some(reason);
        }
    }

    fn set_scene(&mut self, model: &mut Model, index: usize) {
        let Some(open) = &self.open else { return };
        let step = &open.lesson.steps[index];
        let mobs = match step.rung {
            Some(_) => open.ladder.crowd(index),
            None => mob_count(step, &mut self.crowds, model),
        };
        for action in step.actions(mobs) {
            perform(model, action);
        }
    }
}

fn mob_count(step: &Step, crowds: &mut Crowds, model: &Model) -> Option<u32> {
    let Some(mode) = step.strains else { return step.scenario.mobs };
    let settings = step.scenario.settings(model.start.settings);
    Some(crowds.straining(mode, &setup(step, None, model)?, settings))
}

fn setup(step: &Step, mobs: Option<u32>, model: &Model) -> Option<Setup> {
    let pack = model.start.setup.pack.clone();
    let level = pack.level(&step.scenario.level).ok()?;
    Some(Setup { pack, level, seed: Scenario::SEED, mobs, scope: Scope::Everyone })
}

/// Starts what the present step has not measured yet, or says why that would freeze the window.
fn start_measuring(
    open: &mut OpenLesson,
    crowds: &mut Crowds,
    model: &mut Model,
) -> Result<(), String> {
    let step = &open.lesson.steps[open.index];
    if step.fork().is_none() && !step.plot {
        return Ok(());
    }
    model.game.weigh_load().map_err(|held| held.reason)?;
    if let Some(modes) = step.fork()
        && open.result().is_none()
    {
        model.game.weigh_modes(modes).map_err(|held| held.reason)?;
        let centre = step.scenario.centre.unwrap_or(model.game.sandbox.world.map.area().centre());
        let cache = model.game.sandbox.settings().cache;
        let caches = [step.versus_cache.unwrap_or(cache), cache];
        open.fork = Some(Experiment::fork(&model.game, modes, caches, centre));
    }
    if step.plot {
        start_missing_points(open, crowds, model);
    }
    Ok(())
}

/// The earlier steps' points are measured too, if the lecturer went past them quickly.
fn start_missing_points(open: &mut OpenLesson, crowds: &mut Crowds, model: &Model) {
    let most_mobs = model.game.sandbox.world.mobs_due();
    for (index, step) in open.lesson.steps[..=open.index].iter().enumerate() {
        if !step.plot || step.fork().is_some() || open.points.contains_key(&index) {
            continue;
        }
        let mobs = mob_count(step, crowds, model);
        // The guard has allowed the present crowd, and so any smaller one.
        if mobs.is_none_or(|mobs| mobs <= most_mobs.max(HARMLESS_MOBS))
            && let Some(setup) = setup(step, mobs, model)
        {
            let settings = step.scenario.settings(model.start.settings);
            let trial = PointTrial::new(&setup, step.scenario.mode, settings);
            open.trials.push((index, trial));
        }
    }
}

/// The lower rungs are measured too, if the lecturer went past them quickly.
fn start_missing_rungs(open: &mut OpenLesson, crowds: &Crowds, model: &Model) {
    for (index, step) in open.lesson.steps[..=open.index].iter().enumerate() {
        if step.rung.is_some()
            && open.ladder.rung(index).is_none()
            && let Some(setup) = setup(step, None, model)
        {
            let settings = step.scenario.settings(model.start.settings);
            let mut limit = Limit::new(&setup, &[step.scenario.mode], settings);
            if step.smooth {
                limit.judge_by_slowest_tick(model.game.fork_seconds / 2.0);
            }
            limit.stop_at(crowds.chosen.unwrap_or(u32::MAX));
            open.ladder.to_measure.insert(index, limit);
        }
    }
}
