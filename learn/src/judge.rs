//! Compiles one answer, and has the judge in it mark it. `src/cli/judge.rs` is the other side.

use crate::build::{Library, Workshop};
use crate::exercise::Exercise;
use crate::{Outcome, progress};
use std::fs::{self, File};
use std::io::Write;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

/// For the compiler, and for each seed. The judge's own watchdog stops a loop much sooner.
const MOST_SECONDS: u64 = 180;
const NAPS_PER_SECOND: u64 = 50;

pub enum Verdict {
    Passed,
    /// With the reason.
    Failed(String),
}

#[derive(Clone, Copy)]
pub enum Audience<'a> {
    /// They see all that the compiler and the judge print.
    Student,
    Lecturer {
        seeds: &'a [u64],
    },
}

pub fn judge(
    library: &Library,
    exercise: Exercise,
    answer: &[u8],
    audience: Audience,
) -> Outcome<Verdict> {
    let workshop = library.workshop(exercise, answer)?;
    if let Some(reason) = compile(library, &workshop, audience)? {
        return Ok(Verdict::Failed(reason));
    }

    let mut command = Command::new(workshop.program());
    command.args(["judge", &exercise.to_string()]).stdin(Stdio::piped());
    let mut seconds = MOST_SECONDS;
    match audience {
        Audience::Student => {
            let replay = progress::path("mistake.ron");
            let here = std::env::current_dir().unwrap_or_default();
            command.arg("--replay-to").arg(replay.strip_prefix(here).unwrap_or(&replay));
        }
        Audience::Lecturer { seeds } => {
            command.args(seeds.iter().map(|seed| format!("--seed={seed}")));
            command.current_dir(workshop.path()).stdout(Stdio::null()).stderr(Stdio::null());
            seconds *= seeds.len().max(1) as u64;
        }
    }

    // A random name. The file is removed again, so the answer cannot find it in the folder.
    let secret = tempfile::Builder::new().rand_bytes(24).tempfile_in(workshop.path());
    let verdict_file = secret.map_err(|error| error.to_string())?.path().to_owned();
    let mut child = start(&mut command)?;
    if let Some(mut input) = child.stdin.take() {
        write!(input, "{}", verdict_file.display()).ok();
    }
    let status = wait(child, seconds)?;
    let reason = match (fs::read_to_string(verdict_file), status) {
        (Ok(reason), _) if reason.is_empty() => return Ok(Verdict::Passed),
        (Ok(reason), _) => return Ok(Verdict::Failed(reason)),
        (Err(_), None) => {
            format!("It was stopped after {seconds} seconds. Look for an endless loop.")
        }
        (Err(_), Some(status)) if status.code().is_some() => {
            format!("It ended the program before the judge had finished ({status}).")
        }
        (Err(_), Some(status)) => format!("It crashed ({status}). Endless recursion does that."),
    };
    if matches!(audience, Audience::Student) {
        crate::print(&reason);
    }
    Ok(Verdict::Failed(reason))
}

/// Returns why it does not compile, if it does not.
pub fn compile(
    library: &Library,
    workshop: &Workshop,
    audience: Audience,
) -> Outcome<Option<String>> {
    let mut compiler = library.compiler(workshop);
    let log = workshop.path().join("compiler.log");
    if matches!(audience, Audience::Lecturer { .. }) {
        let file = File::create(&log).map_err(|error| format!("{}: {error}", log.display()))?;
        compiler.args(["--error-format=short", "-Awarnings"]).stderr(file);
    }
    let Some(status) = wait(start(&mut compiler)?, MOST_SECONDS)? else {
        return Ok(Some(format!("The compiler was stopped after {MOST_SECONDS} seconds.")));
    };
    let messages = fs::read_to_string(log).unwrap_or_default();
    let first_error = messages.lines().next().unwrap_or_default();
    Ok((!status.success()).then(|| format!("It does not compile. {first_error}")))
}

pub fn start(command: &mut Command) -> Outcome<Child> {
    let program = command.get_program().display().to_string();
    command.spawn().map_err(|error| format!("{program} cannot be started: {error}"))
}

/// `None` if it had to be stopped.
fn wait(mut child: Child, seconds: u64) -> Outcome<Option<ExitStatus>> {
    for _ in 0..seconds * NAPS_PER_SECOND {
        if let Some(status) = child.try_wait().map_err(|error| error.to_string())? {
            return Ok(Some(status));
        }
        std::thread::sleep(Duration::from_millis(1000 / NAPS_PER_SECOND));
    }
    child.kill().and_then(|()| child.wait()).map_err(|error| error.to_string())?;
    Ok(None)
}
