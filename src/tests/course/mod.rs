//! The judge against typical mistakes. Each file has a right answer that is unlike the model answer,
//! and that can be told to make one mistake.

mod buckets;
mod hover;
mod packets;
mod paths;
mod sound;
mod tracker;

use crate::lab::{Attempt, EXERCISES, HARD_SCENES, SceneFault};
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::{self, ActiveVariants, Technique, search};
use std::cell::Cell;

type Install = fn(&mut ActiveVariants, Settings);

thread_local! {
    static MISTAKE: Cell<&'static str> = const { Cell::new("") };
}

fn makes(mistake: &str) -> bool {
    MISTAKE.get() == mistake
}

fn attempt(exercise: &str, install: Install) -> Attempt {
    let exercise = EXERCISES.iter().find(|other| other.name == exercise).unwrap();
    let variant = Registry::default().add(exercise.technique, "mine", "", install);
    let seed = std::env::var("THRONG_SEED").map_or(1, |seed| seed.parse().unwrap());
    Attempt { exercise, mode: Mode::OPTIMIZED.with(exercise.technique, variant), seed }
}

fn words(SceneFault { scene, fault, .. }: &SceneFault) -> String {
    format!("{} {}", scene.about, fault.mistake.cause)
}

/// The marks that it misses.
fn missed(attempt: &Attempt) -> Vec<&'static str> {
    let counted = attempt.count_work().unwrap_or_else(|fault| panic!("{}", words(&fault)));
    counted.rows.iter().filter(|row| !row.passes()).map(|row| row.mark.what).collect()
}

fn assert_cheap(exercise: &str, install: Install) {
    assert_eq!(missed(&attempt(exercise, install)), [""; 0]);
}

/// Each mistake comes with some words that its message must have.
fn assert_wrong(exercise: &str, install: Install, mistakes: &[(&'static str, &str)]) {
    let mut unhelpful = Vec::new();
    for &(mistake, expected) in mistakes {
        MISTAKE.set(mistake);
        let fault = attempt(exercise, install).play_hard_scenes().err();
        let message = fault.map_or("It passed.".to_owned(), |fault| words(&fault));
        if !message.contains(expected) {
            unhelpful.push(format!("{mistake}: {message}"));
        }
    }
    assert!(unhelpful.is_empty(), "{}", unhelpful.join("\n"));
}

/// Each mistake comes with the first mark that it must miss.
fn assert_wasteful(exercise: &str, install: Install, mistakes: &[(&'static str, &str)]) {
    for &(mistake, mark) in mistakes {
        MISTAKE.set(mistake);
        assert_eq!(missed(&attempt(exercise, install)).first(), Some(&mark), "{mistake}");
    }
}

/// They share one test, because the naive game beside them takes most of the time.
#[test]
fn these_answers_and_the_tuned_variants_are_right_in_every_hard_scene() {
    let mut registry = Registry::default();
    registry.add(Technique::Search, "mine", "", search::install_added::<buckets::HashGrid>);
    registry.add(Technique::Search, "other", "", search::install_added::<tracker::Relinker>);
    registry.add(Technique::Hover, "mine", "", techniques::hover::install::<hover::LazyList>);
    registry.add(Technique::Sound, "mine", "", techniques::sound::install::<sound::FirstFit>);
    registry.add(Technique::Paths, "mine", "", techniques::paths::install::<paths::ClearedTables>);
    registry.add(
        Technique::Packets,
        "mine",
        "",
        techniques::packets::install::<packets::OnePacket>,
    );
    let modes = [
        "search=mine,hover=mine,sound=mine,paths=mine,packets=mine",
        "search=other",
        "search=rtree",
        "search=patches",
        "tuned",
    ];
    let modes = modes.map(|text| registry.parse(text).unwrap());
    for scene in &HARD_SCENES {
        let mut all = scene.begin(2, &modes, Settings::default(), &registry);
        for _ in 0..scene.ticks {
            all.step().unwrap_or_else(|fault| panic!("{}: {fault}", scene.name));
        }
    }
}
