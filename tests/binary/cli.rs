//! `run` and `verify`, as a script sees them: output, files and exit status.

use serde_json::{Value, json};
use std::process::{Command, Output, Stdio};
use std::{fs, path::Path};

const THRONG: &str = env!("CARGO_BIN_EXE_throng");
const SENTRY: &str = "--level tests/cases/sentry.ron";

/// The words of `line`, and then `paths`, which may hold spaces.
fn command(line: &str, paths: &[&Path]) -> Command {
    let mut command = Command::new(THRONG);
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(line.split_whitespace()).args(paths);
    command
}

#[derive(Debug, PartialEq)]
struct Finished {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn finish(command: &mut Command) -> Finished {
    let Output { status, stdout, stderr } = command.output().unwrap();
    Finished {
        code: status.code(),
        stdout: String::from_utf8(stdout).unwrap(),
        stderr: String::from_utf8(stderr).unwrap(),
    }
}

/// What a command prints. It must succeed, and print no error or warning.
fn output(line: &str, paths: &[&Path]) -> String {
    let Finished { code, stdout, stderr } = finish(&mut command(line, paths));
    assert_eq!(code, Some(0), "{line}: {stderr}");
    assert_eq!(stderr, "", "{line}");
    stdout
}

fn report(flags: &str) -> Value {
    serde_json::from_str(&output(&format!("run --json {flags}"), &[])).unwrap()
}

/// What `run` writes to the file whose flag ends `flags`.
fn written(flags: &str, paths: &[&Path]) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.json");
    output(&format!("run {flags}"), &[&[file.as_path()], paths].concat());
    fs::read_to_string(file).unwrap()
}

fn lines(trace: &str) -> Vec<Value> {
    trace.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_json_report_has_every_documented_key() {
    let report = report("--mobs 400 --seed 3 --ticks 20 --mode naive,search=tracker");
    for (key, value) in [
        ("level", json!("meadow")),
        ("seed", json!(3)),
        ("ticks", json!(20)),
        ("mobs", json!(400)),
        (
            "mode",
            json!({"search": "tracker", "hover": "naive", "sound": "naive", "paths": "naive", "packets": "naive", "collector": "full", "threads": "off"}),
        ),
    ] {
        assert_eq!(report[key], value);
    }
    let digest = report["digest"].as_str().unwrap();
    assert!(digest.len() == 16 && u64::from_str_radix(digest, 16).is_ok());
    assert!(report["allocations"].as_u64() > Some(0));
    for technique in ["search", "hover", "sound", "paths", "packets"] {
        let phase = &report["phases"][technique];
        assert!(phase["allocations"].is_u64() && phase["bytes"].is_u64());
        for times in [&phase["ms"], &report["tick_ms"]] {
            let [mean, median, p99, max] =
                ["mean", "median", "p99", "max"].map(|key| times[key].as_f64().unwrap());
            assert!(mean <= max && median <= p99 && p99 <= max, "{times}");
        }
    }
    let counters = "search.checks search.upkeep search.enters search.exits hover.readbacks \
        cache.hits cache.loads cache.evictions cache.forced cache.entries cache.bytes \
        sound.requested sound.played sound.throttled sound.dropped sound.created sound.reused \
        sound.expired sound.voices paths.searches packets.decoded packets.bytes";
    for key in counters.split_whitespace() {
        assert!(report["counters"][key].is_u64(), "{key}");
    }
}

#[test]
fn the_digest_follows_the_seed_and_the_scope_but_not_the_mode() {
    let digest = |flags: &str| report(&format!("--mobs 150 --ticks 120 {flags}"))["digest"].clone();
    let usual = digest("");
    for flags in ["--mode naive", "--mode tuned --threads 3", "--cache 1", "--seed 7"] {
        assert_eq!(digest(flags), usual, "{flags}");
    }
    for flags in ["--seed 8", "--scope player", "--scope off"] {
        assert_ne!(digest(flags), usual, "{flags}");
    }
}

#[test]
fn warm_up_ticks_are_played_first_and_left_out_of_the_figures() {
    let flags = "--level tests/cases/nineteen.ron --mode naive,hover=cached";
    let whole = report(&format!("{flags} --ticks 15"));
    let warmed = report(&format!("{flags} --warmup 5 --ticks 10"));
    assert_eq!(warmed["digest"], whole["digest"]);
    let figures = |report: &Value| {
        ["search.checks", "cache.loads", "cache.entries"].map(|key| report["counters"][key].clone())
    };
    assert_eq!(figures(&whole), [15 * 342, 1, 1]);
    assert_eq!(figures(&warmed), [10 * 342, 0, 1]);
}

#[test]
fn the_state_file_describes_every_entity() {
    let state: Value =
        serde_json::from_str(&written(&format!("{SENTRY} --ticks 1 --state"), &[])).unwrap();
    assert_eq!(state["hostile"], json!([["player", "watch"]]));
    let [player, sentry] = &state["entities"].as_array().unwrap()[..] else { panic!("{state}") };
    assert_eq!([&player["player"], &player["sees"]], [&json!(true), &Value::Null]);
    let expected = json!({
        "id": 1, "player": false, "species": "sentry", "faction": "watch", "x": 10.5, "y": 2.5,
        "facing": [1.0, 0.0], "alive": true, "stealth": false, "view_distance": 8.0,
        "view_angle": 60.0, "auto_aggro": 2.0, "sees": 0, "mirrored": false,
        "rect": [10.0, 1.625, 1.0, 1.0],
    });
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&sentry[key], value, "{key}");
    }
}

#[test]
fn the_trace_has_a_line_for_each_tick_with_its_own_counters_and_the_label() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("replay.ron");
    let commands = r#"[(2, Cursor(10.5, 2.2)), (3, Mode("optimized")), (4, Cursor(20, 2))]"#;
    fs::write(&replay, format!("Replay(commands: {commands})")).unwrap();
    let flags = format!("{SENTRY} --mode naive --ticks 5 --trace");
    let trace = lines(&written(&flags, &[Path::new("--replay"), &replay]));
    let column =
        |pointer: &str| Value::from_iter(trace.iter().map(|line| line.pointer(pointer).cloned()));
    assert_eq!(column("/tick"), json!([0, 1, 2, 3, 4]));
    assert_eq!(column("/hover"), json!([null, null, 1, 1, null]));
    assert_eq!(column("/counters/hover.readbacks"), json!([0, 0, 1, 0, 0]));
    assert_eq!(trace[4]["digest"], report(&format!("{SENTRY} --ticks 5"))["digest"]);
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2_and_neither_prints_a_result() {
    for (line, status, cause) in [
        ("run --level medow", 1, "meadow"),
        ("run --level missing.ron", 1, "missing.ron"),
        ("run --replay missing.ron", 1, "missing.ron"),
        ("run --pack missing", 1, "no such folder"),
        ("run --level Cargo.toml", 1, "Cargo.toml:1"),
        ("run --ticks 1 --state Cargo.toml/state.json", 1, "cannot be written"),
        ("run --ticks 1 --trace Cargo.toml/trace.json", 1, "cannot be written"),
        ("verify --level medow", 1, "meadow"),
        ("run --mode naive,search=trackr", 2, "tracker"),
        ("verify --mode fast", 2, "fast"),
        ("run --ticks many", 2, "--ticks"),
        ("run --cache 0", 2, "--cache"),
        ("run --mobs 99999999", 2, "--mobs"),
        ("run --scope all", 2, "everyone"),
        ("--step 2", 2, "no lesson"),
        ("--lesson hover --step 0", 2, "--step"),
        ("dance", 2, "dance"),
    ] {
        let Finished { code, stdout, stderr } = finish(&mut command(line, &[]));
        assert_eq!(code, Some(status), "{line}");
        assert_eq!(stdout, "", "{line}");
        assert!(stderr.starts_with("error") && stderr.contains(cause), "{line}: {stderr}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    for line in ["run --ticks 1", "run --ticks 1 --json", "verify --ticks 1", "list"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let finished = finish(command(line, &[]).stdout(writer).stderr(Stdio::piped()));
        let quiet = Finished { code: Some(0), stdout: String::new(), stderr: String::new() };
        assert_eq!(finished, quiet, "{line}");
    }
}

#[test]
fn verify_tries_every_variant_and_random_switching_or_only_the_mode_given() {
    let all = output(&format!("verify {SENTRY} --replay tests/cases/sentry-replay.ron"), &[]);
    for rival in ["search=rtree", "tuned", "hover=naive", "packets=naive", "random switching"] {
        assert!(all.contains(rival), "{all}");
    }
    let one = output("verify --mobs 100 --ticks 60 --mode tuned", &[]);
    let digest = report("--mobs 100 --ticks 60")["digest"].clone();
    let digest = digest.as_str().unwrap();
    assert_eq!(one, format!("same as naive: tuned\nmeadow: 100 mobs, 60 ticks, digest {digest}\n"));
}

#[test]
#[cfg(target_os = "linux")]
fn doubling_the_mobs_under_a_cap_on_memory_ends_in_the_trackers_budget_message() {
    let folder = tempfile::tempdir().unwrap();
    let replay = folder.path().join("doubling.ron");
    let doublings: String = (1..=6).map(|i| format!("({i}, Mobs({})),", 600 << i)).collect();
    fs::write(&replay, format!("Replay(commands: [{doublings}])")).unwrap();
    let capped =
        r#"ulimit -v 1000000 && exec "$0" run --json --threads 1 --ticks 22 --replay "$1""#;
    let Finished { code, stdout, stderr } =
        finish(Command::new("sh").args(["-c", capped, THRONG]).arg(replay));
    assert_eq!(code, Some(0), "{stderr}");
    assert!(stderr.contains("search=tracker would pass its memory budget"), "{stderr}");
    let report: Value = serde_json::from_str(&stdout).unwrap();
    assert_eq!(
        [&report["mobs"], &report["mode"]["search"]],
        [&json!(38_400), &json!("shortlists")]
    );
}
