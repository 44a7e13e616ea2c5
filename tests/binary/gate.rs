//! What `run` offers a CI job: its slowest ticks, a profile, a budget and an expected digest.

use serde_json::Value;
use std::fs;
use std::process::{Command, Stdio};
use tempfile::TempDir;

struct Finished {
    code: i32,
    stdout: String,
    stderr: String,
}

fn command(folder: &TempDir, flags: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_throng"));
    command.current_dir(folder).args(["run", "--mobs", "50"]).args(flags.split(' '));
    command
}

fn run_in(folder: &TempDir, flags: &str) -> Finished {
    let output = command(folder, flags).output().unwrap();
    Finished {
        code: output.status.code().unwrap(),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

fn run(flags: &str) -> Finished {
    run_in(&TempDir::new().unwrap(), flags)
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn the_slowest_ticks_are_measured_ones_and_the_slowest_comes_first() {
    let report = json(&run("--warmup 100 --ticks 30 --json").stdout);
    let slowest = report["slowest"].as_array().unwrap();
    assert_eq!(slowest.len(), 10);
    assert_eq!(slowest[0]["ms"], report["tick_ms"]["max"]);
    assert!(slowest.is_sorted_by(|a, b| number(&a["ms"]) >= number(&b["ms"])));
    for slow in slowest {
        assert!((100.0..130.0).contains(&number(&slow["tick"])), "{slow}");
        assert!(report["phases"].get(slow["phase"].as_str().unwrap()).is_some(), "{slow}");
    }
    assert!(run("--warmup 7 --ticks 1").stdout.contains("slowest ticks\n  tick 7: "));
}

#[test]
fn a_profile_has_each_measured_tick_filled_exactly_by_its_phases() {
    let folder = TempDir::new().unwrap();
    let report = json(&run_in(&folder, "--warmup 5 --ticks 20 --json --profile out").stdout);
    let phases: Vec<&String> = report["phases"].as_object().unwrap().keys().collect();
    let profile = json(&fs::read_to_string(folder.path().join("out")).unwrap());
    let events = profile["traceEvents"].as_array().unwrap();
    assert_eq!(events.len(), 20 * (1 + phases.len()));
    assert!(events.iter().all(|event| event["ph"] == "X"));
    let mut now = 0.0;
    for (tick, events) in (5..).zip(events.chunks(1 + phases.len())) {
        let (whole, parts) = events.split_first().unwrap();
        assert_eq!(whole["args"]["tick"], tick);
        assert_eq!(whole["ts"], now);
        for part in parts {
            assert_eq!(part["ts"], now);
            now += number(&part["dur"]);
        }
        assert_eq!(number(&whole["ts"]) + number(&whole["dur"]), now);
        assert!(phases.iter().all(|phase| parts.iter().any(|part| part["name"] == **phase)));
    }
    let mean_ms = now / 20.0 / 1000.0;
    assert!((mean_ms - number(&report["tick_ms"]["mean"])).abs() < 0.001);
}

#[test]
fn a_profile_replaces_no_input_and_no_file_before_it_has_a_tick() {
    let folder = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("old.ron"), "Replay()").unwrap();
    for (flags, code) in [
        ("--profile old.ron --replay old.ron", 2),
        ("--profile old.ron --trace old.ron", 2),
        ("--profile old.ron --ticks 0", 0),
        ("--profile old.ron/inside", 1),
    ] {
        assert_eq!(run_in(&folder, flags).code, code, "{flags}");
        assert_eq!(read("old.ron"), "Replay()", "{flags}");
    }
    run_in(&folder, "--profile new --ticks 0");
    assert_eq!(json(&read("new")), json(r#"{"traceEvents": []}"#));
}

#[test]
fn a_failed_check_prints_the_result_and_its_reason() {
    let report = json(&run("--ticks 9 --json").stdout);
    let digest = report["digest"].as_str().unwrap();
    let passed = run(&format!("--ticks 9 --budget 1e9 --expect {}", digest.to_uppercase()));
    assert_eq!((passed.code, passed.stderr.as_str()), (0, ""));

    let wrong = "--expect 0123456789abcdef";
    for (flags, reasons) in [
        ("--budget 0", vec!["over the budget of 0 ms"]),
        (wrong, vec!["but 0123456789abcdef was expected"]),
        (&format!("--budget 0 {wrong}"), vec!["budget", digest]),
    ] {
        let failed = run(&format!("--ticks 9 --json {flags}"));
        assert_eq!(failed.code, 1, "{flags}");
        assert_eq!(json(&failed.stdout)["digest"], digest);
        assert!(reasons.iter().all(|reason| failed.stderr.contains(reason)), "{}", failed.stderr);
    }
    assert_eq!(run("--ticks 0 --budget 5").code, 1);
}

#[test]
fn a_closed_pipe_does_not_hide_a_failed_check() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let folder = TempDir::new().unwrap();
    let mut command = command(&folder, "--ticks 9 --budget 0");
    let status = command.stdout(writer).stderr(Stdio::null()).status().unwrap();
    assert_eq!(status.code(), Some(1));
}

#[test]
fn a_bad_budget_or_digest_is_a_usage_error() {
    for (flag, values, words) in [
        ("--budget", ["-1", "NaN", "inf", "4ms"], "milliseconds"),
        ("--expect", ["abc", "0123456789abcdeg", "+123456789abcdef", ""], "16 hexadecimal"),
    ] {
        for value in values {
            let Finished { code, stdout, stderr } = run(&format!("{flag} {value}"));
            assert_eq!((code, stdout.as_str()), (2, ""), "{flag} {value}");
            assert!(stderr.contains(words), "{stderr}");
        }
    }
}
