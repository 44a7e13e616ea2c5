//! `throng verify`: prove that the modes all play the same game.

use super::{Failure, ModeArgs, Outcome, WorldArgs, print, tell};
use crate::lab::Verification;
use crate::techniques::mode::Registry;

#[derive(clap::Args)]
pub struct Verify {
    /// How many ticks to compare [default: 600, or the whole replay]
    #[arg(long, value_name = "N")]
    ticks: Option<u32>,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    mode: ModeArgs,
}

impl Verify {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let mode = self.mode.given(registry)?;
        let (setup, replay) = self.world.open(registry)?;
        let ticks = self.ticks.unwrap_or(replay.length());
        let mut verification =
            Verification::new(&setup, &replay, mode, self.mode.settings.get(), registry);
        if let Err(difference) = (0..ticks).try_for_each(|_| verification.step()) {
            print(difference).ok();
            return Err(Failure::Check);
        }
        for rival in &verification.rivals {
            rival
                .sandbox
                .notices
                .iter()
                .take(1)
                .for_each(|notice| tell(format_args!("warning: {}: {notice}", rival.name)));
            print(format_args!("same as naive: {}", rival.name))?;
        }
        let world = &verification.reference.world;
        print(format_args!(
            "{}: {} mobs, {ticks} ticks, digest {}",
            world.level.key,
            world.mob_count(),
            world.digest()
        ))
    }
}
