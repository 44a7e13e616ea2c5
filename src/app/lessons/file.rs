//! Reads a lesson's RON file, and checks it against the pack.

use super::claim::Claim;
use super::excerpt::{CodeEntry, CodeSlide};
use super::figures::{self, Available};
use super::lesson::Endings;
use super::text::Text;
use super::{HistoryChart, Lesson, Listing, Stage, Step};
use crate::app::model::{Framing, OverlayId, Scenario, SourceView};
use crate::content::files::Place;
use crate::content::schema::{Number, Pair};
use crate::content::{
    Document, Level, Pack, Point, Problem, Problems, Tick, ValueLocation, limits, suggestion,
};
use crate::lab::EXERCISES;
use crate::sandbox::Input;
use crate::sim::Command;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry};
use ron::value::RawValue;
use serde::Deserialize;
use std::num::NonZeroUsize;

const DEFAULT_ZOOM: f32 = 2.0;

#[derive(Deserialize)]
#[serde(rename = "Lesson", deny_unknown_fields)]
struct LessonFile {
    version: Option<Number>,
    title: String,
    order: Option<Number>,
    #[serde(default)]
    exercises: Vec<String>,
    steps: Vec<StepEntry>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StepEntry {
    stage: Option<Stage>,
    title: String,
    text: Vec<String>,
    conclusion: Option<EndingsEntry>,
    cases: Vec<(String, String)>,
    level: String,
    mobs: Option<Number>,
    strains: Option<String>,
    mode: Option<String>,
    versus: Option<String>,
    threads: Option<Number>,
    cache: Option<Number>,
    versus_cache: Option<Number>,
    commands: Vec<(Number, Command)>,
    camera: Option<Pair>,
    zoom: Option<Number>,
    focus: Option<String>,
    pin: Option<Pair>,
    /// A bare name, such as `Search`. The techniques' descriptors say which there are.
    overlay: Option<Box<RawValue>>,
    source: Option<String>,
    code: Option<CodeEntry>,
    plot: bool,
    rung: Option<String>,
    smooth: bool,
    history: Option<HistoryChart>,
    charts: bool,
    claims: Vec<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EndingsEntry {
    on: String,
    faster: String,
    same: String,
    slower: String,
}

/// Checks one step. Each fault is reported at its place in the file.
struct StepReader<'a> {
    entry: &'a StepEntry,
    level: &'a Level,
    registry: &'a Registry,
    location: ValueLocation<'a>,
}

impl Lesson {
    pub fn named(name: &str, pack: &Pack, registry: &Registry) -> Result<Self, Problems> {
        let files = pack.files("lessons");
        let Some(place) = files.get(name) else {
            let problem = Problem::new(format!("no lesson is named {name:?}"));
            return Err(problem.help(suggestion(name, files.keys())).into());
        };
        load(place, pack, registry)
    }

    /// All lessons, in order. One that does not load is listed too, and says why when chosen.
    pub fn list(pack: &Pack, registry: &Registry) -> Vec<Listing> {
        let mut listings = Vec::new();
        for (name, place) in pack.files("lessons") {
            listings.push(match load(&place, pack, registry) {
                Ok(Self { order, title, .. }) => Listing { order, name, title },
                Err(_) => Listing { order: u32::MAX, name, title: "(it has errors)".to_owned() },
            });
        }
        listings.sort();
        listings
    }
}

pub fn load(place: &Place, pack: &Pack, registry: &Registry) -> Result<Lesson, Problems> {
    let document = Document::read(place)?;
    let file: LessonFile = document.parse()?;
    let root = document.root();
    root.version(file.version);
    if file.steps.is_empty() {
        root.at("steps").error("a lesson needs at least one step");
    }
    let order =
        file.order.map_or(u32::MAX, |order| root.at("order").whole_number(order, 0..=10_000));
    let title = root.at("title").text(&file.title);
    let known = EXERCISES.each_ref().map(|exercise| exercise.name);
    for (index, name) in file.exercises.iter().enumerate() {
        if !known.contains(&name.as_str()) {
            root.at("exercises").at(index).unknown("exercise", name, known);
        }
    }

    let mut problems = Problems::default();
    let mut steps = Vec::new();
    for (index, entry) in file.steps.iter().enumerate() {
        let location = root.at("steps").at(index);
        if pack.find(&entry.level).is_none() {
            location.at("level").unknown("level", &entry.level, pack.level_names());
        } else if let Some(level) = problems.ok_or_record(pack.level(&entry.level))
            && problems.ok_or_record(pack.reachable(&level)).is_some()
        {
            steps.push(StepReader { entry, level: &level, registry, location }.step());
        }
    }
    problems.0.extend(document.problems().0);
    problems.into_result(Lesson {
        place: place.clone(),
        title,
        order,
        exercises: file.exercises,
        steps,
    })
}

impl StepReader<'_> {
    fn step(&self) -> Step {
        let Self { entry, location, .. } = self;
        let scenario = self.scenario();
        let versus = self.mode("versus", &entry.versus);
        let fork = versus.is_some() && entry.source.is_none() && entry.code.is_none();
        let available =
            Available { fork, point: entry.plot && versus.is_none(), rung: entry.rung.is_some() };
        if entry.mobs.is_some() && entry.strains.is_some() {
            location.at("strains").error("give `mobs` or `strains`, not both");
        }
        if entry.versus_cache.is_some() && !fork {
            let message = "this needs a fork: give `versus`, and no `source` or `code`";
            location.at("versus_cache").error(message);
        }
        if entry.smooth && entry.rung.is_none() {
            location.at("smooth").error("this needs a `rung`");
        }
        let claims = entry.claims.iter().enumerate();
        Step {
            stage: entry.stage,
            endings: self.endings(available),
            cases: self.cases(available),
            code: self.code(versus, scenario.mode),
            plot: entry.plot,
            rung: self.rung(),
            title: location.at("title").text(&entry.title),
            text: Text::new(&entry.text, available, &location.at("text")),
            strains: self.mode("strains", &entry.strains),
            versus,
            versus_cache: self.cache("versus_cache", entry.versus_cache),
            framing: self.framing(scenario.centre),
            overlay: self.overlay(),
            source: self.source(versus, scenario.mode),
            smooth: entry.smooth,
            history: entry.history,
            charts: entry.charts,
            claims: claims
                .filter_map(|(index, claim)| {
                    Claim::new(claim, available, &location.at("claims").at(index))
                })
                .collect(),
            scenario,
        }
    }

    fn scenario(&self) -> Scenario {
        let Self { entry, level, location, .. } = self;
        if entry.pin.is_some() && entry.focus.is_none() {
            location.at("pin").error("a pin needs a `focus` to rest on");
        }
        if let Some(focus) = &entry.focus
            && level.species_named(focus).is_none()
        {
            let known = level.species.iter().map(|species| &species.key);
            location.at("focus").unknown("species", focus, known);
        }
        Scenario {
            level: entry.level.clone(),
            mobs: entry.mobs.map(|mobs| location.at("mobs").whole_number(mobs, 0..=limits::MOBS)),
            mode: self.mode("mode", &entry.mode).unwrap_or(Mode::OPTIMIZED),
            cache: self.cache("cache", entry.cache),
            threads: self.threads(),
            commands: self.commands(),
            centre: entry.camera.map(|camera| self.point("camera", camera)),
            focus: entry.focus.clone(),
            pin: entry.pin.map(|pin| self.point("pin", pin)),
        }
    }

    fn rung(&self) -> Option<String> {
        let Self { entry, level, .. } = self;
        let name = entry.rung.as_ref()?;
        let location = self.location.at("rung");
        if entry.mobs.is_some() || entry.strains.is_some() || entry.versus.is_some() || entry.plot {
            location.error(
                "a rung measures its own crowd: give no `mobs`, `strains`, `versus` or `plot`",
            );
        }
        if !level.can_scale() {
            location.error("a rung needs a level whose number of mobs can be changed");
        }
        Some(location.text(name))
    }

    fn threads(&self) -> Option<NonZeroUsize> {
        let threads = self.location.at("threads").whole_number(self.entry.threads?, 1..=64);
        NonZeroUsize::new(threads as usize)
    }

    fn commands(&self) -> Vec<(Tick, Input)> {
        let mut commands = Vec::new();
        for (index, (tick, command)) in self.entry.commands.iter().enumerate() {
            let location = self.location.at("commands").at(index);
            let tick = location.at(0).whole_number(*tick, 0..=limits::REPLAY_TICKS);
            commands.push((tick, command.clone().into()));
        }
        commands
    }

    fn framing(&self, centre: Option<Point>) -> Framing {
        let zoom = match self.entry.zoom {
            Some(zoom) => self.location.at("zoom").number(zoom, 0.0..=16.0) as f32,
            None => DEFAULT_ZOOM,
        };
        if zoom == 0.0 { Framing::WholeMap } else { Framing::Zoomed { zoom, centre } }
    }

    fn overlay(&self) -> Option<OverlayId> {
        let name = self.entry.overlay.as_ref()?.trim().get_ron();
        let overlay = OverlayId::named(name);
        if overlay.is_none() {
            let known = OverlayId::all().into_iter().map(|overlay| overlay.name);
            self.location.at("overlay").unknown("overlay", name, known);
        }
        overlay
    }

    fn endings(&self, available: Available) -> Option<Endings> {
        let entry = self.entry.conclusion.as_ref()?;
        let location = self.location.at("conclusion");
        if !available.fork {
            location.error("a conclusion needs a fork: give `versus`, and no `source` or `code`");
        }
        if !figures::parts().contains(&entry.on.as_str()) {
            location.at("on").unknown("part", &entry.on, figures::parts());
        }
        Some(Endings {
            part: entry.on.clone(),
            faster: Text::of_line(&entry.faster, available, &location.at("faster")),
            same: Text::of_line(&entry.same, available, &location.at("same")),
            slower: Text::of_line(&entry.slower, available, &location.at("slower")),
        })
    }

    fn cases(&self, available: Available) -> Vec<(Claim, Text)> {
        let mut cases = Vec::new();
        for (index, (condition, sentence)) in self.entry.cases.iter().enumerate() {
            let location = self.location.at("cases").at(index);
            let text = Text::of_line(sentence, available, &location.at(1));
            if let Some(condition) = Claim::new(condition, available, &location.at(0)) {
                cases.push((condition, text));
            }
        }
        cases
    }

    fn source(&self, versus: Option<Mode>, own: Mode) -> Option<SourceView> {
        let start = self.entry.source.as_ref()?;
        let technique = self.compared_technique("source", versus, own)?;
        Some(SourceView::new(technique, [versus?, own], start))
    }

    fn code(&self, versus: Option<Mode>, own: Mode) -> Option<CodeSlide> {
        let entry = self.entry.code.as_ref()?;
        if self.entry.source.is_some() {
            self.location.at("code").error("give `source` or `code`, not both");
        }
        let technique = self.compared_technique("code", versus, own)?;
        Some(CodeSlide::new(entry, technique, [versus?, own]))
    }

    /// The first technique in which the two modes differ. `field` needs there to be one.
    fn compared_technique(
        &self,
        field: &str,
        versus: Option<Mode>,
        own: Mode,
    ) -> Option<Technique> {
        let technique = own.differences(versus.unwrap_or(own)).next();
        if technique.is_none() {
            let message =
                format!("to show {field}, `versus` must name another variant than `mode`");
            self.location.at(field).error(message);
        }
        technique
    }

    fn mode(&self, field: &str, text: &Option<String>) -> Option<Mode> {
        match self.registry.parse(text.as_ref()?) {
            Ok(mode) => Some(mode),
            Err(cause) => {
                self.location.at(field).error(cause);
                None
            }
        }
    }

    fn cache(&self, field: &str, size: Option<Number>) -> Option<NonZeroUsize> {
        let size = self.location.at(field).whole_number(size?, 1..=100_000);
        NonZeroUsize::new(size as usize)
    }

    fn point(&self, field: &str, (x, y): Pair) -> Point {
        let location = self.location.at(field);
        let x = location.at(0).number(x, -1e4..=1e4);
        let y = location.at(1).number(y, -1e4..=1e4);
        Point::new(x as f32, y as f32)
    }
}
