//! Builds one answer into a program. Cargo builds the game once, and each answer then needs only one
//! call of the compiler. So a broken file cannot stop the other exercises.

use crate::Outcome;
use crate::exercise::{Details, Exercise, root, write};
use serde::Deserialize;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

const BUILD: &str = "build --release --lib --no-default-features";
/// Those that an answer may use.
const CRATES: [&str; 3] = ["throng", "lru", "rstar"];

/// The compiled game.
pub struct Library {
    compiler_flags: Vec<OsString>,
    /// Where programs are built. The system's temporary folder may not allow them to run.
    folder: PathBuf,
}

/// A line of `cargo build --message-format json`.
#[derive(Deserialize)]
struct Artifact {
    target: Target,
    filenames: Vec<PathBuf>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}

/// The source files of one answer's program, and then the program.
pub struct Workshop {
    folder: TempDir,
}

impl Library {
    pub fn build(with_window: bool) -> Outcome<Self> {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.current_dir(root()).stderr(Stdio::inherit());
        // The tests name the build that they have made already.
        let build = std::env::var("THRONG_LEARN_BUILD").unwrap_or(BUILD.to_owned());
        cargo.args(build.split(' ')).args(["--locked", "--message-format=json-render-diagnostics"]);
        if with_window {
            cargo.args(["--features", "window"]);
        }
        let output = cargo.output().map_err(|error| format!("cargo cannot be started: {error}"))?;
        if !output.status.success() {
            return Err("the game could not be built".to_owned());
        }

        let mut library = Self { compiler_flags: Vec::new(), folder: PathBuf::new() };
        for line in output.stdout.split(|&byte| byte == b'\n') {
            if let Ok(Artifact { target, filenames }) = serde_json::from_slice(line)
                && CRATES.contains(&target.name.as_str())
                && filenames[0].extension() == Some("rlib".as_ref())
            {
                library.add_crate(&target.name, &filenames[0]);
            }
        }
        Ok(library)
    }

    fn add_crate(&mut self, name: &str, file: &Path) {
        self.folder = file.with_file_name("");
        let mut named_file = OsString::from(format!("{name}="));
        named_file.push(file);
        let mut search_path = OsString::from("dependency=");
        search_path.push(&self.folder);
        self.compiler_flags.extend(["--extern".into(), named_file, "-L".into(), search_path]);
    }

    /// The answer is copied, so that the messages about it always give the same short path.
    pub fn workshop(&self, exercise: Exercise, answer: &[u8]) -> Outcome<Workshop> {
        let folder = TempDir::with_prefix_in("learn-", &self.folder);
        let folder = folder
            .map_err(|error| format!("{}: cannot be written: {error}", self.folder.display()))?;
        write(&folder.path().join(exercise.file()), answer)?;
        write(&folder.path().join("main.rs"), main_file(exercise))?;
        Ok(Workshop { folder })
    }

    pub fn compiler(&self, workshop: &Workshop) -> Command {
        let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.current_dir(workshop.folder.path()).args(&self.compiler_flags);
        rustc.args(["main.rs", "--edition=2024", "-Copt-level=3", "-Cstrip=debuginfo", "-o"]);
        rustc.arg(workshop.program());
        rustc
    }
}

impl Workshop {
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    pub fn program(&self) -> PathBuf {
        self.path().join("answer").with_extension(std::env::consts::EXE_EXTENSION)
    }
}

/// Without `unsafe`, an answer can neither run before the judge nor reach into it.
fn main_file(exercise: Exercise) -> String {
    let Details { technique, type_name, .. } = exercise.details();
    let file = exercise.file();
    format!(
        r#"#![forbid(unsafe_code)]
#[path = "{file}"]
mod {exercise};

fn main() -> std::process::ExitCode {{
    // `scripts/learn` needs a `pub struct {type_name}` that implements `Default`.
    let game = throng::Throng::new();
    game.with_{technique}::<{exercise}::{type_name}>("mine", include_str!("{file}")).run()
}}
"#
    )
}
