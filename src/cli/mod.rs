//! The command line. This file parses it and sets the exit code, and each command has its own file.

mod advise;
mod args;
#[cfg(not(target_arch = "wasm32"))]
mod bundle;
#[cfg(feature = "window")]
mod check;
mod compare;
mod gate;
#[cfg(feature = "import")]
mod import;
#[cfg(not(target_arch = "wasm32"))]
mod judge;
#[cfg(all(feature = "window", any(target_arch = "wasm32", test)))]
mod link;
mod list;
#[cfg(feature = "import")]
mod new;
mod output;
#[cfg(feature = "window")]
mod play;
mod progress;
#[cfg(not(target_arch = "wasm32"))]
mod queries;
#[cfg(not(target_arch = "wasm32"))]
mod route;
mod run;
mod soak;
mod sweep;
#[cfg(not(target_arch = "wasm32"))]
mod verify;

use crate::content::{Problems, one_line};
use crate::lab::interrupt;
use crate::techniques::mode::Registry;
use clap::{Parser, Subcommand};
use output::eprint;
use std::process::ExitCode;

/// The exit code for a wrong command line. clap uses the same one.
const USAGE_ERROR: u8 = 2;

/// A sandbox game that switches five optimizations on and off while it runs.
///
/// Without a command, it plays.
#[derive(Parser)]
#[command(name = "throng", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[cfg(feature = "window")]
    #[command(flatten)]
    play: play::PlayArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Play in a window
    #[cfg(feature = "window")]
    Play(play::PlayArgs),
    /// Play without a window, and report what it cost
    Run(run::RunArgs),
    /// Prove that the modes all play the same game
    #[cfg(not(target_arch = "wasm32"))]
    Verify(verify::VerifyArgs),
    /// Mark an exercise; `scripts/learn` calls this
    #[cfg(not(target_arch = "wasm32"))]
    #[command(hide = true)]
    Judge(judge::JudgeArgs),
    /// Say which optimization to do first in your game, and when you can stop
    Advise(advise::AdviseArgs),
    /// Time two modes on the same ticks, and say whether they differ
    Compare(compare::CompareArgs),
    /// Time modes at rising mob counts, and chart them
    Sweep(sweep::SweepArgs),
    /// Play at random for hours of game time, and check that nothing leaks
    Soak(soak::SoakArgs),
    /// Print the cost of the shortest route between pairs of cells
    #[cfg(not(target_arch = "wasm32"))]
    Route(route::RouteArgs),
    /// Report every problem in packs, bundles, levels, replays, images and clips
    #[cfg(feature = "window")]
    Check(check::CheckArgs),
    /// List the levels, species, modes and counters
    List(list::ListArgs),
    /// Put a pack and a replay into one zip, to hand them over
    #[cfg(not(target_arch = "wasm32"))]
    Bundle(bundle::BundleArgs),
    /// Start a pack of your own
    #[cfg(feature = "import")]
    New(new::NewArgs),
    /// Turn other programs' maps and sheets into levels and species
    #[cfg(feature = "import")]
    Import(import::ImportArgs),
}

/// Why a command did not succeed.
enum Failure {
    BadInput(Problems),
    Usage(String),
    /// A check failed, and the command has said how.
    Check,
    /// The program that read the output has closed it, as `head` does.
    PipeClosed,
    /// Ctrl+C ended the command early, and it has said so.
    Interrupted,
}

type Outcome<T = ()> = Result<T, Failure>;

#[cfg(not(target_arch = "wasm32"))]
pub fn main(registry: Registry) -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command {
        Some(command) => command.run(&registry),
        #[cfg(feature = "window")]
        None => cli.play.run(&registry, Vec::new()),
        #[cfg(not(feature = "window"))]
        None => Err(Failure::Usage("this build has no window; `--help` lists its commands".into())),
    };
    exit_code(outcome)
}

#[cfg(target_arch = "wasm32")]
pub fn main(registry: Registry) -> ExitCode {
    use crate::app::web;
    web::show_panics();
    let outcome = match link::Link::parse(&web::parameters()) {
        Ok(link) => link.args.run(&registry, link.warnings),
        Err(message) => {
            web::tell(message);
            return ExitCode::from(USAGE_ERROR);
        }
    };
    let cause = match outcome {
        Err(Failure::BadInput(problems)) => problems.to_string(),
        Err(Failure::Usage(message)) => message,
        _ => return ExitCode::SUCCESS,
    };
    web::tell(format_args!("The link cannot be opened: {}", cause.trim_start_matches("error: ")));
    ExitCode::FAILURE
}

impl CliCommand {
    fn run(self, registry: &Registry) -> Outcome {
        match self {
            #[cfg(feature = "window")]
            Self::Play(args) => args.run(registry, Vec::new()),
            Self::Run(args) => args.run(registry),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Verify(args) => args.run(registry),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Judge(args) => args.run(registry),
            Self::Advise(args) => args.run(registry),
            Self::Compare(args) => args.run(registry),
            Self::Sweep(args) => args.run(registry),
            Self::Soak(args) => args.run(registry),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Route(args) => args.run(registry),
            #[cfg(feature = "window")]
            Self::Check(args) => args.run(registry),
            Self::List(args) => args.run(registry),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Bundle(args) => args.run(registry),
            #[cfg(feature = "import")]
            Self::New(args) => args.run(),
            #[cfg(feature = "import")]
            Self::Import(args) => args.run(),
        }
    }
}

/// Also prints the error, if the command has not done so.
fn exit_code(outcome: Outcome) -> ExitCode {
    match outcome {
        Ok(()) | Err(Failure::PipeClosed) => ExitCode::SUCCESS,
        Err(Failure::Check) => ExitCode::FAILURE,
        Err(Failure::Interrupted) => ExitCode::from(interrupt::EXIT_CODE),
        Err(Failure::BadInput(problems)) => {
            eprint(problems);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            eprint(format_args!("error: {}", one_line(message)));
            ExitCode::from(USAGE_ERROR)
        }
    }
}

impl<T: Into<Problems>> From<T> for Failure {
    fn from(problems: T) -> Self {
        Self::BadInput(problems.into())
    }
}
