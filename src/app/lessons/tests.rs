use super::{Course, Crowds, Lesson, OpenLesson, Stage, rehearse};
use crate::app::game::timing::tests::costs;
use crate::app::game::{ForkResult, Game};
use crate::app::model::tests::{model, play};
use crate::app::model::{Action, LessonAction};
use crate::content::Pack;
use crate::content::files::Place;
use crate::lab::ModeLimit;
use crate::measure::statistics::Verdict;
use crate::techniques::hover::Decoded;
use crate::techniques::mode::{Mode, Registry, Settings};
use crate::tests::scene::level;
use std::sync::Arc;
use strum::IntoEnumIterator;

/// Rehearses a lesson with this text, and returns its faults.
fn faults_of(lesson: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("own.ron");
    std::fs::write(&path, lesson).unwrap();
    let pack = Arc::new(Pack::open(None).unwrap());
    match rehearse(&Place::Disk(path), &pack, &Registry::default()) {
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
    assert_eq!(names, ["search", "hover", "eviction", "sound", "paths", "packets", "scale"]);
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
        let forks: Vec<usize> =
            (0..lesson.steps.len()).filter(|&index| lesson.steps[index].fork().is_some()).collect();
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
