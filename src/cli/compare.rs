//! `throng compare`: is one mode faster than another, or is it noise?

use super::progress::Bar;
use super::{Failure, Outcome, SettingsArgs, WorldArgs, parse_mode, print, tell, to_json};
use crate::lab::{Duel, Machine};
use crate::sandbox::Sandbox;
use crate::techniques::mode::Registry;

#[derive(clap::Args)]
pub struct Compare {
    /// The mode to compare against
    #[arg(long, value_name = "MODE", default_value = "naive")]
    a: String,
    /// The mode that the verdict is about
    #[arg(long, value_name = "MODE", default_value = "optimized")]
    b: String,
    /// About how long to measure
    #[arg(long, value_name = "N", default_value_t = Duel::SECONDS, value_parser = seconds)]
    seconds: f64,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl Compare {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let modes = [parse_mode(&self.a, registry)?, parse_mode(&self.b, registry)?];
        let (setup, replay) = self.world.open(registry)?;
        warn_of_a_debug_build();
        let start = Sandbox::headless(&setup, modes[0], self.settings.get());
        let mut duel = Duel::new(&start, modes, &replay).lasting(self.seconds);
        drop(start);
        let mut bar = Bar::default();
        let comparison = loop {
            bar.show(duel.progress(), "comparing");
            duel.advance(100.0);
            if let Some(comparison) = duel.result() {
                break comparison;
            }
        };
        bar.clear();
        comparison.notices.iter().for_each(|notice| tell(format_args!("warning: {notice}")));
        let printed = if self.json { print(to_json(&comparison)) } else { print(&comparison) };
        if comparison.same_game { printed } else { Err(Failure::Check) }
    }
}

pub fn warn_of_a_debug_build() {
    Machine::CAVEAT.iter().for_each(|caveat| tell(format_args!("warning: {caveat}")));
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.ok_or("expected a number of seconds from 0.01 to 3600")
}
