//! The command line: one file for each command, and here what they share.

mod check;
mod compare;
#[cfg(not(target_arch = "wasm32"))]
mod import;
mod list;
#[cfg(not(target_arch = "wasm32"))]
mod new;
mod play;
mod progress;
mod route;
mod run;
mod soak;
mod sweep;
mod verify;

use crate::content::{Problem, Problems, files::Place};
use crate::lab::{Replay, WorldChoice};
use crate::sim::Setup;
use crate::techniques::mode::{Mode, Registry, Settings};
use clap::{Args, Parser, Subcommand};
use std::io::{self, Write};
use std::{fmt::Display, num::NonZeroUsize, path::PathBuf, process::ExitCode};

/// A sandbox game that switches five optimizations on and off while it runs.
///
/// Without a command, it plays.
#[derive(Parser)]
#[command(name = "throng", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    play: play::Play,
}

#[derive(Subcommand)]
enum Command {
    /// Play in a window
    Play(play::Play),
    /// Play without a window, and report what it cost
    Run(run::Run),
    /// Prove that the modes all play the same game
    Verify(verify::Verify),
    /// Time two modes on the same ticks, and say whether they differ
    Compare(compare::Compare),
    /// Time modes at rising mob counts, and chart them
    Sweep(sweep::Sweep),
    /// Play at random for hours of game time, and check that nothing leaks
    Soak(soak::Soak),
    /// Print the cost of the shortest route between pairs of cells
    Route(route::Route),
    /// Report every problem in packs, levels, replays, images and clips
    Check(check::Check),
    /// List the levels, species, modes and counters
    List(list::List),
    /// Start a pack of your own
    #[cfg(not(target_arch = "wasm32"))]
    New(new::New),
    /// Turn a Moving AI or Tiled map into a level
    #[cfg(not(target_arch = "wasm32"))]
    Import(import::Import),
}

/// Why a command did not succeed.
enum Failure {
    BadInput(Problems),
    Usage(String),
    /// A check failed, and the command has said how.
    Check,
    /// Whoever read the output has had enough.
    PipeClosed,
}

type Outcome<T = ()> = Result<T, Failure>;

pub fn main(registry: Registry) -> ExitCode {
    #[cfg(target_arch = "wasm32")]
    crate::app::web::show_panics();
    #[cfg(not(target_arch = "wasm32"))]
    let cli = Cli::parse();
    #[cfg(target_arch = "wasm32")]
    let Ok(cli) = Cli::try_parse_from(crate::app::web::arguments()).map_err(tell) else {
        return ExitCode::from(2);
    };
    let outcome = match cli.command {
        None => cli.play.run(&registry),
        Some(Command::Play(command)) => command.run(&registry),
        Some(Command::Run(command)) => command.run(&registry),
        Some(Command::Verify(command)) => command.run(&registry),
        Some(Command::Compare(command)) => command.run(&registry),
        Some(Command::Sweep(command)) => command.run(&registry),
        Some(Command::Soak(command)) => command.run(&registry),
        Some(Command::Route(command)) => command.run(&registry),
        Some(Command::Check(command)) => command.run(&registry),
        #[cfg(not(target_arch = "wasm32"))]
        Some(Command::New(command)) => command.run(),
        Some(Command::List(command)) => command.run(&registry),
        #[cfg(not(target_arch = "wasm32"))]
        Some(Command::Import(command)) => command.run(),
    };
    match outcome {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Check) => ExitCode::FAILURE,
        Err(Failure::BadInput(problems)) => {
            tell(problems);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            tell(format_args!("error: {message}"));
            ExitCode::from(2)
        }
    }
}

/// Prints a result. Unlike `println!`, it does not panic when the pipe is closed.
fn print(result: impl Display) -> Outcome {
    writeln!(io::stdout(), "{result}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::PipeClosed,
        _ => Problem::new(format!("standard output cannot be written: {error}")).into(),
    })
}

/// Prints progress, a warning or an error.
fn tell(message: impl Display) {
    #[cfg(not(target_arch = "wasm32"))]
    writeln!(io::stderr(), "{message}").ok();
    #[cfg(target_arch = "wasm32")]
    crate::app::web::tell(message);
}

fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string_pretty(value).expect("a report is plain data with text for keys")
}

impl<T: Into<Problems>> From<T> for Failure {
    fn from(problems: T) -> Self {
        Self::BadInput(problems.into())
    }
}

#[derive(Args)]
struct WorldArgs {
    #[command(flatten)]
    choice: WorldChoice,
    /// Take inputs from a replay; the flags above override its head
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
}

impl WorldArgs {
    /// A slip of the hand must not turn a level or a replay into a report.
    fn protect(&self, setup: &Setup, outputs: &[&Option<PathBuf>]) -> Outcome {
        let resolved = |path: &PathBuf| {
            Place::Disk(std::path::absolute(path).unwrap_or(path.clone())).resolved()
        };
        let mut taken =
            Vec::from_iter(self.replay.iter().map(resolved).chain([setup.level.place.resolved()]));
        // A device or a pipe may be named twice.
        for path in
            outputs.iter().copied().flatten().filter(|path| path.is_file() || !path.exists())
        {
            if taken.contains(&resolved(path)) {
                let cause = "is read or written by this command already; choose another name";
                return Err(Failure::Usage(format!("{} {cause}", path.display())));
            }
            taken.push(resolved(path));
        }
        Ok(())
    }

    fn open(&self, registry: &Registry) -> Outcome<(Setup, Replay)> {
        Ok(match &self.replay {
            Some(path) => Replay::open(path, &self.choice, registry)?,
            None => (self.choice.open()?, Replay::default()),
        })
    }
}

#[derive(Args)]
#[command(next_help_heading = "Mode")]
struct ModeArgs {
    /// naive, optimized or tuned, then any technique=variant, as in naive,search=tracker [default: optimized]
    #[arg(long)]
    mode: Option<String>,
    #[command(flatten)]
    settings: SettingsArgs,
}

#[derive(Args)]
struct SettingsArgs {
    /// The alpha cache's capacity, in graphics
    #[arg(long, value_name = "N", default_value_t = Settings::default().cache)]
    cache: NonZeroUsize,
    /// The most threads that search=grid may use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl ModeArgs {
    fn given(&self, registry: &Registry) -> Outcome<Option<Mode>> {
        self.mode.as_deref().map(|text| parse_mode(text, registry)).transpose()
    }

    fn mode(&self, registry: &Registry) -> Outcome<Mode> {
        Ok(self.given(registry)?.unwrap_or(Mode::OPTIMIZED))
    }
}

impl SettingsArgs {
    fn get(&self) -> Settings {
        Settings { cache: self.cache, threads: self.threads }
    }
}

fn parse_mode(text: &str, registry: &Registry) -> Outcome<Mode> {
    registry.parse(text).map_err(|cause| Failure::Usage(format!("invalid mode {text:?}: {cause}")))
}
