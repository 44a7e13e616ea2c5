//! `throng verify`: prove that the modes all play the same game.

use super::args::{ModeArgs, WorldArgs};
use super::output::{print_text_or_json, shell_path, warn};
use super::progress::ProgressBar;
use super::{Failure, Outcome};
use crate::content::{Problem, Tick, limits, one_line};
use crate::lab::{Fault, HARD_SCENES, HardScene, Replay, Verification, WorldChoice, watchdog};
use crate::measure::clock;
use crate::sim::Digest;
use crate::techniques::mode::{Mode, Registry};
use serde::Serialize;
use std::fmt;
use std::io::Write;

/// A check that takes longer than this shows its progress.
const PATIENCE_MS: f64 = 5000.0;

#[derive(clap::Args)]
pub struct VerifyArgs {
    /// Play one world for this many ticks, and not the hard scenes [default: 600, or the whole replay]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    ticks: Option<u32>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    mode: ModeArgs,
}

#[derive(Default, Serialize)]
struct Verdict {
    version: u32,
    same: bool,
    modes: Vec<String>,
    /// Those that were played to their end.
    games: Vec<PlayedGame>,
    failure: Option<FailureReport>,
}

#[derive(Serialize)]
struct PlayedGame {
    scene: Option<&'static str>,
    level: String,
    mobs: usize,
    ticks: Tick,
    digest: Digest,
}

#[derive(Serialize)]
struct FailureReport {
    scene: Option<&'static str>,
    tick: Tick,
    mode: String,
    message: String,
    /// A command that shows it in the window.
    play: Option<String>,
}

/// The games of one `verify`.
struct Session {
    verdict: Verdict,
    bar: ProgressBar,
    began: f64,
    ticks_played: Tick,
    all_ticks: Tick,
}

impl VerifyArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let modes = Vec::from_iter(self.mode.given(registry)?);
        let as_json = self.json;
        watchdog::start(move |scene, fault| {
            let failure = Some(FailureReport::new(scene, &fault, None));
            print_text_or_json(&Verdict { failure, ..Verdict::new() }, as_json).ok();
        });
        let is_one_world = self.ticks.is_some() || self.world.is_given();
        let verdict = if is_one_world {
            self.play_world(&modes, registry)?
        } else {
            self.play_hard_scenes(&modes, registry)?
        };
        let printed = print_text_or_json(&verdict, as_json);
        // The check has failed even if that cannot be printed.
        if verdict.same { printed } else { Err(Failure::Check) }
    }

    fn play_world(&self, modes: &[Mode], registry: &Registry) -> Outcome<Verdict> {
        let (setup, replay) = self.world.open(registry)?;
        let ticks = self.ticks.unwrap_or(replay.length());
        let mut verification =
            Verification::new(&setup, &replay, modes, self.mode.settings.get(), registry);
        let mut session = Session::new(ticks);
        let most_mobs = session.play(&mut verification, ticks, &replay)?;
        if most_mobs == 0 && session.verdict.failure.is_none() {
            let cause = format!("no mob appears in these {ticks} ticks, so nothing was verified");
            return Err(Problem::in_file(&setup.level.place, cause).into());
        }
        if session.verdict.failure.is_none()
            && let Err(fault) = verification.check_that_all_ran()
        {
            session.verdict.failure = Some(FailureReport::new(None, &fault, None));
        }
        for tested in &verification.tested_modes {
            if let Some(notice) = tested.sandbox.notices.first() {
                warn(format_args!("{}: {notice}", tested.name));
            }
        }
        Ok(session.finish())
    }

    fn play_hard_scenes(&self, modes: &[Mode], registry: &Registry) -> Outcome<Verdict> {
        let mut session = Session::new(HARD_SCENES.iter().map(|scene| scene.ticks).sum());
        for scene in &HARD_SCENES {
            let mut verification =
                scene.begin(WorldChoice::SEED, modes, self.mode.settings.get(), registry);
            session.play(&mut verification, scene.ticks, &Replay::default())?;
            if session.verdict.failure.is_some() {
                break;
            }
        }
        Ok(session.finish())
    }
}

impl Session {
    fn new(all_ticks: Tick) -> Self {
        let bar = ProgressBar::default();
        Self { verdict: Verdict::new(), bar, began: clock::now(), ticks_played: 0, all_ticks }
    }

    /// Adds the game or its failure to the verdict. Returns the most mobs that it had.
    fn play(
        &mut self,
        verification: &mut Verification,
        ticks: Tick,
        replay: &Replay,
    ) -> Outcome<usize> {
        let scene = verification.scene;
        self.verdict.modes =
            verification.tested_modes.iter().map(|mode| mode.name.clone()).collect();
        let mut most_mobs = 0;
        for _ in 0..ticks {
            if clock::ms_since(self.began) > PATIENCE_MS {
                self.bar
                    .show(self.ticks_played as f32 / self.all_ticks as f32, "comparing with naive");
            }
            self.ticks_played += 1;
            if let Err(fault) = verification.step() {
                let play = play_command(&fault, &verification.replay_of(&fault));
                self.verdict.failure = Some(FailureReport::new(scene, &fault, play));
                return Ok(most_mobs);
            }
            if let Some(difference) = replay.difference(&verification.reference.world) {
                self.bar.clear();
                return Err(Problem::new(difference).into());
            }
            most_mobs = most_mobs.max(verification.reference.world.mob_count());
        }
        let world = &verification.reference.world;
        let level = world.level.key.clone();
        let game =
            PlayedGame { scene, level, mobs: world.mob_count(), ticks, digest: world.digest() };
        self.verdict.games.push(game);
        Ok(most_mobs)
    }

    fn finish(mut self) -> Verdict {
        self.bar.clear();
        Verdict { same: self.verdict.failure.is_none(), ..self.verdict }
    }
}

/// Leaves the replay in the folder for temporary files. Without it, the verdict is still whole.
fn play_command(fault: &Fault, replay: &str) -> Option<String> {
    let program = std::env::args_os().next().filter(|_| cfg!(feature = "window"))?;
    let mut file =
        tempfile::Builder::new().prefix("throng-failure-").suffix(".ron").tempfile().ok()?;
    file.write_all(replay.as_bytes()).ok()?;
    let (_, path) = file.keep().ok()?;
    let [program, path] = [program.as_ref(), path.as_path()].map(shell_path);
    Some(format!("{program} play --replay {path} {}", fault.play_flags()))
}

impl Verdict {
    fn new() -> Self {
        Self { version: limits::REPORT_VERSION, ..Self::default() }
    }
}

impl FailureReport {
    fn new(scene: Option<&'static str>, fault: &Fault, play: Option<String>) -> Self {
        Self { scene, tick: fault.tick, mode: fault.mode.clone(), message: fault.to_string(), play }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(FailureReport { scene, message, play, .. }) = &self.failure {
            write!(f, "{message}")?;
            if let Some(HardScene { name, about, .. }) = scene.and_then(HardScene::named) {
                write!(f, "\nThe scene is {name:?}. {about}")?;
            }
            if let Some(play) = play {
                write!(f, "\nSee it: {play}")?;
            }
            return Ok(());
        }
        let mut lines: Vec<String> =
            self.modes.iter().map(|mode| format!("same as naive: {mode}")).collect();
        for PlayedGame { scene, level, mobs, ticks, digest } in &self.games {
            let name = one_line(scene.unwrap_or(level));
            lines.push(format!("{name}: {mobs} mobs, {ticks} ticks, digest {digest}"));
        }
        f.write_str(&lines.join("\n"))
    }
}
