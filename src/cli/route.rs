//! `throng route`: the cost of the shortest route between pairs of cells.

use super::Outcome;
use super::args::{ModeArgs, WorldArgs};
use super::output::print;
use super::queries::read_queries;
use crate::content::files::Place;
use crate::sim::{Slot, World};
use crate::techniques::ActiveVariants;
use crate::techniques::mode::Registry;
use crate::threads::Threads;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct RouteArgs {
    /// A file with lines of `x0 y0 x1 y1`
    #[arg(long, value_name = "FILE")]
    queries: PathBuf,
    #[command(flatten)]
    world: WorldArgs,
    #[command(flatten)]
    mode: ModeArgs,
}

impl RouteArgs {
    pub(super) fn run(self, registry: &Registry) -> Outcome {
        let mode = self.mode.mode(registry)?;
        let (setup, _) = self.world.open(registry)?;
        let map = World::new(&setup).map;
        // One walker makes all the trips.
        let walker = Slot::new(0);
        let mut paths = ActiveVariants::new(mode, self.mode.settings.get()).paths;
        paths.fit(&[], 1);
        for trip in read_queries(&Place::Disk(self.queries))? {
            if !map.is_open(trip.from) || !map.is_open(trip.to) {
                print("none")?;
                continue;
            }
            let mut plans = Vec::new();
            paths.plan(&map, &[(walker, trip)], &mut plans, &Threads::ONE);
            let plan = plans[0];
            if plan.end == trip.to {
                let diagonal_cost = f64::from(plan.diagonal_steps) * map.diagonal_cost;
                let cost = f64::from(plan.straight_steps) + diagonal_cost;
                print(format_args!("{cost:.3}"))?;
            } else {
                print("none")?;
            }
        }
        Ok(())
    }
}
