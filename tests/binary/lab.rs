//! `compare`, `sweep`, `soak` and the homework, through the command line.

use serde_json::Value;
use std::path::Path;
use std::process::{Command, Output};

const LATE_CROWD: &str = "--replay tests/cases/late-crowd.ron";

fn throng(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_throng"));
    command.args(arguments.split(' '));
    command
}

/// Through cargo, because testing this file alone does not build the examples.
fn homework(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO"));
    command.args(["run", "--quiet", "--example", "my_search"]);
    if !cfg!(debug_build) {
        command.arg("--release");
    }
    command.arg("--").args(arguments.split(' '));
    command
}

fn printed(command: &mut Command) -> String {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let stdout = String::from_utf8(stdout).unwrap();
    let stderr = String::from_utf8(stderr).unwrap();
    assert!(status.success(), "{command:?}: {status}\n{stdout}\n{stderr}");
    stdout
}

fn json(command: &mut Command) -> Value {
    serde_json::from_str(&printed(command.arg("--json"))).unwrap()
}

struct SweepOutput {
    summary: String,
    results: Value,
    csv: String,
    html: String,
}

fn sweep(command: &mut Command) -> SweepOutput {
    let out = tempfile::tempdir().unwrap();
    let summary = printed(command.args(["--seconds", "0.02", "--out"]).arg(out.path()));
    let read = |name: &str| std::fs::read_to_string(out.path().join(name)).unwrap();
    let results = serde_json::from_str(&read("results.json")).unwrap();
    SweepOutput { summary, results, csv: read("results.csv"), html: read("report.html") }
}

/// What each item of a list has at `pointer`.
fn each(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

#[test]
fn compare_plays_the_same_game_twice_and_names_what_it_could_not_time() {
    let comparison = json(&mut throng("compare --level article --mobs 99 --seconds 0.1"));
    assert_eq!(comparison["same_game"], true);
    assert_eq!(comparison["techniques"][0]["counters"]["search.checks"][0], 99.0 * 99.0);
    let [low, ratio, high] = ["/interval/0", "/ratio", "/interval/1"]
        .map(|pointer| comparison.pointer(pointer).unwrap().as_f64().unwrap());
    assert!(low < ratio && ratio < high);
    assert!(comparison["untimed"].as_str().unwrap().contains("fork"));
}

#[test]
fn compare_judges_the_slowest_ticks_and_no_hover_that_nobody_used() {
    let comparison = json(&mut throng("compare --mobs 30 --seconds 0.1"));
    let verdict = comparison["spikes"]["verdict"].as_str().unwrap();
    let sentence = comparison["sentence"].as_str().unwrap();
    assert!(sentence.contains(&format!("Its slowest ticks are {verdict}")), "{sentence}");
    for side in [0, 1] {
        let [usual, spikes] = [&comparison["ms"][side], &comparison["spikes"]["ms"][side]];
        let times = [usual, spikes, &comparison["worst"][side]["ms"]].map(Value::as_f64);
        assert!(times.is_sorted(), "{times:?}");
    }
    assert_eq!(comparison["techniques"][1]["used"], false);
    assert_eq!(comparison["techniques"][1]["verdict"], "within noise");
}

#[test]
fn advice_is_ranked_and_ends_at_a_mode_that_can_be_played() {
    let advice = json(&mut throng("advise --level field --mobs 200 --seconds 0.1 --budget 0"));
    let savings = each(&advice["advice"], "/saves_ms");
    assert!(savings.is_sorted_by(|a, b| a.as_f64() >= b.as_f64()), "{savings:?}");
    let changes = each(&advice["advice"], "/change");
    assert_eq!(changes.len(), 13);
    let hover = changes.iter().position(|change| change == "hover=cached").unwrap();
    assert_eq!(advice["advice"][hover]["verdict"], "not used");
    assert_eq!(advice["fits"], false);
    printed(&mut throng(&format!("run --ticks 1 --mode {}", advice["enough"].as_str().unwrap())));
}

#[test]
fn advice_from_managed_names_the_pauses_and_asks_for_nothing_within_the_budget() {
    let flags = "--level field --mobs 200 --seconds 0.1 --budget 1e9 --from managed";
    let text = printed(&mut throng(&format!("advise {flags}")));
    for part in
        ["The collector pauses the game", "collector=incremental", "managed fits the budget"]
    {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn every_command_that_measures_says_when_a_replay_has_left_its_recording() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.ron");
    let replay = r#"Replay(mobs: 20, ticks: 20, commands: [(10, Digest("0123456789abcdef"))])"#;
    std::fs::write(&path, replay).unwrap();
    let on_it = |arguments: &str| {
        let mut command = throng(arguments);
        command.arg("--replay").arg(&path);
        command
    };
    let swept = sweep(&mut on_it("sweep --counts 30"));
    let others = ["run", "compare --seconds 0.01", "advise --seconds 0.01"];
    for report in others.map(|words| json(&mut on_it(words))).iter().chain([&swept.results]) {
        assert_eq!(report["left_recording"], "the game differs from its recording at tick 10");
    }
    assert!(swept.html.contains("This is not the recorded game"));
    assert_eq!(on_it("run --budget 1e9").output().unwrap().status.code(), Some(1));
}

#[test]
fn advice_gives_no_all_clear_for_waves_that_it_has_not_measured() {
    let advice = json(&mut throng("advise --level horde --seconds 0.01 --budget 1e9"));
    assert_eq!(advice["fits"], false);
    assert!(advice["waves"].as_str().unwrap().contains("--replay"));
}

#[test]
fn a_sweep_says_that_it_has_not_measured_the_waves() {
    let swept = sweep(&mut throng("sweep --level horde --counts 20 --modes tuned"));
    for text in [&swept.summary, &swept.html, swept.results["waves"].as_str().unwrap()] {
        assert!(text.contains("The waves were not measured"), "{text}");
    }
}

/// In a run of `LATE_CROWD`. Its first tick, with 30 mobs, is not timed.
fn mean_checks_after_loading(run: &Value) -> f32 {
    ((run["counters"]["search.checks"].as_f64().unwrap() - 30.0 * 30.0) / 899.0) as f32
}

#[test]
fn compare_covers_a_whole_replay_however_little_time_it_is_given() {
    let comparison = json(&mut throng(&format!("compare {LATE_CROWD} --seconds 0.01")));
    assert_eq!(comparison["ticks"], 900);
    assert_eq!(comparison["most_mobs"], 400);
    let run = json(&mut throng(&format!("run {LATE_CROWD} --mode naive")));
    assert_eq!(comparison["digests"][0], run["digest"]);
    let checks = &comparison["techniques"][0]["counters"]["search.checks"][0];
    assert_eq!(checks.as_f64().unwrap() as f32, mean_checks_after_loading(&run));
}

#[test]
fn a_sweep_covers_a_whole_replay_however_little_time_it_is_given() {
    let swept = sweep(&mut throng(&format!("sweep {LATE_CROWD} --counts 30 --modes naive tuned")));
    let run = json(&mut throng(&format!("run {LATE_CROWD} --mode naive")));
    let lines = &swept.results["scenes"][0]["lines"];
    assert_eq!(each(lines, "/points/0/ticks"), [900, 900]);
    assert_eq!(each(lines, "/points/0/digest"), [run["digest"].clone(), run["digest"].clone()]);
    let checks = lines[0]["points"][0]["counters"]["search.checks"].as_f64().unwrap();
    assert_eq!(checks as f32, mean_checks_after_loading(&run));
    let phase = swept.results["scenes"][0]["costliest_phase"].as_str().unwrap();
    for text in [swept.summary.lines().next().unwrap(), &swept.html] {
        assert!(text.contains(&format!("The phase that costs most is {phase}.")), "{text}");
    }
}

#[test]
fn the_articles_experiment_has_three_lines_in_two_scenes() {
    let SweepOutput { results, csv, html, .. } =
        sweep(&mut throng("sweep --article --counts 120,20"));
    assert_eq!(results["same_game"], true);
    assert_eq!(each(&results["scenes"], "/name"), ["mobs at rest", "player running"]);
    let [rest, run] = [0, 1].map(|scene| &results["scenes"][scene]["lines"]);
    assert_eq!(each(rest, "/label"), ["naive", "tracker", "search off"]);
    // Each mob checks the 119 others and the player; or the player alone, when near; or nobody.
    let checks = |lines| each(lines, "/points/1/counters/search.checks");
    assert_eq!(checks(rest), [120.0 * 120.0, 0.0, 0.0]);
    assert!((1.0..=120.0).contains(&checks(run)[1].as_f64().unwrap()));
    assert_eq!(csv.lines().count(), 1 + 2 * 3 * 2);
    assert!(html.contains("throng sweep --article --counts 120,20 --seconds 0.02 --out"));
    assert!(["<script", "<link", "src=", "http"].iter().all(|outside| !html.contains(outside)));
}

#[test]
fn a_sweep_stops_a_mode_that_would_be_too_slow_and_says_so() {
    let swept = sweep(&mut throng("sweep --level field --counts 20,300000,400000 --modes naive"));
    let line = &swept.results["scenes"][0]["lines"][0];
    assert_eq!(each(&line["points"], "/mobs"), [20]);
    for text in [line["stopped"].as_str().unwrap(), &swept.summary, &swept.html] {
        assert!(text.contains("stopped before 300,000 mobs: too "), "{text}");
    }
}

#[test]
fn a_levels_name_stays_text_in_the_page_and_the_table() {
    let folder = tempfile::tempdir().unwrap();
    // Windows allows no `<` in a file's name.
    let level = folder.path().join(if cfg!(windows) { "=1+1 &.ron" } else { "=1+1 <i>&.ron" });
    let text =
        r#"Level(name: "=1+1 <b>&", map: ["..."], spawners: [(species: "hen", at: (1, 0))])"#;
    std::fs::write(&level, text).unwrap();
    let SweepOutput { results, csv, html, .. } =
        sweep(throng("sweep --counts 5 --level").arg(level));
    assert_eq!(results["title"], "=1+1 <b>&");
    assert!(html.contains("<h1>=1+1 &lt;b&gt;&amp;") && !html.contains("=1+1 <"));
    assert!(!html.contains("NaN") && !html.contains("inf"));
    assert!(csv.lines().count() > 1, "the table has no rows");
    for row in csv.lines().skip(1) {
        assert!(
            row.starts_with("\"'=1+1 ") && row.contains(r#"&","'=1+1 <b>&",in play,"#),
            "{row}"
        );
    }
}

#[test]
fn a_sweep_refuses_what_it_cannot_do_before_it_measures() {
    for (arguments, status, words) in [
        ("sweep --out Cargo.toml/charts", 1, "Cargo.toml/charts: cannot be written"),
        ("sweep --out target/none --modes naive,search=gird", 2, "grid"),
        ("sweep --out target/none --counts 20,0", 2, "--counts"),
        ("sweep --out target/none --article --level field", 2, "cannot be used with"),
    ] {
        let output = throng(arguments).output().unwrap();
        let error = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(status), "{error}");
        assert!(error.contains(words) && !error.contains('%'), "{error}");
    }
}

#[test]
fn a_short_soak_is_flat_and_does_all_that_it_should() {
    let log = json(&mut throng("soak --minutes 2 --mobs 60"));
    let least =
        [("ticks", 7200), ("map_changes", 16), ("switches", 167), ("forks", 12), ("reloads", 24)];
    for (key, least) in least {
        assert!(log[key].as_u64().unwrap() >= least, "{key} is {}", log[key]);
    }
    assert!(each(&log["readings"], "/most_sounds").iter().any(|sounds| sounds.as_u64() > Some(5)));
}

#[test]
fn the_homework_plays_the_same_game_and_is_ranked() {
    assert!(include_str!("../../examples/my_search.rs").lines().count() < 100);
    let verified = printed(&mut homework("verify --mode optimized,search=mine"));
    assert!(verified.contains("same as naive: optimized,search=mine"), "{verified}");
    let comparison = json(&mut homework("compare --a search=naive --b search=mine --seconds 0.2"));
    assert_eq!(comparison["same_game"], true);
    assert!(comparison["sentence"].as_str().unwrap().contains("optimized,search=mine "));
    let checks = &comparison["techniques"][0]["counters"]["search.checks"];
    assert!(checks[1].as_f64().unwrap() * 2.0 < checks[0].as_f64().unwrap(), "{checks}");
}

/// Whatever read `old` can read `new`. A value that may be null, or a list that may be empty, is
/// compared where both have one.
fn assert_keeps_keys(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (key, old) in old {
                let new = new.get(key).unwrap_or_else(|| panic!("{path}/{key} is gone"));
                assert_keeps_keys(old, new, &format!("{path}/{key}"));
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            for (old, new) in old.iter().zip(new) {
                assert_keeps_keys(old, new, path);
            }
        }
        (Value::Null, _) | (_, Value::Null) => {}
        _ => assert_eq!(std::mem::discriminant(old), std::mem::discriminant(new), "{path}"),
    }
}

#[test]
fn todays_reports_have_every_key_of_version_1() {
    let fixture =
        |name: &str| std::fs::read_to_string(Path::new("tests/reports/v1").join(name)).unwrap();
    let swept = sweep(&mut throng("sweep --level field --counts 20,300 --modes naive tuned"));
    for (name, today) in [
        ("run.json", json(&mut throng("run --ticks 10"))),
        ("compare.json", json(&mut throng("compare --mobs 50 --seconds 0.05"))),
        ("results.json", swept.results),
    ] {
        assert_keeps_keys(&serde_json::from_str(&fixture(name)).unwrap(), &today, name);
    }
    let old = fixture("results.csv");
    let [old, new] =
        [&old, &swept.csv].map(|csv| Vec::from_iter(csv.lines().next().unwrap().split(',')));
    assert!(old.iter().all(|column| new.contains(column)), "{new:?}");
}
