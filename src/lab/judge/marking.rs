//! The judge's three questions about an answer to an exercise.

use super::exercise::{Exercise, Mark, Work};
use super::fault::Fault;
use super::scenes::{HARD_SCENES, HUGE, HardScene};
use super::verify::Verification;
use crate::content::Tick;
use crate::lab::{Entrant, Race, RaceRules, Replay, Script};
use crate::measure::Sample;
use crate::sandbox::Input;
use crate::techniques::Technique;
use crate::techniques::mode::{Mode, Registry, Settings};

const RACE_SECONDS: f64 = 1.0;

pub struct Attempt {
    pub exercise: &'static Exercise,
    /// `optimized`, with the student's variant.
    pub mode: Mode,
    pub seed: u64,
}

pub struct SceneFault {
    pub scene: &'static HardScene,
    pub fault: Fault,
    /// The text of a replay that repeats it.
    pub replay: String,
}

pub struct Counted {
    pub rows: Vec<MarkRow>,
    /// The scene's inputs, with the cursor.
    played: Replay,
}

pub struct MarkRow {
    pub mark: &'static Mark,
    pub naive: u64,
    pub yours: u64,
    pub model: u64,
    pub limit: u64,
}

impl MarkRow {
    pub fn passes(&self) -> bool {
        self.yours <= self.limit
    }
}

impl Attempt {
    /// Is it right?
    pub fn play_hard_scenes(&self) -> Result<(), Box<SceneFault>> {
        for scene in &HARD_SCENES {
            play_until(scene.ticks, scene, &mut self.begin(scene, &[self.mode]))?;
        }
        Ok(())
    }

    /// Does it do less work? It must be right here too, or it could save work by skipping it.
    pub fn count_work(&self) -> Result<Counted, Box<SceneFault>> {
        let scene = self.counted_scene();
        let mut verification = self.begin(scene, &self.three_modes());
        play_until(self.exercise.counted_from, scene, &mut verification)?;
        let mut earlier_questions = Vec::new();
        for tested in &mut verification.tested_modes {
            tested.total = Sample::default();
            earlier_questions.push(tested.sandbox.search_questions());
        }
        play_until(scene.ticks, scene, &mut verification)?;

        let work = [0, 1, 2].map(|i| Work::of(&verification.tested_modes[i], earlier_questions[i]));
        let mut rows = Vec::new();
        for mark in self.exercise.marks {
            let [naive, yours, model] = work.each_ref().map(mark.count);
            rows.push(MarkRow { mark, naive, yours, model, limit: (mark.limit)(naive, model) });
        }
        Ok(Counted { rows, played: verification.played })
    }

    /// A search can test every pair by itself, and offer only the near ones. No count shows that.
    pub fn play_huge_scene(&self) -> Result<(), Box<SceneFault>> {
        if self.exercise.technique != Technique::Search {
            return Ok(());
        }
        let mut verification = self.begin(&HUGE, &[self.mode]);
        verification.reference.adjust(&Input::Mode(Mode::TUNED));
        play_until(HUGE.ticks, &HUGE, &mut verification)
    }

    /// How fast is it? The ms a tick of the naive variant, the student's and the model answer. One
    /// that waits for the GPU has none, because there is no GPU here.
    pub fn time(&self, counted: &Counted) -> Vec<Option<f64>> {
        let scene = self.counted_scene();
        let origin = self.begin(scene, &[self.mode]).reference.snapshot();
        let entrants = self.three_modes().map(|mode| Entrant { mode, settings: origin.settings });
        let script = Script::of(&counted.played);
        let mut race = Race::steady(origin, &entrants, script, RaceRules::lasting(RACE_SECONDS));
        let phase = self.exercise.technique.phase();
        let all = race.finish(drop).into_iter();
        all.map(|times| (!times.reads_back()).then(|| times.ms(&|sample| sample[phase].ms)))
            .collect()
    }

    pub fn counted_scene(&self) -> &'static HardScene {
        HardScene::named(self.exercise.scene).expect("a test marks every exercise")
    }

    /// The naive variant, the student's and the model answer.
    fn three_modes(&self) -> [Mode; 3] {
        let technique = self.exercise.technique;
        let model = Registry::default().add(technique, "model", "", self.exercise.model);
        let naive = technique.descriptor().naive;
        [self.mode.with(technique, naive), self.mode, self.mode.with(technique, model)]
    }

    /// The reference is naive in the exercise's technique, because its time sets the judge's patience.
    /// It is naive in hover too: its GPU reads tell in which ticks a cache must have been asked.
    fn begin(&self, scene: &HardScene, modes: &[Mode]) -> Verification {
        let mut reference = self.mode;
        for technique in [self.exercise.technique, Technique::Hover] {
            reference = reference.with(technique, technique.descriptor().naive);
        }
        let mut verification =
            scene.begin(self.seed, modes, Settings::default(), &Registry::default());
        verification.reference.adjust(&Input::Mode(reference));
        verification
    }
}

fn play_until(
    tick: Tick,
    scene: &'static HardScene,
    verification: &mut Verification,
) -> Result<(), Box<SceneFault>> {
    while verification.reference.now() < tick {
        if let Err(fault) = verification.step() {
            return Err(Box::new(SceneFault {
                scene,
                replay: verification.replay_of(&fault),
                fault,
            }));
        }
    }
    Ok(())
}
