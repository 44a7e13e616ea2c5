//! Times two searches in the web page. It needs Chromium, Node.js and npm.

use crate::table::{figure, print_header, print_row};
use crate::targets::Targets;
use std::process::{Command, Stdio};

/// Builds the page, and prints the search's ms a tick for each mode, one on a line.
const SCRIPT: &str = "scripts/web >&2 && scripts/with-chromium node web/bench.js optimized tuned";

pub fn run(targets: &mut Targets) {
    let Some([tracker, tuned]) = measure() else {
        println!("\nThe browser was not measured.");
        return;
    };
    print_header("Search in Chromium, on `field` with 100,000 mobs", &["search", "mean ms a tick"]);
    print_row("tracker", [figure(tracker)]);
    print_row("shortlists", [figure(tuned)]);
    targets.at_least("browser, field 100,000: tracker ÷ shortlists", 3.0, tracker / tuned);
}

/// The script reports its own errors.
fn measure() -> Option<[f64; 2]> {
    let mut command = Command::new("bash");
    command.args(["-c", SCRIPT]).current_dir(env!("CARGO_MANIFEST_DIR")).stderr(Stdio::inherit());
    let printed = String::from_utf8(command.output().ok()?.stdout).ok()?;
    let times: Vec<f64> = printed.lines().filter_map(|line| line.parse().ok()).collect();
    times.try_into().ok()
}
