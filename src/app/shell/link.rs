//! What opens the present scene again: a link on the web, and a command everywhere else.

use super::app::App;
use crate::app::lessons::OpenLesson;
use crate::app::model::Model;
use crate::content::files::Place;
use crate::techniques::mode::Settings;
use clap::ValueEnum;
use std::fmt::Display;

/// Flags of `throng play`, without their dashes, and their values.
#[derive(Default)]
pub struct SceneLink(Vec<(&'static str, String)>);

impl SceneLink {
    pub fn of(app: &App) -> Self {
        let mut link = Self::default();
        if let Some(folder) = &app.model.start.setup.pack.folder {
            link.add("pack", folder.display());
        }
        match &app.course.open {
            Some(open) => link.add_lesson(open, app),
            None => link.add_game(&app.model),
        }
        link
    }

    /// What follows the `?`. No built-in name has a character that would need escaping.
    #[cfg(any(target_arch = "wasm32", test))]
    pub fn query(&self) -> String {
        let parameters: Vec<_> =
            self.0.iter().map(|(name, value)| format!("{name}={value}")).collect();
        parameters.join("&")
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn command(&self) -> String {
        let mut command = "throng".to_owned();
        for (name, value) in &self.0 {
            let is_plain = value.chars().all(|c| c.is_alphanumeric() || "-_=/.".contains(c));
            let quote = if is_plain { "" } else { "\"" };
            command += &format!(" --{name} {quote}{value}{quote}");
        }
        command
    }

    /// The step sets the world. A mob count that it measures is left to the other machine.
    fn add_lesson(&mut self, open: &OpenLesson, app: &App) {
        self.add("lesson", open.lesson.place.stem());
        self.add("step", open.index + 1);
        if let Some(mobs) = app.course.chosen_mobs() {
            self.add("mobs", mobs);
        }
        let mode = app.model.game.sandbox.mode();
        if mode != open.step().scenario.mode {
            self.add("mode", mode);
        }
    }

    fn add_game(&mut self, model: &Model) {
        let sandbox = &model.game.sandbox;
        let world = &sandbox.world;
        match &world.level.place {
            Place::BuiltIn(_) => self.add("level", &world.level.key),
            Place::Disk(file) => self.add("level", file.display()),
        }
        if world.level.can_scale() {
            self.add("mobs", world.mobs_on(&world.level));
        }
        self.add("seed", world.setup.seed);
        if let Some(scope) = world.scope.to_possible_value() {
            self.add("scope", scope.get_name());
        }
        self.add("mode", sandbox.mode());
        if sandbox.settings().cache != Settings::default().cache {
            self.add("cache", sandbox.settings().cache);
        }
    }

    fn add(&mut self, name: &'static str, value: impl Display) {
        self.0.push((name, value.to_string()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::lessons::{Course, Crowds, Lesson};
    use crate::app::model::Action;
    use crate::app::model::tests::model;
    use crate::app::shell::LessonStart;
    use crate::lab::WorldChoice;
    use crate::sandbox::Input;
    use crate::sim::{Command, Scope};
    use crate::techniques::mode::Mode;
    use crate::tests::scene::{level, mode};

    fn app() -> App {
        let course = Course::new(Crowds::new(None, Some(50)));
        App::new(model(level("meadow", None), Mode::OPTIMIZED), course)
    }

    fn in_lesson(step: Option<u32>, mode: Option<Mode>, world: WorldChoice) -> App {
        let mut app = app();
        let App { course, model, .. } = &mut app;
        let lesson = Lesson::named("packets", &model.start.setup.pack, &model.registry).unwrap();
        LessonStart { lesson, step, mode, world }.begin(course, model);
        app
    }

    fn notes(app: &App) -> String {
        app.model.view.toasts.iter().map(|toast| format!("{:?}", toast.news)).collect()
    }

    #[test]
    fn the_link_follows_the_level_the_mobs_the_scope_and_the_mode() {
        let mut app = app();
        let commands =
            [Command::Warp("crypt".to_owned()), Command::Mobs(77), Command::Scope(Scope::Player)];
        app.actions.extend(commands.map(Action::from));
        app.actions.push(Action::Send(Input::Mode(mode("naive,search=tracker"))));
        app.perform_actions();
        app.model.game.tick();
        let link = SceneLink::of(&app);
        assert_eq!(
            link.query(),
            "level=crypt&mobs=77&seed=7&scope=player&mode=naive,search=tracker"
        );
        assert_eq!(
            link.command(),
            r#"throng --level crypt --mobs 77 --seed 7 --scope player --mode "naive,search=tracker""#
        );
    }

    #[test]
    fn a_lesson_opens_at_the_step_and_in_the_mode_of_its_link() {
        let app = in_lesson(Some(2), Some(mode("tuned,paths=naive")), WorldChoice::default());
        assert_eq!(
            SceneLink::of(&app).query(),
            "lesson=packets&step=2&mobs=50&mode=tuned,paths=naive"
        );
        assert_eq!(notes(&app), "");
    }

    #[test]
    fn a_step_that_measures_its_crowd_keeps_the_mode_of_its_link() {
        let mut app = app();
        let App { course, model, .. } = &mut app;
        let lesson = Lesson::named("scale", &model.start.setup.pack, &model.registry).unwrap();
        let rung = lesson.steps.iter().position(|step| step.rung.is_some()).unwrap();
        let (step, wanted) = (Some(rung as u32 + 1), mode("tuned,paths=naive"));
        LessonStart { lesson, step, mode: Some(wanted), world: WorldChoice::default() }
            .begin(course, model);
        assert!(course.is_measuring());
        while course.is_measuring() {
            course.measure(model, &mut crate::techniques::hover::Decoded::default(), 1.0);
        }
        assert_eq!(model.game.sandbox.mode(), wanted);
    }

    #[test]
    fn a_step_past_the_end_opens_the_last_and_says_so() {
        let app = in_lesson(Some(99), None, WorldChoice::default());
        let open = app.course.open.as_ref().unwrap();
        assert_eq!(open.index + 1, open.lesson.steps.len());
        assert!(notes(&app).contains("no step 99"));
    }

    #[test]
    fn a_choice_that_the_lesson_overrides_is_mentioned() {
        let level = Some("gallery".to_owned());
        let world = WorldChoice { level, seed: Some(3), ..WorldChoice::default() };
        let app = in_lesson(None, Some(mode("tuned,paths=naive")), world);
        assert_eq!(SceneLink::of(&app).query(), "lesson=packets&step=1&mobs=50");
        assert!(notes(&app).contains("overrides your choice of: level, seed, mode."));
    }
}
