//! Ctrl+C, in the commands that have no window.

#![cfg(unix)]

use crate::process::{Process, wait_for};
use serde_json::Value;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::Command;
use tempfile::TempDir;

const THRONG: &str = env!("CARGO_BIN_EXE_throng");
const ENDLESS_RUN: &str =
    "run --mobs 20 --ticks 4000000000 --json --trace trace --state state --profile profile";
const SIGTERM: i32 = 15;

struct Running {
    process: Process,
    folder: TempDir,
}

impl Running {
    fn start(folder: TempDir, arguments: &str) -> Self {
        Self::start_with(Command::new(THRONG), folder, arguments)
    }

    fn start_with(mut command: Command, folder: TempDir, arguments: &str) -> Self {
        command.args(arguments.split_whitespace()).current_dir(&folder);
        Self { process: Process::start(&folder, &mut command), folder }
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap_or_default()
    }

    fn wait_for_text(&self, file: &str, text: &str) {
        wait_for(text, || self.read(file).find(text));
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn an_interrupted_run_finishes_its_files_and_reports_the_ticks_that_it_played() {
    for signal in ["INT", "TERM", "HUP"] {
        let mut run = Running::start(TempDir::new().unwrap(), ENDLESS_RUN);
        run.wait_for_text("trace", "\n");
        run.process.signal(signal);
        assert_eq!(run.process.wait_for_end().code(), Some(130), "{signal}");

        let report = json(&run.read("stdout"));
        let trace: Vec<Value> = run.read("trace").lines().map(json).collect();
        assert_eq!(report["ticks"], trace.len());
        assert_eq!(report["digest"], trace.last().unwrap()["digest"]);
        assert!(json(&run.read("state"))["entities"].is_array());
        let profile = json(&run.read("profile"));
        let events = profile["traceEvents"].as_array().unwrap();
        assert_eq!(events.iter().filter(|event| event["name"] == "tick").count(), trace.len());
        let warning = format!("warning: interrupted after {} of 4000000000 ticks\n", trace.len());
        assert_eq!(run.read("stderr"), warning);
    }
}

#[test]
fn a_run_under_nohup_goes_on_when_its_terminal_closes() {
    let mut nohup = Command::new("nohup");
    nohup.arg(THRONG);
    let run = Running::start_with(nohup, TempDir::new().unwrap(), ENDLESS_RUN);
    run.wait_for_text("trace", "\n");
    run.process.signal("HUP");
    let later = run.read("trace").lines().count() + 100;
    run.wait_for_text("trace", &format!("\"tick\":{later},"));
}

#[test]
fn a_second_ctrl_c_ends_a_run_that_cannot_finish() {
    let folder = TempDir::new().unwrap();
    // Writing to a pipe that nobody reads waits for ever.
    assert!(Command::new("mkfifo").arg(folder.path().join("state")).status().unwrap().success());
    let mut run = Running::start(folder, ENDLESS_RUN);
    run.wait_for_text("trace", "\n");
    assert_eq!(run.process.interrupt_until_it_ends().code(), Some(130));
    assert_eq!(run.read("stdout"), "");
}

#[test]
fn an_old_trace_is_replaced_by_the_first_line_and_not_before() {
    let old = "old\n".repeat(1000);
    for (ticks, lines_left) in [(0, 1000), (1, 1)] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("trace"), &old).unwrap();
        let mut run = Running::start(folder, &format!("run --ticks {ticks} --trace trace"));
        assert!(run.process.wait_for_end().success());
        assert_eq!(run.read("trace").lines().count(), lines_left);
    }
}

#[test]
fn the_first_signal_ends_a_command_that_has_nothing_to_finish() {
    let mut running = Running::start(TempDir::new().unwrap(), "soak --minutes 10000");
    running.wait_for_text("stderr", "%");
    // It is handled together with Ctrl+C, which a test in the background would ignore.
    running.process.signal("TERM");
    assert_eq!(running.process.wait_for_end().signal(), Some(SIGTERM));
}

#[test]
fn an_interrupted_sweep_keeps_the_counts_that_it_finished_and_marks_them_as_partial() {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("short.ron"), "Replay(ticks: 20)").unwrap();
    let arguments = "sweep --out out --counts 20,1000,1500,1800,2000 --modes naive --seconds 3600 \
                     --replay short.ron --slowest 9000";
    let mut sweep = Running::start(folder, arguments);
    sweep.wait_for_text("stderr", "1,000 mobs");
    sweep.process.signal("TERM");
    assert_eq!(sweep.process.wait_for_end().code(), Some(130));

    let results = json(&sweep.read("out/results.json"));
    assert_eq!(results["partial"], true);
    let points = results["scenes"][0]["lines"][0]["points"].as_array().unwrap();
    assert!(points[0]["mobs"] == 20 && points.len() < 5);
    assert!(sweep.read("out/results.csv").ends_with(",1\n"));
    for file in ["stdout", "out/report.html"] {
        assert!(sweep.read(file).contains("results are partial"), "{file}");
    }
}
