//! `throng advise`: what should I do first, and when can I stop?

use super::args::{SettingsArgs, WorldArgs, parse_mode, parse_seconds};
use super::gate::parse_budget;
use super::output::{print_text_or_json, warn_of_a_debug_build};
use super::progress::ProgressBar;
use super::{Failure, Outcome};
use crate::lab::Adviser;
use crate::techniques::mode::Registry;

#[derive(clap::Args)]
pub struct AdviseArgs {
    /// The mode that is most like your own game
    #[arg(long, value_name = "MODE", default_value = "naive")]
    from: String,
    /// The longest that a tick may take; the default leaves three quarters of a frame for the rest
    #[arg(long, value_name = "MS", default_value_t = 4.0, value_parser = parse_budget)]
    budget: f64,
    /// About how long to measure; a replay is always played whole, at least three times
    #[arg(long, value_name = "N", default_value_t = 15.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Print the advice as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl AdviseArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let from = parse_mode(&self.from, registry)?;
        let (setup, replay) = self.world.open(registry)?;
        warn_of_a_debug_build();
        let left_recording = self.world.left_recording(registry)?;
        let mut bar = ProgressBar::default();
        let adviser = Adviser {
            setup,
            script: self.world.script(&replay),
            settings: self.settings.get(),
            from,
            budget_ms: self.budget,
            seconds: self.seconds,
            progress: &mut |share| bar.show(share, "trying each change"),
        };
        let mut advice = adviser.advise(registry);
        bar.clear();
        advice.left_recording = left_recording;
        let printed = print_text_or_json(&advice, self.json);
        if advice.same_game { printed } else { Err(Failure::Check) }
    }
}
