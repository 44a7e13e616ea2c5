//! A lesson in the window: starting it, turning its steps, and framing each.

use super::App;
use super::game::News;
use super::lessons::{Lecture, Lesson};
use super::overlays::Overlays;
use super::view::Panel;
use crate::content::Point;

/// The panels settle within this many frames of a step's start, and the camera with them.
const SETTLING: u32 = 3;

impl App {
    pub(super) fn open_lesson(&mut self, name: &str) {
        match Lesson::named(name, &self.game.sandbox.world.setup.pack, &self.registry) {
            Ok(lesson) => self.teach(lesson),
            Err(problems) => self.view.tell(News::of(problems)),
        }
    }

    pub(super) fn teach(&mut self, lesson: Lesson) {
        self.lecture = Some(Lecture::new(
            lesson,
            self.game.sandbox.world.setup.pack.clone(),
            self.first.settings,
        ));
        self.view.hints.dismiss();
        self.enter_step(0);
    }

    /// After a live reload, the step begins again from the files as they are.
    pub(super) fn reload_lesson(&mut self) {
        let Some(Lecture { lesson, index, .. }) = &self.lecture else { return };
        let (pack, index) = (self.game.sandbox.world.setup.pack.clone(), *index);
        match Lesson::named(&lesson.place.stem(), &pack, &self.registry) {
            Ok(lesson) => {
                let last = lesson.steps.len() - 1;
                self.lecture = Some(Lecture::new(lesson, pack, self.first.settings));
                self.enter_step(index.min(last));
            }
            Err(problems) => self.reloader.trouble = Some(problems),
        }
    }

    /// Past a lesson's end comes the next, and without one the first, so a clicker alone will do.
    pub(super) fn turn(&mut self, forward: bool) {
        let here = self.lecture.as_ref().map(|lecture| {
            (lecture.index, lecture.lesson.steps.len(), lecture.lesson.place.stem())
        });
        match (here, forward) {
            (Some((index, steps, _)), true) if index + 1 < steps => self.enter_step(index + 1),
            (Some((index @ 1.., ..)), false) => self.enter_step(index - 1),
            (here, _) => {
                let all = Lesson::all(&self.game.sandbox.world.setup.pack, &self.registry);
                let place =
                    here.and_then(|(.., name)| all.iter().position(|(other, _)| *other == name));
                let next = if forward {
                    Some(place.map_or(0, |place| place + 1))
                } else {
                    place.and_then(|place| place.checked_sub(1))
                };
                let Some((name, _)) = next.and_then(|next| all.get(next)) else { return };
                self.open_lesson(name);
                if let Some(lecture) = self.lecture.as_ref().filter(|_| !forward) {
                    self.enter_step(lecture.lesson.steps.len() - 1);
                }
            }
        }
    }

    pub(super) fn enter_step(&mut self, index: usize) {
        let (Some(lecture), view) = (&mut self.lecture, &mut self.view) else { return };
        lecture.enter(index, &mut self.game, &mut self.crowds, &view.camera);
        self.experiment = None;
        self.overlays = Overlays::new(lecture.step().overlay, lecture.focus);
        view.open = Vec::from_iter(lecture.step().charts.then_some(Panel::Charts));
        view.source = lecture.step().source.clone().zip(lecture.step().versus).map(
            |((technique, from), versus)| {
                super::panels::Source::new(technique, [versus, lecture.step().mode], from)
            },
        );
        (view.marks, view.pin, view.toolbox, view.toasts, view.compares_until) = Default::default();
        self.scene.effects = Default::default();
    }

    /// Returns whom the camera follows instead of the player, while the player stands still.
    pub(super) fn frame_step(&mut self, density: f32) -> Option<Point> {
        let (lecture, camera) = (self.lecture.as_mut()?, &mut self.view.camera);
        let world = &self.game.sandbox.world;
        lecture.age += 1;
        let focus = lecture.focus.and_then(|id| world.mobs.find(id));
        let focus = focus.map(|slot| crate::pose::foot(world, slot, self.game.pace.blend()));
        if lecture.age <= SETTLING {
            let step = lecture.step();
            camera.zoom_to(16.0 * step.zoom * density);
            camera.follows = true;
            camera.centre =
                focus.or(world.hero.start.map(|start| start.centre())).unwrap_or(camera.centre);
            step.camera.into_iter().for_each(|centre| camera.look_at(centre));
            if step.zoom == 0.0 {
                camera.frame(world.map.area());
            }
        }
        focus.filter(|_| {
            world
                .mobs
                .player()
                .is_none_or(|player| Some(world.mobs.position[player].cell()) == world.hero.start)
        })
    }
}
