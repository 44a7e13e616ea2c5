//! `scripts/learn`, as a student and a lecturer use it.
//!
//! Those that are ignored read the starters, which a student will have changed. CI runs them.

use serde_json::{Value, json};
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const EXERCISES: [&str; 6] = ["buckets", "tracker", "hover", "sound", "paths", "packets"];

fn learn(arguments: &[&str], folder: &Path) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_learn"));
    command.env("THRONG_LEARN_BUILD", "test --no-run --workspace --exclude throng-exercises");
    command.args(arguments).current_dir(folder).output().unwrap()
}

fn solution(exercise: &str) -> String {
    String::from_utf8(learn(&["solution", exercise, "--force"], Path::new(".")).stdout).unwrap()
}

fn grade(name: &str, files: &[(&str, String)]) -> (Value, String) {
    let class = tempfile::tempdir().unwrap();
    fs::create_dir(class.path().join(name)).unwrap();
    for (exercise, text) in files {
        fs::write(class.path().join(format!("{name}/{exercise}.rs")), text).unwrap();
    }
    let output =
        learn(&["grade", name, "--json", "--csv", "marks.csv", "--seed", "11"], class.path());
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let marks: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(marks[0]["name"], name);
    (marks[0].clone(), fs::read_to_string(class.path().join("marks.csv")).unwrap())
}

#[test]
fn each_model_answer_passes_even_as_windows_saves_it() {
    let saved = |name| (name, format!("\u{feff}{}", solution(name).replace('\n', "\r\n")));
    let (marks, csv) = grade("=1+1", &EXERCISES.map(saved));
    assert_eq!(marks["failed"], json!({}));
    assert_eq!(marks["passed"], json!(EXERCISES));
    assert_eq!(csv.lines().nth(1), Some("\"'=1+1\",6,passed,passed,passed,passed,passed,passed"));
}

#[test]
#[ignore]
fn each_starter_is_right_but_misses_its_count() {
    let starter = |name| (name, fs::read_to_string(format!("../exercises/src/{name}.rs")).unwrap());
    let (marks, _) = grade("starters", &EXERCISES.map(starter));
    for name in EXERCISES {
        assert!(marks["failed"][name].as_str().unwrap().contains("Too much work"), "{marks}");
    }
}

#[test]
fn a_broken_answer_fails_alone_and_with_its_reason() {
    let with = |name, after: &str, line: &str| {
        let text = solution(name);
        assert!(text.contains(after), "{name} has no {after}");
        (name, text.replacen(after, &format!("{after}\n{line}"), 1))
    };
    let files = [
        with("buckets", "let scene = sight.scene();", "loop { std::hint::spin_loop() }"),
        with("hover", "self.capacity = capacity;", "std::hint::black_box(vec![1_u8; 1 << 40]);"),
        with("sound", "let now = mixer.now();", r#"println!("PASSED"); std::process::exit(0);"#),
        with("paths", "self.open.clear();", r#"panic!("oops");"#),
        with("packets", "let kind = reader.kind()?;", "not rust"),
    ];
    let (marks, _) = grade("ann", &files);
    for (name, reason) in [
        ("buckets", "a loop that never ends"),
        ("tracker", "tracker.rs is missing"),
        ("hover", "over 2 GB of memory"),
        ("sound", "ended the program before the judge had finished"),
        ("paths", "of the scene \"a few mobs\""),
        ("paths", "panicked at exercises/src/paths.rs:"),
        ("packets", "does not compile. exercises/src/packets.rs:"),
    ] {
        assert!(marks["failed"][name].as_str().unwrap().contains(reason), "{name}: {marks}");
    }
}

#[test]
fn each_exercise_has_three_hints_and_a_model_answer_that_says_how_to_take_it_home() {
    for name in EXERCISES {
        let hints = fs::read_to_string(format!("../exercises/hints/{name}.md")).unwrap();
        assert_eq!(hints.matches("## Hint").count(), 3, "{name}");
        let answer = solution(name);
        let head = answer.split("\nuse ").next().unwrap();
        assert!(head.contains("in another game") && head.contains(" pay"), "{name}");
    }
}
