//! `throng compare`: is one mode faster than another, or is it noise?

use super::args::{SettingsArgs, WorldArgs, parse_mode, parse_seconds};
use super::output::{eprint, print_text_or_json, warn, warn_of_a_debug_build};
use super::progress::ProgressBar;
use super::{Failure, Outcome};
use crate::lab::{Comparison, Entrant, Race, RaceRules};
use crate::sandbox::Snapshot;
use crate::techniques::Technique;
use crate::techniques::mode::Registry;

#[derive(clap::Args)]
pub struct CompareArgs {
    /// The mode to compare against
    #[arg(long, value_name = "MODE", default_value = "naive")]
    a: String,
    /// The mode that the verdict is about
    #[arg(long, value_name = "MODE", default_value = "optimized")]
    b: String,
    /// About how long to measure; a replay is always played whole, at least three times
    #[arg(long, value_name = "N", default_value_t = 5.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Print the comparison as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsArgs,
    #[command(flatten)]
    world: WorldArgs,
}

impl CompareArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let modes = [parse_mode(&self.a, registry)?, parse_mode(&self.b, registry)?];
        let (setup, replay) = self.world.open(registry)?;
        warn_of_a_debug_build();
        let settings = self.settings.get();
        let left_recording = self.world.left_recording(registry)?;
        let script = self.world.script(&replay);
        if let Some(left_out) = script.leaves_out(&setup.level) {
            warn(left_out);
        }
        let origin = Snapshot::start(&setup, modes[0], settings);
        let entrants = modes.map(|mode| Entrant { mode, settings });
        let mut race = Race::of_script(origin, &entrants, script, RaceRules::lasting(self.seconds));
        let mut bar = ProgressBar::default();
        race.finish(|share| bar.show(share, "comparing"));
        bar.clear();
        let mut comparison = Comparison::of(&race).expect("the race is over");
        comparison.left_recording = left_recording;
        for notice in &comparison.notices {
            warn(notice);
        }
        for (mode, ended_as) in modes.into_iter().zip(comparison.ended_as) {
            if mode.is_added(Technique::Search) && mode != ended_as {
                let search = mode.name(Technique::Search);
                eprint(format_args!("error: search={search} gave up, so it has no verdict"));
                return Err(Failure::Check);
            }
        }
        let printed = print_text_or_json(&comparison, self.json);
        if comparison.same_game { printed } else { Err(Failure::Check) }
    }
}
