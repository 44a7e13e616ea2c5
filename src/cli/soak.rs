//! `throng soak`: play at random for hours of game time, and see that nothing grows or disagrees.

use super::progress::Bar;
use super::{Failure, ModeArgs, Outcome, print, to_json};
use crate::content::TICKS_PER_SECOND;
use crate::lab::{self, WorldChoice};
use crate::techniques::mode::Registry;

#[derive(clap::Args)]
pub struct Soak {
    /// How long to play, in game time
    #[arg(long, value_name = "N", default_value_t = 120)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=7 * 24 * 60))]
    minutes: u32,
    /// Print the readings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    world: WorldChoice,
    #[command(flatten)]
    mode: ModeArgs,
}

impl Soak {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let home = (self.mode.mode(registry)?, self.mode.settings.get());
        let soak =
            lab::Soak::new(&self.world, home, registry, self.minutes * 60 * TICKS_PER_SECOND)?;
        let mut bar = Bar::default();
        let log = soak.run(&mut |share| bar.show(share, "soaking"));
        bar.clear();
        let log = log?;
        let printed = if self.json { print(to_json(&log)) } else { print(&log) };
        if log.faults.is_empty() { printed } else { Err(Failure::Check) }
    }
}
