use super::{Course, Crowds, Lesson, OpenLesson, Stage, Step, rehearse};
use crate::app::game::timing::tests::costs;
use crate::app::game::{ForkResult, Game};
use crate::app::model::tests::{model, play};
use crate::app::model::{Action, LessonAction};
use crate::content::Pack;
use crate::content::files::Place;
use crate::lab::{EXERCISES, ModeLimit};
use crate::measure::{Phase, statistics::Verdict};
use crate::sim::{OverBudget, Search, Sight};
use crate::techniques::hover::Decoded;
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::techniques::{Technique, search};
use crate::tests::scene::level;
use std::num::NonZeroUsize;
use std::sync::Arc;
use strum::IntoEnumIterator;

/// Rehearses a lesson with this text, and returns its faults.
fn faults_of(lesson: &str) -> String {
    faults_with(lesson, &Registry::default())
}

fn faults_with(lesson: &str, registry: &Registry) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.ron");
    std::fs::write(&path, lesson).unwrap();
    let pack = Arc::new(Pack::open(None).unwrap());
    match rehearse(&Place::Disk(path), &pack, registry) {
        Ok(()) => String::new(),
        Err(problems) => problems.to_string(),
    }
}

fn faults_of_step(fields: &str) -> String {
    faults_of(&format!("Lesson(title: \"Own\", steps: [\n(level: \"groups\", {fields})])"))
}

#[test]
fn every_lesson_steps_forward_and_back_and_its_claims_hold() {
    let pack = Arc::new(Pack::open(None).unwrap());
    let registry = Registry::default();
    let names: Vec<String> =
        Lesson::list(&pack, &registry).into_iter().map(|listing| listing.name).collect();
    assert_eq!(
        names,
        ["search", "hover", "eviction", "sound", "garbage", "paths", "packets", "scale"]
    );
    for place in pack.files("lessons").values() {
        if let Err(faults) = rehearse(place, &pack, &registry) {
            panic!("{faults}");
        }
    }
}

fn built_in_lessons() -> Vec<Lesson> {
    let pack = Pack::open(None).unwrap();
    let names = pack.files("lessons").into_keys();
    names.map(|name| Lesson::named(&name, &pack, &Registry::default()).unwrap()).collect()
}

#[test]
fn every_lesson_goes_from_the_problem_to_where_it_does_not_pay() {
    for lesson in built_in_lessons() {
        let mut stages = Vec::new();
        for step in &lesson.steps {
            if !stages.contains(&step.stage.unwrap()) {
                stages.push(step.stage.unwrap());
            }
        }
        assert_eq!(stages, Vec::from_iter(Stage::iter()), "{}", lesson.title);
    }
}

fn words(open: &OpenLesson, game: &Game) -> String {
    open.phrases(game).into_iter().map(|phrase| phrase.text).collect()
}

/// Gives every part of a fork these two times.
fn set_times(fork: &mut ForkResult, ms: [f64; 2], verdict: Verdict) {
    let costs = costs(ms, verdict);
    fork.comparison.tick = costs;
    fork.comparison.spikes = costs;
    for (worst, ms) in fork.worst.iter_mut().zip(ms) {
        worst.ms = ms;
        worst.phase = Phase::Search;
    }
    for row in &mut fork.comparison.techniques {
        row.costs = costs;
    }
    if let Some(times) = &mut fork.hover {
        times.hover = costs;
        times.frame = costs;
    }
}

#[test]
fn each_forks_text_follows_from_a_win_a_tie_a_loss_and_a_refusal() {
    let mut model = model(level("groups", None), Mode::OPTIMIZED);
    model.game.fork_seconds = 0.05;
    for lesson in built_in_lessons() {
        let has_endings = |step: &Step| {
            step.fork().is_some() && (step.endings.is_some() || step.cases.is_empty())
        };
        let forks: Vec<usize> =
            (0..lesson.steps.len()).filter(|&index| has_endings(&lesson.steps[index])).collect();
        let mut course = Course::new(Crowds::new(None, Some(300)));
        course.begin(&mut model, lesson, 0);
        for index in forks {
            course.enter_step(&mut model, index);
            while course.is_measuring() {
                course.measure(&mut model, &mut Decoded::default(), 1.0);
            }
            play(&mut model, 30);
            check_endings(course.open.as_mut().unwrap(), &model.game);
        }
    }
}

#[test]
fn a_jump_to_the_top_of_the_ladder_measures_every_rung_and_plays_the_last() {
    let mut model = model(level("groups", None), Mode::OPTIMIZED);
    let lesson = built_in_lessons().into_iter().find(|lesson| lesson.title == "Scale").unwrap();
    let rungs: Vec<usize> =
        (0..lesson.steps.len()).filter(|&index| lesson.steps[index].rung.is_some()).collect();
    let mut course = Course::new(Crowds::new(None, Some(300)));
    course.begin(&mut model, lesson, rungs[rungs.len() - 1]);
    while course.is_measuring() {
        course.measure(&mut model, &mut Decoded::default(), 1.0);
    }
    let open = course.open.as_ref().unwrap();
    assert!(rungs.iter().all(|&index| open.ladder.rung(index).is_some()));
    assert!(!words(open, &model.game).contains('…'));
    assert_eq!(model.game.sandbox.mode(), Mode::TUNED);
    course.enter_step(&mut model, rungs[0]);
    assert!(!course.is_measuring());
    assert!(!model.game.sandbox.mode().threads);
}

#[test]
fn a_rung_plays_the_crowd_that_it_measured_and_not_the_most_that_is_allowed() {
    let mut model = model(level("groups", None), Mode::OPTIMIZED);
    let lesson = built_in_lessons().into_iter().find(|lesson| lesson.title == "Scale").unwrap();
    let mut course = Course::new(Crowds::new(None, Some(50_000)));
    course.begin(&mut model, lesson, 0);
    let measured = ModeLimit { mode: Mode::NAIVE, mobs: 700, more_than: false, fell_back_to: None };
    course.open.as_mut().unwrap().ladder.rungs.insert(0, measured);
    course.enter_step(&mut model, 0);
    model.game.sandbox.tick(&[]);
    assert_eq!(model.game.sandbox.world.mobs_due(), 700);
}

/// The text of the rung of this name, when it and the rung before it hold these many mobs.
fn rung_text(lesson: &str, rung: &str, mobs: [u32; 2], threads: usize) -> String {
    let mut model = model(level("groups", None), Mode::OPTIMIZED);
    model.start.settings.threads = NonZeroUsize::new(threads);
    let lesson = Lesson::named(lesson, &model.start.setup.pack, &model.registry).unwrap();
    let index = lesson.steps.iter().position(|step| step.rung.as_deref() == Some(rung)).unwrap();
    let mut course = Course::new(Crowds::new(None, Some(100)));
    course.begin(&mut model, lesson, index);
    let open = course.open.as_mut().unwrap();
    for (index, mobs) in [index - 1, index].into_iter().zip(mobs) {
        let limit = ModeLimit { mode: Mode::TUNED, mobs, more_than: false, fell_back_to: None };
        open.ladder.rungs.insert(index, limit);
    }
    words(open, &model.game).trim_end().to_owned()
}

#[test]
fn a_rungs_last_sentence_follows_from_its_gain_and_from_the_threads() {
    for (lesson, rung, mobs, threads, ending) in [
        ("scale", "threads", [500, 520], 1, "one thread, so nothing changes. It holds 520 mobs."),
        ("scale", "threads", [500, 900], 4, "With 4 threads, this machine holds 900 mobs."),
        ("scale", "threads", [500, 400], 4, "holds 400 mobs: here they gain nothing."),
        ("scale", "grid", [500, 400], 1, "no better than the tracker."),
        ("scale", "grid", [500, 900], 1, "memory of the processor."),
        ("garbage", "with reuse", [500, 1600], 1, "That is 3.2 times as many."),
        ("garbage", "with reuse", [500, 400], 1, "reuse gains nothing."),
    ] {
        let text = rung_text(lesson, rung, mobs, threads);
        assert!(text.ends_with(ending), "{text}");
    }
}

#[test]
fn every_lesson_ends_with_an_exercise_and_every_exercise_has_a_lesson() {
    let mut named = Vec::new();
    for lesson in built_in_lessons() {
        let mut open = OpenLesson::new(lesson);
        assert!(open.exercises().is_empty());
        open.index = open.lesson.steps.len() - 1;
        assert!(!open.exercises().is_empty(), "{}", open.lesson.title);
        named.extend(open.exercises());
    }
    for exercise in &EXERCISES {
        assert!(named.contains(&format!("scripts/learn {}", exercise.name)));
    }
    let misspelt = r#"Lesson(title: "Own", exercises: ["bukets"], steps: [(level: "groups")])"#;
    assert!(faults_of(misspelt).contains("\"buckets\""));
}

#[test]
fn a_lesson_whose_two_sides_play_different_games_is_an_error() {
    #[derive(Default)]
    struct Blind;
    impl Search for Blind {
        fn look(&mut self, sight: &mut Sight) -> Result<(), OverBudget> {
            sight.gaze(|_| {});
            Ok(())
        }
    }
    let mut registry = Registry::default();
    registry.add(Technique::Search, "blind", "", search::install_added::<Blind>);
    let lesson =
        r#"Lesson(title: "Own", steps: [(level: "field", mobs: 100, versus: "search=blind")])"#;
    let faults = faults_with(lesson, &registry);
    assert!(
        faults.contains("optimized,search=blind and optimized, play different games"),
        "{faults}"
    );
}

fn check_endings(open: &mut OpenLesson, game: &Game) {
    let mut texts = Vec::new();
    for (ms, verdict, expected) in [
        ([8.0, 2.0], Verdict::Faster, "4.00 times as fast"),
        ([2.0, 2.1], Verdict::WithinNoise, "about as fast"),
        ([2.0, 8.0], Verdict::Slower, "4.00 times as slow"),
        ([8.0, 2.0], Verdict::WithinNoise, "proves nothing"),
    ] {
        set_times(open.forks.get_mut(&open.index).unwrap(), ms, verdict);
        let text = words(open, game);
        assert!(text.contains(expected) && !text.contains('…'), "{expected}: {text}");
        texts.push(text);
    }
    // The same scattered times decide, if the slowest tick is a pause of the collector.
    let fork = open.forks.get_mut(&open.index).unwrap();
    fork.worst[0].phase = Phase::Collect;
    assert_eq!(fork.part("worst").unwrap().contrast.to_string(), "4.00 times as fast");

    open.forks.clear();
    open.refusal = Some("Too many mobs.".to_owned());
    let refused = words(open, game);
    assert!(refused.ends_with("Too many mobs.") && !refused.contains('…'), "{refused}");
    texts.push(refused);

    let endings = open.step().endings.as_ref().expect("a fork needs a conclusion");
    for (own, ending) in [&endings.faster, &endings.same, &endings.slower].iter().enumerate() {
        let beginning = &ending.phrases(&open.figures(game))[0].text;
        for (outcome, text) in texts.iter().enumerate() {
            assert_eq!(text.contains(beginning), outcome == own, "{beginning}: {text}");
        }
    }
}

#[test]
fn a_packs_lesson_is_told_of_its_false_claims_and_unknown_names() {
    for (fields, expected) in [
        (r#"claims: ["search.checks = 342"]"#, "it is 30.000 against 342.000"),
        (r#"text: ["{search.cheks}"]"#, "own.ron:2:"),
        (r#"text: ["{search.cheks}"]"#, "\"search.checks\""),
        (r#"text: ["{a.search.ms}"]"#, "needs a fork"),
        (r#"claims: ["mobs >= 1"]"#, "one of <, > and ="),
        (r#"versus: "naive", source: "zzzz""#, "no file of the variants holds \"zzzz\""),
        ("versus_cache: 2", "needs a fork"),
        (r#"conclusion: (on: "tick", faster: "", same: "", slower: "")"#, "needs a fork"),
        (r#"text: ["{limit}"]"#, "needs a `rung`"),
        (r#"rung: "mine", mobs: 5"#, "measures its own crowd"),
        (r#"text: ["{point.ms}"]"#, "needs `plot: true`"),
        (r#"versus: "naive", code: (a: [(from: "zzzz")], b: [])"#, "holds \"zzzz\""),
        ("smooth: true", "needs a `rung`"),
        (r#"cases: [("mobz > 1", "Many.")]"#, "\"mobs\""),
        ("overlay: Serch", "\"Search\""),
    ] {
        let faults = faults_of_step(fields);
        assert!(faults.contains(expected), "{fields}: {faults}");
    }
}

#[test]
fn an_overlay_may_be_written_in_any_way_that_ron_allows() {
    for overlay in ["Search", "Some(Search)", "None", " /* the index */ Search // here\n"] {
        assert_eq!(faults_of_step(&format!("overlay: {overlay}")), "", "{overlay}");
    }
}

#[test]
fn the_manuals_lesson_holds() {
    let manual = include_str!("../../../docs/teaching.md");
    let lesson = manual.split("```").find_map(|block| block.strip_prefix("ron")).unwrap();
    assert_eq!(faults_of(lesson), "");
}

#[test]
fn a_lessons_crowd_is_measured_once_and_the_flag_overrides_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("throng/mobs.json");
    let setup = level("field", None);
    let crowd = |chosen| {
        Crowds::new(Some(file.clone()), chosen).straining(Mode::NAIVE, &setup, Settings::default())
    };
    let measured = crowd(None);
    let kept = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, kept.replace(&measured.to_string(), "1234")).unwrap();
    assert_eq!(crowd(None), 1234);
    assert_eq!(crowd(Some(77)), 77);
}

#[test]
fn a_lesson_asks_before_it_drops_a_score_or_a_run() {
    for name in ["meadow", "horde"] {
        for start in [LessonAction::Open("search".to_owned()), LessonAction::NextStep] {
            let mut model = model(level(name, None), Mode::TUNED);
            let mut course = Course::new(Crowds::new(None, Some(100)));
            model.game.sandbox.world.quest.rewards = 100;
            course.handle(&mut model, Action::Lesson(start));
            assert!(course.open.is_none());
            assert_eq!(model.game.sandbox.world.quest.score(), 100);
            course.handle(&mut model, Action::Confirm);
            assert!(course.open.is_some());
            assert!(model.view.dialogs.top_card().is_none());
        }
    }
}
